//! The budget on loops, and the trial that finds those which spend it.

use scumble_studio::scene::Source;
use scumble_studio::{Capture, Limits, Studio, catalogue};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, UNLIT, swatch};

/// Reading it cannot tell that it never ends.
const STUCK: &str = "var t = 0.0; while t < 1.0 { t += min(t, 0.1); }";

fn screen(statements: &str) -> String {
    format!(
        "struct Params {{\n/// @default(0.25)\nstride: f32 }}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{ var sum = 0.0; {statements} return vec3f(sum); }}"
    )
}

fn stopped(studio: &Studio) -> Vec<String> {
    let text = &studio.session.document().entry("it").unwrap().source.text;
    studio
        .warnings("it")
        .into_iter()
        .inspect(|found| assert!(found.message.contains("budget of 20000 turns")))
        .map(|found| text[found.span].to_owned())
        .collect()
}

#[test]
fn honest_loops_run_to_their_ends() {
    for statements in [
        "for (var y = -16; y <= 16; y++) { for (var x = -16; x <= 16; x++) { sum += 0.5 / 1089.0; } }",
        "let r = i32(64.0 * p.stride); for (var y = -r; y <= r; y++) { for (var x = -r; x <= r; x++) { sum += 0.5 / 1089.0; } }",
        "for (var i = 0; i < 128; i++) { if sum > 9.0 { break; } for (var octave = 0; octave < 8; octave++) { sum += 0.5 / 1024.0; } }",
        "var i = 0; loop { sum += 0.5 / 16384.0; continuing { i++; break if i == 16384; } }",
    ] {
        let mut studio = swatch("#fff").with("it", &screen(statements));
        assert_color(middle(&studio.shot(4)), [0.5; 3]);
        assert_eq!(stopped(&studio), [""; 0]);
    }
}

#[test]
fn a_runaway_loop_is_found_and_cut_short_in_every_kind_of_hook() {
    for text in [
        "fn screen(x: Pixel) -> vec3f { STUCK return vec3f(t); }",
        "fn vertex(v: Vertex) -> Vertex { STUCK var out = v; out.position.y += t; return out; }",
        "fn surface(s: Surface) -> Surface { STUCK var out = s; out.albedo.r = t; return out; }",
        "fn light(l: Light, s: Surface) -> vec3f { STUCK return vec3f(t); }",
        "fn inner() -> f32 { STUCK return t; }\nfn shade(c: vec3f, s: Surface) -> vec3f { return c + inner(); }",
        "//! @field(a, size = 8, replay = 4)\nfn simulate(cell: Cell) -> vec4f { STUCK return vec4f(t); }",
        "//! @draw(ball, count = 256, scatter = 1)\nfn place(i: Instance) -> Instance { STUCK var out = i; out.radius = t; return out; }",
    ] {
        let mut studio = swatch("#fff").with("it", &text.replace("STUCK", STUCK));
        studio.shot(16);
        assert_eq!(stopped(&studio), ["while t < 1.0"], "{text}");
    }
}

#[test]
fn no_way_of_writing_a_loop_escapes_the_guard() {
    let called_often = format!(
        "fn f() -> f32 {{ var a = 0.0; for (var i = 0; i < 1000; i++) {{ a += 1.0; }} return a; }}\n{}",
        screen(&"sum += f();".repeat(30))
    );
    let through_calls = |statements: &str| {
        let f = "fn f() -> f32 { var a = 0.0; for (var i = 0; i < 100; i++) { a += 1.0; } return a; }";
        format!("{}\nfn g() -> f32 {{ return f() + f(); }}\n{f}", screen(statements))
    };
    // Loops that follow one another add up, and do not multiply.
    let in_turn = through_calls("for (var j = 0; j < 100; j++) { sum += 1.0; } sum += g() + g();");
    assert!(!Source::new(&in_turn).checked.unwrap().has_guarded_loops());
    for text in [
        screen("var ptr = 0; while ptr < 10 { sum += 1.0; }"),
        screen("for (var i = 0; i < 10; i++) { (i) = 0; }"),
        screen("for (var i = 0; i < 10; i++) { let at = &(i); *at = 0; }"),
        called_often,
        through_calls("for (var j = 0; j < 7; j++) { sum += g(); }"),
        screen("for (var i = 0; i < 40; i++) { for (var j = 0; j < 40; j++) { sum += 1.0; } }"),
        screen("for (var i = 0; i < 700; i++) { sum += 1.0; } for (var j = 0; j < 700; j++) { sum += 1.0; }"),
    ] {
        assert!(Source::new(&text).checked.unwrap().has_guarded_loops(), "{text}");
    }
    for (id, text) in catalogue::techniques() {
        assert!(!Source::new(text).checked.unwrap().has_guarded_loops(), "{id}");
    }
}

