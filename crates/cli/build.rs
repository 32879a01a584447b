//! Says which folder holds the page to build in. `cargo xtask package` names one, and otherwise it is an empty one.
//! It also gives Windows the stack that Linux and macOS have, which the limits on shaders are set for.

const STACK_BYTES: u32 = 8 << 20;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-env-changed=SCUMBLE_SITE");
    println!("cargo::rerun-if-changed=../../static/lesson-template");
    match ["OS", "ENV"].map(|key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default()) {
        [os, env] if os == "windows" && env == "msvc" => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        [os, _] if os == "windows" => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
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
