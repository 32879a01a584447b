//! Opens whatever a SOURCE argument names: a scene id, a project folder, a .scumble file or a share link.

use std::path::Path;

use anyhow::{Context, Result, bail};
use scumble_studio::geometry::ReadFile;
use scumble_studio::scene::{
    Decoded, Decoders, MODEL_EXTENSIONS, PROJECT_FILE, Source, has_extension, has_link, unpack,
};
use scumble_studio::{Project, catalogue};

use crate::check::Report;
use crate::files;

pub struct Opened {
    pub project: Project,
    /// What goes before the names of its files in a report.
    pub prefix: String,
}

pub fn open(source: &str) -> Result<Opened> {
    let path = Path::new(source);
    if has_link(source) && !path.exists() {
        return load(&Decoders::ALL.read_from(&Project::files_in_link(source)?), String::new());
    }
    let looks_like_a_path = source.contains(['/', '\\', '.']);
    if catalogue::scene_ids().contains(&source) || !path.exists() && !looks_like_a_path {
        return Ok(Opened { project: Project::built_in(source)?, prefix: String::new() });
    }
    if source.contains("://") {
        bail!("cannot open {source}: a share link has `#project=` in it, so this one may be cut off");
    }
    if source.to_lowercase().ends_with(".wgsl") {
        bail!("cannot open {source}: it is a technique, not a project. Try `scumble render workbench --add {source}`");
    }
    if has_extension(source, &MODEL_EXTENSIONS) {
        bail!("cannot open {source}: it is a model, not a project. Try `scumble render workbench --model {source}`");
    }
    let folder = folder_of(path);
    if !folder.is_dir() {
        let files = unpack(&files::read_project(path)?).with_context(|| format!("cannot open {source}"))?;
        return load(&Decoders::ALL.read_from(&files), format!("{source}/"));
    }
    if !folder.join(PROJECT_FILE).is_file() {
        bail!("cannot open {source}: it is neither a scene id nor a folder with a {PROJECT_FILE}");
    }
    load(&files::inside(folder), folder.join("").display().to_string())
}

/// The folder of a `scumble.toml`, or else the path itself.
pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|_| path.ends_with(PROJECT_FILE)).unwrap_or(path);
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn load(read_file: ReadFile, prefix: String) -> Result<Opened> {
    let loaded = Decoders::ALL
        .open(read_file, &catalogue::techniques(), &Source::new, Decoded::default())
        .map_err(|error| Report(error.report(&prefix)))?;
    Ok(Opened { project: loaded.into(), prefix })
}
