//! The tools that build the page. A trunk on `PATH` is used if it has the right version; otherwise one is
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

/// Installs everything that builds the page, and the npm packages that test it.
pub fn page_tools() -> Result<()> {
    trunk()?;
    wasm_target()?;
    npm_packages(Npm::All)
}

pub fn rust_components() -> Result<()> {
    if output(&mut cargo("fmt --version")).and(output(&mut cargo("clippy --version"))).is_none() {
        announce("Installing rustfmt and clippy");
        run(command("rustup").args(["component", "add", "rustfmt", "clippy"]))?;
    }
    wasm_target()
}

pub fn wasm_target() -> Result<()> {
    let libraries = output(command("rustc").args(["--print", "target-libdir", "--target", WASM]));
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    announce(&format!("Installing the Rust target {WASM}"));
    run(command("rustup").args(["target", "add", WASM]))
        .context("without rustup, install that target as you installed Rust")
}

/// Which of npm's packages a task needs. Nine in ten serve only the linters and the tests.
#[derive(Clone, Copy, Debug)]
pub enum Npm {
    Page,
    All,
}

pub fn npm_packages(needed: Npm) -> Result<()> {
    let lock = fs::read(root().join("package-lock.json"))?;
    let stamp = |packages: Npm| root().join(format!("node_modules/.installed-{packages:?}"));
    if [needed, Npm::All].into_iter().any(|packages| fs::read(stamp(packages)).is_ok_and(|stamped| stamped == lock)) {
        return Ok(());
    }
    announce("Installing the npm packages");
    let npm = find(&["npm"]).context("npm is missing: install Node.js 20.19 or later")?;
    let choice = match needed {
        Npm::Page => "--omit=dev",
        Npm::All => "--include=dev",
    };
    run(command(npm).args(["ci", choice, "--ignore-scripts", "--no-audit", "--no-fund"]))?;
    Ok(fs::write(stamp(needed), lock)?)
}

pub fn npm_program(name: &str) -> Command {
    command(root().join("node_modules/.bin").join(name).with_extension(if cfg!(windows) { "cmd" } else { "" }))
}

/// Returns its path.
pub fn trunk() -> Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "scumble").context("this user has no home folder")?;
    let folder = folders.cache_dir().join(format!("trunk-{TRUNK_VERSION}"));
    let program = folder.join(format!("bin/trunk{EXE_SUFFIX}"));
    if let Some(found) = [Path::new("trunk"), &program].into_iter().find(|path| is_right_trunk(path)) {
        return Ok(found.to_owned());
    }
    if let Some(micromamba) = find(&["micromamba"]).filter(|_| cfg!(unix)) {
        announce(&format!("Installing trunk {TRUNK_VERSION} from conda-forge into {}", folder.display()));
        let package = format!("trunk={TRUNK_VERSION}");
        let options = ["create", "--yes", "--quiet", "--channel", "conda-forge", &package, "--prefix"];
        if run(command(micromamba).args(options).arg(&folder)).is_ok() && is_right_trunk(&program) {
            return Ok(program);
        }
    }
    announce(&format!("Building trunk {TRUNK_VERSION} into {}. This takes some minutes, once", folder.display()));
    let mut install = cargo(&format!("install trunk --version {TRUNK_VERSION} --locked --force --root"));
    install.arg(folder).env_remove("CARGO_TARGET_DIR");
    // Lightly optimised, since it takes far longer to build than it will ever run.
    for (setting, value) in [("OPT_LEVEL", "1"), ("LTO", "off"), ("CODEGEN_UNITS", "16")] {
        install.env(format!("CARGO_PROFILE_RELEASE_{setting}"), value);
    }
    run(&mut install)?;
    Ok(program)
}

fn is_right_trunk(program: &Path) -> bool {
    output(command(program).arg("--version")).is_some_and(|line| line.split(' ').any(|word| word == TRUNK_VERSION))
}
