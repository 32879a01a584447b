//! The Scumble page. It shows the studio and passes input to it.
//!
//! Logic belongs in the studio, where native tests reach it.

#[cfg(target_arch = "wasm32")]
mod page;

fn main() {
    #[cfg(target_arch = "wasm32")]
    page::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("This program runs in a browser. Start it with `cargo xtask serve`.");
}
