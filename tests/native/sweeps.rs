//! Procedural polygons as meshes, against the formulas for offset outlines.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2};
use proptest::prelude::*;
use scumble_studio::geometry::polygon::{Blocks, Detail, Footprint, FootprintError, ProfilePoint, Style, sweep};
use scumble_studio::geometry::{Mesh, Shape};
use scumble_studio::scene::Kit;
use scumble_tests::seeded;

/// Points round the origin at uneven distances, so that most outlines are concave. No corner is sharp enough to be bevelled.
fn outlines(least: f32) -> impl Strategy<Value = Vec<Vec2>> {
    let star = |(reaches, is_reversed, shift): (Vec<f32>, bool, f32)| {
        let step = if is_reversed { -TAU } else { TAU } / reaches.len() as f32;
        (0..).zip(&reaches).map(|(index, reach)| Vec2::from_angle(step * index as f32) * reach + shift).collect()
    };
    let is_blunt = |points: &Vec<Vec2>| turns(points).iter().all(|turn| turn.abs() < 2.0);
    (prop::collection::vec(least..6.0_f32, 4..12), any::<bool>(), -40.0..40.0_f32)
        .prop_map(star)
        .prop_filter("sharp", is_blunt)
}

fn sides(points: &[Vec2]) -> Vec<Vec2> {
    (0..points.len()).map(|index| points[(index + 1) % points.len()] - points[index]).collect()
}

fn signed_area(points: &[Vec2]) -> f32 {
    points.iter().zip(sides(points)).map(|(at, side)| (at - points[0]).perp_dot(side) / 2.0).sum()
}

/// Positive where it is convex.
fn turns(points: &[Vec2]) -> Vec<f32> {
    let (sides, sign) = (sides(points), signed_area(points).signum());
    (0..sides.len()).map(|index| sign * sides[index].angle_to(sides[(index + 1) % sides.len()])).collect()
}

fn point(out: f32, up: f32, down: Option<f32>, material: &str) -> ProfilePoint {
    ProfilePoint { out, up, down, material: Some(material.to_owned()), ..ProfilePoint::default() }
}

/// A wall under a band of trim 0.3 tall, which stands out by some distance.
fn trimmed(out: f32) -> Style {
    let profile = vec![
        point(0.0, 0.0, None, "wall"),
        point(0.0, 0.0, Some(0.3), "under"),
        point(out, 0.0, Some(0.3), "trim"),
        point(out, 0.0, Some(0.0), ""),
    ];
    Style { height: 1.0, profile, top: Some("top".to_owned()), bottom: Some("bottom".to_owned()), ..Style::default() }
}

fn sharp(points: &[Vec2]) -> Footprint {
    Footprint { points: points.to_vec(), ..Footprint::default() }
}

