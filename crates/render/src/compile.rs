//! Turns linked programs into pipelines without disturbing the ones that are drawing.
//!
//! wgpu gets text, not naga's module: a browser reports errors by position in the text that it was given.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use scumble_shader::{Blend, COMPILER_CRASHED, Member, Program, Role};

use crate::Gpu;
use crate::gpu::SAMPLES;
use crate::layouts::{self, Layouts};
use crate::pipeline::{BITS_FORMAT, COPIES, Depth, NUMBERS, PipelineRecipe, VERTICES, compute_pipeline, shader_module};

/// Enough to flick a few switches back and forth without compiling.
const CACHE_SIZE: usize = 40;

const SUM: wgpu::BlendComponent =
    wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
const OVER: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
const ADD: wgpu::BlendState = wgpu::BlendState { color: SUM, alpha: SUM };

#[derive(Clone, PartialEq)]
pub(crate) enum Pipeline {
    Render(wgpu::RenderPipeline),
    /// Marks the instances in view, then lists them.
    Cull([wgpu::ComputePipeline; 2]),
}

#[derive(Clone)]
pub(crate) struct Compiled {
    pub program: Arc<Program>,
    pub pipeline: Pipeline,
    /// Draws what a probe records, in place of colours.
    pub probe: Option<wgpu::RenderPipeline>,
    /// One for each of the program's passes.
    pub passes: Vec<wgpu::RenderPipeline>,
    module: wgpu::ShaderModule,
    /// Only models need these, so each is made when it is first asked for.
    variants: Arc<[[OnceLock<wgpu::RenderPipeline>; 2]; 3]>,
    /// Of group 1.
    pub layout: wgpu::BindGroupLayout,
}

/// What a program that draws objects is drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coat {
    Solid,
    Probe,
    /// The see-through parts of a material.
    Veil,
}

impl Compiled {
    /// `None` for a probe that the program takes no part in.
    pub fn for_objects(
        &self,
        gpu: &Gpu,
        layouts: &Layouts,
        coat: Coat,
        culls_backs: bool,
    ) -> Option<&wgpu::RenderPipeline> {
        match (coat, &self.pipeline) {
            (Coat::Probe, _) if !culls_backs || self.probe.is_none() => return self.probe.as_ref(),
            (Coat::Solid, Pipeline::Render(pipeline)) if !culls_backs => return Some(pipeline),
            _ => {}
        }
        let groups = groups_of(layouts, &self.program, &self.layout);
        let recipe = PipelineRecipe { culls_backs, ..recipe_of(gpu, &self.program, &self.module, &groups, coat) };
        Some(self.variants[coat as usize][usize::from(culls_backs)].get_or_init(|| recipe.build(gpu)))
    }
}

/// Pipelines that the device has accepted, in the order of their programs.
#[derive(Clone)]
pub struct Pipelines(pub(crate) Vec<Compiled>);

impl Pipelines {
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.0.iter().map(|compiled| &*compiled.program)
    }

    pub(crate) fn techniques(&self) -> impl Iterator<Item = &Member> {
        self.programs().flat_map(|program| &program.members)
    }
}

/// Pipelines that have been asked for. It borrows nothing, so drawing goes on while it is awaited.
pub struct Candidate {
    pipelines: Pipelines,
    verdicts: Vec<Verdict>,
    /// The program on which the compiler panicked. The pipelines stop short of it.
    crash: Option<Arc<Program>>,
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

    pub fn compile(&self, gpu: &Gpu, layouts: &Layouts, programs: &mut dyn Iterator<Item = &Program>) -> Candidate {
        let mut candidate = Candidate { pipelines: Pipelines(Vec::new()), verdicts: Vec::new(), crash: None };
        for program in programs.filter(|program| gpu.has_compute || program.role != Role::Cull).cloned().map(Arc::new) {
            if let Some(kept) = self.0.iter().find(|kept| is_same(&kept.program, &program)) {
                candidate.pipelines.0.push(Compiled { program, ..kept.clone() });
                continue;
            }
            // naga's writers panic on some code that its validator takes.
            let Ok((compiled, verdict)) = catch_unwind(AssertUnwindSafe(|| compile(gpu, layouts, &program))) else {
                return Candidate { crash: Some(program), ..candidate };
            };
            candidate.pipelines.0.push(compiled);
            candidate.verdicts.push(verdict);
        }
        candidate
    }
}

fn compile(gpu: &Gpu, layouts: &Layouts, program: &Arc<Program>) -> (Compiled, Verdict) {
    let outer = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
    let inner = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    let module = shader_module(gpu, "techniques", program.source());
    let layout = layouts::for_program(gpu, program);
    let (pipeline, probe) = build(gpu, layouts, program, &module, &layout);
    let passes = build_passes(gpu, program, &module, &[&layouts.frame, &layout]);
    let verdict = Verdict {
        program: program.clone(),
        module: module.clone(),
        errors: [Box::pin(inner.pop()), Box::pin(outer.pop())],
    };
    (Compiled { program: program.clone(), pipeline, probe, passes, module, variants: Arc::default(), layout }, verdict)
}