#[test]
fn only_the_guilty_loops_are_blamed() {
    let inner_is_honest = "var t = 0.0; while t < 1.0 { for (var i = 0; i < 3; i++) { t *= 2.0; } }";
    let outer_is_honest = "for (var i = 0; i < 2; i++) { var s = 0.0; while s < 2.0 { s *= 2.0; } sum += 0.25; }";
    let mut studio = swatch("#fff").with("it", &screen(&format!("{inner_is_honest} {outer_is_honest}")));
    assert_color(middle(&studio.shot(4)), [0.5; 3]);
    assert_eq!(stopped(&studio), ["while t < 1.0", "while s < 2.0"]);
}

#[test]
fn a_value_that_makes_a_loop_run_away_never_reaches_the_picture_untried() {
    let mut studio =
        swatch("#fff").with("it", &screen("for (var t = 0.0; t < 1.0; t += p.stride) { sum += 1.0 / 128.0; }"));
    let drawn_without_building = |studio: &mut Studio| {
        let capture = Capture::new(studio.gpu(), [4, 4].into()).unwrap();
        studio.draw(&capture.view, Limits::NONE);
        middle(&pollster::block_on(capture.read()).unwrap())
    };
    assert_color(drawn_without_building(studio.tune("it", "stride=0")), [4.0 / 128.0; 3]);
    assert_color(middle(&studio.shot(4)), [0.5; 3]);
    assert_eq!(stopped(&studio).len(), 1);
    assert_color(middle(&studio.tune("it", &format!("stride={}", 1.0 / 128.0)).shot(4)), [1.0; 3]);
    assert_eq!(stopped(&studio), [""; 0]);
}

#[test]
fn a_materials_own_value_is_tried_too() {
    let text = "struct Params {\n/// @default(1)\nstride: f32 }\nfn shade(c: vec3f, s: Surface, p: Params) -> vec3f { var t = 0.0; while t < 1.0 { t += p.stride; } return c * t; }";
    let mut studio = swatch("#fff").with("it", text);
    studio.session.set("it", "stride", "0", Some("paint")).unwrap();
    studio.shot(4);
    assert_eq!(stopped(&studio).len(), 1);
}

#[test]
fn a_loop_that_slips_past_the_trial_still_ends_at_the_budget_and_spends_no_other_hooks() {
    // The trial's inputs are never this bright.
    let hidden = "fn surface(s: Surface) -> Surface { var turns = 0.0; while s.albedo.r >= 1.0 + min(turns, 0.0) { turns += 1.0; if turns < 0.0 { break; } }
                  var out = s; out.albedo = vec3f(turns / 40000.0); return out; }";
    let after =
        "fn shade(c: vec3f, s: Surface) -> vec3f { var out = c; while out.g < 0.74 { out.g += 0.125; } return out; }";
    let mut studio = swatch("#fff").with("it", hidden).with("unlit", UNLIT).with("after", after);
    assert_color(middle(&studio.shot(4)), [0.5, 0.75, 0.5]);
}

