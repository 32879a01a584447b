//! What people really type. « and » stand round what must be underlined.

use proptest::prelude::*;
use scumble_studio::catalogue;
use scumble_studio::scene::Source;
use scumble_studio::shader::{Diagnostic, apply_edits, decode_text};
use scumble_tests::pictures::{assert_color, middle};
use scumble_tests::{Bench, seeded, swatch, unmark};

const SCREEN: &str = "fn screen(pixel: Pixel) -> vec3f { return pixel.color; }";

/// In a screen hook, where `c` is (0.5, 0.25, 0.125), `x` is 0.75, and `n` and `u` are 3.
fn body(statements: &str) -> String {
    if statements.contains("fn ") {
        return statements.to_owned();
    }
    let given = "var c = vec3f(0.5, 0.25, 0.125);\n    var x = 0.75;\n    var n = 3;\n    var u = 3u;";
    format!(
        "//! @texture(paper, white)\nfn screen(pixel: Pixel) -> vec3f {{\n    {given}\n    {statements}\n    return c;\n}}"
    )
}

#[track_caller]
fn assert_found(marked: &str, found: &Diagnostic, words: &str) {
    let (text, span) = unmark(marked);
    assert_eq!(
        (&text[found.span.clone()], found.span.start),
        (&text[span.clone()], span.start),
        "{}\n{marked}",
        found.message
    );
    assert!(
        found.message.contains(words) && !found.message.contains("__") && !found.message.contains("engine_"),
        "{}",
        found.message
    );
}

#[track_caller]
fn refused(marked: &str, words: &str) -> Diagnostic {
    let marked = body(marked);
    let error = Source::new(&unmark(&marked).0).checked.err().unwrap_or_else(|| panic!("accepted: {marked}"));
    assert_found(&marked, &error, words);
    error
}

#[track_caller]
fn renders(statements: &str, color: [f64; 3]) {
    assert_color(middle(&swatch("#fff").with("it", &body(statements)).shot(4)), color);
}

/// The fix must give a file that draws what its author meant.
#[track_caller]
fn mended(marked: &str, words: &str, color: [f64; 3]) {
    let fix = refused(marked, words).fix.unwrap_or_else(|| panic!("no fix: {marked}"));
    renders(&apply_edits(&unmark(&body(marked)).0, &fix.edits), color);
}

#[track_caller]
fn warned(marked: &str, words: &str) {
    let marked = body(marked);
    assert_found(&marked, &Source::new(&unmark(&marked).0).checked.unwrap().warnings()[0], words);
}

const AS_GIVEN: [f64; 3] = [0.5, 0.25, 0.125];

fn with_red(red: f64) -> [f64; 3] {
    [red, 0.25, 0.125]
}

#[test]
fn a_function_from_hlsl_or_glsl_gets_its_wgsl_spelling() {
    mended("c.r = «lerp»(0.0, x, 0.5);", "write `mix`", with_red(0.375));
    mended("c.r = «frac»(x + 2.0);", "write `fract`", with_red(0.75));
    mended("c.r = «ddx»(pixel.uv.x);", "write `dpdx`", with_red(0.25));
    mended("c.r = «rsqrt»(16.0 * x / 0.75);", "write `inverseSqrt`", with_red(0.25));
    mended("c = «tex2D»(paper, pixel.uv).rgb;", "write `sample`", [1.0; 3]);
    mended("c = «texture»(paper, pixel.uv).rgb;", "`textureSample`", [1.0; 3]);
    mended("c.r = «mod»(x - 1.0, 1.0);", "floor", with_red(0.75));
    mended("c.r = -«fmod»(x - 1.0, 1.0);", "((x - 1.0) % 1.0)", with_red(0.25));
    mended("c.r = «atan»(x, x);", "atan2", with_red(std::f64::consts::FRAC_PI_4));
    refused("c.r = «_Time».y;", "`seconds()`");
    renders(
        "fn lerp(a: f32) -> f32 { return a; }\nfn screen(p: Pixel) -> vec3f { return vec3f(lerp(0.5)); }",
        [0.5; 3],
    );
}

