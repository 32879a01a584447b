//! Reading and writing files, with errors that name them.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use scumble_studio::geometry::MAX_FILE_BYTES;
use scumble_studio::scene::{Files, MAX_PROJECT_BYTES, safe_name};
use scumble_studio::shader::decode_text;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_limited(path, MAX_FILE_BYTES as u64).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_project(path: &Path) -> Result<Vec<u8>> {
    read_limited(path, MAX_PROJECT_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode_text(&read(path)?))
}

fn read_limited(path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let too_large = || std::io::Error::other(format!("it is past the limit of {} MiB", limit >> 20));
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length until it has been read.
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads the files that a project names, refusing any outside its folder.
pub fn inside(folder: &Path) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    move |name| {
        let real = |path: &Path| path.canonicalize().map_err(|error| error.to_string());
        let path = real(&folder.join(name.replace('\\', "/")))?;
        if path.starts_with(real(folder)?) {
            read_named(&path)
        } else {
            Err("it is outside the project's folder".to_owned())
        }
    }
}

/// A name from inside a file must not lead to a pipe or a device, which could block for ever.
pub fn read_named(path: &Path) -> Result<Vec<u8>, String> {
    if path.exists() && !path.is_file() {
        return Err("it is not a file".to_owned());
    }
    read_limited(path, MAX_FILE_BYTES as u64).map_err(|error| error.to_string())
}

pub fn require_vacant(target: &Path) -> Result<()> {
    let is_empty_folder = target.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    let is_vacant = target.symlink_metadata().is_err() || is_empty_folder;
    anyhow::ensure!(is_vacant, "cannot write {}: it exists already and is not empty", target.display());
    Ok(())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Writes the whole file or nothing: `fill` gets a temporary file that is then renamed.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut std::fs::File) -> Result<()>) -> Result<()> {
    let attempt = || {
        // Renaming would replace a device such as /dev/stdout, not write to it.
        if path.exists() && !path.is_file() {
            return fill(&mut std::fs::File::create(path)?);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        fill(file.as_file_mut())?;
        Ok(file.persist(&path).map(drop).map_err(|failure| failure.error)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files into a folder, leaving its others alone. All are written aside first, so a failure leaves no half of them.
pub fn write_folder(target: &Path, files: &Files) -> Result<()> {
    let was_there = target.exists();
    let write = || -> Result<()> {
        std::fs::create_dir_all(target)?;
        let (aside, mut moves) = (tempfile::tempdir_in(target)?, Vec::new());
        for (index, (name, bytes)) in files.iter().enumerate() {
            let path = target.join(safe_name(name).with_context(|| format!("`{name}` is outside the folder"))?);
            anyhow::ensure!(!path.is_dir(), "`{name}` is a folder");
            std::fs::write(aside.path().join(index.to_string()), bytes)?;
            moves.push((aside.path().join(index.to_string()), path));
        }
        moves.iter().filter_map(|(_, path)| path.parent()).try_for_each(std::fs::create_dir_all)?;
        Ok(moves.iter().try_for_each(|(from, to)| std::fs::rename(from, to))?)
    };
    let written = write().inspect_err(|_| _ = (!was_there).then(|| std::fs::remove_dir_all(target)));
    written.with_context(|| format!("cannot write {}", target.display()))
}
