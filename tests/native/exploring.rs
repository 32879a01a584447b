//! What the mascot does to the built-in scenes, and what they do to it.

use glam::{Vec3, vec3};
use scumble_explore::mascot::Doing;
use scumble_explore::navigation::Progress;
use scumble_explore::{Explorer, Track};
use scumble_studio::scene::TriggerSpot;
use scumble_studio::{Session, Studio, ToolKind};
use scumble_tests::pictures::{assert_snapshot, difference, linear, luminance};
use scumble_tests::play::Play;
use scumble_tests::rooms::reopened;
use scumble_tests::worlds::World;
use scumble_tests::{Bench, built_in, studio_for};

fn open(scene: &str) -> Studio {
    studio_for(built_in(scene))
}

fn only(scene: &str, ids: &[&str]) -> Play {
    let mut studio = open(scene);
    studio.session.enable_only(ids).unwrap();
    Play::of(studio)
}

#[test]
fn every_scene_but_the_workbench_is_explored_and_left_as_it_was() {
    assert!(!open("workbench").session.tools().contains(&ToolKind::Explore));
    for scene in ["grove", "hillside", "lagoon", "paper-rooms"] {
        let mut studio = open(scene);
        studio.session.enable_only(&[]).unwrap();
        let (before, document, mut play) = (studio.shot(96), studio.session.document().clone(), Play::of(studio));
        let start = play.position();
        assert_eq!(play.studio.session.tools().last(), Some(&ToolKind::Explore));
        play.hold([0.0, 0.0], 30);
        assert!(play.explorer.game.states.leaf == Doing::Idle && play.position().distance(start) < 0.05, "{scene}");
        assert!(play.studio.shot(96) != before);
        assert_eq!(reopened(&play.studio).session.view().camera, document.opens_at.camera);
        play.studio.session.dismiss_figures();
        assert!(play.studio.shot(96) == before && *play.studio.session.document() == document, "{scene}");
    }
}

#[test]
fn swimming_across_the_pool_makes_a_wake_and_it_climbs_out() {
    let mut play = only("lagoon", &["ripples"]);
    play.studio.tune("ripples", "breeze=0").session.clear_strokes().unwrap();
    assert_eq!(play.go([1.0, 1.25, 7.0], |_| ()), Progress::Idle);
    assert_eq!(play.explorer.game.states.branch()[2], Doing::Swimming);
    let ripples = play.studio.field("ripples");
    let roughness = |x: f32, z: f32| (0..10).map(|step| ripples.at(x, z + 0.1 * step as f32).x.abs()).sum::<f32>();
    assert!(roughness(0.0, 6.5) > 0.02 && roughness(0.0, 6.5) > 20.0 * roughness(7.0, 4.0), "{}", roughness(0.0, 6.5));
    assert_eq!(play.go([1.5, 1.4, -1.2], |_| ()), Progress::Idle);
    assert!(play.explorer.game.states.is_in(Doing::Grounded) && play.position().y > 1.39);
}

#[test]
fn a_crate_blows_it_back_and_blackens_it_and_the_jellyfish_zaps_it() {
    let mut play = only("lagoon", &["soot", "zap"]);
    let coat = |play: &mut Play| {
        play.studio.session.show("albedo").unwrap();
        let (picture, head) = (play.studio.shot(256), play.explorer.game.posed_figures(1.0).poses[2]);
        luminance(linear(play.studio.seen(&picture, head.transform_point3(vec3(0.0, 0.6, 0.0)))))
    };
    play.hold([0.0, 0.0], 70);
    let (clean, middle) = (coat(&mut play), vec3(-2.1, 2.0, 0.1));
    play.go(middle, |_| ());
    let touched = play.position();
    assert_eq!(play.explorer.game.states.leaf, Doing::Blown);
    assert_eq!(play.studio.session.document().triggers[0].spot, TriggerSpot::Object("crate".to_owned()));
    play.hold([0.0, 0.0], 70);
    assert!(play.position().distance(middle) > touched.distance(middle) + 2.0, "{touched} to {}", play.position());
    assert!(coat(&mut play) < 0.2 * clean);

    play.hold([0.0, 0.0], 120);
    play.go([5.2, 1.25, 5.6], |_| ());
    assert_eq!(play.explorer.game.states.leaf, Doing::Zapped);
    play.hold([0.0, 0.0], 12);
    play.studio.session.show("final").unwrap();
    assert_snapshot("explore-zapped", &play.studio.shot(256));
    play.hold([0.0, 0.0], 300);
    assert!(play.explorer.game.states.is_in(Doing::Free));
}

