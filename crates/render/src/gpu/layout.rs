//! Bind group layouts. They are explicit, so that bind groups outlive the pipelines that edits replace.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, SamplerBindingType, ShaderStages, TextureSampleType,
};

use crate::Gpu;

pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub const NEAREST: BindingType = BindingType::Sampler(SamplerBindingType::NonFiltering);
pub const TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });
/// Depth, which WebGL2 can only read as plain floats, or 32-bit floats.
pub const UNFILTERED: BindingType = texture(TextureSampleType::Float { filterable: false });
pub const BITS: BindingType = texture(TextureSampleType::Uint);
pub const UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform, false);
pub const MOVING_UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform, true);
pub const STORAGE: BindingType = buffer(wgpu::BufferBindingType::Storage { read_only: false }, false);
pub const DEPTH: BindingType = texture(TextureSampleType::Depth);
pub const COMPARISON: BindingType = BindingType::Sampler(SamplerBindingType::Comparison);

/// A group whose bindings are numbered from 0. Whatever fills the group declares its layout.
pub struct GroupLayout {
    /// No two have the same.
    pub label: &'static str,
    pub bindings: &'static [BindingType],
}

impl Gpu {
    /// Made once for each device.
    pub(crate) fn layout(&self, layout: &GroupLayout) -> BindGroupLayout {
        let mut made = self.layouts.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let bindings = (0..).zip(layout.bindings.iter().copied());
        made.entry(layout.label).or_insert_with(|| self.layout_of(layout.label, bindings)).clone()
    }

    pub(crate) fn bind<const N: usize>(&self, layout: &GroupLayout, resources: [BindingResource; N]) -> BindGroup {
        self.bind_group(layout.label, &self.layout(layout), (0..).zip(resources))
    }

    pub(crate) fn layout_of(&self, label: &str, bindings: impl Iterator<Item = (u32, BindingType)>) -> BindGroupLayout {
        let compute = if self.has_compute { ShaderStages::COMPUTE } else { ShaderStages::NONE };
        let entry = |(binding, ty)| {
            let visibility = if ty == STORAGE { compute } else { compute | ShaderStages::VERTEX_FRAGMENT };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let entries: Vec<_> = bindings.map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
    }
}

const fn buffer(ty: wgpu::BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}
