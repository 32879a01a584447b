//! The navigation mesh, and the paths across it.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use proptest::prelude::*;
use scumble_explore::RADIUS;
use scumble_explore::navigation::{NavMesh, Progress};
use scumble_studio::building::PolygonEditor;
use scumble_tests::play::Play;
use scumble_tests::seeded;
use scumble_tests::sets::{brush_of, on_floor, paint, yard};

/// Each is the middle of a tall box and half its size, seen from above.
fn among(boxes: &[[Vec2; 2]]) -> Play {
    let object = |(index, [at, half]): (usize, &[Vec2; 2])| {
        let shape = format!("shape.box = {{ size = [{}, 6, {}], bevel = 0 }}", 2.0 * half.x, 2.0 * half.y);
        format!("{{ name = '{index}', edge_length = 50, at = [{}, 0, {}], parts = [{{ {shape} }}] }}", at.x, at.y)
    };
    Play::of(yard("", &boxes.iter().enumerate().map(object).collect::<Vec<_>>().join(",")))
}

fn length(path: &[Vec3]) -> f32 {
    path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}

#[test]
fn a_path_round_a_wall_is_about_as_short_as_can_be_and_is_walked() {
    let mut play = among(&[[vec2(4.0, 1.0), vec2(0.5, 4.0)]]);
    assert_eq!(play.aim([8.0, 0.0, 0.0]), Progress::Going);
    // By the nearer end, at Z = -3, with no clearance at all.
    let shortest = 2.0 * 3.5f32.hypot(3.0) + 1.0;
    let path = play.explorer.pilot.path.clone();
    assert!((shortest..1.15 * shortest).contains(&length(&path)), "{path:?}");
    assert_eq!(play.go([8.0, 0.0, 0.0], |_| ()), Progress::Idle);
    assert!(play.position().distance(8.0 * Vec3::X) < 0.2);
}

#[test]
fn a_goal_that_is_walled_in_on_a_roof_or_in_the_sky_is_reported_unreachable() {
    let (long, wide) = (vec2(0.2, 2.7), vec2(2.7, 0.2));
    let pen = [[vec2(2.5, 0.0), long], [vec2(7.5, 0.0), long], [vec2(5.0, 2.5), wide], [vec2(5.0, -2.5), wide]];
    let mut play = among(&[&pen[..], &[[vec2(-5.0, 0.0), Vec2::splat(2.0)]]].concat());
    assert_eq!([play.aim([5.0, 0.0, 0.0]), play.aim([-5.0, 3.0, 0.0])], [Progress::Unreachable; 2]);
    play.hold([0.0, 0.0], 10);
    assert_eq!(play.position().xz(), Vec2::ZERO);
    assert_eq!(play.aim([9.0, 0.0, 0.0]), Progress::Going);
    play.explorer.click(&play.studio.session, vec2(0.5, -50.0), 1.0);
    assert_eq!(play.explorer.pilot.progress, Progress::Unreachable);
}

#[test]
fn a_mesh_built_a_step_at_a_time_is_the_one_built_at_once() {
    let play = among(&[[vec2(3.0, 1.0), vec2(0.5, 4.0)], [vec2(-6.0, 6.0), Vec2::ONE]]);
    let (solids, mut whole, mut sliced) = (&play.explorer.game.solids, NavMesh::new(0.0), NavMesh::new(0.0));
    assert!(whole.build(solids, [Vec3::ZERO; 2], || true));
    let frames = (0..).take_while(|_| !sliced.build(solids, [Vec3::ZERO; 2], || false)).count();
    assert!(frames > 5 * whole.built && whole.polygons().count() > 30 && whole.polygons().eq(sliced.polygons()));
}

#[test]
fn a_new_polygon_or_solid_asset_rebuilds_only_its_tiles_and_the_path_goes_round_it() {
    let mut play = Play::of(yard("", ""));
    let replan = |play: &mut Play| {
        let built = play.explorer.pilot.mesh.built;
        play.frame(0.0);
        play.explorer.pilot.work(&play.explorer.game, || true);
        (play.explorer.pilot.mesh.built - built, length(&play.explorer.pilot.path))
    };
    play.aim([9.0, 0.0, 1.0]);
    let (none, straight) = replan(&mut play);
    assert!(none == 0 && straight < 9.2, "{straight}");

    let mut brush = brush_of(&play.studio, &["post"], 1);
    paint(&mut brush, &mut play.studio, &[on_floor(3.0, 3.0)]);
    assert!((1..=9).contains(&replan(&mut play).0));
    play.studio.session.undo();

    let near = scumble_studio::scene::Camera { distance: 6.0, lens: 60.0, ..play.studio.session.view().camera };
    play.studio.session.look(near);
    PolygonEditor::default().create(&mut play.studio.session, "bricks", vec3(4.5, 0.0, 0.5)).unwrap();
    let (rebuilt, round) = replan(&mut play);
    assert!((1..=9).contains(&rebuilt) && round > straight + 0.3, "{rebuilt} {round}");
    play.studio.session.undo();
    assert!((1..=rebuilt).contains(&replan(&mut play).0));
    play.aim([9.0, 0.0, 1.0]);
    assert_eq!(replan(&mut play).1, straight);
}

proptest! {
    #![proptest_config(seeded!(24))]

    #[test]
    fn paths_keep_their_clearance(
        boxes in prop::collection::vec((-7.0f32..7.0, 2.5f32..6.5, 0.1f32..1.5, 0.1f32..1.2), 3..9),
        goal in -4.0f32..4.0,
    ) {
        let boxes: Vec<[Vec2; 2]> = boxes.into_iter().map(|(x, z, wide, deep)| [vec2(x, z), vec2(wide, deep)]).collect();
        let mut play = among(&boxes);
        let goal = vec3(goal, 0.0, 8.6);
        prop_assert_eq!(play.aim(goal), Progress::Going);
        let path = play.explorer.pilot.path.clone();
        let samples = path.windows(2).flat_map(|leg| (0..=200).map(|step| leg[0].lerp(leg[1], step as f32 / 200.0).xz()));
        let gaps = samples.flat_map(|at| boxes.iter().map(move |[middle, half]| ((at - middle).abs() - half).max(Vec2::ZERO).length()));
        let least = gaps.fold(f32::MAX, f32::min);
        prop_assert!(least >= RADIUS, "{least} on {path:?}");
        prop_assert_eq!(play.go(goal, |_| ()), Progress::Idle);
        prop_assert!(play.position().distance(goal) < 0.2);
    }
}
