//! Puts the small chunks that parts share in one file, because a request costs more than their bytes do.
//!
//! Each chunk becomes a custom section, which web/glue/chunks.ts hands to the loader.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use wasm_encoder::{CustomSection, Module};

const BUNDLE: &str = "chunk_bundle.wasm";
/// In bytes. A larger chunk keeps its own file, so that only the parts which need it fetch it.
const LARGEST: usize = 40_000;

/// `loader` is the script beside the chunks that fetches them, and `glue` the address that it imports ours from.
pub fn small_chunks(loader: &Path, glue: &str) -> Result<()> {
    let folder = loader.parent().context("the loader has no folder")?;
    let mut script = format!("import {{ fetchChunk }} from {glue:?};\n{}", fs::read_to_string(loader)?);
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut bundle = Module::new();
    for path in paths {
        let Some(name) = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| stem.starts_with("chunk_"))
        else {
            continue;
        };
        let bytes = fs::read(&path)?;
        if bytes.len() <= LARGEST {
            let own = format!(r#"fetch(new URL("./{name}.wasm", import.meta.url))"#);
            ensure!(script.contains(&own), "the loader does not hold `{own}`");
            script = script.replace(&own, &format!(r#"fetchChunk(new URL("./{BUNDLE}", import.meta.url), "{name}")"#));
            bundle.section(&CustomSection { name: name.into(), data: bytes.into() });
            fs::remove_file(&path)?;
        }
    }
    fs::write(folder.join(BUNDLE), bundle.finish())?;
    Ok(fs::write(loader, script)?)
}
