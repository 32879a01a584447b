//! What hooks can ask about the world: the map of the scene, the latest ticks of the brush, triggers and lamps.

use std::sync::{Arc, Weak};

use glam::{Mat4, UVec2};
use scumble_scene::{MAX_TRIGGERS, Stage, Survey, TICK_RATE, Triggered};

use crate::clusters::{ClustersUniform, LampsUniform};
use crate::gpu::texture_descriptor;
use crate::uniforms::DabUniform;
use crate::{Frame, Gpu};

/// As many as fit in the 16 KiB that WebGL2 allows a uniform buffer.
const RECENT_TICKS: i64 = 256;

pub struct World {
    pub survey: wgpu::TextureView,
    surveyed: Weak<Stage>,
    pub recent_dabs: wgpu::Buffer,
    pub triggers: wgpu::Buffer,
    pub lamps: wgpu::Buffer,
    pub clusters: wgpu::Buffer,
}

impl World {
    pub fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor =
            texture_descriptor("survey", UVec2::splat(Survey::SIDE as u32), wgpu::TextureFormat::Rgba32Float, usage);
        let uniform = |label, size| gpu.buffer(label, size, wgpu::BufferUsages::UNIFORM);
        Self {
            survey: gpu.texture(&descriptor).create_view(&Default::default()),
            surveyed: Weak::new(),
            recent_dabs: uniform("recent dabs", RECENT_TICKS as usize * size_of::<DabUniform>()),
            triggers: uniform("triggers", MAX_TRIGGERS * size_of::<Triggered>()),
            lamps: uniform("lamps", size_of::<LampsUniform>()),
            clusters: uniform("clusters", size_of::<ClustersUniform>()),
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

    pub fn write_triggers(&self, gpu: &Gpu, triggered: &[Triggered]) {
        let slots: [Triggered; MAX_TRIGGERS] =
            std::array::from_fn(|slot| triggered.get(slot).copied().unwrap_or_default());
        gpu.queue.write_buffer(&self.triggers, 0, bytemuck::bytes_of(&slots));
    }

    pub fn write_lamps(&self, gpu: &Gpu, frame: &Frame, clip_from_world: Mat4) {
        let lamps = frame.document.lamps(frame.poses);
        gpu.queue.write_buffer(&self.lamps, 0, bytemuck::bytes_of(&LampsUniform::new(&lamps)));
        gpu.queue.write_buffer(&self.clusters, 0, bytemuck::bytes_of(&ClustersUniform::new(&lamps, clip_from_world)));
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
