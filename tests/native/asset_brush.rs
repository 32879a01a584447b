//! Where the asset brush puts things, checked by brute force.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use scumble_studio::building::{AssetBrush, Hit, Report, Spacing};
use scumble_studio::scene::Placing;
use scumble_studio::{Studio, catalogue};
use scumble_tests::pictures::share;
use scumble_tests::sets::{brush_of, on_floor, paint, yard};
use scumble_tests::{Bench, built_in, seeded, studio_for};

/// A wall that faces +Z at Z = 0, 6 tall, under a roof whose underside is at 6.
const CLIFF: &str = r#"{ name = "cliff", kind = "scenery", tags = ["paintable"], edge_length = 50, parts = [
    { at = [0, 3, -4], shape.box = { size = [20, 6, 8], bevel = 0 } }, { at = [0, 6.5, 0], shape.box = { size = [20, 1, 16], bevel = 0 } },
] }"#;
const DOME: &str = r#"{ name = "dome", kind = "scenery", tags = ["paintable"], edge_length = 50, parts = [{ shape.sphere.radius = 4 }] }"#;

fn placed(studio: &Studio) -> Vec<Placing> {
    studio.session.document().set.placed.in_order().into_iter().cloned().collect()
}

fn vertices(studio: &Studio, copy: &Placing) -> Vec<Vec3> {
    let meshes = &studio.session.document().set.asset(&copy.asset).unwrap().meshes;
    meshes
        .iter()
        .flat_map(|(_, mesh)| &mesh.vertices)
        .map(|it| copy.position() + copy.rotation() * it.position * copy.scale())
        .collect()
}

fn radius(studio: &Studio, copy: &Placing) -> f32 {
    let meshes = &studio.session.document().set.asset(&copy.asset).unwrap().meshes;
    copy.scale()
        * meshes.iter().flat_map(|(_, mesh)| &mesh.vertices).map(|it| it.position.xz().length()).fold(0.0, f32::max)
}

fn overlaps(studio: &Studio, copies: &[Placing], gap: f32) -> usize {
    let balls: Vec<(Vec3, f32)> = copies.iter().map(|copy| (copy.position(), radius(studio, copy))).collect();
    let pairs = balls.iter().enumerate().flat_map(|(index, a)| balls[..index].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.0.distance(b.0) < a.1 + b.1 + gap - 1e-4).count()
}

proptest! {
    #![proptest_config(seeded!(24))]

    #[test]
    fn no_two_overlap_and_undo_and_redo_are_exact(
        seed: u64,
        gap in 0.0..0.4_f32,
        strokes in prop::collection::vec((prop::collection::vec([-3.0..3.0_f32, 13.0..19.0_f32], 1..5), 0.3..4.0_f32, prop::bool::weighted(0.2)), 2..8),
    ) {
        let mut studio = yard("", "");
        let (mut brush, mut states) = (brush_of(&studio, &["ball", "post"], seed), vec![studio.session.document().clone()]);
        (brush.settings.gap, brush.settings.count, brush.settings.interval) = (gap, 24, 0.5);
        for (path, scale, erases) in strokes {
            (brush.nudge.scale, brush.settings.erases) = (scale, erases);
            paint(&mut brush, &mut studio, &path.iter().map(|[x, z]| on_floor(*x, *z)).collect::<Vec<_>>());
            states.extend((states.last() != Some(studio.session.document())).then(|| studio.session.document().clone()));
        }
        let copies = placed(&studio);
        prop_assert_eq!(overlaps(&studio, &copies, gap), 0);
        prop_assert!(copies.windows(2).all(|pair| pair[0].number < pair[1].number));
        for earlier in states.iter().rev().skip(1) {
            prop_assert!(studio.session.undo() && studio.session.document() == earlier);
        }
        prop_assert!(!studio.session.can_undo() && studio.session.scene().nodes.len() == 1);
        while studio.session.redo() {}
        prop_assert_eq!(placed(&studio), copies);
    }

    #[test]
    fn slopes_stay_in_range_and_an_aligned_asset_follows_the_normal(seed: u64, least in 10.0..50.0_f32, span in 8.0..30.0_f32) {
        let mut studio = yard("", DOME);
        let mut brush = brush_of(&studio, &["post"], seed);
        brush.palette[0].habit.is_upright = false;
        (brush.settings.slope, brush.settings.corrects_pivot, brush.settings.count) = ([least, least + span], false, 30);
        let normal = vec3(1.0, 1.0, 0.0).normalize();
        paint(&mut brush, &mut studio, &[Hit { position: 4.0 * normal, normal }]);
        prop_assert!(placed(&studio).len() > 5);
        for copy in placed(&studio) {
            let slope = copy.position().angle_between(Vec3::Y).to_degrees();
            prop_assert!((least - 0.3..least + span + 0.3).contains(&slope), "{slope}");
            prop_assert!((copy.rotation() * Vec3::Y).angle_between(copy.position()).to_degrees() < 1.5);
        }
    }

    #[test]
    fn a_pick_projects_back_to_within_a_pixel(u in 0.35..0.95_f32, v in 0.45..0.98_f32) {
        thread_local!(static HILLSIDE: std::cell::RefCell<(Studio, AssetBrush)> = {
            let studio = studio_for(built_in("hillside"));
            let brush = AssetBrush::new(&studio.session, 1);
            (studio, brush).into()
        });
        let back = HILLSIDE.with_borrow_mut(|(studio, brush)| {
            brush.point(&mut studio.session, Some((vec2(u, v), 1.4))).unwrap();
            brush.hit().map(|hit| studio.session.uv_at(hit.position, 1.4).unwrap())
        });
        prop_assume!(back.is_some());
        prop_assert!((back.unwrap() - vec2(u, v)).length() * 2000.0 < 1.0);
    }
}

