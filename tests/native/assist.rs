//! Completion, hover, dragging and rewrites. « and » stand where the pointer is.

use proptest::prelude::*;
use scumble_studio::scene::Source;
use scumble_studio::shader::assist::{self, Definition};
use scumble_studio::shader::{Control, Scalar, apply_edits};
use scumble_studio::{catalogue, language};
use scumble_tests::pictures::{difference, middle};
use scumble_tests::{Bench, seeded, swatch, unmark, workbench};
use serde_json::{Value, json};

const FILE: &str = "//! @texture(paper, white)
struct Params {
    /// How strong it is.
    /// @range(0, 1) @default(0.5)
    amount: f32,
}
// Half of anything.
fn half(x: f32) -> f32 { return x / 2.0; }
fn surface(s: Surface, p: Params) -> Surface {
    var out = s;
    let ground = ground_at(s.position);
    { let hidden = 1.0; }
    HERE
    let later = 2.0;
    return out;
}";

fn at(marked: &str) -> (String, usize) {
    let (text, span) = unmark(&FILE.replace("HERE", marked));
    (text, span.start)
}

fn offered(marked: &str) -> Vec<String> {
    let (text, offset) = at(marked);
    assist::complete(&text, offset).into_iter().flat_map(|(_, options)| options).map(|option| option.label).collect()
}

fn described(marked: &str) -> assist::Description {
    let (text, offset) = at(marked);
    assist::describe(&text, offset).unwrap()
}

#[test]
fn completion_offers_what_can_be_named_there_even_in_broken_text() {
    let names = offered("out.albedo = mix(sm«»");
    for name in ["smoothstep", "vec3f", "simplex", "Surface", "half", "paper", "out", "ground", "p", "return"] {
        assert!(names.contains(&name.to_owned()), "{name}");
    }
    assert!(
        names
            .iter()
            .all(|name| !["hidden", "later", "x", "amount"].contains(&name.as_str()) && !name.starts_with("engine_"))
    );
    assert_eq!(offered("p.«»"), ["amount"]);
    assert_eq!(offered("let a = ground.h«»"), ["height", "top", "water_depth", "paint"]);
    assert!(offered("mix(out.«»").contains(&"shadow_albedo".to_owned()));
    assert_eq!(offered("fract(s.uv).«»"), ["x", "y", "xy", "r", "g"]);
    assert!(offered("/// @ra«»").contains(&"range".to_owned()));
    for quiet in ["// sm«»", "let a = 1.«»", "let sm«»", "/* sm«» */"] {
        assert_eq!(offered(quiet), [""; 0], "{quiet}");
    }
}

#[test]
fn hover_gives_the_signature_and_the_doc_comment() {
    for (marked, signature, doc) in [
        ("«»luminance(s.albedo);", "fn luminance(color: vec3f) -> f32", "How bright a linear colour looks."),
        ("_ = out.«»albedo;", "albedo: vec3f", "Its colour in the light, linear."),
        ("_ = p.amo«»unt;", "amount: f32", "How strong it is."),
        ("_ = half«»(1.0);", "fn half(x: f32) -> f32", "Half of anything."),
        ("let «»d = length(s.uv) * vec2(1, 2);", "let d: vec2f", ""),
    ] {
        let found = described(marked);
        assert_eq!((found.signature.as_str(), found.doc.as_str()), (signature, doc));
    }
    let built_in = described("_ = «»select(1, 2, true);");
    assert!(
        built_in.signature.starts_with("fn select(if_false")
            && !built_in.doc.is_empty()
            && built_in.definition.is_none()
    );
}

#[test]
fn every_name_of_the_prelude_leads_to_its_own_line_and_has_a_doc_comment() {
    let (text, offset) = at("«»");
    let mut count = 0;
    for option in assist::complete(&text, offset)
        .unwrap()
        .1
        .into_iter()
        .filter(|option| option.boost == 0 && option.kind != "keyword")
    {
        assert!(!option.doc.is_empty(), "{}", option.label);
        if let Some(Definition::Prelude { text, line, .. }) = described(&format!("«»{}", option.label)).definition {
            assert!(text.lines().nth(line - 1).unwrap().contains(&format!(" {}", option.label)), "{}", option.label);
            count += 1;
        }
    }
    assert!(count > 40);
}

#[test]
fn the_reference_page_is_the_prelude_as_it_is_now() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/prelude.md")).unwrap();
    assert!(page == assist::prelude_reference(), "run `cargo run -- reference > docs/prelude.md`");
    assert!(
        page.contains("| `cycle(period: f32) -> f32` | Rises from 0 to 1")
            && !page.contains("|  |")
            && !page.contains("`engine_")
    );
}