#[test]
fn a_type_or_declaration_from_hlsl_or_glsl_is_rewritten() {
    mended("c = «float3»(x, x, x);", "write `vec3f`", [0.75; 3]);
    mended("let d: «half4» = vec4f(x); c = d.rgb;", "write `vec4f`", [0.75; 3]);
    mended("«float y» = 1.0; y *= x; c.r = y;", "`var y: f32`. Use `let`", with_red(0.75));
    mended("«vec3 d» = vec3(x); c = d;", "`var d: vec3f`", [0.75; 3]);
    mended("for («int i» = 0; i < 2; i++) { c.r += 0.125; }", "`var i: i32`", with_red(0.75));
    mended("let d: «vec3» = c;", "write `vec3f`", AS_GIVEN);
    let call = "fn screen(p: Pixel) -> vec3f { return vec3f(half(1.0)); }";
    mended(&format!("«float half(float a)» {{ return a / 2.0; }}\n{call}"), "`fn half(a: f32) -> f32`", [0.5; 3]);
    refused(&format!("«uniform float speed»;\n{SCREEN}"), "`struct Params`");
    refused("c.r = «(»float)n;", "`f32(n)`");
}

#[test]
fn the_conditional_operator_becomes_select() {
    mended(
        "c.r = x > 0.5 «?» 1.0 : 0.0;",
        "`select(0.0, 1.0, x > 0.5)`. The value for false comes first",
        with_red(1.0),
    );
    mended("c.r = min(1.0, (n == 3) «?» max(x, 0.0) : 0.0);", "select(0.0, max(x, 0.0), (n == 3))", with_red(0.75));
    refused("c.r = «select»(x > 0.5, 1.0, 0.0);", "takes the condition last");
}

#[test]
fn assigning_to_a_let_or_a_parameter_asks_for_a_var() {
    mended("let d = c; «d».r += 0.25; c = d;", "copy it into a `var`", with_red(0.75));
    mended(
        "fn screen(pixel: Pixel) -> vec3f {\n    «pixel».color = vec3f(0.5);\n    return pixel.color;\n}",
        "copy it into a `var`",
        [0.5; 3],
    );
    refused("fn surface(s: Surface) -> Surface { var «s» = s; return s; }", "the name of a parameter");
}

#[test]
fn braces_are_required() {
    mended("if (x > 0.5) «return c * 2.0;»", "braces are required", [1.0, 0.5, 0.25]);
    mended("if x < 0.5 { n++; } else «c.r = x;»", "braces are required after `else`", with_red(0.75));
    mended("for (var i = 0; i < 2; i++) «c.r += 0.125;»", "braces are required after `for`", with_red(0.75));
}

#[test]
fn a_mismatch_names_both_types_and_shows_the_conversion() {
    mended(
        "c.r = «0.25 * x * n»;",
        "`f32` with `i32`. WGSL converts only when asked: write `0.25 * x * f32(n)`",
        with_red(0.5625),
    );
    mended(
        "c = «max(c, 0.3)»;",
        "`vec3f` with `f32`. WGSL converts only when asked: write `max(c, vec3f(0.3))`",
        [0.5, 0.3, 0.3],
    );
    mended("c = «clamp(c, 0.2, 0.4)»;", "clamp(c, vec3f(0.2), vec3f(0.4))", [0.4, 0.25, 0.2]);
    mended("let t = sample(paper, pixel.uv); c = «mix(c, t, 0.5)»;", "`mix(c, t.xyz, 0.5)`", [0.75, 0.625, 0.5625]);
    mended("c.r = «u * 0.25»;", "f32(u) * 0.25", with_red(0.75));
    mended("if «n == u» { c.r = x; }", "`i32` with `u32`", with_red(0.75));
    mended("c = «x»;", "`vec3f(x)`", [0.75; 3]);
    mended("c = vec3f(x, «n», x) / 3.0;", "`f32(n)`", [0.25, 1.0, 0.25]);
    mended("let d = vec4f(x); c.r = luminance(«d»);", "takes `color` as `vec3f`, and this is `vec4f`", with_red(0.75));
    mended("var sum = 0; sum += «x»; c.r = sum;", "start it as `0.0`", with_red(0.75));
    refused("if «x» { n++; }", "must be a `bool`, and this is `f32`");
    refused("c = «vec3f(x, x)»;", "takes 3 numbers");
    refused("x = c[«3»];", "from 0 to 2");
    refused("x = «x ^ 2.0»;", "pow");
}

