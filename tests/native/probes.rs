//! Probes and the pixel inspector, against values worked out here.

use glam::{Vec2, vec2};
use scumble_studio::scene::Command;
use scumble_studio::shader::{Probe, link};
use scumble_studio::{Inspection, Reading, Readout, Studio, catalogue};
use scumble_tests::pictures::{assert_color, middle, share};
use scumble_tests::worlds::{World, pool};
use scumble_tests::{Bench, FROM_ABOVE, UNLIT, swatch, unmark};

const SIDE: u32 = 40;

fn probing(studio: Studio, marked: &str) -> Studio {
    let (text, span) = unmark(marked);
    let mut studio = studio.with("it", &text);
    studio.session.probe(Some(("it", Probe::at(&text, span.start).unwrap())));
    studio
}

fn read(studio: &mut Studio, uv: Vec2) -> Readout {
    studio.shot(SIDE);
    pollster::block_on(studio.read_at(uv).unwrap()).unwrap()
}

/// At the middle of pixel (30, 10), which from above is the point (2.625, -2.375).
fn values(studio: &mut Studio) -> Vec<f64> {
    let Reading::Probed(values) = read(studio, vec2(30.5, 10.5) / SIDE as f32).reading else { panic!("not a probe") };
    values
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64], within: f64) {
    assert!(
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within),
        "{actual:?}, not {expected:?}"
    );
}

fn inspecting(mut studio: Studio) -> Studio {
    studio.session.inspect(Inspection { marks_not_finite: true, ..Default::default() });
    studio
}

fn is_hatched([red, green, blue, _]: [u8; 4]) -> bool {
    green < 30 && red > 70 && blue > 70
}

#[test]
fn a_probe_reads_the_exact_value_in_each_kind_of_hook() {
    for (marked, expected, within) in [
        ("fn screen(x: Pixel) -> vec3f { let «»a = x.uv * -1e6; return x.color; }", &[-762_500.0, -262_500.0][..], 0.1),
        (
            "fn screen(x: Pixel) -> vec3f { let «»a = 4000000001u + u32(x.uv.x); return x.color; }",
            &[4_000_000_001.0],
            0.0,
        ),
        (
            "fn screen(x: Pixel) -> vec3f { let «»a = vec3i(-7, 0, i32(x.uv.x * 40.0)); return x.color; }",
            &[-7.0, 0.0, 30.0],
            0.0,
        ),
        ("fn screen(x: Pixel) -> vec3f { let «»a = x.uv > vec2f(0.5); return x.color; }", &[1.0, 0.0], 0.0),
        (
            "fn screen(x: Pixel) -> vec3f { var a = 1.0; for (var i = 0; i < 3; i++) { a *= 2.0; } return vec3f(«»a); }",
            &[8.0],
            0.0,
        ),
        ("fn screen(x: Pixel) -> vec3f { for (var «»i = 0; i < 3; i++) { } return x.color; }", &[2.0], 0.0),
        ("fn screen(x: Pixel) -> vec3f { let a = 1.0; { let «»a = 0.0; } return x.color; }", &[0.0], 0.0),
        ("fn screen(x: Pixel) -> vec3f { if x.uv.x < 0.5 { let «»a = 1.0; } return x.color; }", &[], 0.0),
        ("fn surface(s: Surface) -> Surface { let «»surface = s.position.xz; return s; }", &[2.625, -2.375], 0.01),
        (
            "fn twice(x: f32) -> f32 { let «»a = 2.0 * x; return a; }\nfn shade(c: vec3f, s: Surface) -> vec3f { return c * twice(s.position.x); }",
            &[5.25],
            0.01,
        ),
    ] {
        assert_near(&values(&mut probing(swatch("#fff"), marked)), expected, within);
    }
}

#[test]
fn a_probe_in_a_simulation_is_drawn_where_its_texels_lie_and_leaves_the_field_alone() {
    let marked = "//! @field(a, size = 64, replay = 10)\nfn simulate(cell: Cell) -> vec4f { let «»next = vec3f(cell.position.xz, cell.value.b + 1.0); return next.xyzz; }";
    let mut studio = probing(pool(FROM_ABOVE, ""), marked);
    assert_near(&values(&mut studio), &[2.625, -2.375, 11.0], 0.13);
    assert_eq!(studio.field("a").texel(5, 5).z, 10.0);
}

