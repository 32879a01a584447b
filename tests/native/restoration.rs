//! The restoration mask, and what follows it: ground, growth, fireflies and the grade.

use std::f32::consts::PI;

use glam::{DVec3, Vec2, Vec3, vec2, vec3};
use scumble_studio::scene::Brush;
use scumble_studio::{Studio, View, catalogue};
use scumble_tests::pictures::{assert_color, difference, middle, share};
use scumble_tests::worlds::{OVERHEAD, World, brush, fixed_field, meadow};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, built_in, studio_for, swatch, workbench};

const MIDDLE: &[[f32; 2]] = &[[0.0, 0.0]];
const PLANT: &str = "{ name = 'plant', tags = ['foliage'], material = 'red', edge_length = 0.25, parts = [{ at = [0, 0.01, 0], shape.box = { size = [4, 1, 4], bevel = 0 } }] }";

fn masked() -> Studio {
    meadow(OVERHEAD, "").with_built_in("restoration", "")
}

fn is_green([r, g, b, _]: [u8; 4]) -> bool {
    g > 200 && r < 60 && b < 60
}

#[test]
fn a_stamp_has_the_falloff_and_the_coverage_of_its_formula() {
    for hardness in [0.0, 0.5, 0.9, 1.0] {
        let mut mask = masked().stroke(MIDDLE, Brush { hardness, ..brush(3.0) }, 1).field("mask");
        // One tick leaves 1 - exp(-0.1 f).
        mask.values.iter_mut().for_each(|value| value.x = -10.0 * (1.0 - value.x).ln());
        let expected = PI * 9.0 * ((1.0 + hardness).powi(2) / 4.0 + (1.0 - hardness).powi(2) / 20.0);
        assert!((mask.sum(0) as f32 / 1024.0 / expected - 1.0).abs() < 0.003, "hardness {hardness}");
        assert!(hardness == 1.0 || (mask.at(1.5 * (1.0 + hardness), 0.0).x - 0.5).abs() < 0.01);
    }
}

#[test]
fn stamps_add_up_without_stalling_and_erasing_takes_them_away() {
    let (mut studio, faint) = (masked(), Brush { strength: 0.1, ..brush(2.0) });
    let once = 1.0 - (-0.01_f32).exp();
    let painted = studio.stroke(MIDDLE, faint, 500).field("mask").at(0.0, 0.0);
    assert!((painted.x - (1.0 - (1.0 - once).powi(500))).abs() < 1e-4);
    let erased = studio.stroke(MIDDLE, Brush { erases: true, ..faint }, 100).field("mask").at(0.0, 0.0);
    assert!((erased.x - painted.x * (1.0 - once).powi(100)).abs() < 1e-4);
}

#[test]
fn the_ring_peaks_at_the_rim_and_fades() {
    let mut studio = masked();
    studio.tune("restoration", "ring_width=0.2 ring_life=0.6");
    let mask = studio.stroke(MIDDLE, brush(3.0), 1).field("mask");
    let peak = 1.0 - (-6.0 * 0.5 * 0.6_f32).exp();
    assert!((mask.at(3.0, 0.0).y - peak).abs() < 0.01 && mask.at(2.3, 0.0).y == 0.0 && mask.at(3.7, 0.0).y == 0.0);
    studio.session.advance(0.6);
    assert!((studio.field("mask").at(3.0, 0.0).y / mask.at(3.0, 0.0).y - (-1.0_f32).exp()).abs() < 1e-3);
}

#[test]
fn each_channel_is_painted_and_erased_alone() {
    for (channel, erases) in (0..3).flat_map(|channel| [(channel, false), (channel, true)]) {
        let mut studio = masked();
        studio.stroke(&[[-1.0, 0.0]], brush(2.0), 6).stroke(
            MIDDLE,
            Brush { channels: Vec3::AXES[channel], erases, ..brush(2.0) },
            6,
        );
        let with = studio.field("mask");
        studio.session.undo();
        let without = studio.field("mask");
        for other in 0..3 {
            let gap =
                with.values.iter().zip(&without.values).map(|(a, b)| (a[other] - b[other]).abs()).fold(0.0, f32::max);
            assert!(if other == channel { gap > 0.1 } else { gap < 1e-5 }, "{channel} moved {other} by {gap}");
        }
    }
}

