//! Saving a document and opening it again.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{
    Brush, Command, Document, Files, Held, Imported, PROJECT_FILE, Source, Stroke, pack, save_project, unpack,
};
use scumble_studio::shader::Hook;
use scumble_studio::{MaterialColor, Project, Studio, catalogue};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::pictures::difference;
use scumble_tests::{Bench, built_in, load, read_from, seeded, studio_for, workbench};
use serde_json::json;

fn reopened(studio: &Studio) -> Studio {
    let files = unpack(&pack(&studio.session.save().unwrap()).unwrap()).unwrap();
    studio_for(scumble_tests::open(&files, &[]).unwrap_or_else(|error| panic!("{error}\n{}", text_of(&files))))
}

fn text_of(files: &Files) -> String {
    String::from_utf8(files[PROJECT_FILE].to_vec()).unwrap()
}

fn paint(studio: &mut Studio, from: Vec3, brush: Brush) {
    studio.session.pen_down(from, brush).unwrap();
    for step in 1..8 {
        studio.session.pen_to(from + Vec3::new(0.2137, 0.0, -0.0711) * step as f32);
        studio.session.advance(0.037);
    }
    studio.session.pen_up();
    studio.session.advance(0.1);
}

/// Everything but what only stirs, and the held part's turn, which is kept to a ten-thousandth of a degree.
#[track_caller]
fn assert_same(a: &Document, b: &Document) {
    let stack = |document: &Document| {
        document
            .stack
            .iter()
            .map(|entry| (entry.id.clone(), entry.is_enabled, entry.tuning.clone(), entry.source.text.clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (&a.title, a.rate, a.opens_at.camera, &a.repaints, &a.adrift),
        (&b.title, b.rate, b.opens_at.camera, &b.repaints, &b.adrift)
    );
    assert_eq!(a.presets, b.presets);
    assert_eq!(stack(a), stack(b));
    assert_eq!((a.sun, a.opens_at.held.map(|held| held.node)), (b.sun, b.opens_at.held.map(|held| held.node)));
    assert!(
        a.opens_at
            .held
            .zip(b.opens_at.held)
            .is_none_or(|(a, b)| a.turn.dot(b.turn).abs() > 0.999_99 && a.drift.abs_diff_eq(b.drift, 1e-4))
    );
    let painted = |document: &Document| {
        document.strokes.newest().filter(|stroke| stroke.paints()).cloned().collect::<Vec<Stroke>>()
    };
    assert_eq!(painted(a), painted(b));
    let last_good = |document: &Document| {
        document.stack.iter().map(|entry| Some(entry.last_good.as_ref()?.text.clone())).collect::<Vec<_>>()
    };
    assert_eq!(last_good(a), last_good(b));
}

#[test]
fn saving_changes_only_the_lines_that_have_changed() {
    let mut studio = workbench();
    let before = text_of(&studio.session.save().unwrap());
    for id in catalogue::scene_ids() {
        let original = catalogue::files().find(|(path, _)| *path == format!("{id}/{PROJECT_FILE}")).unwrap().1;
        let saved = text_of(&save_project(&built_in(id).document).unwrap());
        assert!(saved.replace(&format!("based_on = \"{id}\"\n"), "") == original, "{id}");
    }

    studio
        .tune("brush", "amount=0.8 paint=Plain")
        .tune("luminance_remap", "tone_color=#336699")
        .session
        .set("brush", "scale", "2", Some("steel"))
        .unwrap();
    let after = text_of(&studio.session.save().unwrap());
    let changed: Vec<&str> =
        after.lines().zip(before.lines()).filter(|(new, old)| new != old).map(|(new, _)| new.trim()).collect();
    assert_eq!(
        changed,
        [
            r#"{ technique = "brush", set = { amount = 0.8, paint = "Plain" } },"#,
            r##"{ technique = "luminance_remap", set = { tone_color = "#336699" } },"##,
            r#"set.brush = { scale = 2, strokes = "brush_dry" }"#,
        ]
    );
}

#[test]
fn a_painted_and_stirred_scene_opens_to_the_same_picture() {
    for (scene, channels) in [("grove", Vec3::X), ("lagoon", Vec3::ZERO)] {
        let mut studio = studio_for(built_in(scene));
        studio.session.advance(123.456);
        paint(&mut studio, Vec3::new(3.0, 1.25, 4.0), Brush { radius: 1.7, channels, ..Brush::default() });
        let mut opened = reopened(&studio);
        assert_same(&studio.session.document_on_show(), &opened.session.document_on_show());
        assert!(difference(&studio.shot(96), &opened.shot(96)).mean < 0.05, "{scene}");
    }
}

#[test]
fn a_wave_is_kept_and_stirs_that_can_no_longer_be_seen_are_dropped() {
    let mut studio = workbench();
    paint(&mut studio, Vec3::ZERO, Brush { channels: Vec3::ZERO, ..Brush::default() });
    studio.session.paint_all().unwrap();
    (0..40).for_each(|_| studio.session.advance(1.0));
    assert_same(&studio.session.document_on_show(), &reopened(&studio).session.document_on_show());
    assert_eq!(reopened(&studio).session.document().strokes.len(), studio.session.document().strokes.len() - 1);
}

#[test]
fn broken_text_opens_with_its_last_good_version_and_every_value() {
    let mut studio = workbench();
    studio.tune("brush", "amount=1 paint=Plain").session.edit("brush", "fn surface(").unwrap();
    studio.session.type_in("wobble", "fn vertex(v: Vertex) -> Vertex { return v; }").unwrap();
    let mut opened = reopened(&studio);
    studio.session.learn(&Source::new(&studio.session.unchecked().unwrap()));
    assert_same(&studio.session.document_on_show(), &opened.session.document_on_show());
    assert!(studio.shot(64) == opened.shot(64) && opened.diagnostic("brush").is_some());
    assert!(load(&read_from(&studio.session.save().unwrap())).unwrap_err().to_string().starts_with("brush.wgsl:1:"));

    assert_same(&opened.session.document_on_show(), &reopened(&opened).session.document_on_show());

    // Once the code fits them again, the values are back in their places.
    ["brush", "wobble"].into_iter().for_each(|id| opened.session.restore_text(id).unwrap());
    let files = opened.session.save().unwrap();
    assert!(!text_of(&files).contains("kept") && files.keys().all(|name| !name.contains("last-good")));
    assert!(text_of(&files).contains(r#"{ technique = "brush", set = { amount = 1, paint = "Plain" } }"#));
}

#[test]
fn a_hand_written_project_that_opened_broken_or_with_its_model_elsewhere_can_be_saved() {
    let toml = "version = 1\nmodel.file = 'cube.glb'\nstack = [{ technique = 'it', set.gone = 1 }]\nmaterials.a = { light = '#fff', set.it.gone = 2 }";
    let cube = Glb::cube(0.0, 1.0, [1.0; 3]).bytes();
    let files = [(PROJECT_FILE, toml.as_bytes()), ("it.wgsl", b"broken"), ("cube.glb", &cube)];
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes.into())).into();
    let mut studio = studio_for(scumble_tests::open(&files, &[]).unwrap().document);
    studio.session.edit("it", "fn screen(x: Pixel) -> vec3f { return x.color; }").unwrap();
    assert_same(&studio.session.document_on_show(), &reopened(&studio).session.document_on_show());
    studio.session.apply(Command::Remove { id: "it".into() }).unwrap();
    assert!(reopened(&studio).session.document().shown_model().is_some());
}

#[test]
fn after_reopening_the_reset_buttons_still_lead_to_the_built_in_scene() {
    let mut studio = workbench();
    let starter = studio.session.add_starter(Hook::Screen).unwrap();
    studio.tune("brush", "amount=1").session.duplicate("brush").unwrap();
    for id in [&starter, "brush_2"] {
        studio.session.edit(id, "fn screen(x: Pixel) -> vec3f { return x.color; }").unwrap();
    }
    studio.session.look(studio.session.view().camera.zoomed(2.0));
    let mut opened = reopened(&studio);
    assert_eq!(
        opened.rows().into_iter().filter(|row| row.is_edited).map(|row| row.id).collect::<Vec<_>>(),
        ["brush_2", "my_screen"]
    );
    opened.session.reset("brush", "amount", None).and_then(|()| opened.session.reset_view()).unwrap();
    assert!(opened.shot(64) == workbench().shot(64));
}

#[test]
fn a_model_with_its_sidecar_and_an_image_are_kept_inside_the_project() {
    let red = Image::from_fn(2, 2, |_, _| [255, 0, 0, 255]).encode_png().unwrap();
    let mut glb = Glb::cube(0.0, 1.0, [1.0; 3]);
    glb.json["images"] = json!([{ "uri": "../../textures/red.png" }]);
    glb.json["textures"] = json!([{ "source": 0 }]);
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    let mut studio = workbench();
    studio.drop_model("C:\\art\\cube.glb", &glb.bytes(), &|_| Ok(red.clone()));
    studio.drop_image("brush", "strokes", "/home/me/../strokes.jpg", &red).unwrap();
    let of_model = studio.session.material_at(Vec2::splat(0.5), 1.0).unwrap().to_owned();
    studio.session.set("brush", "amount", "1", Some(&of_model)).unwrap();
    studio.session.look(studio.session.view().camera.orbited(Vec2::splat(0.1)));

    assert!(
        studio
            .session
            .save()
            .unwrap()
            .keys()
            .all(|name| !name.starts_with('/') && name.split('/').all(|part| part != ".." && !part.contains(':')))
    );
    let mut twice = reopened(&reopened(&studio));
    assert!(studio.shot(64) == twice.shot(64));
}

#[test]
fn a_link_with_one_edited_technique_is_under_2000_characters() {
    for scene in catalogue::scene_ids() {
        let mut studio = studio_for(built_in(scene));
        studio.session.advance(12.3456);
        studio.session.look(studio.session.view().camera.orbited(Vec2::splat(0.123)));
        for entry in studio.session.document().stack.clone() {
            let edited = entry.source.text.replace("0.5", "0.55").replace("return", "// Mine now.\n    return");
            studio.session.edit(&entry.id, &format!("{edited}\n{}", "fn stripes(uv: vec2f, count: f32) -> f32 {\n    return crisp_step(0.5, fract(uv.x * count));\n}\n")).unwrap();
            let link = studio.session.share_link("https://example.org/scumble/").unwrap().link.unwrap();
            assert!(link.len() < 2000, "{}: {}", entry.id, link.len());
            assert!(Project::files_in_link(&link).unwrap() == studio.session.save().unwrap());
            studio.session.undo();
        }
    }
}

#[test]
fn what_does_not_fit_in_a_link_is_named_and_left_out() {
    let mut studio = workbench();
    let (mut noise, mut glb) = (fastrand::Rng::with_seed(1), Glb::cube(0.0, 1.0, [1.0; 3]));
    paint(&mut studio, Vec3::ZERO, Brush::default());
    assert_eq!(studio.session.share_link("").unwrap().left_out, [""; 0]);

    glb.view(&(0..20_000).map(|_| noise.u8(..)).collect::<Vec<_>>());
    studio.tune("brush", "amount=1").drop_model("cube.glb", &glb.bytes(), &no_files);
    let path: Vec<Vec3> = (0..5000).map(|_| Vec3::new(noise.f32(), 0.0, noise.f32())).collect();
    studio.session.apply(Command::BeginStroke(Stroke::along(&path, Brush::default(), 1, 5000))).unwrap();
    let shared = studio.session.share_link("").unwrap();
    let opened = scumble_tests::open(&Project::files_in_link(&shared.link.unwrap()).unwrap(), &[]).unwrap().document;
    assert_eq!(
        (shared.left_out, opened.tab_model.is_none(), &opened.stack),
        (vec!["the model", "the painting"], true, &studio.session.document().stack)
    );

    studio
        .drop_image(
            "brush",
            "strokes",
            "noise.png",
            &Image::from_fn(99, 99, |_, _| noise.u32(..).to_le_bytes()).encode_png().unwrap(),
        )
        .unwrap();
    let shared = studio.session.share_link("").unwrap();
    assert_eq!((shared.link, shared.left_out), (None, vec!["the images"]));
}

const VECTOR: &str =
    "struct Params { wind: vec3f, turn: vec4f }\nfn screen(x: Pixel, p: Params) -> vec3f { return p.wind * p.turn.w; }";

#[test]
fn a_vector_that_is_no_colour_is_saved_as_numbers_and_opens_from_the_hex_that_version_1_wrote() {
    let mut studio = workbench().with("it", VECTOR);
    studio.tune("it", "wind=1,0.8,1 turn=0,0.2,1,1");
    let mut files = studio.session.save().unwrap();
    assert!(text_of(&files).contains("wind = [1, 0.8, 1]"), "{}", text_of(&files));
    let old = text_of(&files).replace("[1, 0.8, 1]", "\"#ffccff\"").replace("[0, 0.2, 1, 1]", "\"#0033ffff\"");
    files.insert(PROJECT_FILE.to_owned(), old.into_bytes().into());
    assert_same(&studio.session.document_on_show(), &scumble_tests::open(&files, &[]).unwrap().document);
}

fn plain_png(level: u8) -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| [level, 0, 0, 255]).encode_png().unwrap()
}

