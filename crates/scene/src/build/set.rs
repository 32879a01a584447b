//! Adds a set's polygons and assets to a scene, after the scene's own nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3Swizzles;
use scumble_geometry::{Bounds, Mesh};

use super::pits::{Dug, dig};
use super::polygons::{Group, regroup};
use crate::lazy_height_map::LazyHeightMap;
use crate::{Kind, Material, Node, NodeSource, Placed, Prebuilt, Scene, Set};

#[derive(Clone, Default)]
pub struct SetBuilder {
    /// The set that was last followed, without its placed copies, which are drawn straight from the document.
    pub followed: Set,
    assets_in_use: Vec<String>,
    /// The polygons in no area, and then each area's. An empty set has no groups.
    pub groups: Vec<Arc<Group>>,
    dug: Vec<Dug>,
}

impl SetBuilder {
    /// Returns whether any node has changed. If none has, it is quick.
    pub fn follow(&mut self, set: &Set, prebuilt: &Prebuilt) -> bool {
        if set.is_empty() {
            return !std::mem::take(self).groups.is_empty();
        }
        let in_use = || set.placed.counts().map(|(name, _)| name);
        let has_same_polygons = !self.groups.is_empty() && self.followed.shares_polygons_with(set);
        self.followed.streaming = set.streaming;
        if has_same_polygons && Arc::ptr_eq(&self.followed.assets, &set.assets) && in_use().eq(&self.assets_in_use) {
            return false;
        }
        if !has_same_polygons {
            self.groups = regroup(set, &self.groups, prebuilt);
        }
        self.followed = Set { placed: Placed::default(), ..set.clone() };
        self.assets_in_use = in_use().map(str::to_owned).collect();
        true
    }

    /// The height map of the `earlier` result is kept if it is still true.
    pub fn added_to(&mut self, under: &Arc<Scene>, earlier: &Scene, prebuilt: &Prebuilt) -> Arc<Scene> {
        if self.groups.is_empty() {
            return under.clone();
        }
        let mut scene = Scene::clone(under);
        let pits: Vec<_> =
            self.groups.iter().flat_map(|group| &group.recipes).filter_map(|it| it.pit.clone()).collect();
        self.dug = dig(&mut scene, &pits, &self.dug, prebuilt);

        let mut indices = BTreeMap::new();
        for (index, group) in self.groups.iter().enumerate() {
            let source = match index.checked_sub(1) {
                None => NodeSource::Polygon,
                Some(area) if group.is_loaded() => NodeSource::Detail(area),
                Some(area) => NodeSource::Proxy(area),
            };
            for piece in group.shown() {
                let meshes = adopt(&mut scene, &piece.meshes, &self.followed.kit.of_styles.materials, &mut indices);
                let node = Node::of_meshes(&piece.name, piece.kind, Vec::new()).with_tags(&piece.tags);
                scene.nodes.push(Arc::new(Node { meshes, bounds: piece.bounds, source: source.clone(), ..node }));
            }
        }
        for asset in self.assets_in_use.iter().filter_map(|name| self.followed.asset(name)) {
            let meshes = adopt(&mut scene, &asset.meshes, &asset.materials, &mut indices);
            let node = Node::of_meshes(&asset.name, Kind::Scenery, Vec::new());
            let node = node.with_tags(&["placed".to_owned()]).with_tags(&asset.tags);
            scene.nodes.push(Arc::new(Node { meshes, source: NodeSource::Copies(asset.clone()), ..node }));
        }
        let [least, most] = [scene.area.corner(), scene.area.corner() + scene.area.size];
        let is_on_map = |bounds: Bounds| bounds.min.xz().cmplt(most).all() && bounds.max.xz().cmpgt(least).all();
        let polygons = scene.nodes[under.nodes.len()..].iter().filter(|node| is_on_map(node.bounds)).cloned().collect();
        Arc::new(Scene { map: LazyHeightMap::of_polygons(&under.map, pits, polygons, &earlier.map), ..scene })
    }
}

/// Finds each material by name. The scene's own wins, and any other joins it.
fn adopt(
    scene: &mut Scene,
    meshes: &[(String, Arc<Mesh>)],
    offered: &[Material],
    indices: &mut BTreeMap<String, usize>,
) -> Vec<(usize, Arc<Mesh>)> {
    let mut index_of = |name: &str| {
        let own = |scene: &Scene, name: &str| scene.materials.iter().position(|material| material.name == name);
        own(scene, name).unwrap_or_else(|| {
            let Some(material) = offered.iter().find(|material| material.name == name) else {
                return own(scene, "plain").unwrap_or(0);
            };
            scene.materials.push(material.clone());
            scene.materials.len() - 1
        })
    };
    let indexed = |(name, mesh): &(String, Arc<Mesh>)| {
        (*indices.entry(name.clone()).or_insert_with(|| index_of(name)), mesh.clone())
    };
    meshes.iter().map(indexed).collect()
}
