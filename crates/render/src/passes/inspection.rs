//! Shows what a probe recorded, marks what was NaN, and reads single pixels back. None of it exists until it is used.

use glam::{UVec2, Vec2};
use scumble_shader::{Element, Hook, Member, Probed};
use wgpu::BindingResource::TextureView;
use wgpu::{BindGroup, TextureUsages};

use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::layout::{BITS, GroupLayout, UNIFORM};
use crate::gpu::pass::Encoder;
use crate::gpu::pipeline::{BITS_FORMAT, DEPTH_FORMAT};
use crate::gpu::readback::read_texture;
use crate::resources::uniforms::InspectionUniform;
use crate::{Gpu, GpuError};

/// As the prelude and the probe's template have them.
const WAS_NOT_FINITE: f32 = 1.234_567_8e-30;
const SCRAMBLING: u32 = 0x7fd5_aa5a;

/// What to look at, and what a probe drew on the picture and on a field.
const INSPECTION: GroupLayout = GroupLayout { label: "inspection", bindings: &[UNIFORM, BITS, BITS] };

/// What the GPU holds at one point.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// The components of a probed variable. There are none where it has no value.
    Probed(Vec<f64>),
    /// A pixel of the picture or of a view, and whether a hook made it NaN or infinite.
    Pixel { color: [f32; 3], was_not_finite: bool },
    /// A texel of a field. A channel that a hook made NaN or infinite reads as NaN.
    Texel([f32; 4]),
}

pub struct ProbeTargets {
    pub picture: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    pub field: wgpu::TextureView,
    /// Of the picture and the field.
    sizes: (UVec2, u32),
    group: BindGroup,
}

pub struct Inspector {
    passes: FixedPasses,
    buffer: wgpu::Buffer,
    /// As the last frame was drawn.
    uniform: InspectionUniform,
    probed: Option<Probed>,
    pub targets: ProbeTargets,
    pixel: wgpu::TextureView,
}

impl ProbeTargets {
    fn new(gpu: &Gpu, buffer: &wgpu::Buffer, sizes: (UVec2, u32)) -> Self {
        let bits = |size| gpu.target("probe", size, BITS_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        let picture = bits(sizes.0);
        let field = bits(UVec2::splat(sizes.1));
        let resources = [buffer.as_entire_binding(), TextureView(&picture), TextureView(&field)];
        let group = gpu.bind(&INSPECTION, resources);
        let depth = gpu.target("probe depth", sizes.0, DEPTH_FORMAT, 1, TextureUsages::empty());
        Self { picture, depth, field, sizes, group }
    }
}

impl Drop for ProbeTargets {
    fn drop(&mut self) {
        [&self.picture, &self.depth, &self.field].into_iter().for_each(|view| view.texture().destroy());
    }
}

impl Inspector {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("inspection", size_of::<InspectionUniform>(), wgpu::BufferUsages::UNIFORM);
        Self {
            passes: FixedPasses::new(gpu, scumble_shader::INSPECTION_PASSES, &INSPECTION),
            targets: ProbeTargets::new(gpu, &buffer, (UVec2::ONE, 1)),
            pixel: gpu.target("inspected pixel", UVec2::ONE, BITS_FORMAT, 1, TextureUsages::COPY_SRC),
            uniform: InspectionUniform::default(),
            probed: None,
            buffer,
        }
    }

    /// Gets ready for a frame. `probing` is the technique that holds a probe, if one is to be shown.
    pub fn prepare(&mut self, size: UVec2, probing: Option<&Member>, range: f32, shows_field: bool) {
        let gpu = &self.passes.gpu;
        self.probed = probing.and_then(|member| member.technique.probed.clone());
        let field = probing.and_then(|member| member.technique.header.field.as_ref()).map_or(1, |field| field.size);
        let sizes = if probing.is_some() { (size, field) } else { (UVec2::ONE, 1) };
        if self.targets.sizes != sizes {
            self.targets = ProbeTargets::new(gpu, &self.buffer, sizes);
        }
        let (element, components) =
            self.probed.as_ref().map_or((Element::F32, 4), |probed| (probed.element, probed.size as u32));
        self.uniform = InspectionUniform {
            at: Vec2::ZERO,
            range,
            element: (element as u32).min(2),
            components,
            is_on_field: (self.hook() == Some(Hook::Simulate)).into(),
            source_is_field: shows_field.into(),
            aspect: size.x as f32 / size.y as f32,
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&self.uniform));
    }

    /// The hook that the probe on show records in.
    pub fn hook(&self) -> Option<Hook> {
        self.probed.as_ref().map(|probed| probed.hook)
    }

    /// Draws over the picture that has been displayed from `source`.
    pub fn overlay(&self, encoder: &mut Encoder, source: &BindGroup, target: &wgpu::TextureView, width: u32) {
        let name = if self.probed.is_some() { "engine_display_probe" } else { "engine_mark_not_finite" };
        self.passes.run_with(encoder, name, &[source, &self.targets.group], target, Some(width));
    }

    /// What the probe recorded at a few thousand points of the picture, all components together.
    pub fn sample(&self, source: &BindGroup) -> Option<impl Future<Output = Result<Vec<f64>, GpuError>> + use<>> {
        let gpu = &self.passes.gpu;
        let probed = self.probed.clone()?;
        let grid = gpu.target("probe samples", UVec2::splat(64), BITS_FORMAT, 1, TextureUsages::COPY_SRC);
        self.passes.run_now("engine_sample_probe", &[source, &self.targets.group], &grid);
        let samples = read_texture::<[u32; 4]>(gpu, grid.texture());
        Some(async move { Ok(samples.await?.into_iter().flat_map(|bits| recorded(bits, &probed)).collect()) })
    }

    pub fn read(&self, source: &BindGroup, at: Vec2) -> impl Future<Output = Result<Reading, GpuError>> + use<> {
        let gpu = &self.passes.gpu;
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&InspectionUniform { at, ..self.uniform }));
        let name = if self.probed.is_some() { "engine_read_probe" } else { "engine_read_source" };
        self.passes.run_now(name, &[source, &self.targets.group], &self.pixel);
        let pixel = read_texture::<[u32; 4]>(gpu, self.pixel.texture());
        let probed = self.probed.clone();
        let is_field = self.uniform.source_is_field == 1;
        async move {
            let bits = pixel.await?[0];
            let floats @ [red, green, blue, mark] = bits.map(f32::from_bits);
            let unmarked = |value: f32| if value == WAS_NOT_FINITE { f32::NAN } else { value };
            Ok(match probed {
                Some(probed) => Reading::Probed(recorded(bits, &probed)),
                None if is_field => Reading::Texel(floats.map(unmarked)),
                None => Reading::Pixel { color: [red, green, blue], was_not_finite: mark < 0.5 },
            })
        }
    }
}

fn recorded(mut bits: [u32; 4], probed: &Probed) -> Vec<f64> {
    let size = if bits[0] == 0 { 0 } else { probed.size };
    bits[0] ^= SCRAMBLING;
    let number = |bits: &u32| match probed.element {
        Element::F32 => f32::from_bits(*bits).into(),
        Element::I32 => bits.cast_signed().into(),
        _ => f64::from(*bits),
    };
    bits[..size].iter().map(number).collect()
}