#[test]
fn an_image_or_an_asset_that_is_no_longer_used_is_not_saved() {
    let names = |studio: &Studio| -> Vec<String> {
        studio
            .session
            .save()
            .unwrap()
            .into_keys()
            .filter(|name| name.ends_with(".png") || name.ends_with(".glb"))
            .collect()
    };
    let mut studio = workbench();
    studio.drop_image("brush", "strokes", "private.png", &plain_png(1)).unwrap();
    let cube = Imported::read(&Glb::cube(0.0, 1.0, [1.0; 3]).bytes(), &no_files, &|_| ()).unwrap();
    let asset = studio.session.add_asset("cube.glb", cube.into()).unwrap();
    let mut opened = reopened(&studio);
    assert_eq!(names(&opened).len(), 2);
    opened.drop_image("brush", "strokes", "public.png", &plain_png(2)).unwrap();
    opened.session.remove_asset(&asset.name).unwrap();
    assert!(matches!(&names(&opened)[..], [only] if only.ends_with("public.png")), "{:?}", names(&opened));
    opened.session.reset("brush", "strokes", None).unwrap();
    assert_eq!(names(&reopened(&opened)), [""; 0]);
}

#[test]
fn a_model_that_is_set_aside_is_kept_and_can_be_shown_again() {
    let mut studio = workbench();
    studio.drop_model("cube.glb", &Glb::cube(0.0, 1.0, [1.0, 0.0, 0.0]).bytes(), &no_files);
    let shown = studio.shot(48);
    studio.session.show_tab_model(false).unwrap();
    let mut opened = reopened(&studio);
    assert!(opened.shot(48) == workbench().shot(48));
    opened.session.show_tab_model(true).unwrap();
    assert!(opened.shot(48) == shown);
}

