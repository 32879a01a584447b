//! A tile of simplex noise, for reading from a texture in place of computing it.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::Image;

const SIZE: u32 = 128;
/// Lattice cells along a side. The lattice staggers its rows, so this must be even.
const PERIOD: usize = 8;

/// Three unrelated noises in red, green and blue, with -1 to 1 stored as 0 to 255.
pub fn simplex_tile() -> Image {
    let mut random = fastrand::Rng::with_seed(11);
    let gradients: [Vec<Vec2>; 3] =
        std::array::from_fn(|_| (0..PERIOD * PERIOD).map(|_| Vec2::from_angle(random.f32() * TAU)).collect());
    Image::from_fn(SIZE, SIZE, |x, y| {
        let point = vec2(x as f32, y as f32) * (PERIOD as f32 / SIZE as f32);
        let [r, g, b] = gradients.each_ref().map(|gradients| (127.5 + 127.5 * simplex(point, gradients)).round() as u8);
        [r, g, b, 255]
    })
}

/// The lattice and constants are those of Gustavson and McEwan's psrdnoise.
fn simplex(point: Vec2, gradients: &[Vec2]) -> f32 {
    let skewed = vec2(point.x + point.y / 2.0, point.y);
    let (cell, within) = (skewed.floor(), skewed - skewed.floor());
    let middle = if within.x >= within.y { Vec2::X } else { Vec2::Y };
    let shares = [cell, cell + middle, cell + 1.0].map(|corner| {
        let at = vec2(corner.x - corner.y / 2.0, corner.y);
        let wrapped = at.rem_euclid(Vec2::splat(PERIOD as f32));
        let gradient = gradients[wrapped.y as usize * PERIOD + wrapped.x as usize];
        (0.8 - point.distance_squared(at)).max(0.0).powi(4) * gradient.dot(point - at)
    });
    10.9 * shares.iter().sum::<f32>()
}
