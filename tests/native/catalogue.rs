//! These list the folders themselves, so a new file is tested with no change here.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use scumble_studio::geometry::Image;
use scumble_studio::scene::{Command, Document, Source};
use scumble_studio::shader::{Control, Hook, Param};
use scumble_studio::{ControlKind, ControlRow, Group, Listed, Listing, SHOWING_AGE, Session, Studio, catalogue};
use scumble_tests::pictures::{assert_snapshot, difference};
use scumble_tests::{Bench, built_in, studio_for, workbench};

/// The sides of pictures. Most controls show in the smallest, which is several times quicker than the largest.
const SMALL: u32 = 36;
const MEDIUM: u32 = 96;
const LARGE: u32 = 256;

fn listed() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders/techniques")).unwrap();
    let read = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap())
    };
    let mut files: Vec<_> = folder.map(|entry| read(entry.unwrap().path())).collect();
    files.sort();
    assert!(files.len() >= 4);
    files
}

/// Each scene is built once, because its meshes take longer than its picture.
static SCENES: LazyLock<Vec<(&str, Document)>> =
    LazyLock::new(|| catalogue::scene_tabs().into_iter().map(|(id, _)| (id, built_in(id).document)).collect());

fn home_of(id: &str) -> &'static (&'static str, Document) {
    &SCENES[catalogue::home_of(id, SCENES.iter().map(|(_, document)| document))]
}

/// Switches a technique on: in its own place if the scene has it, or else at the end.
fn include(studio: &mut Studio, id: &str) {
    if studio.session.apply(Command::Enable { id: id.to_owned(), is_enabled: true }).is_err() {
        studio.session.add_built_in(id).unwrap();
    }
    set_off_for(studio, id);
}

/// A one-shot effect has nothing to show until something is set off.
fn set_off_for(studio: &mut Studio, id: &str) {
    if studio.session.document().entry(id).unwrap().last_good.as_ref().unwrap().needs.triggers {
        studio.session.set_off_each_kind(-SHOWING_AGE).unwrap();
    }
}

/// The share of a picture that a technique must change. Particles and floats are small.
fn least_change(studio: &Studio, id: &str) -> f64 {
    let header = &studio.session.document().entry(id).unwrap().last_good.as_ref().unwrap().header;
    let is_small = header.draw.as_ref().is_some_and(|draw| draw.mesh == "quad") || header.applies.wanted() == ["float"];
    if is_small { 0.001 } else { 0.01 }
}

#[test]
fn the_built_in_catalogue_is_the_folder() {
    let built_in: Vec<_> =
        catalogue::techniques().into_iter().map(|(id, text)| (id.to_owned(), text.to_owned())).collect();
    assert_eq!(built_in, listed());
}

#[test]
fn each_technique_has_a_thumbnail_and_nothing_else_has() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/thumbnails");
    for (id, _) in listed() {
        let bytes =
            std::fs::read(format!("{folder}/{id}.jpg")).expect("run `cargo run -- thumbnails static/thumbnails`");
        let picture = Image::decode(&bytes).unwrap();
        assert_eq!(picture.width * 9, picture.height * 16, "{id}");
    }
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), listed().len());
}

#[test]
fn the_picker_groups_by_what_a_file_does_and_searches_all_its_words() {
    let all = Listing::all();
    assert_eq!(all.len(), listed().len() + Hook::ALL.len());
    let group_of = |id| all.iter().find(|listing| listing.listed == Listed::BuiltIn(id)).unwrap().group;
    assert_eq!(["bloom", "gloom"].map(group_of), [Group::Screen; 2]);
    assert_eq!(["foam", "ripples", "bobbing", "focused_light"].map(group_of), [Group::Water; 4]);
    assert_eq!(["wobble", "restoration"].map(group_of), [Group::Surfaces; 2]);
    assert_eq!(group_of("grass"), Group::Instances);

    let found = |search| -> Vec<_> { all.iter().filter(|it| it.matches(search)).map(|it| it.title.as_str()).collect() };
    assert_eq!(found(" KUWAHARA "), ["Oil paint"]);
    assert_eq!(found("watercolor"), found("watercolour"));
    assert_eq!(found("ustwo verte"), ["Wobble"]);
    assert_eq!((found("").len(), found("wobble kuwahara").len()), (all.len(), 0));
}

