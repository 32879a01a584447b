//! Decodes a primitive that Draco has compressed.

use std::collections::BTreeMap;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, MeshDecoder, PointIndex};
use gltf::json::accessor::ComponentType;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{Index, buffer};
use serde::Deserialize;

use super::accessor::{Elements, Layout};
use super::container::Container;
use super::extension;
use crate::import::{ImportError, MAX_FILE_BYTES, Result};

const UNREADABLE: ImportError = ImportError::Compressed("Draco");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer_view: Index<buffer::View>,
    attributes: BTreeMap<String, u32>,
}

pub struct Draco {
    mesh: draco_core::Mesh,
    attributes: BTreeMap<String, u32>,
}

impl Draco {
    /// `None` if the primitive is not compressed. It may not hold more triangles than it declared.
    pub fn open(container: &Container, primitive: &Primitive, triangles: usize) -> Result<Option<Self>> {
        let found = primitive.extensions.as_ref().and_then(|all| all.others.get("KHR_draco_mesh_compression"));
        let Some(Packed { buffer_view, attributes }) = extension(found)? else { return Ok(None) };
        let limits =
            DecodeLimits::default().with_max_faces(triangles as u64).with_max_decoded_bytes(MAX_FILE_BYTES as u64);
        let mut source = DecoderBuffer::new(container.view(buffer_view)?.0).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new().decode(&mut source, &mut mesh).map_err(|_| UNREADABLE)?;
        if mesh.num_points() > 3 * triangles {
            return Err(UNREADABLE);
        }
        Ok(Some(Self { mesh, attributes }))
    }

    pub fn corners(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// `None` if the attribute was left uncompressed.
    pub fn attribute(&self, name: &Semantic, is_normalized: bool) -> Option<Result<Elements<'static>>> {
        let id = *self.attributes.get(&name.to_string())?;
        Some(self.read(id, is_normalized).ok_or(UNREADABLE))
    }

    fn read(&self, id: u32, is_normalized: bool) -> Option<Elements<'static>> {
        let attribute = self.mesh.attribute_by_unique_id(id)?;
        let component = match attribute.data_type() {
            DataType::Int8 => ComponentType::I8,
            DataType::Uint8 => ComponentType::U8,
            DataType::Int16 => ComponentType::I16,
            DataType::Uint16 => ComponentType::U16,
            DataType::Uint32 => ComponentType::U32,
            DataType::Float32 => ComponentType::F32,
            _ => return None,
        };
        let layout = Layout { component, width: attribute.num_components().into(), is_normalized };
        let stride = usize::try_from(attribute.byte_stride()).ok()?;
        let mut bytes = Vec::new();
        for point in 0..self.mesh.num_points() {
            let start = (attribute.mapped_index(PointIndex(point as u32)).0 as usize).checked_mul(stride)?;
            bytes.extend_from_slice(attribute.buffer().data().get(start..)?.get(..layout.size())?);
        }
        Elements::new(bytes.into(), None, layout, self.mesh.num_points())
    }
}
