//! The frame. Its passes run in a fixed order: fields, depth maps, culling, objects, water, probes, screen, display.
//!
//! A graph was rejected: the order never varies, and a list of calls can be read from top to bottom.

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2};
use scumble_scene::{Document, Moment, Pose, TICK_RATE, Triggered};
use scumble_shader::{FieldSpec, Hook, Linked, Member, Role};

use crate::bindings::{Bindings, Inputs};
use crate::casting::Casting;
use crate::compile::{Cache, Candidate, Pipelines};
use crate::copies::Eye;
use crate::fields::{Field, Fields};
use crate::fixed_passes::FixedPasses;
use crate::gpu_stage::GpuStage;
use crate::guides::{Ghost, Guides};
use crate::inspection::Inspector;
use crate::instances::{Culling, Instances, may_be_seen};
use crate::layouts::Layouts;
use crate::passes::Passes;
use crate::readback::{read_buffer, read_texture};
use crate::targets::Targets;
use crate::textures::Textures;
use crate::uniforms::FieldViewUniform;
use crate::world::World;
use crate::{FieldView, Gpu, GpuError, Inspection, Reading, Tally, Tile, View};

/// Everything that one picture depends on.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub document: &'a Document,
    pub poses: &'a [Pose],
    pub moment: Moment,
    /// The latest tick, and the seconds since it.
    pub tick: i64,
    pub since_tick: f32,
    /// Where the pointer is on the world while it is not down.
    pub hover: Option<Vec3>,
    pub ghosts: &'a [Ghost],
    pub view: View,
    /// Shown in place of `view`, if that field exists.
    pub field_view: Option<&'a FieldView>,
    pub culling: Culling,
    pub inspection: Inspection,
    /// If it is one side of a comparison, the share of the target's width that it covers, from the left.
    pub wipe: Option<f32>,
    /// If the target holds only part of the picture, which part.
    pub tile: Option<Tile>,
}

impl Frame<'_> {
    pub(crate) fn triggered(&self) -> Vec<Triggered> {
        self.document.triggered(self.tick as f64 / TICK_RATE + f64::from(self.since_tick))
    }
}

