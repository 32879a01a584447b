//! Picking. It runs once for a click, so testing every triangle inside the bounds is quick enough.

use glam::{Mat4, Vec3};

use crate::{Bounds, Mesh};

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    pub fn transformed(&self, transform: Mat4) -> Self {
        Self { origin: transform.transform_point3(self.origin), direction: transform.transform_vector3(self.direction) }
    }

    pub fn meets(&self, bounds: &Bounds) -> bool {
        let to_min = (bounds.min - self.origin) / self.direction;
        let to_max = (bounds.max - self.origin) / self.direction;
        !bounds.is_empty() && to_min.min(to_max).max_element().max(0.0) <= to_min.max(to_max).min_element()
    }

    /// How far along the ray the nearest triangle is, from either side.
    pub fn hit(&self, mesh: &Mesh) -> Option<f32> {
        mesh.triangles.iter().filter_map(|&triangle| self.hit_triangle(mesh.corners(triangle))).min_by(f32::total_cmp)
    }

    /// The method of Möller and Trumbore.
    pub fn hit_triangle(&self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        const SLACK: f32 = 1e-5;
        let (side, other_side, offset) = (b - a, c - a, self.origin - a);
        let (across, up) = (self.direction.cross(other_side), offset.cross(side));
        let scale = side.dot(across).recip();
        let (u, v, distance) = (offset.dot(across) * scale, self.direction.dot(up) * scale, other_side.dot(up) * scale);
        (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance > 0.0).then_some(distance)
    }
}
