//! WGSL that back ends would each get wrong in a way of their own. tests/browser/oracle.test.js runs random programs.

use scumble_studio::Status;
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, swatch};

/// `p.zero` and `p.minus` are values that no compiler can know.
fn screen(declarations: &str, statements: &str) -> String {
    let params = "struct Params {\nzero: i32,\n/// @default(-2.5)\nminus: f32 }";
    format!("{params}\n{declarations}\nfn screen(x: Pixel, p: Params) -> vec3f {{ {statements} }}")
}

#[track_caller]
fn assert_gives(declarations: &str, statements: &str, expected: [f64; 3]) {
    assert_color(middle(&swatch("#fff").with("it", &screen(declarations, statements)).shot(4)), expected);
}

#[test]
fn a_pointer_may_lead_to_a_member_or_an_element() {
    let declarations = "struct Pair { a: f32, b: array<vec3f, 2> }
fn add(to: ptr<function, f32>, more: f32) { *to += more; }
fn fill(it: ptr<function, vec3f>) -> f32 { (*it).y = 0.5; return 0.75; }";
    let statements = "var pair: Pair; add(&pair.a, 0.125); add(&pair.a, 0.125);
let blue = fill(&pair.b[p.zero + 1]); return vec3f(pair.a, pair.b[1].y + pair.b[0].y, blue);";
    assert_gives(declarations, statements, [0.25, 0.5, 0.75]);
}

#[test]
fn whole_numbers_follow_the_rules_of_wgsl() {
    assert_gives("", "return vec3f(f32(u32(p.minus)), f32(5 / p.zero) / 10.0, f32(5 % p.zero));", [0.0, 0.5, 0.0]);
    let statements =
        "return vec3f(f32(1 << u32(p.zero + 33)), f32((p.zero - 7) % 4 + 4), f32((p.zero - 7) / 2 + 6)) / 4.0;";
    assert_gives("", statements, [0.5, 0.25, 0.75]);
    // The last digit of a hex number is no suffix and no exponent, whatever the case of its `x`.
    assert_gives(
        "",
        "return vec3f(f32(0X1f / p.zero), f32(0X1E / p.zero), f32(0x1f % p.zero)) / 62.0;",
        [0.5, 30.0 / 62.0, 0.0],
    );
}

#[test]
fn constants_may_use_mix_smoothstep_and_bitcast() {
    let declarations = "const HALF = bitcast<f32>(0x3f000000u);\nconst MIXED = mix(vec2f(0.0), vec2f(1.0, 2.0), 0.25);";
    assert_gives(declarations, "return vec3f(HALF, MIXED.x, smoothstep(0.0, 4.0, 1.0));", [0.5, 0.25, 0.15625]);
    assert_gives("", "return vec3f(mix(0.0, 1.0, 0.25), mix(1, 0, 0.25), 0.0);", [0.25, 0.75, 0.0]);
}

#[test]
fn a_loop_of_any_length_may_take_a_derivative() {
    let statements = "var sum = 0.0; for (var i = 0; i < p.zero + 4; i++) { sum += dpdx(x.uv.x * f32(i)) / 2.0; } return vec3f(sum);";
    assert_eq!(swatch("#fff").with("it", &screen("", statements)).warnings("it"), []);
    // Each pixel of four is a quarter wider, and 0 + 1 + 2 + 3 is 6.
    assert_gives("", statements, [0.75; 3]);
}

#[test]
fn the_technique_that_takes_a_stack_past_its_budget_is_the_one_refused() {
    let text = "//! @field(a, size = 1024, replay = 1800)\nfn simulate(cell: Cell) -> vec4f { return vec4f(0.0); }";
    let mut studio = swatch("#fff");
    for name in ["a", "b", "c"] {
        studio.session.add(name, &text.replace("(a,", &format!("({name},"))).unwrap();
    }
    pollster::block_on(studio.build()).unwrap();
    let is_refused =
        |status: &Status| matches!(status, Status::Broken(found) if found.message.contains("past the limit"));
    assert_eq!(studio.rows().iter().map(|row| is_refused(&row.status)).collect::<Vec<_>>(), [false, false, true]);
}
