//! A list of nodes with their materials, which is what is drawn, picked and walked on.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use scumble_geometry::Ray;

use crate::lazy_height_map::LazyHeightMap;
use crate::{Area, Asset, HeightMap, Kind, Lamp, MAX_LAMPS, Material, Node, NodeSource, Pose};

#[derive(Clone, Debug)]
pub struct Scene {
    pub nodes: Vec<Arc<Node>>,
    pub materials: Vec<Material>,
    /// Linear.
    pub backdrop: Vec3,
    pub area: Area,
    /// Where a model stands, seen from above.
    pub model_at: Vec2,
    /// Whether the ground rises and falls.
    pub has_terrain: bool,
    pub(crate) map: Arc<LazyHeightMap>,
    /// Scenes that differ only in their rooms, sets and figures share this.
    pub(crate) base: Arc<()>,
}

/// Where a ray meets a node.
#[derive(Clone, Copy)]
pub struct NodeHit {
    pub node: usize,
    pub material: usize,
    pub distance: f32,
}

impl Scene {
    /// Drawn when it is first needed.
    pub fn height_map(&self) -> &Arc<HeightMap> {
        self.map.get()
    }

    /// Says so if the height map has been drawn, and had to be coarser than usual.
    pub fn map_warning(&self) -> Option<String> {
        let stride = self.map.drawn.get().map(|map| map.stride).filter(|stride| *stride > 1)?;
        Some(format!("the ground has so many layers that its map is drawn {stride} times coarser"))
    }

    /// Whether two scenes differ in nothing but their rooms, sets and figures.
    pub fn shares_base_with(&self, other: &Scene) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
    }

    /// The first of some nodes that a ray meets.
    pub fn hit(&self, poses: &[Pose], ray: Ray, is_wanted: impl Fn(&Node) -> bool) -> Option<NodeHit> {
        let wanted = self.nodes.iter().zip(poses).enumerate().filter(|(_, (node, _))| is_wanted(node));
        let hits = wanted.filter_map(|(index, (node, pose))| {
            node.hit(ray, pose).map(|(distance, material)| NodeHit { node: index, material, distance })
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The height of the ground or the water, as if nothing stood there.
    pub fn floor_at(&self, at: Vec2) -> f32 {
        if self.has_terrain || self.has(Kind::Water) { self.height_map().at(at).open_surface() } else { 0.0 }
    }

    /// The assets that there are copies of, each with the index of its node, in order of name.
    pub fn assets(&self) -> impl Iterator<Item = (usize, &Arc<Asset>)> {
        self.nodes.iter().enumerate().filter_map(|(index, node)| match &node.source {
            NodeSource::Copies(asset) => Some((index, asset)),
            _ => None,
        })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.nodes.iter().any(|node| node.kind == kind)
    }

    pub fn has_cut_outs(&self) -> bool {
        self.materials.iter().any(Material::has_holes)
    }

    /// The names of the materials that can be seen, in alphabetical order.
    pub fn visible_materials(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.materials_in_use().collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn shows_material(&self, name: &str) -> bool {
        self.materials_in_use().any(|used| used == name)
    }

    fn materials_in_use(&self) -> impl Iterator<Item = &str> {
        let meshes = self.nodes.iter().filter(|node| node.kind != Kind::Shadow).flat_map(|node| &node.meshes);
        meshes.map(|(material, _)| self.materials[*material].name.as_str())
    }

    /// What the asset brush paints on: what is tagged so, and the first ground if the scene itself tags nothing.
    pub fn paintable(&self) -> impl Iterator<Item = usize> {
        let is_tagged = |node: &Node| node.is_tagged("paintable") && !node.bounds.is_empty();
        let tags_any = self.nodes.iter().any(|node| !node.source.is_of_set() && is_tagged(node));
        let ground = self.nodes.iter().position(|node| node.kind == Kind::Ground).filter(|_| !tags_any);
        (0..self.nodes.len()).filter(move |index| Some(*index) == ground || is_tagged(&self.nodes[*index]))
    }

    /// The lamps that are lit, in the world. Past the limit, those furthest from `target` go out.
    pub fn lamps(&self, poses: &[Pose], target: Vec3) -> Vec<Lamp> {
        let mut lamps = Vec::new();
        for (node, pose) in self.nodes.iter().zip(poses) {
            // A lamp cannot follow a vertex hook, so it lights only when its room has nearly opened.
            let glow = 4.0 * pose.opened - 3.0;
            let lit = |lamp: &Lamp| Lamp { color: glow * lamp.color, ..lamp.moved(pose.world_from_local) };
            lamps.extend(node.lamps.iter().filter(|_| glow > 0.0).map(lit));
        }
        if lamps.len() > MAX_LAMPS {
            let away = |lamp: &Lamp| lamp.at.distance(target);
            lamps.select_nth_unstable_by(MAX_LAMPS, |a, b| away(a).total_cmp(&away(b)));
            lamps.truncate(MAX_LAMPS);
        }
        lamps
    }
}
