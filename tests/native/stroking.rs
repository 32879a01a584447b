//! From the pointer to strokes: the Stir and Paint tools, floats, the wave, and undo.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use scumble_studio::scene::{Stroke, Strokes};
use scumble_studio::{Key, Pointer, Project, Session, Status, Studio, ToolKind, Toolbox};
use scumble_tests::worlds::{OVERHEAD, World, brush, meadow, pool};
use scumble_tests::{Bench, built_in, seeded, studio_for, workbench};

const RING: &str = "{ name = 'ring', kind = 'float', material = 'red', at = [2, 0, 0], parts = [{ shape.torus = { radius = 0.8, thickness = 0.2 } }] }";

/// Drags for half a second between the places where two points of the world are seen.
fn drag(studio: &mut Studio, tool: ToolKind, from: Vec3, to: Vec3) {
    let [from, to] = [from, to].map(|point| studio.uv_of(point) * 1000.0);
    let (mut toolbox, pointer) =
        (Toolbox::new(tool), |at: Vec2| Pointer { id: 1, at, picture_size: Vec2::splat(1000.0) });
    toolbox.press(&mut studio.session, pointer(from), None).unwrap();
    for step in 1..=10 {
        toolbox.point(&mut studio.session, pointer(from.lerp(to, step as f32 / 10.0))).unwrap();
        studio.session.advance(0.05);
    }
    toolbox.release(&mut studio.session, pointer(to)).unwrap();
    studio.session.advance(0.05);
}

#[test]
fn a_drag_paints_under_the_pointer_while_paused_and_is_one_undo_step() {
    let mut studio = meadow("camera = { pitch = 35, yaw = 50 }", "").with_built_in("restoration", "");
    studio.session.clock.is_paused = true;
    studio.session.brush = scumble_studio::scene::Brush { strength: 6.0, ..brush(1.0) };
    let bare = studio.field("mask");
    let unpainted = studio.session.document().clone();
    drag(&mut studio, ToolKind::Paint, vec3(-2.0, 0.0, 1.0), vec3(2.0, 0.0, 1.0));
    let painted = studio.field("mask");
    assert!([-1.5, 0.0, 1.5].iter().all(|&x| painted.at(x, 1.0).x > 0.9 && painted.at(x, 2.1).x == 0.0));
    assert!(studio.session.document().has_work_since(&unpainted) && !studio.session.is_stroking());
    studio.session.undo();
    assert!(!studio.session.document().has_work_since(&unpainted));
    assert!(studio.field("mask") == bare);
    studio.session.redo();
    assert!(studio.field("mask") == painted);
}

#[test]
fn over_a_fields_view_the_pointer_and_its_outline_follow_the_field() {
    let mut studio = meadow("camera = { pitch = 35, yaw = 50 }", "").with_built_in("restoration", "");
    studio.session.show("mask.r").unwrap();
    studio.session.display.hover = studio.session.surface_at(vec2(0.625, 0.25), 2.0);
    assert!(studio.session.display.hover.unwrap().abs_diff_eq(vec3(4.0, 0.0, -4.0), 1e-3));
    studio.session.brush.radius = 2.0;
    assert!(Toolbox::new(ToolKind::Paint).guide(&studio.session, 2.0)[0].abs_diff_eq(vec2(0.6875, 0.25), 1e-3));
}

#[test]
fn a_click_leaves_a_mark() {
    let mut studio = meadow(OVERHEAD, "").with_built_in("restoration", "");
    studio.press_key(ToolKind::Paint, Key::Enter);
    (0..60).for_each(|_| studio.session.advance(1.0 / 144.0));
    assert!(!studio.session.is_stroking() && studio.field("mask").at(0.0, 0.0).x > 0.9);
}