#[test]
fn a_product_written_as_on_paper_gets_its_star() {
    for product in ["«0.5x»", "«0.5»(x)", "«0.75c.r»", "«0.5abs»(x)"] {
        mended(&format!("c.r = {product};"), "multiplies only with `*`", with_red(0.375));
    }
    mended("let my_x = x; c.r = «0.5my»_x;", "write `0.5 * ...`", with_red(0.375));
    // A variable may share its name with a suffix or an exponent.
    refused("let e = 1e-3; let f = 2f; u = 2u + 0x1u; c.r = «ligth»;", "nothing here is called");
}

#[test]
fn a_texture_used_as_a_colour_asks_where_to_read_it() {
    refused("c.r = paper.«r»;", "`sample(paper, uv).r`");
}

#[test]
fn a_reserved_word_is_named_and_renamed() {
    for word in ["filter", "target", "pass"] {
        mended(&format!("let «{word}» = x; c.r = {word};"), "is a reserved word", with_red(0.75));
    }
    refused(&format!("struct Params {{ «smooth»: f32 }}\n{SCREEN}"), "reserved");
}

#[test]
fn a_misspelling_gets_the_nearest_name() {
    mended("let light = x; c.r = «ligth»;", "did you mean `light`?", with_red(0.75));
    mended("c.r = «smothstep»(0.0, 1.5, x);", "did you mean `smoothstep`?", with_red(0.5));
    mended("c.r = «lumiance»(vec3f(x));", "did you mean `luminance`?", with_red(0.75));
    mended("c = pixel.«colour» * 0.0;", "`Pixel` has no field `colour`: did you mean `color`?", [0.0; 3]);
    mended("c.r = «uv».x * 0.0;", "did you mean `pixel.uv`?", with_red(0.0));
    mended("«retrun» c * 2.0;", "did you mean `return`?", [1.0, 0.5, 0.25]);
    mended("fn «scren»(p: Pixel) -> vec3f { return vec3f(0.5); }", "did you mean `screen`?", [0.5; 3]);
    let level = "level: f32 }\nfn screen(pixel: Pixel, p: Params) -> vec3f { return vec3f(p.level); }";
    mended(&format!("struct Params {{\n/// «@defualt(0.5)»\n{level}"), "did you mean `default`?", [0.5; 3]);
    refused("{ let inner = x; } c.r = «inner»;", "inside braces that have closed");
    refused("x = pixel.uv.«z»;", "`vec2f` has no `.z`");
    warned(&format!("fn «surfce»(s: Surface) -> Surface {{ return s; }}\n{SCREEN}"), "did you mean `surface`?");
    warned(&format!("struct Params {{\n«//» @default(0.5)\n{level}"), "start the line with `///`");
}

#[test]
fn a_wrong_or_missing_hook_shows_its_signature() {
    mended(
        "fn «screen»(mine: Pixel) -> vec4f { return mine.color * 0.0; }",
        "`fn screen(pixel: Pixel) -> vec3f`",
        [0.0; 3],
    );
    mended(
        "struct Params { a: f32 }\nfn «screen»(pixel: Pixel) -> vec3f { return vec3f(p.a); }",
        "p: Params",
        [0.0; 3],
    );
    refused("fn «helper»() {}", "fn shade(color: vec3f, s: Surface) -> vec3f");
}

