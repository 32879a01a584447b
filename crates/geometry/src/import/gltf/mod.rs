//! Reads glTF 2.0.
//!
//! The `gltf` crate parses the JSON, but its typed wrappers and readers assume a valid file and
//! panic on others. So this works on the plain JSON types and checks each index as it follows it.

mod accessor;
mod container;
mod draco;
mod material;
mod nodes;
mod primitive;

use std::collections::btree_map::{BTreeMap, Entry};

use gltf::json::Value;
use gltf::json::mesh::Primitive;
use serde::de::DeserializeOwned;

use super::images::Images;
use super::piece::{Facets, Piece, into_model};
use super::{ImportError, MAX_MATERIALS, MAX_TRIANGLES, Model, Progress, Result, damaged};
use crate::Declared;
pub use container::Container;
use primitive::Geometry;

/// glTF asks for flat triangles where normals are missing. Past this many they are too small to see, and would take
/// six times the memory.
const MOST_FLAT: usize = 250_000;
const THINNED_TRIANGLES: usize = 1_000_000;

/// A .glb's JSON and its binary data.
pub fn chunks(bytes: &[u8]) -> Result<[&[u8]; 2]> {
    if bytes.get(4) == Some(&1) {
        return Err(ImportError::VersionOne);
    }
    let cut_off = || damaged("the file is cut off");
    let (text, rest) = bytes.get(12..).and_then(chunk).ok_or_else(cut_off)?;
    Ok([text, if rest.is_empty() { rest } else { chunk(rest).ok_or_else(cut_off)?.0 }])
}

/// A chunk's data, and what follows it.
fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.get(8..)?.split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
}

/// What a file will draw, counted from what it declares before anything is allocated.
pub struct Plan<'a> {
    by_mesh: BTreeMap<usize, Vec<nodes::Instance<'a>>>,
    /// Each with the index of its mesh.
    primitives: Vec<(usize, &'a Primitive)>,
    /// One in this many GPU instances is drawn.
    stride: usize,
    has_lines: bool,
    pub declared: Declared,
}

pub fn plan<'a>(container: &'a Container) -> Result<Plan<'a>> {
    let mut by_mesh = BTreeMap::<usize, Vec<_>>::new();
    for instance in nodes::instances(container)? {
        by_mesh.entry(instance.mesh).or_default().push(instance);
    }

    let (mut primitives, mut per_copy, mut has_lines) = (Vec::new(), Vec::new(), false);
    for (&mesh, instances) in &by_mesh {
        let mut each = 0_usize;
        for primitive in &container.root.meshes[mesh].primitives {
            let count = primitive::triangle_count(container, primitive)?;
            has_lines |= !primitive::is_of_triangles(primitive);
            primitives.extend((count > 0).then_some((mesh, primitive)));
            each = each.saturating_add(count);
        }
        per_copy.extend(instances.iter().map(|instance| (each, instance.copies())));
    }
    let count = |stride: usize| {
        let each_node = per_copy.iter().map(|(each, copies)| each.saturating_mul(copies.div_ceil(stride)));
        each_node.fold(0, usize::saturating_add)
    };
    // A forest that one node scatters can be thinned, and is still a forest.
    let stride = if count(1) > MAX_TRIANGLES { count(1).div_ceil(THINNED_TRIANGLES) } else { 1 };
    let triangles = count(stride);
    if triangles > MAX_TRIANGLES {
        return Err(ImportError::TooManyTriangles);
    }
    if container.root.materials.len() > MAX_MATERIALS {
        return Err(ImportError::TooManyMaterials);
    }

    let images = material::declared_images(container, primitives.iter().filter_map(|(_, it)| it.material));
    Ok(Plan { by_mesh, primitives, stride, has_lines, declared: Declared { triangles, images } })
}

pub fn import(container: &Container, side: u32, progress: Progress) -> Result<Model> {
    let Plan { by_mesh, primitives, stride, has_lines, declared: Declared { triangles, images } } = plan(container)?;
    let mut images = Images::within(&images, side)?;
    let mut pieces = BTreeMap::new();
    let mut done = 0;
    for (mesh, primitive) in primitives {
        let key = primitive.material.map(|index| index.value());
        let (_, mapping, piece) = match pieces.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let (material, mapping) = material::read(container, primitive, &mut images)?;
                place.insert((material, mapping, Piece::default()))
            }
        };
        let geometry = Geometry::open(container, primitive, *mapping)?;
        for instance in &by_mesh[&mesh] {
            let morphs = primitive::morphs(container, primitive, instance.weights)?;
            for copy in (0..instance.copies()).step_by(stride) {
                done += geometry.place(instance.world_from_copy(copy), &instance.joints, &morphs, piece);
                progress(done as f32 / triangles as f32);
            }
        }
    }
    let mut warnings = images.into_warnings();
    warnings.extend(has_lines.then(|| "points and lines are left out".to_owned()));
    warnings.extend((stride > 1).then(|| format!("only one in {stride} of its GPU instances is drawn, because all would be past the limit of {MAX_TRIANGLES} triangles")));
    let facets = if triangles > MOST_FLAT { Facets::Creased } else { Facets::Flat };
    into_model(pieces.into_values().map(|(material, _, piece)| (material, piece)).collect(), facets, warnings)
}

/// One of the extensions that the `gltf` crate leaves as JSON, if it is there.
fn extension<T: DeserializeOwned>(found: Option<&Value>) -> Result<Option<T>> {
    found.map(|value| T::deserialize(value).map_err(damaged)).transpose()
}