#[test]
fn painting_is_the_same_at_30_and_144_frames_a_second() {
    let swept = |rate: u32| {
        let mut studio = masked();
        studio.session.pen_down(vec3(-3.0, 0.0, 0.0), brush(1.5)).unwrap();
        for frame in 1..=rate {
            studio.session.pen_to(vec3(-3.0 + 6.0 * frame as f32 / rate as f32, 0.0, 0.0));
            studio.session.advance(1.0 / f64::from(rate));
        }
        studio.field("mask")
    };
    let (slow, fast) = (swept(30), swept(144));
    assert!(slow.at(0.0, 0.0).x > 0.8 && (slow.sum(0) / fast.sum(0) - 1.0).abs() < 0.005);
    assert!(slow.values.iter().zip(&fast.values).all(|(a, b)| (a.x - b.x).abs() < 0.02));
}

#[test]
fn the_ground_and_what_stands_on_it_come_back_together() {
    let post = |x: i32| {
        format!(
            "{{ name = 'post', material = 'green', edge_length = 50, at = [{x}, 2, 0], parts = [{{ shape.box.size = [1, 4, 1] }}] }},"
        )
    };
    let camera = "camera = { pitch = 30, distance = 20, lens = 40 }";
    let mut studio = meadow(camera, &(post(-4) + &post(4))).with_built_in("restoration", "").with("unlit", UNLIT);
    let picture = studio.stroke(&[[4.0, 0.0]], brush(4.0), 60).at(30.0).shot(100);
    for (x, is_alive) in [(-4.0, false), (4.0, true)] {
        for point in [vec3(x, 0.0, 1.3), vec3(x, 3.5, 0.5)] {
            assert_eq!(is_green(studio.seen(&picture, point)), is_alive, "{point}");
        }
    }
}

#[test]
fn it_works_on_any_scene_in_one_step() {
    let mut plain = workbench();
    let (mut studio, before) = (workbench().with_built_in("restoration", ""), plain.shot(100));
    let (area, after) = (studio.session.scene().area, studio.shot(100));
    let heart = vec3(area.heart.x, 0.0, area.heart.y);
    assert!(area.size > 9.0 && area.size < 20.0);
    assert_eq!(studio.seen(&after, heart), plain.seen(&before, heart));
    assert!(difference(&before, &after).changed > 0.4);
    studio.session.paint_all().unwrap();
    (0..30).for_each(|_| studio.session.advance(1.0));
    assert!(difference(&before, &studio.shot(100)).changed < 0.001);
}

#[test]
fn every_scene_opens_partly_restored_once_it_is_added() {
    for id in catalogue::scene_ids() {
        let mask = studio_for(built_in(id)).with_built_in("restoration", "").field("mask");
        assert!((0.1..0.6).contains(&(mask.sum(0) / mask.values.len() as f64)), "{id}");
    }
}

#[test]
fn blue_grows_foliage_and_green_only_enlarges_it() {
    let grown = |mask: &str, settings: &str| {
        let settings_of_scene = format!("{FROM_ABOVE}\nsun = {{ elevation = 30, azimuth = 90 }}");
        let mut studio = meadow(&settings_of_scene, PLANT)
            .with("mask", &fixed_field("mask", mask))
            .with_built_in("growth", settings);
        let width = 10.0 * share(&studio.shot(200), |pixel| pixel[0] > pixel[1] && pixel[0] > 20).sqrt();
        studio.session.display.view = View::Sunlight;
        (width, share(&studio.shot(100), |pixel| pixel[0] < 128))
    };
    for dormant in ["vec4f(1.0, 0.0, 0.0, 0.0)", "vec4f(0.0, 1.0, 0.0, 0.0)"] {
        assert_eq!(grown(dormant, ""), (0.0, 0.0));
    }
    let [(plain, shadow), (overgrown, _)] = ["vec4f(0.0, 0.0, 1.0, 1.0)", "vec4f(1.0)"].map(|mask| grown(mask, ""));
    assert!((plain - 4.0).abs() < 0.06 && (overgrown - 5.6).abs() < 0.06 && shadow > 0.02, "{plain} {overgrown}");

    let half = "vec4f(0.0, 0.0, 1.0, 1.0) * f32(cell.position.x > -0.1)";
    let [whole, part] = ["sample_at=Pivot", "sample_at=Vertex"].map(|setting| grown(half, setting).0);
    assert!((whole - 4.0).abs() < 0.06 && (part * part / 16.0 - 0.5).abs() < 0.06, "{whole} {part}");
}

