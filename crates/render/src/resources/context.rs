//! What the passes of one frame share, and how they draw nodes.

use scumble_scene::Kind;
use scumble_shader::Role;

use super::bindings::{Bindings, Bound};
use super::copies::Eye;
use super::globals::{ViewBytes, Views};
use super::nodes::{Draw, Drawing, GpuNodes};
use super::programs::Variant;
use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::pass::Pass;
use crate::{Frame, Gpu, Pipelines};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub gpu: &'a Gpu,
    pub frame: &'a Frame<'a>,
    pub pipelines: &'a Pipelines,
    pub bindings: &'a Bindings,
    pub nodes: &'a GpuNodes,
    pub views: &'a Views,
    pub view_bytes: &'a ViewBytes,
    pub fixed: &'a FixedPasses,
    /// Whether the passes draw for a probe.
    pub probes: bool,
}

impl<'a> Context<'a> {
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Bound<'a>> {
        let probes = self.probes;
        let all = self.pipelines.0.iter().zip(&self.bindings.groups);
        let found = all.filter(move |(compiled, _)| compiled.program.role == role);
        found.map(move |(compiled, groups)| Bound { probes, compiled, groups })
    }

    pub fn owned_by(&self, role: Role, id: &str) -> Option<Bound<'a>> {
        self.with_role(role).find(|bound| bound.owner().id == id)
    }

    /// Whether water is drawn by its own program, over a copy of what is solid.
    pub fn sees_through_water(&self) -> bool {
        self.nodes.scene.has(Kind::Water) && self.with_role(Role::Water).next().is_some()
    }

    /// Draws the nodes of some kinds with the program that has a role.
    pub fn draw_kinds(&self, pass: &mut Pass, role: Role, from: &wgpu::BindGroup, is_wanted: impl Fn(Kind) -> bool) {
        let variant = if self.probes { Variant::Probe } else { Variant::Solid };
        self.draw(pass, role, variant, from, self.nodes.of_kinds(is_wanted));
    }

    pub fn draw(&self, pass: &mut Pass, role: Role, variant: Variant, from: &wgpu::BindGroup, draws: Vec<&Draw>) {
        let Some(bound) = self.with_role(role).next() else { return };
        let eye = if *from == self.views.from_camera { Eye::Camera } else { Eye::Sun };
        let how = &Drawing { eye, is_from_below: *from == self.views.from_below, groups: Some(bound.groups) };
        let culls = |draw: &Draw| self.nodes.culls_backs(draw, role);
        for run in draws.chunk_by(|a, b| culls(a) == culls(b)) {
            let Some(pipeline) = bound.compiled.for_nodes(self.gpu, variant, culls(run[0])) else { return };
            pass.prepare(pipeline, &[from]);
            self.nodes.draw(self.gpu, pass, how, culls(run[0]), run);
        }
    }
}
