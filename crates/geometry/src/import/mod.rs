//! Reads glTF 2.0 and OBJ models into one mesh for each material.

mod gltf;
mod images;
mod obj;
mod piece;

use self::gltf::Container;
use crate::{Declared, Material, Mesh, TooManyPixels};

pub const MAX_FILE_BYTES: usize = 512 << 20;
pub const MAX_TRIANGLES: usize = 3_000_000;
const MAX_MATERIALS: usize = 4096;

type Result<T, E = ImportError> = std::result::Result<T, E>;

/// Reads a file that a model or project names, or says why it cannot.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Is told how much of some work is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f32);

/// Centred on the origin, with its longest side 1 long.
#[derive(Clone, Debug)]
pub struct Model {
    pub parts: Vec<(Material, Mesh)>,
    /// As the file has them, counted for each copy that is drawn.
    pub triangles: usize,
    pub warnings: Vec<String>,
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
    #[error(transparent)]
    TooManyPixels(#[from] TooManyPixels),
    #[error("it needs the file `{name}`: {cause}")]
    MissingFile { name: String, cause: String },
    #[error(transparent)]
    NotText(#[from] scumble_text::NotText),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::Damaged(cause.to_string())
}

fn fetch(read_file: ReadFile, name: &str) -> Result<Vec<u8>> {
    let name = name.replace('\\', "/");
    read_file(&name).map_err(|cause| ImportError::MissingFile { name, cause })
}

/// Imports a .glb, .gltf or .obj, going by what it holds. `read_file` supplies the other files that it names.
pub fn import_model(bytes: &[u8], read_file: ReadFile) -> Result<Model, ImportError> {
    import_within(bytes, read_file, u32::MAX, &|_| ())
}

/// Imports a model, with no texture longer than `side`.
pub fn import_within(bytes: &[u8], read_file: ReadFile, side: u32, progress: Progress) -> Result<Model, ImportError> {
    match Content::of(bytes, read_file)? {
        Content::Gltf(container) => gltf::import(&container, side, progress),
        Content::Obj(text) => obj::import(&text, read_file, side, progress),
    }
}

/// What importing a model would make, from its counts and its images' headers.
pub fn declared_by(bytes: &[u8], read_file: ReadFile) -> Result<Declared, ImportError> {
    match Content::of(bytes, read_file)? {
        Content::Gltf(container) => gltf::plan(&container).map(|plan| plan.declared),
        Content::Obj(text) => obj::plan(&text, read_file).map(|(_, declared)| declared),
    }
}

enum Content<'a> {
    Gltf(Box<Container<'a>>),
    Obj(String),
}

impl<'a> Content<'a> {
    fn of(bytes: &'a [u8], read_file: ReadFile<'a>) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ImportError::TooLarge);
        }
        if bytes.starts_with(b"glTF") {
            let [json, binary] = gltf::chunks(bytes)?;
            return Ok(Self::Gltf(Container::open(json, binary, read_file)?.into()));
        }
        let text = scumble_text::decode_text(bytes);
        scumble_text::check_text(&text)?;
        if text.trim_start().starts_with('{') {
            return Ok(Self::Gltf(Container::open(text.as_bytes(), &[], read_file)?.into()));
        }
        // A backslash joins two lines.
        Ok(Self::Obj(if text.contains("\\\n") { text.replace("\\\n", " ") } else { text }))
    }
}
