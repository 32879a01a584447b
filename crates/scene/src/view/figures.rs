//! Figures that something outside the document moves, such as a character. They are drawn, but never kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Mat4;

use crate::{Material, Node, NodeSource, Repaint, Scene, Trigger};

/// Nodes whose meshes index these materials.
#[derive(Debug, Default)]
pub struct Figures {
    pub nodes: Vec<Node>,
    pub materials: Vec<Material>,
    /// The name of a scene's own node that they stand in for.
    pub replaces: Option<String>,
}

#[derive(Clone, Debug)]
pub struct PosedFigures {
    pub figures: Arc<Figures>,
    /// The world from each of the nodes.
    pub poses: Vec<Mat4>,
    pub repaints: BTreeMap<String, Repaint>,
    /// It may name one of the nodes, and then moves with that node.
    pub trigger: Option<Trigger>,
}

impl Figures {
    pub(crate) fn added_to(&self, under: &Scene) -> Arc<Scene> {
        let mut scene = under.clone();
        for replaced in scene.nodes.iter_mut().filter(|node| self.replaces.as_ref() == Some(&node.name)) {
            *replaced = Arc::new(Node::of_meshes("", replaced.kind, Vec::new()));
        }
        for (index, node) in self.nodes.iter().enumerate() {
            let meshes = node.meshes.iter().map(|(material, mesh)| (material + under.materials.len(), mesh.clone()));
            let node = Node { meshes: meshes.collect(), source: NodeSource::Figure(index), ..node.clone() };
            scene.nodes.push(Arc::new(node));
        }
        scene.materials.extend_from_slice(&self.materials);
        Arc::new(scene)
    }
}
