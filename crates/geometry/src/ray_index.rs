//! A tree of boxes over a mesh's triangles, for casting many rays at it.

use std::sync::Arc;

use glam::Vec3;

use crate::{Bounds, Mesh, Ray};

const TRIANGLES_A_LEAF: usize = 6;

pub struct RayIndex {
    pub mesh: Arc<Mesh>,
    /// Sorted so that each node's triangles are one half of its parent's.
    triangles: Vec<[u32; 3]>,
    /// The children of node n are 2n and 2n + 1, from 1.
    boxes: Vec<Bounds>,
}

impl RayIndex {
    pub fn new(mesh: Arc<Mesh>) -> Self {
        let mut sorted: Vec<(Vec3, [u32; 3])> =
            mesh.triangles.iter().map(|&triangle| (mesh.corners(triangle).into_iter().sum(), triangle)).collect();
        let mut boxes = vec![Bounds::EMPTY; 2 * sorted.len().div_ceil(TRIANGLES_A_LEAF).next_power_of_two()];
        sort(&mesh, &mut sorted, &mut boxes, 1);
        Self { triangles: sorted.into_iter().map(|(_, triangle)| triangle).collect(), boxes, mesh }
    }

    /// How far along the ray the nearest triangle is, and the normal there, on the side that the ray comes from.
    pub fn hit(&self, ray: Ray) -> Option<(f32, Vec3)> {
        let (distance, triangle) = self.nearest(ray, &self.triangles, 1)?;
        let [a, b, c] = self.mesh.corners(triangle).map(|corner| corner - ray.at(distance));
        let weights = [b.cross(c), c.cross(a), a.cross(b)].map(Vec3::length);
        let normals = triangle.map(|index| self.mesh.vertices[index as usize].normal);
        let smooth: Vec3 = normals.into_iter().zip(weights).map(|(normal, weight)| normal * weight).sum();
        let facet = (b - a).cross(c - a);
        let facet = facet * -facet.dot(ray.direction).signum();
        Some((distance, (smooth * smooth.dot(facet).signum()).normalize_or(facet.normalize_or(Vec3::Y))))
    }

    /// Every triangle that reaches into a box, and a few more.
    pub fn near(&self, bounds: Bounds) -> Vec<[Vec3; 3]> {
        let (mut found, mut nodes) = (Vec::new(), vec![(&self.triangles[..], 1)]);
        while let Some((triangles, node)) = nodes.pop() {
            let (low, high) = triangles.split_at(triangles.len() / 2);
            match triangles.len() {
                _ if !self.boxes[node].meets(bounds) => {}
                ..=TRIANGLES_A_LEAF => found.extend(triangles.iter().map(|triangle| self.mesh.corners(*triangle))),
                _ => nodes.extend([(low, 2 * node), (high, 2 * node + 1)]),
            }
        }
        found
    }

    fn nearest(&self, ray: Ray, triangles: &[[u32; 3]], node: usize) -> Option<(f32, [u32; 3])> {
        let closest = |a: &(f32, [u32; 3]), b: &(f32, [u32; 3])| a.0.total_cmp(&b.0);
        if !ray.meets(&self.boxes[node]) {
            return None;
        }
        if triangles.len() <= TRIANGLES_A_LEAF {
            let hit = |&triangle: &[u32; 3]| Some((ray.hit_triangle(self.mesh.corners(triangle))?, triangle));
            return triangles.iter().filter_map(hit).min_by(closest);
        }
        let (low, high) = triangles.split_at(triangles.len() / 2);
        self.nearest(ray, low, 2 * node).into_iter().chain(self.nearest(ray, high, 2 * node + 1)).min_by(closest)
    }
}

fn sort(mesh: &Mesh, triangles: &mut [(Vec3, [u32; 3])], boxes: &mut [Bounds], node: usize) {
    if triangles.len() <= TRIANGLES_A_LEAF {
        // A ray that runs exactly along a box's face would miss it.
        return boxes[node] = Bounds::around(triangles.iter().flat_map(|(_, it)| mesh.corners(*it))).grown(1e-3);
    }
    let half = triangles.len() / 2;
    let axis = Bounds::around(triangles.iter().map(|(middle, _)| *middle)).size().max_position();
    triangles.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = triangles.split_at_mut(half);
    sort(mesh, low, boxes, 2 * node);
    sort(mesh, high, boxes, 2 * node + 1);
    boxes[node] = boxes[2 * node].union(boxes[2 * node + 1]);
}
