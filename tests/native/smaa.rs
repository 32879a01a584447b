//! SMAA, on edges whose true coverage is known.

use scumble_studio::Studio;
use scumble_studio::geometry::{Image, generate_texture};
use scumble_tests::pictures::{assert_color, difference, linear};
use scumble_tests::{Bench, scene};

const SIDE: u32 = 64;

/// A grey picture with no antialiasing, as an expression of `at`: pixels from the middle of the picture.
fn pattern(level: &str) -> Studio {
    let hook = format!("fn screen(x: Pixel) -> vec3f {{ let at = floor(x.uv * 64) - 31.5; return vec3f({level}); }}");
    scene("").with("pattern", &hook)
}

/// White on one side of a line that just misses the middle of the picture.
fn slant(degrees: f64) -> Studio {
    let (sin, cos) = degrees.to_radians().sin_cos();
    pattern(&format!("f32(dot(at, vec2f({:.8}, {cos:.8})) > 0.2)", -sin))
}

/// How far a picture of `slant` is from one with 256 samples in each pixel, in pixels' worth of light.
fn error(picture: &Image, degrees: f64) -> f64 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let place = |pixel: u32, sample: u32| f64::from(pixel) - 32.0 + (f64::from(sample) + 0.5) / 16.0;
    let mut total = 0.0;
    // Near the border, a search cannot see where its edge ends.
    for y in 8..SIDE - 8 {
        for x in 8..SIDE - 8 {
            let white = (0..256_u32).filter(|&k| place(y, k / 16) * cos - place(x, k % 16) * sin > 0.2).count();
            total += (linear(picture.pixel(x, y)).x - white as f64 / 256.0).abs();
        }
    }
    total
}

#[test]
fn long_level_and_upright_edges_are_unchanged() {
    for level in ["f32(at.y > 0)", "f32(at.x > 0)", "f32(abs(at.x - 0.5) < 0.5)"] {
        let smoothed = pattern(level).with_built_in("smaa", "").shot(SIDE);
        assert_eq!(difference(&smoothed, &pattern(level).shot(SIDE)).mean, 0.0, "{level}");
    }
}

#[test]
fn slanted_edges_come_closer_to_a_supersampled_picture() {
    // Each angle has the share of its error that may remain.
    for (degrees, most) in [(3.0, 0.25), (25.0, 0.45), (43.0, 0.35), (48.0, 0.2), (80.0, 0.25), (140.0, 0.2)] {
        let mut studio = slant(degrees);
        let before = error(&studio.shot(SIDE), degrees);
        let after = error(&studio.with_built_in("smaa", "").shot(SIDE), degrees);
        assert!(before > 10.0 && after < most * before, "{degrees}: {before} to {after}");
    }
}

#[test]
fn a_staircase_is_smoother_as_one_line_than_as_separate_steps() {
    let mut studio = slant(40.0).with_built_in("smaa", "");
    let whole = error(&studio.shot(SIDE), 40.0);
    let separate = error(&studio.tune("smaa", "diagonals=false").shot(SIDE), 40.0);
    assert!(whole < separate / 3.0, "{whole} and {separate}");
}

#[test]
fn a_corner_is_rounded_only_as_far_as_asked() {
    let mut studio = pattern("f32(all(abs(at) < vec2f(8)))").with_built_in("smaa", "");
    // The outline cuts 15/32 off the first pixel of a side 16 long, and rounding off the U makes that 0.477.
    for rounding in [0.0_f64, 0.25, 1.0] {
        let picture = studio.tune("smaa", &format!("corner_rounding={rounding}")).shot(SIDE);
        assert_color(picture.pixel(24, 24), [1.0 - 0.477 * rounding; 3]);
    }
}

#[test]
fn edges_are_judged_in_srgb_and_against_their_neighbours() {
    let columns = |level: &str| {
        let picture = pattern(level).with_built_in("smaa", "show=Edges").shot(SIDE);
        (0..SIDE).filter(|&x| picture.pixel(x, 10)[0] > 127).collect::<Vec<u32>>()
    };
    // A step of 0.05 is 0.25 in sRGB when it starts from black, and 0.03 when it starts from 0.5.
    assert_eq!(columns("0.05 * f32(at.x > 0)"), [32]);
    assert!(columns("0.5 + 0.05 * f32(at.x > 0)").is_empty());
    assert_eq!(columns("0.05 * f32(at.x > 0) + 0.95 * f32(at.x > 1)"), [33]);
}

#[test]
fn the_area_table_holds_areas_worked_out_by_hand() {
    let table = generate_texture("smaa_area").unwrap();
    assert_eq!((table.width, table.height), (160, 80));
    let cases: [(u32, u32, [f64; 2]); 7] = [
        // Nothing crosses either end.
        (3, 2, [0.0, 0.0]),
        // A Z one pixel long has a triangle on each side, half a pixel each way.
        (20, 40, [0.125, 0.125]),
        // The first pixel of a Z two long holds a whole triangle, 1 by 0.5.
        (20, 41, [0.25, 0.0]),
        // Over the first pixel of an L five long, the outline falls from 0.5 to 0.3.
        (40, 2, [0.0, 0.4]),
        // The last pixel of that L is past the middle.
        (42, 0, [0.0, 0.0]),
        // A staircase with no known end is cut through the middles of its steps.
        (83, 3, [0.125, 0.125]),
        // On the first of four stairs between flat ends, the triangles have sides of 1/8 and 7/8.
        (100, 23, [1.0 / 128.0, 49.0 / 128.0]),
    ];
    for (x, y, areas) in cases {
        let [takes, gives, ..] = table.pixel(x, y);
        assert_eq!([takes, gives], areas.map(|area| (255.0 * area).round() as u8), "{x}, {y}");
    }
}
