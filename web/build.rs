//! Keeps the linker's relocations in the wasm, which `cargo xtask split` follows.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
}
