//! Lists the retired techniques by fingerprint, so that the page knows one without downloading their texts.
//! It also rebuilds when a built-in file is added or removed, which `include_dir!` cannot notice by itself.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../static/retired");
    if !cfg!(feature = "supplied-catalogue") {
        for folder in ["shaders/techniques", "shaders/starters", "static/scenes"] {
            println!("cargo::rerun-if-changed=../../{folder}");
        }
    }
    let mut rows = Vec::new();
    for entry in fs::read_dir("../../static/retired")? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some((id, _)) = name.strip_suffix(".txt").and_then(|stem| stem.rsplit_once('-')) {
            let text = fs::read_to_string(&path)?;
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&text);
            rows.push(format!("({id:?}, {}, {hash}),", text.len()));
        }
    }
    rows.sort();
    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(format!("{folder}/retired.rs"), format!("&[{}]", rows.concat()))
}
