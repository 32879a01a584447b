//! `cargo xtask split`: replaces the wasm that trunk has built with a smaller one, and the parts that it fetches later.
//!
//! Splitting must come before wasm-bindgen, and trunk has no hook between the two. So that step is run again here.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use wasm_split_cli_support::{Options, transform};
use wasmparser::Parser;

use crate::shell::{cargo, command, run, staging, target_folder};
use crate::{WASM, reorder, tools};

const PROGRAM: &str = "scumble-web";
const CUSTOM_SECTION: u8 = 0;

pub fn split() -> Result<()> {
    let (staging, target) = (staging()?, target_folder()?);
    // It is built already, unless trunk was asked for another profile.
    run(&mut cargo(&format!("build --quiet --package {PROGRAM} --target {WASM} --profile web")))?;
    let whole = fs::read(target.join(format!("{WASM}/web/{PROGRAM}.wasm")))?;

    // Every file takes trunk's hash, so that a cache never mixes two builds.
    let hash = hash_in(&staging)?;
    let (stem, loader) = (format!("{PROGRAM}-{hash}"), format!("./parts-{hash}.js"));
    let (script, first) = (format!("./{stem}.js"), staging.join("first.wasm"));
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (&staging, &first);
    (options.main_module, options.link_name) = (&script, &loader);
    let parts = transform(options).map_err(|cause| anyhow!("cannot split the wasm: {cause:#}"))?.split_modules;

    let trimmed = ["--no-typescript", "--no-demangle", "--remove-name-section", "--remove-producers-section"];
    let mut bindgen = command(tools::wasm_bindgen()?);
    bindgen.args(["--target=web", "--keep-lld-exports", "--out-name", &stem]).args(trimmed);
    run(bindgen.arg("--out-dir").arg(&staging).arg(&first))?;
    fs::remove_file(first)?;
    let bound = staging.join(format!("{stem}_bg.wasm"));
    fs::write(&bound, reorder::for_compression(&fs::read(&bound)?)?)?;
    let (bindings, minify) =
        (staging.join(&script), ["--minify", "--format=esm", "--allow-overwrite", "--log-level=error"]);
    run(tools::npm_program("esbuild").args(minify).arg(format!("--outfile={}", bindings.display())).arg(&bindings))?;

    let mut links = format!("<link rel=\"modulepreload\" href=\"{loader}\" crossorigin=\"anonymous\">");
    for part in parts {
        let name = format!("{}-{hash}.wasm", part.file_stem().unwrap_or_default().display());
        fs::write(staging.join(&name), without_names(&fs::read(&part)?)?)?;
        fs::remove_file(part)?;
        // Browsers ignore these, and web/glue/offline.ts reads them.
        links += &format!("<link rel=\"scumble-part\" href=\"./{name}\">");
    }
    replace_in(&staging.join(&loader), ".wasm\"", &format!("-{hash}.wasm\""))?;
    replace_in(&staging.join("index.html"), "</head>", &format!("{links}</head>"))
}

fn hash_in(staging: &Path) -> Result<String> {
    let hash = |name: &str| Some(name.strip_prefix(PROGRAM)?.strip_prefix('-')?.strip_suffix("_bg.wasm")?.to_owned());
    let found = fs::read_dir(staging)?.flatten().find_map(|entry| hash(entry.file_name().to_str()?));
    found.context("trunk wrote no wasm with a hash in its name, which `--filehash false` would cause")
}

/// The names of functions are a fifth of a part, and come after everything that runs.
fn without_names(wasm: &[u8]) -> Result<&[u8]> {
    let mut end = 0;
    for payload in Parser::new(0).parse_all(wasm) {
        if let Some((id, range)) = payload?.as_section()
            && id != CUSTOM_SECTION
        {
            end = range.end;
        }
    }
    Ok(&wasm[..end as usize])
}

fn replace_in(file: &Path, old: &str, new: &str) -> Result<()> {
    Ok(fs::write(file, fs::read_to_string(file)?.replace(old, new))?)
}
