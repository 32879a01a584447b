//! Forward+: sorts lamps into the columns, rows and slices of the view, so that a pixel asks only those nearby.
//!
//! It runs on the CPU, because WebGL2 has no compute and 128 lamps against 96 slabs is little work.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec4};
use scumble_scene::{Lamp, MAX_LAMPS};

/// Along each axis of the view.
const CELLS: usize = 32;
/// Covers the GPU's rounding, in metres.
const SLACK: f32 = 0.002;

/// One bit for each lamp.
type LampSet = [u32; 4];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LampsUniform {
    pub lit: LampSet,
    pub places: [Vec4; MAX_LAMPS],
    pub colors: [Vec4; MAX_LAMPS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ClustersUniform {
    pub cluster_from_world: Mat4,
    pub sets: [LampSet; 3 * CELLS],
}

impl LampsUniform {
    pub fn new(lamps: &[Lamp]) -> Self {
        let mut uniform = Self { lit: set_of(lamps, |_| true), ..Self::zeroed() };
        for (index, lamp) in lamps.iter().enumerate() {
            uniform.places[index] = lamp.at.extend(lamp.reach);
            uniform.colors[index] = lamp.color.extend(0.0);
        }
        uniform
    }
}

impl ClustersUniform {
    pub fn new(lamps: &[Lamp], clip_from_world: Mat4) -> Self {
        let [x, y, _, depth] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let depth_of = |lamp: &Lamp| depth.dot(lamp.at.extend(1.0));
        let near = lamps.iter().map(|lamp| depth_of(lamp) - lamp.reach).fold(f32::MAX, f32::min);
        let far = lamps.iter().map(|lamp| depth_of(lamp) + lamp.reach).fold(0.0, f32::max);
        // Slices are spent only on the depths that have lamps.
        let near = near.clamp(0.0, far);
        let cells = CELLS as f32;
        let slices = (depth - near * Vec4::W) * cells / (far - near).max(0.01);
        let axes = [((x + depth) * cells / 2.0, depth), ((y + depth) * cells / 2.0, depth), (slices, Vec4::W)];

        let slab = |index: usize| {
            let (along, unit) = axes[index / CELLS];
            let cell = index % CELLS;
            let [start, end] = [cell, cell + 1].map(|edge| along - edge as f32 * unit);
            let reaches = |lamp: &Lamp, plane: Vec4| {
                plane.dot(lamp.at.extend(1.0)) > -(lamp.reach + SLACK) * plane.truncate().length()
            };
            // The outermost go on for ever, for points beyond the picture.
            set_of(lamps, |lamp| (cell == 0 || reaches(lamp, start)) && (cell == CELLS - 1 || reaches(lamp, -end)))
        };
        let cluster_from_world = Mat4::from_cols(axes[0].0, axes[1].0, slices, depth).transpose();
        Self { cluster_from_world, sets: std::array::from_fn(slab) }
    }
}

fn set_of(lamps: &[Lamp], is_in: impl Fn(&Lamp) -> bool) -> LampSet {
    let mut set = LampSet::default();
    for (index, _) in lamps.iter().enumerate().filter(|(_, lamp)| is_in(lamp)) {
        set[index / 32] |= 1 << (index % 32);
    }
    set
}
