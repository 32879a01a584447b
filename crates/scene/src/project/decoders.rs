//! The code that reads images and models, as a value. Whatever is handed it does not link it, so the page can fetch it late.

use scumble_geometry::{Image, Progress, ReadFile};

use crate::Imported;

/// An error is its cause, in words.
#[derive(Clone, Copy)]
pub struct Decoders {
    pub image: fn(&[u8]) -> Result<Image, String>,
    pub model: fn(&[u8], ReadFile, Progress) -> Result<Imported, String>,
}

impl Decoders {
    pub const ALL: Self = Self {
        image: |bytes| Image::decode(bytes).map_err(|cause| cause.to_string()),
        model: |bytes, read_file, progress| {
            Imported::read(bytes, read_file, progress).map_err(|cause| cause.to_string())
        },
    };

    /// Enough for a project whose files are all TOML and WGSL.
    pub const NONE: Self =
        Self { image: |_| Err("it is not an image".to_owned()), model: |_, _, _| Err("it is not a model".to_owned()) };
}
