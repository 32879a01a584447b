//! Describes render pipelines in the few ways that they differ.

use scumble_geometry::Vertex;
use wgpu::{BindGroupLayout, ComputePipeline, RenderPipeline, ShaderModule, TextureFormat, VertexBufferLayout};

use crate::Gpu;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// Any four numbers, exactly. Unlike 32-bit floats, every back end can draw to this and read it back.
pub const BITS_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

pub const VERTICES: Option<VertexBufferLayout> = Some(VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4, 4 => Float32x3
    ],
});

const SUM: wgpu::BlendComponent =
    wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
pub const OVER: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
pub const ADD: wgpu::BlendState = wgpu::BlendState { color: SUM, alpha: SUM };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Write,
    /// In a depth map, a triangle seen edge on can leave a stray texel far in front of itself.
    WriteBiased,
    TestOnly,
}

#[derive(Clone, Copy)]
pub struct PipelineRecipe<'a> {
    pub label: &'a str,
    pub module: &'a ShaderModule,
    pub groups: &'a [BindGroupLayout],
    /// With none, one triangle covers the target.
    pub buffers: &'a [Option<VertexBufferLayout<'a>>],
    pub fragment: Option<&'a str>,
    pub color: Option<TextureFormat>,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<Depth>,
    pub samples: u32,
    pub culls_backs: bool,
}

impl<'a> PipelineRecipe<'a> {
    /// Runs a fragment shader over the whole of a target.
    pub fn cover(
        module: &'a ShaderModule,
        groups: &'a [BindGroupLayout],
        entry: &'a str,
        format: TextureFormat,
    ) -> Self {
        Self {
            label: entry,
            module,
            groups,
            buffers: &[],
            fragment: Some(entry),
            color: Some(format),
            blend: None,
            depth: None,
            samples: 1,
            culls_backs: false,
        }
    }

    pub fn with_entry(self, entry: &'a str) -> Self {
        Self { label: entry, fragment: Some(entry), ..self }
    }

    /// Blends over what is drawn, and leaves depth as it is.
    pub fn blended(self, blend: wgpu::BlendState) -> Self {
        Self { blend: Some(blend), depth: self.depth.map(|_| Depth::TestOnly), ..self }
    }

    pub fn build(&self, gpu: &Gpu) -> RenderPipeline {
        let Self { label, module, buffers, blend, .. } = *self;
        let target = self.color.map(|format| Some(wgpu::ColorTargetState { blend, ..format.into() }));
        let cull_mode = self.culls_backs.then_some(wgpu::Face::Back);
        let slope_scale = if self.depth == Some(Depth::WriteBiased) { 0.5 } else { 0.0 };
        gpu.create().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&pipeline_layout(gpu, label, self.groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if buffers.is_empty() { "engine_cover" } else { "engine_vertex" }),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: target.as_slice(),
            }),
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: self.depth.map(|depth| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(depth != Depth::TestOnly),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn compute_pipeline(gpu: &Gpu, module: &ShaderModule, groups: &[BindGroupLayout], entry: &str) -> ComputePipeline {
    gpu.create().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: Some(&pipeline_layout(gpu, entry, groups)),
        module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}

fn pipeline_layout(gpu: &Gpu, label: &str, groups: &[BindGroupLayout]) -> wgpu::PipelineLayout {
    let groups: Vec<_> = groups.iter().map(Some).collect();
    let layout = wgpu::PipelineLayoutDescriptor { label: Some(label), bind_group_layouts: &groups, immediate_size: 0 };
    gpu.device.create_pipeline_layout(&layout)
}

pub fn shader_module(gpu: &Gpu, label: &str, text: &str) -> ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    #[cfg(not(target_arch = "wasm32"))]
    let source = scumble_shader::with_whole_pointers(text)
        .map_or(source, |module| wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module)));
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}
