//! The fireball, its sparks and its soot.

use glam::vec3;
use scumble_studio::Studio;
use scumble_studio::geometry::Image;
use scumble_studio::scene::TriggerSpot;
use scumble_tests::pictures::{assert_color, difference, linear, mean_color, middle, share};
use scumble_tests::worlds::{OVERHEAD, World};
use scumble_tests::{Bench, UNLIT, scene};

const EXPLOSION: &str = include_str!("../../shaders/techniques/explosion.wgsl");

/// A white floor 10 metres wide. A red crate is in its middle, and one for other effects is beside it.
fn yard() -> Studio {
    let cube = "kind = 'scenery', material = 'red', edge_length = 50, parts = [{ shape.box.size = [1, 1, 1] }]";
    scene(&format!(
        "{OVERHEAD}
        materials = {{ red.light = '#ff0000', white.light = '#ffffff' }}
        objects = [
            {{ name = 'floor', kind = 'ground', material = 'white', parts = [{{ shape.plane.size = 60 }}] }},
            {{ name = 'crate', trigger = 0, at = [0, 0.5, 0], {cube} }},
            {{ name = 'other', trigger = 1, at = [4, 0.5, 0], {cube} }},
        ]"
    ))
    .with("unlit", UNLIT)
}

fn set_off(studio: &mut Studio, name: &str, seconds: f64) {
    studio.session.set_off(TriggerSpot::Object(name.into()), seconds).unwrap();
}

/// Shows what the fireball's own functions give.
fn plot(body: &str) -> Image {
    let text = format!("{EXPLOSION}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{ {body} }}");
    scene("").with("plot", &text).shot(64)
}

#[test]
fn the_hottest_fire_emits_ten_times_its_ramp() {
    // The ramp starts at (1, 0.5, 0.1), and is the flame's colour at 0.2, where the gain is 1 / (0.4 + 0.1).
    let picture = plot("return glow(0.2 * step(0.5, pixel.uv.x), vec3f(0.8, 0.4, 0.2)) / 20.0;");
    assert_color(picture.pixel(0, 0), [0.5, 0.25, 0.05]);
    assert_color(picture.pixel(63, 0), [0.08, 0.04, 0.02]);
}

#[test]
fn worley_distance_changes_no_faster_than_the_point_moves() {
    let picture = plot(
        "let a = 20.0 * hash3_at(vec3f(pixel.uv, 0.0)) - 10.0;
        let b = a + 0.1 * normalize(hash3_at(a) - 0.5);
        return vec3f(0.5 * abs(length(worley(a)) - length(worley(b))) / distance(a, b));",
    );
    let steepest = picture.pixels.iter().map(|&pixel| 2.0 * linear(pixel).x).fold(0.0, f64::max);
    assert!((steepest - 1.0).abs() < 0.02, "{steepest}");
}

#[test]
fn fire_and_sparks_answer_their_own_number_in_every_slot_and_leave_nothing() {
    for (id, settings) in [("explosion", "life=4"), ("sparks", "")] {
        let mut studio = yard().with_built_in(id, settings);
        let before = studio.shot(64);
        set_off(&mut studio, "crate", 0.0);
        let alone = studio.at(0.35).shot(64);
        assert!(difference(&before, &alone).changed > 0.01, "{id}");

        // Each of these moves the crate's trigger on by one slot.
        for _ in 0..3 {
            set_off(&mut studio, "other", 0.1);
            assert_eq!(difference(&alone, &studio.shot(64)).largest, 0, "{id}");
        }
        assert_eq!(difference(&before, &studio.at(4.0).shot(64)).largest, 0, "{id}");
    }
}

#[test]
fn soot_is_the_identity_at_zero_never_brightens_and_fades() {
    let mut studio = yard().with_built_in("soot", "flash=0 amount=0 tint=#000000");
    let before = studio.shot(64);
    studio.session.set_off(TriggerSpot::Point(vec3(-2.0, 0.5, 0.0)), 0.0).unwrap();
    assert_eq!(difference(&before, &studio.at(1.0).shot(64)).largest, 0);

    studio.tune("soot", "amount=1");
    let pictures = [1.0, 2.4, 3.0, 4.0].map(|age| studio.at(age).shot(64));
    assert_color(studio.seen(&pictures[0], vec3(-2.0, 0.0, 0.0)), [0.1; 3]);
    for picture in &pictures {
        assert!(picture.pixels.iter().zip(&before.pixels).all(|(now, was)| (0..3).all(|at| now[at] <= was[at])));
    }
    assert!(pictures.iter().map(|picture| mean_color(picture).x).is_sorted_by(|a, b| a < b));
    assert_eq!(difference(&before, &pictures[3]).largest, 0);
}

#[test]
fn only_the_crate_that_blew_up_vanishes_and_it_comes_back() {
    let mut studio = yard().with_built_in("soot", "flash=0 amount=0");
    let before = studio.shot(64);
    set_off(&mut studio, "other", 0.0);
    set_off(&mut studio, "crate", 0.0);
    let gone = studio.at(3.0).shot(64);
    assert_color(middle(&gone), [1.0; 3]);
    assert!(share(&gone, |[_, green, ..]| green < 128) > 0.005, "the other stays");
    assert_eq!(difference(&before, &studio.at(4.0).shot(64)).largest, 0);
}