#[test]
fn a_quarter_of_unspaced_samples_lie_within_half_the_radius_and_a_band_keeps_to_its_ring() {
    let distances = |band: [f32; 2]| {
        let mut studio = yard("", "");
        let mut brush = brush_of(&studio, &["post"], 7);
        (brush.settings.spacing, brush.settings.count, brush.settings.band) = (Spacing::None, 64, band);
        (0..64).for_each(|_| paint(&mut brush, &mut studio, &[on_floor(0.0, 0.0)]));
        placed(&studio).iter().map(|copy| copy.position().length()).collect::<Vec<_>>()
    };
    let full = distances([0.0, 1.0]);
    let within = full.iter().filter(|distance| **distance < 1.0).count() as f32 / 4096.0;
    // Three standard deviations.
    assert!(full.len() == 4096 && (within - 0.25).abs() < 0.02, "{within}");
    assert!(distances([0.6, 0.8]).iter().all(|distance| (1.19..1.61).contains(distance)));
}

#[test]
fn a_wall_and_a_roof_are_covered_in_their_own_planes_and_nothing_lands_far_behind_the_disc() {
    let cases = [(vec3(0.0, 3.0, 0.0), Vec3::Z), (vec3(0.0, 6.0, 4.0), Vec3::NEG_Y), (vec3(0.0, 7.0, 7.9), Vec3::Y)];
    for (position, normal) in cases {
        let mut studio = yard("", CLIFF);
        let mut brush = brush_of(&studio, &["ball"], 3);
        (brush.settings.count, brush.settings.corrects_pivot) = (20, false);
        paint(&mut brush, &mut studio, &[Hit { position, normal }]);
        let offsets: Vec<Vec3> = placed(&studio).iter().map(|copy| copy.position() - position).collect();
        // Half of the last disc hangs over the floor, 7 metres down.
        assert!(
            offsets.len() >= 8 && offsets.iter().all(|it| it.dot(normal).abs() < 0.011 && it.length() < 2.01),
            "{offsets:?}"
        );
        let spread = offsets.iter().fold(Vec3::ZERO, |most, offset| most.max(offset.abs()));
        assert!((spread + 2.0 * normal.abs()).min_element() > 1.0, "{spread}");
    }
}

