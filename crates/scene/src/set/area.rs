//! The areas that a large set is split into.

use glam::Vec2;
use scumble_geometry::polygon::encloses;

use crate::Set;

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

impl WorldArea {
    pub fn name(&self) -> &str {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}

impl Set {
    /// Gives the group that a point is in: 0 for no area, or else the first area that holds it, counted from 1.
    pub(crate) fn group_finder(&self) -> impl Fn(Vec2) -> usize {
        let corners = |area: &WorldArea| {
            area.outline.iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], at| [least.min(*at), most.max(*at)])
        };
        let boxes: Vec<[Vec2; 2]> = self.areas.iter().map(corners).collect();
        move |at| {
            let holds = |(area, [least, most]): (&WorldArea, &[Vec2; 2])| {
                least.cmple(at).all() && at.cmple(*most).all() && encloses(&area.outline, at)
            };
            self.areas.iter().zip(&boxes).position(holds).map_or(0, |area| area + 1)
        }
    }

    /// How far from the origin its areas reach.
    pub fn reach_of_areas(&self) -> f32 {
        self.areas.iter().flat_map(|area| &area.outline).map(|at| at.length()).fold(0.0, f32::max)
    }
}
