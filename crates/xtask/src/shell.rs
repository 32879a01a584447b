//! Running other programs from the repository's root.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders below the root")
}

/// Where trunk gathers the site while its hooks run.
pub fn staging() -> Result<PathBuf> {
    Ok(std::env::var_os("TRUNK_STAGING_DIR").context("trunk runs this task; use `cargo xtask build`")?.into())
}

/// Cargo's, which this program was built into.
pub fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("run this with `cargo xtask`")?.to_owned())
}

pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // `cargo run` describes this crate in these, and build scripts that watch them would rerun.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command("cargo");
    cargo.args(arguments.split(' '));
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Runs two jobs at once, and returns what the first gives.
pub fn together<T: Send>(first: impl FnOnce() -> Result<T> + Send, second: impl FnOnce() -> Result<()>) -> Result<T> {
    std::thread::scope(|scope| {
        let running = scope.spawn(first);
        second().and(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// What a program prints, or `None` if it is missing or fails.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The first of these programs that is on `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// The command line is among them. Building that alone would choose other features, and so compile everything twice.
pub fn build_tests() -> Result<()> {
    run(&mut cargo("test --workspace --locked --no-run"))
}

/// Where cargo puts one of our programs. `profile` is its folder's name.
pub fn built_program(profile: &str, name: &str) -> Result<PathBuf> {
    Ok(target_folder()?.join(profile).join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
}

/// The names of some of a folder's files, in order.
pub fn files_ending(folder: &Path, ending: &str) -> Result<BTreeSet<String>> {
    let entries = std::fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let names = entries.iter().map(|entry| entry.file_name().to_string_lossy().into_owned());
    Ok(names.filter(|name| name.ends_with(ending)).collect())
}

pub fn replace_in(file: &Path, old: &str, new: &str) -> Result<()> {
    let text = fs::read_to_string(file)?;
    ensure!(text.contains(old), "{} does not hold `{old}`", file.display());
    Ok(fs::write(file, text.replace(old, new))?)
}
