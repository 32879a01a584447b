//! Loads the detail of the areas that the camera's target is near, a little in each frame, and drops the rest.

use std::sync::Arc;

use glam::Vec2;
use scumble_geometry::MAX_TRIANGLES;
use scumble_geometry::polygon::{Detail, distance_to_outline};

use super::piece::Piece;
use super::polygons::Group;
use super::{SceneBuilder, Step};
use crate::{Prebuilt, Streaming};

/// How one area stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// Whether its detail is drawn, and not its proxy.
    pub is_loaded: bool,
    pub is_loading: bool,
    /// What its detail takes up so far.
    pub bytes: usize,
}

impl SceneBuilder {
    /// One for each area.
    pub fn zones(&self) -> Vec<Zone> {
        let zone = |group: &Arc<Group>| Zone {
            is_loaded: group.is_loaded(),
            is_loading: group.is_wanted && !group.is_loaded(),
            bytes: group.detail.iter().flatten().map(Piece::bytes).sum(),
        };
        self.set.groups.iter().skip(1).map(zone).collect()
    }

    /// The areas that should be loaded, the nearest first. Those past the limit on triangles make do with their proxies.
    fn wanted_areas(&self, target: Vec2) -> Vec<usize> {
        let groups = &self.set.groups;
        let Streaming { load, unload } = self.set.followed.streaming;
        let distances = self.set.followed.areas.iter().map(|area| distance_to_outline(&area.outline, target));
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
    pub fn is_streaming(&self, target: Vec2) -> bool {
        let wanted = self.wanted_areas(target);
        let mut groups = self.set.groups.iter().enumerate().skip(1);
        groups.any(|(index, group)| if wanted.contains(&index) { !group.is_loaded() } else { group.is_wanted })
    }

    /// Loads as many areas as the limit on triangles allows, the nearest first.
    pub fn load_all_areas(&mut self, target: Vec2) {
        self.set.followed.streaming = Streaming { load: f32::MAX, unload: f32::MAX };
        self.stream(target, usize::MAX);
    }

    /// Unloads the areas far from a point, and builds whole polygons of the near ones until they pass `budget` triangles.
    /// An area shows its detail only when it has all of it.
    pub fn stream(&mut self, target: Vec2, budget: usize) {
        if !self.is_streaming(target) {
            return;
        }
        let wanted = self.wanted_areas(target);
        let mut groups = self.set.groups.clone();
        let mut spent = 0;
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
        let has_changed = groups.iter().zip(&self.set.groups).any(|(now, then)| now.is_loaded() != then.is_loaded());
        self.set.groups = groups;
        if has_changed {
            self.compose(Step::Set, &Prebuilt::default());
        }
    }
}
