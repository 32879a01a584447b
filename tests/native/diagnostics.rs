use proptest::prelude::*;
use scumble_studio::catalogue;
use scumble_studio::scene::Source;
use scumble_studio::shader::{Position, decode_text, link};
use scumble_tests::seeded;

const SCREEN: &str = "fn screen(pixel: Pixel) -> vec3f { return pixel.color; }";

fn body(statements: &str) -> String {
    format!("const GAIN = 2.0;\nfn screen(pixel: Pixel) -> vec3f {{\n    {statements}\n    return pixel.color;\n}}")
}

fn field(comment: &str, ty: &str) -> String {
    format!(
        "struct Params {{\n/// {comment}\nvalue: {ty} }}\nfn screen(pixel: Pixel, p: Params) -> vec3f {{ return pixel.color; }}"
    )
}

/// `marked` has « and » round what must be underlined.
#[track_caller]
fn check(marked: &str, words: &str) {
    let text = marked.replace(['«', '»'], "");
    let error = Source::new(&text).checked.unwrap_err();
    let underlined = format!("{}«{}»{}", &text[..error.span.start], &text[error.span.clone()], &text[error.span.end..]);
    assert_eq!(underlined, marked, "{}", error.message);
    assert!(error.message.contains(words) && !error.message.contains("__"), "{}", error.message);
}

#[test]
fn a_faulty_pass_is_explained() {
    let file = |header: &str, code: &str| format!("//! {header}\n{code}\n{SCREEN}");
    let blur = "fn blur(pixel: Pixel) -> vec4f { return vec4f(1.0); }";
    check(&file("«@pass(blurr)»", blur), "needs `fn blurr(pixel: Pixel) -> vec4f`: did you mean `blur`?");
    check(&file("«@pass»", blur), "write it like `@pass(blur, size = 256)`");
    check(&file("«@pass(screen)»", blur), "`screen` is a hook");
    check(&file("«@pass(blur, size = 2049)»", blur), "from 1 to 2048");
    check(&file(&format!("{}«@pass(blur)»", "@pass(blur) ".repeat(16)), blur), "limit of 16 passes");
    check(&file("@pass(blur)", "fn «blur»(pixel: Pixel) -> vec3f { return pixel.color; }"), "(pixel: Pixel) -> vec4f");
    let shade = "fn «shade»(c: vec3f, s: Surface) -> vec3f { return pass_at(s.uv).rgb; }";
    check(&file("@applies(water)", shade), "only a screen hook or a `@pass` can call `pass_at`");
    let sampler = "fn «blur»(pixel: Pixel) -> vec4f { return sample(heat, pixel.uv); }";
    check(&file("@reads(heat) @pass(blur)", sampler), "cannot be sampled");
    let unseen = format!("//! «@pass(blur)»\n{blur}\nfn vertex(v: Vertex) -> Vertex {{ return v; }}");
    check(&unseen, "Add `fn screen(pixel: Pixel) -> vec3f`");
}

#[test]
fn errors_from_naga_land_on_the_authors_own_text() {
    check(&body("let a = GAIN * «missing»;"), "`missing`");
    check(&body("let a = GAIN * GAIN + pixel.«colour»;"), "`colour`");
    check(&body("let a = 1.0 «let» b = 2.0;"), "expected `;`");
    check(&body("let a = «GAIN»(1.0);"), "");
    check(&body("/* 🎨 絵 */ let «filter» = 1.0;"), "reserved");
    check(&body("let a = «pixel.color + pixel.uv»;"), "`vec3f` with `vec2f`");
    check(&body("var a = pixel.color; a = «pixel.uv»;"), "`a` takes `vec3f`, and this is `vec2f`");
    check("«fn screen(pixel: Pixel) -> vec3f {»\n}", "end by returning `vec3<f32>`");
    check("fn screen(pixel: Pixel) -> vec3f { return «pixel.uv»; }", "must return `vec3f`");
    check(&format!("const «target» = 1.0;\n{SCREEN}"), "reserved");
    check(&format!("{SCREEN}\nfn «screen»() {{}}"), "redefinition of `screen`");
}

#[test]
fn unfinished_text_is_an_error_in_this_file() {
    check("fn screen(pixel: Pixel) -> vec3f «{» return pixel.color;", "never closed");
    check(&body("let a = sin«(»1.0;"), "never closed");
    check(&format!("{SCREEN}\n«}}»"), "closes nothing");
    check(&format!("{SCREEN}\n«/*» note /* nested */"), "never closed");
    check(&format!("{SCREEN}\nconst HALF =«»"), "expected expression");
    check(&format!("{SCREEN}\n@«must_use»"), "only valid on function");
}

