//! Casts rays at the surfaces that can be painted on. Everything else lets them through.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use scumble_geometry::{Bounds, Ray, RayIndex};
use scumble_scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub position: Vec3,
    pub normal: Vec3,
}

impl Hit {
    /// In degrees: 0 on level ground, 90 on a wall and more under an overhang.
    pub fn slope(&self) -> f32 {
        self.normal.y.clamp(-1.0, 1.0).acos().to_degrees()
    }

    /// Two directions along the surface. On a slope, the first is level.
    pub fn tangents(&self) -> [Vec3; 2] {
        let reference = if self.normal.y.abs() < 0.99 { Vec3::Y } else { Vec3::X };
        let tangent = reference.cross(self.normal).normalize();
        [tangent, self.normal.cross(tangent)]
    }
}

#[derive(Default)]
pub struct Surfaces {
    scene: Option<Arc<Scene>>,
    /// Each with its bounds in the world, and the world as it sees it.
    meshes: Vec<(Bounds, Mat4, Arc<RayIndex>)>,
}

impl Surfaces {
    /// Indexes the meshes that are new.
    pub fn fit(&mut self, scene: &Arc<Scene>) {
        if self.scene.replace(scene.clone()).as_ref() == Some(scene) {
            return;
        }
        let known = std::mem::take(&mut self.meshes);
        for object in scene.paintable().map(|index| &scene.nodes[index]) {
            for (_, mesh) in &object.meshes {
                let kept = known.iter().map(|(.., index)| index).find(|index| Arc::ptr_eq(&index.mesh, mesh));
                let index = kept.cloned().unwrap_or_else(|| Arc::new(RayIndex::new(mesh.clone())));
                let bounds = object.bounds.transformed(object.resting()).grown(1e-3);
                self.meshes.push((bounds, object.resting().inverse(), index));
            }
        }
    }

    /// The nearest, with how far along the ray it is.
    pub fn hit(&self, ray: Ray) -> Option<(f32, Hit)> {
        let hits =
            self.meshes.iter().filter(|(bounds, ..)| ray.meets(bounds)).filter_map(|(_, local_from_world, index)| {
                let (distance, normal) = index.hit(ray.transformed(*local_from_world))?;
                let normal = local_from_world.transpose().transform_vector3(normal).normalize();
                Some((distance, Hit { position: ray.at(distance), normal }))
            });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
