//! A .scumble file: a project's folder as a zip. It is only ever unzipped into memory.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Files, MAX_FILES, MAX_PROJECT_BYTES, PROJECT_FILE, PackageError, safe_name};

/// The same files always give the same bytes.
pub fn pack(files: &Files) -> Result<Vec<u8>, PackageError> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))?;
            zip.write_all(bytes)?;
        }
        zip.finish()
    };
    write().map(Cursor::into_inner).map_err(|cause| PackageError::Unsaveable(cause.to_string()))
}

pub fn unpack(bytes: &[u8]) -> Result<Files, PackageError> {
    project_among(unzip(bytes)?)
}

/// Every file of any zip.
pub fn unzip(bytes: &[u8]) -> Result<Files, PackageError> {
    let damaged = |cause: &dyn ToString| PackageError::NotZip(cause.to_string());
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    if zip.len() > MAX_FILES || zip.decompressed_size().is_some_and(|size| size > MAX_PROJECT_BYTES.into()) {
        return Err(PackageError::TooLarge);
    }
    let mut files = Files::new();
    let mut room = MAX_PROJECT_BYTES;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        if !file.is_file() {
            continue;
        }
        let name = file.name().map_err(|cause| damaged(&cause))?.into_owned();
        // A colon that does not end a drive or a scheme is part of a name from macOS or Linux.
        let is_rooted = name.find(':') == Some(1) || name.contains(":/");
        let plain = if is_rooted { name.clone() } else { name.replace(':', "_") };
        let name = safe_name(&plain).ok_or(PackageError::Outside(name))?;
        let declared = file.size();
        room = room.checked_sub(declared).ok_or(PackageError::TooLarge)?;
        let mut bytes = Vec::new();
        if file.take(declared + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))? as u64 > declared {
            return Err(damaged(&format!("`{name}` is larger than it claims")));
        }
        files.insert(name, bytes.into());
    }
    Ok(files)
}

/// The project may be at the top, or in a folder, as a file manager zips it.
pub fn project_among<T>(files: BTreeMap<String, T>) -> Result<BTreeMap<String, T>, PackageError> {
    let prefixes = files.keys().filter_map(|name| name.strip_suffix(PROJECT_FILE));
    let folders = prefixes.filter(|prefix| prefix.is_empty() || prefix.ends_with('/'));
    let folder = folders.min_by_key(|folder| folder.len()).ok_or(PackageError::NoProject)?.to_owned();
    Ok(files.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&folder)?.to_owned(), bytes))).collect())
}
