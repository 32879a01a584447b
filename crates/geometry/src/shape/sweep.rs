//! Carries a profile round an outline, or part of the way round the Y axis.

use glam::{Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

use super::profile::Corner;
use super::{Outline, count, default_bevel, extrude, profile};
use crate::{Mesh, Vertex, mend_t_junctions};

/// A profile of `[outwards, y]` carried round an outline: a storey, a kerb or the wall of a pool.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    outline: Outline,
    profile: Vec<Corner>,
    #[serde(default = "default_bevel")]
    bevel: f32,
    /// Whether a flat lid fills the ring where the profile ends.
    #[serde(default)]
    cap: bool,
}

impl Sweep {
    pub(super) fn triangles(&self) -> u64 {
        2 * profile::round(&self.profile, self.bevel, false).len() as u64 * super::cost::points_in([&self.outline])
    }

    pub(super) fn build(&self) -> Result<Mesh, String> {
        count(self.profile.len(), 2, "profile")?;
        let profile = profile::round(&self.profile, self.bevel, false);
        let mut mesh = Mesh::default();
        for mut ring in self.outline.loops(false)? {
            mesh.append(&Mesh::grid(profile.len(), ring.len() + 1, |row, column| {
                let (side, point) = (profile[row], ring[column % ring.len()]);
                let (at, outward) = (point.at + point.normal * side.at.x, point.normal * side.normal.x);
                let uv = vec2(column as f32 / ring.len() as f32, row as f32 / (profile.len() - 1).max(1) as f32);
                Vertex::new(vec3(at.x, side.at.y, at.y), vec3(outward.x, side.normal.y, outward.y), uv)
            }));
            if self.cap {
                let end = profile[profile.len() - 1].at;
                ring.iter_mut().for_each(|point| point.at += point.normal * end.x);
                mesh.append(&extrude::cap(&[ring], end.y, Vec3::Y, |_| vec2(0.5, 1.0)));
            }
        }
        mend_t_junctions(std::slice::from_mut(&mut mesh), 1e-6);
        Ok(mesh)
    }
}

/// A slice of a lathe, for one stripe of a parasol or a rubber ring.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wedge {
    profile: Vec<Corner>,
    /// In degrees, from +Z towards +X.
    angle: f32,
    /// With one, it is a flat panel.
    segments: Option<usize>,
    #[serde(default = "default_bevel")]
    bevel: f32,
}

impl Wedge {
    pub(super) fn triangles(&self) -> u64 {
        (2 * profile::round(&self.profile, self.bevel, false).len() as u64)
            .saturating_mul(self.segments.unwrap_or(6) as u64)
    }

    pub(super) fn build(&self) -> Result<Mesh, String> {
        count(self.profile.len(), 2, "profile")?;
        let profile = profile::round(&self.profile, self.bevel, false);
        let segments = count(self.segments.unwrap_or(6), 1, "segments")?;
        let outward = |share: f32| Vec2::from((share * self.angle).to_radians().sin_cos());
        Ok(Mesh::grid(segments + 1, profile.len(), |segment, index| {
            let (side, share) = (profile[index], segment as f32 / segments as f32);
            let facing = outward(if segments == 1 { 0.5 } else { share }) * side.normal.x;
            let at = outward(share) * side.at.x;
            let uv = vec2(share, index as f32 / (profile.len() - 1).max(1) as f32);
            Vertex::new(vec3(at.x, side.at.y, at.y), vec3(facing.x, side.normal.y, facing.y), uv)
        }))
    }
}
