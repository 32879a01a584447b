//! Draws a technique's copies of a mesh, leaving out those that cannot be seen.
//!
//! Each copy learns its number from a vertex buffer. Culling on the GPU fills one with the numbers in view, and
//! culling by chunk draws ranges of one that holds them all, so both share a pipeline.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, Vec4, uvec4};
use scumble_geometry::{Bounds, instance_mesh};
use scumble_scene::{Document, Stage, Survey};
use scumble_shader::{Count, DrawSpec, Member};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::layouts::Layouts;
use crate::tally::Pass;

/// Chunks along a side of the area, as `engine_place` has it.
const CHUNK_ROWS: usize = 16;
const CHUNKS: u32 = (CHUNK_ROWS * CHUNK_ROWS) as u32;
/// So few cost little, and each might be missed.
const NEVER_THINNED: u32 = 40 * CHUNKS;

/// How scattered instances are culled. The picture is the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    /// One by one on the GPU, or by chunk where there are no compute shaders.
    #[default]
    Finest,
    ByChunk,
    Off,
}

pub struct Instances {
    /// The id of the technique that draws them.
    pub owner: String,
    spec: DrawSpec,
    capacity: u32,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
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
    pub fn for_technique(gpu: &Gpu, layouts: &Layouts, member: &Member, old: &mut Vec<Instances>) -> Option<Self> {
        let (spec, owner) = (member.technique.header.draw.clone()?, member.id.clone());
        let capacity = count_of(member, &spec, |param| param.range().map_or(0.0, |(_, most)| most)).max(CHUNKS);
        let fits = |kept: &Instances| {
            (&kept.spec.mesh, kept.capacity, kept.spec.is_culled()) == (&spec.mesh, capacity, spec.is_culled())
        };
        if let Some(kept) = old.iter().position(fits) {
            return Some(Self { owner, spec, ..old.swap_remove(kept) });
        }
        let mesh = instance_mesh(&spec.mesh)?;
        let count_buffer = gpu.buffer("instance count", 16, BufferUsages::UNIFORM);
        let culled = layouts.cull.as_ref().filter(|_| spec.is_culled()).map(|layout| {
            let in_view = gpu.buffer("in view", capacity as usize / 8, BufferUsages::STORAGE);
            let numbers =
                gpu.buffer("numbers in view", 4 * capacity as usize, BufferUsages::STORAGE | BufferUsages::VERTEX);
            let draw = [3 * mesh.triangles.len() as u32, 0, 0, 0, 0];
            let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
            let arguments = gpu.buffer_with("indirect draw", bytemuck::cast_slice(&draw), usage);
            let resources = [&count_buffer, &in_view, &numbers, &arguments].map(wgpu::Buffer::as_entire_binding);
            Culled { group: gpu.bind_group("cull", layout, (0..).zip(resources)), numbers, arguments }
        });
        let numbers: Vec<u32> = (0..capacity).collect();
        Some(Self {
            vertices: gpu.buffer_with(&spec.mesh, bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
            indices: gpu.buffer_with(&spec.mesh, bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX),
            every_number: gpu.buffer_with("every number", bytemuck::cast_slice(&numbers), BufferUsages::VERTEX),
            count_group: gpu.bind_group("instances", &layouts.uniform, [(0, count_buffer.as_entire_binding())]),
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
    pub fn plan(
        &mut self,
        gpu: &Gpu,
        member: &Member,
        document: &Document,
        (culling, density): (Culling, f32),
        sees: impl Fn(usize, f32) -> bool,
    ) {
        let entry = document.entry(&member.id).ok();
        self.count =
            count_of(member, &self.spec, |param| entry.map_or(param.default[0], |entry| entry.value(param, None)[0]));
        if self.spec.scatter.is_some() && self.count > NEVER_THINNED {
            self.count = rounded(&self.spec, f64::from(self.count) * f64::from(density)).max(NEVER_THINNED);
        }
        gpu.queue.write_buffer(&self.count_buffer, 0, bytemuck::bytes_of(&uvec4(self.count, 0, 0, 0)));
        let reach = self.spec.scatter.filter(|_| culling != Culling::Off && self.spec.is_culled());
        self.ranges = match reach {
            Some(_) if culling == Culling::Finest && self.culled.is_some() => None,
            Some(reach) => {
                let (mut ranges, each) = (Vec::<Range<u32>>::new(), self.count / CHUNKS);
                for chunk in (0..CHUNKS).filter(|&chunk| sees(chunk as usize, reach)) {
                    let start = ranges.pop_if(|last| last.end == chunk * each).map_or(chunk * each, |last| last.start);
                    ranges.push(start..(chunk + 1) * each);
                }
                Some(ranges)
            }
            None => Some(std::iter::once(0..self.count).collect()),
        };
    }

    pub fn plan_none(&mut self) {
        self.ranges = Some(Vec::new());
    }

    /// Groups 0 and 1 must be set.
    pub fn cull(&self, pass: &mut wgpu::ComputePass, [mark, list]: &[wgpu::ComputePipeline; 2]) {
        let (Some(culled), None) = (&self.culled, &self.ranges) else { return };
        pass.set_bind_group(2, &culled.group, &[]);
        pass.set_pipeline(mark);
        pass.dispatch_workgroups(self.count.div_ceil(32 * 64).max(1), 1, 1);
        pass.set_pipeline(list);
        pass.dispatch_workgroups(1, 1, 1);
    }

    /// The pipeline and groups 0 and 1 must be set.
    pub fn draw(&self, pass: &mut Pass) {
        pass.set_bind_group(2, &self.count_group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        if let (Some(culled), None) = (&self.culled, &self.ranges) {
            pass.set_vertex_buffer(1, culled.numbers.slice(..));
            pass.draw_indexed_indirect(&culled.arguments, 0);
        }
        for range in self.ranges.iter().flatten().filter(|range| !range.is_empty()) {
            pass.set_vertex_buffer(1, self.every_number.slice(4 * u64::from(range.start)..));
            pass.draw_indexed(0..3 * self.triangles_each(), 0, 0..range.len() as u32);
        }
    }

    pub fn triangles_each(&self) -> u32 {
        (self.indices.size() / size_of::<[u32; 3]>() as u64) as u32
    }

    /// How many the last frame drew, or the indirect draw that says so.
    pub fn drawn(&self) -> Result<u32, &wgpu::Buffer> {
        match (&self.culled, &self.ranges) {
            (Some(culled), None) => Err(&culled.arguments),
            (_, ranges) => Ok(ranges.iter().flatten().map(|range| range.len() as u32).sum()),
        }
    }
}

/// The ground of each chunk of a stage's area, in rows from the least Z.
pub fn chunk_bounds(stage: &Stage) -> Vec<Bounds> {
    const TEXELS: usize = Survey::SIDE / CHUNK_ROWS;
    // One texel more on each side, because heights are blended.
    let texels = |chunk: usize| (chunk * TEXELS).saturating_sub(1)..((chunk + 1) * TEXELS + 1).min(Survey::SIDE);
    let point = |x: usize, z: usize| {
        let flat = stage.area.corner() + Vec2::new(x as f32, z as f32) * stage.area.size / (Survey::SIDE - 1) as f32;
        Vec3::new(flat.x, stage.survey().spots[z * Survey::SIDE + x].ground, flat.y)
    };
    let bounds = |chunk: usize| {
        Bounds::around(texels(chunk / CHUNK_ROWS).flat_map(|z| texels(chunk % CHUNK_ROWS).map(move |x| point(x, z))))
    };
    (0..CHUNKS as usize).map(bounds).collect()
}

/// Whether a box may be within the four sides of a view.
pub fn may_be_seen(bounds: Bounds, clip_from_world: Mat4) -> bool {
    let corners = bounds.corners().map(|corner| clip_from_world * corner.extend(1.0));
    [Vec4::X, Vec4::NEG_X, Vec4::Y, Vec4::NEG_Y].iter().all(|side| corners.iter().any(|at| at.dot(*side) <= at.w))
}
