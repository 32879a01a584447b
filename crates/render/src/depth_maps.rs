//! The shadow map, the contact map, and group 0 for each pass that draws objects.

use glam::{UVec2, Vec4};
use scumble_geometry::Wrap;
use scumble_scene::Moment;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::layouts::Layouts;
use crate::pass::DEPTH_FORMAT;
use crate::targets::Readable;
use crate::textures::Textures;
use crate::uniforms::{FrameUniform, SLOT, in_slots, slice};
use crate::{Frame, Gpu, lighting};

const CONTACT_MAP_SIZE: u32 = 256;

/// The shadow map follows the picture's size. Its filter then spans a few pixels, which is what lets
/// a threshold make an antialiased edge: a finer map would alias.
fn shadow_map_side(picture: UVec2) -> u32 {
    (picture.max_element() * 3).clamp(512, 2048)
}

pub struct DepthMaps {
    pub shadow: Readable,
    /// Depth from below, blurred one way into `half_blurred` and the other way into `contacts`.
    pub below: Readable,
    pub half_blurred: Readable,
    pub contacts: Readable,
    frames: wgpu::Buffer,
    time: wgpu::Buffer,
    /// Group 0 for looking from the sun, from below and from the camera.
    pub from_sun: wgpu::BindGroup,
    pub from_below: wgpu::BindGroup,
    pub from_camera: wgpu::BindGroup,
}

impl DepthMaps {
    pub fn new(gpu: &Gpu, layouts: &Layouts, textures: &mut Textures, picture: UVec2) -> Self {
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
            frames,
            time,
        }
    }

    pub fn write_frame(&self, gpu: &Gpu, frame: &Frame, size: UVec2) {
        let Frame { document, poses, moment, view } = *frame;
        let aspect = size.x as f32 / size.y as f32;
        let (sun, below) = (lighting::from_sun(document, poses, aspect), lighting::from_below(document));
        let texels = shadow_map_side(size) as f32;

        let from_camera = FrameUniform {
            clip_from_world: document.camera.clip_from_world(aspect),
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
        let casters = [sun, below].map(|map| FrameUniform { clip_from_world: map.clip_from_world(), ..from_camera });
        gpu.queue.write_buffer(&self.frames, 0, &in_slots(casters.into_iter().chain([from_camera])));
        gpu.queue.write_buffer(&self.time, 0, bytemuck::bytes_of(&Vec4::new(moment.seconds, Moment::WRAP, 0.0, 0.0)));
    }
}
