//! Paints brush textures stroke by stroke, on a canvas that wraps. Their mean is mid grey.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, vec2};

use super::Image;
use crate::ease;

/// Lengths are shares of the canvas's side.
pub struct Recipe {
    seed: u64,
    /// In pixels; a power of two.
    size: usize,
    /// The count, length and width of each coat's strokes, from the bottom coat up.
    coats: &'static [(u32, f32, f32)],
    /// How far the direction of strokes swings across the canvas, and from one to the next, in radians.
    swing: f32,
    jitter: f32,
    bend: f32,
    /// How much single bristles show.
    bristles: f32,
    /// How soon a stroke runs out of paint.
    dryness: f32,
}

/// Long, loaded strokes. It covers the ground, where it is seen largest, so it has the most pixels.
pub const OIL: Recipe = Recipe {
    seed: 7,
    size: 1024,
    coats: &[(70, 0.39, 0.11), (110, 0.24, 0.055), (110, 0.125, 0.024)],
    swing: 0.45,
    jitter: 0.3,
    bend: 0.3,
    bristles: 0.2,
    dryness: 2.0,
};

/// Wide, flat and opaque.
pub const GOUACHE: Recipe = Recipe {
    seed: 21,
    size: 512,
    coats: &[(50, 0.42, 0.2), (60, 0.26, 0.11), (30, 0.16, 0.05)],
    swing: 0.3,
    jitter: 0.35,
    bend: 0.15,
    bristles: 0.07,
    dryness: 1.4,
};

/// Short touches in many directions.
pub const DABS: Recipe = Recipe {
    seed: 33,
    size: 512,
    coats: &[(260, 0.14, 0.085), (300, 0.085, 0.045)],
    swing: 0.8,
    jitter: 0.9,
    bend: 0.5,
    bristles: 0.12,
    dryness: 1.3,
};

/// A nearly empty brush dragged one way.
pub const DRY: Recipe = Recipe {
    seed: 45,
    size: 512,
    coats: &[(70, 0.5, 0.1), (130, 0.3, 0.045)],
    swing: 0.1,
    jitter: 0.12,
    bend: 0.1,
    bristles: 0.5,
    dryness: 4.5,
};

/// Curved strokes that follow one another round, as on polished metal.
pub const SWIRLS: Recipe = Recipe {
    seed: 58,
    size: 512,
    coats: &[(80, 0.34, 0.075), (150, 0.22, 0.035), (80, 0.14, 0.018)],
    swing: 1.7,
    jitter: 0.15,
    bend: 1.2,
    bristles: 0.25,
    dryness: 2.0,
};

pub fn paint(recipe: &Recipe) -> Image {
    let mut random = Rng::with_seed(recipe.seed);
    let mut canvas = vec![0.5_f32; recipe.size * recipe.size];
    for &(count, length, width) in recipe.coats {
        for _ in 0..count {
            let scale = (0.7 + 0.6 * random.f32()) * recipe.size as f32;
            lay_stroke(&mut canvas, recipe, length * scale, width * scale / 2.0, &mut random);
        }
    }
    let mean = (canvas.iter().map(|&value| f64::from(value)).sum::<f64>() / canvas.len() as f64) as f32;
    let grey = |value: &f32| {
        let byte = ((value - mean + 0.5) * 255.0 + 0.5) as u8;
        [byte, byte, byte, 255]
    };
    Image { width: recipe.size as u32, height: recipe.size as u32, pixels: canvas.iter().map(grey).collect() }
}

/// A browser optimises a function only between calls, so inlined it would run slowly to the end.
#[inline(never)]
fn lay_stroke(canvas: &mut [f32], recipe: &Recipe, length: f32, half_width: f32, random: &mut Rng) {
    let mut signed = || 2.0 * random.f32() - 1.0;
    let place = vec2(signed(), signed());
    let flow = 0.6 + recipe.swing * (TAU * place.x).sin() * (TAU * place.y).cos();
    let forward = Vec2::from_angle(flow + recipe.jitter * signed()) * signed().signum();
    let bend = recipe.bend * length * signed();
    let value = 0.5 + 0.3 * signed();
    // One value for each bristle, the same all along the stroke.
    let bristle_count = half_width / recipe.size as f32 * 512.0 / 1.25;
    let bristles: Vec<f32> = (0..bristle_count as usize + 2).map(|_| random.f32()).collect();

    let half_count = bristle_count / 2.0;
    let s_a_pixel = forward.x / length;
    let center = (place * recipe.size as f32).as_ivec2();
    let wrap = recipe.size as i32 - 1;
    let reach = vec2(length / 2.0, half_width + bend.abs() / 4.0);
    for y in -(reach.length() as i32)..=reach.length() as i32 {
        // Where this row crosses the stroke's turned box.
        let crossing = |axis: Vec2, reach: f32| {
            let ends = (vec2(-reach, reach) - y as f32 * axis.y) / axis.x;
            (ends.min_element(), ends.max_element())
        };
        let (along, across) = (crossing(forward, reach.x), crossing(forward.perp(), reach.y));
        let row = &mut canvas[((center.y + y) & wrap) as usize * recipe.size..][..recipe.size];
        let (first_s, first_side) = (y as f32 * forward.y / length + 0.5, y as f32 * forward.x);
        for x in along.0.max(across.0) as i32..along.1.min(across.1) as i32 + 1 {
            // `s` runs from 0 to 1 along the stroke, and `u` from -1 to 1 across it.
            let s = first_s + x as f32 * s_a_pixel;
            let side = first_side - x as f32 * forward.y - bend * (s - 0.5) * (s - 0.5);
            let mut width = half_width * (1.0 - 0.35 * s);
            if s < 0.08 {
                width *= (s / 0.08).sqrt();
            }
            if !(side.abs() < width && s < 1.0) {
                continue;
            }
            let u = side / width;
            let knot = (u + 1.0) * half_count;
            let before = knot as i32;
            let (from, to) = (bristles[before as usize], bristles[before as usize + 1]);
            let bristle = from + (to - from) * (knot - before as f32);
            // Most pixels are far from the edge and fully wet, and skip the easing.
            let mut cover = 0.85;
            if u.abs() > 0.86 {
                cover *= ease((1.0 - u.abs()) / 0.14);
            }
            let wetness = bristle + 0.9 - recipe.dryness * s * s * s;
            if wetness < 0.2 {
                cover *= ease(wetness / 0.2);
            }
            let pixel = &mut row[((center.x + x) & wrap) as usize];
            *pixel += (value + recipe.bristles * (bristle - 0.5) - *pixel) * cover;
        }
    }
}