#[test]
fn a_shader_for_something_else_is_called_what_it_is() {
    for (text, words) in [
        ("void «mainImage»(out vec4 fragColor, in vec2 fragCoord) {\n fragColor = vec4(1.0);\n}", "a Shadertoy shader"),
        (
            "«Shader» \"Unlit/Mine\" {\n SubShader { Pass { CGPROGRAM\n#include \"UnityCG.cginc\"\nENDCG } }\n}",
            "a Unity shader",
        ),
        ("#«version» 300 es\nvoid main() {}", "a whole GLSL shader"),
        ("«shader_type» spatial;\nvoid fragment() {}", "a Godot shader"),
        ("@«compute» @workgroup_size(8) fn main() {}", "a compute shader"),
    ] {
        let error = Source::new(&unmark(text).0).checked.unwrap_err();
        assert_found(text, &error, words);
        assert!(error.message.contains("fn screen(") || error.message.contains("fn surface("), "{}", error.message);
    }
    let grey = "fn screen(pixel: Pixel) -> vec3f { return vec3f(0.5); }";
    mended(&format!("«#include» \"noise.hlsl\"\n{grey}"), "a technique is one file", [0.5; 3]);
    mended(&format!("«#import» bevy_pbr::utils\n{grey}"), "WGSL has none", [0.5; 3]);
    mended(&format!("«#define» GREY 0.25\n{}", grey.replace("0.5", "GREY")), "`const GREY = 0.25;`", [0.25; 3]);
}

#[test]
fn a_mistake_is_in_the_same_place_however_the_file_was_saved() {
    let clean = unmark(&body("c.r = «lerp»(0.0, x, 0.5);")).0;
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let position =
        |bytes: Vec<u8>| Source::new(&decode_text(&bytes)).checked.unwrap_err().position(&decode_text(&bytes));
    let saved = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace(' ', "\t").into(),
        windows.into(),
    ];
    for found in saved.map(position) {
        assert_eq!((found.line, found.column), (7, 11));
    }
}

#[test]
fn typographic_characters_are_named_and_replaced() {
    mended("c.r = x «−» 0.5 × x;", "a typographic minus (U+2212)", with_red(0.375));
    mended("c.r = «“»x”;", "a curly quote", with_red(0.75));
    mended("c.r = x«；»", "full-width", with_red(0.75));
}

#[test]
fn emoji_and_cjk_do_not_move_the_underline() {
    let error = refused("/* 🎨 絵の具 👩‍🎨 */ c.r = «frac»(x);", "fract");
    let text = unmark(&body("/* 🎨 絵の具 👩‍🎨 */ c.r = «frac»(x);")).0;
    let units: Vec<u16> = text.encode_utf16().collect();
    assert_eq!(
        (error.position(&text).column, String::from_utf16(&units[error.utf16_span(&text)]).unwrap()),
        (27, "frac".to_owned())
    );
}

#[test]
fn an_unclosed_brace_or_comment_is_found_where_it_opened() {
    refused("if x > 0.5 «{»\n        n++;", "never closed");
    refused("«/*» a note", "never closed");
    refused("x = sin(x)«)»;", "closes nothing");
    refused("fn screen(pixel: Pixel) -> «vec3f»\n    return pixel.color;\n}", "a `{` must follow");
    mended("c.r = «x»", "needs a `;`", with_red(0.75));
    refused(&format!("struct Params {{ a: «f32»\n b: f32 }}\n{SCREEN}"), "needs a `,`");
}

#[test]
fn an_impossible_annotation_is_explained_on_its_comment() {
    for (comment, words) in [
        ("«@range(1, 0)»", "must be below the maximum"),
        ("@range(0, 1) «@default(2)»", "outside the range 0 to 1"),
        ("«@default(0,5)»", "decimals take a point"),
    ] {
        refused(
            &format!("struct Params {{\n/// {comment}\na: f32 }}\n{}", SCREEN.replace("Pixel", "Pixel, p: Params")),
            words,
        );
    }
}

#[test]
fn sampling_and_derivatives_work_inside_branches() {
    renders("if pixel.uv.x > 0.1 { c.r = sample(paper, pixel.uv).r; }", with_red(1.0));
    renders("if pixel.uv.x > 2.0 { return c; }\nc.r = fwidth(pixel.uv.x);", with_red(0.25));
}

