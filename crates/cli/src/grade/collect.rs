//! Finds the hand-ins in a folder, and in the zips that a school's system wraps them in.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use scumble_lesson::{HandIn, MAX_HAND_IN_BYTES};
use scumble_studio::scene::{MAX_PROJECT_BYTES, has_extension, is_clutter, unzip};
use walkdir::WalkDir;

use super::{Student, sheet, table};
use crate::files;

const DEEPEST_ZIP: usize = 4;

/// A file that cannot be read is a row too, so that nobody is left out unseen.
pub fn students_in(folder: &Path) -> Result<Vec<Student>> {
    folder.metadata().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut students = Vec::new();
    for entry in WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let inside = entry.path().strip_prefix(folder).ok().filter(|_| entry.depth() > 0);
        let name = inside.map_or(entry.file_name(), Path::as_os_str).to_string_lossy().replace('\\', "/");
        if !is_litter(&name) {
            let bytes = files::read_named(entry.path());
            add(&mut students, name, bytes.as_deref().map_err(String::clone), 0, &mut 0);
        }
    }
    ensure!(!students.is_empty(), "{} holds no hand-ins", folder.display());
    let order = |student: &Student| (student.hand_in.is_err(), student.name().to_lowercase(), student.file.clone());
    students.sort_by_cached_key(order);
    Ok(students)
}

/// What systems leave in folders, and the lock that Excel puts beside an open file.
fn is_litter(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    is_clutter(path) || ["Thumbs.db", "desktop.ini"].contains(&name) || name.starts_with("~$")
}

/// `unzipped` counts the bytes that have come out of one file on disk, however deeply.
fn add(students: &mut Vec<Student>, file: String, bytes: Result<&[u8], String>, depth: usize, unzipped: &mut u64) {
    let hand_in = match bytes {
        Ok(bytes) if sheet::is_one(bytes) || table::is_one(bytes) => return,
        Ok(_) if has_extension(&file, &["zip"]) && (depth == DEEPEST_ZIP || *unzipped > MAX_PROJECT_BYTES) => {
            Err(format!("it is past the limit of {DEEPEST_ZIP} zips deep, or {} MiB in all", MAX_PROJECT_BYTES >> 20))
        }
        Ok(bytes) if has_extension(&file, &["zip"]) => match unzip(bytes) {
            Ok(zipped) => {
                *unzipped += zipped.values().map(|bytes| bytes.len() as u64).sum::<u64>();
                for (inner, bytes) in zipped.iter().filter(|(inner, _)| !is_litter(inner)) {
                    add(students, format!("{file}/{inner}"), Ok(bytes), depth + 1, unzipped);
                }
                return;
            }
            Err(cause) => Err(cause.to_string()),
        },
        Ok(_) if has_extension(&file, &["scumble"]) => {
            Err("it is a project. A hand-in comes from Hand in, under Lessons".to_owned())
        }
        Ok(bytes) if bytes.len() as u64 > MAX_HAND_IN_BYTES => {
            Err(format!("it is past the limit of {} MiB", MAX_HAND_IN_BYTES >> 20))
        }
        bytes => bytes.and_then(HandIn::read),
    };
    students.push(Student { file, hand_in, results: BTreeMap::new(), notes: Vec::new() });
}
