//! A height map that is drawn when it is first read. Most looks never read one.

use std::sync::{Arc, OnceLock};

use scumble_geometry::Mesh;
use scumble_geometry::polygon::Pit;

use crate::{Area, HeightMap, Node, NodeSource};

#[derive(Debug)]
pub(crate) struct LazyHeightMap {
    recipe: MapRecipe,
    pub drawn: OnceLock<Arc<HeightMap>>,
}

#[derive(Debug)]
enum MapRecipe {
    Ground { nodes: Vec<Arc<Node>>, area: Area },
    Polygons { under: Arc<LazyHeightMap>, pits: Vec<Arc<Pit>>, polygons: Vec<Arc<Node>> },
}

impl LazyHeightMap {
    /// Props are left out, because the map would otherwise be drawn again each time that one moved.
    pub fn of_ground(nodes: &[Arc<Node>], area: Area) -> Arc<Self> {
        let nodes = nodes.iter().filter(|node| !matches!(node.source, NodeSource::Prop(_))).cloned().collect();
        Arc::new(Self { recipe: MapRecipe::Ground { nodes, area }, drawn: OnceLock::new() })
    }

    /// `under` with pits dug and polygons added. An `earlier` map is kept if it shows the same.
    pub fn of_polygons(
        under: &Arc<Self>,
        pits: Vec<Arc<Pit>>,
        polygons: Vec<Arc<Node>>,
        earlier: &Arc<Self>,
    ) -> Arc<Self> {
        let meshes = |nodes: &[Arc<Node>]| -> Vec<*const Mesh> {
            nodes.iter().flat_map(|node| &node.meshes).map(|(_, mesh)| Arc::as_ptr(mesh)).collect()
        };
        let drawn = OnceLock::new();
        match &earlier.recipe {
            _ if polygons.is_empty() => under.clone(),
            MapRecipe::Polygons { under: old_under, pits: old_pits, polygons: old_polygons }
                if Arc::ptr_eq(old_under, under) && *old_pits == pits && meshes(old_polygons) == meshes(&polygons) =>
            {
                earlier.clone()
            }
            _ => Arc::new(Self { recipe: MapRecipe::Polygons { under: under.clone(), pits, polygons }, drawn }),
        }
    }

    pub fn get(&self) -> &Arc<HeightMap> {
        self.drawn.get_or_init(|| match &self.recipe {
            MapRecipe::Ground { nodes, area } => HeightMap::new(nodes, *area).into(),
            MapRecipe::Polygons { under, pits, polygons } => under.get().with_polygons(pits, polygons).into(),
        })
    }
}
