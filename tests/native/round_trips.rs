//! Any document that commands can make is the same after each way of storing it.

use std::sync::{Arc, LazyLock};

use glam::{IVec2, Vec2};
use proptest::prelude::*;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{
    Command, Document, Files, Imported, Line, LineKind, PROJECT_FILE, Side, fragment_of, pack, read_link, safe_name,
    unpack,
};
use scumble_studio::{ImageFile, ImageSlot, Studio};
use scumble_tests::glb::{Glb, no_files};
use scumble_tests::rooms::{HALL, rooms_with};
use scumble_tests::{Bench, seeded, studio_for};

/// A parameter of every type.
const EVERY_KIND: &str = "//! @texture(grain, white)
struct Params {
a: f32, b: vec2f, c: vec3f, d: vec4f, e: i32, f: u32,
/// @color
g: vec3f,
/// @color
h: vec4f,
/// @range(0, 1)
i: vec3f,
}
fn surface(s: Surface, p: Params) -> Surface { var out = s; out.albedo = p.c * sample(grain, s.uv).rgb; return out; }";
const WIDTHS: [(&str, usize); 9] =
    [("a", 1), ("b", 2), ("c", 3), ("d", 4), ("e", 1), ("f", 1), ("g", 3), ("h", 4), ("i", 3)];
/// Many are whole steps of 1/255, which a colour is written in.
const NUMBERS: [&str; 10] = ["0", "1", "0.8", "0.2", "1", "0.123456", "-3", "1e-7", "40000", "0.6"];
const NAMES: [&str; 9] = ["a", "A", "shot 10:30", "E\u{301}", "what__", "../up", "c:\\art\\x", "it's \"so\"", "what?*"];

static START: LazyLock<Document> =
    LazyLock::new(|| rooms_with(HALL, "").with("it", EVERY_KIND).session.document().clone());

/// Some are refused, which must change nothing.
fn act(studio: &mut Studio, (kind, pick): (usize, usize)) {
    let (name, document) = (NAMES[pick % NAMES.len()], studio.session.document().clone());
    let material = [None, Some("red"), None][pick % 3];
    let png = Image::from_fn(2, 2, |_, _| [pick as u8, 0, 0, 255]).encode_png().unwrap();
    let cube =
        || Arc::new(Imported::read(&Glb::cube(0.0, 1.0, [pick as f32 / 1e4; 3]).bytes(), &no_files, &|_| ()).unwrap());
    _ = match kind {
        0..=3 => {
            let (param, width) = WIDTHS[pick % WIDTHS.len()];
            let numbers: Vec<&str> =
                (0..width as u32).map(|place| NUMBERS[pick / 10_usize.pow(place) % 10 / (1 + kind % 2)]).collect();
            studio.session.set("it", param, &numbers.join(", "), material)
        }
        4 => studio.drop_image("it", "grain", &format!("{name}.png"), &png).map(drop),
        5 => {
            let slot = ImageSlot::Material { name: "red".to_owned(), side: [Side::Light, Side::Shadow][pick % 2] };
            studio.session.put_image(&slot, ImageFile::decode(&format!("{name}.png"), &png, 64).unwrap())
        }
        6 => studio.session.reset("it", "grain", None).and_then(|()| studio.session.reset_material("red")),
        7 => studio.session.show_model(&format!("{name}.glb"), &cube()).map(drop),
        8 if document.shown_model().is_some() => studio.session.show_tab_model(false),
        8 => studio.session.show_tab_model(true),
        9 => studio.session.add_prop(&format!("{name}.glb"), cube()),
        10 => studio.session.add_asset(&format!("{name}.glb"), cube()).map(drop),
        11 => document.set.assets.keys().next().map_or(Ok(()), |asset| studio.session.remove_asset(asset)),
        12 => studio.session.save_preset(name),
        13 => document.presets.first().map_or(Ok(()), |preset| studio.session.apply_preset(preset)),
        14 => studio.session.edit("it", [EVERY_KIND, "fn broken(", &EVERY_KIND.replace("/// @color\n", "")][pick % 3]),
        15 => {
            let mut rooms = document.rooms.clone().unwrap();
            let lines = &mut rooms.plans[0].lines;
            let stray = Line { kind: LineKind::Wall, ends: [IVec2::new(1, 1), IVec2::new(2, 1)] };
            if lines.last() == Some(&stray) {
                _ = lines.pop()
            } else {
                lines.push(stray)
            }
            studio.session.apply(Command::SetRooms(rooms))
        }
        16 => {
            studio.session.look(studio.session.view().camera.orbited(Vec2::splat(pick as f32 / 1e4)));
            Ok(())
        }
        _ => Ok(_ = studio.session.undo()),
    };
    studio.session.end_step();
}

