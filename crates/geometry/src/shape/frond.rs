//! A frond of a palm or a fern: a drooping rib with a row of pointed leaflets on each side.

use std::f32::consts::PI;

use glam::{Vec3, vec2, vec3};
use serde::Deserialize;

use super::{count, length};
use crate::{Mesh, Vertex};

/// It sets out along +Z. Angles are in degrees.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Frond {
    length: f32,
    width: f32,
    /// How steeply it starts, and how far it has turned down by its tip.
    rise: f32,
    droop: f32,
    /// How far the leaflets hang below the rib.
    fold: f32,
    leaflets: usize,
}

impl Default for Frond {
    fn default() -> Self {
        Self { length: 2.5, width: 1.0, rise: 40.0, droop: 100.0, fold: 30.0, leaflets: 14 }
    }
}

impl Frond {
    pub(super) fn build(&self) -> Result<Mesh, String> {
        let leaflets = count(self.leaflets, 2, "leaflets")?;
        let (step, width) = (length(self.length, "length")? / leaflets as f32, length(self.width, "width")?);
        let (mut mesh, mut rib) = (Mesh::default(), Vec3::ZERO);
        for leaflet in 0..leaflets {
            let along = (leaflet as f32 + 0.5) / leaflets as f32;
            let (sin, cos) = (self.rise - self.droop * along).to_radians().sin_cos();
            let (onward, up) = (vec3(0.0, sin, cos), vec3(0.0, cos, -sin));
            let next = rib + onward * step;
            let reach = 0.5 * width * (PI * (0.12 + 0.82 * along)).sin();
            for side in [-1.0, 1.0] {
                let (hang, out) = self.fold.to_radians().sin_cos();
                let outward = Vec3::X * side * out - up * hang;
                let normal = up * out + Vec3::X * side * hang;
                let swept = (outward + onward * (0.25 + along * 0.6)) * reach;
                let tip = rib.midpoint(next) + swept - up * 0.15 * reach;
                let corners = [rib, next, next + 0.55 * swept, tip, rib + 0.55 * swept];
                let first = mesh.vertices.len() as u32;
                mesh.vertices.extend(corners.map(|at| Vertex::new(at, normal, vec2(0.5 + at.x / width, along))));
                let wound = |last: u32| if side > 0.0 { [0, last - 1, last] } else { [0, last, last - 1] };
                mesh.triangles.extend((2..5).map(|last| wound(last).map(|index| first + index)));
            }
            rib = next;
        }
        Ok(mesh)
    }
}