#[test]
fn an_untouched_technique_of_an_earlier_release_keeps_its_code_until_it_is_updated() {
    let old = include_str!("../../static/retired/water-1.txt");
    let mut files = studio_for(built_in("lagoon")).session.save().unwrap();
    files.insert("water.wgsl".to_owned(), old.as_bytes().into());
    let mut studio = scumble_tests::studio_for(scumble_tests::open(&files, &[]).unwrap());
    let state = |studio: &Studio| {
        let row = studio.rows().into_iter().find(|row| row.id == "water").unwrap();
        (row.is_edited, row.is_outdated, studio.session.document().entry("water").unwrap().source.text.to_string())
    };
    assert_eq!(state(&studio), (false, true, old.to_owned()));
    studio.session.restore_text("water").unwrap();
    assert_eq!(state(&studio), (false, false, catalogue::technique("water").unwrap().to_owned()));
}

#[test]
fn a_taken_preset_name_is_known_however_it_is_typed() {
    let mut studio = workbench();
    studio.session.save_preset("Mine").unwrap();
    let first = studio.session.preset("Mine").unwrap();
    assert!(
        studio.tune("brush", "amount=1").session.preset(" mine ").is_ok() && studio.session.preset("mine 2").is_err()
    );
    studio.session.save_preset("Mine").unwrap();
    assert_ne!(studio.session.preset("Mine").unwrap(), first);
}

