//! Reading and writing files, with errors that name them.

use std::fs::DirEntry;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use scumble_studio::geometry::MAX_FILE_BYTES;
use scumble_studio::scene::{Files, MAX_PROJECT_BYTES, loose_name, name_on_windows, safe_name, storable_name};
use scumble_studio::shader::decode_text;
use tempfile::NamedTempFile;

use crate::unfinished::{PREFIX, Uninterrupted};

/// Whatever its case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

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
        let real = |path: &Path| dunce::canonicalize(path).map_err(|error| error.to_string());
        let path = real(&folder.join(name.replace('\\', "/"))).or_else(|cause| {
            let spellings = [storable_name(name), storable_name(&name.replace(':', "_"))];
            real(&spellings.iter().find_map(|name| spelled_as_on_disk(folder, name)).ok_or(cause)?)
        })?;
        let is_inside = path.starts_with(real(folder)?);
        if is_inside { read_named(&path) } else { Err("it is outside the project's folder".to_owned()) }
    }
}

/// Finds a file whose name differs only as names do between systems: in case, or in how accents are written.
fn spelled_as_on_disk(folder: &Path, name: &str) -> Option<PathBuf> {
    name.split('/').try_fold(folder.to_owned(), |folder, part| {
        let is_alike = |entry: &DirEntry| loose_name(&entry.file_name().to_string_lossy()) == loose_name(part);
        folder.read_dir().ok()?.flatten().filter(is_alike).map(|entry| entry.path()).min()
    })
}

/// A name from inside a file must not lead to a pipe or a device, which could block for ever.
pub fn read_named(path: &Path) -> Result<Vec<u8>, String> {
    if path.exists() && !path.is_file() {
        return Err("it is not a file".to_owned());
    }
    read_limited(path, MAX_FILE_BYTES as u64).map_err(|error| error.to_string())
}

pub fn require_vacant(target: &Path) -> Result<()> {
    let is_litter = |name: &str| name.starts_with(PREFIX) || name == ".DS_Store";
    let names = target.read_dir().map(|entries| entries.flatten().map(|entry| entry.file_name()));
    let is_empty_folder = names.is_ok_and(|mut names| names.all(|name| is_litter(&name.to_string_lossy())));
    let is_vacant = target.symlink_metadata().is_err() || is_empty_folder;
    anyhow::ensure!(is_vacant, "cannot write {}: it exists already and is not empty", target.display());
    Ok(())
}

/// Fails as writing these files into a folder would, and changes nothing. On Windows, Excel locks what it has open.
pub fn require_writable(folder: &Path, names: &[&str]) -> Result<()> {
    let _held = Uninterrupted::begin();
    let nearest = folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    temporary_in(nearest).with_context(|| format!("cannot write {}", folder.display()))?;
    for path in names.iter().map(|name| folder.join(name)).filter(|path| path.exists()) {
        let advice = || format!("cannot write {}. If it is open in another program, close it", path.display());
        std::fs::File::options().append(true).open(&path).with_context(advice)?;
    }
    Ok(())
}

/// It has the permissions of any new file.
fn temporary_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).make_in(folder, |name| std::fs::File::create_new(name))
}

/// Comes before anything is written, so that what was private is never open to others.
fn keep_permissions(of: &Path, file: &std::fs::File) -> std::io::Result<()> {
    of.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))
}

/// Makes the folders that a file is to go in.
pub fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).with_context(|| format!("cannot write {}", path.display()))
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
        let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let held = Uninterrupted::begin();
        let mut file = temporary_in(folder)?;
        held.end_removing(file.path());
        keep_permissions(&path, file.as_file())?;
        fill(file.as_file_mut())?;
        Ok(file.persist(&path).map(drop).map_err(|failure| failure.error)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files into a folder, leaving its others alone. All are written aside first, so a failure leaves no half of them.
pub fn write_folder(target: &Path, files: &Files) -> Result<()> {
    let _held = Uninterrupted::begin();
    let was_there = target.exists();
    let write = || -> Result<()> {
        std::fs::create_dir_all(target)?;
        let mut moves = Vec::new();
        for (name, bytes) in files {
            let name = safe_name(name).with_context(|| format!("`{name}` is outside the folder"))?;
            let path = target.join(if cfg!(windows) { name_on_windows(&name) } else { name.clone() });
            anyhow::ensure!(!path.is_dir(), "`{name}` is a folder");
            let mut aside = temporary_in(target)?;
            keep_permissions(&path, aside.as_file())?;
            aside.write_all(bytes)?;
            moves.push((aside.into_temp_path(), path));
        }
        moves.iter().filter_map(|(_, path)| path.parent()).try_for_each(std::fs::create_dir_all)?;
        Ok(moves.into_iter().try_for_each(|(aside, path)| aside.persist(path).map_err(|failure| failure.error))?)
    };
    let written = write();
    if written.is_err() && !was_there {
        _ = std::fs::remove_dir_all(target);
    }
    written.with_context(|| format!("cannot write {}", target.display()))
}