#[test]
fn a_dragged_number_keeps_its_type_and_its_precision() {
    for (literal, steps, expected) in [
        ("0.5", 3, "0.53"),
        ("0.0005", -7, "-0.0002"),
        ("-0.02", 2, "0.00"),
        ("1.", 1, "1.01"),
        (".25", 5, "0.30"),
        ("120.0", -1, "119.9"),
        ("4", -6, "-2"),
        ("2u", -5, "0u"),
        ("2f", 1, "2.01f"),
        ("1e-5", 10, "1.10e-5"),
        ("0.5", 0, "0.5"),
    ] {
        assert_eq!(assist::dragged(literal, steps), expected);
    }
}

#[test]
fn numbers_and_colours_are_found_and_a_picked_colour_comes_back_as_it_was_picked() {
    let text = "/// @color @default(#336699) @range(0, 2)\nlet a = b - 1 * -2e-3 + vec3f(1.0, 0.5, 0).x + linear_from_srgb(vec3(1, 0.6, 0)) + vec3f(2, 0, 0); // 7";
    let found = assist::literals(text);
    let numbers: Vec<&str> = found.numbers.iter().map(|span| &text[span.clone()]).collect();
    assert_eq!(numbers, ["0", "2", "1", "-2e-3", "1.0", "0.5", "0", "1", "0.6", "0", "2", "0", "0"]);
    assert_eq!(found.colors.iter().map(|(_, hex)| hex).collect::<Vec<_>>(), ["#336699", "#ffbc00", "#ff9900"]);
    for byte in 0..=255 {
        let hex = format!("#{byte:02x}0080");
        for literal in ["vec4f(0, 0, 0, 0.5)", "linear_from_srgb(vec3f(0, 0, 0))"] {
            assert_eq!(assist::literals(&assist::recolored(literal, &hex)).colors[0].1, hex);
        }
    }
    assert_eq!(assist::recolored("#33669980", "#ffffff"), "#ffffff80");
}

#[test]
fn making_a_slider_keeps_the_picture_and_then_moves_it() {
    let counted = "fn screen(x: Pixel) -> vec3f { var sum = 0.0; for (var i = 0u; i < «»4; i++) { sum += 0.1; } return vec3f(sum); }";
    let nested = "//! Mine\nfn inner(p: f32) -> f32 { let gain = «»0.25; return p * gain; }\nfn outer() -> f32 { return inner(2.0); }\n\
                  fn screen(x: Pixel) -> vec3f { return vec3f(outer()); }\nfn vertex(v: Vertex) -> Vertex { return v; }";
    let joined =
        "struct Params { amount: f32 // none\n}\nfn screen(x: Pixel, q: Params) -> vec3f { return vec3f(0.1) * «»3; }";
    let colored = "fn screen(x: Pixel) -> vec3f { let ink = «»vec3f(1.0, 0.216, 0.0); return ink; }";
    for (marked, name, scalar, range, moved) in [
        (counted, "amount", Scalar::U32, Some((0.0, 10.0)), "1"),
        (nested, "gain", Scalar::F32, Some((0.0, 1.0)), "0.1"),
        (joined, "amount_2", Scalar::F32, Some((0.0, 5.0)), "1"),
        (colored, "ink", Scalar::F32, None, "#000"),
    ] {
        let (text, span) = unmark(marked);
        let edited = apply_edits(&text, &assist::make_slider(&text, span.start).unwrap().edits);
        let (before, mut studio) = (swatch("#fff").with("it", &text).shot(4), swatch("#fff").with("it", &edited));
        let param = Source::new(&edited).checked.unwrap().param(name).unwrap().clone();
        assert_eq!(
            (param.scalar, param.range().filter(|_| param.control != Control::Color)),
            (scalar, range),
            "{edited}"
        );
        assert_eq!(middle(&before), middle(&studio.shot(4)), "{edited}");
        assert!(difference(&before, &studio.tune("it", &format!("{name}={moved}")).shot(4)).changed == 1.0);
    }
    for constant in [
        "const A = «»2.0;",
        "} fn f(c: vec3f) -> vec3f { return f(«»vec3f(1.0, 0.0, 0.0);",
        "var a: array<f32, «»4>;",
        "switch 1 { case «»1: {} default: {} }",
        "let p = 1.0 + 1.0; { let p = 1; _ = «»2.0; }",
    ] {
        let (text, offset) = at(constant);
        assert!(assist::make_slider(&text, offset).is_none(), "{constant}");
    }
}

