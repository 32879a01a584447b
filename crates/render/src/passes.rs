//! The passes that draw the scene, in the order in which a frame runs them.

use scumble_scene::Kind;
use scumble_shader::{Blend, Role};
use wgpu::{BindGroup, LoadOp, Operations, StoreOp};

use crate::bindings::{Bindings, Bound};
use crate::compile::{Coat, Compiled, Pipeline, Pipelines};
use crate::copies::Eye;
use crate::depth_maps::DepthMaps;
use crate::fixed_passes::FixedPasses;
use crate::gpu_stage::{Draw, GpuStage};
use crate::guides::Guides;
use crate::inspection::ProbeTargets;
use crate::instances::Instances;
use crate::layouts::Layouts;
use crate::pass::{begin_depth, begin_objects, cover, prepare};
use crate::tally::{Encoder, Pass};
use crate::targets::{Readable, Targets};
use crate::{Frame, Gpu, View};

/// What the passes of one frame share.
#[derive(Clone, Copy)]
pub struct Passes<'a> {
    pub frame: &'a Frame<'a>,
    pub pipelines: &'a Pipelines,
    pub gpu: &'a Gpu,
    pub layouts: &'a Layouts,
    pub bindings: &'a Bindings,
    pub stage: &'a GpuStage,
    pub instances: &'a [Instances],
    pub targets: &'a Targets,
    pub guides: Option<&'a Guides>,
    /// Whether they draw for a probe.
    pub probes: bool,
}

