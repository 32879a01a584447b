//! Gives each program its techniques' values and textures.
//!
//! All values live in one buffer, with a block for each material of each program, so a slider is one
//! buffer write. Bind groups are made again only when a pipeline, a texture or a target changes.

use scumble_geometry::TextureUse;
use scumble_shader::{FIRST_TEXTURE_BINDING, Member, Program, Role};
use wgpu::BindingResource::{Sampler, TextureView};

use super::nodes::GpuNodes;
use super::programs::{Compiled, FIRST_MATERIAL_BINDING, FIRST_PICTURE_BINDING, PARAMS_BINDING, Pipeline};
use super::textures::{Textures, use_of_material};
use super::uniforms::{MaterialUniform, SLOT, slice};
use crate::gpu::readable::Readable;
use crate::{Gpu, Pipelines, RenderScene, use_of_slot};

/// How many materials with values of their own a trial covers.
const MOST_TRIED: usize = 64;

/// What each use of each program is given, in the order of the pipelines.
pub struct Inputs {
    bytes: Vec<u8>,
    uses: Vec<Vec<Use>>,
    materials: Vec<MaterialTextures>,
}

/// A material's light and shadow textures, and their sampler.
type MaterialTextures = ([wgpu::TextureView; 2], wgpu::Sampler);

/// One program's values and textures, for comparing with the last frame's.
#[derive(PartialEq)]
pub struct ProgramInputs(Vec<u8>, Vec<wgpu::TextureView>, Vec<MaterialTextures>);

/// One material's use of a program, or another program's only use.
#[derive(PartialEq)]
struct Use {
    offset: usize,
    textures: Vec<wgpu::TextureView>,
}

impl Inputs {
    /// `field` gives what a program reads by the name of a field.
    pub fn gather(
        gpu: &Gpu,
        textures: &mut Textures,
        field: &dyn Fn(&Program, &str) -> wgpu::TextureView,
        pipelines: &Pipelines,
        scene: &RenderScene,
    ) -> Self {
        let mut bytes = Vec::new();
        let mut add_use = |program: &Program, material: Option<&str>| {
            let offset = bytes.len();
            bytes.resize(offset + (program.params_size as usize).next_multiple_of(SLOT), 0);
            let mut views = Vec::new();
            for member in &program.members {
                let tuning = scene.tuning(&member.id);
                for param in &member.technique.params {
                    let value = tuning.value(param, material);
                    param.write(&value, &mut bytes[offset + member.params_offset as usize..]);
                }
                for slot in &member.technique.header.textures {
                    let name = tuning.texture(slot, material);
                    views.push(textures.named(gpu, scene, name, use_of_slot(&member.technique.header, slot)));
                }
            }
            views.extend(program.fields.iter().map(|name| field(program, name)));
            Use { offset, textures: views }
        };
        let uses = pipelines.0.iter().map(|Compiled { program, spec, .. }| match spec.has_material {
            false if program.role == Role::Trial => {
                let apart = scene.tuning(&program.members[0].id).overrides.keys();
                let materials = [None].into_iter().chain(apart.take(MOST_TRIED).map(|name| Some(name.as_str())));
                materials.map(|material| add_use(program, material)).collect()
            }
            false => vec![add_use(program, None)],
            true => scene.materials.iter().map(|material| add_use(program, Some(&material.name))).collect(),
        });
        let uses = uses.collect();
        let materials = scene.materials.iter().map(|material| {
            let shadow = material.shadow.as_ref().and_then(|shadow| shadow.image.as_ref());
            let images = [(material.light.image.as_ref(), use_of_material(material)), (shadow, TextureUse::Color)];
            let views = images.map(|(image, reading)| textures.get(gpu, image, reading));
            (views, textures.sampler(gpu, material.wrap, material.is_pixelated))
        });
        Self { uses, materials: materials.collect(), bytes }
    }
}