#[test]
fn a_loop_that_spends_its_budget_only_on_real_vertices_or_instances_says_so() {
    let spin = "fn spin(is_long: bool) -> f32 { var t = 0.0; for (var j = 0; j < 2; j++) { t += 1e-9; }
for (var i = 0; i < select(2, 30000, is_long); i++) { t += 1e-9; } return t; }";
    // Made-up vertices are under 1 metre high, and there are 256 made-up instances.
    let vertex = "fn vertex(v: Vertex) -> Vertex { var o = v; o.position.y += spin(v.position.y > 2.0); return o; }";
    let place = "fn place(i: Instance) -> Instance { var o = i; o.position.y = 4.0 + spin(i.count == 3u); return o; }";
    for (height, count, hook, expected) in [(3, 0, vertex, 1), (0, 0, vertex, 0), (0, 3, place, 1), (0, 2, place, 0)] {
        let floor = format!(
            "objects = [{{ name = 'a', at = [0, {height}, 0], parts = [{{ shape.box.size = [2, 0.1, 2] }}] }}]"
        );
        let header = if count > 0 { format!("//! @draw(quad, count = {count})\n") } else { String::new() };
        let mut studio =
            scumble_tests::scene(&format!("camera = {{ target = [0, 3, 0], pitch = 30, distance = 12 }}\n{floor}"))
                .with("it", &format!("{header}{spin}\n{hook}"));
        assert_eq!(stopped(&studio).len(), 0);
        pollster::block_on(studio.watch_loops([16, 16].into())).unwrap();
        assert_eq!(stopped(&studio), vec!["for (var i = 0; i < select(2, 30000, is_long); i++)"; expected], "{hook}");
        assert_eq!(studio.rows().iter().filter(|row| row.is_cut_short).count(), expected, "{hook}");
    }
}

#[test]
fn a_loop_that_spends_its_budget_only_on_the_real_scene_says_so() {
    // The floor is the brightest red there is, which no made-up input comes near.
    let spin = "fn spin(c: vec3f) -> f32 { var t = 0.0; let is_red = c.r > 0.9 && c.g + c.b < 0.001;
for (var i = 0; i < select(2, 30000, is_red); i++) { t += 1e-5; } return t; }";
    for hooks in [
        "fn surface(s: Surface) -> Surface { var out = s; out.gloss = spin(s.albedo); return out; }",
        "fn screen(x: Pixel) -> vec3f { return vec3f(spin(x.color)); }",
        "fn first(x: Pixel) -> vec4f { return vec4f(spin(x.color)); }\nfn screen(x: Pixel) -> vec3f { return pass_at(x.uv).rgb; }",
    ] {
        let header = if hooks.contains("first") { "//! @pass(first)\n" } else { "" };
        for (floor, expected) in [("#f00", 1), ("#0f0", 0)] {
            let mut studio = swatch(floor).with("unlit", UNLIT).with("it", &format!("{header}{spin}\n{hooks}"));
            assert_eq!(stopped(&studio).len(), 0);
            pollster::block_on(studio.watch_loops([16, 1].into())).unwrap();
            assert_eq!(
                stopped(&studio),
                vec!["for (var i = 0; i < select(2, 30000, is_red); i++)"; expected],
                "{hooks}"
            );
        }
    }
}

#[test]
fn an_endless_loop_is_cut_short_and_goes_on_to_the_return_after_it() {
    for code in [
        "loop { t += 1.0; }",
        "while true { t += 1.0; } if t < 0.0 { t = 0.0; }",
        "if x.uv.x > 0.0 { loop { t += 1.0; } }",
        "if x.uv.x > 0.0 { loop { t += 1.0; } } else { loop { t += 2.0; } }",
    ] {
        let text = format!("fn screen(x: Pixel) -> vec3f {{ var t = 0.0; {code} return vec3f(0, t, 0); }}");
        assert_eq!(swatch("#f00").with("it", &text).shot(4).pixel(2, 2), [0, 255, 0, 255], "{code}");
    }
}