/// Written by hand, with tables in every style that TOML has.
static HAND_WRITTEN: LazyLock<Document> = LazyLock::new(|| {
    let text = r##"version = 1
        sun.azimuth = 10 # dotted
        strokes = [{ path = [[0, 0], [1, 1]], radius = 2 }]
        objects = [{ name = "ball", material = "a b", parts = [{ shape.sphere.radius = 1 }] }]
        [camera]
        yaw = 5
        [materials]
        "a b" = { light = "#f00", set.brush.amount = { times = 2 } }
        [materials.plain_red]
        light = "#f00"
        [materials.plain_red.set.wobble]
        amount = 0.05
        [[stack]]
        technique = "brush"
        [stack.set]
        amount = 0.2
        [[stack]]
        technique = "wobble"
        [[stack]]
        technique = "wobble"
    "##;
    scumble_tests::load(&|name| if name == PROJECT_FILE { Ok(text.into()) } else { Err(String::new()) }).unwrap()
});

/// Some are refused, which must change nothing.
fn act(studio: &mut Studio, kind: usize, place: usize, number: f32, words: &str) {
    let id = studio.session.document().stack.get(place % 4).map_or(String::new(), |entry| entry.id.clone());
    let material = [None, Some("a b"), Some("plain_red"), Some("plain"), None][place % 5];
    let other = "struct Params {\n/// @range(0, 0.01)\namount: f32,\n/// @enum(white, B)\nnoise: u32,\n/// @color\nscale: vec3f }\nfn screen(x: Pixel, p: Params) -> vec3f { return p.scale; }";
    let document = studio.session.document().clone();
    _ = match kind {
        0 => studio.session.set(&id, "amount", &(number / 10.0).to_string(), material),
        1 => studio.session.set(
            &id,
            ["noise", "strokes", "scale"][place % 3],
            ["white", "Sine", "#123456", "2"][place % 4],
            material,
        ),
        2 => studio.session.edit(&id, [other, words][place % 2]),
        3 => studio.session.add_built_in(["brush", "wobble", "vignette"][place % 3]).map(drop),
        4 => studio.session.add(&format!("{words}x"), other).map(drop),
        5 => studio.session.apply(Command::Remove { id }),
        6 => studio.session.apply(Command::Move { id, index: place % 3 }),
        7 => studio.session.apply(Command::Enable { id, is_enabled: number > 0.5 }),
        8 => studio.session.save_preset(words),
        9 => document.presets.first().map_or(Ok(()), |preset| studio.session.apply_preset(preset)),
        10 => studio.session.set_material_color(
            material.unwrap_or(words),
            MaterialColor::Shadow,
            &format!("#{:06x}", (number * 1.6e7) as u32),
        ),
        11 => studio
            .session
            .apply(Command::Light(document.sun.placed_at(Vec2::splat(number), &studio.session.view().camera))),
        12 => {
            studio.session.look(studio.session.view().camera.orbited(Vec2::splat(number)));
            Ok(())
        }
        13 => {
            studio.session.hold(
                Some(Held::lifted_along(0, Vec3::ONE).turned(Vec2::new(number, 0.3), &studio.session.view().camera))
                    .filter(|_| place > 5),
            );
            Ok(())
        }
        14 => studio.session.apply(Command::Retitle(words.to_owned())),
        15 => studio.session.clear_strokes(),
        16 => studio.session.share(&id, "amount"),
        _ => {
            paint(studio, Vec3::splat(number), Brush { radius: 0.1 + number, erases: place > 30, ..Brush::default() });
            Ok(())
        }
    };
    studio.session.end_step();
}

