//! Reads glTF 2.0 and OBJ models into one mesh for each material.

mod gltf;
mod images;
mod obj;
mod piece;

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Image, Mesh, Wrap};

pub const MAX_FILE_BYTES: usize = 512 << 20;
pub const MAX_TRIANGLES: usize = 3_000_000;
const MAX_MATERIALS: usize = 4096;

/// Reads a file that a model or project names, or says why it cannot.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Is told how much of some work is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f32);

/// Centred on the origin, with its longest side 1 long.
#[derive(Clone, Debug)]
pub struct Model {
    pub parts: Vec<(ModelMaterial, Mesh)>,
    /// As the file has them, counted for each copy that is drawn.
    pub triangles: usize,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModelMaterial {
    pub name: String,
    /// Linear, as is `emission`.
    pub color: Vec3,
    pub emission: Vec3,
    pub gloss: f32,
    #[serde(skip)]
    pub texture: Option<Arc<Image>>,
    pub wrap: [Wrap; 2],
    pub is_pixelated: bool,
    /// Alpha below this is cut away; 0 for an opaque material.
    pub alpha_cutoff: f32,
    /// If it is see-through, what its texture's alpha is multiplied by.
    pub opacity: Option<f32>,
    /// Whether its triangles are unseen from behind, which is how an inverted hull makes an outline.
    pub is_one_sided: bool,
}

impl ModelMaterial {
    fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            color: Vec3::ONE,
            emission: Vec3::ZERO,
            gloss: 0.0,
            texture: None,
            wrap: [Wrap::Repeat; 2],
            is_pixelated: false,
            alpha_cutoff: 0.0,
            opacity: None,
            is_one_sided: false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("it is not a glTF model, nor an OBJ; export it as glTF Binary (.glb)")]
    NotGltf,
    #[error("it is glTF 1.0; export it again as glTF 2.0")]
    VersionOne,
    #[error("its {0} compression cannot be decoded; export it again with compression switched off")]
    Compressed(&'static str),
    #[error("it holds no triangles")]
    NoTriangles,
    #[error("it is past the limit of {MAX_TRIANGLES} triangles")]
    TooManyTriangles,
    #[error("it is past the limit of {MAX_MATERIALS} materials")]
    TooManyMaterials,
    #[error("it is past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it needs the file `{name}`: {cause}")]
    MissingFile { name: String, cause: String },
    #[error("it is damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged(cause.to_string())
}

fn fetch(read_file: ReadFile, name: &str) -> Result<Vec<u8>, ImportError> {
    let name = name.replace('\\', "/");
    read_file(&name).map_err(|cause| ImportError::MissingFile { name, cause })
}

/// Imports a .glb, .gltf or .obj, going by what it holds. `read_file` supplies the other files that it names.
pub fn import_model(bytes: &[u8], read_file: ReadFile) -> Result<Model, ImportError> {
    import_with_progress(bytes, read_file, &|_| ())
}

pub fn import_with_progress(bytes: &[u8], read_file: ReadFile, progress: Progress) -> Result<Model, ImportError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge);
    }
    if bytes.starts_with(b"glTF") {
        return gltf::import_binary(bytes, read_file, progress);
    }
    let text = scumble_text::decode_text(bytes);
    if text.trim_start().starts_with('{') {
        gltf::import(text.as_bytes(), &[], read_file, progress)
    } else {
        obj::import(&text, read_file, progress)
    }
}
