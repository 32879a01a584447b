//! The outdoor generators, scattering, and the map of a scene.

use std::f32::consts::PI;

use glam::{Vec2, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use scumble_studio::Session;
use scumble_studio::geometry::{Mesh, Ray, Shape};
use scumble_studio::scene::{Kind, Scene};
use scumble_tests::{built_in, scene, seeded};
use serde_json::json;

use crate::shapes::{is_watertight, volume};

const HILL: &str = "{ name = 'land', kind = 'ground', parts = [{ shape.terrain = { size = 200, middle = 20, cell = 0.25, height = -2, levels = [
    { outline.circle.radius = 3, height = 1, slope = 4 },
] } }] }";

fn build(shape: serde_json::Value) -> Mesh {
    serde_json::from_value::<Shape>(shape).unwrap().build().unwrap()
}

fn stage(objects: &str) -> std::sync::Arc<Scene> {
    scene(&format!("area.size = 24\nobjects = [{HILL}, {objects}]")).session.scene().clone()
}

/// The hill's height, from its description.
fn hill_at(at: Vec2) -> f32 {
    let t = ((at.length() - 3.0) / 4.0).clamp(0.0, 1.0);
    1.0 - 3.0 * t * t * (3.0 - 2.0 * t)
}

proptest! {
    #![proptest_config(seeded!(48))]

    #[test]
    fn a_rock_is_closed_and_about_as_large_as_its_sphere(seed: u32, cuts in 20..60_u8) {
        let rock = build(json!({ "rock": { "radius": 2, "seed": seed, "cuts": cuts } }));
        prop_assert!(is_watertight(&rock));
        prop_assert!((0.37..1.5).contains(&(volume(&rock) / (32.0 / 3.0 * PI))));
    }

    #[test]
    fn a_swept_circle_and_a_whole_wedge_are_the_lathe(radius in 1.0..3.0_f32, out in 0.1..0.9_f32) {
        let drum = build(json!({ "sweep": { "outline": { "circle": { "radius": radius } }, "profile": [[out, 0], [out, 1]], "cap": true } }));
        let wedge = build(json!({ "wedge": { "profile": [[radius + out, 0], [radius + out, 1], [0, 1]], "angle": 360, "segments": 90, "bevel": 0 } }));
        // Their floors are open, and add nothing because they pass through the origin.
        for mesh in [drum, wedge] {
            prop_assert!((volume(&mesh) / (PI * (radius + out).powi(2)) - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn leaves_grow_from_the_tips_of_their_own_tree(seed: u16, levels in 1..4_u32, forks in 2..4_u32) {
        let mut tree = json!({ "tree": { "seed": seed, "levels": levels, "forks": forks } });
        let wood = build(tree.clone());
        tree["tree"]["leaves"] = json!({ "count": 3, "size": 0.2, "clump": 0.5 });
        let mut tips: Vec<_> = build(tree).vertices.iter().map(|vertex| vertex.anchor).collect();
        tips.dedup();
        prop_assert_eq!(tips.len() as u32, forks.pow(levels));
        prop_assert!(tips.iter().all(|tip| wood.vertices.iter().any(|vertex| vertex.position.distance(*tip) < 0.04)));
    }

    #[test]
    fn a_fronds_rib_keeps_its_length_however_it_droops(droop in 0.0..170.0_f32, length in 0.5..4.0_f32) {
        let frond = build(json!({ "frond": { "length": length, "droop": droop } }));
        let rib: f32 = frond.vertices.chunks(10).map(|pair| pair[0].position.distance(pair[1].position)).sum();
        prop_assert!((rib - length).abs() < 1e-3);
    }
}

#[test]
fn a_terrain_has_its_levels_and_cells_that_grow_with_distance() {
    let stage = stage("");
    let mesh = &stage.nodes[0].meshes[0].1;
    assert!(mesh.vertices.iter().all(|vertex| (vertex.position.y - hill_at(vertex.position.xz())).abs() < 0.01));
    assert!(
        mesh.vertices
            .iter()
            .all(|vertex| vertex.normal.y > 0.6 && vertex.normal.xz().dot(vertex.position.xz()) >= -1e-3)
    );
    let lines: Vec<f32> = mesh
        .vertices
        .iter()
        .map(|vertex| vertex.position.x)
        .take(mesh.vertices.len().isqrt())
        .filter(|x| *x >= 0.0)
        .collect();
    let cells: Vec<f32> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        cells[..40].iter().all(|cell| (cell - 0.25).abs() < 1e-4)
            && cells[40..cells.len() - 1].is_sorted()
            && cells.len() < 70
    );
    assert_eq!(lines.last(), Some(&100.0));
}

#[test]
fn scattered_copies_land_on_the_ground_within_their_band() {
    let stage = stage(
        "{ name = 'rocks', at = [1, 5, 0], turn = [0, 40, 0], parts = [{ shape.rock.radius = 0.1, at = [0, 0.05, 0], on_ground = true, scatter = { count = 40, within = [2, 6] } }] }",
    );
    let rocks = &stage.nodes[1];
    let mut places: Vec<_> =
        rocks.meshes[0].1.vertices.iter().map(|vertex| rocks.resting().transform_point3(vertex.anchor)).collect();
    places.dedup();
    assert_eq!(places.len(), 40);
    assert!(
        places
            .iter()
            .all(|at| (1.999..6.001).contains(&at.xz().distance(Vec2::X))
                && (at.y - 0.05 - hill_at(at.xz())).abs() < 0.01)
    );
}

#[test]
fn the_map_knows_ground_water_and_what_stands_but_not_what_hangs() {
    let stage = stage(
        "{ name = 'sea', kind = 'water', parts = [{ shape.plane.size = 100 }] },
        { name = 'pier', at = [9, 0, 0], parts = [{ shape.box.size = [1, 1, 1] }] },
        { name = 'awning', at = [0, 3, 0], parts = [{ shape.box.size = [1, 1, 1] }] }",
    );
    let at = |x: f32, z: f32| {
        let spot = stage.height_map().at(vec2(x, z));
        [spot.ground, spot.top, spot.water_depth].map(|value| (value * 100.0).round() / 100.0)
    };
    assert_eq!([at(0.0, 0.0), at(9.0, 0.0), at(0.0, 9.0)], [[1.0, 1.0, 0.0], [-2.0, 0.5, 0.0], [-2.0, -2.0, 2.0]]);
    for target in [vec3(1.0, 1.0, 1.0), vec3(0.0, hill_at(vec2(0.0, 4.0)), 4.0), vec3(-8.0, 0.0, 3.0)] {
        let origin = vec3(-3.0, 9.0, 14.0);
        let hit = stage.height_map().hit(Ray { origin, direction: (target - origin).normalize() }, 400.0).unwrap();
        assert!(hit.distance(target) < 0.06, "{hit} is not {target}");
    }
}

#[test]
fn none_of_the_lagoons_sea_lies_under_its_land_and_none_is_missing() {
    let stage = Session::new(built_in("lagoon")).scene().clone();
    let sea = stage
        .nodes
        .iter()
        .filter(|object| object.kind == Kind::Water)
        .max_by(|a, b| a.radius().total_cmp(&b.radius()))
        .unwrap();
    let (mut dry, mut wet) = (0, 0);
    for step in 0..900 {
        let at = stage.area.corner() + (vec2((step % 30) as f32, (step / 30) as f32) + 0.43) / 30.0 * stage.area.size;
        let ray =
            Ray { origin: vec3(at.x, 50.0, at.y), direction: -glam::Vec3::Y }.transformed(sea.resting().inverse());
        let has_sea = sea.meshes.iter().any(|(_, mesh)| ray.hit(mesh).is_some());
        let around = (0..25).map(|near| at + vec2((near % 5 - 2) as f32, (near / 5 - 2) as f32) * 0.4);
        let level = sea.resting().transform_point3(sea.bounds.max).y;
        if around.map(|at| stage.height_map().at(at).surface()).all(|surface| surface > level + 0.25) {
            assert!(!has_sea, "{at}");
            dry += 1;
        } else if stage.height_map().at(at).surface() < level + 0.01 {
            assert!(has_sea, "{at}");
            wet += 1;
        }
    }
    assert!(dry > 100 && wet > 100, "{dry} {wet}");
}

#[test]
fn where_a_model_stands_the_map_has_the_height_of_what_is_seen() {
    for id in ["lagoon", "grove"] {
        let stage = Session::new(built_in(id)).scene().clone();
        let ray = Ray { origin: vec3(stage.model_at.x, 5.0, stage.model_at.y), direction: -glam::Vec3::Y };
        let solid = stage.nodes.iter().filter(|object| !object.tags.iter().any(|tag| tag == "foliage"));
        let hits = solid.flat_map(|object| {
            object.meshes.iter().filter_map(|(_, mesh)| ray.transformed(object.resting().inverse()).hit(mesh))
        });
        let seen = 5.0 - hits.min_by(f32::total_cmp).unwrap();
        assert!((stage.height_map().at(stage.model_at).surface() - seen).abs() < 0.05, "{id}: {seen}");
    }
}
