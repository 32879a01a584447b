//! The pipelines that hold no technique, each made when it is first needed.

use std::cell::RefCell;
use std::collections::HashMap;

use super::layout::GroupLayout;
use super::pass::{Encoder, cleared};
use super::pipeline::{PipelineRecipe, shader_module};
use super::readable::{Readable, SOURCE};
use super::size_of_view;
use crate::Gpu;

pub struct FixedPasses {
    pub gpu: Gpu,
    module: wgpu::ShaderModule,
    layouts: [wgpu::BindGroupLayout; 2],
    pipelines: RefCell<HashMap<(&'static str, wgpu::TextureFormat), wgpu::RenderPipeline>>,
}

impl FixedPasses {
    /// `second` is the layout of group 1, for the passes that have one.
    pub fn new(gpu: &Gpu, source: &str, second: &GroupLayout) -> Self {
        let module = shader_module(gpu, "fixed passes", source);
        let layouts = [&SOURCE, second].map(|layout| gpu.layout(layout));
        Self { gpu: gpu.clone(), module, layouts, pipelines: RefCell::default() }
    }

    /// Runs an entry point over the whole of a target.
    pub fn run(&self, encoder: &mut Encoder, name: &'static str, source: &Readable, target: &wgpu::TextureView) {
        self.run_with(encoder, name, &[&source.as_source], target, None);
    }

    /// Runs an entry point in a submission of its own.
    pub fn run_now(&self, name: &'static str, groups: &[&wgpu::BindGroup], target: &wgpu::TextureView) {
        let mut encoder = self.gpu.encoder(name);
        self.run_with(&mut encoder, name, groups, target, None);
        self.gpu.submit(encoder);
    }

    /// `groups` are the source's and perhaps a second. With a width, it draws over that much of the target's left.
    pub fn run_with(
        &self,
        encoder: &mut Encoder,
        name: &'static str,
        groups: &[&wgpu::BindGroup],
        target: &wgpu::TextureView,
        width: Option<u32>,
    ) {
        let format = target.texture().format();
        let recipe = PipelineRecipe::cover(&self.module, &self.layouts[..groups.len()], name, format);
        let mut pipelines = self.pipelines.borrow_mut();
        let pipeline = pipelines.entry((name, format)).or_insert_with(|| recipe.build(&self.gpu));
        let mut color = cleared(target);
        if width.is_some() {
            color.ops.load = wgpu::LoadOp::Load;
        }
        let size = size_of_view(target);
        let mut pass = encoder.begin(name, Some(color), None);
        pass.raw.set_scissor_rect(0, 0, width.unwrap_or(size.x), size.y);
        pass.cover(pipeline, groups);
        // WebGL2 would go on cutting to the width when it presents the canvas.
        pass.raw.set_scissor_rect(0, 0, size.x, size.y);
    }
}
