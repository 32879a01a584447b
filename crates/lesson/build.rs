//! Rebuilds when a lesson's file is added or removed, which `include_dir!` cannot notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=../../static/lessons");
}
