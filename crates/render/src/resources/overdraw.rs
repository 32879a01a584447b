//! Estimates how many times over some triangles cover the picture, so that a view of thousands of stacked sheets
//! cannot hang the GPU.

use glam::{Mat4, Vec3, Vec3Swizzles};
use scumble_geometry::{Bounds, Mesh};

use super::visibility::may_be_seen;

/// How many times over one pass may cover its target. The built-in scenes reach about 100, from close up.
pub const MOST_LAYERS: f32 = 1000.0;
const TRIANGLES_A_RUN: usize = 128;
/// A mesh that cannot add more layers than this is not looked at run by run.
const FEW_LAYERS: f32 = 2.0;

/// The share of the picture that one square metre covers, where its distance or its clip `w` is 1.
pub fn share_of_a_square_metre(clip_from_world: Mat4) -> f32 {
    clip_from_world.row(0).truncate().length() * clip_from_world.row(1).truncate().length() / 4.0
}

/// Some neighbouring triangles.
#[derive(Clone, Copy)]
struct Run {
    bounds: Bounds,
    area: f32,
}

/// Where a mesh's surface is.
pub struct Coverage {
    whole: Run,
    runs: Vec<Run>,
}

impl Coverage {
    pub fn of(mesh: &Mesh) -> Self {
        let run_of = |triangles: &[[u32; 3]]| {
            let corners = triangles.iter().map(|triangle| mesh.corners(*triangle));
            let area = corners.clone().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
            Run { bounds: Bounds::around(corners.flatten()), area }
        };
        let runs: Vec<Run> = mesh.triangles.chunks(TRIANGLES_A_RUN).map(run_of).collect();
        let bounds = runs.iter().map(|run| run.bounds).fold(Bounds::EMPTY, Bounds::union);
        Self { whole: Run { bounds, area: runs.iter().map(|run| run.area).sum() }, runs }
    }

    pub fn area(&self) -> f32 {
        self.whole.area
    }

    /// Takes the mesh's layers from those that are `left`. If they run out, returns how many triangles fitted.
    /// `eye` is in the mesh's own space, and the sun has none.
    pub fn spend(&self, left: &mut f32, clip_from_local: Mat4, eye: Option<Vec3>) -> Option<usize> {
        let scale = share_of_a_square_metre(clip_from_local);
        let face_on = |run: &Run| {
            let squared = eye.map_or(1.0, |eye| eye.clamp(run.bounds.min, run.bounds.max).distance_squared(eye));
            run.area * scale / squared
        };
        if face_on(&self.whole) < FEW_LAYERS.min(*left) {
            *left -= face_on(&self.whole);
            return None;
        }
        let overspent = self.runs.iter().position(|run| {
            let is_spent = *left <= 0.0;
            if run.area > 0.0 && may_be_seen(run.bounds, clip_from_local) {
                // However near it is, a run is only as many layers deep as it has area to cover its own box with.
                let largest_face = (run.bounds.size() * run.bounds.size().yzx()).max_element();
                *left -= face_on(run).min(run.area / largest_face);
            }
            is_spent
        });
        overspent.map(|runs| runs * TRIANGLES_A_RUN)
    }
}