#[test]
fn a_probe_on_water_or_instances_is_hidden_by_what_stands_in_front() {
    let rock = r#"{ name = "rock", at = [-2.5, 1, -2.5], parts = [{ shape.box.size = [2, 4, 2] }] }"#;
    let mut studio = probing(
        pool(FROM_ABOVE, rock),
        "//! @applies(water)\nfn shade(c: vec3f, s: Surface) -> vec3f { let «»a = s.position.x; return picture_at(s.behind); }",
    );
    assert_near(&values(&mut studio), &[2.625], 0.01);
    assert_eq!(read(&mut studio, Vec2::splat(0.25)).reading, Reading::Probed(Vec::new()));

    let ball = "//! @draw(ball, blend = add)\nfn place(i: Instance) -> Instance { var out = i; out.position = vec3f(2.6, 2.0, -2.4); return out; }
                fn surface(s: Surface) -> Surface { let «»a = s.position.y > 2.0; return s; }";
    assert_near(&values(&mut probing(swatch("#fff"), ball)), &[1.0], 0.0);
}

#[test]
fn a_probe_draws_its_value_follows_edits_and_changes_nothing_in_the_document() {
    let marked = "fn surface(s: Surface) -> Surface { var «»out = s; out.stroke = 20.0; return out; }";
    let mut studio = probing(swatch("#f00").with("unlit", UNLIT), marked);
    let state = studio.session.probe_state().unwrap();
    assert!(state.probe.part == ".albedo" && state.parts.contains(&".stroke".to_owned()) && state.type_name == "vec3f");
    studio.session.probe(Some(("it", Probe { part: ".stroke".to_owned(), ..state.probe })));
    studio.session.inspect(Inspection { range: 100.0, ..Default::default() });
    assert_eq!(middle(&studio.shot(4)), [51, 51, 51, 255]);

    studio.session.edit("it", &format!("// Moved down.\n{}", unmark(marked).0.replace("20.0", "-100.0"))).unwrap();
    assert_eq!(
        (middle(&studio.shot(4)), read(&mut studio, Vec2::ZERO).lines[0].1.as_str()),
        ([51, 153, 255, 255], "-100")
    );
    assert!(studio.session.document().stack.iter().all(|entry| entry.last_good.as_ref().unwrap().probed.is_none()));
    studio.session.edit("it", "fn surface(s: Surface) -> Surface { return s; }").unwrap();
    assert!(studio.session.probe_state().unwrap().problem.is_some());
    assert_color(middle(&studio.shot(4)), [1.0, 0.0, 0.0]);
    studio.session.apply(Command::Remove { id: "it".into() }).unwrap();
    assert_eq!(studio.session.probe_state(), None);
}

#[test]
fn a_new_probe_finds_a_range_that_suits_it_once() {
    for (value, range) in [("x.uv.x * 0.008", 0.01), ("x.uv", 1.0), ("i32(x.uv.x * -200.0)", 300.0), ("0.0", 1.0)] {
        let mut studio =
            probing(swatch("#fff"), &format!("fn screen(x: Pixel) -> vec3f {{ let «»a = {value}; return x.color; }}"));
        assert!(studio.fitting_range().is_none());
        studio.shot(SIDE);
        assert_eq!(pollster::block_on(studio.fitting_range().unwrap()).unwrap(), range);
        assert!(studio.fitting_range().is_none());
    }
}

#[test]
fn every_variable_of_every_built_in_pixel_hook_can_be_probed() {
    let mut count = 0;
    for (id, text) in catalogue::techniques() {
        let technique = scumble_studio::scene::Source::new(text).checked.unwrap();
        for (start, keyword) in text.match_indices(" let ").chain(text.match_indices(" var ")) {
            let function = text[..start].rsplit("\nfn ").next().unwrap().split('(').next().unwrap();
            let Some(probe) = Probe::at(text, start + keyword.len()) else {
                assert!(
                    !["surface", "light", "shade", "screen", "simulate"].contains(&function),
                    "{id}: {}",
                    &text[start..start + 20]
                );
                continue;
            };
            let linked = link(&[(id.to_owned(), technique.with_probe(&probe).unwrap().into())], false).unwrap();
            let program = linked
                .programs()
                .find(|program| program.has_probe_entry && !program.members.is_empty())
                .unwrap_or(&linked.paint);
            let module = naga::front::wgsl::parse_str(program.source())
                .unwrap_or_else(|error| panic!("{id}: {probe:?}: {error}"));
            naga::valid::Validator::new(Default::default(), Default::default())
                .validate(&module)
                .unwrap_or_else(|error| panic!("{id}: {probe:?}: {error}"));
            count += 1;
        }
    }
    assert!(count > 200, "{count}");
}

