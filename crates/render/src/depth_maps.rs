//! The shadow map, the contact map, and group 0 for each pass that draws objects.

use glam::{Mat4, UVec2, Vec4};
use scumble_geometry::Wrap;
use scumble_scene::{Kind, Moment};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::casting::Casting;
use crate::layouts::Layouts;
use crate::pipeline::DEPTH_FORMAT;
use crate::targets::Readable;
use crate::textures::Textures;
use crate::uniforms::{FrameUniform, MAX_FLOATS, SLOT, in_slots, slice};
use crate::world::World;
use crate::{Frame, Gpu, Tile, lighting};

const CONTACT_MAP_SIZE: u32 = 256;

/// The shadow map follows the picture's size. Its filter then spans a few pixels, which is what lets
/// a threshold make an antialiased edge: a finer map would alias.
pub fn shadow_map_side(picture: UVec2) -> u32 {
    (picture.max_element() * 3).clamp(512, 2048)
}

pub struct DepthMaps {
    pub shadow: Readable,
    /// Depth from below, blurred one way into `half_blurred` and the other way into `contacts`.
    pub below: Readable,
    pub half_blurred: Readable,
    pub contacts: Readable,
    _blanks: [Readable; 2],
    frames: wgpu::Buffer,
    time: wgpu::Buffer,
    /// Group 0 for looking from the sun, from below and from the camera.
    pub from_sun: wgpu::BindGroup,
    pub from_below: wgpu::BindGroup,
    pub from_camera: wgpu::BindGroup,
    /// What the maps were last drawn from.
    pub drawn_from: Option<Casting>,
}

impl DepthMaps {
    pub fn new(gpu: &Gpu, layouts: &Layouts, textures: &mut Textures, world: &World, picture: UVec2) -> Self {
        let map = |label, side, format| Readable::new(gpu, layouts, label, UVec2::splat(side), format);
        let shadow = map("shadow map", shadow_map_side(picture), DEPTH_FORMAT);
        let contacts = map("contact map", CONTACT_MAP_SIZE, gpu.working_format);
        // A pass cannot read the map that it draws, and must not read the last frame's, so casters get blanks.
        let blanks = [map("blank depth", 1, DEPTH_FORMAT), map("blank contacts", 1, gpu.working_format)];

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
        let group = |slot: usize, [depth, contacts]: [&Readable; 2]| {
            let frame = slice(&frames, slot * stride, size_of::<FrameUniform>());
            let resources = [
                frame,
                time.as_entire_binding(),
                Sampler(&tile),
                Sampler(&edge),
                TextureView(&depth.view),
                Sampler(&comparison),
                TextureView(&contacts.view),
                Sampler(&layouts.nearest),
                TextureView(&world.survey),
                world.recent_dabs.as_entire_binding(),
                time.as_entire_binding(),
                world.triggers.as_entire_binding(),
                world.lamps.as_entire_binding(),
                world.clusters.as_entire_binding(),
            ];
            gpu.bind_group("frame", &layouts.frame, (0..).zip(resources))
        };
        Self {
            from_sun: group(0, blanks.each_ref()),
            from_below: group(1, blanks.each_ref()),
            from_camera: group(2, [&shadow, &contacts]),
            below: map("depth from below", CONTACT_MAP_SIZE, DEPTH_FORMAT),
            half_blurred: map("half-blurred contacts", CONTACT_MAP_SIZE, gpu.working_format),
            shadow,
            contacts,
            _blanks: blanks,
            frames,
            time,
            drawn_from: None,
        }
    }

    /// Returns what it wrote for the two maps, and clip from world for the camera and the sun.
    pub fn write_frame(&self, gpu: &Gpu, frame: &Frame, tile: Tile) -> (Vec<u8>, [Mat4; 2]) {
        let size = tile.whole;
        let Frame { document, poses, moment, view, .. } = *frame;
        let aspect = size.x as f32 / size.y as f32;
        let (sun, below) = (lighting::from_sun(document, poses, aspect), lighting::from_below(document));
        let (texels, stage) = (shadow_map_side(size) as f32, document.stage());
        let clip_from_world = document.camera.clip_from_world(aspect);
        let (mut floats, mut float_count) = ([Vec4::ZERO; MAX_FLOATS], 0);
        let floating = stage.objects.iter().zip(poses).filter(|(object, _)| object.kind == Kind::Float);
        for (place, (object, pose)) in floats.iter_mut().zip(floating) {
            (*place, float_count) = (pose.world_from_local.w_axis.with_w(object.radius()), float_count + 1);
        }

        let from_camera = FrameUniform {
            clip_from_world,
            world_from_clip: clip_from_world.as_dmat4().inverse().as_mat4(),
            area: stage.area.corner().extend(stage.area.size),
            float_count,
            floats,
            tile: tile.uv_from_picture(),
            sun_from_world: sun.map_from_world,
            contact_from_world: below.texture_from_world(),
            eye: document.camera.eye(),
            held_frame: moment.held_frame,
            sun_direction: document.sun.direction(),
            shadow_depth: sun.size.z,
            sun_color: document.sun.color,
            ambient: document.sun.ambient,
            view: view as u32,
            shadow_tint: document.sun.shadow_tint,
            eye_distance: document.camera.distance,
            picture_size: size.as_vec2(),
            shadow_texel: sun.size.truncate() / texels,
            shadow_map_size: texels,
        };
        let mut frames = [FrameUniform { tile: Tile::all_of(size).uv_from_picture(), ..from_camera }; 3];
        [frames[0].clip_from_world, frames[1].clip_from_world] = [sun, below].map(|map| map.clip_from_world());
        frames[2] = from_camera;
        gpu.queue.write_buffer(&self.frames, 0, &in_slots(frames));
        gpu.queue.write_buffer(&self.time, 0, bytemuck::bytes_of(&Vec4::new(moment.seconds, Moment::WRAP, 0.0, 0.0)));
        (bytemuck::cast_slice(&frames[..2]).to_vec(), [clip_from_world, frames[0].clip_from_world])
    }
}
