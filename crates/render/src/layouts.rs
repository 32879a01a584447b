//! Bind group layouts. They are explicit, so that bind groups outlive the pipelines that edits replace.
//!
//! Group 0 is the frame, group 1 a material or a screen pass with its techniques' values, and group 2 an object.

use scumble_shader::{FIRST_TEXTURE_BINDING, Program, Role};
use wgpu::{BindGroupLayout, BindingType, SamplerBindingType, TextureSampleType};

use crate::Gpu;

const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
const TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });
const UNIFORM: BindingType = uniform(false);

pub struct Layouts {
    pub frame: BindGroupLayout,
    pub object: BindGroupLayout,
    /// The one texture of a fixed pass. It may hold depth, which WebGL2 can only read as unfiltered floats.
    pub source: BindGroupLayout,
    /// The sampler that goes with it.
    pub nearest: wgpu::Sampler,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let comparison = BindingType::Sampler(SamplerBindingType::Comparison);
        let frame = [UNIFORM, UNIFORM, SAMPLER, SAMPLER, texture(TextureSampleType::Depth), comparison, TEXTURE];
        let source = [
            texture(TextureSampleType::Float { filterable: false }),
            BindingType::Sampler(SamplerBindingType::NonFiltering),
        ];
        Self {
            frame: layout(gpu, "frame", (0..).zip(frame)),
            object: layout(gpu, "object", [(0, uniform(true))]),
            source: layout(gpu, "source", (0..).zip(source)),
            nearest: gpu
                .device
                .create_sampler(&wgpu::SamplerDescriptor { label: Some("nearest"), ..Default::default() }),
        }
    }
}

/// Group 1 of a program, holding only the textures that it uses.
pub fn for_program(gpu: &Gpu, program: &Program) -> BindGroupLayout {
    let engine: &[(u32, BindingType)] = match program.role {
        Role::Screen => &[(0, UNIFORM), (5, TEXTURE)],
        Role::Cast | Role::Paint => &[(0, UNIFORM), (1, UNIFORM), (2, TEXTURE), (3, TEXTURE), (4, SAMPLER)],
    };
    let slots = program.members.iter().flat_map(|member| &member.technique.header.textures);
    layout(gpu, "techniques", engine.iter().copied().chain((FIRST_TEXTURE_BINDING..).zip(slots.map(|_| TEXTURE))))
}

fn layout(gpu: &Gpu, label: &str, bindings: impl IntoIterator<Item = (u32, BindingType)>) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = bindings
        .into_iter()
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

const fn uniform(has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}
