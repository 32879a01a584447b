//! `cargo xtask assemble`: the parts of the site that trunk does not build itself.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::{root, run, staging};
use crate::{program, tools};

const ENTRIES: [&str; 5] = ["glue.ts", "worker.ts", "video.ts", "service-worker.ts", "fonts.css"];
/// A served page fetches these folders, so that saving a technique or a scene compiles nothing.
const CATALOGUE: [(&str, &str); 3] =
    [("shaders/techniques", "techniques/"), ("shaders/starters", "starters/"), ("static/scenes", "scenes/")];

pub fn assemble() -> Result<()> {
    let staging = staging()?;
    tools::page_tools()?;
    let output = format!("--outdir={}", staging.display());
    let options = ["--bundle", "--minify", "--format=esm", "--loader:.woff2=file", "--log-level=warning", &output];
    run(tools::npm_program("esbuild").args(ENTRIES.map(|name| format!("web/glue/{name}"))).args(options))?;
    write_zip(&staging.join("lessons.zip"), &[("static/lessons", "")])?;
    // Hooks are not told whether trunk is serving, but only then does the page have the script that reloads it.
    let is_served = fs::read_to_string(staging.join("index.html"))?.contains("__TRUNK_ADDRESS__");
    if is_served {
        write_zip(&staging.join("catalogue.zip"), &CATALOGUE)?;
    }
    program::add_to(&staging, is_served)
}

fn write_zip(path: &Path, folders: &[(&str, &str)]) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(path)?);
    for (folder, prefix) in folders {
        let folder = root().join(folder);
        for entry in WalkDir::new(&folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                zip.start_file_from_path(
                    Path::new(prefix).join(path.strip_prefix(&folder)?),
                    SimpleFileOptions::default(),
                )?;
                zip.write_all(&fs::read(path)?)?;
            }
        }
    }
    Ok(zip.finish().map(drop)?)
}
