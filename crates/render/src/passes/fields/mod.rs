//! The textures that techniques keep from frame to frame. They outlive edits and resizes.

mod painted;
mod simulated;
mod stepper;
mod tiles;

use glam::{UVec2, uvec2};
use scumble_shader::{FieldSpec, Filling, Program, Role};

use super::instances::InstancePass;
use crate::gpu::pass::Encoder;
use crate::gpu::pipeline::PipelineRecipe;
use crate::gpu::readable::Readable;
use crate::resources::context::Context;
use crate::resources::draw_key::DrawKey;
use crate::resources::programs::{PassSpec, Stages};
use crate::resources::textures::Textures;
use crate::resources::uniforms::DabUniform;
use crate::{Frame, Gpu, Pipelines};
use painted::{FoldKey, Painting};
use simulated::Simulation;
use stepper::{Route, STEPS, Stepper, step_buffer, stepping_from};

pub const SPEC: PassSpec =
    PassSpec { has_material: false, reads_picture: false, own_group: Some(&STEPS), stages: Stages::Render(recipe) };

fn recipe<'a>(gpu: &Gpu, _: &Program, cover: PipelineRecipe<'a>) -> PipelineRecipe<'a> {
    PipelineRecipe { color: Some(gpu.field_format), ..cover.with_entry("engine_simulate") }
}

pub struct Field {
    /// The id of the technique that makes it.
    owner: String,
    pub spec: FieldSpec,
    /// What hooks read: a square, with its mean at the start of one more row.
    pub shown: Readable,
    /// After any change, it holds the same square.
    scratch: Readable,
    row_means: Readable,
    mean: Readable,
    /// The revision that `mean` was worked out from.
    mean_revision: Option<u64>,
    /// Rises whenever its texels may have changed.
    revision: u64,
    state: State,
}

enum State {
    Simulated(Simulation),
    Painted(Box<Painting>),
    /// With what it was last drawn from.
    Drawn(Box<Option<DrawKey>>),
}

impl Field {
    fn new(gpu: &Gpu, steps: &wgpu::Buffer, owner: &str, spec: &FieldSpec) -> Self {
        // Only 16-bit floats can be added together everywhere.
        let format = if spec.filling == Filling::Drawn { gpu.working_format } else { gpu.field_format };
        let texture = |width: u32, height: u32| Readable::new(gpu, &spec.name, uvec2(width, height), format);
        let shown = texture(spec.size, spec.size + 1);
        let state = match spec.filling {
            Filling::Simulated { .. } => State::Simulated(Simulation::new(stepping_from(gpu, steps, &shown))),
            Filling::Painted => State::Painted(Box::new(Painting::new(gpu, steps, spec.size))),
            Filling::Drawn => State::Drawn(Box::default()),
        };
        Self {
            owner: owner.to_owned(),
            spec: spec.clone(),
            shown,
            scratch: texture(spec.size, spec.size),
            row_means: texture(1, spec.size),
            mean: texture(1, 1),
            mean_revision: None,
            revision: 0,
            state,
        }
    }

    fn can_hold(&self, owner: &str, spec: &FieldSpec) -> bool {
        let shape = |spec: &FieldSpec| (spec.size, std::mem::discriminant(&spec.filling));
        self.owner == owner && shape(&self.spec) == shape(spec)
    }
}

pub struct Fields {
    /// In stack order.
    fields: Vec<Field>,
    blank: Readable,
    steps: wgpu::Buffer,
    is_restarting: bool,
}

impl Fields {
    pub fn new(gpu: &Gpu) -> Self {
        let blank = Readable::new(gpu, "no field", UVec2::ONE, gpu.field_format);
        Self { fields: Vec::new(), blank, steps: step_buffer(gpu), is_restarting: false }
    }

    /// Keeps the fields that new pipelines still fill, and makes the rest.
    pub fn fit(&mut self, gpu: &Gpu, pipelines: &Pipelines) {
        let mut old = std::mem::take(&mut self.fields);
        let fills = |it: &&Program| it.role == Role::Simulate || it.draw().is_some_and(|draw| draw.into.is_some());
        for owner in pipelines.programs().filter(fills).map(|program| &program.members[0]) {
            let Some(spec) = owner.technique.header.field.as_ref().filter(|spec| gpu.can_hold(spec)) else { continue };
            let kept = old.extract_if(.., |field| field.can_hold(&owner.id, spec)).next();
            let field = kept.unwrap_or_else(|| Field::new(gpu, &self.steps, &owner.id, spec));
            self.fields.push(Field { spec: spec.clone(), ..field });
        }
    }

    /// Makes every field start again from the strokes and the time.
    pub fn restart(&mut self) {
        self.is_restarting = true;
        for field in &mut self.fields {
            field.revision += 1;
            match &mut field.state {
                State::Simulated(simulation) => simulation.reached = None,
                State::Painted(painting) => painting.recipe = None,
                State::Drawn(drawn_from) => **drawn_from = None,
            }
        }
    }

