//! `cargo xtask split`: replaces the wasm that trunk has built with a smaller one, and the parts that it fetches later.
//!
//! Splitting must come before wasm-bindgen, and trunk has no hook between the two. So that step is run again here.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};
use wasmparser::Parser;

use crate::shell::{cargo, command, run, staging, target_folder};
use crate::{WASM, reorder, tools};

const PROGRAM: &str = "scumble-web";
/// The first names the others.
const GLUE: [&str; 3] = ["glue", "worker", "video"];
const CUSTOM_SECTION: u8 = 0;

pub fn split() -> Result<()> {
    let (staging, target) = (staging()?, target_folder()?);
    // It is built already, unless trunk was asked for another profile.
    run(&mut cargo(&format!("build --quiet --package {PROGRAM} --target {WASM} --profile web")))?;
    let whole = fs::read(target.join(format!("{WASM}/web/{PROGRAM}.wasm")))?;

    // Every file takes one hash, so that a cache never mixes two builds.
    let (hash, page) = (rehash(&staging)?, staging.join("index.html"));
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

    replace_in(&bindings, "from\"./glue.js\"", &format!("from\"./glue-{hash}.js\""))?;

    let mut links = format!("<link rel=\"modulepreload\" href=\"{loader}\" crossorigin=\"anonymous\">");
    let mut later = vec![format!("worker-{hash}.js"), format!("video-{hash}.js")];
    for part in parts {
        let name = format!("{}-{hash}.wasm", part.file_stem().unwrap_or_default().display());
        fs::write(staging.join(&name), without_names(&fs::read(&part)?)?)?;
        fs::remove_file(part)?;
        later.push(name);
    }
    // Browsers ignore these, and web/glue/offline.ts reads them.
    links.extend(later.iter().map(|name| format!("<link rel=\"scumble-part\" href=\"./{name}\">")));
    replace_in(&staging.join(&loader), ".wasm\"", &format!("-{hash}.wasm\""))?;
    replace_in(&page, "</head>", &format!("{links}</head>"))
}

/// Makes a hash of trunk's own and of the glue. Names the glue by it, and has the page ask for the program by it.
fn rehash(staging: &Path) -> Result<String> {
    let (of_trunk, page) = (hash_in(staging)?, staging.join("index.html"));
    let scripts =
        GLUE.iter().map(|name| fs::read(staging.join(format!("{name}.js")))).collect::<Result<Vec<_>, _>>()?;
    let hash = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one((&of_trunk, scripts)));
    for name in GLUE {
        let (plain, hashed) = (format!("{name}.js"), format!("{name}-{hash}.js"));
        fs::rename(staging.join(&plain), staging.join(&hashed))?;
        let asker = if name == "glue" { page.clone() } else { staging.join(format!("glue-{hash}.js")) };
        replace_in(&asker, &format!("\"{plain}\""), &format!("\"{hashed}\""))?;
    }
    for ending in [".js", "_bg.wasm"] {
        fs::remove_file(staging.join(format!("{PROGRAM}-{of_trunk}{ending}")))?;
    }
    replace_in(&page, &of_trunk, &hash)?;
    Ok(hash)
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
    let text = fs::read_to_string(file)?;
    ensure!(text.contains(old), "{} does not hold `{old}`", file.display());
    Ok(fs::write(file, text.replace(old, new))?)
}
