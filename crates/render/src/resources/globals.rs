//! Group 0: the frame, and what hooks can ask about the world.

use std::sync::{Arc, Weak};

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use scumble_geometry::Wrap;
use scumble_scene::{HeightMap, MAX_TRIGGERS, Moment, TICK_RATE, Triggered};
use scumble_shader::Technique;
use wgpu::BindingResource::{Sampler, TextureView};

use super::clusters::ClustersUniform;
use super::textures::Textures;
use super::uniforms::{DabUniform, FrameUniform, MAX_FLOATS, SLOT, in_slots, slice};
use crate::gpu::layout::{COMPARISON, DEPTH, GroupLayout, NEAREST, SAMPLER, TEXTURE, UNFILTERED, UNIFORM};
use crate::gpu::pipeline::DEPTH_FORMAT;
use crate::gpu::readable::Readable;
use crate::{Frame, Gpu, LampsUniform, Tile, from_below, from_sun, shadow_map_side};

/// As many as fit in the 16 KiB that WebGL2 allows a uniform buffer.
const RECENT_TICKS: i64 = 256;

/// The bindings of group 0, as the prelude numbers them.
#[derive(Clone, Copy)]
enum Global {
    Frame,
    Time,
    TileSampler,
    EdgeSampler,
    ShadowMap,
    ShadowSampler,
    ContactMap,
    DepthSampler,
    HeightMap,
    RecentDabs,
    /// Mesa 22's lavapipe crashes when a shader branches on its fourth uniform buffer, so nothing reads that one.
    Unused,
    Triggers,
    Lamps,
    Clusters,
}

const BINDINGS: [(Global, wgpu::BindingType); 14] = [
    (Global::Frame, UNIFORM),
    (Global::Time, UNIFORM),
    (Global::TileSampler, SAMPLER),
    (Global::EdgeSampler, SAMPLER),
    (Global::ShadowMap, DEPTH),
    (Global::ShadowSampler, COMPARISON),
    (Global::ContactMap, TEXTURE),
    (Global::DepthSampler, NEAREST),
    (Global::HeightMap, UNFILTERED),
    (Global::RecentDabs, UNIFORM),
    (Global::Unused, UNIFORM),
    (Global::Triggers, UNIFORM),
    (Global::Lamps, UNIFORM),
    (Global::Clusters, UNIFORM),
];

pub const GLOBALS: GroupLayout = GroupLayout {
    label: "globals",
    bindings: &{
        let mut types = [UNIFORM; BINDINGS.len()];
        let mut index = 0;
        while index < types.len() {
            types[BINDINGS[index].0 as usize] = BINDINGS[index].1;
            index += 1;
        }
        types
    },
};

/// Group 0 for looking from the sun, from below and from the camera.
pub struct Views {
    pub from_sun: wgpu::BindGroup,
    pub from_below: wgpu::BindGroup,
    pub from_camera: wgpu::BindGroup,
    frames: wgpu::Buffer,
    time: wgpu::Buffer,
    _blanks: [Readable; 2],
}

/// A frame's uniform for each view, to compare with the last frame's.
pub struct ViewBytes {
    pub from_camera: Vec<u8>,
    /// This is fitted to what the camera sees.
    pub from_sun: Vec<u8>,
    /// This leaves out all that follows the camera.
    pub from_below: Vec<u8>,
    /// This leaves out the view from below too, which goes along with the camera in a large world.
    pub from_nowhere: Vec<u8>,
}

/// The buffers and textures of group 0 that do not follow the picture's size.
pub struct World {
    height_map: wgpu::TextureView,
    uploaded_map: Weak<HeightMap>,
    recent_dabs: wgpu::Buffer,
    triggers: wgpu::Buffer,
    lamps: wgpu::Buffer,
    clusters: wgpu::Buffer,
}

