//! The net of light that ripples throw on a floor: the borders between warped Voronoi cells.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::Image;

const SIZE: u32 = 256;
/// Cells along a side.
const CELLS: i32 = 6;

pub fn caustic_net() -> Image {
    let mut random = fastrand::Rng::with_seed(5);
    let sites: Vec<Vec2> = (0..CELLS * CELLS).map(|_| 0.1 + 0.8 * vec2(random.f32(), random.f32())).collect();
    let site = |cell: IVec2| cell.as_vec2() + sites[cell.rem_euclid(IVec2::splat(CELLS)).dot(ivec2(1, CELLS)) as usize];
    Image::from_fn(SIZE, SIZE, |x, y| {
        let uv = vec2(x as f32, y as f32) / SIZE as f32;
        // Whole numbers of waves, so that the warp tiles too.
        let wave = |across: f32, down: f32| (TAU * uv.dot(vec2(across, down))).sin();
        let warp = 0.11 * vec2(wave(2.0, 5.0), wave(5.0, -3.0)) + 0.04 * vec2(wave(-7.0, 9.0), wave(11.0, 4.0));
        let point = uv * CELLS as f32 + warp;
        let first_cell = point.floor().as_ivec2() - 2;
        let distances = (0..25).map(|index| site(first_cell + ivec2(index % 5, index / 5)).distance(point));
        let keep_least = |[first, second]: [f32; 2], next: f32| [first.min(next), second.min(first.max(next))];
        let [first, second] = distances.fold([f32::MAX; 2], keep_least);
        let gap = second - first;
        let level = (255.0 * (0.7 * (-gap * gap / 0.008).exp() + 0.3 * (-gap / 0.28).exp())).round() as u8;
        [level, level, level, 255]
    })
}