/// Seen from above, with what faces down counting against it.
fn area(mesh: &Mesh) -> f32 {
    mesh.triangles.iter().map(|&it| mesh.corners(it)).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

/// Whether each edge, welded by its exact place, is used once in each direction.
fn is_closed<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> bool {
    let mut uses = BTreeMap::<_, u32>::new();
    for mesh in meshes {
        for places in mesh.triangles.iter().map(|it| it.map(|index| mesh.vertices[index as usize].place())) {
            (0..3).for_each(|side| *uses.entry((places[side], places[(side + 1) % 3])).or_default() += 1);
        }
    }
    uses.iter().all(|((from, to), count)| *count == 1 && uses.get(&(*to, *from)) == Some(&1))
}

proptest! {
    #![proptest_config(seeded!(96))]

    #[test]
    fn a_mitred_offset_has_the_area_of_the_formula(points in outlines(3.0), out in -0.3..0.3_f32) {
        let solid = sweep(&sharp(&points), &trimmed(out), [0.0, 2.0], Detail::Full).solid;
        let (inside, perimeter) = (signed_area(&points).abs(), sides(&points).iter().map(|it| it.length()).sum::<f32>());
        let expected = inside + perimeter * out + out * out * turns(&points).iter().map(|turn| (turn / 2.0).tan()).sum::<f32>();
        prop_assert!((area(&solid["top"]) - expected).abs() < 2e-3, "{} is not {expected}", area(&solid["top"]));
        prop_assert!((area(&solid["bottom"]) + inside).abs() < 2e-3);
        prop_assert_eq!(solid["top"].triangles.len(), solid["top"].vertices.len() - 2);
    }

    #[test]
    fn every_sweep_is_closed_however_it_is_rounded_or_inset(
        points in outlines(1.5), out in -8.0..1.5_f32, round in prop_oneof![Just(0.0), 0.0..3.0_f32], is_smooth: bool, is_far: bool,
    ) {
        let detail = if is_far { Detail::Lowest } else { Detail::Full };
        let solid = sweep(&Footprint { points, round, is_smooth }, &trimmed(out), [1.0, 2.0], detail).solid;
        prop_assert!(is_closed(solid.values()));
        // A cap that crossed itself would have triangles that face down.
        let top = &solid["top"];
        prop_assert!(top.triangles.iter().map(|&it| top.corners(it)).all(|[a, b, c]| (b - a).cross(c - a).y > -1e-4));
    }

    #[test]
    fn any_outline_that_passes_its_check_builds_in_any_style(
        points in prop::collection::vec(prop::array::uniform2(-9..9_i8), 3..6), stretch in 0.01..3.0_f32, style: prop::sample::Index, round in 0..3_u8,
    ) {
        let points: Vec<Vec2> = points.iter().map(|[x, z]| vec2(f32::from(*x) * stretch, f32::from(*z))).collect();
        prop_assume!(Footprint::check(&points).is_ok());
        let styles = Vec::from_iter(Kit::of_styles().styles.values());
        let (footprint, style) = (Footprint { points, round: round.into(), is_smooth: round == 2 }, style.get(&styles));
        let solid = sweep(&footprint, style, [0.0, style.height], Detail::Full).solid;
        prop_assert!(solid.values().flat_map(|mesh| &mesh.vertices).all(|it| it.position.is_finite() && it.normal.is_finite()));
    }

    #[test]
    fn a_convex_round_offset_has_the_area_of_the_formula(points in outlines(5.6), round in 0.2..1.0_f32, out in 0.1..2.0_f32) {
        prop_assume!(turns(&points).iter().all(|turn| *turn > 0.05));
        let solid = sweep(&Footprint { points: points.clone(), round, is_smooth: false }, &trimmed(out), [0.0, 2.0], Detail::Full).solid;
        let tangents: f32 = turns(&points).iter().map(|turn| (turn / 2.0).tan()).sum();
        let inside = signed_area(&points).abs() - round * round * (tangents - PI);
        let perimeter = sides(&points).iter().map(|it| it.length()).sum::<f32>() - round * (2.0 * tangents - TAU);
        // A chord of 0.2 radians leaves out a 150th of its sector.
        let shortfall = inside + perimeter * out + PI * out * out - area(&solid["top"]);
        prop_assert!((-1e-3..PI * (round + out).powi(2) / 140.0).contains(&shortfall), "{shortfall}");
    }

    #[test]
    fn a_pit_takes_its_own_area_from_the_ground_and_leaves_no_crack(points in outlines(1.5), is_smooth: bool) {
        let footprint = Footprint { points, round: 0.0, is_smooth };
        let pit = Style { digs: Some(0.0), ..trimmed(0.0) }.pit(&footprint, [0.0, 1.0]).unwrap();
        let ground = Shape::Plane { size: 120.0, uv_size: None }.build().unwrap();
        let dug = pit.dig(&ground, Mat4::IDENTITY).unwrap();
        let near = |mesh: &Mesh| mesh.triangles.iter().map(|&it| mesh.corners(it).map(Vec3::as_dvec3)).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum::<f64>();
        prop_assert!((near(&ground) - near(&dug) - f64::from(signed_area(&pit.outline))).abs() < 0.02);
        let mut open = BTreeMap::new();
        for corners in dug.triangles.iter().map(|it| it.map(|index| dug.vertices[index as usize])) {
            for [a, b] in (0..3).map(|side| [corners[side], corners[(side + 1) % 3]]) {
                let key = (a.place().min(b.place()), a.place().max(b.place()));
                open.remove(&key).is_none().then(|| open.insert(key, a.position.distance(b.position)));
            }
        }
        let expected = 480.0 + sides(&pit.outline).iter().map(|side| side.length()).sum::<f32>();
        prop_assert!((open.values().sum::<f32>() - expected).abs() < 0.1, "{} is not {expected}", open.values().sum::<f32>());
    }
}

fn rectangle(width: f32, depth: f32) -> Footprint {
    sharp(&[Vec2::ZERO, vec2(width, 0.0), vec2(width, depth), vec2(0.0, depth)])
}

#[test]
fn trim_keeps_its_size_as_the_height_changes_and_a_texture_repeats_whole() {
    for (height, top) in [(0.1, 5.3), (1.0, 6.0), (9.0, 14.0)] {
        let solid = sweep(&rectangle(4.0, 3.3), &trimmed(0.2), [5.0, height], Detail::Full).solid;
        let trim = solid["trim"].bounds();
        assert!((trim.size() - Vec3::new(4.4, 0.3, 3.7)).length() < 1e-5 && (trim.max.y - top).abs() < 1e-5);
        // 14.6 metres round, at 2 metres a repeat.
        assert_eq!(solid["trim"].vertices.iter().map(|vertex| vertex.uv.x).fold(0.0, f32::max), 7.0);
    }
    let storeys =
        sweep(&rectangle(4.0, 3.0), &Style { storey: Some(2.0), ..trimmed(0.2) }, [0.0, 6.6], Detail::Full).solid;
    let mut heights: Vec<i32> =
        storeys["trim"].vertices.iter().map(|vertex| (100.0 * vertex.position.y).round() as i32).collect();
    heights.dedup();
    assert_eq!(heights, [190, 220, 410, 440, 630, 660]);
    assert!(is_closed(storeys.values()));
}

#[test]
fn a_sharp_corner_is_bevelled_and_a_deep_inset_stops_at_the_ridge() {
    let spike = sharp(&[vec2(0.0, -0.5), vec2(10.0, 0.0), vec2(0.0, 0.5)]);
    let solid = sweep(&spike, &trimmed(0.5), [0.0, 1.0], Detail::Full).solid;
    assert!(solid["top"].bounds().max.x < 10.1 && is_closed(solid.values()));
    let ridge = sweep(&rectangle(6.0, 2.0), &trimmed(-9.0), [0.0, 1.0], Detail::Full).solid["top"].bounds();
    assert!((ridge.size().xz() - vec2(4.0, 0.0)).length() < 0.01, "{ridge:?}");
}

#[test]
fn blocks_keep_their_size_and_a_proxy_has_only_those_that_show_from_afar() {
    let mut style = trimmed(0.0);
    let blocks = |material: &str, far: bool| Blocks {
        material: material.to_owned(),
        every: 1.0,
        width: 0.1,
        depth: 0.05,
        far,
        ..Blocks::default()
    };
    style.profile[0].blocks = vec![blocks("near", false), blocks("far", true)];
    let [full, lowest] =
        [Detail::Full, Detail::Lowest].map(|detail| sweep(&rectangle(4.2, 2.8), &style, [0.0, 2.3], detail).solid);
    // 4 + 3 + 4 + 3 posts, each with five faces, or one.
    assert_eq!([&full["near"], &lowest["far"]].map(|mesh| mesh.triangles.len()), [14 * 10, 14 * 2]);
    let front: f32 = lowest["far"]
        .triangles
        .iter()
        .map(|&it| lowest["far"].corners(it))
        .map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0)
        .sum();
    assert!((front - 14.0 * 0.1 * 2.0).abs() < 1e-3 && !lowest.contains_key("near"));
    assert!(lowest["wall"].triangles.len() < full["wall"].triangles.len() / 2);
}