/// All that someone made, with images and models by what they hold, because storing may rename them.
fn work_in(document: &Document) -> impl PartialEq + std::fmt::Debug + use<> {
    let entry = document.entry("it").unwrap();
    let technique = entry.last_good.clone().unwrap();
    let values = [None, Some("red")].map(|material| {
        let texel = document
            .images
            .get(entry.tuning.texture(&technique.header.textures[0], material))
            .map(|image| image.pixels[0]);
        (technique.params.iter().map(|param| entry.tuning.value(param, material)).collect::<Vec<_>>(), texel)
    });
    let repainted = document
        .repaints
        .get("red")
        .map(|red| red.images.each_ref().map(|name| name.as_ref().map(|name| document.images[name].pixels[0])));
    let models: Vec<_> = document.models().map(|(_, model)| model.materials[0].light.color).collect();
    let rooms = document.rooms.as_ref().map(|rooms| {
        let built = rooms.plans.iter().enumerate().map(|(index, plan)| rooms.last_good.get(&index).unwrap_or(plan));
        built.map(|plan| plan.ring().map(|ring| ring.len()).ok()).collect::<Vec<_>>()
    });
    let presets: Vec<String> = document.presets.iter().map(|preset| preset.name.clone()).collect();
    let texts = (entry.source.text.clone(), technique.text.clone(), document.warnings().collect::<Vec<_>>());
    (values, repainted, models, document.shown_model().is_some(), rooms, presets, texts, document.opens_at.camera)
}

/// As Windows and macOS store a folder, where names that differ only in case or in forbidden characters are one.
fn through_folder(files: &Files) -> Files {
    let stored = |name: &String| scumble_studio::scene::loose_name(&safe_name(name).unwrap());
    let on_disk: Files = files.iter().map(|(name, bytes)| (stored(name), bytes.clone())).collect();
    assert_eq!(on_disk.len(), files.len(), "{:?}", files.keys());
    on_disk
}

proptest! {
#![proptest_config(seeded!(150))]

#[test]
fn a_draft_a_folder_a_file_and_a_link_all_give_the_work_back(
    actions in prop::collection::vec((0..18_usize, 0..10_000_usize), 2..20),
) {
    let mut studio = studio_for(START.clone());
    for half in actions.chunks(actions.len().div_ceil(2)) {
        half.iter().for_each(|action| act(&mut studio, *action));
        let (draft, made) = (studio.session.save().unwrap(), work_in(&studio.session.document_on_show()));
        let link = read_link(&format!("#{}", fragment_of(&draft, &[]).unwrap()), &[]).unwrap();
        for files in [through_folder(&draft), unpack(&pack(&draft).unwrap()).unwrap(), link, draft] {
            let text = String::from_utf8_lossy(&files[PROJECT_FILE]).into_owned();
            let project = scumble_tests::open(&files, &[]).unwrap_or_else(|error| panic!("{error}\n{text}"));
            prop_assert_eq!(&work_in(&project.document), &made, "{}", text);
            studio = studio_for(project.document);
        }
    }
}
}
