//! Reads glTF 2.0 models into one mesh for each material.
//!
//! The `gltf` crate parses the JSON, but its typed wrappers and readers assume a valid file and
//! panic on others. So this works on the plain JSON types and checks each index as it follows it.

mod accessor;
mod container;
mod material;
mod nodes;
mod primitive;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use crate::{Image, Mesh, Wrap};
use container::Container;
use material::Materials;

pub const MAX_FILE_BYTES: usize = 512 << 20;
pub const MAX_TRIANGLES: usize = 3_000_000;

/// Reads a file that a model or project names, or says why it cannot.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Centred on the origin, with its longest side 1 long.
#[derive(Clone, Debug)]
pub struct Model {
    pub parts: Vec<(ModelMaterial, Mesh)>,
    /// As the file has them, counted for each node that draws them.
    pub triangles: usize,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ModelMaterial {
    pub name: String,
    /// Linear, as is `emission`.
    pub color: Vec3,
    pub emission: Vec3,
    pub gloss: f32,
    pub texture: Option<Arc<Image>>,
    pub wrap: [Wrap; 2],
    pub is_pixelated: bool,
    /// Alpha below this is cut away; 0 for an opaque material.
    pub alpha_cutoff: f32,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("it is not a glTF model; export it as glTF Binary (.glb)")]
    NotGltf,
    #[error("it is glTF 1.0; export it again as glTF 2.0")]
    VersionOne,
    #[error("it uses {0} compression; export it again without that")]
    Compressed(&'static str),
    #[error("it holds no triangles")]
    NoTriangles,
    #[error("it is past the limit of {MAX_TRIANGLES} triangles")]
    TooManyTriangles,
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

/// Imports a .glb or .gltf. `read_file` supplies the buffers and images that it keeps in other files.
pub fn import_model(bytes: &[u8], read_file: ReadFile) -> Result<Model, ImportError> {
    let container = Container::open(bytes, read_file)?;
    let mut materials = Materials::new(&container);
    let instances = nodes::instances(&container)?;
    let mut pieces = Vec::new();
    let (mut triangles, mut skipped) = (0, false);
    for instance in &instances {
        for primitive in &instance.mesh.primitives {
            match primitive::triangle_count(&container, primitive)? {
                0 => skipped = true,
                count => {
                    triangles += count;
                    pieces.push((instance, primitive));
                }
            }
            // Checked on the declared counts, before anything is allocated.
            if triangles > MAX_TRIANGLES {
                return Err(ImportError::TooManyTriangles);
            }
        }
    }

    let mut placed = Vec::new();
    for (instance, primitive) in pieces {
        let mapping = materials.load(primitive.material)?;
        placed.push((
            primitive.material.map(|index| index.value()),
            primitive::read(&container, primitive, instance, mapping)?,
        ));
    }
    // Positions stay in f64 until they are centred, because a map tile can be a planet away from the origin.
    let positions = || placed.iter().flat_map(|(_, piece)| piece.positions.iter().copied());
    let (min, max) = (positions().fold(DVec3::INFINITY, DVec3::min), positions().fold(DVec3::NEG_INFINITY, DVec3::max));
    let size = (max - min).max_element();
    if triangles == 0 || !size.is_normal() {
        return Err(ImportError::NoTriangles);
    }
    let mut meshes = BTreeMap::<Option<usize>, Mesh>::new();
    for (material, piece) in placed {
        meshes.entry(material).or_default().append(&piece.into_mesh((min + max) / 2.0, size));
    }

    let parts = meshes.into_iter().map(|(index, mesh)| (materials.get(index).clone(), mesh)).collect();
    let mut warnings = materials.warnings;
    warnings.extend(skipped.then(|| "points and lines are left out".to_owned()));
    Ok(Model { parts, triangles, warnings })
}