pub struct Renderer {
    /// The share of a thick scatter of instances, such as grass, that is drawn.
    pub density: f32,
    /// How many steps of paint one frame may fold in. The rest wait for later frames.
    pub most_dabs: usize,
    /// Whether a frame leaves out what would cover the picture too many times over.
    pub limits_layers: bool,
    pub(crate) gpu: Gpu,
    pub(crate) layouts: Layouts,
    pub(crate) textures: Textures,
    fixed: FixedPasses,
    pub(crate) cache: Cache,
    pub(crate) world: World,
    pub(crate) fields: Fields,
    field_view: (wgpu::Buffer, wgpu::BindGroup),
    instances: Vec<Instances>,
    pipelines: Option<Pipelines>,
    stage: Option<GpuStage>,
    pub(crate) targets: Option<Targets>,
    bindings: Option<Bindings>,
    pub(crate) trial_targets: Option<Targets>,
    inspector: Option<Inspector>,
    guides: Option<Guides>,
    /// What the last frame displayed.
    displayed: Option<wgpu::BindGroup>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let layouts = Layouts::new(&gpu);
        let view_buffer = gpu.buffer("field view", size_of::<FieldViewUniform>(), wgpu::BufferUsages::UNIFORM);
        let view_group = gpu.bind_group("field view", &layouts.uniform, [(0, view_buffer.as_entire_binding())]);
        Self {
            density: 1.0,
            most_dabs: usize::MAX,
            limits_layers: false,
            fixed: FixedPasses::new(&gpu, scumble_shader::fixed_passes(), &layouts, &layouts.uniform),
            world: World::new(&gpu),
            fields: Fields::new(&gpu, &layouts),
            field_view: (view_buffer, view_group),
            gpu,
            layouts,
            textures: Textures::default(),
            cache: Cache::default(),
            instances: Vec::new(),
            pipelines: None,
            stage: None,
            targets: None,
            bindings: None,
            trial_targets: None,
            inspector: None,
            guides: None,
            displayed: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The pipelines that are drawing.
    pub fn pipelines(&self) -> Option<&Pipelines> {
        self.pipelines.as_ref()
    }

    /// Starts compiling the programs whose text is new. Nothing changes until [`Renderer::install`].
    pub fn compile(&self, linked: &Linked) -> Candidate {
        self.cache.compile(&self.gpu, &self.layouts, &mut linked.programs())
    }

    /// Swaps in pipelines, and with them the layout of their parameters.
    pub fn install(&mut self, pipelines: Pipelines) {
        self.cache.keep(&pipelines);
        self.fields.fit(&self.gpu, &self.layouts, &pipelines);
        let mut old = std::mem::take(&mut self.instances);
        let made = drawers(&pipelines)
            .filter_map(|member| Instances::for_technique(&self.gpu, &self.layouts, member, &mut old));
        self.instances = made.collect();
        (self.pipelines, self.bindings, self.displayed) = (Some(pipelines), None, None);
    }

    /// Draws nothing until pipelines are next installed.
    pub fn uninstall(&mut self) {
        self.pipelines = None;
    }

    /// The fields that the running techniques make, in stack order.
    pub fn fields(&self) -> impl Iterator<Item = &FieldSpec> {
        self.fields.iter().map(|field| &field.spec)
    }

    /// A generated texture, which is made only once.
    pub fn generated(&mut self, name: &str) -> Option<std::sync::Arc<scumble_geometry::Image>> {
        self.textures.generate(name)
    }

    /// Makes the next frame work every field out afresh.
    pub fn restart_fields(&mut self) {
        self.fields.restart();
    }

    /// Whether the last frame left some paint for the next.
    pub fn is_behind(&self) -> bool {
        self.fields.is_behind()
    }

    /// Whether the last frame was past the budget for layers, and left something out.
    pub fn is_cut_short(&self) -> bool {
        self.stage.iter().any(|stage| stage.is_cut_short(Eye::Camera) || stage.is_cut_short(Eye::Sun))
    }

    /// Draws sRGB bytes into a target of any size, whose format must not encode them again.
    /// Draws nothing until pipelines are installed.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        let size = uvec2(target.texture().width(), target.texture().height());
        let casting = self.upload(frame, frame.tile.unwrap_or(Tile::all_of(size)));
        let Self {
            pipelines: Some(pipelines),
            bindings: Some(bindings),
            stage: Some(stage),
            targets: Some(targets),
            ..
        } = self
        else {
            return;
        };
        let (gpu, fixed) = (&self.gpu, &mut self.fixed);
        let layouts = &self.layouts;
        let passes = Passes {
            frame,
            pipelines,
            gpu,
            layouts,
            bindings,
            stage,
            instances: &self.instances,
            targets,
            guides: self.guides.as_ref(),
            probes: false,
        };
        self.fields.update(fixed, &mut self.textures, &passes, self.most_dabs);

        let casting = casting.map(|casting| casting.with_fields(pipelines, &self.fields));

        let field = frame.field_view.and_then(|view| Some((view, self.fields.named(&view.field)?)));
        let probing = pipelines
            .techniques()
            .find(|member| member.technique.probed.is_some() && field.is_none() && frame.view == View::Final);
        let is_inspecting = probing.is_some() || frame.inspection.marks_not_finite;
        if is_inspecting || self.inspector.is_some() {
            let inspector = self.inspector.get_or_insert_with(|| Inspector::new(gpu, &self.layouts));
            inspector.prepare(gpu, &self.layouts, size, probing, frame.inspection.range, field.is_some());
        }
        let probe = self.inspector.as_ref().and_then(|inspector| Some((inspector.hook()?, &inspector.targets)));

        let (mut encoder, width) =
            (gpu.encoder("frame"), frame.wipe.map(|share| (share.clamp(0.0, 1.0) * size.x as f32).round() as u32));
        let shown = if let Some((view, field)) = field {
            let (buffer, group) = &self.field_view;
            let channel = view.channel.and_then(|channel| Vec4::AXES.get(channel).copied()).unwrap_or_default();
            let uniform =
                FieldViewUniform { channel, picture_size: size.as_vec2(), range: field.spec.range, padding: 0.0 };
            gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniform));
            fixed.run_with(&mut encoder, "engine_display_field", &[&field.shown.as_source, group], target, width);
            &field.shown
        } else {
            if casting != targets.maps.drawn_from {
                passes.cast_shadows(&mut encoder);
                passes.map_contacts(&mut encoder, fixed);
            }
            passes.draw_readable_depth(&mut encoder);
            passes.cull_instances(&mut encoder);
            passes.paint(&mut encoder);
            if let Some((hook, targets)) = probe.filter(|(hook, _)| *hook != Hook::Screen) {
                passes.probe_objects(&mut encoder, targets);
                (hook == Hook::Simulate).then(|| self.fields.probe(gpu, &passes, &targets.field));
            }
            let picture = passes.run_screen_chain(&mut encoder, probe.map(|(_, targets)| targets));
            let (display, shown) = match frame.view {
                View::Final | View::Albedo | View::ShadowAlbedo | View::Picking | View::Zones => {
                    ("engine_display", picture)
                }
                View::Shadow => ("engine_display_depth", &targets.maps.shadow),
                _ => ("engine_display_data", picture),
            };
            fixed.run_with(&mut encoder, display, &[&shown.as_source], target, width);
            shown
        };
        // The shadow map has no alpha to hold a mark.
        if let Some(inspector) =
            self.inspector.as_mut().filter(|_| is_inspecting && (field.is_some() || frame.view != View::Shadow))
        {
            inspector.overlay(&mut encoder, &shown.as_source, target, width.unwrap_or(size.x));
        }
        self.displayed = Some(shown.as_source.clone());
        if field.is_none() {
            targets.maps.drawn_from = casting;
        }
        gpu.queue.submit([encoder.finish()]);
    }

    /// Reads a point of the last frame, from (0, 0) at the top left to (1, 1), if that frame was inspected or probed.
    pub fn read_at(&mut self, uv: Vec2) -> Option<impl Future<Output = Result<Reading, GpuError>> + use<>> {
        Some(self.inspector.as_mut()?.read(&self.gpu, self.displayed.as_ref()?, uv))
    }

    /// A sample of what the last frame's probe recorded.
    pub fn sample_probe(&mut self) -> Option<impl Future<Output = Result<Vec<f64>, GpuError>> + use<>> {
        self.inspector.as_mut()?.sample(&self.gpu, self.displayed.as_ref()?)
    }

    /// Makes whatever is missing or out of date, and writes the frame's values.
    fn upload(&mut self, frame: &Frame, tile: Tile) -> Option<Casting> {
        let Self { gpu, layouts, textures, world, fields, pipelines: Some(pipelines), .. } = self else { return None };
        let document = frame.document;
        if self.stage.take_if(|uploaded| !uploaded.stage.matches_but_for_rooms(document.stage())).is_some() {
            fields.restart();
            self.targets = None;
        }
        self.targets.take_if(|targets| (targets.size, targets.whole) != (tile.size, tile.whole));
        let mut is_stale = self.targets.is_none();
        let stage = self.stage.get_or_insert_with(|| GpuStage::new(gpu, layouts, document.stage().clone()));
        let targets = self.targets.get_or_insert_with(|| Targets::new(gpu, layouts, textures, world, tile));
        if &stage.stage != document.stage() {
            is_stale |= stage.change_to(gpu, layouts, document.stage().clone());
            targets.maps.drawn_from = None;
        }
        targets.fit_scratch(gpu, layouts, pipelines);
        textures.tidy();
        let inputs = Inputs::gather(gpu, textures, fields, pipelines, document);
        let (written, views) = targets.maps.write_frame(gpu, frame, tile);
        stage.copies.cull(gpu, document, views, frame.culling);
        let had_every_shadow = !stage.is_cut_short(Eye::Sun);
        for (eye, view) in [Eye::Camera, Eye::Sun].into_iter().zip(views) {
            stage.limit_layers(frame, eye, self.limits_layers.then_some(view));
        }
        targets.maps.drawn_from.take_if(|_| had_every_shadow == stage.is_cut_short(Eye::Sun));
        if !frame.ghosts.is_empty() || View::GUIDES.contains(&frame.view) || self.guides.is_some() {
            self.guides.get_or_insert_with(|| Guides::new(gpu, layouts)).upload(gpu, frame.ghosts);
        }
        let uniforms = [written, stage.write_objects(gpu, frame, pipelines)];
        let casting = Casting::of(frame, pipelines, &inputs, uniforms);
        self.bindings.take_if(|bindings| is_stale || !bindings.try_update(gpu, &inputs));
        self.bindings.get_or_insert_with(|| Bindings::new(gpu, pipelines, Some(stage), targets, inputs));

        stage.write_materials(gpu, document);
        if pipelines.techniques().any(|member| member.technique.needs.survey) {
            world.write_survey(gpu, document.stage());
        }
        if pipelines.techniques().any(|member| member.technique.is_continuous) {
            world.write_recent_dabs(gpu, frame);
        }
        let [clip_from_world, _] = views;
        if pipelines.techniques().any(|member| member.technique.needs.lamps) {
            world.write_lamps(gpu, frame, clip_from_world);
        }
        let triggered = frame.triggered();
        if pipelines.techniques().any(|member| member.technique.needs.triggers) {
            world.write_triggers(gpu, &triggered);
        }
        for (instances, member) in self.instances.iter_mut().zip(drawers(pipelines)) {
            if member.technique.needs.waits && triggered.is_empty() {
                instances.plan_none();
                continue;
            }
            let sees = |chunk: usize, reach: f32| may_be_seen(stage.chunk(chunk).grown(reach), clip_from_world);
            instances.plan(gpu, member, document, (frame.culling, self.density), sees);
        }
        casting
    }

    /// A field's texels as the last frame left them, in rows from the least Z.
    pub async fn read_field(&mut self, name: &str) -> Result<Option<Vec<Vec4>>, GpuError> {
        let Some(Field { spec, shown, .. }) = self.fields.named(name) else { return Ok(None) };
        let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::COPY_SRC);
        let (copy, mut encoder) =
            (self.gpu.target(name, UVec2::splat(spec.size), format, 1, usage), self.gpu.encoder(name));
        self.fixed.run(&mut encoder, "engine_copy", shown, &copy);
        self.gpu.queue.submit([encoder.finish()]);
        Ok(Some(read_texture(&self.gpu, copy.texture()).await?))
    }

    /// How many buffers have had to be made for rooms.
    pub fn pooled_buffers(&self) -> usize {
        self.stage.as_ref().map_or(0, |stage| stage.pool.made)
    }

    /// Starts counting what is drawn, until [`Renderer::finish_tally`].
    pub fn start_tally(&self) {
        self.gpu.counter().start(&self.gpu);
    }

    /// Instances that the GPU culled are counted for the last frame alone.
    pub async fn finish_tally(&self) -> Result<Tally, GpuError> {
        let mut tally = self.gpu.counter().finish(&self.gpu).await?;
        for instances in self.instances.iter().filter(|instances| instances.drawn().is_err()) {
            let count = self.instances_drawn(&instances.owner).await?;
            tally.triangles += u64::from(count) * u64::from(instances.triangles_each());
        }
        Ok(tally)
    }

    /// How many of a technique's instances the last frame drew, after culling.
    pub async fn instances_drawn(&self, id: &str) -> Result<u32, GpuError> {
        match self.instances.iter().find(|instances| instances.owner == id).map_or(Ok(0), Instances::drawn) {
            Ok(count) => Ok(count),
            Err(arguments) => {
                let copy = |encoder: &mut wgpu::CommandEncoder, to: &wgpu::Buffer| {
                    encoder.copy_buffer_to_buffer(arguments, 4, to, 0, 4)
                };
                Ok(bytemuck::pod_read_unaligned(&read_buffer(&self.gpu, 4, &copy).await?))
            }
        }
    }
}

/// The techniques that draw instances, in stack order.
fn drawers(pipelines: &Pipelines) -> impl Iterator<Item = &Member> {
    pipelines.programs().filter(|program| program.role == Role::Draw).map(|program| &program.members[0])
}