impl World {
    pub fn new(gpu: &Gpu) -> Self {
        let side = UVec2::splat(HeightMap::SIDE as u32);
        let uniform = |label, size| gpu.buffer(label, size, wgpu::BufferUsages::UNIFORM);
        Self {
            height_map: gpu.image("height map", side, wgpu::TextureFormat::Rgba32Float, 1),
            uploaded_map: Weak::new(),
            recent_dabs: uniform("recent dabs", RECENT_TICKS as usize * size_of::<DabUniform>()),
            triggers: uniform("triggers", MAX_TRIGGERS * size_of::<Triggered>()),
            lamps: uniform("lamps", size_of::<LampsUniform>()),
            clusters: uniform("clusters", size_of::<ClustersUniform>()),
        }
    }

    /// Writes what any of the running techniques reads.
    pub fn write(&mut self, gpu: &Gpu, frame: &Frame, running: &[&Technique], clip_from_world: Mat4) {
        if running.iter().any(|technique| technique.needs.height_map) {
            self.write_height_map(gpu, frame.scene.geometry.height_map());
        }
        if running.iter().any(|technique| technique.is_continuous) {
            let dabs: Vec<DabUniform> = (0..RECENT_TICKS).map(|slot| recent_dab(frame, slot)).collect();
            gpu.queue.write_buffer(&self.recent_dabs, 0, bytemuck::cast_slice(&dabs));
        }
        if running.iter().any(|technique| technique.needs.lamps) {
            let lamps = frame.scene.lamps();
            let clusters = ClustersUniform::new(&lamps, clip_from_world);
            gpu.queue.write_buffer(&self.lamps, 0, bytemuck::bytes_of(&LampsUniform::new(&lamps)));
            gpu.queue.write_buffer(&self.clusters, 0, bytemuck::bytes_of(&clusters));
        }
        if running.iter().any(|technique| technique.needs.triggers) {
            let in_slot = |slot: usize| frame.scene.triggered.get(slot).copied().unwrap_or_default();
            let slots: [Triggered; MAX_TRIGGERS] = std::array::from_fn(in_slot);
            gpu.queue.write_buffer(&self.triggers, 0, bytemuck::bytes_of(&slots));
        }
    }

    pub fn write_height_map(&mut self, gpu: &Gpu, map: &Arc<HeightMap>) {
        if std::mem::replace(&mut self.uploaded_map, Arc::downgrade(map)).ptr_eq(&self.uploaded_map) {
            return;
        }
        let texture = self.height_map.texture();
        let bytes: &[u8] = bytemuck::cast_slice(&map.spots);
        let bytes_per_row = Some((bytes.len() / HeightMap::SIDE) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        gpu.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }
}

/// The latest tick that falls in a slot of the ring, with its age in place of its time.
fn recent_dab(frame: &Frame, slot: i64) -> DabUniform {
    let ticks_ago = (frame.tick - slot).rem_euclid(RECENT_TICKS);
    let tick = frame.tick - ticks_ago;
    let age = (ticks_ago as f64 / TICK_RATE) as f32 + frame.since_tick;
    DabUniform { seconds: age, ..DabUniform::at_tick(tick, frame.scene.strokes.dab_at(tick)) }
}

impl Views {
    /// `maps` are the shadow map and the contact map.
    pub fn new(gpu: &Gpu, textures: &mut Textures, world: &World, maps: [&Readable; 2]) -> Self {
        // A pass cannot read the map that it draws, and must not read the last frame's, so casters get blanks.
        let blanks =
            [DEPTH_FORMAT, gpu.working_format].map(|format| Readable::new(gpu, "blank map", UVec2::ONE, format));
        let stride = size_of::<FrameUniform>().next_multiple_of(SLOT);
        let frames = gpu.buffer("frame", 3 * stride, wgpu::BufferUsages::UNIFORM);
        let time = gpu.buffer("time", size_of::<Vec4>(), wgpu::BufferUsages::UNIFORM);
        let [tile, edge] = [Wrap::Repeat, Wrap::Clamp].map(|wrap| textures.sampler(gpu, [wrap; 2], false));
        let comparison = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let group = |slot: usize, [shadow, contacts]: [&Readable; 2]| {
            let resource = |global| match global {
                Global::Frame => slice(&frames, slot * stride, size_of::<FrameUniform>()),
                Global::Time | Global::Unused => time.as_entire_binding(),
                Global::TileSampler => Sampler(&tile),
                Global::EdgeSampler => Sampler(&edge),
                Global::ShadowMap => TextureView(&shadow.view),
                Global::ShadowSampler => Sampler(&comparison),
                Global::ContactMap => TextureView(&contacts.view),
                Global::DepthSampler => Sampler(&gpu.nearest),
                Global::HeightMap => TextureView(&world.height_map),
                Global::RecentDabs => world.recent_dabs.as_entire_binding(),
                Global::Triggers => world.triggers.as_entire_binding(),
                Global::Lamps => world.lamps.as_entire_binding(),
                Global::Clusters => world.clusters.as_entire_binding(),
            };
            let resources = BINDINGS.map(|(global, _)| (global as u32, resource(global)));
            gpu.bind_group(GLOBALS.label, &gpu.layout(&GLOBALS), resources)
        };
        Self {
            from_sun: group(0, blanks.each_ref()),
            from_below: group(1, blanks.each_ref()),
            from_camera: group(2, maps),
            frames,
            time,
            _blanks: blanks,
        }
    }

