//! Drawing on a canvas or a window.

use glam::UVec2;
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};

use crate::Gpu;

impl Gpu {
    pub fn fits(&self, surface: &wgpu::Surface, size: UVec2) -> bool {
        surface.get_configuration().is_some_and(|config| UVec2::new(config.width, config.height) == size)
    }

    pub fn configure(&self, surface: &wgpu::Surface, size: UVec2) {
        if let Some(config) = surface.get_default_config(&self.adapter, size.x, size.y) {
            // The display pass encodes to sRGB itself. WebGL2 and most desktops offer a format that would do it again.
            let format = config.format.remove_srgb_suffix();
            let present_mode = wgpu::PresentMode::Fifo;
            surface.configure(&self.device, &wgpu::SurfaceConfiguration { format, present_mode, ..config });
        }
    }

    /// Lets `draw` fill a surface. Returns whether the surface could be drawn on.
    pub fn present(&self, surface: &wgpu::Surface, draw: impl FnOnce(&wgpu::TextureView)) -> bool {
        let (Success(frame) | Suboptimal(frame)) = surface.get_current_texture() else { return false };
        draw(&frame.texture.create_view(&wgpu::TextureViewDescriptor::default()));
        self.queue.present(frame);
        true
    }
}
