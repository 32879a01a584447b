//! Runs wasm-bindgen on the page's wasm. It is apart from xtask, so that it can be built while the page is.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [wasm, folder, stem] = &Vec::from_iter(std::env::args().skip(1))[..] else { bail!("usage: WASM FOLDER STEM") };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.web(true)?.input_path(wasm).out_name(stem).keep_lld_exports(true).typescript(false).demangle(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
