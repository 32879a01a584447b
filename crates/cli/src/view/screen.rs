//! The window, and the surface that the studio draws on.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::UVec2;
use scumble_studio::{Gpu, Limits, Studio};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Screen {
    surface: wgpu::Surface<'static>,
    pub gpu: Gpu,
    window: Arc<Window>,
    title: String,
    is_configured: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, [width, height]: [u32; 2]) -> Result<Self> {
        let size = LogicalSize::new(width, height);
        let attributes = Window::default_attributes().with_title("Scumble").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let instance = Gpu::native_instance();
        let surface = instance.create_surface(window.clone()).context("cannot draw in the window")?;
        let gpu = pollster::block_on(Gpu::new(&instance, Some(&surface)))?;
        Ok(Self { surface, gpu, window, title: String::new(), is_configured: false })
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height).clamp(UVec2::ONE, UVec2::splat(self.gpu.max_side()))
    }

    pub fn keep_up(&mut self, title: &str, is_stale: bool) {
        if std::mem::replace(&mut self.title, title.to_owned()) != title {
            self.window.set_title(title);
        }
        if is_stale || !self.is_configured {
            self.window.request_redraw();
        }
    }

    pub fn draw(&mut self, studio: &mut Studio) -> Result<()> {
        if !self.is_configured || !self.gpu.fits(&self.surface, self.size()) {
            self.gpu.configure(&self.surface, self.size());
        }
        self.is_configured = self.gpu.present(&self.surface, |target| studio.draw(target, Limits::NONE));
        Ok(self.gpu.check()?)
    }
}