#[test]
fn every_technique_compiles_alone_and_visibly_changes_the_picture() {
    for (scene, document) in SCENES.iter() {
        let mut studio = studio_for(document.clone());
        studio.session.enable_only(&[]).unwrap();
        let bare = studio.session.document().clone();
        let plain = studio.shot(MEDIUM);
        for (id, text) in listed().into_iter().filter(|(id, _)| home_of(id).0 == *scene) {
            studio.open(Session::new(bare.clone()));
            studio = studio.with("alone", &text);
            set_off_for(&mut studio, "alone");
            let found = difference(&plain, &studio.shot(MEDIUM));
            // What shares a field with others may have nothing to show until they run too.
            let shares_a_field = studio.linked_source("alone").contains("engine_field__");
            assert!(shares_a_field || found.changed > least_change(&studio, "alone"), "{id}: {found:?}");
        }
    }
}

#[test]
fn every_technique_compiles_within_each_scenes_stack_and_shows_at_home() {
    for (scene, document) in SCENES.iter() {
        let mut studio = studio_for(document.clone());
        let own = document.stack.iter().map(|entry| entry.id.clone());
        let mut ids = Vec::from_iter(own.chain(listed().into_iter().map(|(id, _)| id)).collect::<BTreeSet<_>>());
        // Those that leave the objects' programs alone come together, so that those are not compiled again between them.
        let paints_objects = |text| Source::new(text).checked.unwrap().paints_objects();
        ids.sort_by_cached_key(|id| catalogue::technique(id).map_or(true, paints_objects));
        let opening = studio.shot(MEDIUM);
        for id in ids {
            include(&mut studio, &id);
            pollster::block_on(studio.build()).unwrap();
            assert_eq!(studio.diagnostic(&id), None, "{id} in {scene}");
            if document.entry(&id).is_ok() || home_of(&id).0 == *scene {
                let with = if studio.session.can_undo() { studio.shot(MEDIUM) } else { opening.clone() };
                studio.session.apply(Command::Enable { id: id.clone(), is_enabled: false }).unwrap();
                let found = difference(&with, &studio.shot(MEDIUM));
                assert!(found.changed > least_change(&studio, &id), "{id} in {scene}: {found:?}");
            }
            while studio.session.undo() {}
        }
    }
}

/// Values that must all look different from one another.
fn extremes(field: &ControlRow) -> Vec<String> {
    match &field.kind {
        ControlKind::Texture(_) => vec!["brush_dabs".into(), "simplex".into()],
        ControlKind::Param(param) => match &param.control {
            Control::Slider { min, max, .. } => vec![min.to_string(), max.to_string()],
            Control::Choice(options) => options.clone(),
            Control::Toggle => vec!["false".into(), "true".into()],
            Control::Color => vec!["#000000".into(), "#ffffff".into()],
            Control::Number => panic!("`{}` needs a range", param.name),
        },
    }
}

/// Each option of a choice, as a setting.
fn options(field: &ControlRow) -> Vec<String> {
    let ControlKind::Param(Param { control: Control::Choice(options), .. }) = &field.kind else { return Vec::new() };
    options.iter().map(|option| format!("{}={option}", field.name)).collect()
}

fn simulates(studio: &Studio, id: &str) -> bool {
    studio.session.document().entry(id).unwrap().last_good.as_ref().unwrap().hooks[0] == Hook::Simulate
}

fn fresh_shot(studio: &mut Studio, id: &str, side: u32) -> Image {
    if simulates(studio, id) {
        studio.session.restart_fields();
    }
    studio.shot(side)
}

