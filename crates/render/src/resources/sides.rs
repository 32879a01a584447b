//! Decides where the far sides of closed parts can be left out, which halves their triangles.
//!
//! They show only through a hole, from inside, or when a hook tears the part open or turns it inside out.
//!
//! Culling is a state of a pipeline, and a second pipeline would have every edit compiled twice. So a scene that is
//! mostly closed culls everything, and lists its other triangles both ways round. Any other scene culls nothing.

use std::cell::OnceCell;
use std::ops::Range;

use scumble_geometry::{Mesh, Solids};
use scumble_scene::{Kind, Material, Node, Pose};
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

/// Whether a material of a node is drawn where it is, give or take a nudge.
pub fn stays_put(scene: &RenderScene, program: &Program, node: &Node, material: &Material) -> bool {
    let is_gentle = |Member { id, technique, .. }: &Member| {
        let nudge = technique.nudge().map(|param| scene.tuning(id).value(param, Some(&material.name))[0]);
        nudge.is_some_and(|metres| metres.abs() <= LONGEST_NUDGE.into())
    };
    let mut movers = applied_to(program, node).filter(|member| member.technique.hooks.contains(&Hook::Vertex));
    // Water has a program of its own.
    node.kind != Kind::Water && movers.all(is_gentle)
}

/// Whether it also has no holes. Ground is a sheet, and a large one, so looking for solids in it would be wasted.
pub fn stays_closed(scene: &RenderScene, program: &Program, node: &Node, material: &Material) -> bool {
    let has_holes = material.has_holes() || applied_to(program, node).any(|member| member.technique.cuts_out);
    node.kind != Kind::Ground && !has_holes && stays_put(scene, program, node, material)
}

fn applied_to<'p>(program: &'p Program, node: &Node) -> impl Iterator<Item = &'p Member> {
    program.members.iter().filter(|member| node.takes(&member.technique.header.applies))
}

/// Whether the camera is outside every solid, and its near plane cuts none. `reach` is to the corners of that plane.
pub fn is_seen_from_outside(solids: &Solids, scene: &RenderScene, pose: &Pose, reach: f32) -> bool {
    let eye = pose.world_from_local.inverse().transform_point3(scene.camera.eye());
    let clearance = (reach + 2.0 * LONGEST_NUDGE) / pose.scale;
    solids.bounds.iter().all(|bounds| eye.max(bounds.min).min(bounds.max).distance(eye) > clearance)
}