#[test]
fn operators_that_browsers_will_not_mix_ask_for_parentheses() {
    mended("c.r = f32(u * 3u «^» 1u) / 16.0;", "parentheses to mix `*` with `^`: write `(u * 3u) ^ 1u`", with_red(0.5));
    mended("if x < 0.0 && n == 0 «||» u == 3u { c.r = x; }", "`(x < 0.0 && n == 0) || u == 3u`", with_red(0.75));
    mended("c.r = f32(u «<<» 1u + 1u) / 16.0;", "u << (1u + 1u)", with_red(0.75));
    mended("if u «&» 1u == 1u { c.r = x; }", "(u & 1u) == 1u", with_red(0.75));
    refused("if 0.0 < x «<» 1.0 { n++; }", "`a < x && x < b`");
    renders(
        "var a: array<vec2<u32>, 2>; c.r = f32((u >> 1u) | a[0].x | u32(-n * -1 - 1 < 2 + n)) - 25e-2;",
        with_red(0.75),
    );
}

#[test]
fn constant_edges_that_browsers_refuse_are_named() {
    refused("x = «smoothstep»(0.5, 0.5, x);", "both edges of this `smoothstep` are 0.5");
    refused("const EDGE = 0.25; c = «smoothstep»(vec3f(0.0, EDGE * 2.0, 0.0), vec3f(0.5), c);", "are 0.5");
    refused("x = «clamp»(x, 1.0, 0.0);", "the low bound of this `clamp`, 1, is above the high one, 0");
    refused("n = «clamp»(n, 4, -4);", "is above");
    renders("let edge = 0.5; x = smoothstep(edge, 0.5, x);", AS_GIVEN);
}

#[test]
fn calls_on_plain_numbers_are_worked_out() {
    for (statements, expected) in [
        ("c.r = mix(0.5, 1.0, 0.5);", with_red(0.75)),
        ("const K = 0.5; let a = mix(0, 1, K); c.r = a;", with_red(0.5)),
        ("c = mix(vec3(1, 0, 0), vec3(0, 0, 1), 0.25);", [0.75, 0.0, 0.25]),
        ("const A = vec3(0.5); c *= mix(A, A, 0.5);", [0.25, 0.125, 0.0625]),
        ("c.r = mix(0.0, 0.5, smoothstep(0.0, 1.0, 0.5));", with_red(0.25)),
        ("c.r = determinant(mat2x2(0.5, 0.0, 0.0, 0.5));", with_red(0.25)),
        ("c.r = transpose(mat2x2(0.0, 0.25, 0.75, 0.0))[0].y;", with_red(0.75)),
        ("const HALF = mix(0.5f, 1.0, 0.5); c.r = HALF;", with_red(0.75)),
    ] {
        renders(statements, expected);
    }
}

#[test]
fn assigning_to_a_swizzle_is_rewritten() {
    mended("var d = vec4f(x); «d.rgb» = c; c = d.abg;", "`d = vec4f(c, d.a)`", [0.75, 0.125, 0.25]);
    mended("«c.yz» *= 2.0;", "c = vec3f(c.x, c.yz * 2.0)", [0.5, 0.5, 0.25]);
    mended("«c.zx» = vec2f(x, 1.0);", "whole vector", [1.0, 0.25, 0.75]);
}

#[test]
fn a_loop_left_only_by_return_is_accepted() {
    for opening in ["loop", "for (;;)"] {
        let first_past = format!(
            "fn first_past(x: f32) -> Found {{ var t = 0.0; {opening} {{ t += 0.125; if t > x {{ return Found(t); }} }} }}"
        );
        renders(
            &format!(
                "struct Found {{ t: f32 }}\n{first_past}\nfn screen(p: Pixel) -> vec3f {{ return vec3f(first_past(0.3).t); }}"
            ),
            [0.375; 3],
        );
    }
}

