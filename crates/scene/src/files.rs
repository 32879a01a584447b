//! A project's files in memory, and the names that they may have.

use std::collections::BTreeMap;
use std::sync::Arc;

pub const PROJECT_FILE: &str = "scumble.toml";
pub(crate) const VERSION: u32 = 1;

/// By path from the project's folder, with `/` between folders.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Of a .scumble file, once it is unzipped. It leaves room for the largest model.
pub const MAX_PROJECT_BYTES: u64 = 768 << 20;
pub const MAX_FILES: usize = 4096;
/// Of a link, once it is decompressed.
pub(crate) const MAX_LINK_BYTES: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    #[error("it is not a .scumble file or a zip, or is cut off or damaged ({0})")]
    NotZip(String),
    #[error("it holds no {PROJECT_FILE}")]
    NoProject,
    #[error("unzipped, it is past the limit of {} MiB or {MAX_FILES} files", MAX_PROJECT_BYTES >> 20)]
    TooLarge,
    #[error("`{0}` is outside the project's folder")]
    Outside(String),
    #[error("the link is cut off{0}. Ask for it again, or for the project as a file")]
    CutOff(String),
    #[error("the link is damaged: some of its characters have changed. Ask for it again, or for the project as a file")]
    DamagedLink,
    #[error("the link is version {0}, and this Scumble reads version {VERSION}")]
    NewerLink(u32),
    #[error("the link was made by a newer Scumble, from built-in files that this one lacks")]
    UnknownBase,
    #[error("decompressed, the link is past the limit of {} MiB or {MAX_FILES} files", MAX_LINK_BYTES >> 20)]
    LinkTooLarge,
    #[error("the project cannot be saved: {0}")]
    Unsaveable(String),
}

/// A path with `/` between its folders and no `.` or `..`, unless it would leave the folder that it starts from.
pub fn safe_name(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    // On Windows a colon names a drive, or a hidden stream of a file.
    let is_inside = !name.starts_with(['/', '\\']) && !name.contains(|c: char| c == ':' || c.is_control());
    (is_inside && !parts.is_empty()).then(|| parts.join("/"))
}

/// A safe name for any name.
pub fn storable_name(name: &str) -> String {
    safe_name(name)
        .unwrap_or_else(|| format!("_{}", name.replace(|c: char| matches!(c, '/' | '\\' | ':') || c.is_control(), "_")))
}

/// A folder in `parent` for one model, that no file system takes for the folder of any of some files. It ends in `/`.
pub(crate) fn unused_folder<'a>(parent: &str, name: &str, files: impl Iterator<Item = &'a String> + Clone) -> String {
    let plain = |name: &str| name_on_windows(name).to_lowercase();
    let names = std::iter::successors(Some(name.replace(['.', '/', '\\'], "_")), |name| Some(format!("{name}_")));
    let mut folders = names.map(|name| beside(parent, &name) + "/");
    folders.find(|folder| files.clone().all(|file| !plain(file).starts_with(&plain(folder)))).unwrap_or_default()
}

/// A path up to and including its last `/`.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A path without its folders, which may be written as on Windows.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's name without its folders or its extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The path of something in the folder of a file.
pub(crate) fn beside(file: &str, name: &str) -> String {
    format!("{}{}", folder_of(file), storable_name(name))
}

/// Reads the files that one of a project's models names.
pub fn read_beside(read_file: scumble_geometry::ReadFile, model: &str) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    // Saving flattens a name that leads out of the model's folder, but a project made by hand may keep it.
    move |name| {
        let folder = folder_of(model);
        let by_hand = |cause| safe_name(&format!("{folder}{name}")).and_then(|path| read_file(&path).ok()).ok_or(cause);
        read_file(&beside(model, name)).or_else(by_hand)
    }
}

/// With `_` for each character that Windows forbids, as its Explorer unzips it.
pub fn name_on_windows(name: &str) -> String {
    name.replace(['<', '>', ':', '"', '|', '?', '*'], "_")
}