#[test]
fn stirring_makes_a_wake_that_undo_removes_and_dry_land_orbits() {
    let mut studio = pool("camera = { pitch = 60, distance = 40 }", "").with_built_in("ripples", "breeze=0");
    let camera = studio.session.view().camera;
    studio.shot(4);
    drag(&mut studio, ToolKind::Stir, vec3(1.0, 0.0, 3.0), vec3(3.0, 0.0, 3.0));
    let wake = studio.field("ripples");
    assert!(
        wake.at(2.5, 3.0).z > 0.5
            && wake.at(-3.0, -3.0).x == 0.0
            && wake.values.iter().any(|value| value.x.abs() > 0.02)
    );
    assert_eq!(studio.session.view().camera, camera);
    studio.session.undo();
    assert!(studio.field("ripples").values.iter().all(|value| value.x == 0.0));

    drag(&mut studio, ToolKind::Stir, vec3(7.5, 0.3, 0.0), vec3(3.0, 0.0, 0.0));
    assert!(studio.session.view().camera != camera && studio.session.document().strokes.is_empty());
}

#[test]
fn a_float_follows_the_pointer_makes_a_wake_and_stops_at_the_wall() {
    let mut studio = pool("camera = { pitch = 70, distance = 45 }", RING).with_built_in("ripples", "breeze=0");
    let resting = studio.shot(100);
    drag(&mut studio, ToolKind::Stir, vec3(2.3, 0.0, 0.0), vec3(-1.7, 0.0, 2.0));
    assert!(studio.session.document().adrift["ring"].distance(vec2(-2.0, 2.0)) < 0.05);
    assert!(studio.field("ripples").at(0.0, 1.0).z > 0.3);
    let moved = studio.shot(100);
    assert!(studio.seen(&moved, vec3(-2.8, 0.2, 2.0))[1] < 50 && studio.seen(&moved, vec3(2.8, 0.2, 0.0))[1] > 50);

    drag(&mut studio, ToolKind::Stir, vec3(-2.0, 0.0, 2.0), vec3(-9.0, 0.0, -1.0));
    let stopped = studio.session.document().adrift["ring"];
    assert!(stopped.distance(vec2(-5.0, -1.0)) < 0.1 && stopped.x > -5.05, "{stopped}");
    studio.session.undo();
    studio.session.undo();
    assert_eq!(studio.shot(100), resting);
}

#[test]
fn the_wave_spreads_from_the_heart_until_all_is_restored_and_is_one_undo_step() {
    let mut studio = studio_for(built_in("grove"));
    let (opening, area) = (studio.field("mask"), studio.session.scene().area);
    assert!((0.08..0.6).contains(&(opening.sum(0) / opening.values.len() as f64)));
    studio.session.clear_strokes().unwrap();
    studio.session.paint_all().unwrap();
    studio.session.advance(1.0);
    let early = studio.field("mask");
    assert!(early.at(area.heart.x, area.heart.y).x > 0.99 && early.at(area.heart.x + 12.0, area.heart.y).x == 0.0);
    (0..5).for_each(|_| studio.session.advance(1.0));
    assert!(
        !studio.session.is_stroking()
            && studio.field("mask").values.iter().all(|value| value.x > 0.99 && value.z > 0.99)
    );
    studio.session.undo();
    assert_eq!(studio.field("mask").sum(0), 0.0);
    studio.session.reset_fields().unwrap();
    assert!(studio.at(0.0).field("mask").largest_gap(&opening) == 0.0);
}

#[test]
fn a_wave_that_is_interrupted_still_covers_everything() {
    let mut studio = meadow(OVERHEAD, "").with_built_in("restoration", "");
    studio.session.paint_all().unwrap();
    studio.session.advance(0.5);
    assert!(studio.tune("restoration", "ragged=0").field("mask").values.iter().all(|value| value.x > 0.99));
    studio.session.undo();
    studio.session.undo();
    assert_eq!(studio.field("mask").sum(0), 0.0);
}

#[test]
fn paint_finishes_growing_while_paused_and_waits_when_time_is_wound_back() {
    let mut studio = meadow(OVERHEAD, "").with_built_in("restoration", "");
    studio.session.clock.is_paused = true;
    studio.press_key(ToolKind::Paint, Key::Enter);
    (0..50).for_each(|_| studio.session.advance(0.1));
    assert!(!studio.session.is_settling() && (studio.session.clock.seconds - 2.2).abs() < 0.01);
    assert!(studio.field("mask").at(0.0, 0.0).w > 0.95);
    assert!(studio.at(0.1).field("mask") == studio.at(0.2).field("mask"));
}

