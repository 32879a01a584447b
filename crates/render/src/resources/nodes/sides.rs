//! Decides where the far sides of closed parts can be left out, which halves their triangles.
//!
//! They show only through a hole, from inside, or when a hook tears the part open or turns it inside out.
//!
//! Culling is a state of a pipeline, and wgpu compiles each pipeline afresh, on WebGL2 too. So that an edit is compiled
//! once, a scene that is mostly closed culls everything, with its open triangles listed both ways round, and any other
//! culls nothing.

use std::cell::OnceCell;
use std::ops::Range;

use scumble_geometry::{Mesh, Solids};
use scumble_scene::{Kind, Material, Pose};
use scumble_shader::{Hook, Member, Program};

use crate::{Gpu, RenderScene};

/// The longest nudge, in metres, that leaves a part looking whole.
pub const LONGEST_NUDGE: f32 = 0.04;

/// What is worked out for one mesh, each when it is first needed.
#[derive(Default)]
pub struct Sides {
    solids: OnceCell<Solids>,
    /// Each triangle and then its reverse, which finds its vertices cached.
    both_ways: OnceCell<wgpu::Buffer>,
    /// For each eye, whether the far sides of the solids are left out.
    pub hides_far: [bool; 2],
}

impl Sides {
    pub fn solids(&self, mesh: &Mesh) -> &Solids {
        self.solids.get_or_init(|| Solids::of(mesh))
    }

    pub fn both_ways(&self, gpu: &Gpu, mesh: &Mesh) -> &wgpu::Buffer {
        self.both_ways.get_or_init(|| {
            let pairs: Vec<[u32; 6]> = mesh.triangles.iter().map(|&[a, b, c]| [a, b, c, a, c, b]).collect();
            gpu.buffer_with("both sides", bytemuck::cast_slice(&pairs), wgpu::BufferUsages::INDEX)
        })
    }

    /// Cuts some of a mesh's triangles into runs, each with whether it must be drawn both ways round.
    pub fn runs(&self, hides_far: bool, Range { mut start, end }: Range<u32>) -> Vec<(Range<u32>, bool)> {
        let mut runs = Vec::new();
        for closed in self.solids.get().filter(|_| hides_far).iter().flat_map(|solids| &solids.runs) {
            runs.extend([(start..closed.start.min(end), true), (closed.start.max(start)..closed.end.min(end), false)]);
            start = start.max(closed.end);
        }
        runs.push((start..end, true));
        runs.retain(|(run, _)| !run.is_empty());
        runs
    }
}

impl Drop for Sides {
    fn drop(&mut self) {
        self.both_ways.get().inspect(|indices| indices.destroy());
    }
}

/// What is certain of a mesh once the hooks have run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeps {
    Nothing,
    /// It is drawn where it is, give or take a nudge.
    Place,
    /// It also has no holes.
    PlaceAndSkin,
}

impl Keeps {
    /// For one material of the node at `index`, when `program` paints it.
    pub fn of(scene: &RenderScene, program: &Program, index: usize, material: &Material) -> Self {
        let node = &scene.geometry.nodes[index];
        let mut applied = program.members.iter().filter(|member| node.takes(&member.technique.header.applies));
        let is_triggered = scene.triggered.iter().any(|trigger| trigger.object as usize == index);
        let may_move_it = |Member { id, technique, .. }: &Member| {
            let nudge = technique.nudge().map(|param| scene.tuning(id).value(param, Some(&material.name))[0]);
            let is_gentle = nudge.is_some_and(|metres| metres.abs() <= LONGEST_NUDGE.into());
            let passes_it_by = technique.header.moves_only_triggered && !is_triggered;
            technique.hooks.contains(&Hook::Vertex) && !is_gentle && !passes_it_by
        };
        // Water has a program of its own.
        if node.kind == Kind::Water || applied.clone().any(may_move_it) {
            return Self::Nothing;
        }
        // Ground is a sheet, and a large one, so looking for solids in it would be wasted.
        let is_open = node.kind == Kind::Ground || material.has_holes() || applied.any(|it| it.technique.cuts_out);
        if is_open { Self::Place } else { Self::PlaceAndSkin }
    }
}

/// Whether the camera is outside every solid, and its near plane cuts none. `reach` is to the corners of that plane.
pub fn is_seen_from_outside(solids: &Solids, scene: &RenderScene, pose: &Pose, reach: f32) -> bool {
    let eye = pose.world_from_local.inverse().transform_point3(scene.camera.eye());
    let clearance = (reach + 2.0 * LONGEST_NUDGE) / pose.scale;
    solids.bounds.iter().all(|bounds| eye.max(bounds.min).min(bounds.max).distance(eye) > clearance)
}
