//! Lighting models, lamps, palettes and folded shapes.

use glam::{DVec3, Vec3, dvec3};
use proptest::prelude::*;
use scumble_studio::geometry::{Image, Shape};
use scumble_studio::scene::{Camera, MAX_LAMPS};
use scumble_studio::{Session, Status, Studio, catalogue};
use scumble_tests::pictures::{assert_color, difference, linear, mean_color, middle};
use scumble_tests::rooms::{HALL, rooms_with};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, built_in, scene, seeded, studio_for, workbench};
use serde_json::{Value, json};

/// The middle of a floor under a white sun and no sky, seen from straight above.
fn lit(color: &str, elevation: f64, settings: &str) -> [u8; 4] {
    let mut floor = scene(&format!(
        r##"{FROM_ABOVE}
        sun = {{ elevation = {elevation}, ambient = "#000000" }}
        materials.it.light = "{color}"
        objects = [{{ name = "floor", kind = "ground", material = "it", parts = [{{ shape.plane.size = 30 }}] }}]"##
    ))
    .with_built_in("lighting_models", settings);
    middle(&floor.shot(33))
}

#[test]
fn each_lighting_model_gives_its_formula() {
    assert_color(lit("#ffffff", 90.0, "model=Lambert"), DVec3::ONE);
    assert_color(lit("#ffffff", 30.0, "model=Lambert"), DVec3::splat(0.5));
    // Black has no diffuse light. A roughness of 0.5 is a smoothness of 1 - √0.5, and head on the specular is then 1.
    assert_color(lit("#000000", 90.0, "model=Cook-Torrance smoothness=0.292893 reflectance=0.5"), DVec3::splat(0.5));
    // With the sun 40° from the eye, the halfway vector is 20° from the normal. The exponent is 2^(10 × 0.3 + 1).
    let (halfway, slant) = (20_f64.to_radians().cos(), 40_f64.to_radians().cos());
    let blinn_phong = 0.5 * slant * halfway.powi(16) * 18.0 / 8.0;
    assert_color(lit("#000000", 50.0, "model=Blinn-Phong smoothness=0.3 reflectance=0.5"), DVec3::splat(blinn_phong));
    // A coat adds a glint that rough paper lacks, and away from it takes 4% of the light.
    assert!(lit("#000000", 89.0, "model=Clearcoat")[0] == 255 && lit("#000000", 89.0, "model=Cook-Torrance")[0] < 40);
    assert_color(lit("#ffffff", 30.0, "model=Clearcoat reflectance=0"), DVec3::splat(0.48));
}

#[test]
fn on_paper_the_dear_models_look_like_the_cheap_one() {
    for elevation in [30.0, 60.0, 90.0] {
        let [lambert, blinn_phong, cook_torrance] = ["Lambert", "Blinn-Phong", "Cook-Torrance"]
            .map(|model| lit("#c9a67a", elevation, &format!("model={model}"))[0]);
        assert!(lambert.abs_diff(blinn_phong) <= 5 && lambert.abs_diff(cook_torrance) <= 5, "{elevation}");
    }
}

/// A white floor in the dark, under lamps of many colours, heights and reaches.
fn under_lamps(count: usize) -> Studio {
    let mut random = fastrand::Rng::with_seed(8);
    let mut lamp = |_| {
        let [x, y, z, reach] = [(); 4].map(|()| random.f32());
        let (at, color) = ([12.0 * x - 6.0, 0.1 + 0.5 * y, 12.0 * z - 6.0], random.u32(..1 << 24));
        format!(r##"{{ at = {at:?}, lamp = {{ color = "#{color:06x}", reach = {} }} }},"##, 0.8 + 1.2 * reach)
    };
    let lamps: String = (0..count).map(&mut lamp).collect();
    scene(&format!(
        r##"{FROM_ABOVE}
        sun = {{ color = "#000000", ambient = "#000000" }}
        objects = [{{ name = "floor", kind = "ground", parts = [{{ shape.plane.size = 30 }}] }}, {{ name = "lamps", parts = [{lamps}] }}]"##
    ))
    .with_built_in("lanterns", "brightness=1")
}

#[test]
fn each_of_128_lamps_lights_the_floor_as_a_sum_on_the_cpu_says() {
    let mut studio = under_lamps(MAX_LAMPS);
    let (picture, lamps) = (studio.shot(100), &studio.session.scene().nodes[1].lamps);
    for (x, y) in (0..100).flat_map(|y| (0..100).map(move |x| (x, y))) {
        let at = dvec3(f64::from(x) / 10.0 - 4.95, 0.0, f64::from(y) / 10.0 - 4.95);
        let light = lamps.iter().map(|lamp| {
            let offset = lamp.at.as_dvec3() - at;
            let left = (1.0 - offset.length() / f64::from(lamp.reach)).max(0.0);
            lamp.color.as_dvec3() * left * left * offset.normalize().y
        });
        let (expected, found) = (light.sum::<DVec3>().min(DVec3::ONE), linear(picture.pixel(x, y)));
        assert!(expected.abs_diff_eq(found, 0.012), "{x}, {y}: {found} for {expected}");
    }
}

#[test]
fn clustered_lights_match_brute_force_from_anywhere_and_ask_far_fewer_lamps() {
    let brute_force = catalogue::technique("lanterns").unwrap().replace("IS_CLUSTERED = true", "IS_CLUSTERED = false");
    let [mut clustered, mut brute] = [(); 2].map(|()| under_lamps(200));
    brute.session.edit("lanterns", &brute_force).unwrap();
    // The last two are among the lamps, with some behind the eye.
    for (yaw, pitch, distance, lens) in
        [(0.0, 90.0, 30.0, 25.0), (40.0, 30.0, 25.0, 25.0), (200.0, 8.0, 4.0, 100.0), (90.0, 50.0, 1.0, 60.0)]
    {
        let pictures = [&mut clustered, &mut brute].map(|studio| {
            studio.session.look(Camera { yaw, pitch, distance, lens, ..Camera::default() });
            pollster::block_on(studio.capture([150, 90].into())).unwrap()
        });
        assert!(pictures[0] == pictures[1] && mean_color(&pictures[0]).max_element() > 0.02, "from {yaw}");
    }

    let count = "fn shade(color: vec3f, s: Surface) -> vec3f {
        let counts = vec4f(countOneBits(lamps_near(s.position)));
        return vec3f(dot(counts, vec4f(1.0)), dot(vec4f(countOneBits(all_lamps())), vec4f(0.5)), 0.0) / 128.0; }";
    clustered.session.look(Camera { pitch: 40.0, distance: 20.0, ..Camera::default() });
    let [hot, cool] =
        [&mut brute, &mut clustered].map(|studio| mean_color(&studio.tune("lanterns", "heat_map=true").shot(64)));
    assert!(hot.x > 5.0 * hot.y && cool.y > 3.0 * hot.y, "{hot} and {cool}");
    let asked = mean_color(&clustered.with("count", count).shot(64)) * dvec3(128.0, 256.0, 0.0);
    assert!((asked.y - 128.0).abs() < 2.0 && (1.0..13.0).contains(&asked.x), "{asked}");
}

