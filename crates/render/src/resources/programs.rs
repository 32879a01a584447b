//! Turns linked programs into pipelines without disturbing the ones that are drawing.
//!
//! wgpu gets text, not naga's module: a browser reports errors by position in the text that it was given.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use scumble_shader::{COMPILER_CRASHED, Member, Program};

use super::globals::GLOBALS;
use crate::Gpu;
use crate::gpu::layout::{GroupLayout, SAMPLER, TEXTURE, UNFILTERED, UNIFORM};
use crate::gpu::pipeline::{BITS_FORMAT, Depth, OVER, PipelineRecipe, compute_pipeline, shader_module};

/// Enough to flick a few switches back and forth without compiling.
const CACHE_SIZE: usize = 40;

/// In group 1, as the templates and the prelude number them.
pub const PARAMS_BINDING: u32 = 0;
/// Its uniform, its light and shadow textures, and their sampler.
pub const FIRST_MATERIAL_BINDING: u32 = 1;
/// The picture so far, its depth, and the pass before.
pub const FIRST_PICTURE_BINDING: u32 = 5;

pub type LaterError = Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>;

/// How one kind of pass makes a pipeline of a program. Each pass declares its own.
pub struct PassSpec {
    /// Whether group 1 has a material, and so is made once for each.
    pub has_material: bool,
    /// Whether group 1 has the picture so far.
    pub reads_picture: bool,
    /// Group 2.
    pub own_group: Option<&'static GroupLayout>,
    pub stages: Stages,
}

pub enum Stages {
    /// Adapts the recipe that covers a picture.
    Render(for<'a> fn(&Gpu, &Program, PipelineRecipe<'a>) -> PipelineRecipe<'a>),
    /// The entry points, which run in turn.
    Compute([&'static str; 2]),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Pipeline {
    Render(wgpu::RenderPipeline),
    Compute([wgpu::ComputePipeline; 2]),
}

#[derive(Clone)]
pub(crate) struct Compiled {
    pub program: Arc<Program>,
    pub spec: &'static PassSpec,
    pub pipeline: Pipeline,
    /// Draws what a probe records, in place of colours.
    pub probe: Option<wgpu::RenderPipeline>,
    /// One for each of the program's passes.
    pub passes: Vec<wgpu::RenderPipeline>,
    /// Whether `pipeline` and `probe` do.
    culls_backs: bool,
    module: wgpu::ShaderModule,
    /// Few scenes need these, so each is made when it is first asked for.
    variants: Arc<[[OnceLock<wgpu::RenderPipeline>; 2]; 3]>,
    /// The layout of each group.
    pub layouts: Vec<wgpu::BindGroupLayout>,
}

/// What a program that draws nodes is drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    Solid,
    Probe,
    /// The see-through parts of a material.
    Transparent,
}

impl Compiled {
    /// `None` for a probe that the program takes no part in.
    pub fn for_nodes(&self, gpu: &Gpu, variant: Variant, culls_backs: bool) -> Option<&wgpu::RenderPipeline> {
        match (variant, &self.pipeline) {
            (Variant::Probe, _) if culls_backs == self.culls_backs || self.probe.is_none() => {
                return self.probe.as_ref();
            }
            (Variant::Solid, Pipeline::Render(pipeline)) if culls_backs == self.culls_backs => return Some(pipeline),
            _ => {}
        }
        let Stages::Render(adapt) = self.spec.stages else { return None };
        Some(self.variants[variant as usize][usize::from(culls_backs)].get_or_init(|| {
            let cover = PipelineRecipe::cover(&self.module, &self.layouts, "", gpu.working_format);
            PipelineRecipe { culls_backs, ..varied(adapt(gpu, &self.program, cover), variant) }.build(gpu)
        }))
    }
}

/// Pipelines that the device has accepted, in the order of their programs.
#[derive(Clone)]
pub struct Pipelines(pub(crate) Vec<Compiled>);

impl Pipelines {
    pub fn programs(&self) -> impl Iterator<Item = &Program> + Clone {
        self.0.iter().map(|compiled| &*compiled.program)
    }

