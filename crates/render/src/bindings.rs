//! Gives each program its techniques' values and textures.
//!
//! All values live in one buffer, with a block for each material of each program, so a slider is one
//! buffer write. Bind groups are made again only when a pipeline, a texture or a target changes.

use scumble_geometry::TextureUse;
use scumble_scene::Document;
use scumble_shader::{FIRST_TEXTURE_BINDING, Member, Program, Role};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::Gpu;
use crate::compile::{Compiled, Pipeline, Pipelines};
use crate::fields::Fields;
use crate::gpu_stage::GpuStage;
use crate::layouts::{FIRST_MATERIAL_BINDING, FIRST_PICTURE_BINDING, PARAMS_BINDING, has_material};
use crate::targets::{Readable, Targets};
use crate::textures::{Textures, use_of_material, use_of_slot};
use crate::uniforms::{MaterialUniform, SLOT, slice};

/// How many materials with values of their own a trial covers.
const MOST_TRIED: usize = 64;

/// What each use of each program is given, in the order of the pipelines.
pub struct Inputs {
    bytes: Vec<u8>,
    uses: Vec<Vec<Use>>,
    paints: Vec<Paints>,
}

/// A material's light and shadow textures, and their sampler.
type Paints = ([wgpu::TextureView; 2], wgpu::Sampler);

/// One program's values and textures, for comparing with the last frame's.
#[derive(PartialEq)]
pub struct Given(Vec<u8>, Vec<wgpu::TextureView>, Vec<Paints>);

/// One material's use of a program, or another program's only use.
#[derive(PartialEq)]
struct Use {
    offset: usize,
    textures: Vec<wgpu::TextureView>,
}

impl Use {
    fn resources<'a>(
        &'a self,
        params: &'a wgpu::Buffer,
        size: usize,
    ) -> impl Iterator<Item = (u32, wgpu::BindingResource<'a>)> {
        (FIRST_TEXTURE_BINDING..)
            .zip(self.textures.iter().map(TextureView))
            .chain([(PARAMS_BINDING, slice(params, self.offset, size))])
    }
}

impl Inputs {
    pub fn gather(
        gpu: &Gpu,
        textures: &mut Textures,
        fields: &Fields,
        pipelines: &Pipelines,
        document: &Document,
    ) -> Self {
        let mut bytes = Vec::new();
        let mut add_use = |program: &Program, material: Option<&str>| {
            let offset = bytes.len();
            bytes.resize(offset + (program.params_size as usize).next_multiple_of(SLOT), 0);
            let mut views = Vec::new();
            for member in &program.members {
                // A technique that has just been removed still runs until its successors are compiled.
                let entry = document.stack.iter().find(|entry| entry.id == member.id);
                for param in &member.technique.params {
                    let value = entry.map_or_else(|| param.default.clone(), |entry| entry.value(param, material));
                    param.write(&value, &mut bytes[offset + member.params_offset as usize..]);
                }
                for slot in &member.technique.header.textures {
                    let name = entry.map_or(slot.default.as_str(), |entry| entry.texture(slot, material));
                    views.push(textures.named(gpu, document, name, use_of_slot(&member.technique.header, slot)));
                }
            }
            views.extend(program.fields.iter().map(|name| fields.read_by(program, name)));
            Use { offset, textures: views }
        };
        let uses = pipelines.programs().map(|program| match has_material(program.role) {
            false if program.role == Role::Trial => {
                let apart =
                    document.entry(&program.members[0].id).into_iter().flat_map(|entry| entry.tuning.overrides.keys());
                let materials = [None].into_iter().chain(apart.take(MOST_TRIED).map(|name| Some(name.as_str())));
                materials.map(|material| add_use(program, material)).collect()
            }
            false => vec![add_use(program, None)],
            true => document.stage().materials.iter().map(|material| add_use(program, Some(&material.name))).collect(),
        });
        let uses = uses.collect();
        let paints = document.stage().materials.iter().map(|material| document.repainted(material)).map(|material| {
            let shadow = material.shadow.as_ref().and_then(|shadow| shadow.image.as_ref());
            let images = [(material.light.image.as_ref(), use_of_material(&material)), (shadow, TextureUse::Color)];
            (
                images.map(|(image, reading)| textures.get(gpu, image, reading)),
                textures.sampler(gpu, material.wrap, material.is_pixelated),
            )
        });
        Self { uses, paints: paints.collect(), bytes }
    }

    /// `index` is the program's place among the pipelines.
    pub fn given_to(&self, index: usize, program: &Program) -> Given {
        let uses = self.uses[index].iter();
        let bytes = uses.clone().flat_map(|this_use| &self.bytes[this_use.offset..][..program.params_size as usize]);
        Given(
            bytes.copied().collect(),
            uses.flat_map(|this_use| this_use.textures.clone()).collect(),
            self.paints.clone(),
        )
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
            Pipeline::Cull(_) => None,
        }
    }
}

pub struct Bindings {
    params: wgpu::Buffer,
    uses: Vec<Vec<Use>>,
    paints: Vec<Paints>,
    /// Group 1 for each use of each program.
    pub groups: Vec<Vec<wgpu::BindGroup>>,
}

impl Bindings {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, stage: Option<&GpuStage>, targets: &Targets, inputs: Inputs) -> Self {
        let params = gpu.buffer_with("params", &inputs.bytes, wgpu::BufferUsages::UNIFORM);
        let mut pictures = targets.pictures.iter().cycle();
        let mut groups = Vec::new();
        for (compiled, uses) in pipelines.0.iter().zip(&inputs.uses) {
            let role = compiled.program.role;
            let picture = match role {
                Role::Screen => pictures.next(),
                Role::Water | Role::Trial => Some(&targets.pictures[1]),
                _ => None,
            };
            let group = |index: usize, this_use: &Use, pass_before: Option<&Readable>| {
                let seen = picture.map(|picture| [picture, &targets.readable_depth, pass_before.unwrap_or(picture)]);
                let seen = seen.into_iter().flatten();
                let mut shared: Vec<_> = (this_use.resources(&params, compiled.program.params_size as usize))
                    .chain((FIRST_PICTURE_BINDING..).zip(seen.map(|seen| TextureView(&seen.view))))
                    .collect();
                let Some(stage) = stage.filter(|_| has_material(role)) else {
                    return gpu.bind_group("technique", &compiled.layout, shared);
                };
                let (material, ([light, shadow], sampler)) = (&stage.stage.materials[index], &inputs.paints[index]);
                let uniform = slice(&stage.materials, index * SLOT, size_of::<MaterialUniform>());
                let own = [uniform, TextureView(light), TextureView(shadow), Sampler(sampler)];
                shared.extend((FIRST_MATERIAL_BINDING..).zip(own));
                gpu.bind_group(&material.name, &compiled.layout, shared)
            };
            let firsts = uses.iter().enumerate().map(|(index, this_use)| group(index, this_use, None));
            let after_passes = targets.scratch_of(&compiled.program).map(|pass| group(0, &uses[0], Some(pass)));
            groups.push(firsts.chain(after_passes).collect());
        }
        Self { params, uses: inputs.uses, paints: inputs.paints, groups }
    }

    /// Writes new values, unless the inputs need other bind groups. Returns whether it did.
    pub fn try_update(&self, gpu: &Gpu, inputs: &Inputs) -> bool {
        let fits = self.uses == inputs.uses && self.paints == inputs.paints;
        if fits {
            gpu.queue.write_buffer(&self.params, 0, &inputs.bytes);
        }
        fits
    }
}
