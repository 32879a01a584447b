//! The far sides of closed parts are left out, but only where that cannot show.

use glam::Mat4;
use proptest::prelude::*;
use scumble_studio::geometry::{Mesh, Shape, Solids};
use scumble_studio::scene::{Source, TriggerSpot};
use scumble_studio::{Studio, catalogue};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, scene, seeded};

/// Green on the half of a box that is towards +Z, where the camera is, and red on the other.
const HALVES: &str =
    "fn shade(c: vec3f, s: Surface) -> vec3f { return select(vec3f(1, 0, 0), vec3f(0, 1, 0), s.position.z > 0); }";
const NEAR: [f64; 3] = [0.0, 1.0, 0.0];
const FAR: [f64; 3] = [1.0, 0.0, 0.0];

fn box_seen_from(distance: f32) -> Studio {
    let object =
        "objects = [{ name = 'box', edge_length = 9, parts = [{ shape.box = { size = [2, 2, 2], bevel = 0 } }] }]";
    scene(&format!("camera = {{ target = [0, 0, 0], pitch = 2, distance = {distance} }}\n{object}"))
        .with("halves", HALVES)
}

fn vertex_hook(header: &str, metres: f32, statement: &str) -> String {
    let params = format!("struct Params {{\n/// @range(0, 9) @default({metres})\nfar: f32 }}");
    format!("{header}\n{params}\nfn vertex(v: Vertex, p: Params) -> Vertex {{ var out = v; {statement} return out; }}")
}

#[test]
fn a_box_shows_its_inside_to_a_camera_within_it_or_whose_near_plane_cuts_it() {
    assert_color(middle(&box_seen_from(9.0).shot(8)), NEAR);
    for distance in [0.5, 1.03] {
        assert_color(middle(&box_seen_from(distance).shot(8)), FAR);
    }
}

#[test]
fn a_hole_shows_the_far_side() {
    let hole = "fn surface(s: Surface) -> Surface { var out = s; out.alpha = f32(s.position.z < 0); return out; }";
    assert_color(middle(&box_seen_from(9.0).with("hole", hole).shot(8)), FAR);
}

#[test]
fn a_mirrored_box_keeps_its_near_side_unless_its_hook_has_promised_a_small_nudge() {
    const PROMISE: &str = "//! @nudges(far)";
    let adds = "out.position.x -= 2.0 * v.position.x;";
    let shown = |hook: String| middle(&box_seen_from(9.0).with("mirror", &hook).shot(8));
    assert_color(shown(vertex_hook("", 0.01, adds)), NEAR);
    assert_color(shown(vertex_hook(PROMISE, 2.0, adds)), NEAR);
    assert_color(shown(vertex_hook(&format!("{PROMISE} @checksum(00000000)"), 0.01, adds)), NEAR);
    // Only a broken promise can show that sides are left out at all.
    assert_color(shown(vertex_hook(PROMISE, 0.01, adds)), FAR);
}

#[test]
fn a_hook_that_promises_to_move_only_triggered_objects_may_do_anything_to_one_that_is() {
    let hook = vertex_hook("//! @moves(triggered)", 0.0, "out.position.x *= -1.0; _ = recent_trigger(0u);");
    let mut studio = box_seen_from(9.0).with("mirror", &hook);
    // The promise is broken here, which shows that sides are being left out.
    assert_color(middle(&studio.shot(8)), FAR);
    studio.session.set_off(TriggerSpot::Object("box".into()), 0.0).unwrap();
    assert_color(middle(&studio.at(0.5).shot(8)), NEAR);
    assert!(Source::new(&hook.replace("triggered", "props")).checked.unwrap_err().message.contains("(triggered)"));
}

#[test]
fn an_open_sheet_shows_both_sides_beside_closed_parts() {
    let sheet = "shape.facets = { points = [[-1, -1, 0], [1, -1, 0], [0, 1, 0]], faces = [[0, 1, 2]] }";
    let objects = format!(
        "objects = [{{ name = 'a', edge_length = 9, parts = [{{ at = [0, 9, 0], shape.sphere.radius = 1 }}, {{ {sheet} }}] }}]"
    );
    for yaw in [0, 180] {
        let mut studio =
            scene(&format!("camera = {{ target = [0, 0, 0], yaw = {yaw}, pitch = 2, distance = 9 }}\n{objects}"));
        studio = studio.with("green", "fn shade(c: vec3f, s: Surface) -> vec3f { return vec3f(0, 1, 0); }");
        assert_color(middle(&studio.shot(8)), NEAR);
    }
}

#[test]
fn built_in_promises_hold_until_the_code_is_edited() {
    let promises = |text: &str| {
        let technique = Source::new(text).checked.unwrap();
        let has_reach = technique.header.field.as_ref().is_some_and(|field| field.reach.is_some());
        technique.nudge().is_some() || technique.header.moves_only_triggered || has_reach
    };
    let promising = catalogue::techniques()
        .into_iter()
        .filter(|(_, text)| ["@nudges", "@moves", "painted, reach"].iter().any(|promise| text.contains(promise)));
    for (id, text) in promising {
        let resaved = format!("{}\r\n// A note.", text.replace('\n', "\r\n"));
        assert!(promises(text) && promises(&resaved), "if {id} still keeps its promise, update its `@checksum`");
        assert!(
            !promises(&text.replacen("1.0", "3.0", 1)) && !promises(&text.replacen("@range(0", "@range(-0", 1)),
            "{id}"
        );
    }
}

#[test]
fn a_nudge_must_name_a_parameter() {
    let refusal = Source::new(&vertex_hook("//! @nudges(fra)", 0.01, "")).checked.unwrap_err();
    assert!(refusal.message.contains("`fra`") && refusal.message.contains("`far`"), "{}", refusal.message);
}

proptest! {
    #![proptest_config(seeded!(48))]

    /// Each ball is whole, has lost a triangle, or is inside out.
    #[test]
    fn only_whole_parts_that_face_outwards_are_solid(balls in prop::collection::vec((0..3, 0.05_f32..0.9, any::<prop::sample::Index>()), 1..8)) {
        let mut mesh = Mesh::default();
        let mut expected = Vec::new();
        for (place, (fault, radius, lost)) in (0_u8..).zip(&balls) {
            let mut ball = Shape::Sphere { radius: *radius }.build().unwrap();
            ball.transform(Mat4::from_translation(glam::Vec3::X * 2.0 * f32::from(place)));
            match fault {
                1 => _ = ball.triangles.remove(lost.index(ball.triangles.len())),
                2 => ball.triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1)),
                _ => expected.extend(mesh.triangles.len() as u32..(mesh.triangles.len() + ball.triangles.len()) as u32),
            }
            mesh.append(&ball);
        }
        let solids = Solids::of(&mesh);
        prop_assert_eq!(solids.bounds.len(), balls.iter().filter(|(fault, ..)| *fault == 0).count());
        prop_assert_eq!(Vec::from_iter(solids.runs.into_iter().flatten()), expected);
    }
}