#[test]
fn a_wrong_or_missing_hook_shows_the_signature() {
    check("«»", "fn screen(pixel: Pixel) -> vec3f");
    check("fn «scren»(pixel: Pixel) -> vec3f { return pixel.color; }", "did you mean `screen`?");
    check("fn «screen»(pixel: Pixel) -> vec4f { return vec4f(1.0); }", "`fn screen(pixel: Pixel) -> vec3f`");
    check(
        "struct Params { a: f32 }\nfn «shade»(c: vec3f, s: Surface) -> vec3f { return c; }",
        "s: Surface, p: Params)",
    );
    check("fn «vertex»(v: Vertex) -> Vertex { let a = crisp_step(0.0, v.uv.x); return v; }", "`sample_sharp` works");
    check("fn «shade»(c: vec3f, s: Surface) -> vec3f { return picture_at(s.uv); }", "only a screen hook");
    check("fn «simulate»() {}", "reserved");
    check("@«fragment» fn main() {}", "hooks, not entry points");
    check(&format!("@«group»(0) @binding(9) var<uniform> a: f32;\n{SCREEN}"), "`struct Params`");
    check(&format!("«enable» f16;\n{SCREEN}"), "WebGL2");
}

#[test]
fn a_bad_annotation_or_directive_is_named_on_its_comment() {
    check(&field("«@range(1, 0)»", "f32"), "must be below the maximum");
    check(&field("«@default(2)» @range(0, 1)", "f32"), "outside the range 0 to 1");
    check(&field("«@default(0,5)»", "f32"), "decimals take a point");
    check(&field("«@default(0.5)»", "u32"), "whole number");
    check(&field("«@default(1, 2)»", "vec3f"), "expected 3 numbers");
    check(&field("«@rnage(0, 1)»", "f32"), "did you mean `range`?");
    check(&field("@range(0, 1) «@log»", "f32"), "starts above 0");
    check(&field("«@color»", "f32"), "vec3f or vec4f");
    check(&field("@color «@default(#ggg)»", "vec3f"), "a colour like");
    check(&field("@enum(Soft, Hard) «@default(Sfot)»", "u32"), "did you mean `Soft`?");
    check(&field("«@range»(0, 1", "f32"), "needs its `)`");
    check(&field("", "bool").replace("value", "«value»"), "must be f32");
    check(&format!("//! «@aplies(prop)»\n{SCREEN}"), "did you mean `applies`?");
    check(&format!("//! «@texture(paper, brush_oli)»\n{SCREEN}"), "did you mean `brush_oil`?");
    check(&format!("//! «@texture(filter, white)»\n{SCREEN}"), "reserved");
}

#[test]
fn text_past_a_limit_is_refused_before_it_can_overflow_the_parser() {
    let sum = |terms: usize| vec!["pixel.uv.x"; terms].join(" + ");
    let nested = (0..40).fold("1.0".to_owned(), |inner, _| format!("({inner}{})", " + 1.0".repeat(200)));
    for (statements, limit) in [
        (format!("let a = {};", sum(2000)), "256 operators"),
        (format!("let a = {nested};"), "256 operators"),
        (format!("let a = {}1.0;", "- ".repeat(5000)), "256 operators"),
        (format!("{}{}", "{".repeat(500), "}".repeat(500)), "nested past the limit"),
        (format!("if true {{}}{}", " else if true { let a = 1; }".repeat(200)), "60 `else if`"),
        ("var a: array<f32, 400000000>;".to_owned(), "64 KiB"),
        (format!("}} {} fn last(pixel: Pixel) {{", "const a = 1;".repeat(2000)), "1000 top-level"),
        (format!("let a = {};", sum(30_000)), "256 KiB"),
    ] {
        let message = Source::new(&body(&statements)).checked.unwrap_err().message;
        assert!(message.contains(limit), "{message}");
    }
    let honest = format!(
        "let a = {}; let b = array({}); {}",
        sum(60),
        "-1.0, ".repeat(500),
        "if true {} else if true {} ".repeat(300)
    );
    assert!(Source::new(&body(&honest)).checked.is_ok());
}