    /// Whether any paint has yet to be folded in.
    pub fn is_behind(&self) -> bool {
        self.iter().any(|field| matches!(&field.state, State::Painted(painting) if !painting.waiting.is_empty()))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Field> {
        self.fields.iter()
    }

    /// Each field's name, with a number that rises whenever its texels may have changed.
    pub fn revisions(&self) -> impl Iterator<Item = (&str, u64)> {
        self.iter().map(|field| (field.spec.name.as_str(), field.revision))
    }

    pub fn named(&self, name: &str) -> Option<&Field> {
        self.iter().rfind(|field| field.spec.name == name)
    }

    /// What a program reads by a name: its own field if it makes one, or else the last in the stack.
    pub fn read_by(&self, program: &Program, name: &str) -> wgpu::TextureView {
        let is_own =
            |field: &&Field| field.spec.name == name && program.members.iter().any(|member| member.id == field.owner);
        self.iter().rfind(is_own).or(self.named(name)).map_or(&self.blank, |field| &field.shown).view.clone()
    }

    /// Brings every field to the frame's tick: paint first, then simulations in step with one another, then drawings.
    pub fn update(&mut self, context: &Context, textures: &mut Textures, instances: &InstancePass) {
        let Context { frame, fixed, .. } = *context;
        if self.fields.is_empty() {
            return;
        }
        let steps = self.steps.clone();
        let mut stepper = Stepper::new(context, &steps);
        // A simulation can read a mean or a drawn field as the last frame left it.
        if std::mem::take(&mut self.is_restarting) {
            self.fields.iter().for_each(|field| clear(&mut stepper.encoder, &field.shown));
        }
        let mut runs = Vec::new();
        for Field { owner, spec, state, scratch, shown, revision, .. } in &mut self.fields {
            let Some(hook) = context.owned_by(Role::Simulate, owner) else { continue };
            match (state, spec.filling) {
                (State::Painted(painting), _) => {
                    painting.follow(&mut stepper, FoldKey::of(hook, context, textures));
                    let has_changed = painting.update(&mut stepper, hook, spec, scratch, shown);
                    *revision += u64::from(has_changed);
                }
                (State::Simulated(simulation), Filling::Simulated { replay }) => {
                    let run = simulation.plan(frame, replay);
                    if run.is_from_nothing {
                        clear(&mut stepper.encoder, shown);
                    }
                    *revision += u64::from(run.is_from_nothing || run.first <= frame.tick);
                    runs.push((Route { hook, from: &simulation.from_shown, scratch, to: shown }, run));
                }
                _ => {}
            }
        }
        for tick in runs.iter().map(|(_, run)| run.first).min().unwrap_or(i64::MAX)..=frame.tick {
            for (route, run) in runs.iter().filter(|(_, run)| run.first <= tick) {
                stepper.run_one(route, run.step(frame, tick));
            }
        }
        let encoder = &mut stepper.encoder;
        for index in 0..self.fields.len() {
            self.draw_if_stale(index, context, encoder, instances);
            let field = &mut self.fields[index];
            let wants_mean = |program: &Program| {
                program.fields.contains(&field.spec.name)
                    && program.members.iter().any(|member| member.technique.needs.means)
            };
            if field.mean_revision != Some(field.revision) && context.pipelines.programs().any(wants_mean) {
                field.mean_revision = Some(field.revision);
                fixed.run(encoder, "engine_mean_across", &field.scratch, &field.row_means.view);
                fixed.run(encoder, "engine_mean_down", &field.row_means, &field.mean.view);
                copy(encoder, &field.mean, &field.shown, field.spec.size);
            }
        }
        stepper.submit();
    }

    /// Fills a field from its technique's instances, if it is one of those and they may have changed.
    fn draw_if_stale(&mut self, index: usize, context: &Context, encoder: &mut Encoder, instances: &InstancePass) {
        let Field { owner, spec, state: State::Drawn(_), .. } = &self.fields[index] else { return };
        let Some(drawing) = context.owned_by(Role::Draw, owner) else { return };
        let needs = &drawing.owner().technique.needs;
        let views = context.view_bytes;
        let view = if needs.camera || needs.to_eye || needs.lamps { &views.from_sun } else { &views.from_nowhere };
        let is_own = |program: &Program| program.role == Role::Draw && program.members[0].id == *owner;
        let others = self.revisions().filter(|(name, _)| *name != spec.name);
        let key = DrawKey::of(context, view, others, is_own);
        let field = &mut self.fields[index];
        if let State::Drawn(drawn_from) = &mut field.state
            && drawn_from.replace(key) != **drawn_from
        {
            instances.draw(&mut encoder.begin_flat("fields", &field.scratch.view), drawing, &context.views.from_sun);
            copy(encoder, &field.scratch, &field.shown, 0);
            field.revision += 1;
        }
    }

    /// Draws what the probed `simulate` hook records in its next step.
    pub fn probe(&self, context: &Context, target: &wgpu::TextureView) {
        let mut stepper = Stepper::new(context, &self.steps);
        let Frame { scene, tick, .. } = *context.frame;
        let next_step = DabUniform::at_tick(tick + 1, scene.strokes.dab_at(tick));
        for Field { owner, state, scratch, shown, .. } in &self.fields {
            let from = match state {
                State::Simulated(simulation) => &simulation.from_shown,
                State::Painted(painting) => &painting.from_folded,
                State::Drawn(_) => continue,
            };
            if let Some(hook) = context.owned_by(Role::Simulate, owner) {
                stepper.probe(&Route { hook, from, scratch, to: shown }, target, next_step);
            }
        }
        stepper.submit();
    }
}

/// Copies all of one texture into another, from a row down.
fn copy(encoder: &mut Encoder, from: &Readable, to: &Readable, row: u32) {
    let origin = wgpu::Origin3d { y: row, ..wgpu::Origin3d::ZERO };
    let from = from.view.texture();
    let to = wgpu::TexelCopyTextureInfo { origin, ..to.view.texture().as_image_copy() };
    encoder.raw.copy_texture_to_texture(from.as_image_copy(), to, from.size());
}

fn clear(encoder: &mut Encoder, texture: &Readable) {
    encoder.begin_flat("fields", &texture.view);
}
