//! Uploads images with their mipmaps, and keeps those that are in use.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::uvec2;
use scumble_geometry::{Image, TextureUse, Wrap, bare_level};
use scumble_scene::Material;
use scumble_shader::{Header, TextureSlot};

use super::generated;
use crate::{Gpu, RenderScene};

const LARGE_IMAGE_PIXELS: usize = 4 << 20;

#[derive(Default)]
pub struct Textures {
    /// By the image's address, which the weak pointer keeps from being used again, and by how it is read.
    uploaded: HashMap<(usize, TextureUse), (Weak<Image>, wgpu::TextureView)>,
    samplers: HashMap<([Wrap; 2], bool), wgpu::Sampler>,
}

impl Textures {
    /// One of the scene's images, or a generated texture.
    pub fn named(&mut self, gpu: &Gpu, scene: &RenderScene, name: &str, purpose: TextureUse) -> wgpu::TextureView {
        if let Some(image) = scene.images.get(name) {
            return self.get(gpu, Some(image), purpose);
        }
        let image = generated::get(name);
        self.get(gpu, image.as_ref(), if purpose.is_color() { TextureUse::Color } else { TextureUse::Data })
    }

    /// White where there is no image.
    pub fn get(&mut self, gpu: &Gpu, image: Option<&Arc<Image>>, purpose: TextureUse) -> wgpu::TextureView {
        let image = image.cloned().or_else(|| generated::get("white")).expect("`white` is a generated texture");
        let uploaded = || (Arc::downgrade(&image), upload(gpu, &image, purpose));
        self.uploaded.entry((Arc::as_ptr(&image).addr(), purpose)).or_insert_with(uploaded).1.clone()
    }

    /// Lets go of the images that nothing else holds any longer.
    pub fn tidy(&mut self) {
        self.uploaded.retain(|_, (source, _)| source.strong_count() > 0);
    }

    pub fn sampler(&mut self, gpu: &Gpu, wrap: [Wrap; 2], is_pixelated: bool) -> wgpu::Sampler {
        let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        });
        let descriptor = wgpu::SamplerDescriptor {
            label: Some("texture"),
            address_mode_u,
            address_mode_v,
            mag_filter: if is_pixelated { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        self.samplers.entry((wrap, is_pixelated)).or_insert_with(|| gpu.device.create_sampler(&descriptor)).clone()
    }
}

/// How someone's own image is read in one of a technique's slots.
pub fn use_of_slot(header: &Header, slot: &TextureSlot) -> TextureUse {
    let is_underpainting = header.underpainting.as_ref() == Some(slot);
    match bare_level(&slot.default).or(is_underpainting.then_some(0)) {
        _ if slot.is_color => TextureUse::Color,
        Some(bare) => TextureUse::Layer(bare),
        None => TextureUse::Data,
    }
}

/// How a material's lit image is read.
pub fn use_of_material(material: &Material) -> TextureUse {
    match (material.alpha_cutoff > 0.0, material.opacity) {
        (true, _) => TextureUse::CutOut((255.0 * material.alpha_cutoff).round() as u8),
        (false, Some(_)) => TextureUse::CutOut(0),
        (false, None) => TextureUse::Color,
    }
}

fn upload(gpu: &Gpu, image: &Image, purpose: TextureUse) -> wgpu::TextureView {
    let fitted = image.fitted(gpu.max_side());
    let image = fitted.as_ref().unwrap_or(image);
    let levels = image.mipmaps(purpose);
    if image.pixels.len() > LARGE_IMAGE_PIXELS {
        // wgpu holds a copy of every upload until it has been sent. This lets go of the earlier ones.
        gpu.queue.submit([]);
        let can_wait = cfg!(not(target_family = "wasm"));
        _ = gpu.device.poll(if can_wait { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll });
    }
    let format = if purpose.is_color() { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let view = gpu.image("image", uvec2(levels[0].width, levels[0].height), format, levels.len() as u32);
    for (mip_level, level) in (0..).zip(levels) {
        let to = wgpu::TexelCopyTextureInfo { mip_level, ..view.texture().as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * level.width), ..Default::default() };
        let size = wgpu::Extent3d { width: level.width, height: level.height, depth_or_array_layers: 1 };
        gpu.queue.write_texture(to, level.bytes(), layout, size);
    }
    view
}
