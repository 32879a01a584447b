//! Cuts the page's wasm into parts that compress well. It is apart from xtask, so that serving does not build it.

mod bundle;
mod reorder;

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use wasm_split_cli_support::{Options, transform};

fn main() -> Result<()> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [task, parts @ ..] if task == "reorder" => {
            parts.iter().try_for_each(|wasm| Ok(fs::write(wasm, reorder::for_compression(&fs::read(wasm)?)?)?))
        }
        [task, loader, glue] if task == "bundle" => bundle::small_chunks(Path::new(loader), glue),
        [task, wasm, first, script, loader] if task == "split" => {
            let whole = fs::read(wasm)?;
            let mut options = Options::new(&whole);
            options.main_out_path = Path::new(first);
            options.output_dir = options.main_out_path.parent().unwrap_or(Path::new("."));
            options.main_module = script;
            options.link_name = loader;
            transform(options).map(drop).map_err(|cause| anyhow!("cannot split the wasm: {cause:#}"))
        }
        _ => bail!("usage: split WASM FIRST_PART SCRIPT LOADER, reorder WASM..., or bundle LOADER GLUE"),
    }
}
