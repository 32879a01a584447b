//! A boulder: a cube cut down by random planes, so that every face is flat and every edge is straight.

use glam::{Vec3, vec2};
use serde::Deserialize;

use super::{length, random_direction};
use crate::{Mesh, Vertex, edges};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rock {
    radius: f32,
    #[serde(default)]
    seed: u64,
    /// More make it rounder.
    cuts: Option<u8>,
}

impl Rock {
    pub(super) fn build(&self, variant: u64) -> Result<Mesh, String> {
        let radius = length(self.radius, "radius")?;
        let mut random = fastrand::Rng::with_seed(self.seed.wrapping_add(variant));
        let mut planes: Vec<(Vec3, f32)> = Vec3::AXES.iter().flat_map(|&axis| [(axis, 1.0), (-axis, 1.0)]).collect();
        let cuts = (0..self.cuts.unwrap_or(26)).map(|_| (random_direction(&mut random), 0.72 + 0.25 * random.f32()));
        planes.extend(cuts);

        let (mut mesh, mut corners) = (Mesh::default(), Vec::<Vec3>::new());
        for (index, &(normal, distance)) in planes.iter().enumerate() {
            let across = normal.any_orthonormal_vector() * 4.0;
            let up = normal.cross(across);
            let square = [across, up, -across, -up].map(|at| at + normal * distance);
            let others = planes.iter().enumerate().filter(|(other, _)| *other != index);
            let mut face = others.fold(square.to_vec(), |face, (_, &plane)| clipped(&face, plane));
            // Each face works its corners out afresh, so they are snapped to the first that lay there.
            for at in &mut face {
                match corners.iter().find(|corner| corner.distance(*at) < 1e-3) {
                    Some(same) => *at = *same,
                    None => corners.push(*at),
                }
            }
            face.dedup();
            face.truncate(face.len() - usize::from(face.len() > 1 && face.first() == face.last()));
            mesh.push_fan(face.iter().map(|at| Vertex::new(at * radius, normal, 0.5 + 0.5 * vec2(at.x, -at.y))));
        }
        Ok(mesh)
    }
}

/// What is left of a convex polygon behind a plane.
fn clipped(polygon: &[Vec3], (normal, distance): (Vec3, f32)) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for [from, to] in edges(polygon) {
        let (start, end) = (from.dot(normal) - distance, to.dot(normal) - distance);
        kept.extend((start <= 0.0).then_some(from));
        kept.extend(((start <= 0.0) != (end <= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
