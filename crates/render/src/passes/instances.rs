//! Draws a technique's copies of a mesh, leaving out those that cannot be seen.
//!
//! Each copy learns its number from a vertex buffer. Culling on the GPU fills one with the numbers in view, and
//! culling by chunk draws ranges of one that holds them all, so both share a pipeline.

use std::ops::Range;

use glam::{Mat4, uvec4};
use scumble_geometry::instance_mesh;
use scumble_shader::{Blend, Count, DrawSpec, Member, Program, Role};
use wgpu::BufferUsages;

use crate::gpu::layout::{GroupLayout, STORAGE, UNIFORM};
use crate::gpu::pass::{Encoder, Pass};
use crate::gpu::pipeline::{ADD, OVER, PipelineRecipe, VERTICES};
use crate::gpu::readback::read_buffer;
use crate::resources::bindings::Bound;
use crate::resources::context::Context;
use crate::resources::nodes::{GpuNodes, drawing_nodes};
use crate::resources::programs::{PassSpec, Pipeline, Stages};
use crate::resources::visibility::{CHUNKS, may_be_seen, sides_of};
use crate::{Culling, Frame, Gpu, GpuError, Pipelines, View};

/// So few cost little, and each might be missed.
const NEVER_THINNED: u32 = 40 * CHUNKS;

/// Which instance each copy is.
const NUMBERS: Option<wgpu::VertexBufferLayout> = Some(wgpu::VertexBufferLayout {
    array_stride: 4,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![5 => Uint32],
});
const COUNT: GroupLayout = GroupLayout { label: "instance count", bindings: &[UNIFORM] };
const CULLING: GroupLayout = GroupLayout { label: "culling", bindings: &[UNIFORM, STORAGE, STORAGE, STORAGE] };

pub const DRAW: PassSpec =
    PassSpec { has_material: false, reads_picture: false, own_group: Some(&COUNT), stages: Stages::Render(recipe) };
/// Marks the instances in view, then lists them.
pub const CULL: PassSpec =
    PassSpec { own_group: Some(&CULLING), stages: Stages::Compute(["engine_mark", "engine_list"]), ..DRAW };

fn recipe<'a>(_: &Gpu, program: &Program, cover: PipelineRecipe<'a>) -> PipelineRecipe<'a> {
    let solid = PipelineRecipe { buffers: &[VERTICES, NUMBERS], ..drawing_nodes(cover.with_entry("engine_paint")) };
    match program.draw() {
        Some(DrawSpec { into: Some(_), .. }) => PipelineRecipe { depth: None, samples: 1, ..solid }.blended(ADD),
        Some(DrawSpec { blend: Blend::Add, .. }) => solid.blended(ADD),
        Some(DrawSpec { blend: Blend::Over, .. }) => solid.blended(OVER),
        _ => solid,
    }
}

/// The instances of each technique that draws any, in stack order.
#[derive(Default)]
pub struct InstancePass(Vec<Instances>);

impl InstancePass {
    /// Keeps the buffers that new pipelines can still use, and makes the rest.
    pub fn fit(&mut self, gpu: &Gpu, pipelines: &Pipelines) {
        let mut old = std::mem::take(&mut self.0);
        self.0 = owners(pipelines).filter_map(|member| Instances::for_technique(gpu, member, &mut old)).collect();
    }

    pub fn plan(&mut self, gpu: &Gpu, frame: &Frame, pipelines: &Pipelines, nodes: &GpuNodes, clip_from_world: Mat4) {
        let sides = sides_of(clip_from_world);
        let sees = |chunk: usize, reach: f32| may_be_seen(nodes.chunk(chunk).grown(reach), &sides);
        for (instances, member) in self.0.iter_mut().zip(owners(pipelines)) {
            instances.plan(gpu, member, frame, sees);
        }
    }

