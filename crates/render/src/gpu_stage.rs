//! A stage's meshes, materials and objects on the GPU.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use scumble_geometry::{Bounds, Mesh};
use scumble_scene::{Document, Kind, Material, Object, Repaint, Stage};
use scumble_shader::{Program, Role};
use wgpu::BufferUsages;

use crate::compile::Pipelines;
use crate::copies::{Copies, Eye, Seen};
use crate::guides::marks;
use crate::instances::chunk_bounds;
use crate::layouts::Layouts;
use crate::overdraw::{Coverage, MOST_LAYERS};
use crate::pool::Pool;
use crate::tally::Pass;
use crate::uniforms::{MaterialUniform, ObjectUniform, SLOT, in_slots, slice};
use crate::{Frame, Gpu};

pub struct GpuStage {
    pub stage: Arc<Stage>,
    /// One [`MaterialUniform`] in each slot.
    pub materials: wgpu::Buffer,
    /// Those that the materials were last written with.
    repaints: Option<BTreeMap<String, Repaint>>,
    objects: wgpu::Buffer,
    object_group: wgpu::BindGroup,
    draws: Vec<Draw>,
    chunks: OnceCell<Vec<Bounds>>,
    pub pool: Pool,
    pub copies: Copies,
}

pub struct Draw {
    pub is_one_sided: bool,
    pub is_of_set: bool,
    object: usize,
    material: usize,
    mesh: Arc<Mesh>,
    /// Its mesh and the name of its object, which last from one stage to the next.
    key: (usize, String),
    /// Its vertices and indices, from when it is first seen.
    buffers: OnceCell<[wgpu::Buffer; 2]>,
    coverage: OnceCell<Coverage>,
    /// For each eye, how many triangles and copies are drawn, if the budget for layers leaves some out.
    cut_to: [Option<(u32, u32)>; 2],
    is_pooled: bool,
    /// If it is see-through, its middle, for sorting.
    veil_at: Option<glam::Vec3>,
}

impl GpuStage {
    pub fn new(gpu: &Gpu, layouts: &Layouts, stage: Arc<Stage>) -> Self {
        let materials = gpu.buffer("materials", SLOT * stage.materials.len(), BufferUsages::UNIFORM);
        let ((objects, object_group), copies) = (object_slots(gpu, layouts, stage.objects.len()), Copies::new(gpu));
        let (repaints, draws, chunks, pool) = Default::default();
        let mut uploaded = Self { stage, materials, repaints, objects, object_group, draws, chunks, pool, copies };
        uploaded.list_draws(gpu);
        uploaded
    }

    /// For a stage that differs only in its rooms and its set. Returns whether it has other materials.
    pub fn change_to(&mut self, gpu: &Gpu, layouts: &Layouts, stage: Arc<Stage>) -> bool {
        let has_other_materials =
            !stage.materials.iter().map(|it| &it.name).eq(self.stage.materials.iter().map(|it| &it.name));
        if has_other_materials {
            self.materials = gpu.buffer("materials", SLOT * stage.materials.len(), BufferUsages::UNIFORM);
        }
        if self.objects.size() < (SLOT * stage.objects.len()) as u64 {
            (self.objects, self.object_group) = object_slots(gpu, layouts, stage.objects.len().next_power_of_two());
        }
        (self.stage, self.chunks, self.repaints) = (stage, OnceCell::new(), None);
        self.list_draws(gpu);
        has_other_materials
    }

    /// Meshes that are still there keep their buffers. A room's leave theirs for the next room.
    fn list_draws(&mut self, gpu: &Gpu) {
        let stage = &self.stage;
        let key = |source: &Object, mesh: &Arc<Mesh>| (Arc::as_ptr(mesh).addr(), source.name.clone());
        let mut old: BTreeMap<_, Draw> = self.draws.drain(..).map(|draw| (draw.key.clone(), draw)).collect();
        for (object, source) in stage.objects.iter().enumerate() {
            for (material, mesh) in &source.meshes {
                let kept = old.remove(&key(source, mesh));
                let (buffers, coverage) = kept.map(|kept| (kept.buffers, kept.coverage)).unwrap_or_default();
                self.draws.push(Draw {
                    object,
                    material: *material,
                    is_one_sided: stage.materials[*material].is_one_sided,
                    is_of_set: source.made.is_some(),
                    is_pooled: source.room.is_some(),
                    mesh: mesh.clone(),
                    buffers,
                    coverage,
                    cut_to: [None; 2],
                    key: key(source, mesh),
                    veil_at: stage.materials[*material].opacity.map(|_| mesh.bounds().center()),
                });
            }
        }
        for (buffers, is_pooled) in
            old.into_values().filter_map(|gone| Some((gone.buffers.into_inner()?, gone.is_pooled)))
        {
            if is_pooled { self.pool.give_back(buffers) } else { buffers.iter().for_each(wgpu::Buffer::destroy) }
        }
        for Draw { mesh, buffers, .. } in self.draws.iter().filter(|draw| draw.is_pooled) {
            buffers.get_or_init(|| {
                let vertices = self.pool.take(gpu, bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX);
                [vertices, self.pool.take(gpu, bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX)]
            });
        }
        // The ground is behind everything, so drawn last it is shaded only where it shows.
        self.draws.sort_by_key(|draw| (stage.objects[draw.object].kind == Kind::Ground, draw.material, draw.object));
    }

