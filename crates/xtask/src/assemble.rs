//! `cargo xtask assemble`: the parts of the site that trunk does not build itself.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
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
    folders.iter().try_for_each(|(folder, prefix)| add_folder(&mut zip, &root().join(folder), prefix))?;
    Ok(zip.finish().map(drop)?)
}

fn add_folder(zip: &mut ZipWriter<File>, folder: &Path, prefix: &str) -> Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            add_folder(zip, &entry.path(), &format!("{name}/"))?;
        } else {
            zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))?;
            zip.write_all(&fs::read(entry.path())?)?;
        }
    }
    Ok(())
}