#[test]
fn the_inspector_reads_the_picture_before_it_is_clamped_and_any_other_view() {
    let mut studio =
        inspecting(swatch("#f00").with("it", "fn screen(x: Pixel) -> vec3f { return vec3f(4.0, -0.5, 0.25); }"));
    let mut lines_in = |view: &str| {
        studio.session.show(view).unwrap();
        read(&mut studio, Vec2::splat(0.5))
            .lines
            .into_iter()
            .map(|(name, value)| format!("{name} {value}").trim().to_owned())
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        ["final", "albedo", "normals", "depth", "sunlight"].map(&mut lines_in),
        ["r 4, g -0.5, b 0.25", "r 1, g 0, b 0", "x 0, y 1, z 0", "metres 1000", "sunlight 1"]
    );

    let mut studio = inspecting(swatch("#fff").with("it", "//! @field(a, size = 4, replay = 1)\n//! @channels(Across)\nfn simulate(c: Cell) -> vec4f { return vec4f(vec2f(c.texel), 1e-9, 7.0); }"));
    studio.session.show("a.r").unwrap();
    let found = read(&mut studio, vec2(0.9, 0.3));
    assert_eq!(
        (found.reading, found.lines[0].0.as_str(), found.lines[2].1.as_str()),
        (Reading::Texel([3.0, 1.0, 1e-9, 7.0]), "Across", "1e-9")
    );
}

#[test]
fn nan_and_infinity_do_not_spread_through_a_blur_and_the_inspector_shows_where_they_were() {
    let blur = "fn screen(x: Pixel) -> vec3f { return 0.5 * (picture_at(x.uv) + picture_at(1.0 - x.uv)); }";
    for bad in ["bitcast<f32>(0x7fc00000u | s.seed)", "bitcast<f32>(0x7f800000u | s.seed)"] {
        let shade = format!(
            "fn shade(c: vec3f, s: Surface) -> vec3f {{ return vec3f(select(1.0, {bad}, s.position.x < 0.0)); }}"
        );
        let mut studio = swatch("#fff").with("it", &shade).with("blur", blur);
        assert_eq!(share(&studio.shot(SIDE), |pixel| pixel == [188, 188, 188, 255]), 1.0);
        let mut studio = inspecting(studio);
        let marked = studio.shot(SIDE);
        assert!(share(&marked, is_hatched) == 0.5 && is_hatched(marked.pixel(3, 3)));
        assert_eq!([0.2, 0.8].map(|x| read(&mut studio, vec2(x, 0.5)).is_not_finite), [true, false]);
    }
}

#[test]
fn a_simulation_recovers_from_nan_and_the_inspector_shows_where_it_arises() {
    let heat = "//! @field(a, size = 8, replay = 20)\nstruct Params { breaks: u32 }
        fn simulate(c: Cell, p: Params) -> vec4f {
            let next = 0.25 * (c.value.r + field_texel(a, c.texel - 1).r) + 0.5;
            return vec4f(select(next, bitcast<f32>(0x7fc00000u * p.breaks), p.breaks > 0u && all(c.texel == vec2i(2))));
        }";
    let mut studio = inspecting(swatch("#fff").with("it", heat));
    studio.tune("it", "breaks=1").session.show("a").unwrap();
    assert!(studio.field("a").values.iter().all(|value| value.is_finite()));
    assert_eq!(share(&studio.shot(SIDE), is_hatched), 1.0 / 64.0);
    assert!(read(&mut studio, Vec2::splat(2.5 / 8.0)).is_not_finite);
    assert!(studio.tune("it", "breaks=0").at(0.3).field("a").values.iter().all(|value| (value.x - 1.0).abs() < 1e-3));
}
