//! Clamps and encodes the picture, or a buffer that is shown in its place, into the target.

use glam::Vec4;

use super::fields::Field;
use crate::gpu::layout::{GroupLayout, UNIFORM};
use crate::gpu::pass::Encoder;
use crate::gpu::readable::Readable;
use crate::gpu::size_of_view;
use crate::resources::context::Context;
use crate::resources::uniforms::FieldViewUniform;
use crate::{Gpu, View};

/// How to show a field. It is group 1 of the engine's fixed passes.
pub const FIELD_VIEW: GroupLayout = GroupLayout { label: "field view", bindings: &[UNIFORM] };

pub struct DisplayPass {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl DisplayPass {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("field view", size_of::<FieldViewUniform>(), wgpu::BufferUsages::UNIFORM);
        Self { group: gpu.bind(&FIELD_VIEW, [buffer.as_entire_binding()]), buffer }
    }

    pub fn show_field(&self, context: &Context, encoder: &mut Encoder, field: &Field, target: &wgpu::TextureView) {
        let view = context.frame.display.field_view.as_ref();
        let channel = view.and_then(|view| Vec4::AXES.get(view.channel?).copied()).unwrap_or_default();
        let picture_size = size_of_view(target).as_vec2();
        let uniform = FieldViewUniform { channel, picture_size, range: field.spec.range, padding: 0.0 };
        context.gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&uniform));
        let groups = [&field.shown.as_source, &self.group];
        context.fixed.run_with(encoder, "engine_display_field", &groups, target, wipe_width(context, target));
    }

    pub fn show(context: &Context, encoder: &mut Encoder, source: &Readable, target: &wgpu::TextureView) {
        let entry = match context.frame.display.view {
            View::Final | View::Albedo | View::ShadowAlbedo | View::Picking | View::Zones => "engine_display",
            View::Shadow => "engine_display_depth",
            View::Normals | View::Depth | View::Sunlight | View::Contact => "engine_display_data",
        };
        context.fixed.run_with(encoder, entry, &[&source.as_source], target, wipe_width(context, target));
    }
}

/// For one side of a comparison, how many of the target's columns it covers, from the left.
pub fn wipe_width(context: &Context, target: &wgpu::TextureView) -> Option<u32> {
    context.frame.wipe.map(|share| (share.clamp(0.0, 1.0) * target.texture().width() as f32).round() as u32)
}