proptest! {
    #![proptest_config(seeded!(120))]

    #[test]
    fn any_commands_survive_saving_twice_and_undo_to_the_start(
        actions in prop::collection::vec((0..19_usize, 0..60_usize, 0.0..1.0_f32, "[a-c /\\\\:.\"'#\n<>é🎨]{0,6}"), 1..24),
    ) {
        let mut studio = studio_for(HAND_WRITTEN.clone());
        let (first, second) = actions.split_at(actions.len() / 2);
        first.iter().for_each(|(kind, place, number, words)| act(&mut studio, *kind, *place, *number, words));
        let mut opened = reopened(&studio);
        assert_same(&studio.session.document_on_show(), &opened.session.document_on_show());
        second.iter().for_each(|(kind, place, number, words)| act(&mut opened, *kind, *place, *number, words));
        assert_same(&opened.session.document_on_show(), &reopened(&opened).session.document_on_show());

        while studio.session.undo() {}
        prop_assert!(*studio.session.document() == *HAND_WRITTEN, "undo did not reach the start");
    }
}

#[test]
fn trying_a_model_keeps_a_sun_that_someone_chose() {
    let cube = Glb::cube(0.0, 1.0, [1.0; 3]).bytes();
    let mut studio = workbench();
    let usual = studio.session.document().sun;
    let moonlit = studio.session.preset("Moonlit").unwrap().sun.unwrap();
    let tinted = scumble_studio::scene::Sun { azimuth: usual.azimuth, elevation: usual.elevation, ..moonlit };
    for sun in [usual, moonlit, tinted] {
        studio.session.apply(Command::Light(sun)).unwrap();
        studio.drop_model("cube.glb", &cube, &no_files);
        assert_eq!(studio.session.document().sun.color, sun.color);
        studio.session.show_tab_model(false).unwrap();
        assert_eq!(studio.session.document().sun, sun);
    }
}
