//! Tries a technique's loops on a few pixels, before a whole picture pays for them.

use std::pin::Pin;

use glam::UVec2;
use scumble_shader::Program;

use crate::bindings::{Bindings, Inputs};
use crate::compile::{Candidate, CompileError, Pipeline, Pipelines};
use crate::pass::{begin_flat, prepare};
use crate::pipeline::BITS_FORMAT;
use crate::readback::read_texture;
use crate::targets::Targets;
use crate::{Frame, GpuError, Renderer, Tile};

const SIDE: u32 = 16;

type Later<T> = Pin<Box<dyn Future<Output = T>>>;

/// A trial that is running. It borrows nothing.
pub struct Trial {
    candidate: Candidate,
    culprits: Later<Result<Vec<[u32; 4]>, GpuError>>,
    drawing: Later<Option<wgpu::Error>>,
}

impl Trial {
    /// The number of a loop that spent the budget, if one did.
    pub async fn verdict(self) -> Result<(Pipelines, Option<usize>), CompileError> {
        // Drawing with a refused pipeline is an error that says nothing more.
        self.drawing.await;
        let pipelines = self.candidate.verdict().await?;
        let culprits = self.culprits.await.unwrap_or_default();
        Ok((pipelines, culprits.into_iter().map(|pixel| pixel[0] as usize).filter(|&number| number > 0).max()))
    }
}

impl Renderer {
    /// Runs a trial program once with its shared values, and once for each material that has its own.
    pub fn try_loops(&mut self, program: &Program, frame: &Frame) -> Trial {
        let candidate = self.cache.compile(&self.gpu, &self.layouts, &mut [program].into_iter());
        let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let culprits: Later<_> = match candidate.unproven().map(|pipelines| self.draw_trial(pipelines, frame)) {
            Some(drawn) => Box::pin(read_texture(&self.gpu, drawn.texture())),
            None => Box::pin(async { Ok(Vec::new()) }),
        };
        Trial { candidate, culprits, drawing: Box::pin(scope.pop()) }
    }

    /// Lets the next trial of the same program go without compiling.
    pub fn keep(&mut self, pipelines: &Pipelines) {
        self.cache.keep(pipelines);
    }

    fn draw_trial(&mut self, pipelines: &Pipelines, frame: &Frame) -> wgpu::TextureView {
        let Self { gpu, layouts, textures, world, fields, trial_targets, .. } = self;
        let document = frame.document;
        let targets = trial_targets
            .get_or_insert_with(|| Targets::new(gpu, layouts, textures, world, Tile::all_of(UVec2::splat(SIDE))));
        // Loops over the picture's pixels should see the size that it really has.
        let size = self.targets.as_ref().map_or(UVec2::splat(1024), |real| real.whole);
        targets.maps.write_frame(gpu, frame, Tile::all_of(size));
        if pipelines.techniques().any(|member| member.technique.needs.survey) {
            world.write_survey(gpu, document.stage());
        }
        let inputs = Inputs::gather(gpu, textures, fields, pipelines, document);
        let bindings = Bindings::new(gpu, pipelines, None, targets, inputs);

        let size = UVec2::new(SIDE, SIDE * bindings.groups[0].len() as u32);
        let (culprits, mut encoder) =
            (gpu.target("trial", size, BITS_FORMAT, 1, wgpu::TextureUsages::COPY_SRC), gpu.encoder("trial"));
        let mut pass = begin_flat(&mut encoder, "trial", &culprits);
        for (band, group) in (0..).zip(&bindings.groups[0]) {
            if let Pipeline::Render(pipeline) = &pipelines.0[0].pipeline {
                prepare(&mut pass, pipeline, &[&targets.maps.from_camera, group]);
                pass.set_scissor_rect(0, band * SIDE, SIDE, SIDE);
                pass.draw(0..3, 0..1);
            }
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        culprits
    }
}
