//! Builds the page's Rust, and adds it to the site that trunk has staged.
//!
//! Trunk's own Rust step is not used. It cannot split the wasm, and it runs wasm-bindgen even when nothing has changed.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{built_program, cargo, command, files_ending, replace_in, root, run, target_folder, together};
use crate::{WASM, tools};

const PROGRAM: &str = "scumble-web";
const BINDER: &str = "scumble-binder";
/// The first names the others.
const GLUE: [&str; 4] = ["glue", "editor", "worker", "video"];

/// Returns the path of the wasm. A page that `is_served` is quick to build, and any other is small.
pub fn build(is_served: bool) -> Result<PathBuf> {
    tools::wasm_target()?;
    let profile = if is_served { "served" } else { "web" };
    let mut build = cargo_for_page("build", profile);
    build.args(is_served.then_some("--features=served"));
    // The page's last crates compile on one core, so the binder is given another.
    together(|| run(cargo("build --quiet --profile tools --jobs 1 --package").arg(BINDER)), || run(&mut build))?;
    Ok(target_folder()?.join(WASM).join(profile).join(format!("{PROGRAM}.wasm")))
}

/// A cargo `task` on the page's Rust.
pub fn cargo_for_page(task: &str, profile: &str) -> Command {
    let mut cargo = cargo(&format!("{task} --package {PROGRAM} --target {WASM} --profile {profile}"));
    // A panic's message names its source file, which would tell every visitor the builder's home folder.
    if let Some(home) = std::env::home_dir() {
        let flag = format!("--remap-path-prefix={}=~", home.display());
        cargo.arg("--config").arg(format!("target.{WASM}.rustflags=[{flag:?}]"));
    }
    cargo
}

/// A page that is not served is split into parts that load on demand.
pub fn add_to(staging: &Path, wasm: &Path, is_served: bool) -> Result<()> {
    let hash = hash_names(staging, &fs::read(wasm)?)?;

    // The last build's files are kept, with a stamp of what they were made from and by.
    let (bound, stamp) = (wasm.with_file_name("bound"), wasm.with_file_name("bound.stamp"));
    let splitter = fs::read_dir(root().join("crates/splitter/src"))?.map(|entry| Ok(entry?.path()));
    let makers = splitter.chain([std::env::current_exe(), Ok(built_program("tools", BINDER)?)]);
    let makers = makers.map(|path| fs::metadata(path?)?.modified());
    let made_from = format!("{hash} {:?}", makers.collect::<Result<Vec<_>, _>>()?);
    if !fs::read_to_string(&stamp).is_ok_and(|stamped| stamped == made_from) {
        fs::write(&stamp, "")?;
        _ = fs::remove_dir_all(&bound);
        fs::create_dir_all(&bound)?;
        let make = if is_served { bind } else { split_and_bind };
        make(wasm, &bound, &hash)?;
        fs::write(&stamp, made_from)?;
    }

    let stem = format!("./{PROGRAM}-{hash}");
    let size = fs::metadata(bound.join(format!("{stem}_bg.wasm")))?.len();
    let imports = format!(r#"import start from "{stem}.js"; import {{ fetchProgram }} from "./glue-{hash}.js";"#);
    let start = format!(r#"await start({{ module_or_path: fetchProgram("{stem}_bg.wasm", {size}) }});"#);
    let mut head = format!(r#"<script type="module">{imports} {start}</script>"#);
    let mut names = files_ending(&bound, "")?;
    names.iter().try_for_each(|name| fs::copy(bound.join(name), staging.join(name)).map(drop))?;
    names.extend(GLUE[1..].iter().map(|name| format!("{name}-{hash}.js")));
    head.extend(names.iter().map(|name| link_to(name)));
    replace_in(&staging.join("index.html"), "</head>", &format!("{head}</head>"))
}

fn link_to(name: &str) -> String {
    let kind = match name {
        _ if name.ends_with("_bg.wasm") => r#""preload" as="fetch" type="application/wasm" crossorigin="anonymous""#,
        _ if name.starts_with(PROGRAM) || name.starts_with("parts-") => r#""modulepreload" crossorigin="anonymous""#,
        // Browsers ignore these, and web/glue/offline.ts reads them.
        _ => r#""scumble-part""#,
    };
    format!(r#"<link rel={kind} href="./{name}">"#)
}

/// Names the glue by one hash of it and the wasm, so that a cache never mixes two builds. Returns the hash.
fn hash_names(staging: &Path, wasm: &[u8]) -> Result<String> {
    let scripts =
        GLUE.iter().map(|name| fs::read(staging.join(format!("{name}.js")))).collect::<Result<Vec<_>, _>>()?;
    let hash = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one((wasm, scripts)));
    for name in GLUE {
        let (plain, hashed) = (format!("{name}.js"), format!("{name}-{hash}.js"));
        fs::rename(staging.join(&plain), staging.join(&hashed))?;
        let asker = if name == "glue" { "index.html".to_owned() } else { format!("glue-{hash}.js") };
        replace_in(&staging.join(asker), &format!("\"{plain}\""), &format!("\"{hashed}\""))?;
    }
    Ok(hash)
}

/// Runs wasm-bindgen, and minifies the script that it writes.
fn bind(wasm: &Path, folder: &Path, hash: &str) -> Result<()> {
    let stem = format!("{PROGRAM}-{hash}");
    run(command(built_program("tools", BINDER)?).args([wasm, folder]).arg(&stem))?;
    let script = folder.join(format!("{stem}.js"));
    let minify = ["--minify", "--format=esm", "--allow-overwrite", "--log-level=error"];
    run(tools::npm_program("esbuild").args(minify).arg(format!("--outfile={}", script.display())).arg(&script))?;
    replace_in(&script, "from\"./glue.js\"", &format!("from\"./glue-{hash}.js\""))
}

fn split_and_bind(wasm: &Path, folder: &Path, hash: &str) -> Result<()> {
    let splitter = || cargo("run --quiet --profile tools --package scumble-splitter --");
    let first = folder.join("first.wasm");
    let loader = format!("./parts-{hash}.js");
    run(splitter().arg("split").args([wasm, &first]).arg(format!("./{PROGRAM}-{hash}.js")).arg(&loader))?;
    bind(&first, folder, hash)?;
    fs::remove_file(first)?;
    run(splitter().arg("reorder").args(files_ending(folder, ".wasm")?.iter().map(|part| folder.join(part))))?;
    run(splitter().arg("bundle").arg(folder.join(&loader)).arg(format!("./glue-{hash}.js")))?;
    replace_in(&folder.join(&loader), ".wasm\"", &format!("-{hash}.wasm\""))?;
    for part in files_ending(folder, ".wasm")?.iter().filter(|part| !part.contains(hash)) {
        fs::rename(folder.join(part), folder.join(part.replace(".wasm", &format!("-{hash}.wasm"))))?;
    }
    Ok(())
}