    pub fn cull(&self, context: &Context, encoder: &mut Encoder) {
        for cull in context.with_role(Role::Cull) {
            let Pipeline::Compute([mark, list]) = &cull.compiled.pipeline else { continue };
            let Some(instances) = self.of(&cull.owner().id) else { continue };
            let mut pass = encoder.begin_compute("culling");
            let Some(culled) = instances.culled_on_gpu() else { continue };
            pass.set_bind_group(0, &context.views.from_camera, &[]);
            pass.set_bind_group(1, &cull.groups[0], &[]);
            pass.set_bind_group(2, &culled.group, &[]);
            pass.set_pipeline(mark);
            pass.dispatch_workgroups(instances.count.div_ceil(32 * 64).max(1), 1, 1);
            pass.set_pipeline(list);
            pass.dispatch_workgroups(1, 1, 1);
        }
    }

    /// Only lit instances have the normals and albedos that other views show.
    pub fn paint(&self, context: &Context, pass: &mut Pass, blends: &[Blend]) {
        for drawing in context.with_role(Role::Draw) {
            let Some(draw) = drawing.compiled.program.draw().filter(|draw| draw.into.is_none()) else { continue };
            if blends.contains(&draw.blend) && (draw.blend == Blend::Lit || context.frame.display.view == View::Final) {
                self.draw(pass, drawing, &context.views.from_camera);
            }
        }
    }

    pub fn draw(&self, pass: &mut Pass, drawing: Bound, from: &wgpu::BindGroup) {
        if let Some((pipeline, instances)) = drawing.render_pipeline().zip(self.of(&drawing.owner().id)) {
            pass.prepare(pipeline, &[from, &drawing.groups[0]]);
            instances.draw(pass);
        }
    }

    /// The triangles of the last frame's indirect draws, which a tally cannot count as they are recorded.
    pub async fn indirect_triangles(&self, gpu: &Gpu) -> Result<u64, GpuError> {
        let mut triangles = 0;
        for instances in &self.0 {
            let Some(Culled { arguments, .. }) = instances.culled_on_gpu() else { continue };
            let bytes = read_buffer(gpu, 4, &|encoder, to| encoder.copy_buffer_to_buffer(arguments, 4, to, 0, 4));
            let count: u32 = bytemuck::pod_read_unaligned(&bytes.await?);
            triangles += u64::from(count) * u64::from(instances.triangles_each());
        }
        Ok(triangles)
    }

    fn of(&self, id: &str) -> Option<&Instances> {
        self.0.iter().find(|instances| instances.owner == id)
    }
}

fn owners(pipelines: &Pipelines) -> impl Iterator<Item = &Member> {
    pipelines.programs().filter(|program| program.role == Role::Draw).map(|program| &program.members[0])
}

struct Instances {
    /// The id of the technique that draws them.
    owner: String,
    spec: DrawSpec,
    capacity: u32,
    /// Its vertices and indices.
    mesh: [wgpu::Buffer; 2],
    every_number: wgpu::Buffer,
    count_buffer: wgpu::Buffer,
    count_group: wgpu::BindGroup,
    culled: Option<Culled>,
    count: u32,
    /// What this frame draws, unless the GPU is to decide.
    ranges: Option<Vec<Range<u32>>>,
}

struct Culled {
    group: wgpu::BindGroup,
    numbers: wgpu::Buffer,
    arguments: wgpu::Buffer,
}

/// How many instances a number asks for. Every chunk holds the same number.
fn rounded(spec: &DrawSpec, wanted: f64) -> u32 {
    (wanted as u32).next_multiple_of(if spec.scatter.is_some() { CHUNKS } else { 1 })
}

fn count_of(member: &Member, spec: &DrawSpec, value_of: impl Fn(&scumble_shader::Param) -> f64) -> u32 {
    match &spec.count {
        Count::Fixed(count) => rounded(spec, f64::from(*count)),
        Count::Param(name) => rounded(spec, member.technique.param(name).map_or(0.0, value_of)),
    }
}

