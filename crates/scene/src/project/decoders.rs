//! The code that reads images and models, as a value. Whatever is handed it does not link it, so the page can fetch it late.

use bytemuck::Zeroable;
use scumble_geometry::{
    Allowance, Declared, DeclaredImage, Image, Mesh, ModelMaterial, Progress, ReadFile, declared_by,
};

use crate::{Imported, loose_name};

/// An error is its cause, in words.
#[derive(Clone, Copy)]
pub struct Decoders {
    /// Takes the longest side that the image may have.
    pub image: fn(&[u8], u32) -> Result<Image, String>,
    pub image_header: fn(&[u8]) -> Result<DeclaredImage, String>,
    pub model: fn(&[u8], ReadFile, Allowance, Progress) -> Result<Imported, String>,
    pub model_header: fn(&[u8], ReadFile) -> Result<Declared, String>,
    /// [`loose_name`], which needs Unicode's tables.
    pub loose_name: fn(&str) -> String,
}

impl Decoders {
    pub const ALL: Self = Self {
        image: |bytes, side| Image::decode_within(bytes, side).map_err(|cause| cause.to_string()),
        image_header: |bytes| Image::declared_by(bytes).map_err(|cause| cause.to_string()),
        model: |bytes, read_file, allowance, progress| {
            Imported::read_within(bytes, read_file, allowance, progress).map_err(|cause| cause.to_string())
        },
        model_header: |bytes, read_file| declared_by(bytes, read_file).map_err(|cause| cause.to_string()),
        loose_name,
    };

    /// For building a project's own meshes, which its images and models have no part in.
    pub(super) const STAND_INS: Self = Self {
        image: |_, _| Ok(Image::from_fn(1, 1, |_, _| [255; 4])),
        model: |_, _, _, _| {
            let meshes = vec![(0, Mesh { vertices: vec![Zeroable::zeroed()], triangles: Vec::new() }.into())];
            Ok(Imported {
                materials: vec![ModelMaterial::plain("")],
                meshes,
                triangles: 0,
                warnings: Vec::new(),
                files: None,
            })
        },
        ..Self::NONE
    };

    /// Enough for a project whose files are all TOML and WGSL, with names in ASCII.
    pub const NONE: Self = Self {
        image: |_, _| Err("it is not an image".to_owned()),
        image_header: |_| Err("it is not an image".to_owned()),
        model: |_, _, _, _| Err("it is not a model".to_owned()),
        model_header: |_, _| Err("it is not a model".to_owned()),
        loose_name: str::to_ascii_lowercase,
    };
}
