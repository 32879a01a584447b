//! Files with several passes, which no Rust has heard of.

use glam::{uvec2, vec2};
use pollster::block_on;
use scumble_studio::geometry::Image;
use scumble_studio::shader::{Probe, apply_edits, assist};
use scumble_studio::{Gpu, Reading, Studio, Target};
use scumble_tests::pictures::{assert_color, difference, middle};
use scumble_tests::{Bench, UNLIT, scene, swatch, unmark};

const SHOW: &str = "fn screen(x: Pixel) -> vec3f { return pass_at(x.uv).rgb; }";
const HALVE: &str = "fn halve(x: Pixel) -> vec4f { return 0.5 * pass_at(x.uv); }";

fn white() -> Studio {
    swatch("#fff").with("unlit", UNLIT)
}

#[test]
fn each_pass_reads_the_one_before_and_all_can_read_the_picture() {
    let text = format!(
        "//! @pass(halve)\n//! @pass(halve, size = 5)\n//! @pass(halve, size = 5)\n//! @pass(pack)\n{HALVE}
        fn pack(x: Pixel) -> vec4f {{ return vec4f(0, 0, 0, pass_at(x.uv).r - x.color.r); }}
        fn screen(x: Pixel) -> vec3f {{ return vec3f(-pass_at(x.uv).a, 0.5 * x.color.g, 0); }}"
    );
    let mut studio = white().with("first", &text);
    assert_color(middle(&studio.shot(16)), [0.875, 0.5, 0.0]);
    // A second file takes the same textures, and sees what the first one showed.
    assert_color(middle(&studio.with("second", &text).shot(16)), [0.875 * 0.875, 0.25, 0.0]);
}

#[test]
fn an_edit_to_the_header_alone_changes_what_runs() {
    let more = "fn more(x: Pixel) -> vec4f { return pass_at(x.uv) + 0.125; }";
    let text = |last: &str| format!("//! @pass(halve)\n//! @pass(more )\n//! @pass({last})\n{HALVE}\n{more}\n{SHOW}");
    let mut studio = white().with("it", &text("halve"));
    assert_color(middle(&studio.shot(8)), [0.3125; 3]);
    studio.session.edit("it", &text("more ")).unwrap();
    assert_color(middle(&studio.shot(8)), [0.75; 3]);
}

#[test]
fn a_sized_pass_has_the_shape_of_the_picture() {
    for (size, picture, expected) in [
        (", size = 40", uvec2(20, 10), [40.0, 20.0]),
        (", size = 40", uvec2(30, 100), [12.0, 40.0]),
        (", size = 4", uvec2(100, 1), [4.0, 1.0]),
        ("", uvec2(30, 20), [30.0, 20.0]),
    ] {
        let text = format!(
            "//! @pass(halve{size})\n{HALVE}\nfn screen(x: Pixel) -> vec3f {{ return vec3f(pass_size() / 50, 0); }}"
        );
        let picture = block_on(scene("").with("it", &text).capture(picture)).unwrap();
        assert_color(middle(&picture), [expected[0] / 50.0, expected[1] / 50.0, 0.0]);
    }
}

#[test]
fn passes_of_either_kind_keep_their_places_in_a_tiled_picture() {
    let text = format!(
        "//! @pass(across)\n//! @pass(down, size = 600)\n//! @pass(copy)
        fn across(x: Pixel) -> vec4f {{ return vec4f(x.uv.x, 0, 0, 0); }}
        fn down(x: Pixel) -> vec4f {{ return vec4f(pass_at(x.uv).r, x.uv.y, 0, 0); }}
        fn copy(x: Pixel) -> vec4f {{ return vec4f(linear_from_srgb(pass_at(x.uv).rgb), 0); }}\n{SHOW}"
    );
    let small = block_on(Gpu::headless_within(2048)).unwrap();
    let mut studio = Studio::new(&small, scene("").with("it", &text).session);
    let level = |at: u32, length: u32| (255.0 * (f64::from(at) + 0.5) / f64::from(length)).round() as u8;
    let expected = Image::from_fn(2400, 400, |x, y| [level(x, 2400), level(y, 400), 0, 255]);
    let found = difference(&block_on(studio.capture(uvec2(2400, 400))).unwrap(), &expected);
    assert!(found.changed == 0.0 && found.mean < 0.5, "{found:?}");
}

#[test]
fn what_is_not_finite_does_not_leave_its_pass() {
    let text = "//! @pass(bad)
        fn bad(x: Pixel) -> vec4f { return vec4f(0.5, 1 / floor(x.uv.x), 0, sqrt(-1 - x.uv.x)); }
        fn screen(x: Pixel) -> vec3f { return pass_at(x.uv).rga + 0.25; }";
    assert_color(middle(&white().with("it", text).shot(8)), [0.75, 0.25, 0.25]);
}

#[test]
fn a_variable_of_a_pass_can_be_probed() {
    let (text, span) = unmark(&format!(
        "//! @pass(halve, size = 4)\n//! @pass(triple)\n{HALVE}\n{SHOW}
        fn triple(x: Pixel) -> vec4f {{ let «more» = 3 * pass_at(x.uv).r; return vec4f(0); }}"
    ));
    let mut studio = white().with("it", &text);
    studio.session.probe(Some(("it", Probe::at(&text, span.start).unwrap())));
    studio.shot(16);
    let reading = block_on(studio.read_at(vec2(0.5, 0.5)).unwrap()).unwrap().reading;
    assert!(matches!(&reading, Reading::Probed(values) if (values[0] - 1.5).abs() < 0.01), "{reading:?}");
}

#[test]
fn a_first_slider_reaches_every_pass() {
    let (text, span) = unmark(&format!(
        "//! @pass(halve)\n{HALVE}\nfn screen(x: Pixel) -> vec3f {{ return «0.8» * pass_at(x.uv).rgb; }}"
    ));
    let edited = apply_edits(&text, &assist::make_slider(&text, span.start).unwrap().edits);
    assert_color(middle(&white().with("it", &edited).shot(8)), [0.4; 3]);
}

#[test]
fn a_runaway_loop_in_a_pass_is_found() {
    let stuck = "fn stuck(x: Pixel) -> vec4f { var t = 0.0; while t < 1.0 { t += min(t, 0.1); } return vec4f(t); }";
    let studio = white().with("it", &format!("//! @pass(stuck)\n{stuck}\n{SHOW}"));
    assert!(studio.warnings("it")[0].message.contains("budget of 20000 turns"));
}

#[test]
fn passes_export_as_wgsl_with_their_order() {
    let mut studio = scene("").with("soft", &format!("//! @pass(halve, size = 64)\n//! @pass(halve)\n{HALVE}\n{SHOW}"));
    let export = block_on(studio.export(Target::Hlsl)).unwrap();
    assert_eq!(export.notices, ["`soft` is exported as WGSL, in wgsl/soft.wgsl: its screen hook takes several passes"]);
    let code = str::from_utf8(&export.files["wgsl/soft.wgsl"]).unwrap();
    for words in [
        "Pass 1, before the screen hook: `halve`, 64 texels long.",
        "Pass 2, before the screen hook: `halve`, the picture's size.",
        "fn halve(",
        "scumble_pass: What the pass before",
    ] {
        assert!(code.contains(words), "{words} in {code}");
    }
}
