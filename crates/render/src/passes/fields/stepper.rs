//! Runs `simulate` hooks, many steps to a submission.

use glam::UVec2;
use wgpu::{BindingResource, RenderPipeline, TextureView};

use super::copy;
use super::tiles::Patch;
use crate::Gpu;
use crate::gpu::layout::{GroupLayout, MOVING_UNIFORM, UNFILTERED};
use crate::gpu::pass::{Encoder, cleared};
use crate::gpu::readable::Readable;
use crate::gpu::size_of_view;
use crate::resources::bindings::Bound;
use crate::resources::context::Context;
use crate::resources::uniforms::{DabUniform, SLOT, slice};

/// The length of `engine_steps` in the template.
const STEPS_A_PASS: usize = 64;
const PASS_BYTES: usize = STEPS_A_PASS * size_of::<DabUniform>();
const BUFFER_BYTES: usize = 1024 * 1024;

pub const STEPS: GroupLayout = GroupLayout { label: "steps", bindings: &[MOVING_UNIFORM, UNFILTERED] };

pub fn step_buffer(gpu: &Gpu) -> wgpu::Buffer {
    gpu.buffer("steps", BUFFER_BYTES, wgpu::BufferUsages::UNIFORM)
}

/// Group 2 for stepping on from what a texture holds.
pub fn stepping_from(gpu: &Gpu, steps: &wgpu::Buffer, before: &Readable) -> wgpu::BindGroup {
    gpu.bind(&STEPS, [slice(steps, 0, PASS_BYTES), BindingResource::TextureView(&before.view)])
}

pub struct Stepper<'a> {
    pub context: &'a Context<'a>,
    pub encoder: Encoder,
    buffer: &'a wgpu::Buffer,
    bytes: Vec<u8>,
}

/// One field's hook, and the textures that it goes between.
pub struct Route<'a> {
    pub hook: Bound<'a>,
    pub from: &'a wgpu::BindGroup,
    /// A pass cannot draw what it reads. Copying back, in place of swapping, keeps every reader's bind group valid.
    pub scratch: &'a Readable,
    pub to: &'a Readable,
}

impl<'a> Stepper<'a> {
    pub fn new(context: &'a Context<'a>, buffer: &'a wgpu::Buffer) -> Self {
        Self { context, encoder: context.gpu.encoder("fields"), buffer, bytes: Vec::new() }
    }

    /// The first patch must be the whole field. Each round draws the next few steps of every patch that has more.
    pub fn run(&mut self, route: &Route, patches: &[Patch]) {
        let Some(pipeline) = route.hook.render_pipeline() else { return };
        let most = patches.iter().map(|patch| patch.steps.len()).max().unwrap_or(0);
        for first in (0..most).step_by(STEPS_A_PASS) {
            let going: Vec<&Patch> = patches.iter().filter(|patch| patch.steps.len() > first).collect();
            for patches in going.chunks(BUFFER_BYTES / PASS_BYTES) {
                self.step(pipeline, route, &route.scratch.view, patches, first);
            }
            copy(&mut self.encoder, route.scratch, route.to, 0);
        }
    }

    pub fn run_one(&mut self, route: &Route, step: DabUniform) {
        self.run(route, &[Patch::whole(route.scratch.view.texture().width(), vec![step])]);
    }

    /// Works out one more step for a probe, and leaves the field as it is.
    pub fn probe(&mut self, route: &Route, target: &TextureView, step: DabUniform) {
        if let Some(pipeline) = &route.hook.compiled.probe {
            self.step(
                pipeline,
                route,
                target,
                &[&Patch { corner: UVec2::ZERO, size: size_of_view(target), steps: vec![step] }],
                0,
            );
        }
    }

    /// Draws each patch's steps from `first` on, over what the target holds.
    fn step(
        &mut self,
        pipeline: &RenderPipeline,
        route: &Route,
        target: &TextureView,
        patches: &[&Patch],
        first: usize,
    ) {
        if self.bytes.len() + patches.len() * PASS_BYTES > BUFFER_BYTES {
            self.submit();
        }
        let mut color = cleared(target);
        if patches[0].size != size_of_view(target) {
            color.ops.load = wgpu::LoadOp::Load;
        }
        let mut pass = self.encoder.begin(&route.hook.owner().id, Some(color), None);
        // These passes come before the shadow map, so they get the group that has none.
        pass.prepare(pipeline, &[&self.context.views.from_sun, &route.hook.groups[0]]);
        for Patch { corner, size, steps } in patches {
            pass.raw.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            pass.raw.set_bind_group(2, route.from, &[self.bytes.len() as u32]);
            pass.draw(0..3, 0..1);
            let Some((last, rest)) = steps[first..steps.len().min(first + STEPS_A_PASS)].split_last() else { continue };
            self.bytes.extend_from_slice(bytemuck::cast_slice(rest));
            self.bytes.extend_from_slice(bytemuck::bytes_of(&DabUniform {
                flags: last.flags | DabUniform::IS_LAST,
                ..*last
            }));
            self.bytes.resize(self.bytes.len().next_multiple_of(SLOT), 0);
        }
    }

    pub fn submit(&mut self) {
        let gpu = self.context.gpu;
        gpu.queue.write_buffer(self.buffer, 0, &std::mem::take(&mut self.bytes));
        gpu.submit(std::mem::replace(&mut self.encoder, gpu.encoder("fields")));
    }
}
