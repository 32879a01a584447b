//! What hooks can ask about the world: the map of the scene, and the latest ticks of the brush.

use std::sync::{Arc, Weak};

use glam::UVec2;
use scumble_scene::{Stage, Survey, TICK_RATE};

use crate::gpu::texture_descriptor;
use crate::uniforms::DabUniform;
use crate::{Frame, Gpu};

/// As many as fit in the 16 KiB that WebGL2 allows a uniform buffer.
const RECENT_TICKS: i64 = 256;

pub struct World {
    pub survey: wgpu::TextureView,
    surveyed: Weak<Stage>,
    pub recent_dabs: wgpu::Buffer,
}

impl World {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor =
            texture_descriptor("survey", UVec2::splat(Survey::SIDE as u32), wgpu::TextureFormat::Rgba32Float, usage);
        Self {
            survey: gpu.texture(&descriptor).create_view(&Default::default()),
            surveyed: Weak::new(),
            recent_dabs: gpu.buffer(
                "recent dabs",
                RECENT_TICKS as usize * size_of::<DabUniform>(),
                wgpu::BufferUsages::UNIFORM,
            ),
        }
    }

    pub fn write_survey(&mut self, gpu: &Gpu, stage: &Arc<Stage>) {
        if std::mem::replace(&mut self.surveyed, Arc::downgrade(stage)).ptr_eq(&self.surveyed) {
            return;
        }
        let (texture, bytes) = (self.survey.texture(), bytemuck::cast_slice::<_, u8>(&stage.survey().spots));
        let bytes_per_row = Some((bytes.len() / Survey::SIDE) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        gpu.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    pub fn write_recent_dabs(&self, gpu: &Gpu, frame: &Frame) {
        let in_slot = |slot: i64| {
            let ticks_ago = (frame.tick - slot).rem_euclid(RECENT_TICKS);
            let tick = frame.tick - ticks_ago;
            let age = (ticks_ago as f64 / TICK_RATE) as f32 + frame.since_tick;
            DabUniform { seconds: age, ..DabUniform::at_tick(tick, frame.document.strokes.dab_at(tick)) }
        };
        let dabs: Vec<DabUniform> = (0..RECENT_TICKS).map(in_slot).collect();
        gpu.queue.write_buffer(&self.recent_dabs, 0, bytemuck::cast_slice(&dabs));
    }
}
