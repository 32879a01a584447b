//! Folds strokes into a painted field, keeping checkpoints so that undo need not start from the first stroke.

use std::collections::VecDeque;

use glam::{UVec2, Vec3};
use scumble_scene::{Strokes, TICK_RATE};
use scumble_shader::{FieldSpec, Member};

use super::copy;
use super::stepper::{Route, Stepper, stepping_from};
use super::tiles::Tiles;
use crate::gpu::readable::{Readable, as_source};
use crate::gpu::size_of_view;
use crate::resources::bindings::Bound;
use crate::resources::context::Context;
use crate::resources::programs::Pipeline;
use crate::resources::textures::Textures;
use crate::resources::uniforms::DabUniform;
use crate::{Gpu, use_of_slot};

const STEPS_A_CHECKPOINT: usize = 240;
const MAX_CHECKPOINTS: usize = 6;
/// How many steps are sorted into tiles at once, which bounds the memory that it takes.
const MOST_SORTED: usize = 2048;
/// No pause counts as longer than this many ticks.
const LONGEST_PAUSE: i64 = 3600;

/// How far a fold has got.
#[derive(Clone, Default)]
struct Progress {
    strokes: Strokes,
    last_tick: Option<i64>,
    steps: usize,
}

impl Progress {
    /// A step with the brush up that lasts until a tick.
    fn pause_until(&self, tick: i64) -> DabUniform {
        // After time is wound back, the field waits for it to catch up.
        let ticks = self.last_tick.map_or(LONGEST_PAUSE, |last| (tick - last).clamp(0, LONGEST_PAUSE));
        let dt = (ticks as f64 / TICK_RATE) as f32;
        let flags = if self.last_tick.is_none() { DabUniform::IS_FIRST } else { 0 };
        DabUniform { dt, flags, ..DabUniform::at_tick(tick, None) }
    }
}

/// Everything besides strokes that a fold depends on: the code, and the values and textures that it reads.
#[derive(PartialEq)]
pub struct FoldKey {
    pipeline: Pipeline,
    values: Vec<Vec<f64>>,
    /// The last is the picture that the field starts as.
    textures: Vec<wgpu::TextureView>,
}

impl FoldKey {
    pub fn of(hook: Bound, context: &Context, textures: &mut Textures) -> Self {
        let Context { gpu, frame, .. } = *context;
        let Member { id, technique, .. } = hook.owner();
        let tuning = frame.scene.tuning(id);
        let values = technique.needs.simulated_params.iter().map(|&index| tuning.value(&technique.params[index], None));
        let header = &technique.header;
        let view = |slot| textures.named(gpu, frame.scene, tuning.texture(slot, None), use_of_slot(header, slot));
        let textures = header.slots().map(view).collect();
        Self { pipeline: hook.compiled.pipeline.clone(), values: values.collect(), textures }
    }
}

pub struct Painting {
    /// As the last dab left it. What others read is this, aged to the present.
    folded: Readable,
    pub from_folded: wgpu::BindGroup,
    progress: Progress,
    /// The steps that `progress` counts, and that have yet to be folded.
    pub waiting: VecDeque<DabUniform>,
    checkpoints: Vec<(Progress, Readable)>,
    pub recipe: Option<FoldKey>,
    /// The pause that the shown field was last aged by.
    aged_by: Option<f32>,
}

impl Painting {
    pub fn new(gpu: &Gpu, steps: &wgpu::Buffer, size: u32) -> Self {
        let folded = Readable::new(gpu, "folded strokes", UVec2::splat(size), gpu.field_format);
        let from_folded = stepping_from(gpu, steps, &folded);
        Self {
            folded,
            from_folded,
            progress: Progress::default(),
            waiting: VecDeque::new(),
            checkpoints: Vec::new(),
            recipe: None,
            aged_by: None,
        }
    }

    /// Brings `shown` up to date, or as near as the frame's limits allow, and returns whether it changed.
    pub fn update(
        &mut self,
        stepper: &mut Stepper,
        hook: Bound,
        spec: &FieldSpec,
        scratch: &Readable,
        shown: &Readable,
    ) -> bool {
        let frame = stepper.context.frame;
        let strokes = frame.scene.strokes;
        let mut steps = Vec::new();
        let added = strokes.since(&self.progress.strokes).unwrap_or_default();
        for dab in added.into_iter().filter(|dab| dab.brush.channels != Vec3::ZERO) {
            if self.progress.last_tick != Some(dab.tick - 1) {
                steps.push(self.progress.pause_until(dab.tick - 1));
            }
            steps.push(DabUniform::at_tick(dab.tick, Some(dab)));
            self.progress.last_tick = Some(dab.tick);
        }
        self.progress.strokes = strokes.clone();
        self.progress.steps += steps.len();
        self.waiting.extend(steps);
        let tiles = Tiles { side: spec.size, area: frame.scene.geometry.area, reach: spec.reach };
        let route = Route { hook, from: &self.from_folded, scratch, to: &self.folded };
        let mut left = frame.limits.most_dabs as f32;
        let mut has_folded = false;
        while left > 0.0 && !self.waiting.is_empty() {
            let fits = |step: &&DabUniform| {
                let has_room = left > 0.0;
                left -= tiles.share_of(step);
                has_room
            };
            let count = self.waiting.iter().take(MOST_SORTED).take_while(fits).count();
            stepper.run(&route, &tiles.patches(self.waiting.drain(..count).collect()));
            has_folded = true;
        }

        let pause = self.progress.pause_until(frame.tick);
        let has_changed = self.aged_by.replace(pause.dt) != Some(pause.dt) || has_folded;
        if has_changed {
            stepper.run_one(&Route { to: shown, ..route }, pause);
        }
        self.keep_checkpoint(stepper);
        has_changed
    }

    /// If what was folded no longer holds, goes back to the latest checkpoint that does, or to the start.
    pub fn follow(&mut self, stepper: &mut Stepper, recipe: FoldKey) {
        let Context { gpu, frame, fixed, .. } = *stepper.context;
        let strokes = frame.scene.strokes;
        let is_same = self.recipe.as_ref() == Some(&recipe);
        if is_same && strokes.since(&self.progress.strokes).is_some() {
            return;
        }
        self.checkpoints.retain(|(progress, _)| is_same && strokes.since(&progress.strokes).is_some());
        if let Some((_, kept)) = self.checkpoints.last() {
            copy(&mut stepper.encoder, kept, &self.folded, 0);
        } else if let Some(start) = recipe.textures.last() {
            let source = as_source(gpu, start);
            fixed.run_with(&mut stepper.encoder, "engine_stretch", &[&source], &self.folded.view, None);
        }
        self.recipe = Some(recipe);
        self.progress = self.checkpoints.last().map(|(progress, _)| progress.clone()).unwrap_or_default();
        self.aged_by = None;
        self.waiting.clear();
    }

    fn keep_checkpoint(&mut self, stepper: &mut Stepper) {
        let due = self.checkpoints.last().map_or(0, |(kept, _)| kept.steps) + STEPS_A_CHECKPOINT;
        if self.progress.steps < due || !self.waiting.is_empty() {
            return;
        }
        let gpu = stepper.context.gpu;
        let size = size_of_view(&self.folded.view);
        let oldest = (self.checkpoints.len() == MAX_CHECKPOINTS).then(|| self.checkpoints.remove(0).1);
        let kept = oldest.unwrap_or_else(|| Readable::new(gpu, "checkpoint", size, gpu.field_format));
        copy(&mut stepper.encoder, &self.folded, &kept, 0);
        self.checkpoints.push((self.progress.clone(), kept));
    }
}
