//! Turns a profile about the Y axis.

use std::f32::consts::TAU;

use glam::{Vec3, vec2, vec3};

use super::profile::Point;
use crate::{Mesh, Vertex};

/// Grooves that run along the profile, as on a grip or a knurled dial.
#[derive(Clone, Copy)]
pub struct Flutes {
    count: usize,
    /// A share of the radius.
    depth: f32,
}

impl Flutes {
    pub const NONE: Self = Self { count: 0, depth: 0.0 };

    pub fn new(count: u32, depth: f32) -> Result<Self, String> {
        match count {
            0 => Ok(Self::NONE),
            1..=128 if depth.abs() < 1.0 => Ok(Self { count: count as usize, depth }),
            _ => Err("`flutes` must be at most 128, and `flute_depth` below 1".to_owned()),
        }
    }
}

/// How many times the profile is repeated round the axis.
pub fn segments(profile: &[Point], flutes: usize) -> usize {
    let widest = profile.iter().map(|point| point.at.x).fold(0.0, f32::max);
    let flutes = flutes.min(128);
    super::segments_for(widest).max(4 * flutes).next_multiple_of((2 * flutes).max(1))
}

pub fn build(profile: &[Point], flutes: Flutes) -> Mesh {
    let segments = segments(profile, flutes.count);
    Mesh::grid(segments + 1, profile.len(), |segment, index| {
        let Point { at, normal } = profile[index];
        // The last segment reuses the first one's angle, so that the seam closes to the bit.
        let angle = (segment % segments) as f32 / segments as f32 * TAU;
        let (outward, onward) = (vec3(angle.sin(), 0.0, angle.cos()), vec3(angle.cos(), 0.0, -angle.sin()));
        let (wave_sin, wave_cos) = (angle * flutes.count as f32).sin_cos();
        let swell = 1.0 + flutes.depth * wave_cos;
        let lean = flutes.depth * flutes.count as f32 * wave_sin / swell;
        let facing = ((outward + onward * lean) * normal.x + Vec3::Y * normal.y).normalize();
        let uv = vec2(segment as f32 / segments as f32, index as f32 / (profile.len() - 1) as f32);
        Vertex::new(outward * at.x * swell + Vec3::Y * at.y, facing, uv)
    })
}
