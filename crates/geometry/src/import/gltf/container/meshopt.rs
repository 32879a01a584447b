//! Decodes buffer views that meshoptimizer has compressed.

use std::collections::BTreeMap;

use bytemuck::cast_slice_mut;
use gltf::json;
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter;
use serde::Deserialize;

use super::Container;
use crate::import::gltf::extension;
use crate::import::{ImportError, MAX_FILE_BYTES, Result};

const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// Whether a buffer is only for readers that cannot decode, and so may be absent.
pub fn is_fallback(buffer: &json::Buffer) -> bool {
    let mut found = buffer.extensions.iter().flat_map(|all| NAMES.map(|name| all.others.get(name))).flatten();
    found.any(|extension| extension["fallback"] == true)
}

pub fn unpack_views(container: &Container) -> Result<BTreeMap<usize, Vec<u8>>> {
    let mut views = Vec::new();
    let mut room = MAX_FILE_BYTES;
    for (index, view) in container.root.buffer_views.iter().enumerate() {
        let found = NAMES.iter().find_map(|name| view.extensions.as_ref()?.others.get(*name));
        if let Some(packed) = extension::<Packed>(found)? {
            room = room.checked_sub(packed.count.saturating_mul(packed.byte_stride)).ok_or(ImportError::TooLarge)?;
            views.push((index, packed));
        }
    }
    let unpack = |(index, packed)| Some((index, unpack(container, &packed)?));
    views.into_iter().map(unpack).collect::<Option<_>>().ok_or(ImportError::Compressed("meshopt"))
}

fn unpack(container: &Container, packed: &Packed) -> Option<Vec<u8>> {
    let source = container.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
    let (count, stride) = (packed.count, packed.byte_stride);
    // Words, so that they can be read as any smaller number.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let bytes = &mut cast_slice_mut::<u32, u8>(&mut words)[..count * stride];
    match (packed.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => decode_vertex_buffer(bytes, count, stride, source).ok()?,
        ("TRIANGLES", 2) if count % 3 == 0 => decode_index_buffer::<u16>(cast_slice_mut(bytes), source).ok()?,
        ("TRIANGLES", 4) if count % 3 == 0 => decode_index_buffer::<u32>(cast_slice_mut(bytes), source).ok()?,
        ("INDICES", 2) => decode_index_sequence::<u16>(cast_slice_mut(bytes), source).ok()?,
        ("INDICES", 4) => decode_index_sequence::<u32>(cast_slice_mut(bytes), source).ok()?,
        _ => return None,
    }
    match (packed.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(bytes)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(bytes)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(bytes)),
        ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(cast_slice_mut(bytes)),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(bytes),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(bytes)),
        _ => return None,
    }
    Some(bytes.to_vec())
}
