//! Keeps the linker's relocations in the wasm, which splitting follows.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32")
        && !cfg!(feature = "served")
    {
        println!("cargo::rustc-link-arg=--emit-relocs");
    }
}
