//! Loads the detail of the areas that the camera's target is near, a little in each frame, and drops the rest.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use scumble_geometry::MAX_TRIANGLES;
use scumble_geometry::polygon::{Detail, distance_to_outline, encloses};

use super::Set;
use super::assembly::Group;
use super::piece::Piece;
use crate::Document;

/// Part of a set, kept in a file of its own. It holds whatever has its middle inside the outline.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldArea {
    pub file: String,
    pub outline: Vec<Vec2>,
}

/// Distances from an area's outline, in metres. Between the two it stays as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Streaming {
    pub load: f32,
    pub unload: f32,
}

impl Default for Streaming {
    fn default() -> Self {
        Self { load: 18.0, unload: 24.0 }
    }
}

/// How one area stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Whether its detail is drawn, and not its proxy.
    pub is_loaded: bool,
    pub is_loading: bool,
    /// What its detail takes up so far.
    pub bytes: usize,
}

impl WorldArea {
    pub fn name(&self) -> &str {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

impl Set {
    /// Gives the first area whose outline holds a point.
    pub fn area_finder(&self) -> impl Fn(Vec2) -> Option<usize> {
        let corners = |area: &WorldArea| {
            area.outline.iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], at| [least.min(*at), most.max(*at)])
        };
        let boxes: Vec<[Vec2; 2]> = self.areas.iter().map(corners).collect();
        move |at| {
            let holds = |(area, [least, most]): (&WorldArea, &[Vec2; 2])| {
                least.cmple(at).all() && at.cmple(*most).all() && encloses(&area.outline, at)
            };
            self.areas.iter().zip(&boxes).position(holds)
        }
    }

    /// How far from the origin its areas reach.
    pub fn reach_of_areas(&self) -> f32 {
        self.areas.iter().flat_map(|area| &area.outline).map(|at| at.length()).fold(0.0, f32::max)
    }
}

impl Document {
    /// One for each area.
    pub fn zones(&self) -> Vec<Zone> {
        let zone = |group: &Arc<Group>| Zone {
            is_loaded: group.is_loaded(),
            is_loading: group.is_wanted && !group.is_loaded(),
            bytes: group.detail.iter().flatten().map(Piece::bytes).sum(),
        };
        self.assembly.0.iter().flat_map(|assembled| &assembled.groups[1..]).map(zone).collect()
    }

    /// The areas that should be loaded, the nearest first. Those past the limit on triangles make do with their proxies.
    fn wanted_areas(&self, groups: &[Arc<Group>]) -> Vec<usize> {
        let Streaming { load, unload } = self.set.streaming;
        let distances = self.set.areas.iter().map(|area| distance_to_outline(&area.outline, self.camera.target.xz()));
        let is_near =
            |(index, distance): &(usize, f32)| *distance <= if groups[*index].is_wanted { unload } else { load };
        let mut near: Vec<(usize, f32)> = (1..).zip(distances).filter(is_near).collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut triangles = 0;
        let fits = |index: &usize| {
            triangles += groups[*index].recipes.iter().map(|recipe| recipe.cost()).sum::<usize>();
            triangles <= MAX_TRIANGLES
        };
        near.into_iter().map(|(index, _)| index).take_while(fits).collect()
    }

    /// Whether any area has yet to be loaded or unloaded.
    pub fn is_streaming(&self) -> bool {
        let Some(assembled) = self.assembly.0.as_ref().filter(|_| !self.set.areas.is_empty()) else { return false };
        let (wanted, mut groups) = (self.wanted_areas(&assembled.groups), assembled.groups.iter().enumerate().skip(1));
        groups.any(|(index, group)| if wanted.contains(&index) { !group.is_loaded() } else { group.is_wanted })
    }

    /// Builds whole polygons until they pass `budget` triangles. An area shows its detail only when it has all of it.
    /// Returns whether what is shown has changed.
    pub fn stream(&mut self, budget: usize) -> bool {
        let Some(assembled) = self.assembly.0.clone().filter(|_| self.is_streaming()) else { return false };
        let (mut groups, wanted, mut spent) = (assembled.groups.clone(), self.wanted_areas(&assembled.groups), 0);
        for (index, group) in groups.iter_mut().enumerate().skip(1) {
            if group.is_wanted != wanted.contains(&index) {
                *group = Arc::new(Group { is_wanted: !group.is_wanted, detail: Vec::new(), ..Group::clone(group) });
            }
        }
        for index in wanted {
            while spent < budget && !groups[index].is_loaded() {
                let group = Arc::make_mut(&mut groups[index]);
                let pieces = group.recipes[group.detail.len()].build(Detail::Full);
                spent += pieces.iter().map(Piece::triangles).sum::<usize>();
                group.detail.push(pieces);
            }
        }
        let has_changed = groups.iter().zip(&assembled.groups).any(|(now, then)| now.is_loaded() != then.is_loaded());
        match &mut self.assembly.0 {
            Some(assembled) if !has_changed => Arc::make_mut(assembled).groups = groups,
            _ => self.stage_groups(groups, &Default::default()),
        }
        has_changed
    }
}