impl Instances {
    /// Takes over one of the `old` sets if it fits. Buffers have room for a slider's greatest value.
    fn for_technique(gpu: &Gpu, member: &Member, old: &mut Vec<Instances>) -> Option<Self> {
        let spec = member.technique.header.draw.clone()?;
        let owner = member.id.clone();
        let capacity = count_of(member, &spec, |param| param.range().map_or(0.0, |(_, most)| most)).max(CHUNKS);
        let fits = |kept: &Instances| {
            (&kept.spec.mesh, kept.capacity, kept.spec.is_culled()) == (&spec.mesh, capacity, spec.is_culled())
        };
        if let Some(kept) = old.iter().position(fits) {
            return Some(Self { owner, spec, ..old.swap_remove(kept) });
        }
        let mesh = instance_mesh(&spec.mesh)?;
        let count_buffer = gpu.buffer("instance count", 16, BufferUsages::UNIFORM);
        let culled = (gpu.has_compute && spec.is_culled()).then(|| {
            let in_view = gpu.buffer("in view", capacity as usize / 8, BufferUsages::STORAGE);
            let numbers =
                gpu.buffer("numbers in view", 4 * capacity as usize, BufferUsages::STORAGE | BufferUsages::VERTEX);
            let draw = [3 * mesh.triangles.len() as u32, 0, 0, 0, 0];
            let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
            let arguments = gpu.buffer_with("indirect draw", bytemuck::cast_slice(&draw), usage);
            let resources = [&count_buffer, &in_view, &numbers, &arguments].map(wgpu::Buffer::as_entire_binding);
            Culled { group: gpu.bind(&CULLING, resources), numbers, arguments }
        });
        let numbers: Vec<u32> = (0..capacity).collect();
        Some(Self {
            mesh: gpu.mesh_buffers(&spec.mesh, &mesh),
            every_number: gpu.buffer_with("every number", bytemuck::cast_slice(&numbers), BufferUsages::VERTEX),
            count_group: gpu.bind(&COUNT, [count_buffer.as_entire_binding()]),
            owner,
            spec,
            capacity,
            count_buffer,
            culled,
            count: 0,
            ranges: None,
        })
    }

    /// Settles how many there are in this frame, and which of them to draw.
    fn plan(&mut self, gpu: &Gpu, member: &Member, frame: &Frame, sees: impl Fn(usize, f32) -> bool) {
        if member.technique.needs.waits && frame.scene.triggered.is_empty() {
            return self.ranges = Some(Vec::new());
        }
        let culling = frame.display.culling;
        self.count = count_of(member, &self.spec, |param| frame.scene.tuning(&member.id).value(param, None)[0]);
        if self.spec.scatter.is_some() && self.count > NEVER_THINNED {
            let thinned = f64::from(self.count) * f64::from(frame.limits.density);
            self.count = rounded(&self.spec, thinned).max(NEVER_THINNED);
        }
        gpu.queue.write_buffer(&self.count_buffer, 0, bytemuck::bytes_of(&uvec4(self.count, 0, 0, 0)));
        let reach = self.spec.scatter.filter(|_| culling != Culling::Off && self.spec.is_culled());
        self.ranges = match reach {
            Some(_) if culling == Culling::Finest && self.culled.is_some() => None,
            Some(reach) => {
                let mut ranges = Vec::<Range<u32>>::new();
                let each = self.count / CHUNKS;
                for chunk in (0..CHUNKS).filter(|&chunk| sees(chunk as usize, reach)) {
                    let start = ranges.pop_if(|last| last.end == chunk * each).map_or(chunk * each, |last| last.start);
                    ranges.push(start..(chunk + 1) * each);
                }
                Some(ranges)
            }
            None => Some(std::iter::once(0..self.count).collect()),
        };
    }

    /// The buffers that the GPU fills, if it decides what this frame draws.
    fn culled_on_gpu(&self) -> Option<&Culled> {
        self.culled.as_ref().filter(|_| self.ranges.is_none())
    }

    /// The pipeline and groups 0 and 1 must be set.
    fn draw(&self, pass: &mut Pass) {
        pass.raw.set_bind_group(2, &self.count_group, &[]);
        pass.set_mesh(&self.mesh);
        if let Some(culled) = self.culled_on_gpu() {
            pass.raw.set_vertex_buffer(1, culled.numbers.slice(..));
            pass.draw_indexed_indirect(&culled.arguments, 0);
        }
        for range in self.ranges.iter().flatten().filter(|range| !range.is_empty()) {
            pass.raw.set_vertex_buffer(1, self.every_number.slice(4 * u64::from(range.start)..));
            pass.draw_indexed(0..3 * self.triangles_each(), 0, 0..range.len() as u32);
        }
    }

    fn triangles_each(&self) -> u32 {
        (self.mesh[1].size() / size_of::<[u32; 3]>() as u64) as u32
    }
}