fn is_same(a: &Program, b: &Program) -> bool {
    let entries = |program| (0..Program::passes(program).len()).map(move |step| Program::entry_of_pass(program, step));
    a.role == b.role && a.source() == b.source() && entries(a).eq(entries(b))
}

fn build(
    gpu: &Gpu,
    layouts: &Layouts,
    program: &Program,
    module: &wgpu::ShaderModule,
    own: &wgpu::BindGroupLayout,
) -> (Pipeline, Option<wgpu::RenderPipeline>) {
    let groups = groups_of(layouts, program, own);
    if program.role == Role::Cull {
        return (
            Pipeline::Cull(["engine_mark", "engine_list"].map(|entry| compute_pipeline(gpu, module, &groups, entry))),
            None,
        );
    }
    let build = |coat| recipe_of(gpu, program, module, &groups, coat).build(gpu);
    (Pipeline::Render(build(Coat::Solid)), program.has_probe_entry.then(|| build(Coat::Probe)))
}

fn build_passes(
    gpu: &Gpu,
    program: &Program,
    module: &wgpu::ShaderModule,
    groups: &[&wgpu::BindGroupLayout],
) -> Vec<wgpu::RenderPipeline> {
    let mut built = BTreeMap::new();
    let build = |entry: &String| PipelineRecipe::cover(module, groups, entry, gpu.working_format).build(gpu);
    (0..program.passes().len())
        .map(|step| built.entry(program.entry_of_pass(step)).or_insert_with_key(build).clone())
        .collect()
}

fn groups_of<'a>(
    layouts: &'a Layouts,
    program: &Program,
    own: &'a wgpu::BindGroupLayout,
) -> [&'a wgpu::BindGroupLayout; 3] {
    let third = match program.role {
        Role::Simulate => &layouts.steps,
        Role::Draw => &layouts.uniform,
        Role::Cull => layouts.cull.as_ref().unwrap_or(&layouts.uniform),
        _ => &layouts.object,
    };
    [&layouts.frame, own, third]
}

fn recipe_of<'a>(
    gpu: &Gpu,
    program: &Program,
    module: &'a wgpu::ShaderModule,
    groups: &'a [&'a wgpu::BindGroupLayout],
    coat: Coat,
) -> PipelineRecipe<'a> {
    let paint = PipelineRecipe {
        buffers: &[VERTICES, COPIES],
        depth: Some(Depth::Write),
        samples: SAMPLES,
        ..PipelineRecipe::cover(module, groups, "engine_paint", gpu.working_format)
    };
    let fragment = program.cuts_out.then_some("engine_cast");
    let depth_only = PipelineRecipe { label: "depth", fragment, color: None, samples: 1, ..paint };
    let instances = PipelineRecipe { label: "instances", buffers: &[VERTICES, NUMBERS], ..paint };
    let blended = |blend, base| PipelineRecipe { blend: Some(blend), depth: Some(Depth::TestOnly), ..base };
    let recipe = match (program.role, program.draw().map(|draw| (draw.blend, draw.into.is_some()))) {
        (Role::Trial, _) => PipelineRecipe::cover(module, &groups[..2], "engine_trial", BITS_FORMAT),
        (Role::Paint | Role::Water, _) => paint,
        (Role::Cast, _) => PipelineRecipe { depth: Some(Depth::WriteBiased), ..depth_only },
        (Role::Depth, _) => depth_only,
        (Role::Screen, _) => PipelineRecipe::cover(module, &groups[..2], "engine_screen", gpu.working_format),
        (Role::Simulate, _) => PipelineRecipe::cover(module, groups, "engine_simulate", gpu.field_format),
        (_, Some((_, true))) => PipelineRecipe { depth: None, samples: 1, ..blended(ADD, instances) },
        (_, Some((Blend::Add, _))) => blended(ADD, instances),
        (_, Some((Blend::Over, _))) => blended(OVER, instances),
        (Role::Draw | Role::Cull, _) => instances,
    };
    match coat {
        Coat::Solid => recipe,
        Coat::Veil => PipelineRecipe { label: "veil", fragment: Some("engine_veil"), ..blended(OVER, recipe) },
        Coat::Probe => {
            let (fragment, color, depth) =
                (Some("engine_probe"), Some(BITS_FORMAT), recipe.depth.map(|_| Depth::Write));
            PipelineRecipe { label: "probe", fragment, color, depth, blend: None, samples: 1, ..recipe }
        }
    }
}

impl Candidate {
    /// They can be used at once, but if the device refuses them that is an error too.
    pub(crate) fn unproven(&self) -> Option<&Pipelines> {
        self.crash.is_none().then_some(&self.pipelines)
    }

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
        let crashed = |program| Err(CompileError { program, span: None, message: COMPILER_CRASHED.to_owned() });
        self.crash.map_or(Ok(self.pipelines), crashed)
    }
}
