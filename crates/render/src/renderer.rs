//! The frame. Its passes run in a fixed order: fields, depth maps, culling, objects, water, probes, screen, display.
//!
//! A graph was rejected: the order never varies, and a list of calls can be read from top to bottom.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};
use scumble_scene::Scene;
use scumble_shader::{FieldSpec, Hook, Linked, Program, Role};

use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::readback::read_texture;
use crate::gpu::size_of_view;
use crate::passes::display::{DisplayPass, FIELD_VIEW, wipe_width};
use crate::passes::fields::{Field, Fields};
use crate::passes::guides::Guides;
use crate::passes::inspection::Inspector;
use crate::passes::instances::InstancePass;
use crate::passes::objects::probe_objects;
use crate::passes::spec_of;
use crate::passes::trial::TRIAL_SIDE;
use crate::resources::bindings::{Bindings, Inputs};
use crate::resources::context::Context;
use crate::resources::copies::Eye;
use crate::resources::globals::{ViewBytes, World};
use crate::resources::nodes::GpuNodes;
use crate::resources::programs::Cache;
use crate::resources::textures::Textures;
use crate::sized_passes::SizedPasses;
use crate::{Candidate, Display, Frame, Gpu, GpuError, Pipelines, Reading, RenderScene, Tally, Tile, Trial, View};

pub struct Renderer {
    gpu: Gpu,
    cache: Cache,
    pipelines: Option<Pipelines>,
    textures: Textures,
    world: World,
    nodes: Option<GpuNodes>,
    bindings: Option<Bindings>,
    fixed: FixedPasses,
    fields: Fields,
    instances: InstancePass,
    display: DisplayPass,
    sized: Option<SizedPasses>,
    sized_for_trials: Option<SizedPasses>,
    inspector: Option<Inspector>,
    guides: Option<Guides>,
    /// What the last frame displayed.
    displayed: Option<wgpu::BindGroup>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            cache: Cache::default(),
            pipelines: None,
            textures: Textures::default(),
            world: World::new(&gpu),
            nodes: None,
            bindings: None,
            fixed: FixedPasses::new(&gpu, scumble_shader::FIXED_PASSES, &FIELD_VIEW),
            fields: Fields::new(&gpu),
            instances: InstancePass::default(),
            display: DisplayPass::new(&gpu),
            sized: None,
            sized_for_trials: None,
            inspector: None,
            guides: None,
            displayed: None,
            gpu,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The pipelines that are drawing.
    pub fn pipelines(&self) -> Option<&Pipelines> {
        self.pipelines.as_ref()
    }

    /// Plans compiling the programs whose text is new. Nothing changes until [`Renderer::install`].
    pub fn compile(&mut self, linked: &Linked, scene: &RenderScene) -> Candidate {
        let culls_backs = self.follow(scene.geometry).will_cull_all(scene, &linked.paint);
        self.cache.compile(&self.gpu, &mut linked.programs().map(|program| (program, spec_of(program))), culls_backs)
    }

    /// Does a little of what the first frame of a scene would have to. Call it on each turn while pipelines compile.
    pub fn prepare(&mut self, scene: &Arc<Scene>) {
        let gpu = self.gpu.clone();
        self.follow(scene).prepare_some(&gpu);
    }

    /// Brings the nodes up to a scene, and drops whatever was made for another.
    fn follow(&mut self, scene: &Arc<Scene>) -> &GpuNodes {
        if self.nodes.take_if(|uploaded| !uploaded.scene.shares_base_with(scene)).is_some() {
            self.fields.restart();
            self.sized = None;
        }
        let nodes = self.nodes.get_or_insert_with(|| GpuNodes::new(&self.gpu, scene.clone()));
        if nodes.scene != *scene && nodes.change_to(&self.gpu, scene.clone()) {
            self.bindings = None;
        }
        nodes
    }

    /// Swaps in pipelines, and with them the layout of their parameters.
    pub fn install(&mut self, pipelines: Pipelines) {
        self.cache.keep(&pipelines);
        self.fields.fit(&self.gpu, &pipelines);
        self.instances.fit(&self.gpu, &pipelines);
        self.pipelines = Some(pipelines);
        self.bindings = None;
        self.displayed = None;
    }

    /// Draws nothing until pipelines are next installed.
    pub fn uninstall(&mut self) {
        self.pipelines = None;
    }

    /// The fields that the running techniques make, in stack order.
    pub fn fields(&self) -> impl Iterator<Item = &FieldSpec> {
        self.fields.iter().map(|field| &field.spec)
    }

