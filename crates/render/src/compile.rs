//! Turns linked programs into pipelines without disturbing the ones that are drawing.
//!
//! wgpu gets text, not naga's module: a browser reports errors by position in the text that it was given.

use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;

use scumble_shader::{Linked, Program, Role};

use crate::Gpu;
use crate::gpu::SAMPLES;
use crate::layouts::{self, Layouts};
use crate::pass::{PipelineRecipe, shader_module};

/// Enough to flick a few switches back and forth without compiling.
const CACHE_SIZE: usize = 24;

#[derive(Clone)]
pub(crate) struct Compiled {
    pub program: Arc<Program>,
    pub pipeline: wgpu::RenderPipeline,
    /// Of group 1.
    pub layout: wgpu::BindGroupLayout,
}

/// Pipelines that the device has accepted, in the order of [`Linked::programs`].
#[derive(Clone)]
pub struct Pipelines(pub(crate) Vec<Compiled>);

impl Pipelines {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.0.iter().map(|compiled| &*compiled.program)
    }
}

/// Pipelines that have been asked for. It borrows nothing, so drawing goes on while it is awaited.
pub struct Candidate {
    pipelines: Pipelines,
    verdicts: Vec<Verdict>,
}

struct Verdict {
    program: Arc<Program>,
    module: wgpu::ShaderModule,
    errors: [Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>; 2],
}

/// The device refused a program that naga had accepted.
#[derive(Debug)]
pub struct CompileError {
    pub program: Arc<Program>,
    /// Bytes of the program's source, if the compiler said where.
    pub span: Option<Range<usize>>,
    pub message: String,
}

/// Accepted pipelines by their source, the most recently used last.
#[derive(Default)]
pub(crate) struct Cache(Vec<Compiled>);

impl Cache {
    pub fn keep(&mut self, pipelines: &Pipelines) {
        self.0.retain(|kept| !pipelines.programs().any(|program| is_same(&kept.program, program)));
        self.0.drain(..self.0.len().saturating_sub(CACHE_SIZE));
        self.0.extend_from_slice(&pipelines.0);
    }

    pub fn compile(&self, gpu: &Gpu, layouts: &Layouts, linked: &Linked) -> Candidate {
        let mut verdicts = Vec::new();
        let compiled = linked.programs().cloned().map(Arc::new).map(|program| {
            if let Some(kept) = self.0.iter().find(|kept| is_same(&kept.program, &program)) {
                return Compiled { program, ..kept.clone() };
            }
            let outer = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
            let inner = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            let module = shader_module(gpu, "techniques", program.source());
            let layout = layouts::for_program(gpu, &program);
            let pipeline = build(gpu, layouts, &program, &module, &layout);
            verdicts.push(Verdict {
                program: program.clone(),
                module,
                errors: [Box::pin(inner.pop()), Box::pin(outer.pop())],
            });
            Compiled { program, pipeline, layout }
        });
        Candidate { pipelines: Pipelines(compiled.collect()), verdicts }
    }
}

fn is_same(a: &Program, b: &Program) -> bool {
    a.role == b.role && a.source() == b.source()
}

fn build(
    gpu: &Gpu,
    layouts: &Layouts,
    program: &Program,
    module: &wgpu::ShaderModule,
    own: &wgpu::BindGroupLayout,
) -> wgpu::RenderPipeline {
    let groups = [&layouts.frame, own, &layouts.object];
    let paint = PipelineRecipe {
        label: "paint",
        module,
        groups: &groups,
        fragment: Some("engine_paint"),
        color: Some(gpu.working_format),
    };
    match program.role {
        Role::Paint => paint.for_objects(gpu, SAMPLES),
        Role::Cast => {
            PipelineRecipe { label: "cast", fragment: program.cuts_out.then_some("engine_cast"), color: None, ..paint }
                .for_objects(gpu, 1)
        }
        Role::Screen => {
            PipelineRecipe { label: "screen", fragment: Some("engine_screen"), groups: &groups[..2], ..paint }
                .for_cover(gpu)
        }
    }
}

impl Candidate {
    /// Waits for the device to accept or refuse the pipelines.
    pub async fn verdict(self) -> Result<Pipelines, CompileError> {
        for Verdict { program, module, errors } in self.verdicts {
            for error in errors {
                let Some(error) = error.await else { continue };
                let messages = module.get_compilation_info().await.messages;
                let first =
                    messages.into_iter().find(|found| found.message_type == wgpu::CompilationMessageType::Error);
                let location = first.as_ref().and_then(|first| first.location);
                let span = location.map(|at| at.offset as usize..(at.offset + at.length) as usize);
                let message = first.map_or_else(|| error.to_string(), |first| first.message);
                return Err(CompileError { program, span, message });
            }
        }
        Ok(self.pipelines)
    }
}
