//! The X-ray and its arcs, on a green ball 2 metres wide in a picture 6 metres wide.

use scumble_studio::Studio;
use scumble_studio::scene::TriggerSpot;
use scumble_tests::pictures::{difference, linear, middle, share};
use scumble_tests::{Bench, scene};

const ZAP: &str = include_str!("../../shaders/techniques/zap.wgsl");
const ARCS: &str = include_str!("../../shaders/techniques/arcs.wgsl");

/// The ball has been set off at time 0.
fn struck(id: &str, text: &str) -> Studio {
    let stage = r##"backdrop = "#000000"
        camera = { target = [0, 0, 0], pitch = 0, distance = 50, lens = 6.867 }
        materials.green = { light = "#00ff00", shadow = "#00ff00" }
        [[objects]]
        name = "ball"
        kind = "scenery"
        trigger = 1
        parts = [{ material = "green", shape.sphere.radius = 1 }]"##;
    let mut studio = scene(stage).with(id, text);
    studio.session.set_off(TriggerSpot::Object("ball".into()), 0.0).unwrap();
    studio.at(0.35);
    studio
}

fn is_ball([red, green, blue, _]: [u8; 4]) -> bool {
    green > 60 && red < 10 && blue < 10
}

#[test]
fn a_spheres_centre_samples_the_middle_of_the_matcap_and_inside_out_mirrors_the_rest() {
    let one_sphere = "
        fn matcap(uv: vec2f, p: Params) -> vec3f { return vec3f(uv, 0.0); }
        fn vertex(v: Vertex, p: Params) -> Vertex {
            var out = v;
            out.position = v.pivot + v.local_position * f32(v.seed == 0u);
            return out;
        }";
    let text = ZAP.replace("fn matcap(", "fn painted(").replace("fn vertex(", "fn posed(") + one_sphere;
    let mut studio = struck("zap", &text);
    for (inside_out, side) in [(true, -1.0), (false, 1.0)] {
        let picture = studio.tune("zap", &format!("inside_out={inside_out}")).shot(63);
        // The sphere is 47.7 m away, so 6 pixels are 0.545 of its radius, and 0.495 of that is 0.27.
        let cases =
            [(middle(&picture), 0.0, 0.0), (picture.pixel(37, 31), 0.27, 0.0), (picture.pixel(31, 25), 0.0, 0.27)];
        for (pixel, right, up) in cases {
            let uv = linear(pixel);
            assert!(f64::hypot(uv.x - 0.5 - side * right, uv.y - 0.5 - side * up) < 0.03, "{inside_out}: {uv}");
        }
    }
}

#[test]
fn the_skeleton_shows_only_through_a_body_that_is_inside_out() {
    let is_bone = |pixel: [u8; 4]| pixel.iter().all(|&channel| channel > 240);
    let mut studio = struck("zap", ZAP);
    let picture = studio.shot(96);
    // The skull alone, less its holes and its shade, is over 0.2 of the picture's 36 square metres.
    assert!(share(&picture, is_bone) > 0.005);
    assert_eq!(share(&picture, is_ball), 0.0);
    assert_eq!(share(&studio.tune("zap", "inside_out=false").shot(96), is_bone), 0.0);
    assert!(is_ball(middle(&studio.tune("zap", "number=0").shot(96))));
}

#[test]
fn every_flash_lasts_over_a_third_of_a_second_so_no_pause_fits_four_into_one() {
    let mut studio = struck("zap", ZAP);
    studio.tune("zap", "pause=0.08");
    let is_lit = |step: u32| !is_ball(middle(&studio.at(0.01 + f64::from(step) / 20.0).shot(15)));
    let steps: Vec<bool> = (0..40).map(is_lit).collect();
    let flashes: Vec<usize> = steps.split(|&is_lit| !is_lit).map(<[bool]>::len).filter(|&steps| steps > 0).collect();
    // Eight samples span 0.35 s.
    assert_eq!(flashes, [8; 4]);

    let mut slowest = studio.with("arcs", ARCS);
    let over = slowest.tune("zap", "pause=0.35").at(2.6).shot(32);
    assert_eq!(difference(&over, &slowest.at(20.0).shot(32)).largest, 0);
}

#[test]
fn the_ends_of_an_arc_stay_put_while_its_middle_moves() {
    let dots = "
        fn vertex(v: Vertex, p: Params) -> Vertex {
            let piece = v.seed % 32u;
            var joint = v;
            joint.local_position = vec3f(select(-1.0, 1.0, piece == 31u), 0.0, 0.0);
            var out = ribbon(joint, p);
            out.position += 0.1 * v.local_position * f32(SHOWN);
            return out;
        }";
    for (shown, moves) in [("piece % 31u == 0u", false), ("piece == 16u", true)] {
        let text = ARCS.replace("fn vertex(", "fn ribbon(") + dots.replace("SHOWN", shown).as_str();
        let mut studio = struck("arcs", &text);
        let straight = studio.tune("arcs", "jagged=0").shot(96);
        assert!(share(&straight, |pixel| pixel[0] > 127) > 0.003, "{shown}");
        let found = difference(&straight, &studio.tune("arcs", "jagged=0.6").shot(96));
        assert_eq!(found.changed > 0.0, moves, "{shown}: {found:?}");
    }
}
