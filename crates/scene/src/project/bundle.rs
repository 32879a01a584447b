//! Finds a model, and the files that it names, among those of a folder, a zip or a drop.

use unicode_normalization::UnicodeNormalization;

use crate::{Files, PROJECT_FILE, PackageError, name_on_windows, unzip};

/// The most complete first.
pub const MODEL_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];
pub const IMAGE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| extensions.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

/// Whether a file is hidden, or is one that macOS adds to a zip.
pub fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// The model to open among some paths: the one in the fewest folders, in the most complete format.
pub fn main_model<'a>(paths: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let ranked = paths.into_iter().filter(|path| !is_clutter(path)).filter_map(|path| {
        let format = MODEL_EXTENSIONS.iter().position(|extension| has_extension(path, &[extension]))?;
        Some((path.matches('/').count(), format, path))
    });
    ranked.min().map(|(.., path)| path)
}

/// A name as file systems compare it. Windows ignores case, and macOS writes `é` as two characters where others write one.
pub fn loose_name(name: &str) -> String {
    name_on_windows(&name.nfc().collect::<String>()).to_lowercase()
}

/// Every file of a zip. Model shops often put the model in a zip of its own inside that, which is opened too.
pub fn unzip_bundle(bytes: &[u8]) -> Result<Files, PackageError> {
    let mut files = unzip(bytes)?;
    let paths = || files.keys().map(String::as_str);
    let is_wrapper = main_model(paths()).is_none() && paths().all(|path| !path.ends_with(PROJECT_FILE));
    let inner = paths().find(|path| is_wrapper && has_extension(path, &["zip"]) && !is_clutter(path));
    if let Some(inner) = inner.map(str::to_owned) {
        let unzipped = unzip(&files.remove(&inner).unwrap_or_default())?;
        files.extend(unzipped.into_iter().map(|(path, bytes)| (format!("{inner}/{path}"), bytes)));
    }
    Ok(files)
}
