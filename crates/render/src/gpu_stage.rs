//! A stage's meshes, materials and objects on the GPU.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use scumble_geometry::Bounds;
use scumble_scene::{Kind, Material, Pose, Repaint, Stage};
use scumble_shader::{Program, Role};
use wgpu::BufferUsages;

use crate::Gpu;
use crate::compile::Pipelines;
use crate::instances::chunk_bounds;
use crate::layouts::Layouts;
use crate::uniforms::{MaterialUniform, ObjectUniform, SLOT, in_slots, slice};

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
}

struct Draw {
    object: usize,
    material: usize,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl GpuStage {
    pub fn new(gpu: &Gpu, layouts: &Layouts, stage: Arc<Stage>) -> Self {
        let mut draws = Vec::new();
        for (object, source) in stage.objects.iter().enumerate() {
            draws.extend(source.meshes.iter().map(|(material, mesh)| Draw {
                object,
                material: *material,
                vertices: gpu.buffer_with(&source.name, bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
                indices: gpu.buffer_with(&source.name, bytemuck::cast_slice(&mesh.triangles), BufferUsages::INDEX),
                index_count: 3 * mesh.triangles.len() as u32,
            }));
        }
        // The ground is behind everything, so drawn last it is shaded only where it shows.
        draws.sort_by_key(|draw| (stage.objects[draw.object].kind == Kind::Ground, draw.material));

        let materials = gpu.buffer("materials", SLOT * stage.materials.len(), BufferUsages::UNIFORM);
        let objects = gpu.buffer("objects", SLOT * stage.objects.len().max(1), BufferUsages::UNIFORM);
        let object_group =
            gpu.bind_group("objects", &layouts.object, [(0, slice(&objects, 0, size_of::<ObjectUniform>()))]);
        Self { stage, materials, repaints: None, objects, object_group, draws, chunks: OnceCell::new() }
    }

    pub fn chunk(&self, index: usize) -> Bounds {
        self.chunks.get_or_init(|| chunk_bounds(&self.stage))[index]
    }

    pub fn write_materials(&mut self, gpu: &Gpu, repaints: &BTreeMap<String, Repaint>) {
        if self.repaints.replace(repaints.clone()).as_ref() != Some(repaints) {
            let repainted =
                self.stage.materials.iter().map(|material| material.repainted(repaints.get(&material.name)));
            gpu.queue.write_buffer(
                &self.materials,
                0,
                &in_slots(repainted.map(|material| material_uniform(&material))),
            );
        }
    }

    pub fn write_objects(&self, gpu: &Gpu, poses: &[Pose], pipelines: &Pipelines) {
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
            }
        });
        gpu.queue.write_buffer(&self.objects, 0, &in_slots(uniforms));
    }

    /// Draws the objects of the wanted kinds. `groups` holds group 1 for each material.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, groups: &[wgpu::BindGroup], is_wanted: impl Fn(Kind) -> bool) {
        for draw in self.draws.iter().filter(|draw| is_wanted(self.stage.objects[draw.object].kind)) {
            pass.set_bind_group(1, &groups[draw.material], &[]);
            pass.set_bind_group(2, &self.object_group, &[(draw.object * SLOT) as u32]);
            pass.set_vertex_buffer(0, draw.vertices.slice(..));
            pass.set_index_buffer(draw.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..draw.index_count, 0, 0..1);
        }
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
    }
}
