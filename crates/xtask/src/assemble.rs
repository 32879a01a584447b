//! `cargo xtask assemble`: the parts of the site that trunk does not build itself.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::{files_ending, replace_in, root, run, staging, together};
use crate::{program, tools};

const ENTRIES: [&str; 7] =
    ["glue.ts", "still.ts", "editor.ts", "worker.ts", "video.ts", "service-worker.ts", "fonts.css"];
/// A served page fetches these folders, so that saving a technique or a scene compiles nothing.
const CATALOGUE: [(&str, &str); 3] =
    [("shaders/techniques", "techniques/"), ("shaders/starters", "starters/"), ("static/scenes", "scenes/")];

pub fn assemble() -> Result<()> {
    let staging = staging()?;
    // Hooks are not told whether trunk is serving, but only then does the page have the script that reloads it.
    let is_served = fs::read_to_string(staging.join("index.html"))?.contains("__TRUNK_ADDRESS__");
    let wasm = together(|| program::build(is_served), || add_scripts_and_data(&staging, is_served))?;
    program::add_to(&staging, &wasm, is_served)
}

fn add_scripts_and_data(staging: &Path, is_served: bool) -> Result<()> {
    tools::npm_packages(tools::Npm::Page)?;
    let output = format!("--outdir={}", staging.display());
    let options = ["--bundle", "--minify", "--format=esm", "--loader:.woff2=file", "--log-level=warning", &output];
    run(tools::npm_program("esbuild").args(ENTRIES.map(|name| format!("web/glue/{name}"))).args(options))?;
    write_zip(&staging.join("lessons.zip"), &[("static/lessons", "")])?;
    if is_served {
        write_zip(&staging.join("catalogue.zip"), &CATALOGUE)?;
    }
    add_still(staging)
}

/// Writes the script that chooses a still into the page, with the scenes that have one.
fn add_still(staging: &Path) -> Result<()> {
    let page = staging.join("index.html");
    let script = staging.join("still.js");
    let scenes = Vec::from_iter(files_ending(&root().join("static/stills"), ".jpg")?).join(" ").replace(".jpg", "");
    replace_in(&page, r#"data-scenes="""#, &format!(r#"data-scenes="{scenes}""#))?;
    replace_in(&page, "</body>", &format!("<script>{{{}}}</script></body>", fs::read_to_string(&script)?))?;
    Ok(fs::remove_file(script)?)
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
