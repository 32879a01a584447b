use scumble_studio::scene::{Clock, Command};
use scumble_tests::pictures::{assert_color, difference, middle};
use scumble_tests::{Bench, swatch, workbench};

const WEEK: f64 = 7.0 * 24.0 * 3600.0;

#[test]
fn the_workbench_holds_for_a_fifth_of_a_second_and_loops_for_ever() {
    let mut studio = workbench();
    let first = studio.at(0.01).shot(160);
    for same in [0.19, 1.01, 43200.01, WEEK + 0.1, -0.9] {
        assert!(studio.at(same).shot(160) == first, "at {same}");
    }
    let second = studio.at(0.21).shot(160);
    assert!(difference(&first, &second).changed > 0.03);
    assert!(studio.at(WEEK + 0.21).shot(160) == second);
}

#[test]
fn shaders_get_floor_of_rate_times_time_modulo_rate() {
    let mut studio =
        swatch("#fff").with("show", "fn screen(pixel: Pixel) -> vec3f { return vec3f(f32(held_frame()) / 12.0); }");
    for (rate, seconds, frame) in [(5, 0.6, 3), (5, 0.999, 4), (2, 7.5, 1), (12, 43200.95, 11), (10, 0.3, 3)] {
        studio.session.apply(Command::Rate(rate)).unwrap();
        assert_color(middle(&studio.at(seconds).shot(4)), [f64::from(frame) / 12.0; 3]);
    }
    assert!(studio.session.apply(Command::Rate(13)).is_err() && studio.session.apply(Command::Rate(1)).is_err());
}

#[test]
fn stepping_visits_every_held_frame_once_even_after_a_week() {
    for rate in 2..=12 {
        let mut clock = Clock { seconds: WEEK, is_paused: false };
        for step in 1..=3 * rate {
            clock.step(rate);
            assert_eq!((clock.moment(rate).held_frame, clock.is_paused), (step % rate, true));
        }
    }
}

#[test]
fn a_cycle_keeps_its_pace_across_the_wrap_of_continuous_time() {
    let mut studio = swatch("#fff").with("show", "fn screen(pixel: Pixel) -> vec3f { return vec3f(cycle(7.0)); }");
    // The wrap at an hour holds 514 turns of about 7 seconds.
    for (seconds, phase) in [(3599.0, 1.0 - 514.0 / 3600.0), (3601.0, 514.0 / 3600.0), (WEEK + 3.5, 0.4997)] {
        assert_color(middle(&studio.at(seconds).shot(4)), [phase; 3]);
    }
}

#[test]
fn an_idle_scene_asks_for_five_frames_a_second_and_none_when_paused() {
    let frames_in_a_second = |studio: &mut scumble_studio::Studio| {
        studio.shot(4);
        let draw_if_stale = |_: &u32| {
            studio.session.advance(1.0 / 20.0);
            studio.is_stale() && studio.shot(4).width == 4
        };
        (0..20).filter(draw_if_stale).count()
    };
    let mut studio = swatch("#fff").with_built_in("brush", "");
    assert_eq!(frames_in_a_second(&mut studio), 5);
    let mut studio = studio
        .with("moving", "fn now() -> f32 { return cycle(2.0); } fn screen(p: Pixel) -> vec3f { return vec3f(now()); }");
    assert_eq!(frames_in_a_second(&mut studio), 20);
    studio.session.clock.is_paused = true;
    assert_eq!(frames_in_a_second(&mut studio), 0);
}

#[test]
fn scrubbing_pauses_on_a_held_frame_of_the_present_second() {
    let mut studio = swatch("#fff");
    studio.at(41.3).scrub_to(4);
    assert_eq!(studio.session.clock, Clock { seconds: 41.8, is_paused: true });
    assert_eq!((studio.timeline().stop, studio.timeline().stops, studio.timeline().seconds()), (4, 5, 0.8));
}
