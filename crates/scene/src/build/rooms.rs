//! Builds the rooms near the one on show, within a budget of triangles for each frame.

use std::sync::Arc;

use super::room_job::{RoomJob, room_node};
use crate::lazy_height_map::LazyHeightMap;
use crate::rooms::{RoomRecipe, lay_out};
use crate::{Biome, Node, NodeSource, RoomRow, Scene};

/// Two rooms stand, and one lies folded at each end. Each has a node of the scene to itself.
const SLOTS: usize = 4;

/// The nodes that a scene keeps for rooms.
pub(crate) fn empty_room_slots() -> [Arc<Node>; SLOTS] {
    std::array::from_fn(|_| Arc::new(room_node(0, Vec::new())))
}

#[derive(Clone, Default)]
pub struct RoomBuilder {
    row: Option<RoomRow>,
    slots: [Option<Room>; SLOTS],
    job: Option<RoomJob>,
    /// Tiles are never split, so what one takes past a budget comes out of the next.
    overspent: f64,
}

#[derive(Clone)]
struct Room {
    recipe: Arc<RoomRecipe>,
    is_whole: bool,
    node: Arc<Node>,
}

impl RoomBuilder {
    /// Moves each room to where it belongs, and clears away those left behind. Returns whether any node changed.
    pub fn arrange(&mut self, row: Option<RoomRow>) -> bool {
        self.row = row;
        let mut has_changed = false;
        for slot in &mut self.slots {
            let near = self.row.as_ref().map(RoomRow::near);
            has_changed |= slot.take_if(|room| near.is_none_or(|near| !near.contains(&room.recipe.number))).is_some();
            let Some((room, row)) = slot.as_mut().zip(self.row.as_ref()) else { continue };
            let position = row.origin_of(room.recipe.number);
            if room.node.position != position {
                Arc::make_mut(&mut room.node).position = position;
                has_changed = true;
            }
        }
        has_changed
    }

    /// Builds about `budget` triangles' worth. A room that is not `watched` shows only when it is whole.
    /// Returns whether any node changed.
    pub fn advance(&mut self, biome: &Biome, budget: f64, is_watched: bool) -> bool {
        let mut left = budget - self.overspent;
        let mut has_changed = false;
        while left > 0.0 {
            let Some(mut job) = self.take_job(biome) else { break };
            while left > 0.0 && !job.is_done() {
                left -= job.add_tile() as f64;
            }
            if let Some(row) = self.row.as_ref().filter(|_| job.is_done() || is_watched) {
                let node = Arc::new(Node { position: row.origin_of(job.recipe.number), ..job.node() });
                let room = Room { recipe: job.recipe.clone(), is_whole: job.is_done(), node };
                self.slots[job.recipe.number as usize % SLOTS] = Some(room);
                has_changed = true;
            }
            self.job = Some(job).filter(|job| !job.is_done());
        }
        self.overspent = (-left).max(0.0);
        has_changed
    }

    /// The number of the room that is being built, and how much of it is done.
    pub fn progress(&self) -> Option<(u32, f32)> {
        let recipe = self.unbuilt()?;
        Some((recipe.number, self.job.as_ref().filter(|job| *job.recipe == recipe).map_or(0.0, RoomJob::progress)))
    }

    pub fn take_down(&mut self, number: u32) {
        self.slots[number as usize % SLOTS] = None;
        self.job = None;
        self.overspent = 0.0;
    }

    /// A scene with the rooms in its slots.
    pub fn added_to(&self, base: &Arc<Scene>) -> Arc<Scene> {
        if self.slots.iter().all(Option::is_none) {
            return base.clone();
        }
        let mut scene = Scene::clone(base);
        let empty = scene.nodes.iter_mut().filter(|node| matches!(node.source, NodeSource::Room(_)));
        for (node, room) in empty.zip(&self.slots) {
            room.iter().for_each(|room| *node = room.node.clone());
        }
        Arc::new(Scene { map: LazyHeightMap::of_ground(&scene.nodes, scene.area), ..scene })
    }

    fn take_job(&mut self, biome: &Biome) -> Option<RoomJob> {
        let begun = self.job.take();
        let recipe = self.unbuilt()?;
        let afresh = || Some(RoomJob::new(recipe.clone(), lay_out(&recipe, biome).ok()?));
        begun.filter(|job| *job.recipe == recipe).or_else(afresh)
    }

    /// The nearest room that is missing or out of date. One whose plan has a mistake is left out.
    fn unbuilt(&self) -> Option<RoomRecipe> {
        let row = self.row.as_ref()?;
        let is_built =
            |recipe: &RoomRecipe| self.slots.iter().flatten().any(|room| room.is_whole && *room.recipe == *recipe);
        let wanted = row.near().map(|number| row.recipe(number)).filter(|it| !is_built(it) && it.plan.ring().is_ok());
        wanted.min_by_key(|recipe| recipe.number.abs_diff(row.at))
    }
}
