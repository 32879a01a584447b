//! Tries a technique's loops on a few pixels, before a whole picture pays for them.

use glam::UVec2;
use scumble_shader::Program;

use crate::gpu::pipeline::{BITS_FORMAT, PipelineRecipe};
use crate::gpu::readback::{Readback, read_texture};
use crate::resources::bindings::Bindings;
use crate::resources::globals::Views;
use crate::resources::programs::{LaterError, PassSpec, Pipeline, Stages};
use crate::{Candidate, CompileError, Gpu, Pipelines};

pub const TRIAL_SIDE: u32 = 16;

pub const SPEC: PassSpec =
    PassSpec { has_material: false, reads_picture: true, own_group: None, stages: Stages::Render(recipe) };

fn recipe<'a>(_: &Gpu, _: &Program, cover: PipelineRecipe<'a>) -> PipelineRecipe<'a> {
    PipelineRecipe { color: Some(BITS_FORMAT), ..cover.with_entry("engine_trial") }
}

type Culprits = Readback<Vec<[u32; 4]>>;

/// A trial that is running. It borrows nothing.
pub struct Trial {
    candidate: Candidate,
    culprits: Culprits,
    drawing: LaterError,
}

impl Trial {
    /// Runs the candidate's one program on a band of pixels for each of the groups that `bind` gives it.
    pub(crate) fn begin(
        gpu: &Gpu,
        mut candidate: Candidate,
        views: &Views,
        bind: impl FnOnce(&Pipelines) -> Bindings,
    ) -> Self {
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let culprits: Culprits = match candidate.unproven() {
            Some(pipelines) => draw(gpu, pipelines, views, &bind(pipelines).groups[0]),
            None => Box::pin(async { Ok(Vec::new()) }),
        };
        Self { candidate, culprits, drawing: Box::pin(scope.pop()) }
    }

    /// The number of a loop that spent the budget, if one did.
    pub async fn verdict(self) -> Result<(Pipelines, Option<usize>), CompileError> {
        // Drawing with a refused pipeline is an error that says nothing more.
        self.drawing.await;
        let pipelines = self.candidate.verdict().await?;
        let culprits = self.culprits.await.unwrap_or_default();
        Ok((pipelines, culprits.into_iter().map(|pixel| pixel[0] as usize).filter(|&number| number > 0).max()))
    }
}

fn draw(gpu: &Gpu, pipelines: &Pipelines, views: &Views, groups: &[wgpu::BindGroup]) -> Culprits {
    let size = UVec2::new(TRIAL_SIDE, TRIAL_SIDE * groups.len() as u32);
    let culprits = gpu.target("trial", size, BITS_FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
    let mut encoder = gpu.encoder("trial");
    let mut pass = encoder.begin_flat("trial", &culprits);
    for (band, group) in (0..).zip(groups) {
        if let Pipeline::Render(pipeline) = &pipelines.0[0].pipeline {
            pass.raw.set_scissor_rect(0, band * TRIAL_SIDE, TRIAL_SIDE, TRIAL_SIDE);
            pass.cover(pipeline, &[&views.from_camera, group]);
        }
    }
    drop(pass);
    gpu.submit(encoder);
    read_texture(gpu, culprits.texture())
}
