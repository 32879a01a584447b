//! A pack: the folders of one or more lessons, as one map of files.

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry};
use scumble_studio::scene::{Files, is_clutter};

use crate::LESSON_FILE;

static BUILT_IN: Dir = cfg_select! {
    target_arch = "wasm32" => Dir::new("", &[]),
    _ => include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../static/lessons"),
};

/// Every student fetches the whole pack.
pub const MAX_PACK_BYTES: u64 = 64 << 20;

/// The built-in lessons. The page does not call this, and fetches each lesson when it is asked for.
pub fn built_in_files() -> Files {
    let (mut files, mut waiting) = (Files::new(), BUILT_IN.entries().iter().collect::<Vec<_>>());
    while let Some(entry) = waiting.pop() {
        let path = entry.path().to_string_lossy();
        match entry {
            DirEntry::Dir(folder) => waiting.extend(folder.entries()),
            DirEntry::File(file) => _ = files.insert(path.into_owned(), file.contents().into()),
        }
    }
    files
}

/// The folder that a path makes a lesson of, with its last slash.
fn folder_of(path: &str) -> Option<&str> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    (name.eq_ignore_ascii_case(LESSON_FILE) && !is_clutter(path)).then_some(folder)
}

pub fn has_lessons<'a>(paths: impl IntoIterator<Item = &'a String>) -> bool {
    paths.into_iter().any(|path| folder_of(path).is_some())
}

/// Each lesson's files, by its id. One that is in no folder is called `name`.
pub fn split(pack: &Files, name: &str) -> Result<BTreeMap<String, Files>, String> {
    let mut lessons = BTreeMap::new();
    for folder in pack.keys().filter_map(|path| folder_of(path)) {
        let id = folder.rsplit('/').nth(1).unwrap_or(name);
        let inside = pack.iter().filter(|(path, _)| !is_clutter(path));
        let files = inside.filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?.to_owned(), bytes.clone())));
        if lessons.insert(id.to_owned(), files.collect()).is_some() {
            return Err(format!("two of its lessons are in folders called `{id}`"));
        }
    }
    let size: usize = lessons.values().flat_map(Files::values).map(|bytes| bytes.len()).sum();
    match lessons.is_empty() {
        true => Err(format!("it holds no {LESSON_FILE}")),
        false if size as u64 > MAX_PACK_BYTES => Err(format!("it is past the limit of {} MiB", MAX_PACK_BYTES >> 20)),
        false => Ok(lessons),
    }
}

/// The inverse of [`split`].
pub fn merge(lessons: &BTreeMap<String, Files>) -> Files {
    let inside = |(id, files): (&String, &Files)| -> Files {
        files.iter().map(|(path, bytes)| (format!("{id}/{path}"), bytes.clone())).collect()
    };
    lessons.iter().flat_map(inside).collect()
}
