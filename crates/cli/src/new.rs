//! `scumble new`.

use std::path::Path;

use anyhow::{Context, Result};
use scumble_studio::scene::{pack, save_project};

use crate::{files, source};

pub fn run(source: &str, target: &Path) -> Result<String> {
    let files = save_project(&source::open(source)?.project.document)?;
    files::require_vacant(target)?;
    if target
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("scumble") || extension.eq_ignore_ascii_case("zip"))
        && !target.is_dir()
    {
        target
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .with_context(|| format!("cannot write {}", target.display()))?;
        files::write(target, &pack(&files)?)?;
    } else {
        files::write_folder(target, &files)?;
    }
    Ok(format!("Wrote {0}. To see it: scumble render {0} -o picture.png\n", target.display()))
}
