//! The two kinds of pipeline and pass that a frame is made of: those that draw objects, and those that cover a target.

use scumble_geometry::Vertex;
use wgpu::{BindGroup, BindGroupLayout, CommandEncoder, RenderPass, RenderPipeline, TextureFormat, TextureView};

use crate::Gpu;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

pub struct PipelineRecipe<'a> {
    pub label: &'a str,
    pub module: &'a wgpu::ShaderModule,
    pub groups: &'a [&'a BindGroupLayout],
    pub fragment: Option<&'a str>,
    pub color: Option<TextureFormat>,
}

impl PipelineRecipe<'_> {
    pub fn for_objects(&self, gpu: &Gpu, samples: u32) -> RenderPipeline {
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        };
        self.build(gpu, "engine_vertex", &[Some(vertices)], samples)
    }

    pub fn for_cover(&self, gpu: &Gpu) -> RenderPipeline {
        self.build(gpu, "engine_cover", &[], 1)
    }

    fn build(
        &self,
        gpu: &Gpu,
        vertex: &str,
        buffers: &[Option<wgpu::VertexBufferLayout>],
        samples: u32,
    ) -> RenderPipeline {
        let Self { label, module, .. } = *self;
        let groups: Vec<_> = self.groups.iter().copied().map(Some).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let targets: Vec<_> = self.color.iter().map(|&format| Some(format.into())).collect();
        gpu.create().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: (!buffers.is_empty()).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: wgpu::StencilState::default(),
                // In a depth map, a triangle seen edge on can leave a stray texel far in front of itself.
                bias: wgpu::DepthBiasState {
                    slope_scale: if self.color.is_none() { 0.5 } else { 0.0 },
                    ..Default::default()
                },
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn shader_module(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

/// Starts a pass for objects, with its depth cleared.
pub fn begin_objects<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    color: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &TextureView,
) -> RenderPass<'a> {
    // Depth is only read back from the passes that have no colour.
    let store = if color.is_empty() { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: color,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Runs a fragment shader over the whole of a target.
pub fn cover(
    encoder: &mut CommandEncoder,
    label: &str,
    pipeline: &RenderPipeline,
    groups: &[&BindGroup],
    target: &TextureView,
) {
    let color = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    for (index, group) in (0..).zip(groups) {
        pass.set_bind_group(index, *group, &[]);
    }
    pass.draw(0..3, 0..1);
}