    /// Makes the next frame work every field out afresh.
    pub fn restart_fields(&mut self) {
        self.fields.restart();
    }

    /// Makes the next frame draw the objects, even if they have not changed.
    pub fn forget_objects(&mut self) {
        self.sized.iter_mut().for_each(|sized| sized.kept_objects = Default::default());
    }

    /// Whether the last frame left some paint for the next.
    pub fn is_behind(&self) -> bool {
        self.fields.is_behind()
    }

    /// Whether the last frame was past the budget for layers, and left something out.
    pub fn is_cut_short(&self) -> bool {
        self.nodes.iter().any(|nodes| nodes.is_cut_short(Eye::Camera) || nodes.is_cut_short(Eye::Sun))
    }

    /// Draws sRGB bytes into a target of any size, whose format must not encode them again.
    /// Draws nothing until pipelines are installed.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        let size = size_of_view(target);
        let Some(view_bytes) = &self.upload(frame, frame.tile.unwrap_or(Tile::all_of(size))) else { return };
        let Self { pipelines: Some(pipelines), bindings: Some(bindings), .. } = self else { return };
        let Self { nodes: Some(nodes), sized: Some(sized), .. } = self else { return };
        let Self { gpu, fixed, fields, instances, .. } = self;
        let views = &sized.views;
        let context = &Context { gpu, frame, pipelines, bindings, nodes, views, view_bytes, fixed, probes: false };
        fields.update(context, &mut self.textures, instances);

        let Display { view, field_view, inspection, .. } = frame.display;
        let field = field_view.as_ref().and_then(|view| fields.named(&view.field));
        let can_probe = field.is_none() && *view == View::Final;
        let probing = pipelines.techniques().find(|member| can_probe && member.technique.probed.is_some());
        let is_inspecting = probing.is_some() || inspection.marks_not_finite;
        if is_inspecting || self.inspector.is_some() {
            let inspector = self.inspector.get_or_insert_with(|| Inspector::new(gpu));
            inspector.prepare(size, probing, inspection.range, field.is_some());
        }
        let probe = self.inspector.as_ref().and_then(|inspector| Some((inspector.hook()?, &inspector.targets)));

