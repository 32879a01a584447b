//! The built-in techniques, starters and scenes. They are files, found by listing their folders.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use scumble_scene::{Document, Files};
use scumble_shader::{Hook, label_for};

use crate::{Error, Result};

static BUILT_IN: [Dir; 3] = cfg_select! {
    feature = "supplied-catalogue" => [const { Dir::new("", &[]) }; 3],
    _ => [
        include_dir!("$CARGO_MANIFEST_DIR/../../shaders/techniques"),
        include_dir!("$CARGO_MANIFEST_DIR/../../shaders/starters"),
        include_dir!("$CARGO_MANIFEST_DIR/../../static/scenes"),
    ],
};
static RETIRED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/retired");

/// The path and text of each file in a folder.
type Listing = Vec<(&'static str, &'static str)>;

/// The techniques, the starters and the scenes.
static FOLDERS: OnceLock<[Listing; 3]> = OnceLock::new();

fn folders() -> &'static [Listing; 3] {
    FOLDERS.get_or_init(|| BUILT_IN.each_ref().map(listed))
}

fn listed(folder: &'static Dir) -> Listing {
    let files = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)));
    files.chain(folder.dirs().flat_map(listed)).collect()
}

/// Takes the catalogue from the folders `techniques`, `starters` and `scenes` of some files. It must come before any use.
pub fn supply(files: &'static Files) {
    let listed = |folder: &str| {
        let texts = files.iter().filter_map(|(path, bytes)| Some((path, str::from_utf8(bytes).ok()?)));
        texts.filter_map(|(path, text)| Some((path.strip_prefix(folder)?, text))).collect()
    };
    FOLDERS.get_or_init(|| ["techniques/", "starters/", "scenes/"].map(listed));
}

/// What opens when no scene is asked for.
pub const DEFAULT_SCENE: &str = "workbench";

/// Each technique's id and text, in order of id.
pub fn techniques() -> Vec<(&'static str, &'static str)> {
    let [techniques, ..] = folders();
    techniques.iter().filter_map(|&(path, text)| Some((path.strip_suffix(".wgsl")?, text))).collect()
}

pub fn technique(id: &str) -> Result<&'static str> {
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
    let [_, starters, _] = folders();
    starters.iter().find(|(path, _)| path.strip_suffix(".wgsl") == Some(hook.name())).map_or("", |(_, text)| text)
}

pub fn scene_ids() -> Vec<&'static str> {
    let [.., scenes] = folders();
    scenes.iter().filter_map(|(path, _)| path.strip_suffix("/scumble.toml")).collect()
}

/// Each scene's id and name, with the default first. Nothing is loaded.
pub fn scene_tabs() -> Vec<(&'static str, String)> {
    let mut ids = scene_ids();
    ids.sort_by_key(|id| *id != DEFAULT_SCENE);
    ids.into_iter().map(|id| (id, label_for(id))).collect()
}

/// The id, if it is a scene's.
pub fn scene_id(id: &str) -> Result<&'static str> {
    scene_ids().into_iter().find(|known| *known == id).ok_or_else(|| Error::unknown("scene", id, scene_ids()))
}

/// Where a technique is best shown: the first of some scenes that has it in its stack, or else the first of all.
pub fn home_of<'a>(technique: &str, scenes: impl IntoIterator<Item = &'a Document>) -> usize {
    scenes.into_iter().position(|scene| scene.entry(technique).is_ok()).unwrap_or(0)
}

pub fn scene_reader(id: &str) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    move |name| {
        let wanted = format!("{id}/{name}");
        let (_, text) = files().find(|(path, _)| *path == wanted).ok_or("the scene has no such file")?;
        Ok(text.into())
    }
}

pub fn scene_files(id: &str) -> Files {
    let own = files().filter_map(|(path, text)| Some((path.strip_prefix(id)?.strip_prefix('/')?, text)));
    own.map(|(name, text)| (name.to_owned(), text.as_bytes().into())).collect()
}

/// The path and text of every technique, starter and file of a scene.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    folders().iter().flatten().copied()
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
