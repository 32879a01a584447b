//! Both kinds of caustics, on black water so that nothing else shows.

use glam::vec3;
use scumble_studio::Studio;
use scumble_studio::scene::Camera;
use scumble_tests::Bench;
use scumble_tests::pictures::{decode, difference, share};
use scumble_tests::worlds::{NOON, OVERHEAD, World, brush, fixed_field, pool};

const BLACK: &str = "//! @applies(water)\nfn light(l: Light, s: Surface) -> vec3f { return vec3f(0.0); }";

fn projected(sun: &str, objects: &str) -> Studio {
    pool(&format!("{OVERHEAD}\n{sun}"), objects)
        .with("black", BLACK)
        .with_built_in("caustics", "mode=Projected fringe=0")
}

#[test]
fn a_point_of_the_floor_keeps_its_caustic_as_the_camera_moves() {
    for sun in [NOON, "sun = { elevation = 50, azimuth = 70 }"] {
        let mut studio = projected(sun, "");
        let mut values = |camera: Camera, shift: f32| {
            studio.session.look(camera);
            let picture = studio.shot(500);
            let points =
                (0..400).map(|at| vec3((at % 20) as f32 / 7.0 - 1.5 + shift, -1.0, (at / 20) as f32 / 7.0 - 1.5));
            points.map(|point| decode(studio.seen(&picture, point)[1])).collect::<Vec<_>>()
        };
        let above = Camera { pitch: 90.0, distance: 12.0, lens: 25.0, ..Camera::default() };
        // The points are well off this camera's axis, where scaling a ray by eye depth would go wrong.
        let aside = Camera { pitch: 50.0, yaw: 130.0, distance: 7.0, lens: 60.0, target: vec3(1.0, 0.0, 0.5), ..above };
        let first = values(above, 0.0);
        let gap = |other: Vec<f64>| first.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f64>() / 400.0;
        let (moved, elsewhere) = (gap(values(aside, 0.0)), gap(values(above, 0.2)));
        assert!(elsewhere > 0.02 && moved < 0.15 * elsewhere, "{moved} against {elsewhere}");
    }
}

#[test]
fn there_are_none_in_shadow() {
    let roof = "{ name = 'roof', kind = 'shadow', edge_length = 50, at = [-3, 0, 0], parts = [{ shape.box.size = [6, 0.1, 12] }] }";
    let picture = projected(NOON, roof).shot(100);
    let brightest = |columns: std::ops::Range<u32>| {
        columns.flat_map(|x| (0..100).map(move |y| (x, y))).map(|(x, y)| picture.pixel(x, y)[1]).max()
    };
    assert!(brightest(0..47) == Some(0) && brightest(53..100) > Some(150));
}

#[test]
fn the_layers_slide_and_fringing_parts_their_colours() {
    let mut studio = projected(NOON, "");
    let plain = studio.shot(100);
    let fringed = studio.tune("caustics", "fringe=0.02").shot(100);
    // Green is the one that stays where it was.
    assert!(plain.pixels.iter().zip(&fringed.pixels).all(|(a, b)| a[1] == b[1]));
    let is_parted = |[r, _, b, _]: [u8; 4]| r.abs_diff(b) > 50;
    assert!(share(&plain, is_parted) == 0.0 && share(&fringed, is_parted) > 0.05);
    assert!(difference(&fringed, &studio.at(1.0).shot(100)).changed > 0.2);
}

#[test]
fn a_wave_focuses_light_to_1_11_under_crests_and_0_91_under_troughs() {
    let focused = |height: &str| {
        let field = fixed_field("ripples", &format!("vec4f({height}, 0.0, 0.0, 1.0)"));
        pool(&format!("{OVERHEAD}\n{NOON}"), "")
            .with("field", &field)
            .with_built_in("focused_light", "")
            .field("focused")
    };
    assert!(focused("0.0").values.iter().all(|light| (light.x - 1.0).abs() < 2e-3));
    let wavy = focused("0.01 * cos(6.2831853 * cell.position.x)");
    for crest in [-2.0, 0.0, 3.0] {
        let [under_crest, under_trough] = [crest, crest + 0.5].map(|x| wavy.at(x, 0.7).x);
        assert!(
            (under_crest - 1.11).abs() < 0.01 && (under_trough - 0.91).abs() < 0.01,
            "{under_crest} {under_trough}"
        );
    }
    assert!((wavy.sum(0) / wavy.values.len() as f64 - 1.0).abs() < 0.005);
}

#[test]
fn a_ripple_throws_a_ring_of_light() {
    let mut studio = projected(NOON, "").with_built_in("ripples", "breeze=0").with_built_in("focused_light", "");
    assert_eq!(share(&studio.tune("caustics", "mode=Focused").shot(160), |pixel| pixel[1] > 0), 0.0);
    let picture = studio.stroke(&[[0.0, 0.0]], brush(0.5), 20).at(1.2).shot(160);
    let ring = |radius: f32| {
        let around = (0..24).map(|step| glam::Vec2::from_angle(step as f32 * 0.2618) * radius);
        around.map(|at| studio.seen(&picture, vec3(at.x, -1.0, at.y))[1]).min().unwrap()
    };
    assert!((10..40).any(|step| ring(step as f32 / 25.0) > 40) && ring(4.0) == 0);
}
