//! The surface of the water: its colour, foam, normals, refraction and level of detail.

use glam::{DVec3, Vec3, vec3};
use scumble_studio::Studio;
use scumble_tests::pictures::{assert_color, difference, linear, middle, share};
use scumble_tests::worlds::{NOON, OVERHEAD, World, brush, fixed_field, pool};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, scene};

/// The ramp alone, with none of its painterly extras.
const PLAIN: &str = "reflection=0 glints=0 murk=0 facets=0 blue_shadows=0";
const CLEAR: &str = "//! @applies(water)\nfn light(l: Light, s: Surface) -> vec3f { return picture_at(s.behind); }";
const BLACK: &str = "//! @applies(water)\nfn light(l: Light, s: Surface) -> vec3f { return vec3f(0.0); }";
const SLANT: &str = "camera = { pitch = 40, yaw = 20, distance = 12, lens = 35 }";

fn ramp(color: &str) -> String {
    format!("shore={color} shallows={color} middle={color} deeps={color}")
}

/// A floor that meets the water at X = 0 and falls by a tenth of a metre for each metre to the right.
fn beach(floor: &str) -> Studio {
    scene(&format!(
        r#"{OVERHEAD}
        materials.floor.light = "{floor}"
        objects = [
            {{ name = "floor", kind = "ground", material = "floor", turn = [0, 0, -5.7106], parts = [{{ shape.plane.size = 60 }}] }},
            {{ name = "water", kind = "water", parts = [{{ shape.plane.size = 60 }}] }},
        ]"#
    ))
    .with("unlit", UNLIT)
}

#[test]
fn floors_of_equal_luminance_match_under_a_rich_ramp_and_a_white_ramp_is_clear() {
    let seen = |floor: &str, color: &str| {
        let mut studio = beach(floor).with_built_in("water", &format!("{PLAIN} {}", ramp(color)));
        studio.shot(20).pixel(17, 10)
    };
    // Pure red has the luminance of a grey of 127.
    assert_color(seen("#ff0000", "#00ffff"), [0.0, 0.2126, 0.2126]);
    assert_color(seen("#7f7f7f", "#00ffff"), [0.0, 0.2126, 0.2126]);
    assert_color(seen("#ff0000", "#ffffff"), [1.0, 0.0, 0.0]);
}

#[test]
fn the_ramp_follows_vertical_depth_from_any_angle() {
    let colors = "shore=#ffffff shallows=#ff0000 middle=#00ff00 deeps=#0000ff";
    for camera in [OVERHEAD, SLANT] {
        let mut studio = pool(camera, "").with("unlit", UNLIT).with_built_in("water", &format!("{PLAIN} {colors}"));
        for (depth, tint) in [(3.0, DVec3::X), (1.5, DVec3::Y), (0.5, DVec3::Z)] {
            assert_color(middle(&studio.tune("water", &format!("depth={depth}")).shot(21)), 0.503 * tint);
        }
    }
}

#[test]
fn reflection_follows_schlicks_formula() {
    for (pitch, fresnel) in [(90, 0.02), (10, 0.02 + 0.98 * (1.0 - 10_f64.to_radians().sin()).powi(5))] {
        let camera = format!("camera = {{ pitch = {pitch}, distance = 20, lens = 1 }}");
        let mut studio = pool(&camera, "").with("black", &UNLIT.replace("s.albedo", "vec3f(0.0)"));
        studio = studio.with_built_in("water", &format!("{PLAIN} reflection=1 sky=#ffffff"));
        assert_color(middle(&studio.shot(21)), [fresnel; 3]);
    }
}

#[test]
fn foam_on_a_slope_is_as_wide_as_its_depth_over_the_gradient() {
    for shallows in [0.16, 0.3] {
        let settings = format!("ragged=0 lapping=0 crests=0 shallows={shallows}");
        let picture = beach("#000000").with("black", BLACK).with_built_in("foam", &settings).shot(200);
        let width = 10.0 * share(&picture, |pixel| pixel[2] > 128);
        assert!((width - shallows / 0.1).abs() < 0.08, "{width}");
    }
}

#[test]
fn foam_rings_a_float_and_caps_a_crest() {
    let float = "{ name = 'ring', kind = 'float', material = 'red', at = [2, 0, 0], parts = [{ shape.torus = { radius = 0.8, thickness = 0.2 } }] }";
    let crest = fixed_field("ripples", "vec4f(0.3 * f32(abs(cell.position.x + 3.0) < 0.5), 0.0, 0.0, 1.0)");
    let mut studio = pool(OVERHEAD, float).with("black", BLACK).with("crest", &crest);
    studio = studio.with_built_in("foam", "ragged=0 lapping=0 shallows=0 collar=0.5");
    let picture = studio.shot(100);
    let is_foam = |x: f32, z: f32| studio.seen(&picture, vec3(x, 0.0, z))[2] > 200;
    assert!(is_foam(2.0, 1.25) && is_foam(-3.0, 2.0) && !is_foam(2.0, 2.0) && !is_foam(-1.0, 0.0));
}

