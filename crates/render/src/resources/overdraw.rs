//! Estimates how many times over some triangles cover the picture, so that a view of thousands of stacked sheets
//! cannot hang the GPU. The same runs of triangles say which parts of a mesh are in view.

use std::ops::Range;

use glam::{Mat4, Vec3, Vec3Swizzles};
use scumble_geometry::{Bounds, Mesh};

use super::visibility::{may_be_seen, sides_of};

/// How many times over one pass may cover its target. The built-in scenes reach about 100, from close up.
pub const MOST_LAYERS: f32 = 1000.0;
const TRIANGLES_A_RUN: usize = 128;
/// Drawing this many triangles that are out of view costs less than another draw call.
const BRIDGED: u32 = 512;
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

    /// The triangles that may be in view, if they move no more than `margin` in the mesh's own space.
    pub fn in_view(&self, clip_from_local: Mat4, margin: f32) -> Vec<Range<u32>> {
        let sides = sides_of(clip_from_local);
        let is_seen = |run: &Run| may_be_seen(run.bounds.grown(margin), &sides);
        let mut ranges = Vec::<Range<u32>>::new();
        for (first, _) in (0..).step_by(TRIANGLES_A_RUN).zip(&self.runs).filter(|(_, run)| is_seen(run)) {
            let start = ranges.pop_if(|last| first - last.end <= BRIDGED).map_or(first, |last| last.start);
            ranges.push(start..first + TRIANGLES_A_RUN as u32);
        }
        ranges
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
        let sides = sides_of(clip_from_local);
        let overspent = self.runs.iter().position(|run| {
            let is_spent = *left <= 0.0;
            if run.area > 0.0 && may_be_seen(run.bounds, &sides) {
                // However near it is, a run is only as many layers deep as it has area to cover its own box with.
                let largest_face = (run.bounds.size() * run.bounds.size().yzx()).max_element();
                *left -= face_on(run).min(run.area / largest_face);
            }
            is_spent
        });
        overspent.map(|runs| runs * TRIANGLES_A_RUN)
    }
}
