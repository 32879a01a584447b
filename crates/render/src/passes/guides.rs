//! Draws the asset brush's ghosts, and the views that mark surfaces and areas. No technique runs on either.

use std::sync::Arc;

use glam::Mat4;
use scumble_geometry::Mesh;
use scumble_scene::Kind;
use wgpu::BufferUsages;

use crate::gpu::pass::Pass;
use crate::gpu::pipeline::{OVER, PipelineRecipe, shader_module};
use crate::resources::context::Context;
use crate::resources::copies::{CopyVertex, Eye};
use crate::resources::globals::GLOBALS;
use crate::resources::nodes::{Drawing, NODE, drawing_nodes};
use crate::resources::uniforms::ObjectUniform;
use crate::{Ghost, Gpu, View};

pub struct Guides {
    marks: wgpu::RenderPipeline,
    ghosts: wgpu::RenderPipeline,
    unmoved: wgpu::BindGroup,
    copies: wgpu::Buffer,
    /// The vertices and indices of the ghosts that have been shown since there were last none.
    meshes: Vec<(Arc<Mesh>, [wgpu::Buffer; 2])>,
}

impl Guides {
    pub fn new(gpu: &Gpu) -> Self {
        let module = shader_module(gpu, "guides", scumble_shader::GUIDE_PASSES);
        let groups = [gpu.layout(&GLOBALS), gpu.layout(&NODE)];
        let recipe = |entry| drawing_nodes(PipelineRecipe::cover(&module, &groups, entry, gpu.working_format));
        let unmoved = ObjectUniform { world_from_local: Mat4::IDENTITY, ..bytemuck::Zeroable::zeroed() };
        let unmoved = gpu.buffer_with("ghosts", bytemuck::bytes_of(&unmoved), BufferUsages::UNIFORM);
        Self {
            marks: recipe("engine_marks").build(gpu),
            ghosts: PipelineRecipe { blend: Some(OVER), ..recipe("engine_ghost") }.build(gpu),
            unmoved: gpu.bind(&NODE, [unmoved.as_entire_binding()]),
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

    pub fn draw_marks(&self, context: &Context, pass: &mut Pass) {
        // The brush picks through water, and through whatever else it cannot paint on.
        let shows_water = context.frame.display.view == View::Zones;
        let is_shown = |kind| kind != Kind::Shadow && (kind != Kind::Water || shows_water);
        pass.prepare(&self.marks, &[&context.views.from_camera]);
        let how = Drawing { eye: Eye::Camera, is_from_below: false, groups: None };
        context.nodes.draw(context.gpu, pass, &how, false, &context.nodes.of_kinds(is_shown));
        self.draw_ghosts(context, pass);
    }

    pub fn draw_ghosts(&self, context: &Context, pass: &mut Pass) {
        let ghosts = &context.frame.display.ghosts;
        if ghosts.is_empty() {
            return;
        }
        pass.prepare(&self.ghosts, &[&context.views.from_camera]);
        pass.raw.set_bind_group(1, &self.unmoved, &[0]);
        for (index, ghost) in ghosts.iter().enumerate() {
            pass.raw.set_vertex_buffer(1, self.copies.slice((index * size_of::<CopyVertex>()) as u64..));
            for (_, mesh) in &ghost.asset.meshes {
                let Some(buffers) = self.buffers_of(mesh) else { continue };
                pass.set_mesh(buffers);
                pass.draw_indexed(0..3 * mesh.triangles.len() as u32, 0, 0..1);
            }
        }
    }
}
