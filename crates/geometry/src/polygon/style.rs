//! What a polygon looks like. docs/sets.md describes each key.

use std::ops::RangeInclusive;

use glam::Vec2;
use serde::Deserialize;

/// Of a polygon, in metres.
pub const HEIGHTS: RangeInclusive<f32> = 0.02..=60.0;
const MAX_PROFILE_POINTS: usize = 48;
const MOST_STOREYS: f32 = 24.0;
const MOST_KINDS_OF_BLOCK: usize = 4;
/// Of any length in a profile, in metres.
const LONGEST: f32 = 60.0;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// What a new polygon starts with.
    pub height: f32,
    pub round: f32,
    /// Up the outside, and then down the inside if there is one.
    pub profile: Vec<ProfilePoint>,
    /// The materials of the caps where the profile ends and begins.
    pub top: Option<String>,
    pub bottom: Option<String>,
    /// The profile repeats about this often.
    pub storey: Option<f32>,
    pub water: Option<Water>,
    /// If it is sunk into the ground, how far outside its outline the hole reaches.
    pub digs: Option<f32>,
    pub tags: Vec<String>,
    /// Built-in techniques that join the stack with it.
    pub needs: Vec<String>,
}

/// A point of a profile, and the strip that runs from it to the next.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProfilePoint {
    pub out: f32,
    /// From the bottom, unless there is a `down`.
    pub up: f32,
    /// From the top, so that trim keeps its size.
    pub down: Option<f32>,
    /// With none, the strip is a gap.
    pub material: Option<String>,
    /// Whether the strips on each side are shaded as one curve.
    pub soft: bool,
    pub blocks: Vec<Blocks>,
}

/// Raised pieces along a strip: bricks, tiles, ribs, posts or windows.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blocks {
    pub material: String,
    pub every: f32,
    pub width: f32,
    pub depth: f32,
    /// The height of a row. At 0, one row fills the strip.
    pub rows: f32,
    /// Left bare below and above each block.
    pub margin: Vec2,
    pub stagger: bool,
    /// Whether its sides slope, as a barrel tile's do.
    pub barrel: bool,
    /// The share of its depth that its upper edge lacks.
    pub lap: f32,
    /// How much darker than its material a block may be.
    pub vary: f32,
    /// Whether a proxy has them too.
    pub far: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    pub material: String,
    #[serde(default)]
    pub out: f32,
    /// From the top.
    pub down: f32,
}

impl ProfilePoint {
    /// As `[outwards, up]` on a storey of some height.
    pub fn place(&self, height: f32) -> Vec2 {
        Vec2::new(self.out, self.down.map_or(self.up, |down| height - down))
    }
}

impl Style {
    /// Says in words what is wrong with the style.
    pub fn check(&self) -> Result<(), String> {
        let all_blocks = || self.profile.iter().flat_map(|point| &point.blocks);
        let mut lengths = vec![self.round, self.digs.unwrap_or(0.0)];
        lengths.extend(self.profile.iter().flat_map(|point| [point.out, point.up, point.down.unwrap_or(0.0)]));
        lengths.extend(self.water.iter().flat_map(|water| [water.out, water.down]));
        lengths.extend(all_blocks().flat_map(|it| [it.every, it.width, it.depth, it.rows, it.margin.x, it.margin.y]));
        let is_share = |share: f32| (0.0..=1.0).contains(&share);
        let is_usable = |it: &Blocks| {
            let has_size = it.every >= 0.05 && it.width > 0.0 && (it.rows == 0.0 || it.rows >= 0.05);
            has_size && is_share(it.lap) && is_share(it.vary)
        };
        Err(if !(2..=MAX_PROFILE_POINTS).contains(&self.profile.len()) {
            format!("a `profile` needs 2 to {MAX_PROFILE_POINTS} points")
        } else if !lengths.iter().all(|length| length.abs() <= LONGEST) {
            format!("a style's lengths must be within {LONGEST} metres")
        } else if ![Some(self.height), self.storey].into_iter().flatten().all(|height| HEIGHTS.contains(&height)) {
            format!("a style's `height`, and any `storey`, must be {} to {} metres", HEIGHTS.start(), HEIGHTS.end())
        } else if self.profile.iter().any(|point| point.blocks.len() > MOST_KINDS_OF_BLOCK) {
            format!("a strip is limited to {MOST_KINDS_OF_BLOCK} kinds of block")
        } else if !all_blocks().all(is_usable) {
            "blocks need a `width`, an `every` and any `rows` of 0.05 or more, and a `lap` and `vary` of 0 to 1".into()
        } else {
            return Ok(());
        })
    }

    /// Any lower, and trim from the top would pass trim from the bottom.
    fn least_height(&self) -> f32 {
        let between = |ends: &[ProfilePoint]| match (ends[0].down, ends[1].down) {
            (None, Some(down)) => ends[0].up + down,
            (Some(down), None) => ends[1].up + down,
            _ => 0.0,
        };
        self.profile.windows(2).map(between).fold(*HEIGHTS.start(), f32::max)
    }

    /// How many storeys a polygon of some height has, and the height of each.
    pub fn storeys(&self, height: f32) -> (usize, f32) {
        let count = self.storey.map_or(1.0, |storey| (height / storey).round().clamp(1.0, MOST_STOREYS));
        (count as usize, (height / count).max(self.least_height()))
    }

    pub fn materials(&self) -> impl Iterator<Item = &String> {
        let blocks = self.profile.iter().flat_map(|point| &point.blocks).map(|blocks| &blocks.material);
        let strips = self.profile.iter().filter_map(|point| point.material.as_ref());
        strips.chain(blocks).chain(&self.top).chain(&self.bottom).chain(self.water.iter().map(|water| &water.material))
    }
}
