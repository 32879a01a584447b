//! Images: generated, decoded from files, and reduced to mipmaps.

mod brush;
mod image;
mod mipmaps;
mod net;
mod noise;
mod profile;
mod smaa;

pub use image::{Image, ImageError, encode_deep_png};
pub use mipmaps::TextureUse;

/// What a texture shows beyond 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Wrap {
    Clamp,
    #[default]
    Repeat,
    Mirror,
}

/// Those of [`GENERATED_TEXTURES`] that are tables of numbers, and neither tile nor make a pattern.
pub const LOOK_UP_TABLES: [&str; 2] = ["smaa_area", "smaa_search"];

/// The names that [`generate_texture`] knows.
pub const GENERATED_TEXTURES: [&str; 11] = [
    "brush_oil",
    "brush_gouache",
    "brush_dabs",
    "brush_dry",
    "brush_swirls",
    "caustic_net",
    "simplex",
    "white",
    "none",
    "smaa_area",
    "smaa_search",
];

/// The level of grey that means "nothing here" in a generated pattern. An image in its place is laid over that grey.
pub fn bare_level(name: &str) -> Option<u8> {
    match name {
        "caustic_net" => Some(0),
        _ => name.starts_with("brush_").then_some(128),
    }
}

pub fn generate_texture(name: &str) -> Option<Image> {
    Some(match name {
        "brush_oil" => brush::paint(&brush::OIL),
        "brush_gouache" => brush::paint(&brush::GOUACHE),
        "brush_dabs" => brush::paint(&brush::DABS),
        "brush_dry" => brush::paint(&brush::DRY),
        "brush_swirls" => brush::paint(&brush::SWIRLS),
        "caustic_net" => net::caustic_net(),
        "simplex" => noise::simplex_tile(),
        "white" => Image::from_fn(1, 1, |_, _| [255; 4]),
        "none" => Image::from_fn(1, 1, |_, _| [0; 4]),
        "smaa_area" => smaa::areas(),
        "smaa_search" => smaa::searches(),
        _ => return None,
    })
}