    /// Leaves out what an eye would draw past the budget for layers. With no `view`, everything is drawn.
    pub fn limit_layers(&mut self, frame: &Frame, eye: Eye, view: Option<glam::Mat4>) {
        let mut left = MOST_LAYERS;
        for draw in &mut self.draws {
            let Seen { range, layers_a_square_metre } = self.copies.of_object(eye, draw.object);
            let is_drawn =
                !range.is_empty() && (eye == Eye::Camera || self.stage.objects[draw.object].kind.casts_shadow());
            draw.cut_to[eye as usize] = view.filter(|_| is_drawn).and_then(|clip_from_world| {
                let coverage = draw.coverage.get_or_init(|| Coverage::of(&draw.mesh));
                if let Some(layers) = layers_a_square_metre.map(|layers| layers * coverage.area()) {
                    let share = left / layers;
                    left -= layers;
                    return (share < 1.0)
                        .then_some((draw.mesh.triangles.len() as u32, (share * range.len() as f32) as u32));
                }
                let world_from_local = frame.poses[draw.object].world_from_local;
                let from = (eye == Eye::Camera)
                    .then(|| world_from_local.inverse().transform_point3(frame.document.camera.eye()));
                coverage
                    .spend(&mut left, clip_from_world * world_from_local, from)
                    .map(|triangles| (triangles as u32, 1))
            });
        }
    }

    pub fn is_cut_short(&self, eye: Eye) -> bool {
        self.draws.iter().any(|draw| draw.cut_to[eye as usize].is_some())
    }

    pub fn chunk(&self, index: usize) -> Bounds {
        self.chunks.get_or_init(|| chunk_bounds(&self.stage))[index]
    }

    pub fn write_materials(&mut self, gpu: &Gpu, document: &Document) {
        if self.repaints.replace(document.repaints.clone()).as_ref() != Some(&document.repaints) {
            let repainted = self.stage.materials.iter().map(|material| document.repainted(material));
            gpu.queue.write_buffer(
                &self.materials,
                0,
                &in_slots(repainted.map(|material| material_uniform(&material))),
            );
        }
    }

    /// Returns what the maps can see of what it wrote.
    pub fn write_objects(&self, gpu: &Gpu, frame: &Frame, pipelines: &Pipelines) -> Vec<u8> {
        let [paint, cast, water] = [Role::Paint, Role::Cast, Role::Water]
            .map(|role| pipelines.programs().find(|program| program.role == role));
        let marks = marks(&self.stage, frame.view);
        let uniforms = (0..).zip(&self.stage.objects).zip(frame.poses).map(|((seed, object), pose)| {
            let mask = |program: Option<&Program>| {
                let members = program.iter().flat_map(|program| &program.members);
                let applies = members.map(|member| object.takes(&member.technique.header.applies));
                applies.enumerate().map(|(bit, applies)| u32::from(applies) << bit).sum()
            };
            ObjectUniform {
                world_from_local: pose.world_from_local,
                applies: [mask(if object.kind == Kind::Water { water } else { paint }), mask(cast)],
                focus: pose.focus,
                seed,
                scale: pose.scale,
                room: object.room.as_ref().map_or(0, |slot| slot.number),
                opened: pose.opened,
                mark: marks[seed as usize],
            }
        });
        gpu.queue.write_buffer(&self.objects, 0, &in_slots(uniforms.clone()));
        let casting: Vec<_> =
            uniforms.map(|object| ObjectUniform { applies: [0, object.applies[1]], mark: 0, ..object }).collect();
        bytemuck::cast_slice(&casting).to_vec()
    }

    pub fn of_kinds(&self, is_wanted: impl Fn(Kind) -> bool) -> Vec<&Draw> {
        self.draws.iter().filter(|draw| is_wanted(self.stage.objects[draw.object].kind)).collect()
    }

    /// The see-through meshes, the furthest first.
    pub fn veils(&self, frame: &Frame) -> Vec<&Draw> {
        let middle = |draw: &Draw| Some(frame.poses[draw.object].world_from_local.transform_point3(draw.veil_at?));
        let away =
            self.draws.iter().filter_map(|draw| Some((middle(draw)?.distance(frame.document.camera.eye()), draw)));
        let mut veils: Vec<_> = away.collect();
        veils.sort_by(|a, b| b.0.total_cmp(&a.0));
        veils.into_iter().map(|(_, draw)| draw).collect()
    }

    /// Draws what an eye can see of some meshes. `groups` holds group 1 for each material, and the object's group comes
    /// after that. With none, it is group 1 itself.
    pub fn draw(&self, gpu: &Gpu, pass: &mut Pass, groups: Option<&[wgpu::BindGroup]>, eye: Eye, draws: &[&Draw]) {
        let mut bound = None;
        for draw in draws {
            let copies = self.copies.of_object(eye, draw.object).range;
            let whole = (draw.mesh.triangles.len() as u32, copies.len() as u32);
            let (triangles, count) = draw.cut_to[eye as usize].unwrap_or(whole);
            if triangles == 0 || count == 0 {
                continue;
            }
            if bound.replace(copies.start) != Some(copies.start) {
                pass.set_vertex_buffer(1, self.copies.starting_at(copies.start));
            }
            groups.inspect(|groups| pass.set_bind_group(1, &groups[draw.material], &[]));
            pass.set_bind_group(1 + u32::from(groups.is_some()), &self.object_group, &[(draw.object * SLOT) as u32]);
            let [vertices, indices] = draw.buffers.get_or_init(|| gpu.mesh_buffers(&draw.key.1, &draw.mesh));
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..3 * triangles, 0, 0..count);
        }
    }
}

fn object_slots(gpu: &Gpu, layouts: &Layouts, count: usize) -> (wgpu::Buffer, wgpu::BindGroup) {
    let objects = gpu.buffer("objects", SLOT * count.max(1), BufferUsages::UNIFORM);
    let group = gpu.bind_group("objects", &layouts.object, [(0, slice(&objects, 0, size_of::<ObjectUniform>()))]);
    (objects, group)
}

/// A browser would otherwise keep a large model until it collects garbage.
impl Drop for GpuStage {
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
