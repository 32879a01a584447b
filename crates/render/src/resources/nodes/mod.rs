//! A scene's meshes, materials and nodes on the GPU.

mod culling;
mod sides;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use scumble_geometry::{Bounds, Mesh};
use scumble_scene::{Kind, Material, Node, NodeSource, Scene};
use scumble_shader::{Program, Role};
use wgpu::BufferUsages;

use super::copies::{COPIES, Copies, Eye};
use super::overdraw::Coverage;
use super::uniforms::{MaterialUniform, ObjectUniform, SLOT, in_slots, slice};
use super::visibility::chunk_bounds;
use crate::gpu::SAMPLES;
use crate::gpu::layout::{GroupLayout, MOVING_UNIFORM};
use crate::gpu::pass::Pass;
use crate::gpu::pipeline::{Depth, PipelineRecipe, VERTICES};
use crate::gpu::pool::Pool;
use crate::{Frame, Gpu, Pipelines, View};
use sides::Sides;

/// Group 2 of the passes that draw nodes.
pub const NODE: GroupLayout = GroupLayout { label: "node", bindings: &[MOVING_UNIFORM] };

/// Makes a pipeline draw nodes into multisampled targets.
pub fn drawing_nodes(cover: PipelineRecipe) -> PipelineRecipe {
    PipelineRecipe { buffers: &[VERTICES, COPIES], depth: Some(Depth::Write), samples: SAMPLES, ..cover }
}

pub struct GpuNodes {
    pub scene: Arc<Scene>,
    /// One [`MaterialUniform`] in each slot.
    pub materials: wgpu::Buffer,
    /// What was last written there.
    pub material_bytes: Vec<u8>,
    uniforms: wgpu::Buffer,
    /// What was last written there.
    pub written: Vec<ObjectUniform>,
    group: wgpu::BindGroup,
    draws: Vec<Draw>,
    chunks: OnceCell<Vec<Bounds>>,
    pool: Pool,
    pub copies: Copies,
    /// Whether this frame culls the backs of everything, as [`sides`] explains.
    culls_all: bool,
}

pub struct Draw {
    is_one_sided: bool,
    pub node: Arc<Node>,
    /// The node's place in the scene.
    index: usize,
    material: usize,
    mesh: Arc<Mesh>,
    /// Its vertices and indices, from when it is first seen.
    buffers: OnceCell<[wgpu::Buffer; 2]>,
    coverage: OnceCell<Coverage>,
    sides: Sides,
    /// For each eye, the triangles that may be in its view, if that is known.
    in_view: [Option<Vec<Range<u32>>>; 2],
    /// For each eye, how many triangles and copies are drawn, if the budget for layers leaves some out.
    cut_to: [Option<(u32, u32)>; 2],
    /// If it is see-through, its middle, for sorting.
    sorted_by: Option<glam::Vec3>,
}

impl Draw {
    fn buffers(&self, gpu: &Gpu) -> &[wgpu::Buffer; 2] {
        self.buffers.get_or_init(|| gpu.mesh_buffers(&self.node.name, &self.mesh))
    }

    fn coverage(&self) -> &Coverage {
        self.coverage.get_or_init(|| Coverage::of(&self.mesh))
    }

    fn hides_far(&self, how: &Drawing) -> bool {
        self.sides.hides_far[how.eye as usize] && !how.is_from_below
    }
}

/// How a pass draws nodes.
pub struct Drawing<'a> {
    pub eye: Eye,
    /// Whether it is for the contact map. That has the sun's copies but a view of its own, which cuts things open.
    pub is_from_below: bool,
    /// Group 1 for each material, with the node's group after it. With none, the node's is group 1.
    pub groups: Option<&'a [wgpu::BindGroup]>,
}

impl GpuNodes {
    pub fn new(gpu: &Gpu, scene: Arc<Scene>) -> Self {
        let (uniforms, group) = node_slots(gpu, scene.nodes.len());
        let mut uploaded = Self {
            materials: gpu.buffer("materials", SLOT * scene.materials.len(), BufferUsages::UNIFORM),
            scene,
            material_bytes: Vec::new(),
            uniforms,
            written: Vec::new(),
            group,
            draws: Vec::new(),
            chunks: OnceCell::new(),
            pool: Pool::default(),
            copies: Copies::new(gpu),
            culls_all: false,
        };
        uploaded.list_draws(gpu);
        uploaded
    }

    /// For a scene that differs only in its rooms, its set and its figures. Returns whether it has other materials.
    pub fn change_to(&mut self, gpu: &Gpu, scene: Arc<Scene>) -> bool {
        let old_names = self.scene.materials.iter().map(|material| &material.name);
        let has_other_materials = scene.materials.iter().map(|material| &material.name).ne(old_names);
        if has_other_materials {
            self.materials = gpu.buffer("materials", SLOT * scene.materials.len(), BufferUsages::UNIFORM);
        }
        if self.uniforms.size() < (SLOT * scene.nodes.len()) as u64 {
            (self.uniforms, self.group) = node_slots(gpu, scene.nodes.len().next_power_of_two());
        }
        self.scene = scene;
        self.chunks.take();
        self.material_bytes.clear();
        self.list_draws(gpu);
        has_other_materials
    }

