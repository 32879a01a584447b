//! Imports the model that an argument names: a file, or one in a folder or a zip.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use scumble_studio::geometry::ReadFile;
use scumble_studio::scene::{Decoders, Imported, MAX_FILES, MODEL_EXTENSIONS, has_extension, main_model, unzip_bundle};
use walkdir::{DirEntry, WalkDir};

use crate::files;

/// How many folders down a model's files are looked for.
const DEEPEST: usize = 4;

/// The model's own name, and the model.
pub fn import(path: &Path) -> Result<(String, Arc<Imported>)> {
    with_files(path, |name, bytes, read_file| {
        Ok((name.to_owned(), Arc::new(Imported::read(bytes, read_file, &|_| ())?)))
    })
}

/// Hands `read` the model's name and bytes, and a way to the files that it names.
pub fn with_files<T>(path: &Path, read: impl FnOnce(&str, &[u8], ReadFile) -> Result<T>) -> Result<T> {
    let cannot_open = || format!("cannot open {}", path.display());
    let no_model = "it holds no .glb, .gltf or .obj file";
    let (folder, name) = if path.is_dir() {
        let paths = list(path);
        (path, main_model(paths.iter().map(String::as_str)).context(no_model).with_context(cannot_open)?.to_owned())
    } else {
        (path.parent().unwrap_or(path), path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    };
    let file = if path.is_dir() { folder.join(&name) } else { path.to_owned() };
    let bytes = files::read(&file)?;
    if bytes.starts_with(b"PK") && !has_extension(&name, &MODEL_EXTENSIONS) {
        let zipped = unzip_bundle(&bytes).with_context(cannot_open)?;
        let paths = || zipped.keys().map(String::as_str);
        let model = main_model(paths()).context(no_model).with_context(cannot_open)?;
        let read_file = |wanted: &str| {
            Ok(zipped[Decoders::ALL.locate(paths(), model, wanted).ok_or("the zip has no such file")?].to_vec())
        };
        return read(model, &zipped[model], &read_file).with_context(cannot_open);
    }
    let paths = std::cell::LazyCell::new(|| list(folder));
    let read_file = |wanted: &str| {
        let found = |cause| {
            let located = Decoders::ALL.locate(paths.iter().map(String::as_str), &name, wanted).ok_or(cause)?;
            files::read_named(&folder.join(located))
        };
        files::read_named(&file.parent().unwrap_or(folder).join(wanted)).or_else(found)
    };
    read(&file.display().to_string(), &bytes, &read_file).with_context(cannot_open)
}

/// The files in a folder, by their paths from it.
fn list(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let files_first = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
    let entries = WalkDir::new(folder).max_depth(DEEPEST).sort_by_key(files_first);
    let files = entries.into_iter().flatten().take(4 * MAX_FILES).filter(|entry| !entry.file_type().is_dir());
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))).collect()
}