#[test]
fn walking_bends_grass_and_restores_the_grove_and_each_shrine_restores_its_part() {
    let mut play = only("grove", &["restoration", "grass"]);
    play.studio.session.clear_strokes().unwrap();
    let life = |play: &mut Play, places: [[f32; 2]; 3]| {
        let mask = play.studio.field("mask");
        places.map(|[x, z]| mask.at(x, z).x > 0.5)
    };
    play.hold([1.0, 0.0], 60);
    assert_eq!(life(&mut play, [[-1.0, 13.6], [1.5, 13.6], [1.5, 11.0]]), [true, true, false]);
    assert!(play.studio.field("trampled").at(play.position().x, 14.2).y > 0.3);
    assert!(play.studio.session.undo() && play.studio.session.document().strokes.is_empty());

    let parts = [[-9.0, 12.0], [16.0, 3.0], [-10.0, -15.0]];
    play.explorer.restart(&mut play.studio.session);
    // Straight on from the start.
    play.hold([0.0, -1.0], 50);
    for (lit, next) in [(1, Some([7.4, 0.3, 1.0])), (2, Some([5.5, 0.3, -9.5])), (3, None)] {
        play.hold([0.0, 0.0], 140);
        assert_eq!(play.explorer.game.shrines(), [lit, 3]);
        assert_eq!(life(&mut play, parts), [true, lit > 1, lit > 2]);
        next.inspect(|next| assert_eq!(play.go(*next, |_| ()), Progress::Idle));
    }
    // Dabs that miss a texel are merged into one step, in other batches when reopening, which rounds differently.
    let again = reopened(&play.studio).at(play.studio.session.clock.seconds).field("mask").values;
    let live = play.studio.field("mask").values;
    assert!(again.len() == live.len() && again.iter().zip(&live).all(|(a, b)| a.abs_diff_eq(*b, 1e-4)));
    assert!(play.studio.session.undo() && play.studio.session.document().strokes.is_empty());
}

#[test]
fn nearing_a_door_opens_the_next_room_and_every_plan_can_be_crossed_both_ways() {
    let mut play = only("paper-rooms", &["fold"]);
    let room = |play: &Play| play.studio.session.room().unwrap();
    let door = |play: &Play, number: u32| play.studio.session.room_row().unwrap().doors_of(number).unwrap()[1];
    let (first, count) = (room(&play), play.studio.session.rooms().unwrap().plans.len() as u32);
    for number in first..first + count {
        assert_eq!(play.go(door(&play, number), |_| ()), Progress::Idle, "{number} at {}", play.position());
        play.hold([0.0, 0.0], 130);
        assert_eq!(room(&play), number + 1);
        assert!(play.position().distance(door(&play, number)) < 0.5, "{} {}", play.position(), door(&play, number));
        assert!(play.studio.room_node(number + 2).is_some_and(|ahead| !ahead.meshes.is_empty()));
    }
    let last = room(&play) - 1;
    assert_eq!(play.go(play.studio.session.room_row().unwrap().doors_of(last).unwrap()[0], |_| ()), Progress::Idle);
    assert_eq!(room(&play), last);
}

#[test]
fn among_rooms_the_keys_go_along_the_walls_and_it_cannot_stray_behind_them() {
    let mut play = only("paper-rooms", &[]);
    let start = play.position();
    play.hold([1.0, 0.0], 15);
    assert!(play.position().x > start.x + 0.5 && (play.position().z - start.z).abs() < 0.01);
    play.explorer.game.mascot.body.position = vec3(0.0, 0.0, 0.5);
    for way in [[1.0, 0.0], [0.0, -1.0]] {
        play.hold(way, 240);
        assert!(play.position().x < 7.1 && play.position().z > -7.1, "{}", play.position());
    }
}

#[test]
fn areas_stream_round_it() {
    let mut play = only("lagoon", &[]);
    let loaded = |play: &Play| play.studio.session.zones().iter().filter(|zone| zone.is_loaded).count();
    assert_eq!(loaded(&play), 0);
    play.hold([0.0, 1.0], 900);
    assert!(play.position().z > 25.0 && loaded(&play) > 0, "{}", play.position());
}

#[test]
fn a_technique_is_edited_in_mid_stride_and_undone_apart_from_the_walk() {
    let mut play = only("grove", &["restoration"]);
    let strokes = play.studio.session.document().strokes.len();
    play.hold([1.0, 0.0], 20);
    let id =
        play.studio.session.add("red", "fn screen(pixel: Pixel) -> vec3f { return vec3f(1.0, 0.0, 0.0); }").unwrap();
    play.hold([1.0, 0.0], 20);
    assert_eq!(play.studio.shot(8).pixel(4, 4), [255, 0, 0, 255]);
    assert!(play.studio.session.undo() && play.studio.session.document().entry(&id).is_ok());
    assert!(play.studio.session.undo() && play.studio.session.document().entry(&id).is_err());
    assert_eq!(play.studio.session.document().strokes.len(), strokes + 1);
}

