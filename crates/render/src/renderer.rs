//! The frame. Its passes run in a fixed order: depth maps, objects, the screen chain, display.
//!
//! A graph was rejected: the order never varies, and a list of calls can be read from top to bottom.

use glam::uvec2;
use scumble_scene::{Document, Kind, Moment, Pose};
use scumble_shader::Linked;
use wgpu::CommandEncoder;

use crate::bindings::{Bindings, Inputs};
use crate::compile::{Cache, Candidate, Pipelines};
use crate::depth_maps::DepthMaps;
use crate::fixed_passes::FixedPasses;
use crate::gpu_stage::GpuStage;
use crate::layouts::Layouts;
use crate::pass::{begin_objects, cover};
use crate::targets::{Readable, Targets};
use crate::textures::Textures;
use crate::{Gpu, View};

/// Places in [`Pipelines`] and [`Bindings`]. Screen programs follow.
const CAST: usize = 0;
const PAINT: usize = 1;

/// Everything that one picture depends on.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub document: &'a Document,
    pub poses: &'a [Pose],
    pub moment: Moment,
    pub view: View,
}

pub struct Renderer {
    gpu: Gpu,
    layouts: Layouts,
    textures: Textures,
    fixed: FixedPasses,
    cache: Cache,
    pipelines: Option<Pipelines>,
    stage: Option<GpuStage>,
    targets: Option<Targets>,
    bindings: Option<Bindings>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let layouts = Layouts::new(&gpu);
        Self {
            fixed: FixedPasses::new(&gpu, &layouts),
            gpu,
            layouts,
            textures: Textures::default(),
            cache: Cache::default(),
            pipelines: None,
            stage: None,
            targets: None,
            bindings: None,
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
        self.cache.compile(&self.gpu, &self.layouts, linked)
    }

    /// Swaps in pipelines, and with them the layout of their parameters.
    pub fn install(&mut self, pipelines: Pipelines) {
        self.cache.keep(&pipelines);
        (self.pipelines, self.bindings) = (Some(pipelines), None);
    }

    /// Draws sRGB bytes into a target of any size, whose format must not encode them again.
    /// Draws nothing until pipelines are installed.
    pub fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) {
        let Self { gpu, layouts, textures, fixed, pipelines: Some(pipelines), .. } = self else { return };
        let size = uvec2(target.texture().width(), target.texture().height());
        let stale_stage = self.stage.take_if(|uploaded| &uploaded.stage != frame.document.stage());
        let stale_targets = self.targets.take_if(|targets| targets.size != size);
        let is_stale = stale_stage.is_some() || stale_targets.is_some();
        let stage = self.stage.get_or_insert_with(|| GpuStage::new(gpu, layouts, frame.document.stage().clone()));
        let targets = self.targets.get_or_insert_with(|| Targets::new(gpu, layouts, textures, size));
        let maps = &targets.maps;
        let inputs = Inputs::gather(gpu, textures, pipelines, frame.document);
        self.bindings.take_if(|bindings| is_stale || !bindings.try_update(gpu, &inputs));
        let bindings =
            self.bindings.get_or_insert_with(|| Bindings::new(gpu, textures, pipelines, stage, targets, inputs));
        maps.write_frame(gpu, frame, size);
        stage.write_objects(gpu, frame.poses, &pipelines.0[PAINT].program, &pipelines.0[CAST].program);

        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });
        let passes = Passes { frame, pipelines, bindings, stage, maps, targets };
        passes.cast_shadows(&mut encoder);
        passes.map_contacts(&mut encoder, fixed);
        passes.paint_objects(&mut encoder);
        let picture = passes.run_screen_chain(&mut encoder);
        match frame.view {
            View::Final | View::Albedo | View::ShadowAlbedo => {
                fixed.run(&mut encoder, "engine_display", picture, target)
            }
            View::Shadow => fixed.run(&mut encoder, "engine_display_depth", &maps.shadow, target),
            _ => fixed.run(&mut encoder, "engine_display_data", picture, target),
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

/// What the passes of one frame share.
struct Passes<'a> {
    frame: &'a Frame<'a>,
    pipelines: &'a Pipelines,
    bindings: &'a Bindings,
    stage: &'a GpuStage,
    maps: &'a DepthMaps,
    targets: &'a Targets,
}

impl Passes<'_> {
    fn cast_shadows(&self, encoder: &mut CommandEncoder) {
        let pass = begin_objects(encoder, "shadow map", &[], &self.maps.shadow.view);
        self.draw_objects(pass, CAST, &self.maps.from_sun, Kind::casts_shadow);
    }

    fn map_contacts(&self, encoder: &mut CommandEncoder, fixed: &mut FixedPasses) {
        let DepthMaps { below, half_blurred, contacts, from_below, .. } = self.maps;
        let pass = begin_objects(encoder, "depth from below", &[], &below.view);
        self.draw_objects(pass, CAST, from_below, |kind| matches!(kind, Kind::Prop | Kind::Scenery));
        fixed.run(encoder, "engine_blur_across", below, &half_blurred.view);
        fixed.run(encoder, "engine_blur_down", half_blurred, &contacts.view);
    }

    fn paint_objects(&self, encoder: &mut CommandEncoder) {
        let [r, g, b] = self.stage.stage.backdrop.as_dvec3().to_array();
        let color = wgpu::RenderPassColorAttachment {
            view: &self.targets.samples,
            depth_slice: None,
            resolve_target: Some(&self.targets.pictures[0].view),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                store: wgpu::StoreOp::Discard,
            },
        };
        let pass = begin_objects(encoder, "objects", &[Some(color)], &self.targets.depth);
        self.draw_objects(pass, PAINT, &self.maps.from_camera, |kind| kind != Kind::Shadow);
    }

    /// Returns the finished picture. Views other than the final one skip the chain.
    fn run_screen_chain(&self, encoder: &mut CommandEncoder) -> &Readable {
        let [mut from, mut to] = self.targets.pictures.each_ref();
        let screens = self.pipelines.0.iter().zip(&self.bindings.groups).skip(PAINT + 1);
        for (compiled, groups) in screens.filter(|_| self.frame.view == View::Final) {
            cover(encoder, "screen", &compiled.pipeline, &[&self.maps.from_camera, &groups[0]], &to.view);
            std::mem::swap(&mut from, &mut to);
        }
        from
    }

    fn draw_objects(
        &self,
        mut pass: wgpu::RenderPass,
        program: usize,
        from: &wgpu::BindGroup,
        is_wanted: fn(Kind) -> bool,
    ) {
        pass.set_pipeline(&self.pipelines.0[program].pipeline);
        pass.set_bind_group(0, from, &[]);

        self.stage.draw(&mut pass, &self.bindings.groups[program], is_wanted);
    }
}
