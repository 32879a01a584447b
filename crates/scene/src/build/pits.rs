//! Digs the pits of sunken polygons into a scene's own nodes.

use std::sync::Arc;

use scumble_geometry::Mesh;
use scumble_geometry::polygon::Pit;

use crate::{Kind, Node, Prebuilt, Scene};

/// One of a scene's own nodes, the pits in it, and what they leave of it.
#[derive(Clone, Debug)]
pub struct Dug {
    whole: Arc<Node>,
    pits: Vec<Arc<Pit>>,
    left: Arc<Node>,
}

/// Pits are dug in the ground, and in whatever else is paintable and reaches their rims.
pub fn dig(scene: &mut Scene, pits: &[Arc<Pit>], earlier: &[Dug], prebuilt: &Prebuilt) -> Vec<Dug> {
    let mut all = Vec::new();
    let is_diggable =
        |node: &Node| node.kind == Kind::Ground || node.kind == Kind::Scenery && node.is_tagged("paintable");
    for node in scene.nodes.iter_mut().filter(|node| is_diggable(node)) {
        let bounds = node.bounds.transformed(node.resting());
        let pits: Vec<_> = pits.iter().filter(|pit| pit.bounds().meets(bounds.grown(0.01))).cloned().collect();
        if pits.is_empty() {
            continue;
        }
        let afresh = || {
            let cut = |mesh: Arc<Mesh>, pit: &Arc<Pit>| pit.dig(&mesh, node.resting()).map_or(mesh, Arc::new);
            let meshes = node.meshes.iter().map(|(material, mesh)| (*material, pits.iter().fold(mesh.clone(), cut)));
            let meshes = prebuilt.dug.next_or(|| meshes.filter(|(_, mesh)| !mesh.triangles.is_empty()).collect());
            Dug { whole: node.clone(), pits: pits.clone(), left: Arc::new(Node { meshes, ..Node::clone(node) }) }
        };
        let known = earlier.iter().find(|dug| Arc::ptr_eq(&dug.whole, node) && dug.pits == pits);
        let dug = known.cloned().unwrap_or_else(afresh);
        *node = dug.left.clone();
        all.push(dug);
    }
    all
}
