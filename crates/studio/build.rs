//! Rebuilds when a built-in file is added or removed, which `include_dir!` cannot notice by itself.

fn main() {
    for folder in ["shaders/techniques", "shaders/starters", "static/scenes", "static/retired"] {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
}