    /// Meshes that are still there keep their buffers. A room's leave theirs for the next room.
    fn list_draws(&mut self, gpu: &Gpu) {
        let scene = &self.scene;
        // A mesh and the name of its node last from one scene to the next.
        let key = |node: &Node, mesh: &Arc<Mesh>| (Arc::as_ptr(mesh).addr(), node.name.clone());
        let mut old: BTreeMap<_, Draw> = self.draws.drain(..).map(|draw| (key(&draw.node, &draw.mesh), draw)).collect();
        for (index, node) in scene.nodes.iter().enumerate() {
            for (material, mesh) in &node.meshes {
                let kept = old.remove(&key(node, mesh));
                let (buffers, coverage, sides) =
                    kept.map(|kept| (kept.buffers, kept.coverage, kept.sides)).unwrap_or_default();
                self.draws.push(Draw {
                    node: node.clone(),
                    index,
                    material: *material,
                    is_one_sided: scene.materials[*material].is_one_sided,
                    mesh: mesh.clone(),
                    buffers,
                    coverage,
                    sides,
                    in_view: [None, None],
                    cut_to: [None; 2],
                    sorted_by: scene.materials[*material].opacity.map(|_| mesh.bounds().center()),
                });
            }
        }
        let is_pooled = |node: &Node| matches!(node.source, NodeSource::Room(_));
        for Draw { node, buffers, .. } in old.into_values() {
            let Some(buffers) = buffers.into_inner() else { continue };
            if is_pooled(&node) { self.pool.give_back(buffers) } else { buffers.iter().for_each(wgpu::Buffer::destroy) }
        }
        for Draw { mesh, buffers, .. } in self.draws.iter().filter(|draw| is_pooled(&draw.node)) {
            buffers.get_or_init(|| {
                let vertices = self.pool.take(gpu, bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX);
                [vertices, self.pool.take(gpu, bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX)]
            });
        }
        // The ground is behind everything, so drawn last it is shaded only where it shows.
        self.draws.sort_by_key(|draw| (draw.node.kind == Kind::Ground, draw.material, draw.index));
    }

    /// Prepares the next few meshes that a first frame would. Areas and assets may never be seen, so they wait.
    pub fn prepare_some(&self, gpu: &Gpu) {
        const MOST_TRIANGLES: usize = 40_000;
        let mut triangles = 0;
        for draw in self.draws.iter().filter(|draw| draw.buffers.get().is_none() && !draw.node.source.may_be_far()) {
            draw.buffers(gpu);
            draw.coverage();
            triangles += draw.mesh.triangles.len();
            if triangles > MOST_TRIANGLES {
                break;
            }
        }
    }

    pub fn chunk(&self, index: usize) -> Bounds {
        self.chunks.get_or_init(|| chunk_bounds(&self.scene))[index]
    }

    pub fn write_materials(&mut self, gpu: &Gpu, materials: &[Material]) {
        let bytes = in_slots(materials.iter().map(material_uniform));
        if bytes != self.material_bytes {
            gpu.queue.write_buffer(&self.materials, 0, &bytes);
            self.material_bytes = bytes;
        }
    }

    pub fn write_nodes(&mut self, gpu: &Gpu, frame: &Frame, pipelines: &Pipelines) {
        let with_role = |role: Role| pipelines.programs().find(|program| program.role == role);
        let [paint, cast, water] = [Role::Color, Role::Shadow, Role::Water].map(with_role);
        let marks = marks(&self.scene, frame.display.view);
        let uniforms = (0..).zip(&self.scene.nodes).zip(&frame.scene.poses).map(|((seed, node), pose)| {
            let mask = |program: Option<&Program>| {
                let members = program.iter().flat_map(|program| &program.members);
                let is_on = |id: &str| !frame.scene.switched_off.contains(&id);
                let applies = members.map(|member| is_on(&member.id) && node.takes(&member.technique.header.applies));
                applies.enumerate().map(|(bit, applies)| u32::from(applies) << bit).sum()
            };
            ObjectUniform {
                world_from_local: pose.world_from_local,
                applies: [mask(if node.kind == Kind::Water { water } else { paint }), mask(cast)],
                focus: pose.focus,
                seed,
                scale: pose.scale,
                room: node.source.room(),
                opened: pose.opened,
                mark: marks[seed as usize],
            }
        });
        self.written = uniforms.collect();
        gpu.queue.write_buffer(&self.uniforms, 0, &in_slots(self.written.iter().copied()));
    }

