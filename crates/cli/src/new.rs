//! `scumble new`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use scumble_studio::scene::{Files, pack, safe_name, save_project};

use crate::{files, source};

pub fn run(source: &str, target: &Path) -> Result<String> {
    let files = save_project(&source::open(source)?.document)?;
    let is_empty_folder = target.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if target.symlink_metadata().is_ok() && !is_empty_folder {
        bail!("cannot write {}: it exists already and is not empty", target.display());
    }
    if target
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("scumble") || extension.eq_ignore_ascii_case("zip"))
        && !is_empty_folder
    {
        target
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .with_context(|| format!("cannot write {}", target.display()))?;
        files::write(target, &pack(&files)?)?;
    } else {
        write_folder(&files, target).with_context(|| format!("cannot write {}", target.display()))?;
    }
    Ok(format!("Wrote {0}. To see it: scumble render {0} -o picture.png\n", target.display()))
}

/// Everything is written aside first, so that a failure leaves no half of a project.
fn write_folder(files: &Files, target: &Path) -> Result<()> {
    let was_there = target.exists();
    std::fs::create_dir_all(target)?;
    let write = || {
        let aside = tempfile::tempdir_in(target)?;
        for (name, bytes) in files {
            let path = aside
                .path()
                .join(safe_name(name).with_context(|| format!("`{name}` is outside the project's folder"))?);
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, bytes)?;
        }
        for entry in aside.path().read_dir()? {
            let entry = entry?;
            std::fs::rename(entry.path(), target.join(entry.file_name()))?;
        }
        Ok(())
    };
    write().inspect_err(|_| _ = (!was_there).then(|| std::fs::remove_dir(target)))
}
