//! Draws the depth that hooks read. WebGL2 can neither read nor copy multisampled depth, so it has a pass of its own.

use glam::UVec2;
use scumble_scene::Kind;
use scumble_shader::{Program, Role};

use crate::Gpu;
use crate::gpu::pass::Encoder;
use crate::gpu::pipeline::{DEPTH_FORMAT, PipelineRecipe};
use crate::gpu::readable::Readable;
use crate::resources::context::Context;
use crate::resources::nodes::{NODE, drawing_nodes};
use crate::resources::programs::{PassSpec, Stages};

pub const SPEC: PassSpec =
    PassSpec { has_material: true, reads_picture: false, own_group: Some(&NODE), stages: Stages::Render(depth_only) };

pub fn depth_only<'a>(_: &Gpu, program: &Program, cover: PipelineRecipe<'a>) -> PipelineRecipe<'a> {
    let fragment = program.cuts_out.then_some("engine_shadow_cut_out");
    PipelineRecipe { label: "depth", fragment, color: None, samples: 1, ..drawing_nodes(cover) }
}

pub struct DepthPass {
    pub target: Readable,
}

impl DepthPass {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self { target: Readable::new(gpu, "readable depth", size, DEPTH_FORMAT) }
    }

    /// Whether anything in a frame reads it.
    pub fn is_read(context: &Context) -> bool {
        let on_screen = context.with_role(Role::Screen).any(|screen| screen.owner().technique.needs.depth);
        context.with_role(Role::Depth).next().is_some() && (on_screen || context.sees_through_water())
    }

    pub fn run(&self, context: &Context, encoder: &mut Encoder) {
        if Self::is_read(context) {
            let mut pass = encoder.begin_depth("readable depth", &self.target.view);
            let is_opaque = |kind| !matches!(kind, Kind::Shadow | Kind::Water);
            context.draw_kinds(&mut pass, Role::Depth, &context.views.from_camera, is_opaque);
        }
    }
}