        let mut encoder = gpu.encoder("frame");
        let shown = if let Some(field) = field {
            self.display.show_field(context, &mut encoder, field, target);
            &field.shown
        } else {
            sized.shadows.run(context, &mut encoder, fields);
            // A probe of water reads a picture that screen hooks have since written over.
            if *view != View::Shadow && sized.kept_objects.are_stale(context, fields) || probe.is_some() {
                sized.depth.run(context, &mut encoder);
                instances.cull(context, &mut encoder);
                sized.objects.run(context, &mut encoder, instances, self.guides.as_ref());
            }
            if let Some((hook, targets)) = probe.filter(|(hook, _)| *hook != Hook::Screen) {
                probe_objects(context, &mut encoder, instances, targets);
                if hook == Hook::Simulate {
                    fields.probe(context, &targets.field);
                }
            }
            let probed = probe.map(|(_, targets)| &targets.picture);
            let picture = sized.screen.run(context, &mut encoder, &sized.objects.pictures, probed);
            let shown = if *view == View::Shadow { &sized.shadows.shadow } else { picture };
            DisplayPass::show(context, &mut encoder, shown, target);
            shown
        };
        // The shadow map has no alpha to hold a mark.
        let has_marks = is_inspecting && (field.is_some() || *view != View::Shadow);
        if let Some(inspector) = self.inspector.as_ref().filter(|_| has_marks) {
            inspector.overlay(&mut encoder, &shown.as_source, target, wipe_width(context, target).unwrap_or(size.x));
        }
        self.displayed = Some(shown.as_source.clone());
        gpu.submit(encoder);
    }

    /// Displays the last frame again, if it was the finished picture with nothing over it, and draws nothing else.
    pub fn display_again(&self, target: &wgpu::TextureView) {
        self.displayed.iter().for_each(|picture| self.fixed.run_now("engine_display", &[picture], target));
    }

    /// Runs a trial program once with its shared values, and once for each material that has its own.
    pub fn try_loops(&mut self, program: &Program, frame: &Frame) -> Trial {
        let Self { gpu, textures, world, fields, .. } = self;
        let candidate = self.cache.compile(gpu, &mut [(program, spec_of(program))].into_iter(), false);
        let tile = Tile::all_of(UVec2::splat(TRIAL_SIDE));
        let sized = &*self.sized_for_trials.get_or_insert_with(|| SizedPasses::new(gpu, textures, world, tile));
        // Loops over the picture's pixels should see the size that it really has.
        let real_size = self.sized.as_ref().map_or(UVec2::splat(1024), |real| real.sizes[1]);
        sized.views.write(gpu, frame, Tile::all_of(real_size));
        if program.members.iter().any(|member| member.technique.needs.height_map) {
            world.write_height_map(gpu, frame.scene.geometry.height_map());
        }
        Trial::begin(gpu, candidate, &sized.views, |pipelines| {
            let field = |program: &Program, name: &str| fields.read_by(program, name);
            let inputs = Inputs::gather(gpu, textures, &field, pipelines, frame.scene);
            sized.bind(gpu, pipelines, None, inputs)
        })
    }

    /// Lets the next trial of the same program go without compiling.
    pub fn keep(&mut self, pipelines: &Pipelines) {
        self.cache.keep(pipelines);
    }

    /// Reads a point of the last frame, from (0, 0) at the top left to (1, 1), if that frame was inspected or probed.
    pub fn read_at(&mut self, uv: Vec2) -> Option<impl Future<Output = Result<Reading, GpuError>> + use<>> {
        Some(self.inspector.as_ref()?.read(self.displayed.as_ref()?, uv))
    }

    /// A sample of what the last frame's probe recorded.
    pub fn sample_probe(&mut self) -> Option<impl Future<Output = Result<Vec<f64>, GpuError>> + use<>> {
        self.inspector.as_ref()?.sample(self.displayed.as_ref()?)
    }

    /// Makes whatever is missing or out of date, and writes the frame's values.
    fn upload(&mut self, frame: &Frame, tile: Tile) -> Option<ViewBytes> {
        let Frame { scene, display, .. } = *frame;
        self.follow(scene.geometry);
        let Self { gpu, textures, world, fields, pipelines: Some(pipelines), nodes: Some(nodes), .. } = self else {
            return None;
        };
        self.sized.take_if(|sized| sized.sizes != [tile.size, tile.whole]);
        let needs_groups = self.sized.is_none();
        let sized = self.sized.get_or_insert_with(|| SizedPasses::new(gpu, textures, world, tile));
        sized.screen.fit(gpu, tile, pipelines);
        textures.tidy();
        let inputs = Inputs::gather(gpu, textures, &|program, name| fields.read_by(program, name), pipelines, scene);
        let (view_bytes, views @ [clip_from_world, _]) = sized.views.write(gpu, frame, tile);
        let painter = pipelines.programs().find(|program| program.role == Role::Color)?;
        nodes.cull(gpu, frame, painter, views, tile.whole.x as f32 / tile.whole.y as f32);
        nodes.write_materials(gpu, &scene.materials);
        if !display.ghosts.is_empty() || View::GUIDES.contains(&display.view) || self.guides.is_some() {
            self.guides.get_or_insert_with(|| Guides::new(gpu)).upload(gpu, &display.ghosts);
        }
        let running: Vec<_> = pipelines.techniques().map(|member| &*member.technique).collect();
        world.write(gpu, frame, &running, clip_from_world);
        self.instances.plan(gpu, frame, pipelines, nodes, clip_from_world);
        nodes.write_nodes(gpu, frame, pipelines);
        match self.bindings.as_mut().filter(|bindings| !needs_groups && bindings.can_take(&inputs)) {
            Some(bindings) => bindings.update(gpu, inputs),
            None => self.bindings = Some(sized.bind(gpu, pipelines, Some(nodes), inputs)),
        }
        Some(view_bytes)
    }

    /// A field's texels as the last frame left them, in rows from the least Z.
    pub async fn read_field(&mut self, name: &str) -> Result<Option<Vec<Vec4>>, GpuError> {
        let Some(Field { spec, shown, .. }) = self.fields.named(name) else { return Ok(None) };
        let format = wgpu::TextureFormat::Rgba32Float;
        let copy = self.gpu.target(name, UVec2::splat(spec.size), format, 1, wgpu::TextureUsages::COPY_SRC);
        self.fixed.run_now("engine_copy", &[&shown.as_source], &copy);
        Ok(Some(read_texture(&self.gpu, copy.texture()).await?))
    }

    /// Starts counting what is drawn, until [`Renderer::finish_tally`].
    pub fn start_tally(&self) {
        self.gpu.counter().start(&self.gpu);
    }

    /// Instances that the GPU culled are counted for the last frame alone.
    pub async fn finish_tally(&self) -> Result<Tally, GpuError> {
        let mut tally = self.gpu.counter().finish(&self.gpu).await?;
        tally.triangles += self.instances.indirect_triangles(&self.gpu).await?;
        Ok(tally)
    }
}
