//! The pipelines that hold no technique, each made when it is first needed.

use std::collections::HashMap;

use crate::Gpu;
use crate::layouts::Layouts;
use crate::pass::{PipelineRecipe, cover, shader_module};
use crate::targets::Readable;

pub struct FixedPasses {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    pipelines: HashMap<(&'static str, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl FixedPasses {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let module = shader_module(gpu, "fixed passes", scumble_shader::fixed_passes());
        Self { gpu: gpu.clone(), module, layout: layouts.source.clone(), pipelines: HashMap::new() }
    }

    /// Runs an entry point of `templates/fixed.wgsl`.
    pub fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        name: &'static str,
        source: &Readable,
        target: &wgpu::TextureView,
    ) {
        let format = target.texture().format();
        let recipe = PipelineRecipe {
            label: name,
            module: &self.module,
            groups: &[&self.layout],
            fragment: Some(name),
            color: Some(format),
        };
        let pipeline = self.pipelines.entry((name, format)).or_insert_with(|| recipe.for_cover(&self.gpu));
        cover(encoder, name, pipeline, &[&source.as_source], target);
    }
}