#[test]
fn each_mistake_in_an_outline_is_reported_with_its_place() {
    let check =
        |points: &[[f32; 2]]| Footprint::check(&points.iter().copied().map(Vec2::from).collect::<Vec<_>>()).err();
    assert_eq!(check(&[[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [4.0, 4.0]]), None);
    assert_eq!(check(&[[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]]), Some(FootprintError::Crosses(vec2(2.0, 2.0))));
    assert_eq!(
        check(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 0.0], [0.0, 4.0]]),
        Some(FootprintError::Crosses(vec2(2.0, 0.0)))
    );
    assert_eq!(check(&[[0.0, 0.0], [4.0, 0.0], [2.0, 0.0]]), Some(FootprintError::Crosses(vec2(2.0, 0.0))));
    assert_eq!(check(&[[0.0, 0.0], [16.94, -10.64], [16.1, -10.1]]), Some(FootprintError::Crosses(Vec2::ZERO)));
    assert_eq!(check(&[[0.0, 0.0], [1.0, 1.0], [1.0, 1.0], [0.0, 4.0]]), Some(FootprintError::Doubled(Vec2::ONE)));
    assert_eq!([check(&[[0.0, 0.0], [1.0, 1.0]]), check(&[[f32::NAN; 2]; 3])], [Some(FootprintError::OutOfRange); 2]);
}

#[test]
fn the_kit_has_twelve_styles_or_more_and_each_builds_on_a_concave_outline_at_about_its_estimate() {
    let styles = &Kit::of_styles().styles;
    let asked_for =
        ["deco-storey", "spanish-tile", "brick", "glass", "metal-siding", "lawn", "kerb", "pool", "fountain"];
    assert!(styles.len() >= 12 && asked_for.iter().all(|name| styles.contains_key(*name)));
    let points = [[0.0, 0.0], [10.0, 0.0], [10.0, 4.0], [5.0, 4.0], [5.0, 9.0], [0.0, 9.0]].map(Vec2::from).to_vec();
    for (name, style) in styles {
        let footprint = Footprint { points: points.clone(), round: style.round, is_smooth: false };
        let swept = sweep(&footprint, style, [0.0, style.height], Detail::Full);
        let meshes = || swept.solid.values().chain(swept.water.iter().map(|(_, mesh)| mesh));
        assert!(
            meshes().flat_map(|mesh| &mesh.vertices).all(|it| it.position.is_finite() && it.normal.is_normalized()),
            "{name}"
        );
        let (made, estimate) = (
            meshes().map(|mesh| mesh.triangles.len()).sum::<usize>(),
            style.cost(&footprint, style.height, Detail::Full),
        );
        assert!(made < 2 * estimate && estimate < 4 * made, "{name}: {made} against {estimate}");
        assert_eq!(swept.water.is_some(), !style.needs.is_empty(), "{name}");
    }
}
