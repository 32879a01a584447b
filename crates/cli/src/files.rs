//! Reading and writing files, with errors that name them.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use scumble_studio::geometry::MAX_FILE_BYTES;
use scumble_studio::scene::MAX_PROJECT_BYTES;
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

/// Reads the files that a model names, from its folder.
pub fn beside(model: &Path) -> impl Fn(&str) -> Result<Vec<u8>, String> {
    move |name| read_named(&model.parent().unwrap_or(Path::new("")).join(name))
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
fn read_named(path: &Path) -> Result<Vec<u8>, String> {
    if path.exists() && !path.is_file() {
        return Err("it is not a file".to_owned());
    }
    read_limited(path, MAX_FILE_BYTES as u64).map_err(|error| error.to_string())
}

/// Writes the whole file or nothing: the bytes go to a temporary file that is then renamed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        // Renaming would replace a device such as /dev/stdout, not write to it.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