    /// Returns what it wrote, and clip from world for the camera and the sun.
    pub fn write(&self, gpu: &Gpu, frame: &Frame, tile: Tile) -> (ViewBytes, [Mat4; 2]) {
        let size = tile.whole;
        let Frame { scene, moment, .. } = *frame;
        let aspect = size.x as f32 / size.y as f32;
        let [sun, below] = [from_sun(scene, aspect), from_below(scene)];
        let texels = shadow_map_side(size) as f32;
        let clip_from_world = scene.camera.clip_from_world(aspect);
        let mut floats = [Vec4::ZERO; MAX_FLOATS];
        let float_count = floats.iter_mut().zip(scene.floats()).map(|(place, float)| *place = float).count() as u32;

        let from_camera = FrameUniform {
            clip_from_world,
            world_from_clip: clip_from_world.as_dmat4().inverse().as_mat4(),
            area: scene.geometry.area.corner().extend(scene.geometry.area.size),
            float_count,
            floats,
            tile: tile.uv_from_picture(),
            sun_from_world: sun.map_from_world,
            contact_from_world: below.texture_from_world(),
            eye: scene.camera.eye(),
            held_frame: moment.held_frame,
            sun_direction: scene.sun.direction(),
            shadow_depth: sun.size.z,
            sun_color: scene.sun.color,
            ambient: scene.sun.ambient,
            view: frame.display.view as u32,
            shadow_tint: scene.sun.shadow_tint,
            eye_distance: scene.camera.distance,
            picture_size: size.as_vec2(),
            shadow_texel: sun.size.truncate() / texels,
            shadow_map_size: texels,
        };
        let untiled = FrameUniform { tile: Tile::all_of(size).uv_from_picture(), ..from_camera };
        let mut frames = [untiled, untiled, from_camera];
        [frames[0].clip_from_world, frames[1].clip_from_world] = [sun, below].map(|map| map.clip_from_world());
        gpu.queue.write_buffer(&self.frames, 0, &in_slots(frames));
        gpu.queue.write_buffer(&self.time, 0, bytemuck::bytes_of(&Vec4::new(moment.seconds, Moment::WRAP, 0.0, 0.0)));
        let without_camera = FrameUniform {
            eye: Vec3::ZERO,
            eye_distance: 0.0,
            world_from_clip: Mat4::ZERO,
            sun_from_world: Mat4::ZERO,
            shadow_depth: 0.0,
            shadow_texel: Vec2::ZERO,
            ..frames[1]
        };
        let without_view =
            FrameUniform { clip_from_world: Mat4::ZERO, contact_from_world: Mat4::ZERO, ..without_camera };
        let [from_camera, from_sun, from_below, from_nowhere] =
            [from_camera, frames[0], without_camera, without_view].map(|frame| bytemuck::bytes_of(&frame).to_vec());
        (ViewBytes { from_camera, from_sun, from_below, from_nowhere }, [clip_from_world, frames[0].clip_from_world])
    }
}
