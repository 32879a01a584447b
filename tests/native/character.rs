//! The mascot by itself: its states, its springs, its body and its tracks.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use proptest::prelude::*;
use scumble_explore::machine::{Chart, Machine};
use scumble_explore::mascot::{Damage, Doing, Mascot};
use scumble_explore::springs::{Chain, Spring, stretched};
use scumble_explore::{Effect, Input, RADIUS, Track, TrackError};
use scumble_tests::play::Play;
use scumble_tests::seeded;
use scumble_tests::sets::yard;

fn after(leaf: Doing, jumps: bool, damage: Option<Damage>) -> (Doing, Mascot) {
    let (mut machine, mut mascot) = (Machine::new(leaf), Mascot::at(Vec3::ZERO, 0.0));
    mascot.sense(Input::new(Vec2::ZERO, jumps), damage);
    machine.tick(&mut mascot);
    (machine.leaf, mascot)
}

#[test]
fn damage_beats_a_simultaneous_jump() {
    for leaf in [Doing::Idle, Doing::Run, Doing::Float, Doing::Paddle] {
        assert_eq!(after(leaf, true, None).0, Doing::Jump);
        assert_eq!(after(leaf, true, Some(Damage::Zap(Vec3::X))).0, Doing::Zapped);
        let (state, mascot) = after(leaf, true, Some(Damage::Blast(Vec3::X)));
        assert!(state == Doing::Blown && mascot.body.velocity.x < -1.0 && mascot.soot == 1.0);
    }
    assert_eq!(after(Doing::Dizzy, true, Some(Damage::Blast(Vec3::X))).0, Doing::Dizzy);
}

fn active(chart: &Chart) -> Vec<String> {
    chart.is_active.then(|| chart.name.clone()).into_iter().chain(chart.children.iter().flat_map(active)).collect()
}

#[test]
fn the_diagrams_follow_both_characters_and_the_bird_keeps_up() {
    let mut play = Play::of(yard("", ""));
    let branches = |play: &Play| play.explorer.game.charts().map(|chart| active(&chart).join(" "));
    play.hold([1.0, 0.0], 90);
    assert_eq!(branches(&play), ["Mascot Free Grounded Run", "Bird Calm Follow"]);
    let bird = |play: &Play| play.explorer.game.posed_figures(1.0).poses[18].w_axis.truncate() - play.position();
    assert!(play.position().x > 5.0 && bird(&play).length() < 3.0);
    play.hold([0.0, 0.0], 300);
    assert_eq!(branches(&play), ["Mascot Free Grounded Idle", "Bird Calm Resting Perch"]);
    assert!(bird(&play).distance(1.4 * Vec3::Y) < 0.25, "{}", bird(&play));
    play.explorer.jumps = true;
    play.hold([0.0, 0.0], 5);
    assert_eq!(branches(&play), ["Mascot Free Airborne Jump", "Bird Calm Follow"]);
}

#[test]
fn a_jiggles_peaks_shrink_as_theory_says() {
    let mut spring = Spring { value: Vec3::ZERO, velocity: 8.0 * Vec3::Y };
    let mut tick = || {
        spring.tick(Vec3::ZERO, 20.0, 0.25);
        spring.value.y
    };
    let heights: Vec<f32> = (0..70).map(|_| tick()).collect();
    // The top of the parabola through three samples.
    let top = |it: &[f32]| it[1] - (it[2] - it[0]).powi(2) / (8.0 * (it[0] - 2.0 * it[1] + it[2]));
    let peaks: Vec<f32> = heights.windows(3).filter(|it| it[1] > it[0] && it[1] > it[2]).map(top).collect();
    let expected = (-TAU * 0.25 / (1.0f32 - 0.0625).sqrt()).exp();
    assert!(peaks.len() >= 3 && peaks.windows(2).all(|it| (it[1] / it[0] - expected).abs() < 0.002), "{peaks:?}");
}

#[test]
fn through_a_jump_and_its_landing_the_body_changes_shape_but_not_volume_and_the_tail_not_length() {
    let mut play = Play::of(yard("", ""));
    let (volume, mut heights) = (play.explorer.game.posed_figures(1.0).poses[1].determinant(), Vec::new());
    play.explorer.jumps = true;
    for tick in 0..90 {
        play.hold([if tick % 40 < 20 { 1.0 } else { -1.0 }, 0.0], 1);
        let poses = play.explorer.game.posed_figures(1.0).poses;
        assert!((poses[1].determinant() / volume - 1.0).abs() < 1e-4);
        assert!(poses[13..18].windows(2).all(|it| (it[0].w_axis.distance(it[1].w_axis) - 0.1).abs() < 1e-4));
        heights.push(poses[1].y_axis.length() / volume.cbrt());
    }
    assert!(heights[..20].iter().any(|it| *it > 1.25) && heights[40..].iter().any(|it| *it < 0.8), "{heights:?}");
}