#[test]
fn a_loop_whose_counter_never_moves_ends_with_a_notice() {
    warned("var i = 0; «while i < 4» { x += 1.0; }", "past the budget of 20000 turns: nothing in it changes `i`");
    warned("«for (var i = 0; i < 4; n++)» { x += 1.0; }", "nothing in it changes `i`");
    warned("«for (var i = 0; i < 4; i--)» { x += 1.0; }", "`i` never reaches its end");
    warned("«for (var i = 4u; i >= 0u; i--)» { x += 1.0; }", "never reaches");
    warned("«loop» { if n > 4 { break; } x += 1.0; }", "nothing in it changes `n`");
    warned("«loop» { x += 1.0; }", "nothing in it can end it");
    renders("c.r = 0.0; while n < 4 { c.r += 1.0 / 128.0; }", AS_GIVEN);
}

#[test]
fn a_monstrous_expression_or_chain_is_refused_by_its_limit() {
    let doubling: String = (1..30)
        .map(|level| format!("fn f{level}(x: f32) -> f32 {{ return f{0}(x) + f{0}(x); }}\n", level - 1))
        .collect();
    for (text, line, limit) in [
        (body(&format!("x = {}x;", "x + ".repeat(2000))), 7, "limit of 256 operators"),
        (body(&format!("x = {}x;", "x + ".repeat(20_000))), 7, "limit of 256 operators"),
        (body(&format!("if n == 0 {{}}{}", " else if n == 1 {}".repeat(200))), 7, "limit of 60 `else if`"),
        (format!("fn f0(x: f32) -> f32 {{ return sin(x); }}\n{doubling}{SCREEN}"), 17, "limit of 200000 expressions"),
    ] {
        let error = Source::new(&text).checked.unwrap_err();
        assert!(error.message.contains(limit) && error.position(&text).line == line, "{}", error.report("it", &text));
    }
}

#[test]
fn half_floats_get_a_diagnostic() {
    refused(&format!("«enable» f16;\nconst BIG: f16 = 70000.0;\n{SCREEN}"), "cannot use extensions");
    mended("c.r = «0.75h»;", "drop the suffix", with_red(0.75));
}

#[test]
fn no_built_in_file_draws_any_advice() {
    for (path, text) in catalogue::files().filter(|(path, _)| path.ends_with(".wgsl")) {
        assert_eq!(Source::new(text).checked.unwrap().warnings(), [], "{path}");
        // With an error that no rule knows, every rule gets its say on the rest.
        let error = Source::new(&format!("{text}const_assert false;")).checked.unwrap_err();
        assert!(error.span.start >= text.len(), "{}", error.report(path, text));
    }
}

const FRAGMENTS: &str = "float |lerp\\(|\\? |: |if |else |for \\(|while |loop |let |var |fn |struct |return |#define |case |\\.rgb|[-+*/&|^<>=!?;,.(){}\\[\\]]{1,2}|1e-|0\\.5|2u|p\\.|−|“|🎨|array<|vec3|";

proptest! {
    #![proptest_config(seeded!(1500))]

    /// Whole tokens are changed, so most results reach the rules and not only the bracket counter.
    #[test]
    fn whatever_is_typed_every_diagnostic_and_fix_lies_inside_the_file(
        file: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, FRAGMENTS), 1..3),
    ) {
        let text = file.get(&catalogue::techniques()).1;
        let (header, code) = text.split_at(text.find("\nfn ").unwrap());
        let mut pieces: Vec<String> = code.split_inclusive(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect();
        for (place, removed, inserted) in edits {
            let start = place.index(pieces.len());
            pieces.splice(start..(start + removed).min(pieces.len()), [inserted]);
        }
        let text = header.to_owned() + &pieces.concat();
        let found = Source::new(&text).checked.map_or_else(|error| vec![error], |technique| technique.warnings());
        for found in found {
            prop_assert!(text.get(found.span.clone()).is_some() && !found.message.contains("technique__") && !found.message.contains("crashed"), "{found:?}");
            prop_assert!(found.fix.is_none_or(|fix| apply_edits(&text, &fix.edits) != text));
        }
    }
}
