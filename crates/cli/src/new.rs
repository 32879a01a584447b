//! `scumble new`.

use std::path::Path;

use anyhow::Result;
use scumble_studio::scene::{pack, save_project};

use crate::{files, source};

pub fn run(source: &str, target: &Path) -> Result<String> {
    let files = save_project(&source::open(source)?.project.document)?;
    files::require_vacant(target)?;
    if files::has_extension(target, &["scumble", "zip"]) && !target.is_dir() {
        files::create_parent(target)?;
        files::write(target, &pack(&files)?)?;
    } else {
        files::write_folder(target, &files)?;
    }
    Ok(format!("Wrote {0}. To see it: scumble render {0} -o picture.png\n", target.display()))
}
