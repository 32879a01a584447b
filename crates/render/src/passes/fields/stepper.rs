//! Runs `simulate` hooks, many steps to a submission.

use wgpu::BindingResource::TextureView;

use super::copy;
use crate::Gpu;
use crate::gpu::layout::{GroupLayout, MOVING_UNIFORM, UNFILTERED};
use crate::gpu::pass::Encoder;
use crate::gpu::readable::Readable;
use crate::resources::bindings::Bound;
use crate::resources::uniforms::{DabUniform, SLOT, slice};

/// The length of `engine_steps` in the template.
const STEPS_A_PASS: usize = 64;
const PASS_BYTES: usize = STEPS_A_PASS * size_of::<DabUniform>();
const BUFFER_BYTES: usize = 256 * 1024;

pub const STEPS: GroupLayout = GroupLayout { label: "steps", bindings: &[MOVING_UNIFORM, UNFILTERED] };

pub fn step_buffer(gpu: &Gpu) -> wgpu::Buffer {
    gpu.buffer("steps", BUFFER_BYTES, wgpu::BufferUsages::UNIFORM)
}

/// Group 2 for stepping on from what a texture holds.
pub fn stepping_from(gpu: &Gpu, steps: &wgpu::Buffer, before: &Readable) -> wgpu::BindGroup {
    gpu.bind(&STEPS, [slice(steps, 0, PASS_BYTES), TextureView(&before.view)])
}

pub struct Stepper<'a> {
    pub gpu: &'a Gpu,
    pub encoder: Encoder,
    /// How many steps of paint a field may take in this frame.
    pub most_dabs: usize,
    frame: &'a wgpu::BindGroup,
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
    pub fn new(gpu: &'a Gpu, frame: &'a wgpu::BindGroup, buffer: &'a wgpu::Buffer) -> Self {
        Self { gpu, encoder: gpu.encoder("fields"), most_dabs: usize::MAX, frame, buffer, bytes: Vec::new() }
    }

    pub fn run(&mut self, route: &Route, steps: &mut [DabUniform]) {
        let Some(pipeline) = route.hook.render_pipeline() else { return };
        for steps in steps.chunks_mut(STEPS_A_PASS) {
            self.step(pipeline, route, &route.scratch.view, steps);
            copy(&mut self.encoder, route.scratch, route.to, 0);
        }
    }

    /// Works out one more step for a probe, and leaves the field as it is.
    pub fn probe(&mut self, route: &Route, target: &wgpu::TextureView, step: DabUniform) {
        if let Some(pipeline) = &route.hook.compiled.probe {
            self.step(pipeline, route, target, &mut [step]);
        }
    }

    fn step(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        route: &Route,
        target: &wgpu::TextureView,
        steps: &mut [DabUniform],
    ) {
        if self.bytes.len() + PASS_BYTES > BUFFER_BYTES {
            self.submit();
        }
        steps[steps.len() - 1].flags |= DabUniform::IS_LAST;
        let mut pass = self.encoder.begin_flat(&route.hook.owner().id, target);
        pass.prepare(pipeline, &[self.frame, &route.hook.groups[0]]);
        pass.set_bind_group(2, route.from, &[self.bytes.len() as u32]);
        pass.draw(0..3, 0..1);
        self.bytes.extend_from_slice(bytemuck::cast_slice(steps));
        self.bytes.resize(self.bytes.len().next_multiple_of(SLOT), 0);
    }

    pub fn submit(&mut self) {
        self.gpu.queue.write_buffer(self.buffer, 0, &std::mem::take(&mut self.bytes));
        self.gpu.submit(std::mem::replace(&mut self.encoder, self.gpu.encoder("fields")));
    }
}
