//! Says which folder holds the page to build in. `cargo xtask package` names one, and otherwise it is an empty one.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-env-changed=SCUMBLE_SITE");
    println!("cargo::rerun-if-changed=../../static/lesson-template");
    let folder = match std::env::var("SCUMBLE_SITE") {
        Ok(site) => {
            println!("cargo::rerun-if-changed={site}");
            site
        }
        Err(_) => format!("{}/no-site", std::env::var("OUT_DIR").map_err(std::io::Error::other)?),
    };
    std::fs::create_dir_all(&folder)?;
    println!("cargo::rustc-env=SCUMBLE_SITE_FOLDER={folder}");
    Ok(())
}
