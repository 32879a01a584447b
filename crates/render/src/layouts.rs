//! Bind group layouts. They are explicit, so that bind groups outlive the pipelines that edits replace.
//!
//! Group 0 is the frame. Group 1 holds a program's values and textures, with a material or the picture so far.
//! Group 2 is what changes from draw to draw: an object, the steps of a field, or a set of instances.

use scumble_shader::{FIRST_TEXTURE_BINDING, Program, Role};
use wgpu::{BindGroupLayout, BindingType, SamplerBindingType, ShaderStages, TextureSampleType};

use crate::Gpu;

const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
const NEAREST: BindingType = BindingType::Sampler(SamplerBindingType::NonFiltering);
const TEXTURE: BindingType = texture(TextureSampleType::Float { filterable: true });
/// Depth, which WebGL2 can only read as plain floats, or 32-bit floats.
const UNFILTERED: BindingType = texture(TextureSampleType::Float { filterable: false });
const BITS: BindingType = texture(TextureSampleType::Uint);
const UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform, false);
const MOVING_UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform, true);
const STORAGE: BindingType = buffer(wgpu::BufferBindingType::Storage { read_only: false }, false);

/// In group 1, as the templates and the prelude number them.
pub const PARAMS_BINDING: u32 = 0;
/// Its uniform, its light and shadow textures, and their sampler.
pub const FIRST_MATERIAL_BINDING: u32 = 1;
/// The picture so far, its depth, and the pass before.
pub const FIRST_PICTURE_BINDING: u32 = 5;

pub struct Layouts {
    pub frame: BindGroupLayout,
    pub object: BindGroupLayout,
    pub steps: BindGroupLayout,
    /// One uniform: a count of instances, or how to show a field.
    pub uniform: BindGroupLayout,
    /// Only where there are compute shaders.
    pub cull: Option<BindGroupLayout>,
    /// What to look at, and what a probe drew on the picture and on a field.
    pub inspection: BindGroupLayout,
    /// The one texture of a fixed pass.
    pub source: BindGroupLayout,
    /// The sampler that goes with it.
    pub nearest: wgpu::Sampler,
}

impl Layouts {
    pub fn new(gpu: &Gpu) -> Self {
        let (shadow, comparison) =
            (texture(TextureSampleType::Depth), BindingType::Sampler(SamplerBindingType::Comparison));
        // Binding 10 is never read. Mesa 22's lavapipe crashes when a shader branches on its fourth uniform buffer.
        let frame = [UNIFORM, UNIFORM, SAMPLER, SAMPLER, shadow, comparison, TEXTURE, NEAREST, UNFILTERED];
        let frame = frame.into_iter().chain([UNIFORM; 5]);
        Self {
            frame: layout(gpu, "frame", (0..).zip(frame)),
            object: layout(gpu, "object", [(0, MOVING_UNIFORM)]),
            steps: layout(gpu, "steps", (0..).zip([MOVING_UNIFORM, UNFILTERED])),
            uniform: layout(gpu, "uniform", [(0, UNIFORM)]),
            cull: gpu.has_compute.then(|| layout(gpu, "cull", (0..).zip([UNIFORM, STORAGE, STORAGE, STORAGE]))),
            inspection: layout(gpu, "inspection", (0..).zip([UNIFORM, BITS, BITS])),
            source: layout(gpu, "source", (0..).zip([UNFILTERED, NEAREST])),
            nearest: gpu
                .device
                .create_sampler(&wgpu::SamplerDescriptor { label: Some("nearest"), ..Default::default() }),
        }
    }
}

pub fn has_material(role: Role) -> bool {
    matches!(role, Role::Cast | Role::Paint | Role::Depth | Role::Water)
}

/// Group 1 of a program, holding only the textures that it uses.
pub fn for_program(gpu: &Gpu, program: &Program) -> BindGroupLayout {
    let material =
        (FIRST_MATERIAL_BINDING..).zip([UNIFORM, TEXTURE, TEXTURE, SAMPLER]).filter(|_| has_material(program.role));
    let picture = (FIRST_PICTURE_BINDING..).zip([TEXTURE, UNFILTERED, TEXTURE]);
    let picture = picture.filter(|_| matches!(program.role, Role::Screen | Role::Water | Role::Trial));
    let slots = program.members.iter().flat_map(|member| &member.technique.header.textures).map(|_| TEXTURE);
    let own = (FIRST_TEXTURE_BINDING..).zip(slots.chain(program.fields.iter().map(|_| UNFILTERED)));
    layout(gpu, "techniques", [(PARAMS_BINDING, UNIFORM)].into_iter().chain(material).chain(picture).chain(own))
}

fn layout(gpu: &Gpu, label: &str, bindings: impl IntoIterator<Item = (u32, BindingType)>) -> BindGroupLayout {
    let compute = if gpu.has_compute { ShaderStages::COMPUTE } else { ShaderStages::NONE };
    let entry = |(binding, ty)| {
        let visibility = if ty == STORAGE { compute } else { compute | ShaderStages::VERTEX_FRAGMENT };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = bindings.into_iter().map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

const fn buffer(ty: wgpu::BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}