#[test]
fn every_switch_and_slider_changes_the_pose_and_none_changes_the_way() {
    let perform = |tune: &dyn Fn(&mut scumble_explore::Animation)| {
        let crate_ = r#"{ name = "crate", trigger = 0, at = [5, 0.5, 0], parts = [{ shape.box.size = [1, 1, 1] }] }"#;
        let mut play = Play::of(yard("stack = [{ technique = 'soot' }]", crate_));
        tune(&mut play.explorer.animation);
        play.explorer.jumps = true;
        let mut second = || {
            play.hold([1.0, 0.0], 9);
            play.explorer.game.posed_figures(1.0).poses
        };
        ((0..14).map(|_| second()).collect::<Vec<_>>(), play.position())
    };
    let (usual, end) = perform(&|_| ());
    for effect in Effect::ALL {
        let (index, dials) = (effect as usize, effect.dials());
        let off = perform(&|it| it.switches[index] = false);
        let ends = [0, 1].map(|which| perform(&|it| it.values[index][which] = dials[which].track[1]));
        for (poses, position) in ends.into_iter().chain([off]) {
            assert!(poses != usual && position == end && poses.concat().iter().all(|it| it.is_finite()), "{effect:?}");
        }
    }
}

#[test]
fn it_climbs_a_kerb_is_stopped_by_a_wall_and_jumps_onto_a_box() {
    let block = |x: f32, height: f32| {
        format!(
            "{{ name = 'at {x}', at = [{x}, 0, 0], parts = [{{ shape.box = {{ size = [2, {}, 9], bevel = 0 }} }}] }}",
            2.0 * height
        )
    };
    let mut play = Play::of(yard("", &[block(2.0, 0.3), block(4.0, 1.2), block(6.0, 4.0)].join(",")));
    play.hold([1.0, 0.0], 90);
    assert!(play.position().distance(vec3(3.0 - RADIUS, 0.3, 0.0)) < 0.01, "{}", play.position());
    play.explorer.jumps = true;
    play.hold([1.0, 0.0], 120);
    assert!(play.position().distance(vec3(5.0 - RADIUS, 1.2, 0.0)) < 0.01, "{}", play.position());
}

#[test]
fn a_track_with_a_mistake_is_refused_by_its_line() {
    let problem = |lines: &str| Track::parse(&format!("scumble track 1\n# A comment\n{lines}")).unwrap_err();
    for line in ["30 0", "30 0 2", "-1 0 0", "3 NaN 0", "3 0 0 fly", "3 0 0 jump jump", "1.5 0 0"] {
        assert_eq!(problem(line), TrackError::Line(3), "{line}");
    }
    assert_eq!([problem("room 0"), problem("1 0 0\nroom 2")], [TrackError::Room(3), TrackError::Room(4)]);
    assert_eq!(problem("36000 0 0\n99999999999999 0 0").to_string(), "line 4: a track is limited to 10 minutes");
    assert_eq!([Track::parse(""), Track::parse("30 0 0")], [Err(TrackError::NotATrack), Err(TrackError::NotATrack)]);
    assert_eq!(Track::parse("scumble track 2"), Err(TrackError::Version(2)));
    let inputs = vec![Input::new(vec2(0.5, -1.0), true); 2];
    assert_eq!(Track::parse("\n Scumble  track 1\nroom\t3\n2 .5 -1 Jump # up\n"), Ok(Track { room: Some(3), inputs }));
}

proptest! {
    #![proptest_config(seeded!(64))]

    #[test]
    fn jiggle_keeps_volume(x in -2.0f32..2.0) {
        let scale = stretched(x);
        prop_assert!((scale.element_product() - 1.0).abs() < 1e-5 && (scale.y.ln() - x).abs() < 1e-5);
    }

    #[test]
    fn the_tail_keeps_its_length_however_it_is_shaken(
        roots in prop::collection::vec(prop::array::uniform3(-3.0f32..3.0), 1..40),
        stiffness in 0.05f32..1.0,
        drag in 0.05f32..1.0,
    ) {
        let mut tail = Chain::at(Vec3::ZERO);
        for root in roots.into_iter().map(Vec3::from) {
            tail.tick(root, Vec3::NEG_Z, Quat::from_rotation_x(0.3), stiffness, drag);
            let joints = [&[root], &tail.points[..]].concat();
            prop_assert!(joints.windows(2).all(|link| (link[0].distance(link[1]) - 0.1).abs() < 1e-5));
        }
    }

    #[test]
    fn a_track_reads_back_exactly(
        runs in prop::collection::vec((1usize..5, -1.0f32..1.0, -1.0f32..1.0, any::<bool>()), 0..20),
        room in prop::option::of(1u32..9999),
    ) {
        let inputs = runs.into_iter().flat_map(|(ticks, x, z, jumps)| vec![Input::new(vec2(x, z), jumps); ticks]);
        let track = Track { room, inputs: inputs.collect() };
        prop_assert_eq!(Track::parse(&track.to_string()), Ok(track));
    }

    #[test]
    fn no_text_makes_the_track_parser_panic(text in "(scumble track 1\n)?([0-9 .#-]|jump|room|\n|é){0,40}") {
        prop_assert!(Track::parse(&text).map_or(true, |track| track.inputs.len() <= Track::MAX_TICKS));
    }
}
