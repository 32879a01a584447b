//! The uniform structs of the prelude and templates, as Rust writes them. A test holds the two layouts together.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use scumble_scene::{Brush, Dab, Moment, TICK_RATE};

/// Every back end can bind a buffer at multiples of this.
pub const SLOT: usize = 256;
pub const MAX_FLOATS: usize = 8;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniform {
    pub clip_from_world: Mat4,
    pub sun_from_world: Mat4,
    pub contact_from_world: Mat4,
    pub eye: Vec3,
    pub held_frame: u32,
    pub sun_direction: Vec3,
    pub shadow_depth: f32,
    pub sun_color: Vec3,
    pub shadow_map_size: f32,
    pub ambient: Vec3,
    pub view: u32,
    pub shadow_tint: Vec3,
    pub eye_distance: f32,
    pub picture_size: Vec2,
    pub shadow_texel: Vec2,
    pub world_from_clip: Mat4,
    pub area: Vec3,
    pub float_count: u32,
    pub floats: [Vec4; MAX_FLOATS],
    pub tile: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct DabUniform {
    pub position: Vec3,
    pub radius: f32,
    pub previous: Vec3,
    pub hardness: f32,
    pub channels: Vec3,
    pub strength: f32,
    pub seconds: f32,
    pub dt: f32,
    pub seed: u32,
    pub flags: u32,
}

impl DabUniform {
    pub const IS_OVER: u32 = 1;
    pub const IS_DOWN: u32 = 2;
    pub const ERASES: u32 = 4;
    pub const IS_FIRST: u32 = 8;
    pub const IS_LAST: u32 = 16;

    /// One tick, with the brush down or away.
    pub fn at_tick(tick: i64, dab: Option<&Dab>) -> Self {
        let seconds = (tick as f64 / TICK_RATE).rem_euclid(Moment::WRAP.into()) as f32;
        let idle = Self { seconds, dt: TICK_RATE.recip() as f32, seed: tick as u32, radius: 1.0, ..Self::default() };
        let Some(&Dab { at, previous, brush, .. }) = dab else { return idle };
        let Brush { radius, hardness, strength, channels, erases } = brush;
        let flags = Self::IS_OVER | Self::IS_DOWN | if erases { Self::ERASES } else { 0 };
        Self { position: at, previous, radius, hardness, channels, strength, flags, ..idle }
    }

    /// A step that ends when this does, and lasts for `dt` with the brush away.
    pub fn lifted_for(&self, dt: f32) -> Self {
        Self { seconds: self.seconds, dt, seed: self.seed, radius: 1.0, ..Self::default() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FieldViewUniform {
    pub channel: Vec4,
    pub picture_size: Vec2,
    pub range: f32,
    pub padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct InspectionUniform {
    pub at: Vec2,
    pub range: f32,
    pub element: u32,
    pub components: u32,
    pub is_on_field: u32,
    pub source_is_field: u32,
    pub aspect: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MaterialUniform {
    pub light: Vec3,
    pub gloss: f32,
    pub shadow: Vec3,
    pub derives_shadow: u32,
    pub emission: Vec3,
    pub alpha_cutoff: f32,
    pub opacity: f32,
    pub has_light_image: u32,
    pub has_shadow_image: u32,
    pub is_unlit: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ObjectUniform {
    pub world_from_local: Mat4,
    pub applies: [u32; 2],
    pub focus: f32,
    pub seed: u32,
    pub scale: f32,
    pub room: u32,
    pub opened: f32,
    /// Only the guides read this.
    pub mark: u32,
}

/// Lays values out one to a [`SLOT`].
pub fn in_slots<T: Pod>(values: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in values {
        bytes.extend_from_slice(bytemuck::bytes_of(&value));
        bytes.resize(bytes.len().next_multiple_of(SLOT), 0);
    }
    bytes
}

/// Part of a buffer.
pub fn slice(buffer: &wgpu::Buffer, offset: usize, size: usize) -> wgpu::BindingResource<'_> {
    let size = wgpu::BufferSize::new(size as u64);
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: offset as u64, size })
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! assert_layout {
        ($module:expr, $wgsl:literal, $rust:ty, $($field:ident),*) => {
            let found = $module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some($wgsl)).unwrap().1;
            let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{} is not a struct", $wgsl) };
            let in_wgsl: Vec<_> = members.iter().map(|m| (m.name.as_deref().unwrap(), m.offset as usize)).collect();
            assert_eq!(in_wgsl, [$((stringify!($field), std::mem::offset_of!($rust, $field))),*]);
            assert_eq!(*span as usize, size_of::<$rust>());
        };
    }

    #[test]
    fn rust_and_wgsl_agree_on_every_offset() {
        let module = naga::front::wgsl::parse_str(scumble_shader::link(&[], false).unwrap().paint.source()).unwrap();
        assert_layout!(
            module,
            "EngineFrame",
            FrameUniform,
            clip_from_world,
            sun_from_world,
            contact_from_world,
            eye,
            held_frame,
            sun_direction,
            shadow_depth,
            sun_color,
            shadow_map_size,
            ambient,
            view,
            shadow_tint,
            eye_distance,
            picture_size,
            shadow_texel,
            world_from_clip,
            area,
            float_count,
            floats,
            tile
        );
        assert_layout!(
            module,
            "EngineDab",
            DabUniform,
            position,
            radius,
            previous,
            hardness,
            channels,
            strength,
            seconds,
            dt,
            seed,
            flags
        );
        assert_layout!(
            module,
            "EngineMaterial",
            MaterialUniform,
            light,
            gloss,
            shadow,
            derives_shadow,
            emission,
            alpha_cutoff,
            opacity,
            has_light_image,
            has_shadow_image,
            is_unlit
        );
        assert_layout!(
            module,
            "EngineObject",
            ObjectUniform,
            world_from_local,
            applies,
            focus,
            seed,
            scale,
            room,
            opened
        );
        assert_layout!(module, "EngineTrigger", scumble_scene::Triggered, position, radius, age, number, object, seed);
        assert_layout!(module, "EngineLamps", crate::LampsUniform, lit, places, colors);
        assert_layout!(module, "EngineClusters", super::super::clusters::ClustersUniform, cluster_from_world, sets);
        let fixed = naga::front::wgsl::parse_str(scumble_shader::FIXED_PASSES).unwrap();
        assert_layout!(fixed, "EngineFieldView", FieldViewUniform, channel, picture_size, range, padding);
        let inspection = naga::front::wgsl::parse_str(scumble_shader::INSPECTION_PASSES).unwrap();
        assert_layout!(
            inspection,
            "EngineInspection",
            InspectionUniform,
            at,
            range,
            element,
            components,
            is_on_field,
            source_is_field,
            aspect
        );
    }
}