/// The usual case, in one small picture: the end of a control that is further from its default is unlike `untouched`.
fn is_plainly_alive(studio: &mut Studio, id: &str, field: &ControlRow, untouched: &Image) -> bool {
    let ControlKind::Param(param) = &field.kind else { return false };
    let middle = match param.control {
        Control::Slider { min, max, .. } => (min + max) / 2.0,
        Control::Color | Control::Toggle => 0.5,
        _ => return false,
    };
    let (far_end, before) =
        (&extremes(field)[usize::from(param.default[0] < middle)], studio.session.document().clone());
    let moved = fresh_shot(studio.tune(id, &format!("{}={far_end}", field.name)), id, SMALL);
    assert!(*studio.session.document() == before || studio.session.undo() && *studio.session.document() == before);
    difference(untouched, &moved).changed > 0.001
}

fn is_alive(studio: &mut Studio, id: &str, field: &ControlRow) -> bool {
    let mut shot =
        |value: &String, side: u32| fresh_shot(studio.tune(id, &format!("{}={value}", field.name)), id, side);
    let is_alive = [SMALL, MEDIUM, LARGE].into_iter().any(|side| {
        let pictures: Vec<_> = extremes(field).iter().map(|value| shot(value, side)).collect();
        pictures.iter().enumerate().all(|(index, a)| pictures[..index].iter().all(|b| difference(a, b).changed > 0.001))
    });
    studio.session.reset(id, &field.name, None).unwrap();
    is_alive
}

#[test]
fn no_control_is_dead_and_each_has_a_tooltip() {
    let mut dead = Vec::new();
    for (scene, document) in SCENES.iter() {
        let mut studio = studio_for(document.clone());
        let own = document.stack.iter().map(|entry| entry.id.clone());
        let ids: BTreeSet<String> = own.chain(listed().into_iter().map(|(id, _)| id)).collect();
        for id in ids.iter().filter(|id| home_of(id).0 == *scene) {
            include(&mut studio, id);
            // A full meadow is most of the cost of a frame, and shows nothing more of any other technique.
            if id != "grass" && document.entry("grass").is_ok() {
                studio.tune("grass", "blades=8000");
            }
            let fields = studio.session.controls(id);
            assert!(!fields.is_empty(), "{id}");
            let (untouched, mut doubtful) = (fresh_shot(&mut studio, id, SMALL), Vec::new());
            for field in &fields {
                assert!(!field.tooltip.is_empty(), "{id}.{} has no tooltip", field.name);
                doubtful.extend((!is_plainly_alive(&mut studio, id, field, &untouched)).then_some(field));
            }
            for field in doubtful {
                // A texture may be read in only one of a technique's modes.
                let is_texture = matches!(field.kind, ControlKind::Texture(_));
                let mut modes = fields.iter().filter(|_| is_texture).flat_map(options).rev();
                // A speed shows only once some time has passed.
                let is_ever_alive = [0.0, 1.0].into_iter().any(|time| is_alive(studio.at(time), id, field));
                studio.at(0.0);
                if !is_ever_alive && !modes.any(|mode| is_alive(studio.tune(id, &mode), id, field)) {
                    dead.push(format!("{id}.{}", field.name));
                }
            }
            // Its field still holds what the last setting made of it.
            if simulates(&studio, id) {
                studio.session.restart_fields();
            }
            while studio.session.undo() {}
        }
    }
    assert!(dead.is_empty(), "these change nothing: {dead:?}");
}

#[test]
fn each_starter_holds_its_hook_and_shows_at_once_on_the_workbench() {
    let before = workbench().shot(MEDIUM);
    for hook in Hook::ALL {
        let mut studio = workbench();
        let id = studio.session.add_starter(hook).unwrap();
        assert_eq!(studio.session.document().entry(&id).unwrap().source.checked.as_ref().unwrap().hooks[0], hook);
        assert!(difference(&before, &studio.shot(MEDIUM)).changed > 0.01, "{id}");
    }
}

#[test]
fn each_scene_looks_as_it_did_when_it_was_last_looked_at() {
    for (id, document) in SCENES.iter() {
        assert_snapshot(id, &studio_for(document.clone()).shot(320));
    }
}