impl<'a> Passes<'a> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = Bound<'a>> {
        let probes = self.probes;
        let all = self.pipelines.0.iter().zip(&self.bindings.groups).map(move |(compiled, groups)| Bound {
            probes,
            compiled,
            groups,
        });
        all.filter(move |bound| bound.compiled.program.role == role)
    }

    pub fn owned_by(&self, role: Role, id: &str) -> Option<Bound<'a>> {
        self.with_role(role).find(|bound| bound.owner().id == id)
    }

    pub fn cast_shadows(&self, encoder: &mut Encoder) {
        let DepthMaps { shadow, from_sun, .. } = &self.targets.maps;
        let mut pass = begin_depth(encoder, "shadow map", &shadow.view);
        let (of_set, own) = self.stage.of_kinds(Kind::casts_shadow).into_iter().partition(|draw| draw.is_of_set);
        self.draw_each(&mut pass, Role::Cast, Coat::Solid, from_sun, own);
        // What reaches the map's edge shades everything beyond. A scene is composed for that, but a set may be anywhere.
        const BORDER: u32 = 3;
        let inside = shadow.view.texture().width() - 2 * BORDER;
        pass.set_scissor_rect(BORDER, BORDER, inside, inside);
        self.draw_each(&mut pass, Role::Cast, Coat::Solid, from_sun, of_set);
    }

    /// The map looks up through flat ground, so over a terrain it is left blank.
    pub fn map_contacts(&self, encoder: &mut Encoder, fixed: &mut FixedPasses) {
        let DepthMaps { below, half_blurred, contacts, from_below, .. } = &self.targets.maps;
        if !self.stage.stage.has_terrain {
            self.draw_objects(
                &mut begin_depth(encoder, "contact map", &below.view),
                Role::Cast,
                from_below,
                Kind::is_solid,
            );
            fixed.run(encoder, "engine_blur_across", below, &half_blurred.view);
            fixed.run(encoder, "engine_blur_down", half_blurred, &contacts.view);
        }
    }

    /// WebGL2 can neither read nor copy multisampled depth, so hooks that read it get a pass of their own.
    pub fn draw_readable_depth(&self, encoder: &mut Encoder) {
        let on_screen = self.with_role(Role::Screen).any(|screen| screen.owner().technique.needs.depth);
        if self.with_role(Role::Depth).next().is_some() && (on_screen || self.sees_through_water()) {
            let mut pass = begin_depth(encoder, "readable depth", &self.targets.readable_depth.view);
            let is_opaque = |kind| !matches!(kind, Kind::Shadow | Kind::Water);
            self.draw_objects(&mut pass, Role::Depth, &self.targets.maps.from_camera, is_opaque);
        }
    }

    pub fn cull_instances(&self, encoder: &mut Encoder) {
        for cull in self.with_role(Role::Cull) {
            let (Pipeline::Cull(pipelines), Some(instances)) = (&cull.compiled.pipeline, self.instances_of(cull))
            else {
                continue;
            };
            let mut pass = encoder.begin_compute_pass("culling");
            pass.set_bind_group(0, &self.targets.maps.from_camera, &[]);
            pass.set_bind_group(1, &cull.groups[0], &[]);
            instances.cull(&mut pass, pipelines);
        }
    }

    /// Solid things, then water over a copy of them, then what is blended.
    pub fn paint(&self, encoder: &mut Encoder) {
        let (from, has_water) = (&self.targets.maps.from_camera, self.sees_through_water());
        if let Some(guides) = self.guides.filter(|_| View::GUIDES.contains(&self.frame.view)) {
            let mut pass = self.begin_painting(encoder, true, true);
            // The brush picks through water, and through whatever else it cannot paint on.
            let is_shown = |kind| kind != Kind::Shadow && (kind != Kind::Water || self.frame.view == View::Zones);
            prepare(&mut pass, &guides.marks, &[from]);
            self.stage.draw(self.gpu, &mut pass, None, Eye::Camera, &self.stage.of_kinds(is_shown));
            return guides.draw_ghosts(&mut pass, from, self.frame.ghosts);
        }
        let mut pass = self.begin_painting(encoder, true, !has_water);
        self.draw_objects(&mut pass, Role::Paint, from, |kind| {
            kind != Kind::Shadow && !(has_water && kind == Kind::Water)
        });
        self.paint_instances(&mut pass, &[Blend::Lit]);
        self.paint_instances(&mut pass, &[Blend::Flat]);
        if has_water {
            drop(pass);
            pass = self.begin_painting(encoder, false, true);
            self.draw_objects(&mut pass, Role::Water, from, |kind| kind == Kind::Water);
        }
        self.draw_each(&mut pass, Role::Paint, Coat::Veil, from, self.stage.veils(self.frame));
        self.paint_instances(&mut pass, &[Blend::Over, Blend::Add]);
        self.guides.inspect(|guides| guides.draw_ghosts(&mut pass, from, self.frame.ghosts));
    }

    /// Draws what the objects and instances record for a probe. Water still has the picture that it saw through to.
    pub fn probe_objects(&self, encoder: &mut Encoder, targets: &ProbeTargets) {
        let (probing, from, has_water) =
            (Self { probes: true, ..*self }, &self.targets.maps.from_camera, self.sees_through_water());
        let color = wgpu::RenderPassColorAttachment {
            view: &targets.picture,
            depth_slice: None,
            resolve_target: None,
            ops: Operations::default(),
        };
        let depth = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard };
        let mut pass = begin_objects(encoder, "probe", &[Some(color)], &targets.depth, depth);
        probing.draw_objects(&mut pass, Role::Paint, from, |kind| {
            kind != Kind::Shadow && !(has_water && kind == Kind::Water)
        });
        probing.draw_objects(&mut pass, Role::Water, from, |kind| kind == Kind::Water);
        probing.paint_instances(&mut pass, &[Blend::Lit, Blend::Flat, Blend::Over, Blend::Add]);
    }

    /// Returns the finished picture. Views other than the final one skip the chain.
    pub fn run_screen_chain(&self, encoder: &mut Encoder, probed: Option<&ProbeTargets>) -> &'a Readable {
        let [mut from, mut to] = self.targets.pictures.each_ref();
        for screen in self.with_role(Role::Screen).filter(|_| self.frame.view == View::Final) {
            let Some(pipeline) = screen.render_pipeline() else { continue };
            let Compiled { program, passes, probe, .. } = screen.compiled;
            let steps = passes.iter().zip(self.targets.scratch_of(program)).chain([(pipeline, to)]);
            for (step, ((pipeline, target), own)) in steps.zip(screen.groups).enumerate() {
                let groups = [&self.targets.maps.from_camera, own];
                if let Some((probe, targets)) = probe.as_ref().zip(probed).filter(|_| step == program.probed_step()) {
                    cover(encoder, "probe", probe, &groups, &targets.picture);
                }
                cover(encoder, &screen.owner().id, pipeline, &groups, &target.view);
            }
            std::mem::swap(&mut from, &mut to);
        }
        from
    }

    fn sees_through_water(&self) -> bool {
        self.stage.stage.has(Kind::Water) && self.with_role(Role::Water).next().is_some()
    }

    fn begin_painting<'e>(&self, encoder: &'e mut Encoder, is_first: bool, is_last: bool) -> Pass<'e> {
        let [r, g, b] = self.stage.stage.backdrop.as_dvec3().to_array();
        let store = if is_last { StoreOp::Discard } else { StoreOp::Store };
        let (color, depth) = match is_first {
            true => (LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), LoadOp::Clear(1.0)),
            false => (LoadOp::Load, LoadOp::Load),
        };
        let color = wgpu::RenderPassColorAttachment {
            view: &self.targets.samples,
            depth_slice: None,
            resolve_target: Some(&self.targets.pictures[usize::from(!is_last)].view),
            ops: Operations { load: color, store },
        };
        let label = if is_first { "objects" } else { "water" };
        begin_objects(encoder, label, &[Some(color)], &self.targets.depth, Operations { load: depth, store })
    }

    fn draw_objects(&self, pass: &mut Pass, role: Role, from: &BindGroup, is_wanted: impl Fn(Kind) -> bool) {
        let coat = if self.probes { Coat::Probe } else { Coat::Solid };
        self.draw_each(pass, role, coat, from, self.stage.of_kinds(is_wanted));
    }

    fn draw_each(&self, pass: &mut Pass, role: Role, coat: Coat, from: &BindGroup, draws: Vec<&Draw>) {
        let Some(bound) = self.with_role(role).next() else { return };
        for run in draws.chunk_by(|a, b| a.is_one_sided == b.is_one_sided) {
            let Some(pipeline) = bound.compiled.for_objects(self.gpu, self.layouts, coat, run[0].is_one_sided) else {
                return;
            };
            prepare(pass, pipeline, &[from]);
            self.stage.draw(
                self.gpu,
                pass,
                Some(bound.groups),
                if role == Role::Cast { Eye::Sun } else { Eye::Camera },
                run,
            );
        }
    }

    /// Only lit instances have the normals and albedos that other views show.
    fn paint_instances(&self, pass: &mut Pass, blends: &[Blend]) {
        for drawing in self.with_role(Role::Draw) {
            let Some(draw) = drawing.compiled.program.draw().filter(|draw| draw.into.is_none()) else { continue };
            if blends.contains(&draw.blend) && (draw.blend == Blend::Lit || self.frame.view == View::Final) {
                self.draw_instances(pass, drawing, &self.targets.maps.from_camera);
            }
        }
    }

    pub fn draw_instances(&self, pass: &mut Pass, drawing: Bound, from: &BindGroup) {
        if let Some((pipeline, instances)) = drawing.render_pipeline().zip(self.instances_of(drawing)) {
            prepare(pass, pipeline, &[from, &drawing.groups[0]]);
            instances.draw(pass);
        }
    }

    fn instances_of(&self, bound: Bound) -> Option<&Instances> {
        self.instances.iter().find(|instances| instances.owner == bound.owner().id)
    }
}
