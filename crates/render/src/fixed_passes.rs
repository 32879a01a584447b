//! The pipelines that hold no technique, each made when it is first needed.

use std::collections::HashMap;

use crate::Gpu;
use crate::layouts::Layouts;
use crate::pass::cover;
use crate::pipeline::{PipelineRecipe, shader_module};
use crate::targets::Readable;

pub struct FixedPasses {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    layouts: [wgpu::BindGroupLayout; 2],
    pipelines: HashMap<(&'static str, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl FixedPasses {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let module = shader_module(gpu, "fixed passes", scumble_shader::fixed_passes());
        Self {
            gpu: gpu.clone(),
            module,
            layouts: [layouts.source.clone(), layouts.uniform.clone()],
            pipelines: HashMap::new(),
        }
    }

    /// Runs an entry point of `templates/fixed.wgsl`.
    pub fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        name: &'static str,
        source: &Readable,
        target: &wgpu::TextureView,
    ) {
        self.run_with(encoder, name, &[&source.as_source], target);
    }

    /// The same, given the source's group and perhaps a uniform's.
    pub fn run_with(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        name: &'static str,
        groups: &[&wgpu::BindGroup],
        target: &wgpu::TextureView,
    ) {
        let (format, layouts) = (target.texture().format(), self.layouts.each_ref());
        let recipe = PipelineRecipe::cover(&self.module, &layouts[..groups.len()], name, format);
        let pipeline = self.pipelines.entry((name, format)).or_insert_with(|| recipe.build(&self.gpu));
        cover(encoder, name, pipeline, groups, target);
    }
}
