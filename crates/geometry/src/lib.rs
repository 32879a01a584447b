//! Makes meshes and textures, reads models and images, and casts rays.
//!
//! Everything here is plain data in and out: no GPU, no file system, and only seeded randomness.

mod bounds;
mod budget;
mod import;
mod instance_mesh;
mod lines;
mod material;
mod mend;
mod mesh;
pub mod polygon;
pub mod raw;
mod ray;
mod ray_index;
mod refine;
mod shape;
mod solids;
mod texture;

pub use bounds::Bounds;
pub use budget::{Allowance, Cost, Declared, DeclaredImage, TooManyPixels};
pub use import::{
    ImportError, MAX_FILE_BYTES, MAX_TRIANGLES, Model, Progress, ReadFile, declared_by, import_model, import_within,
};
pub use instance_mesh::instance_mesh;
pub use lines::{ease, edges, share_along};
pub use material::{Albedo, Material};
pub use mend::mend_t_junctions;
pub use mesh::{Mesh, Vertex};
pub use ray::Ray;
pub use ray_index::RayIndex;
pub use refine::{Refinement, refine};
pub use shape::{Corner, Outline, Relief, Shape};
pub use solids::Solids;
pub use texture::{
    GENERATED_TEXTURES, Image, ImageError, LOOK_UP_TABLES, TextureUse, Wrap, bare_level, encode_deep_png,
    generate_texture,
};