#[test]
fn only_paintable_surfaces_are_picked() {
    let height = |tags: &str| {
        let mut studio = yard("", &DOME.replace(r#""paintable""#, tags));
        let mut brush = brush_of(&studio, &["ball"], 3);
        brush.point(&mut studio.session, Some((Vec2::splat(0.5), 1.0))).unwrap();
        brush.hit().unwrap().position.y.round()
    };
    assert_eq!([height(r#""paintable""#), height("")], [4.0, 0.0]);
    for id in catalogue::scene_ids() {
        let mut studio = studio_for(built_in(id));
        let mut brush = AssetBrush::new(&studio.session, 1);
        let before = studio.session.document().set.placed.len();
        brush.point(&mut studio.session, Some((vec2(0.85, 0.85), 1.3))).unwrap();
        assert!(
            brush.press(&mut studio.session).unwrap() && studio.session.document().set.placed.len() > before + 3,
            "{id}"
        );
    }
}

#[test]
fn pivot_correction_stands_an_asset_on_its_lowest_point_or_sinks_it() {
    for (corrects, sink) in [(true, 0.0), (true, 0.2), (false, 0.2)] {
        let mut studio = yard("", "");
        let mut brush = brush_of(&studio, &["ball"], 5);
        (brush.settings.corrects_pivot, brush.palette[0].habit.sink, brush.nudge.scale) = (corrects, sink, 3.0);
        paint(&mut brush, &mut studio, &[on_floor(0.0, 0.0)]);
        for copy in placed(&studio) {
            let heights = vertices(&studio, &copy).into_iter().map(|at| at.y);
            let (lowest, highest) = (heights.clone().fold(9.0, f32::min), heights.fold(-9.0, f32::max));
            let miss = if corrects { lowest + sink * (highest - lowest) } else { copy.position().y };
            assert!(miss.abs() < 0.006, "{copy}");
        }
    }
}

#[test]
fn failures_are_counted_by_their_cause() {
    let report = |at: Hit, set_up: fn(&mut AssetBrush)| {
        let mut studio = yard("", "");
        let mut brush = brush_of(&studio, &["ball"], 5);
        brush.settings.count = 20;
        set_up(&mut brush);
        paint(&mut brush, &mut studio, &[at]);
        assert_eq!(brush.last_stroke.unwrap().placed, placed(&studio).len());
        brush.last_stroke.unwrap().to_string()
    };
    assert_eq!(report(on_floor(0.0, 0.0), |brush| brush.settings.radius = 9.0), "20 of 20");
    assert_eq!(report(on_floor(0.0, 0.0), |brush| brush.settings.radius = 0.1), "1 of 20: 19 had no room");
    assert_eq!(
        report(on_floor(0.0, 0.0), |brush| brush.settings.slope = [30.0, 90.0]),
        "0 of 20: 20 were outside the slope filter"
    );
    assert_eq!(report(on_floor(40.0, 0.0), |_| ()), "0 of 20: 20 missed the surface");
    assert_eq!(
        Report { placed: 2, failed: [0, 1, 3] }.to_string(),
        "2 of 6: 1 was outside the slope filter, 3 missed the surface"
    );
}

#[test]
fn batches_keep_their_interval_and_spacing_may_ignore_earlier_ones() {
    let stroke = |set_up: fn(&mut AssetBrush)| {
        let mut studio = yard("", "");
        let mut brush = brush_of(&studio, &["ball", "post", "post"], 5);
        (brush.settings.count, brush.settings.band, brush.settings.is_in_order) = (1, [0.0; 2], true);
        set_up(&mut brush);
        paint(&mut brush, &mut studio, &Vec::from_iter((0..=20).map(|step| on_floor(0.25 * step as f32, 0.0))));
        placed(&studio).iter().map(|copy| format!("{} at {}", copy.name(), copy.position().x)).collect::<Vec<_>>()
    };
    assert_eq!(
        stroke(|brush| brush.settings.interval = 1.5),
        ["ball 1 at 0", "post 2 at 1.5", "post 3 at 3", "ball 4 at 4.5"]
    );
    assert_eq!(stroke(|brush| brush.settings.drags = false), ["ball 1 at 0"]);
    assert!(stroke(|brush| brush.settings.interval = 0.1).len() < 15);
    assert_eq!(stroke(|brush| (brush.settings.interval, brush.settings.spacing) = (0.1, Spacing::Batch)).len(), 21);
}

#[test]
fn a_frozen_batch_moves_whole_and_rerolling_keeps_its_assets() {
    let mut studio = yard("", "");
    let mut brush = brush_of(&studio, &["ball", "post"], 5);
    (brush.settings.is_frozen, brush.settings.radius) = (true, 4.0);
    let mut stamp = |brush: &mut AssetBrush, x: f32| {
        paint(brush, &mut studio, &[on_floor(x, 0.0)]);
        let copies = placed(&studio);
        studio.session.undo();
        let part = |of: &dyn Fn(&Placing) -> String| copies.iter().map(of).collect::<Vec<_>>();
        [
            part(&|it| it.asset.to_string()),
            part(&|it| (it.position().xz() - vec2(x, 0.0)).map(|metres| (100.0 * metres).round()).to_string()),
            part(&|it| format!("{} {}", it.rotation(), it.scale())),
        ]
    };
    let (first, moved) = (stamp(&mut brush, 0.0), stamp(&mut brush, 8.0));
    assert!(first == moved && first[0].len() == 12);
    brush.reroll_transforms();
    let rerolled = stamp(&mut brush, 0.0);
    assert!(rerolled[0] == first[0] && rerolled[2].iter().zip(&first[2]).all(|(now, then)| now != then));
    brush.new_batch();
    assert!(stamp(&mut brush, 0.0).iter().zip(&rerolled).all(|(now, then)| now != then));
}

#[test]
fn turning_and_scaling_a_batch_turns_and_scales_its_places_too() {
    let one = |yaw: f32, pitch: f32, scale: f32| {
        let mut studio = yard("", "");
        let mut brush = brush_of(&studio, &["post"], 5);
        (brush.settings.count, brush.settings.corrects_pivot) = (1, false);
        (brush.nudge.yaw, brush.nudge.pitch, brush.nudge.scale) = (yaw, pitch, scale);
        paint(&mut brush, &mut studio, &[on_floor(0.0, 0.0)]);
        placed(&studio).remove(0)
    };
    let (plain, turned, quarter) =
        (one(0.0, 0.0, 1.0), one(90.0, 0.0, 2.0), glam::Quat::from_rotation_y(90_f32.to_radians()));
    assert!(
        turned.position().distance(quarter * plain.position() * 2.0) < 0.03
            && (turned.scale() - 2.0 * plain.scale()).abs() < 0.02
    );
    assert!(turned.rotation().angle_between(quarter * plain.rotation()) < 0.02);
    assert!(((one(0.0, 30.0, 1.0).rotation() * Vec3::Y).angle_between(Vec3::Y).to_degrees() - 30.0).abs() < 1.0);
}

#[test]
fn ghosts_are_green_and_stand_where_the_copies_then_do() {
    let mut studio =
        yard("", "").with("unlit", "fn light(l: Light, s: Surface) -> vec3f { return s.albedo * vec3f(1, 0, 0); }");
    let mut brush = brush_of(&studio, &["ball"], 5);
    brush.nudge.scale = 2.0;
    brush.point_at(&mut studio.session, Some(on_floor(0.0, 0.0))).unwrap();
    let ghosts = studio.shot(96);
    assert!(placed(&studio).is_empty() && share(&ghosts, |[red, green, _, _]| green > 150 && red < green - 40) > 0.04);
    paint(&mut brush, &mut studio, &[on_floor(0.0, 0.0)]);
    let copies = studio.shot(96);
    let differ =
        ghosts.pixels.iter().zip(&copies.pixels).filter(|(ghost, copy)| (ghost[1] > 0) != (copy[0] > 0)).count();
    assert!(differ < 10 && share(&copies, |[_, green, _, _]| green > 0) == 0.0, "{differ}");

    brush.settings.previews = false;
    brush.point_at(&mut studio.session, Some(on_floor(1.0, 0.0))).unwrap();
    assert!(studio.shot(96) == copies);
}

#[test]
fn a_cancelled_press_is_taken_back_but_a_cancelled_drag_stays() {
    let mut studio = yard("", "");
    let mut brush = brush_of(&studio, &["post"], 5);
    for (to, count) in [(0.1, 0), (9.0, 24), (0.1, 24)] {
        brush.point_at(&mut studio.session, Some(on_floor(0.0, 0.0))).unwrap();
        brush.press(&mut studio.session).unwrap();
        brush.point_at(&mut studio.session, Some(on_floor(to, 0.0))).unwrap();
        brush.cancel(&mut studio.session);
        assert_eq!(placed(&studio).len(), count);
    }
}