/// A pipeline with its group 1: one for each material, or for each step of a screen technique, or else just one.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    /// Whether it is drawing for a probe.
    pub probes: bool,
    pub compiled: &'a Compiled,
    pub groups: &'a [wgpu::BindGroup],
}

impl<'a> Bound<'a> {
    /// The technique whose field, instances or screen pass this is.
    pub fn owner(self) -> &'a Member {
        &self.compiled.program.members[0]
    }

    pub fn render_pipeline(self) -> Option<&'a wgpu::RenderPipeline> {
        match &self.compiled.pipeline {
            _ if self.probes => self.compiled.probe.as_ref(),
            Pipeline::Render(pipeline) => Some(pipeline),
            Pipeline::Compute(_) => None,
        }
    }
}

pub struct Bindings {
    params: wgpu::Buffer,
    inputs: Inputs,
    /// Group 1 for each use of each program.
    pub groups: Vec<Vec<wgpu::BindGroup>>,
}

impl Bindings {
    /// `pictures_for` gives a program that reads the picture its three textures, once for each of its steps.
    pub fn new<'t>(
        gpu: &Gpu,
        pipelines: &Pipelines,
        nodes: Option<&GpuNodes>,
        inputs: Inputs,
        pictures_for: &mut dyn FnMut(&Program) -> Vec<[&'t Readable; 3]>,
    ) -> Self {
        let params = gpu.buffer_with("params", &inputs.bytes, wgpu::BufferUsages::UNIFORM);
        let mut groups = Vec::new();
        for (Compiled { program, spec, layouts, .. }, uses) in pipelines.0.iter().zip(&inputs.uses) {
            let pictures = if spec.reads_picture { pictures_for(program) } else { Vec::new() };
            let group = |step: usize, index: usize, this_use: &Use| {
                let values = slice(&params, this_use.offset, program.params_size as usize);
                let mut resources = vec![(PARAMS_BINDING, values)];
                resources.extend((FIRST_TEXTURE_BINDING..).zip(this_use.textures.iter().map(TextureView)));
                let pictures = pictures.get(step).into_iter().flatten().map(|picture| TextureView(&picture.view));
                resources.extend((FIRST_PICTURE_BINDING..).zip(pictures));
                if let Some(nodes) = nodes.filter(|_| spec.has_material) {
                    let ([light, shadow], sampler) = &inputs.materials[index];
                    let uniform = slice(&nodes.materials, index * SLOT, size_of::<MaterialUniform>());
                    let material = [uniform, TextureView(light), TextureView(shadow), Sampler(sampler)];
                    resources.extend((FIRST_MATERIAL_BINDING..).zip(material));
                }
                gpu.bind_group("technique", &layouts[1], resources)
            };
            let of_step = |step| uses.iter().enumerate().map(move |(index, this_use)| group(step, index, this_use));
            groups.push((0..pictures.len().max(1)).flat_map(of_step).collect());
        }
        Self { params, inputs, groups }
    }

    /// Whether other inputs can use the same bind groups.
    pub fn can_take(&self, inputs: &Inputs) -> bool {
        self.inputs.uses == inputs.uses && self.inputs.materials == inputs.materials
    }

    /// Writes the values of inputs that it can take.
    pub fn update(&mut self, gpu: &Gpu, inputs: Inputs) {
        if inputs.bytes != self.inputs.bytes {
            gpu.queue.write_buffer(&self.params, 0, &inputs.bytes);
            self.inputs = inputs;
        }
    }

    /// `index` is the program's place among the pipelines.
    pub fn inputs_of(&self, index: usize, program: &Program) -> ProgramInputs {
        let Inputs { bytes, uses, materials } = &self.inputs;
        let bytes = uses[index].iter().flat_map(|this_use| &bytes[this_use.offset..][..program.params_size as usize]);
        let textures = uses[index].iter().flat_map(|this_use| this_use.textures.clone());
        ProgramInputs(bytes.copied().collect(), textures.collect(), materials.clone())
    }
}
