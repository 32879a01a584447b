//! `cargo xtask bundle`: the parts of the site that trunk does not build itself.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::{root, run, staging};
use crate::tools;

const ENTRIES: [&str; 5] = ["glue.ts", "worker.ts", "video.ts", "service-worker.ts", "fonts.css"];

pub fn bundle() -> Result<()> {
    let staging = staging()?;
    tools::page_tools()?;
    let output = format!("--outdir={}", staging.display());
    let options = ["--bundle", "--minify", "--format=esm", "--loader:.woff2=file", "--log-level=warning", &output];
    run(tools::npm_program("esbuild").args(ENTRIES.map(|name| format!("web/glue/{name}"))).args(options))?;
    let mut zip = ZipWriter::new(File::create(staging.join("lessons.zip"))?);
    add_folder(&mut zip, &root().join("static/lessons"), "")?;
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
