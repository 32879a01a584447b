//! Sweeps a circle along a curve.

use std::f32::consts::TAU;

use glam::{Vec3, vec2};

use crate::{Mesh, Vertex};

const SIDES: usize = 10;

/// A Catmull-Rom spline through the points.
pub fn smooth_curve(points: &[Vec3]) -> Vec<Vec3> {
    const STEPS: usize = 6;
    let last = points.len() - 1;
    let spans = (0..last).flat_map(|span| {
        let [a, b, c, d] = [span.saturating_sub(1), span, span + 1, (span + 2).min(last)].map(|index| points[index]);
        (0..STEPS).map(move |step| {
            let t = step as f32 / STEPS as f32;
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    });
    spans.chain([points[last]]).collect()
}

struct Ring {
    center: Vec3,
    tangent: Vec3,
    side: Vec3,
    radius: f32,
    /// How far the normal tips along the tube: -1 and 1 are the poles of its ends.
    tip: f32,
}

pub fn build(path: &[Vec3], [start_radius, end_radius]: [f32; 2]) -> Mesh {
    build_with(path, SIDES, |along| start_radius + (end_radius - start_radius) * along)
}

/// `radius_at` is given how far along the path a ring is, from 0 to 1.
pub fn build_with(path: &[Vec3], sides: usize, radius_at: impl Fn(f32) -> f32) -> Mesh {
    let last = path.len() - 1;
    let (mut rings, mut side) = (Vec::new(), Vec3::ZERO);
    for (index, &center) in path.iter().enumerate() {
        let tangent = (path[(index + 1).min(last)] - path[index.saturating_sub(1)]).normalize_or(Vec3::X);
        // Carrying the last ring's side along keeps the tube from twisting.
        side = side.reject_from_normalized(tangent).normalize_or(tangent.any_orthonormal_vector());
        let radius = radius_at(index as f32 / last as f32);
        let tips: &[f32] = match index {
            0 => &[-1.0, -0.7, 0.0],
            _ if index == last => &[0.0, 0.7, 1.0],
            _ => &[0.0],
        };
        rings.extend(tips.iter().map(|&tip| Ring { center, tangent, side, radius, tip }));
    }
    Mesh::grid(sides + 1, rings.len(), |around, along| {
        let Ring { center, tangent, side, radius, tip } = rings[along];
        let (sin, cos) = ((around % sides) as f32 / sides as f32 * TAU).sin_cos();
        let normal = (side * cos + tangent.cross(side) * sin) * (1.0 - tip * tip).sqrt() + tangent * tip;
        let uv = vec2(around as f32 / sides as f32, along as f32 / (rings.len() - 1) as f32);
        Vertex::new(center + normal * radius, normal, uv)
    })
}
