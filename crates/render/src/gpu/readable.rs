//! A texture that one pass draws and a fixed pass can read.

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureUsages};

use super::layout::{GroupLayout, NEAREST, UNFILTERED};
use crate::Gpu;

/// The one texture of a fixed pass.
pub const SOURCE: GroupLayout = GroupLayout { label: "source", bindings: &[UNFILTERED, NEAREST] };

pub struct Readable {
    pub view: wgpu::TextureView,
    pub as_source: wgpu::BindGroup,
}

impl Readable {
    pub fn new(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> Self {
        let copying = if format.is_depth_stencil_format() {
            TextureUsages::empty()
        } else {
            TextureUsages::COPY_SRC | TextureUsages::COPY_DST
        };
        let view = gpu.target(label, size, format, 1, TextureUsages::TEXTURE_BINDING | copying);
        Self { as_source: as_source(gpu, &view), view }
    }
}

/// The group through which a fixed pass reads a texture.
pub fn as_source(gpu: &Gpu, view: &wgpu::TextureView) -> wgpu::BindGroup {
    gpu.bind(&SOURCE, [TextureView(view), Sampler(&gpu.nearest)])
}

/// A browser would otherwise keep it until it collects garbage, and resizing a window makes a set for each frame.
impl Drop for Readable {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}
