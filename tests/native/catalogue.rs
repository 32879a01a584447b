//! These list the folders themselves, so a new file is tested with no change here.

use scumble_studio::scene::Command;
use scumble_studio::shader::{Control, Hook, Param};
use scumble_studio::{Field, FieldKind, Studio, catalogue};
use scumble_tests::pictures::{assert_snapshot, difference};
use scumble_tests::{Bench, studio_for, workbench};

const SIDE: u32 = 256;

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

/// A scene with a technique switched on: in its own place if the scene has it, or else at the end.
fn including(scene: &str, id: &str) -> Studio {
    let mut studio = studio_for(catalogue::scene(scene).unwrap());
    if studio.apply(Command::Enable { id: id.to_owned(), is_enabled: true }).is_err() {
        studio.add_built_in(id).unwrap();
    }
    studio
}

#[test]
fn the_built_in_catalogue_is_the_folder() {
    let built_in: Vec<_> =
        catalogue::techniques().into_iter().map(|(id, text)| (id.to_owned(), text.to_owned())).collect();
    assert_eq!(built_in, listed());
}

#[test]
fn every_technique_compiles_alone_and_visibly_changes_the_picture() {
    let bare = || {
        let mut studio = workbench();
        studio.enable_only(&[]).unwrap();
        studio
    };
    let plain = bare().shot(SIDE);
    for (id, text) in listed() {
        let found = difference(&plain, &bare().with(&id, &text).shot(SIDE));
        assert!(found.changed > 0.01, "{id}: {found:?}");
    }
}

#[test]
fn every_technique_compiles_and_shows_within_each_scenes_stack() {
    for (scene, (id, _)) in
        catalogue::scene_ids().into_iter().flat_map(|scene| listed().into_iter().map(move |file| (scene, file)))
    {
        let mut studio = including(scene, &id);
        let with = studio.shot(SIDE);
        assert_eq!(studio.diagnostic(&id), None, "{id} in {scene}");
        studio.apply(Command::Enable { id: id.clone(), is_enabled: false }).unwrap();
        let found = difference(&with, &studio.shot(SIDE));
        assert!(found.changed > 0.01, "{id} in {scene}: {found:?}");
    }
}

/// Values that must all look different from one another.
fn extremes(field: &Field) -> Vec<String> {
    match &field.kind {
        FieldKind::Texture(_) => vec!["brush_dabs".into(), "simplex".into()],
        FieldKind::Param(param) => match &param.control {
            Control::Slider { min, max, .. } => vec![min.to_string(), max.to_string()],
            Control::Choice(options) => options.clone(),
            Control::Toggle => vec!["false".into(), "true".into()],
            Control::Color => vec!["#000000".into(), "#ffffff".into()],
            Control::Number => panic!("`{}` needs a range", param.name),
        },
    }
}

/// Each option of a choice, as a setting.
fn options(field: &Field) -> Vec<String> {
    let FieldKind::Param(Param { control: Control::Choice(options), .. }) = &field.kind else { return Vec::new() };
    options.iter().map(|option| format!("{}={option}", field.name)).collect()
}

fn is_alive(studio: &mut Studio, id: &str, field: &Field) -> bool {
    let pictures: Vec<_> =
        extremes(field).iter().map(|value| studio.tune(id, &format!("{}={value}", field.name)).shot(SIDE)).collect();
    studio.reset(id, &field.name, None).unwrap();
    pictures.iter().enumerate().all(|(index, a)| pictures[..index].iter().all(|b| difference(a, b).changed > 0.001))
}

#[test]
fn no_control_is_dead_and_each_has_a_tooltip() {
    for (id, _) in listed() {
        let mut studio = including("workbench", &id);
        let fields = studio.fields(&id);
        assert!(!fields.is_empty(), "{id}");
        for field in &fields {
            assert!(!field.tooltip.is_empty(), "{id}.{} has no tooltip", field.name);
            // A texture may be read in only one of a technique's modes.
            let is_texture = matches!(field.kind, FieldKind::Texture(_));
            let mut modes = fields.iter().filter(|_| is_texture).flat_map(options).rev();
            let is_alive =
                is_alive(&mut studio, &id, field) || modes.any(|mode| is_alive(studio.tune(&id, &mode), &id, field));
            assert!(is_alive, "{id}.{} changes nothing", field.name);
        }
    }
}

#[test]
fn each_starter_holds_its_hook_and_shows_at_once_on_the_workbench() {
    let before = workbench().shot(SIDE);
    for hook in Hook::ALL {
        let mut studio = workbench();
        let id = studio.add_starter(hook).unwrap();
        assert_eq!(studio.document().entry(&id).unwrap().source.checked.as_ref().unwrap().hooks, [hook]);
        assert!(difference(&before, &studio.shot(SIDE)).changed > 0.01, "{id}");
    }
}

#[test]
fn each_scene_looks_as_it_did_when_it_was_last_looked_at() {
    for id in catalogue::scene_ids() {
        assert_snapshot(id, &studio_for(catalogue::scene(id).unwrap()).shot(320));
    }
}
