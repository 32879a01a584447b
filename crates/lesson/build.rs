//! Rebuilds when a lesson's file is added or removed, which `include_dir!` cannot notice by itself.

fn main() {
    // The page fetches its lessons.
    let is_page = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32");
    println!("cargo::rerun-if-changed={}", if is_page { "build.rs" } else { "../../static/lessons" });
}
