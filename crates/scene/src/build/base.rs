//! The scenery with a model or with props, which everything else is added to.

use std::sync::Arc;

use crate::lazy_height_map::LazyHeightMap;
use crate::{Document, Imported, Kind, Node, NodeSource, Scene, Scenery, TabModel};

/// All that the base of a scene is built from. Moving a prop changes only its pose, so a drag builds nothing.
#[derive(Clone, PartialEq)]
pub struct BaseRecipe {
    pub scenery: Arc<Scenery>,
    pub model: Option<TabModel>,
    pub props: Vec<(String, Arc<Imported>)>,
}

impl BaseRecipe {
    pub fn of(document: &Document) -> Self {
        let model = document.shown_model().cloned();
        let props = document.props.iter().filter(|_| model.is_none());
        let props = props.map(|prop| (prop.name.clone(), prop.model.clone())).collect();
        Self { scenery: document.scenery.clone(), model, props }
    }

    pub fn build(&self) -> Arc<Scene> {
        if self.model.is_none() && self.props.is_empty() {
            return self.scenery.scene.clone();
        }
        let mut scene = Scene { base: Arc::default(), ..Scene::clone(&self.scenery.scene) };
        for (index, (name, model)) in self.props.iter().enumerate() {
            let node = self.node_for(&mut scene, name, &format!("{name}: "), model);
            scene.nodes.push(Arc::new(Node { source: NodeSource::Prop(index), ..node }));
        }
        if let Some(&TabModel { ref name, ref model, position, rotation, .. }) = self.model.as_ref() {
            let node =
                Node { position, rotation, source: NodeSource::Model, ..self.node_for(&mut scene, name, "", model) };
            scene.nodes = self.scenery.without_props().cloned().chain([Arc::new(node)]).collect();
            scene.map = LazyHeightMap::of_ground(&scene.nodes, scene.area);
        }
        Arc::new(scene)
    }

    /// A node at the origin. The model's materials join the scene's, with a prefix to their names.
    fn node_for(&self, scene: &mut Scene, name: &str, prefix: &str, model: &Imported) -> Node {
        let first = scene.materials.len();
        scene.materials.extend(model.materials_under(prefix, self.scenery.sun.color, &scene.materials));
        let meshes = model.meshes.iter().map(|(material, mesh)| (first + material, mesh.clone()));
        // A model is the subject of the picture even before it is lifted.
        Node { resting_focus: 0.6, ..Node::of_meshes(name, Kind::Prop, meshes.collect()) }
    }
}