#[test]
fn ripples_lift_and_tilt_the_surface_and_flat_water_refracts_nothing() {
    let probe = "//! @applies(water)
    fn light(l: Light, s: Surface) -> vec3f {
        return vec3f(s.position.y, -s.normal.x / s.normal.y, 50.0 * distance(s.behind, picture_uv(s.position)));
    }";
    let seen = |height: &str| {
        let field = fixed_field("ripples", &format!("vec4f({height}, 0.0, 0.0, 1.0)"));
        linear(middle(
            &pool(OVERHEAD, "").with("field", &field).with_built_in("waves", "swell=0").with("probe", probe).shot(21),
        ))
    };
    assert!(seen("0.25").abs_diff_eq(DVec3::new(0.25, 0.0, 0.0), 0.004));
    let tilted = seen("0.1 + 0.2 * cell.position.x");
    assert!(tilted.truncate().abs_diff_eq([0.1, 0.2].into(), 0.004) && tilted.z > 0.05, "{tilted}");
}

#[test]
fn nothing_in_front_of_the_water_leaks_into_it() {
    let post = "{ name = 'bar', material = 'red', at = [0, 1, 0], turn = [0, 30, 0], edge_length = 50, parts = [{ shape.box.size = [5, 0.3, 0.6] }] },
        { name = 'weed', at = [0, -1, 2], edge_length = 50, parts = [{ shape.box.size = [9, 0.1, 0.5] }] }";
    let rough =
        fixed_field("ripples", "vec4f(0.06 * sin(5.0 * cell.position.x) * sin(4.0 * cell.position.z), 0.0, 0.0, 1.0)");
    let mut studio =
        pool(SLANT, post).with("unlit", UNLIT).with("rough", &rough).with_built_in("waves", "").with("clear", CLEAR);
    let [calm, bent] = ["refraction=0", "refraction=0.2"].map(|setting| studio.tune("waves", setting).shot(200));
    assert!(difference(&calm, &bent).changed > 0.02);
    let is_reddened = |[r, g, ..]: [u8; 4]| r > g.saturating_add(4);
    assert!(share(&calm, is_reddened) > 0.02);
    assert!(calm.pixels.iter().zip(&bent.pixels).all(|(&calm, &bent)| is_reddened(calm) || !is_reddened(bent)));
}

#[test]
fn far_water_ignores_the_simulation_and_a_view_tints_the_two() {
    let shot = |camera: &str, height: &str, settings: &str| {
        let field = fixed_field("ripples", &format!("vec4f({height}, 0.0, 0.0, 1.0)"));
        pool(camera, "").with("field", &field).with_built_in("waves", settings).with_built_in("water", "").shot(48)
    };
    let (far, wavy) = ("camera = { pitch = 60, distance = 160, lens = 3 }", "0.1 * sin(3.0 * cell.position.z)");
    assert_eq!(shot(far, "0.0", "far=150"), shot(far, wavy, "far=150"));
    assert!(difference(&shot(SLANT, "0.0", "far=150"), &shot(SLANT, wavy, "far=150")).changed > 0.1);
    let [near, far] = [SLANT, far].map(|camera| middle(&shot(camera, "0.0", "show_detail=true")));
    assert!(near[0] > near[2] && far[2] == 255 && far[0] < 60, "{near:?} {far:?}");
}

#[test]
fn water_takes_only_the_techniques_that_name_it() {
    let mut studio =
        pool(FROM_ABOVE, "").with("red", "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(1.0, 0.0, 0.0); }");
    assert!(middle(&studio.shot(9))[1] > 100);
    assert_color(middle(&studio.with("clear", CLEAR).shot(9)), [1.0, 0.0, 0.0]);
}

#[test]
fn a_screen_hook_rebuilds_the_world_from_depth() {
    let probe = "fn screen(pixel: Pixel) -> vec3f { return 0.5 + position_at(pixel.uv) / 8.0; }";
    let mut studio = pool(SLANT, "").with("probe", probe);
    let picture = studio.shot(300);
    for point in [vec3(0.0, -1.0, 0.0), vec3(-2.5, -1.0, -2.0), vec3(2.0, -1.0, 1.0)] {
        assert_color(studio.seen(&picture, point), (0.5 + point / 8.0).as_dvec3());
    }
}

#[test]
fn stirring_throws_drops_that_fall_back() {
    let mut studio =
        pool(&format!("{OVERHEAD}\n{NOON}"), "").with("black", BLACK).with_built_in("splashes", "size=0.2");
    let calm = studio.shot(100);
    let splashed = studio.stroke(&[[2.0, -2.0], [2.5, -2.0]], brush(0.5), 20).shot(100);
    let drops: Vec<usize> = (0..10_000).filter(|&at| splashed.pixels[at] != calm.pixels[at]).collect();
    let middle = studio.uv_of(Vec3::new(2.25, 0.0, -2.0)) * 100.0;
    assert!(
        drops.len() > 20
            && drops.iter().all(|at| middle.distance(glam::vec2((at % 100) as f32, (at / 100) as f32)) < 22.0)
    );
    assert_eq!(studio.at(3.0).shot(100), calm);
}
