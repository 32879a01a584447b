//! The tiles that rooms are made of.

use std::sync::Arc;

use scumble_geometry::Mesh;

use crate::Lamp;

/// It stands on the origin and faces +Z, into the room.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct RoomTile {
    /// Each with the index of its material.
    pub meshes: Vec<(usize, Mesh)>,
    pub lamps: Vec<Lamp>,
}

/// Tiles, each with its weight. `None` leaves the place empty.
pub type Choices = Vec<(Option<Arc<RoomTile>>, f32)>;

#[derive(Debug, Default)]
pub struct Biome {
    /// The material of the slab under a room.
    pub base: usize,
    /// A metre wide.
    pub walls: Choices,
    /// For the walls that would hide the room, at its front and right.
    pub low_walls: Choices,
    /// Two metres wide.
    pub doors: Choices,
    pub low_doors: Choices,
    /// At each corner of the tall walls.
    pub posts: Choices,
    /// A metre square.
    pub floors: Choices,
    pub platforms: Choices,
    pub paths: Choices,
    pub props: Choices,
}

impl RoomTile {
    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|(_, mesh)| mesh.triangles.len()).sum()
    }

    pub fn height(&self) -> f32 {
        self.meshes.iter().map(|(_, mesh)| mesh.bounds().max.y).fold(0.0, f32::max)
    }
}

/// `share` is from 0 to 1. Each choice has a part of that in proportion to its weight.
pub fn choose(choices: &Choices, share: f32) -> Option<&Arc<RoomTile>> {
    let mut left = share * choices.iter().map(|(_, weight)| weight).sum::<f32>();
    let is_reached = |(_, weight): &&(_, f32)| {
        left -= weight;
        left < 0.0
    };
    choices.iter().find(is_reached)?.0.as_ref()
}