    pub fn of_kinds(&self, is_wanted: impl Fn(Kind) -> bool) -> Vec<&Draw> {
        self.draws.iter().filter(|draw| is_wanted(draw.node.kind)).collect()
    }

    /// The see-through meshes, the furthest first.
    pub fn transparent(&self, frame: &Frame) -> Vec<&Draw> {
        let eye = frame.scene.camera.eye();
        let away = |draw: &Draw, at| frame.scene.poses[draw.index].world_from_local.transform_point3(at).distance(eye);
        let see_through = self.draws.iter().filter_map(|draw| Some((away(draw, draw.sorted_by?), draw)));
        let mut sorted: Vec<_> = see_through.collect();
        sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
        sorted.into_iter().map(|(_, draw)| draw).collect()
    }

    /// Whether a mesh is drawn by a pipeline that culls backs. Water has a program of its own, which seldom needs one.
    pub fn culls_backs(&self, draw: &Draw, role: Role) -> bool {
        draw.is_one_sided || role != Role::Water && self.culls_all
    }

    /// Draws what an eye can see of some meshes, with a pipeline that `culls_backs` or not.
    pub fn draw(&self, gpu: &Gpu, pass: &mut Pass, how: &Drawing, culls_backs: bool, draws: &[&Draw]) {
        let mut bound = None;
        for draw in draws {
            let copies = self.copies.of_node(how.eye, draw.index).range;
            let whole = (draw.mesh.triangles.len() as u32, copies.len() as u32);
            let (triangles, count) = draw.cut_to[how.eye as usize].unwrap_or(whole);
            let in_view = draw.in_view[how.eye as usize].as_deref().filter(|_| !how.is_from_below);
            let whole = 0..triangles;
            let parts =
                in_view.unwrap_or(std::slice::from_ref(&whole)).iter().map(|part| part.start..part.end.min(triangles));
            let mut parts = parts.filter(|part| !part.is_empty()).peekable();
            if parts.peek().is_none() || count == 0 {
                continue;
            }
            if bound.replace(copies.start) != Some(copies.start) {
                pass.raw.set_vertex_buffer(1, self.copies.starting_at(copies.start));
            }
            if let Some(groups) = how.groups {
                pass.raw.set_bind_group(1, &groups[draw.material], &[]);
            }
            pass.raw.set_bind_group(1 + u32::from(how.groups.is_some()), &self.group, &[(draw.index * SLOT) as u32]);
            let [vertices, indices] = draw.buffers(gpu);
            pass.raw.set_vertex_buffer(0, vertices.slice(..));
            if draw.is_one_sided || !culls_backs {
                parts.for_each(|part| pass.draw_triangles(indices, part, 1, count));
                continue;
            }
            for (run, has_two_sides) in parts.flat_map(|part| draw.sides.runs(draw.hides_far(how), part)) {
                let indices = if has_two_sides { draw.sides.both_ways(gpu, &draw.mesh) } else { indices };
                pass.draw_triangles(indices, run, 1 + u32::from(has_two_sides), count);
            }
        }
    }
}

fn node_slots(gpu: &Gpu, count: usize) -> (wgpu::Buffer, wgpu::BindGroup) {
    let nodes = gpu.buffer("nodes", SLOT * count.max(1), BufferUsages::UNIFORM);
    let group = gpu.bind(&NODE, [slice(&nodes, 0, size_of::<ObjectUniform>())]);
    (nodes, group)
}

/// A browser would otherwise keep a large model until it collects garbage.
impl Drop for GpuNodes {
    fn drop(&mut self) {
        self.draws.iter().filter_map(|draw| draw.buffers.get()).flatten().for_each(wgpu::Buffer::destroy);
    }
}

fn material_uniform(material: &Material) -> MaterialUniform {
    MaterialUniform {
        light: material.light.color,
        gloss: material.gloss,
        shadow: material.shadow.as_ref().unwrap_or(&material.light).color,
        derives_shadow: material.shadow.is_none().into(),
        emission: material.emission,
        alpha_cutoff: material.alpha_cutoff,
        opacity: material.opacity.unwrap_or(-1.0),
        has_light_image: material.light.image.is_some().into(),
        has_shadow_image: material.shadow.as_ref().is_some_and(|shadow| shadow.image.is_some()).into(),
        is_unlit: material.is_unlit.into(),
    }
}

/// For each node, the `mark` of the guides' template.
fn marks(scene: &Scene, view: View) -> Vec<u32> {
    let zone = |source: &NodeSource| match source {
        NodeSource::Detail(_) if view == View::Zones => 2,
        NodeSource::Proxy(_) if view == View::Zones => 3,
        _ => 0,
    };
    let mut marks: Vec<u32> = scene.nodes.iter().map(|node| zone(&node.source)).collect();
    if view == View::Picking {
        scene.paintable().for_each(|node| marks[node] = 1);
    }
    marks
}
