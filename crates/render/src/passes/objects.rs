//! Paints nodes and instances: what is solid, then water over a copy of that, then what is blended.

use glam::UVec2;
use scumble_scene::Kind;
use scumble_shader::{Blend, Program, Role};
use wgpu::{LoadOp, Operations, StoreOp, TextureUsages};

use super::depth::DepthPass;
use super::fields::Fields;
use super::guides::Guides;
use super::inspection::ProbeTargets;
use super::instances::InstancePass;
use crate::gpu::SAMPLES;
use crate::gpu::pass::{Encoder, Pass, cleared};
use crate::gpu::pipeline::DEPTH_FORMAT;
use crate::gpu::readable::Readable;
use crate::resources::context::Context;
use crate::resources::draw_key::DrawKey;
use crate::resources::nodes::{NODE, drawing_nodes};
use crate::resources::programs::{PassSpec, Stages, Variant};
use crate::{Culling, Ghost, Gpu, View};

pub const SOLID: PassSpec = PassSpec {
    has_material: true,
    reads_picture: false,
    own_group: Some(&NODE),
    stages: Stages::Render(|_, _, cover| drawing_nodes(cover.with_entry("engine_paint"))),
};
pub const WATER: PassSpec = PassSpec { reads_picture: true, ..SOLID };

pub struct ObjectPass {
    /// Multisampled. WebGL2 can read neither, so colour is resolved and depth is dropped.
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    /// The finished picture is resolved into the first, and water sees through to the second.
    pub pictures: [Readable; 2],
}

impl Drop for ObjectPass {
    fn drop(&mut self) {
        self.samples.texture().destroy();
        self.depth.texture().destroy();
    }
}

impl ObjectPass {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            samples: gpu.target("samples", size, gpu.working_format, SAMPLES, TextureUsages::empty()),
            depth: gpu.target("depth", size, DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
            pictures: [(); 2].map(|()| Readable::new(gpu, "picture", size, gpu.working_format)),
        }
    }

    pub fn run(&self, context: &Context, encoder: &mut Encoder, instances: &InstancePass, guides: Option<&Guides>) {
        if let Some(guides) = guides.filter(|_| View::GUIDES.contains(&context.frame.display.view)) {
            return guides.draw_marks(context, &mut self.begin(context, encoder, true, true));
        }
        let from = &context.views.from_camera;
        let has_water = context.sees_through_water();
        let mut pass = self.begin(context, encoder, true, !has_water);
        draw_solids(context, &mut pass);
        instances.paint(context, &mut pass, &[Blend::Lit]);
        instances.paint(context, &mut pass, &[Blend::Flat]);
        if has_water {
            drop(pass);
            pass = self.begin(context, encoder, false, true);
            context.draw_kinds(&mut pass, Role::Water, from, |kind| kind == Kind::Water);
        }
        context.draw(&mut pass, Role::Color, Variant::Transparent, from, context.nodes.transparent(context.frame));
        instances.paint(context, &mut pass, &[Blend::Over, Blend::Add]);
        if let Some(guides) = guides {
            guides.draw_ghosts(context, &mut pass);
        }
    }

    fn begin<'e>(&self, context: &Context, encoder: &'e mut Encoder, is_first: bool, is_last: bool) -> Pass<'e> {
        let [r, g, b] = context.nodes.scene.backdrop.as_dvec3().to_array();
        let store = if is_last { StoreOp::Discard } else { StoreOp::Store };
        let load = if is_first { LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }) } else { LoadOp::Load };
        let ops = Operations { load, store };
        let resolve_target = Some(&self.pictures[usize::from(!is_last)].view);
        let color = wgpu::RenderPassColorAttachment { resolve_target, ops, ..cleared(&self.samples) };
        let depth = Operations { load: if is_first { LoadOp::Clear(1.0) } else { LoadOp::Load }, store };
        let label = if is_first { "objects" } else { "water" };
        encoder.begin(label, Some(color), Some((&self.depth, depth)))
    }
}

/// What the objects' picture and the depth were last drawn from. A change to a screen technique draws neither again.
#[derive(Default)]
pub struct KeptObjects(Option<ObjectsKey>);

#[derive(PartialEq)]
struct ObjectsKey {
    drawn: DrawKey,
    has_depth: bool,
    culling: Culling,
    ghosts: Vec<Ghost>,
}

impl KeptObjects {
    /// Whether a frame must draw them, which it is then taken to do. The fields must have been brought up to it.
    pub fn are_stale(&mut self, context: &Context, fields: &Fields) -> bool {
        let is_used = |program: &Program| !matches!(program.role, Role::Screen | Role::Simulate);
        let key = ObjectsKey {
            drawn: DrawKey::of(context, &context.view_bytes.from_camera, fields.revisions(), is_used),
            has_depth: DepthPass::is_read(context),
            culling: context.frame.display.culling,
            ghosts: context.frame.display.ghosts.clone(),
        };
        self.0.replace(key) != self.0
    }
}

/// Draws what the nodes and instances record for a probe. Water still has the picture that it saw through to.
pub fn probe_objects(context: &Context, encoder: &mut Encoder, instances: &InstancePass, targets: &ProbeTargets) {
    let context = &Context { probes: true, ..*context };
    let depth = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard };
    let mut pass = encoder.begin("probe", Some(cleared(&targets.picture)), Some((&targets.depth, depth)));
    draw_solids(context, &mut pass);
    context.draw_kinds(&mut pass, Role::Water, &context.views.from_camera, |kind| kind == Kind::Water);
    instances.paint(context, &mut pass, &[Blend::Lit, Blend::Flat, Blend::Over, Blend::Add]);
}

/// Water is among them unless it has a program of its own.
fn draw_solids(context: &Context, pass: &mut Pass) {
    let has_water = context.sees_through_water();
    let is_solid = |kind| kind != Kind::Shadow && !(has_water && kind == Kind::Water);
    context.draw_kinds(pass, Role::Color, &context.views.from_camera, is_solid);
}
