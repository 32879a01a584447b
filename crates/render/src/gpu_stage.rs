//! A stage's meshes, materials and objects on the GPU.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use scumble_geometry::{Bounds, Mesh};
use scumble_scene::{Document, Kind, Material, Pose, Repaint, Stage};
use scumble_shader::{Program, Role};
use wgpu::BufferUsages;

use crate::compile::Pipelines;
use crate::instances::chunk_bounds;
use crate::layouts::Layouts;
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
}

pub struct Draw {
    pub is_one_sided: bool,
    object: usize,
    material: usize,
    mesh: Arc<Mesh>,
    /// Its vertices and indices.
    buffers: [wgpu::Buffer; 2],
    /// If it is see-through, its middle, for sorting.
    veil_at: Option<glam::Vec3>,
}

impl GpuStage {
    pub fn new(gpu: &Gpu, layouts: &Layouts, stage: Arc<Stage>) -> Self {
        let materials = gpu.buffer("materials", SLOT * stage.materials.len(), BufferUsages::UNIFORM);
        let objects = gpu.buffer("objects", SLOT * stage.objects.len().max(1), BufferUsages::UNIFORM);
        let object_group =
            gpu.bind_group("objects", &layouts.object, [(0, slice(&objects, 0, size_of::<ObjectUniform>()))]);
        let (draws, chunks, pool) = Default::default();
        let mut uploaded = Self { stage, materials, repaints: None, objects, object_group, draws, chunks, pool };
        uploaded.add_draws(gpu, |_| true);
        uploaded
    }

    /// For a stage that differs only in its rooms. Meshes that are gone leave their buffers for those that are new.
    pub fn change_rooms(&mut self, gpu: &Gpu, stage: Arc<Stage>) {
        let is_gone =
            |draw: &mut Draw| !stage.objects[draw.object].meshes.iter().any(|(_, mesh)| Arc::ptr_eq(mesh, &draw.mesh));
        self.draws.extract_if(.., is_gone).for_each(|draw| self.pool.give_back(draw.buffers));
        let kept: Vec<Arc<Mesh>> = self.draws.iter().map(|draw| draw.mesh.clone()).collect();
        (self.stage, self.chunks) = (stage, OnceCell::new());
        self.add_draws(gpu, |mesh| !kept.iter().any(|kept| Arc::ptr_eq(kept, mesh)));
    }

    fn add_draws(&mut self, gpu: &Gpu, is_new: impl Fn(&Arc<Mesh>) -> bool) {
        let stage = &self.stage;
        for (object, source) in stage.objects.iter().enumerate() {
            let mut upload = |(bytes, usage): (&[u8], BufferUsages)| match source.room {
                Some(_) => self.pool.take(gpu, bytes, usage),
                None => gpu.buffer_with(&source.name, bytes, usage),
            };
            self.draws.extend(source.meshes.iter().filter(|(_, mesh)| is_new(mesh)).map(|(material, mesh)| Draw {
                object,
                material: *material,
                is_one_sided: stage.materials[*material].is_one_sided,
                mesh: mesh.clone(),
                buffers: [
                    upload((bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX)),
                    upload((bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX)),
                ],
                veil_at: stage.materials[*material].opacity.map(|_| mesh.bounds().center()),
            }));
        }
        // The ground is behind everything, so drawn last it is shaded only where it shows.
        self.draws.sort_by_key(|draw| (stage.objects[draw.object].kind == Kind::Ground, draw.material, draw.object));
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
    pub fn write_objects(&self, gpu: &Gpu, poses: &[Pose], pipelines: &Pipelines) -> Vec<u8> {
        let [paint, cast, water] = [Role::Paint, Role::Cast, Role::Water]
            .map(|role| pipelines.programs().find(|program| program.role == role));
        let uniforms = (0..).zip(&self.stage.objects).zip(poses).map(|((seed, object), pose)| {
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
                padding: 0.0,
            }
        });
        gpu.queue.write_buffer(&self.objects, 0, &in_slots(uniforms.clone()));
        let casting: Vec<_> =
            uniforms.map(|object| ObjectUniform { applies: [0, object.applies[1]], ..object }).collect();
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

    /// `groups` holds group 1 for each material.
    pub fn draw(&self, pass: &mut Pass, groups: &[wgpu::BindGroup], draw: &Draw) {
        pass.set_bind_group(1, &groups[draw.material], &[]);
        pass.set_bind_group(2, &self.object_group, &[(draw.object * SLOT) as u32]);
        pass.set_vertex_buffer(0, draw.buffers[0].slice(..));
        pass.set_index_buffer(draw.buffers[1].slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..3 * draw.mesh.triangles.len() as u32, 0, 0..1);
    }
}

/// A browser would otherwise keep a large model until it collects garbage.
impl Drop for GpuStage {
    fn drop(&mut self) {
        self.draws.iter().flat_map(|draw| &draw.buffers).for_each(wgpu::Buffer::destroy);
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
        padding: 0.0,
    }
}