#[test]
fn the_paper_rooms_open_with_128_lamps_and_elsewhere_lanterns_say_what_they_need() {
    let session = Session::new(built_in("paper-rooms"));
    assert_eq!(session.scene().lamps(&session.poses(), session.view().camera.target).len(), 128);
    let status = |studio: Studio| studio.rows().into_iter().find(|row| row.id == "lanterns").unwrap().status;
    assert_eq!(status(studio_for(built_in("paper-rooms"))), Status::Live);
    assert_eq!(status(workbench().with_built_in("lanterns", "")), Status::Idle("a lamp in the scene".to_owned()));
}

#[test]
fn a_room_takes_its_palette_by_number_and_editing_one_leaves_the_others() {
    let mut studio = rooms_with(HALL, "").with("unlit", UNLIT).with_built_in("palettes", "slot=Wall");
    let rooms = |picture: &Image| [80, 150, 220].map(|x| picture.pixel(x, 125));
    let before = studio.tune("palettes", "first_wall=#ff0000 second_wall=#00ff00 third_wall=#0000ff").shot(300);
    let strongest = |pixel: [u8; 4]| (0..3).max_by_key(|channel| pixel[*channel]).unwrap();
    assert_eq!(rooms(&before).map(strongest), [0, 1, 2]);
    let after = studio.tune("palettes", "second_wall=#ffffff").shot(300);
    let outside = |picture: &Image| {
        Image::from_fn(300, 300, |x, y| if (118..182).contains(&x) { [0; 4] } else { picture.pixel(x, y) })
    };
    assert!(outside(&before) == outside(&after) && difference(&before, &after).changed > 0.02);
    studio.session.walk(2).unwrap();
    studio.session.settle();
    assert_eq!(strongest(rooms(&studio.shot(300))[1]), 0, "room 4 has the first again");
}

fn shape(described: Value) -> Result<scumble_studio::geometry::Mesh, String> {
    serde_json::from_value::<Shape>(described).unwrap().build()
}

#[test]
fn facets_are_flat_and_know_how_far_their_cut_edges_are() {
    let facets = |last: u32, mirror: bool| {
        let points = [[0, 0, 0], [2, 0, 0], [2, 3, 0], [0, 3, 0]];
        shape(json!({ "facets": { "points": points, "faces": [[0, 1, 2, last]], "mirror": mirror } }))
    };
    let sheet = facets(3, false).unwrap();
    assert!(sheet.vertices.iter().all(|vertex| vertex.normal == Vec3::Z && vertex.uv.min_element() == 10.0));
    assert!(sheet.vertices.iter().all(|vertex| [10.0, 12.0, 13.0].contains(&vertex.uv.max_element())));
    // With its other half, the edge on X = 0 is a fold.
    let both = facets(3, true).unwrap();
    assert!(both.triangles.len() == 4 && both.vertices.iter().all(|vertex| vertex.normal == Vec3::Z));
    assert_eq!(both.vertices.iter().filter(|vertex| vertex.uv.min_element() > 10.0).count(), 2);
    assert!(facets(4, false).unwrap_err().contains("names point 4"));
}

proptest! {
    #![proptest_config(seeded!(60))]
    #[test]
    fn closed_pleats_have_no_cut_edge_and_the_volume_of_two_pyramids(folds in 3..20_u8, depth in 0.05..0.9_f32) {
        let mesh = shape(json!({ "pleats": { "profile": [[0, -1], [1, 0], [0, 2]], "folds": folds, "depth": depth } })).unwrap();
        prop_assert!(mesh.vertices.iter().all(|vertex| vertex.uv.min_element() > 10.5));
        let volume: f32 = mesh.triangles.iter().map(|it| mesh.corners(*it)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        let star = f32::from(folds) * (1.0 - depth) * (std::f32::consts::PI / f32::from(folds)).sin();
        prop_assert!((volume - star).abs() < 1e-3);
    }
}
