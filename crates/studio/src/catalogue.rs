//! The built-in techniques, starters and scenes. They are files, found by listing their folders.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use include_dir::{Dir, include_dir};
use scumble_scene::{Decoders, Document};
use scumble_shader::{Hook, label_for};

use crate::Error;

static TECHNIQUES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders/techniques");
static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../shaders/starters");
static SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/scenes");

static RETIRED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/retired");

/// What opens when no scene is asked for.
pub const DEFAULT_SCENE: &str = "workbench";

/// Each technique's id and text, in order of id.
pub fn techniques() -> Vec<(&'static str, &'static str)> {
    let files = TECHNIQUES
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".wgsl")?, file.contents_utf8()?)));
    files.collect()
}

pub fn technique(id: &str) -> Result<&'static str, Error> {
    let all = techniques();
    let found = all.iter().find(|(known, _)| *known == id).map(|(_, text)| *text);
    found.ok_or_else(|| Error::unknown("technique", id, all.iter().map(|(known, _)| *known)))
}

/// If a text is a built-in technique as an earlier release had it, that technique as it is today.
pub fn successor_of(text: &str) -> Option<&'static str> {
    /// Each retired text's id, length and hash.
    const FINGERPRINTS: &[(&str, usize, u64)] = include!(concat!(env!("OUT_DIR"), "/retired.rs"));
    let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
    let (id, ..) = FINGERPRINTS.iter().find(|(_, length, known)| *length == text.len() && *known == hash())?;
    technique(id).ok()
}

/// A small working technique to start from.
pub fn starter(hook: Hook) -> &'static str {
    STARTERS.get_file(format!("{}.wgsl", hook.name())).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

pub fn scene_ids() -> Vec<&'static str> {
    SCENES.dirs().filter_map(|folder| folder.path().to_str()).collect()
}

/// Each scene's id and name, with the default first. Nothing is loaded.
pub fn scene_tabs() -> Vec<(&'static str, String)> {
    let mut ids = scene_ids();
    ids.sort_by_key(|id| *id != DEFAULT_SCENE);
    ids.into_iter().map(|id| (id, label_for(id))).collect()
}

/// The id, if it is a scene's.
pub fn scene_id(id: &str) -> Result<&'static str, Error> {
    scene_ids().into_iter().find(|known| *known == id).ok_or_else(|| Error::unknown("scene", id, scene_ids()))
}

/// Loads a built-in scene, as any other project is loaded. Its files are all text, so that it needs no importer.
pub fn scene(id: &str) -> Result<Document, Error> {
    let id = scene_id(id)?;
    Ok(Document { based_on: Some(id.to_owned()), ..Decoders::NONE.load(&scene_reader(id), &techniques())? })
}

/// Where a technique is best shown: the first of some scenes that has it in its stack, or else the first of all.
pub fn home_of<'a>(technique: &str, scenes: impl IntoIterator<Item = &'a Document>) -> usize {
    scenes.into_iter().position(|scene| scene.entry(technique).is_ok()).unwrap_or(0)
}

pub(crate) fn scene_reader(id: &str) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    move |name| {
        let file = SCENES.get_file(format!("{id}/{name}"));
        file.map(|file| file.contents().to_vec()).ok_or_else(|| "the scene has no such file".to_owned())
    }
}

/// The path and text of every technique, starter and file of a scene.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let folders = SCENES.dirs().flat_map(|scene| [scene].into_iter().chain(scene.dirs()));
    let files = TECHNIQUES.files().chain(STARTERS.files()).chain(folders.flat_map(Dir::files));
    files.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
}

/// Whether a text is exactly one of today's built-in files.
pub fn is_built_in(text: &str) -> bool {
    files().any(|(_, built_in)| built_in == text)
}

/// The texts that a link may be written against: today's, and those of earlier releases.
pub fn link_bases() -> Vec<&'static str> {
    let retired = RETIRED.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "txt"));
    files().map(|(_, text)| text).chain(retired.filter_map(|file| file.contents_utf8())).collect()
}
