//! Records passes. Every one goes through [`Encoder`] and [`Pass`], so none can be left out of a tally.

use std::ops::Range;

use wgpu::{BindGroup, LoadOp, Operations, RenderPassColorAttachment, RenderPipeline, StoreOp, TextureView};

use super::tally::Counter;
use crate::Gpu;

pub struct Encoder {
    /// Only for copies, which a tally does not count.
    pub raw: wgpu::CommandEncoder,
    counter: Counter,
}

impl Gpu {
    pub(crate) fn encoder(&self, label: &str) -> Encoder {
        let raw = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        Encoder { raw, counter: self.counter().clone() }
    }

    pub(crate) fn submit(&self, encoder: Encoder) {
        self.queue.submit([encoder.raw.finish()]);
    }
}

/// A colour target that is cleared to 0, and stored.
pub fn cleared(view: &TextureView) -> RenderPassColorAttachment<'_> {
    RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Operations::default() }
}

impl Encoder {
    pub fn begin(
        &mut self,
        label: &str,
        color: Option<RenderPassColorAttachment>,
        depth: Option<(&TextureView, Operations<f32>)>,
    ) -> Pass<'_> {
        let stamps = self.counter.stamps_for(label);
        let attach = |view, depth_ops| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None };
        let raw = self.raw.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: if color.is_some() { std::slice::from_ref(&color) } else { &[] },
            depth_stencil_attachment: depth.map(|(view, ops)| attach(view, Some(ops))),
            timestamp_writes: stamps.as_ref().map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(*first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        });
        Pass { raw, counter: &self.counter }
    }

    /// Starts a pass that keeps only depth.
    pub fn begin_depth(&mut self, label: &str, depth: &TextureView) -> Pass<'_> {
        self.begin(label, None, Some((depth, Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store })))
    }

    /// Starts a pass with no depth, on a target that it clears to 0.
    pub fn begin_flat(&mut self, label: &str, target: &TextureView) -> Pass<'_> {
        self.begin(label, Some(cleared(target)), None)
    }

    pub fn begin_compute(&mut self, label: &str) -> wgpu::ComputePass<'_> {
        let stamps = self.counter.stamps_for(label);
        let timestamp_writes = stamps.as_ref().map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(*first),
            end_of_pass_write_index: Some(first + 1),
        });
        self.raw.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes })
    }
}

pub struct Pass<'a> {
    /// Only for setting state, which a tally does not count.
    pub raw: wgpu::RenderPass<'a>,
    counter: &'a Counter,
}

impl Pass<'_> {
    /// Sets a pipeline, and its groups from 0.
    pub fn prepare(&mut self, pipeline: &RenderPipeline, groups: &[&BindGroup]) {
        self.raw.set_pipeline(pipeline);
        for (index, group) in (0..).zip(groups) {
            self.raw.set_bind_group(index, *group, &[]);
        }
    }

    /// Runs a fragment shader over the whole of the target.
    pub fn cover(&mut self, pipeline: &RenderPipeline, groups: &[&BindGroup]) {
        self.prepare(pipeline, groups);
        self.draw(0..3, 0..1);
    }

    pub fn set_mesh(&mut self, [vertices, indices]: &[wgpu::Buffer; 2]) {
        self.raw.set_vertex_buffer(0, vertices.slice(..));
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&mut self, corners: Range<u32>, instances: Range<u32>) {
        self.counter.note_draw(corners.len(), instances.len());
        self.raw.draw(corners, instances);
    }

    pub fn draw_indexed(&mut self, corners: Range<u32>, base: i32, instances: Range<u32>) {
        self.counter.note_draw(corners.len(), instances.len());
        self.raw.draw_indexed(corners, base, instances);
    }

    /// Draws a run of the triangles in a buffer that lists each `repeats` times in a row. A tally counts each once.
    pub fn draw_triangles(&mut self, indices: &wgpu::Buffer, run: Range<u32>, repeats: u32, instances: u32) {
        self.counter.note_draw(3 * run.len(), instances as usize);
        self.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        self.raw.draw_indexed(3 * repeats * run.start..3 * repeats * run.end, 0, 0..instances);
    }

    /// Only the GPU knows how many triangles this is, so the renderer reads that back.
    pub fn draw_indexed_indirect(&mut self, arguments: &wgpu::Buffer, offset: u64) {
        self.counter.note_draw(0, 0);
        self.raw.draw_indexed_indirect(arguments, offset);
    }
}