    pub(crate) fn techniques(&self) -> impl Iterator<Item = &Member> + Clone {
        self.programs().flat_map(|program| &program.members)
    }
}

/// Pipelines that have been asked for. It borrows nothing, so drawing goes on while it is awaited.
pub struct Candidate {
    gpu: Gpu,
    /// Whether the programs that draw solid nodes are to cull backs.
    culls_backs: bool,
    pipelines: Pipelines,
    /// What is still to be added to those.
    waiting: VecDeque<Waiting>,
    /// What the device will say of each new pipeline, with that pipeline's place.
    errors: Vec<(usize, LaterError)>,
    /// The program on which the compiler panicked. The pipelines stop short of it.
    crash: Option<Arc<Program>>,
}

enum Waiting {
    Cached(Compiled),
    New(Arc<Program>, &'static PassSpec),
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

    pub fn compile(
        &self,
        gpu: &Gpu,
        programs: &mut dyn Iterator<Item = (&Program, &'static PassSpec)>,
        culls_backs: bool,
    ) -> Candidate {
        let runnable = programs.filter(|(_, spec)| gpu.has_compute || matches!(spec.stages, Stages::Render(_)));
        let waiting = runnable.map(|(program, spec)| {
            let program = Arc::new(program.clone());
            match self.0.iter().find(|kept| is_same(&kept.program, &program)) {
                Some(kept) => Waiting::Cached(Compiled { program, ..kept.clone() }),
                None => Waiting::New(program, spec),
            }
        });
        let pipelines = Pipelines(Vec::new());
        Candidate {
            gpu: gpu.clone(),
            culls_backs,
            pipelines,
            waiting: waiting.collect(),
            errors: Vec::new(),
            crash: None,
        }
    }
}

fn compile(
    gpu: &Gpu,
    program: &Arc<Program>,
    spec: &'static PassSpec,
    culls_backs: bool,
) -> (Compiled, [LaterError; 2]) {
    let outer = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
    let inner = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    let module = shader_module(gpu, "techniques", program.source());
    let mut layouts = vec![gpu.layout(&GLOBALS), layout_for(gpu, program, spec)];
    layouts.extend(spec.own_group.map(|own| gpu.layout(own)));
    let cover = PipelineRecipe::cover(&module, &layouts, "", gpu.working_format);
    let (pipeline, probe) = match spec.stages {
        Stages::Compute(entries) => {
            (Pipeline::Compute(entries.map(|entry| compute_pipeline(gpu, &module, &layouts, entry))), None)
        }
        Stages::Render(adapt) => {
            let build =
                |variant| PipelineRecipe { culls_backs, ..varied(adapt(gpu, program, cover), variant) }.build(gpu);
            (Pipeline::Render(build(Variant::Solid)), program.has_probe_entry.then(|| build(Variant::Probe)))
        }
    };
    let mut by_entry = BTreeMap::new();
    let build_pass = |entry: &String| cover.with_entry(entry).build(gpu);
    let pass = |step| by_entry.entry(program.entry_of_pass(step)).or_insert_with_key(build_pass).clone();
    let passes = (0..program.passes().len()).map(pass).collect();
    let errors: [LaterError; 2] = [Box::pin(inner.pop()), Box::pin(outer.pop())];
    let variants = Arc::default();
    (
        Compiled { program: program.clone(), spec, pipeline, probe, passes, culls_backs, module, variants, layouts },
        errors,
    )
}

fn is_same(a: &Program, b: &Program) -> bool {
    let entries = |program| (0..Program::passes(program).len()).map(move |step| Program::entry_of_pass(program, step));
    a.role == b.role && a.source() == b.source() && entries(a).eq(entries(b))
}

/// Group 1 of a program, holding only the textures that it uses.
fn layout_for(gpu: &Gpu, program: &Program, spec: &PassSpec) -> wgpu::BindGroupLayout {
    let material = (FIRST_MATERIAL_BINDING..).zip([UNIFORM, TEXTURE, TEXTURE, SAMPLER]).filter(|_| spec.has_material);
    let picture = (FIRST_PICTURE_BINDING..).zip([TEXTURE, UNFILTERED, TEXTURE]).filter(|_| spec.reads_picture);
    let slots = program.members.iter().flat_map(|member| &member.technique.header.textures).map(|_| TEXTURE);
    let own = (scumble_shader::FIRST_TEXTURE_BINDING..).zip(slots.chain(program.fields.iter().map(|_| UNFILTERED)));
    gpu.layout_of("techniques", [(PARAMS_BINDING, UNIFORM)].into_iter().chain(material).chain(picture).chain(own))
}

fn varied(recipe: PipelineRecipe, variant: Variant) -> PipelineRecipe {
    match variant {
        Variant::Solid => recipe,
        Variant::Transparent => recipe.with_entry("engine_transparent").blended(OVER),
        Variant::Probe => {
            let depth = recipe.depth.map(|_| Depth::Write);
            let probing = recipe.with_entry("engine_probe");
            PipelineRecipe { color: Some(BITS_FORMAT), depth, blend: None, samples: 1, ..probing }
        }
    }
}

impl Candidate {
    /// Compiles one more program, and returns whether any are left. Each holds the thread, so a page rests between them.
    pub fn compile_next(&mut self) -> bool {
        while let Some(next) = self.waiting.pop_front() {
            let (program, spec) = match next {
                Waiting::Cached(kept) => {
                    self.pipelines.0.push(kept);
                    continue;
                }
                Waiting::New(program, spec) => (program, spec),
            };
            let culls_backs = self.culls_backs && program.role.draws_solids();
            // naga's writers panic on some code that its validator takes.
            let compiling = AssertUnwindSafe(|| compile(&self.gpu, &program, spec, culls_backs));
            let Ok((compiled, errors)) = catch_unwind(compiling) else {
                self.crash = Some(program);
                self.waiting.clear();
                break;
            };
            self.errors.extend(errors.map(|error| (self.pipelines.0.len(), error)));
            self.pipelines.0.push(compiled);
            if self.waiting.iter().any(|next| matches!(next, Waiting::New(..))) {
                return true;
            }
        }
        false
    }

    /// They can be used at once, but if the device refuses them that is an error too.
    pub(crate) fn unproven(&mut self) -> Option<&Pipelines> {
        while self.compile_next() {}
        self.crash.is_none().then_some(&self.pipelines)
    }

    /// Waits for the device to accept or refuse the pipelines.
    pub async fn verdict(mut self) -> Result<Pipelines, CompileError> {
        while self.compile_next() {}
        for (place, error) in self.errors {
            let Some(error) = error.await else { continue };
            let Compiled { program, module, .. } = &self.pipelines.0[place];
            let messages = module.get_compilation_info().await.messages;
            let first = messages.into_iter().find(|found| found.message_type == wgpu::CompilationMessageType::Error);
            let location = first.as_ref().and_then(|first| first.location);
            let span = location.map(|at| at.offset as usize..(at.offset + at.length) as usize);
            let message = first.map_or_else(|| error.to_string(), |first| first.message);
            return Err(CompileError { program: program.clone(), span, message });
        }
        let crashed = |program| Err(CompileError { program, span: None, message: COMPILER_CRASHED.to_owned() });
        self.crash.map_or(Ok(self.pipelines), crashed)
    }
}
