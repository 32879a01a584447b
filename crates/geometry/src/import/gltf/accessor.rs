//! Reads glTF accessors of any component type: interleaved, normalised or sparse.
//!
//! Elements are decoded as they are asked for, so the count that a file declares allocates nothing.

use std::borrow::Cow;

use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, buffer};
use rustc_hash::FxHashMap;

use super::container::Container;
use crate::import::{ImportError, MAX_TRIANGLES, Result, damaged};

pub fn count(container: &Container, index: Index<Accessor>) -> Result<usize> {
    let count = usize::try_from(container.get(index)?.count.0).ok();
    count.filter(|&count| count <= 3 * MAX_TRIANGLES).ok_or(ImportError::TooManyTriangles)
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub component: ComponentType,
    pub width: usize,
    pub is_normalized: bool,
}

pub struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    layout: Layout,
    pub count: usize,
    /// Which elements are replaced, and by which of these.
    sparse: Option<(FxHashMap<usize, usize>, Box<Self>)>,
}

impl<'a> Elements<'a> {
    /// `None` if the bytes are too few.
    pub fn new(bytes: Cow<'a, [u8]>, stride: Option<usize>, layout: Layout, count: usize) -> Option<Self> {
        let stride = stride.unwrap_or(layout.size());
        let needed = count.saturating_sub(1).checked_mul(stride)?.checked_add(layout.size())?;
        (count == 0 || needed <= bytes.len()).then_some(Self { bytes, stride, layout, count, sparse: None })
    }

    pub fn open(container: &'a Container, index: Index<Accessor>) -> Result<Self> {
        let accessor = container.get(index)?;
        let invalid = || damaged(format!("accessor {} does not fit its data", index.value()));
        let in_view = |view: Index<buffer::View>, offset: u64, layout: Layout, count: usize| {
            let (bytes, stride) = container.view(view)?;
            let bytes = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..));
            bytes.and_then(|bytes| Self::new(bytes.into(), stride, layout, count)).ok_or_else(invalid)
        };
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else { return Err(invalid()) };
        let layout = Layout { component: component.0, width: shape.multiplicity(), is_normalized: accessor.normalized };
        let count = count(container, index)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => in_view(view, accessor.byte_offset.map_or(0, |at| at.0), layout, count)?,
            None => Self::new(vec![0; layout.size()].into(), Some(0), layout, count).ok_or_else(invalid)?,
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(component) = sparse.indices.component_type else { return Err(invalid()) };
            let count = usize::try_from(sparse.count.0).ok().filter(|&changed| changed <= count).ok_or_else(invalid)?;
            let places = Layout { component: component.0, width: 1, is_normalized: false };
            let places = in_view(sparse.indices.buffer_view, sparse.indices.byte_offset.0, places, count)?;
            let values = in_view(sparse.values.buffer_view, sparse.values.byte_offset.0, layout, count)?;
            let places = places.all().map(|[place]| place as usize).zip(0..).collect();
            elements.sparse = Some((places, Box::new(values)));
        }
        Ok(elements)
    }

    /// An element's first `N` components. Those that it lacks are 1, which makes RGB opaque.
    pub fn get<const N: usize>(&self, index: usize) -> Option<[f64; N]> {
        if let Some((places, values)) = &self.sparse
            && let Some(&replacement) = places.get(&index)
        {
            return values.get(replacement);
        }
        let element = (index < self.count).then(|| &self.bytes[index * self.stride..][..self.layout.size()])?;
        let mut components = element.chunks_exact(self.layout.component.size());
        Some(std::array::from_fn(|_| components.next().map_or(1.0, |bytes| self.layout.decode(bytes))))
    }

    pub fn all<const N: usize>(&self) -> impl Iterator<Item = [f64; N]> {
        (0..self.count).filter_map(|index| self.get(index))
    }
}

impl Layout {
    pub fn size(&self) -> usize {
        self.component.size() * self.width
    }

    fn decode(&self, b: &[u8]) -> f64 {
        let (value, largest) = match self.component {
            ComponentType::I8 => (f64::from(b[0] as i8), 127.0),
            ComponentType::U8 => (f64::from(b[0]), 255.0),
            ComponentType::I16 => (f64::from(i16::from_le_bytes([b[0], b[1]])), 32767.0),
            ComponentType::U16 => (f64::from(u16::from_le_bytes([b[0], b[1]])), 65535.0),
            ComponentType::U32 => return f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])),
            ComponentType::F32 => return f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        };
        if self.is_normalized { (value / largest).max(-1.0) } else { value }
    }
}
