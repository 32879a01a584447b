//! Checking code against a step's solution, and the views that show how it differs.

use pollster::block_on;
use scumble_lesson::{Cues, Exercise, Lesson, Marker, Verdict};
use scumble_studio::Against;
use scumble_studio::scene::Source;
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, fixture, gpu, studio_for};

const LEVEL: &str = "struct Params {\n/// @range(0, 1) @default(0.1)\nlevel: f32 }";

/// The second step's solution is `vec3f(p.level * pixel.uv.x)`, which is checked at 0.8 and at 0.3.
fn ramp(step: usize) -> (Lesson, Exercise) {
    let lesson = Lesson::read("ramp", &fixture("version-1-lesson")).unwrap();
    let exercise = lesson.exercise(step, &lesson.load_scene().unwrap(), &Source::new).unwrap();
    (lesson, exercise)
}

fn code(params: &str, value: &str) -> String {
    format!("{params}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{\nlet uv = pixel.uv;\nreturn {value};\n}}")
}

fn mark(text: &str) -> Verdict {
    block_on(Marker::new(gpu()).mark(&ramp(1).1, &Source::new(text))).unwrap()
}

#[test]
fn any_way_of_writing_it_passes_whatever_its_defaults_ranges_and_other_parameters() {
    let verdict = mark(&code(LEVEL, "mix(vec3f(p.level), vec3f(0.0), 1.0 - uv.x)"));
    assert!(verdict.has_passed, "{}", verdict.message);
    assert_color(middle(&verdict.evidence.unwrap().picture), [0.4; 3]);
    let narrower = "struct Params { spare: vec3f,\n/// @range(0, 0.5) @default(0.2)\nlevel: f32 }";
    assert!(mark(&code(narrower, "vec3f(uv.x) * p.level")).has_passed);
}

#[test]
fn a_near_miss_or_a_constant_fails_and_is_told_where_and_how() {
    let corner = "vec3f(p.level * uv.x) + select(vec3f(0.0), vec3f(0.3, 0.0, 0.0), all(uv < vec2f(0.2)))";
    for (value, words) in [
        (
            corner,
            "With Level 0.8, 4% of the picture differs, most of all at the top left, by the lino floor. Yours has too much red.",
        ),
        ("vec3f(0.8 * uv.x)", "It matches with Level 0.8. But with Level 0.3 and time 0.5 s"),
        ("vec3f(0.9 * p.level * uv.x)", "Yours is a little too dark."),
        ("vec3f(p.level * (1.0 - uv.x))", "lighter in some places and darker in others"),
        ("vec3f(p.levle)", "Line 6 has a mistake"),
    ] {
        let Verdict { has_passed, message, .. } = mark(&code(LEVEL, value));
        assert!(!has_passed && message.contains(words), "{value}: {message}");
    }
    let renamed = mark(&code("struct Params { height: f32 }", "vec3f(p.height * uv.x)"));
    assert!(renamed.message.ends_with("The check sets `level`, which your `Params` lacks."), "{}", renamed.message);
    assert!(mark(ramp(1).0.steps[1].starter.as_ref().unwrap()).message.ends_with("The code is still as it began."));
}

#[test]
fn a_link_sets_its_slider_as_one_undo_step() {
    let (lesson, exercise) = ramp(0);
    let mut studio = studio_for(exercise.document);
    assert_color(middle(&studio.shot(8)), [0.5; 3]);
    lesson.steps[0].links[0].run(&mut studio, "ramp").unwrap();
    assert_color(middle(&studio.shot(8)), [1.0; 3]);
    lesson.steps[0].links[1].run(&mut studio, "ramp").unwrap();
    assert!(!studio.session.document().entry("ramp").unwrap().is_enabled);
    studio.session.undo();
    assert_color(middle(&studio.shot(8)), [1.0; 3]);
}

#[test]
fn each_cue_of_a_link_builds_on_the_one_before() {
    let mut studio = studio_for(ramp(0).1.document);
    Cues::parse("camera:target=1,2,3;camera:yaw=30;camera:distance=6").unwrap().run(&mut studio, "ramp").unwrap();
    let camera = studio.session.view().camera;
    assert_eq!((camera.target.to_array(), camera.yaw, camera.distance), ([1.0, 2.0, 3.0], 30.0, 6.0));
}

#[test]
fn the_target_is_wiped_against_and_the_difference_marks_just_the_pixels_that_are_wrong() {
    let (_, exercise) = ramp(1);
    let mut studio = studio_for(exercise.document.clone());
    studio.aim_at(Some(("ramp".to_owned(), exercise.solution.clone().unwrap())));
    studio.session.edit("ramp", &code(LEVEL, "vec3f(select(p.level * uv.x, 1.0, uv.y < 0.25))")).unwrap();
    exercise.recreate(0, &mut studio).unwrap();
    studio.compare(Some(Against::Target));
    let wiped = studio.shot(32);
    assert_color(wiped.pixel(8, 2), [0.8 * 8.5 / 32.0; 3]);
    assert_color(wiped.pixel(24, 2), [1.0; 3]);

    studio.show_difference();
    let marked = studio.shot(32);
    for (index, [red, ..]) in marked.pixels.iter().enumerate() {
        assert_eq!(*red > 200, index < 8 * 32, "pixel {index}");
    }
}
