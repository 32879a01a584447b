//! Reads glTF accessors of any component type: interleaved, normalised or sparse.

use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::validation::Checked;
use gltf::json::{Index, buffer};

use super::container::Container;
use super::{ImportError, MAX_TRIANGLES, damaged};

pub fn count(container: &Container, index: Index<Accessor>) -> Result<usize, ImportError> {
    let count = usize::try_from(container.get(index)?.count.0).ok();
    count.filter(|&count| count <= 3 * MAX_TRIANGLES).ok_or(ImportError::TooManyTriangles)
}

/// Each element's first `N` components. Those that it lacks are 1, which makes RGB opaque.
pub fn read<const N: usize>(container: &Container, index: Index<Accessor>) -> Result<Vec<[f64; N]>, ImportError> {
    let accessor = container.get(index)?;
    let invalid = || damaged(format!("accessor {} does not fit its data", index.value()));
    let (Checked::Valid(component), Checked::Valid(shape)) = (accessor.component_type, accessor.type_) else {
        return Err(invalid());
    };
    let layout = Layout { component: component.0, width: shape.multiplicity(), is_normalized: accessor.normalized };
    let count = count(container, index)?;
    let mut elements = match accessor.buffer_view {
        Some(view) => {
            layout.read(container, view, accessor.byte_offset.map_or(0, |at| at.0), count)?.ok_or_else(invalid)?
        }
        None => vec![[0.0; N]; count],
    };
    if let Some(sparse) = &accessor.sparse {
        let Checked::Valid(component) = sparse.indices.component_type else { return Err(invalid()) };
        let count = usize::try_from(sparse.count.0).map_err(|_| invalid())?;
        let places = Layout { component: component.0, width: 1, is_normalized: false };
        let places = places.read::<1>(container, sparse.indices.buffer_view, sparse.indices.byte_offset.0, count)?;
        let values = layout.read(container, sparse.values.buffer_view, sparse.values.byte_offset.0, count)?;
        for ([place], value) in places.ok_or_else(invalid)?.into_iter().zip(values.ok_or_else(invalid)?) {
            *elements.get_mut(place as usize).ok_or_else(invalid)? = value;
        }
    }
    Ok(elements)
}

struct Layout {
    component: ComponentType,
    width: usize,
    is_normalized: bool,
}

impl Layout {
    /// `None` if the view is too short.
    fn read<const N: usize>(
        &self,
        container: &Container,
        view: Index<buffer::View>,
        offset: u64,
        count: usize,
    ) -> Result<Option<Vec<[f64; N]>>, ImportError> {
        let (bytes, stride) = container.view(view)?;
        let size = self.component.size();
        let element = |index: usize| {
            let start = index.checked_mul(stride.unwrap_or(size * self.width))?.checked_add(offset.try_into().ok()?)?;
            let mut components = bytes.get(start..)?.get(..size * self.width)?.chunks_exact(size);
            Some(std::array::from_fn(|_| components.next().map_or(1.0, |bytes| self.decode(bytes))))
        };
        Ok((0..count).map(element).collect())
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