#[test]
fn ground_grass_flowers_and_crowns_come_in_that_order() {
    let first_shows = |id: &str| {
        let restored =
            |objects: &str| meadow(OVERHEAD, objects).with_built_in("restoration", "glow=0").with("unlit", UNLIT);
        let (mut studio, mut bare) =
            (restored(if id == "growth" { PLANT } else { "" }).with_built_in(id, ""), restored(""));
        let flood = Brush { strength: 1000.0, channels: vec3(1.0, 0.0, 1.0), ..brush(40.0) };
        let ground = bare.stroke(MIDDLE, flood, 1).shot(64);
        assert!(is_green(middle(&ground)));
        studio.stroke(MIDDLE, flood, 1);
        (1..40).map(|step| f64::from(step) / 30.0).find(|&time| studio.at(time).shot(64) != ground).unwrap()
    };
    let times = [0.0, first_shows("grass"), first_shows("flowers"), first_shows("growth")];
    assert!(times.windows(2).all(|pair| (0.09..0.31).contains(&(pair[1] - pair[0]))), "{times:?}");
}

#[test]
fn fireflies_are_born_on_the_ring_outshine_white_and_die() {
    let dark = UNLIT.replace("s.albedo", "vec3f(0.0)");
    let mut studio =
        meadow(FROM_ABOVE, "").with("dark", &dark).with_built_in("fireflies", "ambient=0 wander=0 size=0.15");
    let picture = studio.stroke(&[[1.0, 0.0]], brush(3.0), 40).shot(400);
    let lit = (0..160_000).filter(|&at| picture.pixels[at][1] > 0);
    let radii: Vec<f32> =
        lit.map(|at| (vec2((at % 400) as f32, (at / 400) as f32) / 40.0 - 5.0).distance(Vec2::X)).collect();
    assert!(radii.len() > 500 && radii.iter().all(|radius| (radius - 3.0).abs() < 0.3));
    let mut studio = studio.with("dim", "fn screen(pixel: Pixel) -> vec3f { return pixel.color - 2.0; }");
    assert!(share(&studio.shot(400), |pixel| pixel[1] > 128) > 0.0);
    studio.session.undo();
    assert!(share(&studio.at(2.0).shot(100), |pixel| pixel[1] > 0) > 0.0);
    assert_eq!(share(&studio.at(4.7).shot(100), |pixel| pixel[1] > 0), 0.0);
}

#[test]
fn the_grade_follows_its_formula_and_lifts_as_the_mask_fills() {
    for (restored, weight) in [(0.0, 1.0), (0.25, 0.5), (0.5, 0.0), (1.0, 0.0)] {
        let mask = fixed_field("mask", &format!("vec4f(f32(cell.uv.x < {restored:?}))"));
        let mut studio =
            swatch("#ff0000").with("unlit", UNLIT).with("mask", &mask).with_built_in("gloom", "amount=1 lifts_at=0.5");
        let faded = DVec3::X.lerp(DVec3::splat(0.2126), 0.7 * weight);
        let flattened = 0.18 + (faded - 0.18) * (1.0 - 0.25 * weight);
        let picture = studio.shot(201);
        assert_color(middle(&picture), flattened);
        assert_color(picture.pixel(0, 0), flattened * (1.0 - 0.6 * weight));
    }
}

#[test]
fn a_declared_reach_gives_the_mask_that_working_out_every_texel_does() {
    // A side that leaves part of a tile at the edge.
    let declared = catalogue::technique("restoration").unwrap().replace("size = 512", "size = 150");
    let masks = [declared.replace(", reach = 1.8", ""), declared].map(|text| {
        let mut studio = meadow(OVERHEAD, "").with("restoration", &text);
        studio.tune("restoration", "ring_width=0.8 ring_life=3 lag=2");
        let mut random = fastrand::Rng::with_seed(7);
        for stroke in 0..24 {
            let path = [(); 3].map(|()| [(); 2].map(|()| 20.0 * random.f32() - 10.0));
            let brush = Brush { erases: stroke % 5 == 4, hardness: random.f32(), ..brush(0.3 + 2.0 * random.f32()) };
            studio.stroke(&path, brush, 1 + 7 * stroke).session.advance(random.f64());
        }
        (text.contains("reach"), studio.field("mask").values)
    });
    let [(false, everywhere), (true, near)] = &masks else { panic!("only one should declare a reach") };
    assert!(everywhere.iter().filter(|value| value.x > 0.5 && value.y > 0.01).count() > 500);
    let worst = everywhere.iter().zip(near).map(|(a, b)| (*a - *b).abs().max_element()).fold(0.0, f32::max);
    assert!(worst < 0.1 / 255.0, "{worst}");
}
