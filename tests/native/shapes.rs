use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};
use proptest::prelude::*;
use scumble_studio::geometry::{Corner, Mesh, Outline, Ray, Shape, refine};
use scumble_tests::{scene, seeded};

pub fn volume(mesh: &Mesh) -> f32 {
    mesh.triangles
        .iter()
        .map(|&triangle| mesh.corners(triangle))
        .map(|[a, b, c]| f64::from(a.dot(b.cross(c))) / 6.0)
        .sum::<f64>() as f32
}

/// Every edge is met by one running the other way, between the same positions to the bit.
pub fn is_watertight(mesh: &Mesh) -> bool {
    let mut balance = HashMap::<_, i32>::new();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].place());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    balance.values().all(|&count| count == 0)
}

/// Closed, outside out and of the right volume, before and after its edges are split.
fn check(shape: &Shape, expected_volume: f32, tolerance: f32) -> Result<(), TestCaseError> {
    let mut meshes = [shape.build().unwrap()];
    for is_refined in [false, true] {
        let mesh = &meshes[0];
        prop_assert!(is_watertight(mesh), "refined: {is_refined}");
        prop_assert!(
            (volume(mesh) / expected_volume - 1.0).abs() < tolerance,
            "{} is not {expected_volume}",
            volume(mesh)
        );
        for &triangle in &mesh.triangles {
            let [a, b, c] = mesh.corners(triangle);
            let normal: Vec3 = triangle.iter().map(|&index| mesh.vertices[index as usize].normal).sum();
            prop_assert!(normal.dot((b - a).cross(c - a)) > -1e-5, "a normal points inwards");
            prop_assert!(!is_refined || a.distance(b).max(b.distance(c)).max(c.distance(a)) <= 0.3);
        }
        refine(&mut meshes, 0.2);
    }
    Ok(())
}

#[test]
fn a_shrunken_sphere_has_the_triangles_of_one_that_size() {
    let triangles = |part: &str| {
        let studio = scene(&format!("objects = [{{ name = 'eye', edge_length = 50, parts = [{{ {part} }}] }}]"));
        let mesh = studio.session.scene().nodes[0].meshes[0].1.clone();
        assert!(is_watertight(&mesh) && (volume(&mesh) / (4.0 / 3.0 * PI / 64.0) - 1.0).abs() < 0.02, "{part}");
        mesh.triangles.len()
    };
    assert_eq!(triangles("scale = 0.25, shape.sphere.radius = 1"), triangles("shape.sphere.radius = 0.25"));
}

proptest! {
    #![proptest_config(seeded!(48))]

    #[test]
    fn a_rounded_box_has_the_volume_of_steiners_formula(size in prop::array::uniform3(0.3..3.0_f32), radius in prop_oneof![Just(0.0), 0.0..0.14_f32]) {
        let [x, y, z] = size.map(|side| side - 2.0 * radius);
        let expected = x * y * z + 2.0 * radius * (x * y + y * z + z * x) + PI * radius * radius * (x + y + z) + 4.0 / 3.0 * PI * radius.powi(3);
        check(&Shape::Box { size: size.into(), bevel: radius }, expected, 0.02)?;
    }

    #[test]
    fn turned_shapes_have_their_textbook_volumes(radius in 0.5..2.0_f32, other in 0.1..0.45_f32, flutes in 0..24_u32) {
        check(&Shape::Sphere { radius }, 4.0 / 3.0 * PI * radius.powi(3), 0.02)?;
        check(&Shape::Torus { radius, thickness: other }, 2.0 * PI * PI * radius * other * other, 0.03)?;
        check(&Shape::Cylinder { radius, height: other, bevel: 0.02, flutes, flute_depth: 0.03 }, PI * radius * radius * other, 0.02)?;
        let cone = [[0.0, 0.0], [radius, 0.0], [0.0, 1.0]].map(Corner::from).to_vec();
        check(&Shape::Lathe { profile: cone, bevel: 0.0, flutes: 0, flute_depth: 0.0 }, PI * radius * radius / 3.0, 0.01)?;
    }

    #[test]
    fn an_extruded_star_with_a_hole_is_its_area_times_its_height(reaches in prop::collection::vec(1.0..2.5_f32, 5..14), is_reversed: bool, height in 0.1..1.0_f32) {
        let angle = TAU / reaches.len() as f32;
        let area: f32 = (0..reaches.len()).map(|i| reaches[i] * reaches[(i + 1) % reaches.len()] * angle.sin() / 2.0).sum();
        let mut points: Vec<Corner> = reaches.iter().zip(0..).map(|(reach, i)| (Vec2::from_angle(angle * i as f32) * *reach).to_array().into()).collect();
        if is_reversed {
            points.reverse();
        }
        let holes = vec![Outline::Rectangle { size: Vec2::splat(0.6), round: 0.0, at: Vec2::ZERO }];
        check(&Shape::Extrude { outline: Outline::Polygon { points, round: 0.0 }, holes, height, bevel: 0.0 }, (area - 0.36) * height, 0.001)?;
    }

    #[test]
    fn a_bevelled_gear_is_watertight(teeth in 5..30_usize, count in 1..6_usize, bevel in 0.0..0.03_f32) {
        let holes = vec![Outline::Circle { radius: 0.1, at: Vec2::new(0.4, 0.0), count: Some(count) }];
        let mesh = Shape::Extrude { outline: Outline::Gear { radius: 1.0, teeth, depth: 0.2 }, holes, height: 0.1, bevel }.build().unwrap();
        prop_assert!(is_watertight(&mesh) && volume(&mesh) > 0.17);
    }

    #[test]
    fn a_tube_is_its_section_times_its_length(turns in 1.0..5.0_f32, length in 1.0..3.0_f32) {
        // Its section is a decagon.
        let section = 5.0 * (TAU / 10.0).sin() * 0.04 * 0.04;
        check(&Shape::Coil { radius: 0.5, length, turns, thickness: 0.04 }, section * length.hypot(turns * PI), 0.04)?;
        check(&Shape::Tube { path: vec![Vec3::ZERO, vec3(length, turns, 0.0)], radius: 0.04, end_radius: None }, section * length.hypot(turns), 0.04)?;
    }

    #[test]
    fn a_ray_meets_a_sphere_where_algebra_says(x in -1.5..1.5_f32, y in -1.5..1.5_f32) {
        let (mesh, ray) = (Shape::Sphere { radius: 1.0 }.build().unwrap(), Ray { origin: vec3(x, y, 5.0), direction: Vec3::NEG_Z });
        match x.hypot(y) {
            ..0.95 => prop_assert!(ray.meets(&mesh.bounds()) && (ray.hit(&mesh).unwrap() - (5.0 - (1.0 - x * x - y * y).sqrt())).abs() < 0.02),
            1.0.. => prop_assert_eq!(ray.hit(&mesh), None),
            _ => {}
        }
    }
}

#[test]
fn refining_a_vast_mesh_stays_within_its_budget() {
    let mut meshes = [Shape::Box { size: Vec3::splat(5000.0), bevel: 0.0 }.build().unwrap()];
    refine(&mut meshes, 0.1);
    assert!((10_000..600_000).contains(&meshes[0].triangles.len()));
}
