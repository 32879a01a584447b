//! Clamps and encodes the picture, or a buffer that is shown in its place, into the target.

use glam::{Vec4, uvec2};

use super::fields::Field;
use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::layout::{GroupLayout, UNIFORM};
use crate::gpu::pass::Encoder;
use crate::gpu::readable::Readable;
use crate::resources::uniforms::FieldViewUniform;
use crate::{FieldView, Gpu, View};

/// How to show a field. It is group 1 of the engine's fixed passes.
pub const FIELD_VIEW: GroupLayout = GroupLayout { label: "field view", bindings: &[UNIFORM] };

pub struct DisplayPass {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// Where a picture is shown: a target, or as much of its left as a width says.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub target: &'a wgpu::TextureView,
    pub width: Option<u32>,
}

impl DisplayPass {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("field view", size_of::<FieldViewUniform>(), wgpu::BufferUsages::UNIFORM);
        Self { group: gpu.bind(&FIELD_VIEW, [buffer.as_entire_binding()]), buffer }
    }

    pub fn show_field(
        &self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        fixed: &mut FixedPasses,
        field: &Field,
        view: &FieldView,
        to: Screen,
    ) {
        let channel = view.channel.and_then(|channel| Vec4::AXES.get(channel).copied()).unwrap_or_default();
        let picture_size = uvec2(to.target.texture().width(), to.target.texture().height()).as_vec2();
        let uniform = FieldViewUniform { channel, picture_size, range: field.spec.range, padding: 0.0 };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        fixed.run_with(encoder, "engine_display_field", &[&field.shown.as_source, &self.group], to.target, to.width);
    }

    pub fn show(encoder: &mut Encoder, fixed: &mut FixedPasses, source: &Readable, view: View, to: Screen) {
        let entry = match view {
            View::Final | View::Albedo | View::ShadowAlbedo | View::Picking | View::Zones => "engine_display",
            View::Shadow => "engine_display_depth",
            _ => "engine_display_data",
        };
        fixed.run_with(encoder, entry, &[&source.as_source], to.target, to.width);
    }
}
