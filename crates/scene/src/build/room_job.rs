//! Merges one room's tiles into a mesh for each material, a few tiles at a time.

use std::collections::{BTreeMap, VecDeque};
use std::f32::consts::TAU;
use std::sync::Arc;

use scumble_geometry::Mesh;

use crate::rooms::{LaidTile, RoomRecipe};
use crate::{Kind, Lamp, Node, NodeSource};

#[derive(Clone)]
pub struct RoomJob {
    pub recipe: Arc<RoomRecipe>,
    left: VecDeque<LaidTile>,
    tiles: usize,
    meshes: BTreeMap<usize, Arc<Mesh>>,
    lamps: Vec<Lamp>,
}

impl RoomJob {
    pub fn new(recipe: RoomRecipe, placed: Vec<LaidTile>) -> Self {
        let recipe = Arc::new(recipe);
        Self { recipe, tiles: placed.len(), left: placed.into(), meshes: BTreeMap::new(), lamps: Vec::new() }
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
        let Some(LaidTile { tile, room_from_tile, heading }) = self.left.pop_front() else { return 0 };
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
    pub fn node(&self) -> Node {
        Node { lamps: self.lamps.clone(), ..room_node(self.recipe.number, self.meshes.clone().into_iter().collect()) }
    }
}

pub(crate) fn room_node(number: u32, meshes: Vec<(usize, Arc<Mesh>)>) -> Node {
    let node = Node::of_meshes(&format!("room {number}"), Kind::Scenery, meshes).with_tags(&["room".to_owned()]);
    Node { source: NodeSource::Room(number), ..node }
}
