//! Draws the asset brush's ghosts, and the views that mark surfaces and areas. No technique runs on either.

use std::sync::Arc;

use glam::Mat4;
use scumble_geometry::Mesh;
use scumble_scene::{Asset, Made, Placing, Stage};
use wgpu::BufferUsages;

use crate::copies::CopyVertex;
use crate::gpu::SAMPLES;
use crate::layouts::Layouts;
use crate::pass::prepare;
use crate::pipeline::{COPIES, Depth, PipelineRecipe, VERTICES, shader_module};
use crate::tally::Pass;
use crate::uniforms::ObjectUniform;
use crate::{Gpu, View};

/// A copy that the brush would place.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub asset: Arc<Asset>,
    pub placing: Placing,
}

pub struct Guides {
    pub marks: wgpu::RenderPipeline,
    ghosts: wgpu::RenderPipeline,
    unmoved: wgpu::BindGroup,
    copies: wgpu::Buffer,
    /// The vertices and indices of the ghosts that have been shown since there were last none.
    meshes: Vec<(Arc<Mesh>, [wgpu::Buffer; 2])>,
}

impl Guides {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let (module, groups) =
            (shader_module(gpu, "guides", scumble_shader::guide_passes()), [&layouts.frame, &layouts.object]);
        let recipe = |entry| PipelineRecipe {
            buffers: &[VERTICES, COPIES],
            depth: Some(Depth::Write),
            samples: SAMPLES,
            ..PipelineRecipe::cover(&module, &groups, entry, gpu.working_format)
        };
        let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let unmoved = ObjectUniform { world_from_local: Mat4::IDENTITY, ..bytemuck::Zeroable::zeroed() };
        let unmoved = gpu.buffer_with("ghosts", bytemuck::bytes_of(&unmoved), BufferUsages::UNIFORM);
        Self {
            marks: recipe("engine_marks").build(gpu),
            ghosts: PipelineRecipe { blend: over, ..recipe("engine_ghost") }.build(gpu),
            unmoved: gpu.bind_group("ghosts", &layouts.object, [(0, unmoved.as_entire_binding())]),
            copies: gpu.buffer("ghosts", size_of::<CopyVertex>(), BufferUsages::VERTEX),
            meshes: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, ghosts: &[Ghost]) {
        if ghosts.is_empty() {
            return self.meshes.clear();
        }
        for (_, mesh) in ghosts.iter().flat_map(|ghost| &ghost.asset.meshes) {
            if self.buffers_of(mesh).is_none() {
                self.meshes.push((mesh.clone(), gpu.mesh_buffers("ghost", mesh)));
            }
        }
        let copies: Vec<CopyVertex> = ghosts.iter().map(|ghost| CopyVertex::of(&ghost.placing)).collect();
        if self.copies.size() < size_of_val(&copies[..]) as u64 {
            self.copies = gpu.buffer("ghosts", 2 * size_of_val(&copies[..]), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.copies, 0, bytemuck::cast_slice(&copies));
    }

    fn buffers_of(&self, mesh: &Arc<Mesh>) -> Option<&[wgpu::Buffer; 2]> {
        self.meshes.iter().find(|(known, _)| Arc::ptr_eq(known, mesh)).map(|(_, buffers)| buffers)
    }

    pub fn draw_ghosts(&self, pass: &mut Pass, from: &wgpu::BindGroup, ghosts: &[Ghost]) {
        if ghosts.is_empty() {
            return;
        }
        prepare(pass, &self.ghosts, &[from]);
        pass.set_bind_group(1, &self.unmoved, &[0]);
        for (index, ghost) in ghosts.iter().enumerate() {
            pass.set_vertex_buffer(1, self.copies.slice((index * size_of::<CopyVertex>()) as u64..));
            for (mesh, [vertices, indices]) in
                ghost.asset.meshes.iter().filter_map(|(_, it)| Some((it, self.buffers_of(it)?)))
            {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..3 * mesh.triangles.len() as u32, 0, 0..1);
            }
        }
    }
}

/// For each object, the `mark` of the guides' template.
pub fn marks(stage: &Stage, view: View) -> Vec<u32> {
    let zone = |made: &Option<Made>| match made {
        Some(Made::Detail(_)) if view == View::Zones => 2,
        Some(Made::Proxy(_)) if view == View::Zones => 3,
        _ => 0,
    };
    let mut marks: Vec<u32> = stage.objects.iter().map(|object| zone(&object.made)).collect();
    if view == View::Picking {
        stage.paintable().for_each(|object| marks[object] = 1);
    }
    marks
}