#[test]
fn a_drag_during_a_walk_is_one_step_and_undo_stops_the_walk() {
    let mut play = only("grove", &["restoration"]);
    let opening = play.studio.session.document().clone();
    play.aim([8.0, 0.0, 13.0]);
    for tick in 0..60 {
        play.frame(1.0 / 60.0);
        play.studio.tune("restoration", &format!("glow={}", tick as f32 / 30.0));
    }
    assert!(play.studio.session.undo() && play.studio.session.document().stack == opening.stack);
    let place = play.position();
    play.hold([0.0, 0.0], 30);
    assert!(play.studio.session.can_redo() && play.position().distance(place) < 0.01);
}

#[test]
fn scrubbing_leaves_it_where_it_is_and_switching_scenes_gives_the_camera_back() {
    let mut play = only("hillside", &[]);
    play.aim([8.0, 0.0, 13.0]);
    play.hold([0.0, 0.0], 20);
    let place = play.position();
    play.studio.session.clock.is_paused = true;
    for seconds in [3.0, 1.0, 5.0] {
        play.studio.at(seconds);
        play.frame(0.1);
    }
    assert_eq!(play.position(), place);
    let hillside = play.studio.open(Session::new(built_in("workbench")));
    play.studio.open(hillside);
    assert_eq!(play.studio.session.view().camera, play.studio.session.opening_view().0);
}

/// Played live, at an uneven rate, with the keys and by a click.
fn record(scene: &str, ids: &[&str], goal: Vec3) -> (Track, Vec3) {
    let mut play = only(scene, ids);
    play.explorer.record(&mut play.studio.session);
    play.explorer.jumps = true;
    play.hold([1.0, -1.0], 25);
    play.aim(goal);
    for frame in 0..110 {
        play.frame([0.007, 0.09, 0.03][frame % 3]);
        play.explorer.pilot.work(&play.explorer.game, || true);
    }
    (Track::parse(&play.explorer.recording.take().unwrap().to_string()).unwrap(), play.position())
}

#[test]
fn a_replay_is_the_same_at_30_and_144_frames_a_second_and_as_it_was_played() {
    let scenes: [(_, &[_], _); 3] = [
        ("lagoon", &["ripples", "water", "soot"], vec3(-2.1, 2.0, 0.1)),
        ("grove", &["restoration"], vec3(7.4, 0.3, 1.0)),
        ("paper-rooms", &["fold"], vec3(8.0, 0.0, -2.0)),
    ];
    for (scene, ids, goal) in scenes {
        let (track, end) = record(scene, ids, goal);
        let [slow, quick] = [30, 144].map(|rate| {
            let mut play = only(scene, ids);
            play.explorer = Explorer::playing(&mut play.studio.session, track.clone()).unwrap();
            for frame in 1..=7 * rate {
                let seconds = (f64::from(frame) / f64::from(rate)).min(track.seconds());
                play.studio.session.advance(seconds - play.studio.session.clock.seconds);
                play.studio.session.clock.seconds = seconds;
                play.explorer.advance(&mut play.studio.session);
            }
            assert_eq!(play.position(), end, "{scene}");
            play.studio.session.settle();
            let strokes: Vec<_> = play.studio.session.document().strokes.newest().cloned().collect();
            (play.explorer.game.posed_figures(1.0).poses, strokes, play.studio.shot(96))
        });
        assert!(slow == quick, "{scene}: {:?}", difference(&slow.2, &quick.2));
    }
}

#[test]
fn no_walk_leaves_the_rooms_and_the_paths_between_their_doors() {
    for seed in 0..4 {
        let mut studio = scumble_tests::studio_for(built_in("paper-rooms"));
        studio.session.go_to_room(2).unwrap();
        let (mut play, mut random) = (Play::of(studio), fastrand::Rng::with_seed(seed));
        for _ in 0..30 {
            // The first holds one key down, and the others wander and jump.
            play.explorer.jumps = seed > 0 && random.bool();
            play.hold([1.0, if seed > 0 { random.f32() * 4.0 - 2.0 } else { 0.0 }], 10);
            let (rooms, at) = (play.studio.session.room_row().unwrap(), glam::Vec3Swizzles::xz(play.position()));
            let is_in = |number: u32| {
                let outside = scumble_studio::geometry::polygon::distance_to_outline(&rooms.outline_of(number), at);
                let [from, to] = [rooms.doors_of(number).unwrap()[1], rooms.doors_of(number + 1).unwrap()[0]];
                let (least, most) = (from.z.min(to.z) - 0.4, from.z.max(to.z) + 0.4);
                outside < 0.3 || (from.x..to.x).contains(&at.x) && (least..most).contains(&at.y)
            };
            assert!(is_in(rooms.at) || is_in(rooms.at - 1), "{seed}: at {at} in room {}", rooms.at);
        }
        assert!(seed > 0 || play.studio.session.room().unwrap() > 2);
    }
}