#[test]
fn positions_count_characters_for_people_and_utf16_units_for_browsers() {
    let text = "// 🎨\nfn screen(pixel: Pixel) -> vec3f { /* 絵🎨 */ return oops; }";
    let error = Source::new(text).checked.unwrap_err();
    assert_eq!((error.position(text), error.utf16_span(text)), (Position { line: 2, column: 52 }, 58..62));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = catalogue::technique("brush").unwrap().replace("Brush strokes", "Brosse à l’huile");
    let windows = clean.replace('\n', "\r\n");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved = [
        format!("\u{feff}{windows}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows.chars().map(|c| if c == '’' { 0x92 } else { c as u8 }).collect(),
        clean.replace("    ", "\t").into_bytes(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        clean.replacen("struct", "diagnostic(off, derivative_uniformity);\nstruct", 1).into_bytes(),
    ];
    let expected = Source::new(&clean).checked.unwrap();
    for bytes in saved {
        let technique = Source::new(&decode_text(&bytes)).checked.unwrap();
        assert_eq!((&technique.params, &technique.header.title), (&expected.params, &expected.header.title));
    }
    for unmarked in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let refusal = Source::new(&decode_text(&unmarked[2..])).checked.unwrap_err();
        assert!(refusal.message.contains("UTF-16 with no byte-order mark"), "{refusal:?}");
    }
}

#[test]
fn every_character_of_windows_1252_reads_as_itself_wherever_it_stands() {
    let low = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ".chars().zip(0x80..).filter(|(letter, _)| *letter != ' ');
    for (letter, byte) in low.chain((0xa0..=0xff).map(|byte| (char::from(byte), byte))) {
        for [before, after] in [["// ", "\nfn a() {}"], ["title = \"Gr", "n\""], ["newmtl caf", ""]] {
            let saved = [before.as_bytes(), &[byte], after.as_bytes()].concat();
            assert_eq!(decode_text(&saved), format!("{before}{letter}{after}"));
        }
    }
}

#[test]
fn mistakes_with_fields_and_instances_are_named() {
    let simulate = "fn simulate(cell: Cell) -> vec4f { return cell.value; }";
    let place = "fn place(i: Instance) -> Instance { return i; }";
    for (directive, words) in [
        ("@field(a, size = 5000)", "from 2 to 1024"),
        ("@field(a, replay = 99999)", "from 1 to 1800"),
        ("@field(a, sise = 4)", "did you mean `size`?"),
        ("@field(a, size = 4, size = 8)", "twice"),
        ("@field(a, painted, replay = 4)", "takes no `replay`"),
        ("@field(a, range = 0)", "above 0"),
        ("@field(target)", "reserved"),
        ("@field", "write it like"),
        ("@field(simulate)", "names both"),
        ("@channels(A)", "it has none"),
        ("@reads()", "names of fields"),
    ] {
        check(&format!("//! «{directive}»\n{simulate}"), words);
    }
    for (directive, words) in [
        ("@draw(bal)", "did you mean `ball`?"),
        ("@draw(blade, count = 1000001)", "from 0 to 1000000"),
        ("@draw(grid, count = 1000000)", "from 0 to 9765"),
        ("@draw(ball, count = many)", "no field `many`"),
        ("@draw(ball, blend = ad)", "did you mean `add`?"),
        ("@draw(ball, into = light)", "declare `@field(light)`"),
    ] {
        check(&format!("//! «{directive}»\n{place}"), words);
    }
    check(&format!("//! «@field(a)»\n{SCREEN}"), "fn simulate(cell: Cell) -> vec4f");
    check(&format!("//! «@draw(ball)»\n{SCREEN}"), "fn place(i: Instance) -> Instance");
    check(&simulate.replace("simulate", "«simulate»"), "//! @field(");
    check(&format!("//! @field(a)\n//! «@field(b)»\n{simulate}"), "only one");
    check(
        "//! «@draw(ball, count = n)»\nstruct Params { n: u32 }\nfn place(i: Instance, p: Params) -> Instance { return i; }",
        "needs a `@range`",
    );
    check(
        "//! @field(a, painted)\nfn «simulate»(c: Cell) -> vec4f { return field_texel(a, c.texel); }",
        "cannot read fields",
    );
    check(
        "//! @applies(water)\nfn «vertex»(v: Vertex) -> Vertex { _ = position_at(v.uv); return v; }",
        "only a screen hook",
    );
    check(
        "//! @field(a)\nfn «simulate»(c: Cell) -> vec4f { return vec4f(sunlight_at(c.position, c.position)); }",
        "before shadows",
    );
    check(&format!("//! @field(a, painted)\n//! «@draw(ball, into = a)»\n{place}"), "without `painted`");
    check("//! @reads(a)\nfn «screen»(p: Pixel) -> vec3f { return sample(a, p.uv).rgb; }", "field_at");
}

#[test]
fn a_position_in_linked_source_maps_back_to_its_file() {
    let text = "const GAIN = 2.0;\nfn shade(c: vec3f, s: Surface) -> vec3f { return c * GAIN + 0.125; }";
    let stack = [("first", catalogue::technique("brush").unwrap()), ("mine", text)]
        .map(|(id, text)| (id.to_owned(), Source::new(text).checked.unwrap()));
    let program = link(&stack, false).unwrap().paint;
    let start = program.source().find("mine__GAIN + 0.125").unwrap();
    let (member, error) = program.diagnose(start..start + 18, "bad mine__GAIN").unwrap();
    assert_eq!((member.id.as_str(), &text[error.span], error.message.as_str()), ("mine", "GAIN + 0.125", "bad GAIN"));
}

proptest! {
    #![proptest_config(seeded!(500))]

    #[test]
    fn a_mangled_technique_links_or_gets_an_error_inside_its_text(
        file: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, "[(){}@/*!.,;:<>#a0 \n\u{a0}🎨é]{0,3}|fn |struct |var<|diagnostic\\("), 1..4),
    ) {
        let mut text: Vec<char> = file.get(&catalogue::techniques()).1.chars().collect();
        for (place, removed, inserted) in edits {
            let start = place.index(text.len());
            text.splice(start..(start + removed).min(text.len()), inserted.chars());
        }
        let text: String = text.into_iter().collect();
        match Source::new(&text).checked {
            Ok(technique) => prop_assert!(link(&[("it".to_owned(), technique)], false).is_ok()),
            Err(error) => {
                prop_assert!(text.get(error.span.clone()).is_some() && !error.message.contains("technique__"), "{error:?}");
                prop_assert!(error.report("it.wgsl", &text).starts_with("it.wgsl:"));
            }
        }
    }
}
