//! The part of a project that no command changes, and how a model is shown in it.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec3, vec3};
use scumble_geometry::Bounds;

use crate::{Biome, Camera, HeightMap, Held, Imported, Kind, Node, Scene, Sun};

/// A project's own objects and materials, built once when it opens.
#[derive(Debug)]
pub struct Scenery {
    /// It has an empty slot for each room that can exist at once.
    pub scene: Arc<Scene>,
    /// As the project gives them.
    pub camera: Camera,
    pub sun: Sun,
    pub held: Option<Held>,
    /// The tiles of its rooms, if it has any.
    pub(crate) biome: Option<Arc<Biome>>,
}

/// The model that has a tab of its own. While it is on show, it takes the place of the props.
#[derive(Clone, Debug, PartialEq)]
pub struct TabModel {
    pub name: String,
    pub model: Arc<Imported>,
    pub is_shown: bool,
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    /// The camera and the sun that show it best.
    pub camera: Camera,
    pub sun: Sun,
}

impl Scenery {
    /// The nodes that stay while a model is on show.
    pub(crate) fn without_props(&self) -> impl Iterator<Item = &Arc<Node>> {
        self.scene.nodes.iter().filter(|node| node.kind != Kind::Prop)
    }

    /// Puts a model on the ground, and frames it.
    pub fn show(&self, name: &str, model: &Arc<Imported>) -> TabModel {
        let Scene { area, model_at, has_terrain, .. } = *self.scene;
        let map = || HeightMap::new(&Vec::from_iter(self.without_props().cloned()), area);
        let floor = if has_terrain { map().at(model_at).surface() } else { 0.0 };
        // Clear of the ground, or a flat model would fight with it.
        let position = vec3(model_at.x, 0.02 + floor, model_at.y);
        let rotation = Quat::from_rotation_y(model.best_turn(self.camera).to_radians());
        let node = Node { position, rotation, ..Node::of_meshes(name, Kind::Prop, model.meshes.clone()) };
        // From the left, so that the side on show is lit and the shadow is in view.
        let sun = Sun { azimuth: self.camera.yaw - 72.0, elevation: 40.0, ..self.sun };
        let camera = framing(&node, self.camera);
        TabModel { name: name.to_owned(), model: model.clone(), is_shown: true, position, rotation, camera, sun }
    }
}

/// Looks at a tall model from low down and at a flat one from above, from just far enough to show it all.
fn framing(node: &Node, opening: Camera) -> Camera {
    const FILL: f32 = 0.76;
    let size = node.bounds.size();
    let tallness = (2.5 * size.y / size.max_element()).min(1.0);
    let level = Camera { pitch: 58.0 - 32.0 * tallness, target: Vec3::ZERO, distance: 1.0, aspect: 1.0, ..opening };
    let view_from_world = Mat4::from_mat3(glam::Mat3::from_mat4(level.view_from_world()));
    let in_view = || {
        let vertices = node.meshes.iter().flat_map(|(_, mesh)| &mesh.vertices);
        vertices.map(|vertex| view_from_world.transform_point3(node.position + node.rotation * vertex.position))
    };
    let middle = Bounds::around(in_view()).center();
    let spread = FILL * (level.lens.to_radians() / 2.0).tan();
    let distance = in_view().map(|at| at - middle).map(|at| at.z + at.truncate().abs().max_element() / spread);
    let target = view_from_world.transpose().transform_point3(middle);
    Camera { target, distance: distance.fold(4.0, f32::max), ..level }
}
