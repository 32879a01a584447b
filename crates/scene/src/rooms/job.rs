//! Merges one room's tiles into a mesh for each material, a few tiles at a time.

use std::collections::{BTreeMap, VecDeque};
use std::f32::consts::TAU;
use std::sync::Arc;

use scumble_geometry::Mesh;

use super::layout::Placed;
use super::{Recipe, RoomSlot, room_object};
use crate::{Lamp, Object};

pub struct Job {
    pub recipe: Arc<Recipe>,
    left: VecDeque<Placed>,
    tiles: usize,
    meshes: BTreeMap<usize, Arc<Mesh>>,
    lamps: Vec<Lamp>,
}

impl Job {
    pub fn new(recipe: Recipe, placed: Vec<Placed>) -> Self {
        let (meshes, lamps) = Default::default();
        Self { recipe: Arc::new(recipe), tiles: placed.len(), left: placed.into(), meshes, lamps }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.left.len() as f32 / self.tiles as f32
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// Returns how many triangles that took.
    pub fn add_tile(&mut self) -> usize {
        let Some(Placed { tile, room_from_tile, heading }) = self.left.pop_front() else { return 0 };
        // The scene's template reads the hinge back out of the alpha, which no room has another use for.
        let alpha = heading.map_or(1.0, |heading| heading.rem_euclid(TAU) / (2.0 * TAU));
        for (material, mesh) in &tile.meshes {
            let mut mesh = mesh.clone();
            mesh.transform(room_from_tile);
            for vertex in &mut mesh.vertices {
                (vertex.anchor, vertex.color[3]) = (room_from_tile.w_axis.truncate(), alpha);
            }
            Arc::make_mut(self.meshes.entry(*material).or_default()).append(&mesh);
        }
        self.lamps.extend(tile.lamps.iter().map(|lamp| lamp.moved(room_from_tile)));
        tile.triangles()
    }

    /// As much of the room as there is.
    pub fn object(&self) -> Object {
        let slot = RoomSlot { number: self.recipe.number, built: self.is_done().then(|| self.recipe.clone()) };
        room_object(slot, self.meshes.clone().into_iter().collect(), self.lamps.clone())
    }
}
