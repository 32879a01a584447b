//! Starts render passes.

use wgpu::{BindGroup, LoadOp, Operations, RenderPipeline, StoreOp, TextureView};

use super::tally::{Encoder, Pass};

/// Starts a pass for objects.
pub fn begin_objects<'a>(
    encoder: &'a mut Encoder,
    label: &str,
    color: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &TextureView,
    depth_ops: Operations<f32>,
) -> Pass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: color,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(depth_ops),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Starts a pass that keeps only depth.
pub fn begin_depth<'a>(encoder: &'a mut Encoder, label: &str, depth: &TextureView) -> Pass<'a> {
    begin_objects(encoder, label, &[], depth, Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store })
}

/// Starts a pass with no depth, on a target that it clears to 0.
pub fn begin_flat<'a>(encoder: &'a mut Encoder, label: &str, target: &TextureView) -> Pass<'a> {
    begin_with(encoder, label, target, Operations::default())
}

/// Starts a pass that draws over what a target holds, left of a column of pixels.
pub fn begin_over<'a>(encoder: &'a mut Encoder, label: &str, target: &TextureView, width: u32) -> Pass<'a> {
    let mut pass = begin_with(encoder, label, target, Operations { load: LoadOp::Load, store: StoreOp::Store });
    pass.set_scissor_rect(0, 0, width, target.texture().height());
    pass
}

fn begin_with<'a>(
    encoder: &'a mut Encoder,
    label: &str,
    target: &TextureView,
    ops: Operations<wgpu::Color>,
) -> Pass<'a> {
    let color = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(color)],
        ..Default::default()
    })
}

/// Sets a pipeline, and its groups from 0.
pub fn prepare(pass: &mut Pass, pipeline: &RenderPipeline, groups: &[&BindGroup]) {
    pass.set_pipeline(pipeline);
    for (index, group) in (0..).zip(groups) {
        pass.set_bind_group(index, *group, &[]);
    }
}

/// Runs a fragment shader over the whole of a target.
pub fn cover(
    encoder: &mut Encoder,
    label: &str,
    pipeline: &RenderPipeline,
    groups: &[&BindGroup],
    target: &TextureView,
) {
    let mut pass = begin_flat(encoder, label, target);
    prepare(&mut pass, pipeline, groups);
    pass.draw(0..3, 0..1);
}
