//! Finds lessons: the built-in ones, and those in a folder or a zip.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use scumble_lesson::{LESSON_FILE, Lesson, MAX_PACK_BYTES, built_in_files, split};
use scumble_studio::scene::{Files, MAX_FILES, unzip};
use walkdir::WalkDir;

use crate::check::Report;
use crate::files;

/// A pack's lessons may be in folders of its own, but a home folder is not searched to its depths.
const DEEPEST_LESSON: usize = 3;

/// Each lesson's files, by its id.
pub type Folders = BTreeMap<String, Files>;

pub fn built_in() -> Result<Folders> {
    split(&built_in_files(), "").map_err(|cause| anyhow!(cause))
}

/// `path` is one lesson's folder, a folder of them, or a zip of either.
pub fn at(path: &Path) -> Result<Folders> {
    let read = || {
        let named = if path.ends_with(LESSON_FILE) { path.with_file_name(".") } else { path.to_owned() };
        let path = dunce::canonicalize(named)?;
        let (pack, name) = match path.is_dir() {
            true => (read_folder(&path)?, path.file_name()),
            false => (unzip(&files::read_project(&path)?)?, path.file_stem()),
        };
        split(&pack, &name.unwrap_or_default().to_string_lossy()).map_err(|cause| anyhow!(cause))
    };
    read().with_context(|| format!("cannot open the lessons in {}", path.display()))
}

/// The built-in lessons, and any at `path`, which take the place of those with their ids.
pub fn with_own(path: Option<&Path>) -> Result<Folders> {
    Ok(built_in()?.into_iter().chain(path.map(at).transpose()?.unwrap_or_default()).collect())
}

/// In the order in which they are listed.
pub fn read(folders: &Folders) -> Result<Vec<Lesson>> {
    let read = folders.iter().map(|(id, files)| Lesson::read(id, files).map_err(|error| Report(error.to_string())));
    let mut lessons = read.collect::<Result<Vec<_>, _>>()?;
    Lesson::sort(&mut lessons);
    Ok(lessons)
}

/// Only what is in a lesson's own folder, and not hidden. Links are not followed, so nothing outside it is read.
fn read_folder(root: &Path) -> Result<Files> {
    let visible = |folder: &Path, depth: usize| {
        let entries = WalkDir::new(folder).max_depth(depth).into_iter();
        entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    };
    let is_manifest = |entry: &walkdir::DirEntry| entry.file_name().eq_ignore_ascii_case(LESSON_FILE);
    let mut pack = Files::new();
    let mut size = 0;
    for manifest in visible(root, DEEPEST_LESSON).flatten().filter(is_manifest) {
        for entry in visible(manifest.path().parent().unwrap_or(root), usize::MAX) {
            let entry = entry?;
            if entry.file_type().is_file() {
                size += entry.metadata()?.len();
                let is_within = size <= MAX_PACK_BYTES && pack.len() < MAX_FILES;
                ensure!(is_within, "they are past the limit of {} MiB or {MAX_FILES} files", MAX_PACK_BYTES >> 20);
                let name = entry.path().strip_prefix(root)?.to_string_lossy().replace('\\', "/");
                pack.insert(name, files::read(entry.path())?.into());
            }
        }
    }
    Ok(pack)
}