#[test]
fn coming_back_to_a_scene_does_not_make_its_strokes_again() {
    let mut studio = workbench();
    let stroked_at = studio.at(5.0).stroke(&[[0.0, 0.0]], brush(1.0), 60).session.clock.seconds;
    let bench = studio.open(Session::new(built_in("lagoon")));
    assert_eq!(studio.session.clock.seconds, 0.0);
    studio.open(bench);
    assert_eq!(studio.session.clock.seconds, stroked_at);
}

#[test]
fn tools_follow_the_scene_and_its_stack() {
    assert_eq!(workbench().session.tools(), [ToolKind::Lift, ToolKind::Orbit, ToolKind::Sun, ToolKind::Build]);
    assert_eq!(workbench().with_built_in("restoration", "").session.tools()[0], ToolKind::Paint);
    assert_eq!(pool(OVERHEAD, "").with_built_in("ripples", "").session.tools()[0], ToolKind::Stir);
    let rows = workbench().with_built_in("caustics", "").rows();
    assert_eq!(rows.last().unwrap().status, Status::Idle("an object tagged water".to_owned()));
}

#[test]
fn a_scene_keeps_its_work_and_its_history_while_another_is_open() {
    let mut studio = workbench();
    let tuned = studio.tune("brush", "amount=1").shot(64);
    let bench = studio.open(Session::new(built_in("lagoon")));
    assert!(!studio.session.can_undo() && !studio.viewport.can_draw());
    assert_eq!(studio.shot(64), studio_for(built_in("lagoon")).shot(64));
    assert!(Project::built_in("lagon").is_err());
    studio.open(bench);
    assert!(studio.shot(64) == tuned && studio.session.undo());
}

#[test]
fn a_long_list_of_strokes_can_be_dropped() {
    let strokes = (0..500_000).fold(Strokes::default(), |strokes, _| strokes.with(Stroke::default()));
    assert_eq!(strokes.without_last().len(), 499_999);
}

proptest! {
    #![proptest_config(seeded!(200))]

    /// Each step begins a stroke, lengthens the last one or removes it.
    #[test]
    fn what_was_added_since_an_earlier_list_completes_it(steps in prop::collection::vec(0..3_u8, 1..12), earlier: prop::sample::Index) {
        let mut lists = vec![Strokes::default()];
        for (step, tick) in steps.into_iter().zip(0..) {
            let (last, dab) = (&lists[lists.len() - 1], Stroke::along(&[Vec3::ZERO], brush(1.0), tick, 1).dabs);
            let dabs = [last.newest().next().filter(|_| step == 1).map_or(Vec::new(), |open| open.dabs.clone()), dab].concat();
            let before = if step == 0 { last.clone() } else { last.without_last() };
            lists.push(if step == 2 { before } else { before.with(Stroke { dabs, carries: None }) });
        }
        let ticks = |list: &Strokes| list.since(&Strokes::default()).unwrap().iter().map(|dab| dab.tick).collect::<Vec<_>>();
        let (earlier, latest) = (earlier.get(&lists), &lists[lists.len() - 1]);
        let added = latest.since(earlier).map(|added| added.iter().map(|dab| dab.tick).collect::<Vec<_>>());
        prop_assert_eq!(added, ticks(latest).strip_prefix(&ticks(earlier)[..]).map(<[i64]>::to_vec));
    }

    #[test]
    fn a_stroke_keeps_a_steady_pace_along_its_path(corner in 0.1..5.0_f32, end in 0.1..5.0_f32, ticks in 1..50_u32) {
        let dabs = Stroke::along(&[Vec3::ZERO, Vec3::X * corner, vec3(corner, 0.0, end)], brush(1.0), 7, ticks).dabs;
        for (dab, passed) in dabs.iter().zip(1..) {
            prop_assert!((dab.at.xz().element_sum() - (corner + end) * passed as f32 / ticks as f32).abs() < 1e-4);
            prop_assert_eq!(dab.tick, 6 + passed);
        }
    }
}