#[test]
fn writing_values_to_source_keeps_the_picture_and_is_one_step() {
    let mut studio = workbench().with("mine", "struct Params { level: f32,\n    pair: vec2f,\n    /// @color\n    ink: vec3f }\nfn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return c * p.ink + p.level + p.pair.y; }");
    assert_eq!(studio.session.text_with_values("brush"), None);
    studio.tune("brush", "amount=0.8 paint=Plain strokes=brush_dabs").tune("mine", "level=0.1 pair=1,-0.2 ink=#80ff80");
    let tuned = studio.shot(64);
    for id in ["brush", "mine"] {
        studio.session.adopt_defaults(id, Source::new(&studio.session.text_with_values(id).unwrap())).unwrap();
        assert!(studio.session.document().entry(id).unwrap().tuning.shared.is_empty() && studio.shot(64) == tuned);
    }
    let expected = catalogue::technique("brush")
        .unwrap()
        .replace("(0.45)", "(0.8)")
        .replace("(Tinted)", "(Plain)")
        .replace("brush_oil", "brush_dabs");
    assert_eq!(*studio.session.document().entry("brush").unwrap().source.text, expected);
    studio.session.undo();
    assert_eq!(studio.session.document().entry("mine").unwrap().tuning.shared.len(), 3);
}

#[test]
fn the_editor_is_answered_in_utf16_units_and_a_verdict_crosses_whole() {
    let text = "// 🎨\nfn screen(x: Pixel) -> vec3f { return vec3f(0.5); }";
    let described: Value = serde_json::from_str(&language::describe(text, 51)).unwrap();
    assert_eq!(
        (&described["from"], &described["to"], &described["actions"][0]["name"]),
        (&json!(50), &json!(53), &json!("slider"))
    );

    let grass = catalogue::technique("grass").unwrap();
    let crossed = language::read_verdict(grass, Ok(&language::verdict(grass)));
    assert_eq!(language::verdict(grass).len(), serde_json::to_string(&crossed.checked).unwrap().len());
    assert_eq!(crossed.checked.unwrap().params, Source::new(grass).checked.unwrap().params);
    assert_eq!(language::read_verdict(grass, Err("it crashed")).checked.unwrap_err().message, "it crashed");
}

#[test]
fn typed_text_is_in_the_document_at_once_and_runs_when_its_verdict_comes() {
    let grey = |level: &str| format!("fn screen(x: Pixel) -> vec3f {{ return vec3f({level}); }}");
    let mut studio = swatch("#fff").with("it", &grey("0.0"));
    for level in ["0.5", "1.0"] {
        studio.session.type_in("it", &grey(level)).unwrap();
    }
    studio.session.learn(&Source::new(&grey("0.5")));
    assert_eq!(
        (studio.session.unchecked().as_deref(), middle(&studio.shot(4))[0], studio.is_built()),
        (Some(grey("1.0").as_str()), 0, false)
    );
    studio.session.learn(&Source::new(&grey("1.0")));
    assert_eq!((studio.session.unchecked(), middle(&studio.shot(4))[0]), (None, 255));
    assert!(studio.session.undo() && middle(&studio.shot(4))[0] == 0);
}

proptest! {
    #![proptest_config(seeded!(1500))]

    /// The page asks these on its own thread, about text that is half typed.
    #[test]
    fn no_question_about_any_text_panics(file: prop::sample::Index, cut: prop::sample::Index, length in 0..400_usize, inserted in "[(){}<>\\[\\].,;:@?0-9é🎨 -]{0,3}|fn |var<|array<|struct |for \\(", back in 0..6_usize) {
        let text: Vec<char> = file.get(&catalogue::techniques()).1.chars().collect();
        let start = cut.index(text.len());
        let rest = if length % 4 == 0 { &[][..] } else { &text[(start + length % 20).min(text.len())..] };
        let kept = &text[if length % 5 == 0 { start.saturating_sub(length % 30) } else { 0 }..start];
        let text: String = kept.iter().copied().chain(inserted.chars()).chain(rest.iter().copied()).collect();
        let position = (kept.len() + 2).saturating_sub(back);
        let actions = ["slider", "probe", "source"].map(|action| language::act(action, &text, position).0);
        for answer in [language::complete(&text, position), language::describe(&text, position), language::literals(&text)].iter().chain(&actions) {
            prop_assert!(serde_json::from_str::<Value>(answer).is_ok());
        }
    }
}
