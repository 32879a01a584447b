//! `cargo xtask package`: an archive of the binary with the page built in, and one of the page alone.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::shell::{announce, cargo, command, files_ending, root, run};

/// `site` holds the built page. Unless `is_release`, the binary is the quick one that tests use.
pub fn package(site: &Path, is_release: bool) -> Result<()> {
    announce("Building the binary with the page in it");
    let (output, version) = (root().join("target/package"), env!("CARGO_PKG_VERSION"));
    let name = format!("scumble-{version}-{ARCH}-{OS}");
    if output.exists() {
        fs::remove_dir_all(&output)?;
    }
    let folder = output.join(&name);
    fs::create_dir_all(&folder)?;

    let (profile, built) = if is_release { ("release", "release") } else { ("dev", "debug") };
    let build = format!("build --package scumble --locked --profile {profile}");
    run(cargo(&build).args(["--target-dir", "target"]).env("SCUMBLE_SITE", site))?;
    let binary = format!("scumble{EXE_SUFFIX}");
    fs::copy(root().join("target").join(built).join(&binary), folder.join(&binary))?;
    fs::copy(root().join("LICENSE"), folder.join("LICENSE"))?;
    fs::write(folder.join("README.md"), "# Scumble\n\nStart at [the command line](docs/command-line.md).\n")?;
    fs::create_dir(folder.join("docs"))?;
    for page in files_ending(&root().join("docs"), ".md")? {
        fs::copy(root().join("docs").join(&page), folder.join("docs").join(&page))?;
    }

    let archives = [
        (format!("{name}.tar.gz"), output.as_path(), name.as_str()),
        (format!("scumble-{version}-site.tar.gz"), site, "."),
    ];
    for (archive, from, what) in archives {
        run(command("tar").arg("-czf").arg(output.join(&archive)).arg("-C").arg(from).arg(what))?;
        announce(&format!("Wrote target/package/{archive}"));
    }
    Ok(fs::remove_dir_all(folder)?)
}
