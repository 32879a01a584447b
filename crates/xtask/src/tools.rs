//! The tools that build the page. One on `PATH` is used if it has the right version; otherwise it is
//! installed in the user's cache folder, where every checkout shares it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::WASM;
use crate::shell::{announce, cargo, command, find, output, root, run};

/// The newest that builds with the workspace's `rust-version`.
const TRUNK_VERSION: &str = "0.21.14";

/// Installs everything that trunk needs to build the page.
pub fn page_tools() -> Result<()> {
    wasm_target()?;
    npm_packages()?;
    wasm_bindgen().map(drop)
}

pub fn rust_components() -> Result<()> {
    if output(&mut cargo("fmt --version")).and(output(&mut cargo("clippy --version"))).is_none() {
        announce("Installing rustfmt and clippy");
        run(command("rustup").args(["component", "add", "rustfmt", "clippy"]))?;
    }
    wasm_target()
}

fn wasm_target() -> Result<()> {
    let libraries = output(command("rustc").args(["--print", "target-libdir", "--target", WASM]));
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    announce(&format!("Installing the Rust target {WASM}"));
    run(command("rustup").args(["target", "add", WASM]))
        .context("without rustup, install that target as you installed Rust")
}

pub fn npm_packages() -> Result<()> {
    let (lock, installed) = (fs::read(root().join("package-lock.json"))?, root().join("node_modules/.installed-lock"));
    if fs::read(&installed).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    announce("Installing the npm packages");
    let npm = find(&["npm"]).context("npm is missing: install Node.js 20.19 or later")?;
    run(command(npm).args(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    Ok(fs::write(installed, lock)?)
}

pub fn npm_program(name: &str) -> Command {
    command(root().join("node_modules/.bin").join(name).with_extension(if cfg!(windows) { "cmd" } else { "" }))
}

/// The program has to match the library exactly. It goes where trunk keeps its own download, so
/// that plain `trunk serve` finds it too, with no network. Returns its path.
pub fn wasm_bindgen() -> Result<PathBuf> {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let version_line = lock.lines().skip_while(|&line| line != "name = \"wasm-bindgen\"").nth(1);
    let version = version_line.and_then(|line| line.split('"').nth(1));
    let version = version.context("Cargo.lock does not list wasm-bindgen")?;
    let folder = cache(["dev", "trunkrs", "trunk"])?.join(format!("wasm-bindgen-{version}"));
    let program = folder.join(format!("wasm-bindgen{EXE_SUFFIX}"));
    if let Some(found) = installed("wasm-bindgen", &program, version) {
        return Ok(found);
    }
    // Not `--locked`: registry mirrors do not all serve the versions that its lock file names.
    let mut install = cargo_install("wasm-bindgen-cli", version, &folder);
    // Most of what it depends on serves its test runner, and only these do the work.
    for package in ["walrus", "wasm-bindgen-cli-support", "wasm-encoder", "wasmparser"] {
        install.args(["--config", &format!("profile.release.package.{package}.opt-level=1")]);
    }
    run(install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").args(["--bin", "wasm-bindgen"]))?;
    fs::rename(folder.join(format!("bin/wasm-bindgen{EXE_SUFFIX}")), &program)?;
    Ok(program)
}

/// Returns its path.
pub fn trunk() -> Result<PathBuf> {
    let folder = cache(["", "", "scumble"])?.join(format!("trunk-{TRUNK_VERSION}"));
    let program = folder.join(format!("bin/trunk{EXE_SUFFIX}"));
    if let Some(found) = installed("trunk", &program, TRUNK_VERSION) {
        return Ok(found);
    }
    if let Some(micromamba) = find(&["micromamba"]).filter(|_| cfg!(unix)) {
        announce(&format!("Installing trunk {TRUNK_VERSION} from conda-forge into {}", folder.display()));
        let package = format!("trunk={TRUNK_VERSION}");
        let options = ["create", "--yes", "--quiet", "--channel", "conda-forge", &package, "--prefix"];
        if run(command(micromamba).args(options).arg(&folder)).is_ok() && has_version(&program, TRUNK_VERSION) {
            return Ok(program);
        }
    }
    run(cargo_install("trunk", TRUNK_VERSION, &folder).arg("--locked"))?;
    Ok(program)
}

/// Lightly optimised, since these tools take far longer to build than they will ever run.
fn cargo_install(package: &str, version: &str, folder: &Path) -> Command {
    announce(&format!("Building {package} {version} into {}. This takes some minutes, once", folder.display()));
    let mut install = cargo(&format!("install {package} --version {version} --force --root"));
    install.arg(folder).env_remove("CARGO_TARGET_DIR");
    for (setting, value) in [("OPT_LEVEL", "1"), ("LTO", "off"), ("CODEGEN_UNITS", "16")] {
        install.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    install
}

/// On `PATH`, or else in the cache.
fn installed(name: &str, cached: &Path, version: &str) -> Option<PathBuf> {
    [Path::new(name), cached].into_iter().find(|path| has_version(path, version)).map(Path::to_owned)
}

fn has_version(program: &Path, version: &str) -> bool {
    output(command(program).arg("--version")).is_some_and(|line| line.split(' ').any(|word| word == version))
}

fn cache([qualifier, organization, application]: [&str; 3]) -> Result<PathBuf> {
    let folders = ProjectDirs::from(qualifier, organization, application).context("this user has no home folder")?;
    Ok(folders.cache_dir().to_owned())
}
