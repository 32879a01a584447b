//! Uploads images with their mipmaps, and keeps those that are in use.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::uvec2;
use scumble_geometry::{Image, Wrap, generate_texture};
use scumble_scene::Document;

use crate::Gpu;
use crate::gpu::texture_descriptor;

#[derive(Default)]
pub struct Textures {
    /// Made when something first asks for them.
    generated: HashMap<String, Option<Arc<Image>>>,
    /// By the image's address, which the weak pointer keeps from being used again, and by whether it is colour.
    uploaded: HashMap<(usize, bool), (Weak<Image>, wgpu::TextureView)>,
    samplers: HashMap<([Wrap; 2], bool), wgpu::Sampler>,
}

impl Textures {
    /// One of the document's images, or a generated texture.
    pub fn named(&mut self, gpu: &Gpu, document: &Document, name: &str, is_color: bool) -> wgpu::TextureView {
        let image = document.images.get(name).cloned().or_else(|| self.generate(name));
        self.get(gpu, image.as_ref(), is_color)
    }

    /// White where there is no image.
    pub fn get(&mut self, gpu: &Gpu, image: Option<&Arc<Image>>, is_color: bool) -> wgpu::TextureView {
        let image = image.cloned().or_else(|| self.generate("white")).expect("`white` is a generated texture");
        let uploaded = || (Arc::downgrade(&image), upload(gpu, &image, is_color));
        self.uploaded.entry((Arc::as_ptr(&image).addr(), is_color)).or_insert_with(uploaded).1.clone()
    }

    /// Lets go of the images that no document holds any longer.
    pub fn tidy(&mut self) {
        self.uploaded.retain(|_, (source, _)| source.strong_count() > 0);
    }

    pub fn generate(&mut self, name: &str) -> Option<Arc<Image>> {
        if !self.generated.contains_key(name) {
            self.generated.insert(name.to_owned(), generate_texture(name).map(Arc::new));
        }
        self.generated[name].clone()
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

fn upload(gpu: &Gpu, image: &Image, is_color: bool) -> wgpu::TextureView {
    let fitted = image.fitted(gpu.max_side());
    let image = fitted.as_ref().unwrap_or(image);
    let smaller: Vec<Image> = std::iter::successors(image.halved(is_color), |level| level.halved(is_color)).collect();
    let levels: Vec<&Image> = [image].into_iter().chain(&smaller).collect();
    let format = if is_color { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = gpu.texture(&wgpu::TextureDescriptor {
        mip_level_count: levels.len() as u32,
        ..texture_descriptor("image", uvec2(levels[0].width, levels[0].height), format, usage)
    });
    for (mip_level, level) in (0..).zip(levels) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            level.bytes(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * level.width), rows_per_image: None },
            wgpu::Extent3d { width: level.width, height: level.height, depth_or_array_layers: 1 },
        );
    }
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}
