//! The canvas, and the back end that draws on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use glam::{DVec2, UVec2};
use leptos::prelude::{document, set_interval_with_handle, window};
use scumble_studio::shader::with_unbroken_loops;
use scumble_studio::{Build, Built, Gpu};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// A full 4K screen. Beyond it the multisampled targets outgrow a laptop's GPU.
const MAX_PIXELS: f64 = 3840.0 * 2160.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backend {
    WebGpu,
    WebGl,
}

impl Backend {
    /// As `?backend=` and `data-backend` spell it.
    pub fn name(self) -> &'static str {
        match self {
            Backend::WebGpu => "webgpu",
            Backend::WebGl => "webgl",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Backend::WebGpu => "WebGPU",
            Backend::WebGl => "WebGL2",
        }
    }

    /// What is drawing, and if it is not WebGPU, why.
    pub fn explained(self) -> &'static str {
        match self {
            Backend::WebGpu => "The picture is drawn with WebGPU.",
            Backend::WebGl if !window().is_secure_context() => {
                "Browsers switch WebGPU off over plain http, so the picture is drawn with WebGL2. Everything still works."
            }
            Backend::WebGl if super::address::query("backend").is_some_and(|name| Self::named(&name) == Some(self)) => {
                "The picture is drawn with WebGL2, as the address asks."
            }
            Backend::WebGl => {
                "This browser gives no WebGPU that works, so the picture is drawn with WebGL2. Everything still works."
            }
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Backend::WebGpu, Backend::WebGl].into_iter().find(|backend| name.eq_ignore_ascii_case(backend.name()))
    }
}

pub struct Canvas {
    pub element: HtmlCanvasElement,
    pub backend: Backend,
    pub gpu: Gpu,
    /// The share of its full side that it is drawn at. The browser stretches it.
    pub scale: f32,
    surface: wgpu::Surface<'static>,
}

impl Canvas {
    /// Tries the preferred back end and then the other. The error says why each failed.
    pub async fn open(preferred: Option<Backend>) -> Result<Self, String> {
        let mut order = [Backend::WebGpu, Backend::WebGl];
        order.sort_by_key(|&backend| Some(backend) != preferred);
        let mut causes = Vec::new();
        for backend in order {
            match Self::open_on(backend).await {
                Ok(canvas) => return Ok(canvas),
                Err(cause) => causes.push(format!("{}: {cause}", backend.title())),
            }
        }
        Err(causes.join("\n"))
    }

    /// Each attempt gets a new element, because a canvas keeps the first kind of context that it is asked for.
    async fn open_on(backend: Backend) -> Result<Self, String> {
        let backends = match backend {
            Backend::WebGpu if wgpu::util::is_browser_webgpu_supported().await => wgpu::Backends::BROWSER_WEBGPU,
            Backend::WebGpu => return Err("the browser gave no adapter".to_owned()),
            Backend::WebGl => wgpu::Backends::GL,
        };
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..defaults });
        let element = document().create_element("canvas").map_err(|_| "there is no canvas")?;
        let element: HtmlCanvasElement = element.unchecked_into();
        let target = wgpu::SurfaceTarget::Canvas(element.clone());
        let surface = instance.create_surface(target).map_err(|_| "the browser gave no context")?;
        if backend == Backend::WebGl
            && let Ok(Some(context)) = element.get_context("webgl2")
        {
            let rewrite = Closure::<dyn Fn(String) -> String>::new(|glsl: String| with_unbroken_loops(&glsl));
            super::glue::adapt_context(&context, rewrite.into_js_value());
        }
        let gpu = Gpu::new(&instance, Some(&surface)).await.map_err(|error| error.to_string())?;
        Ok(Self { element, backend, gpu, scale: 1.0, surface })
    }

    /// Why it can no longer draw. Unlike a lost WebGPU device, a lost WebGL context is not something that wgpu notices.
    pub fn check(&self) -> Result<(), String> {
        if self.backend == Backend::WebGl
            && let Ok(Some(context)) = self.element.get_context("webgl2")
            && context.unchecked_ref::<web_sys::WebGl2RenderingContext>().is_context_lost()
        {
            return Err("the WebGL context was lost".to_owned());
        }
        self.gpu.check().map_err(|error| error.to_string())
    }

    fn wanted_size(&self) -> UVec2 {
        (full_size(&self.element, &self.gpu).as_vec2() * self.scale).as_uvec2().max(UVec2::ONE)
    }

    pub fn needs_resize(&self) -> bool {
        !self.gpu.fits(&self.surface, self.wanted_size())
    }

    /// Lets `draw` fill the canvas. Resizing clears it, so that is only ever done here, just before a draw.
    pub fn present(&self, draw: impl FnOnce(&wgpu::TextureView)) {
        if self.needs_resize() {
            self.gpu.configure(&self.surface, self.wanted_size());
        }
        self.gpu.present(&self.surface, draw);
    }

    /// Turns true when the GPU has finished all that it has been given so far.
    pub fn watch_work(&self) -> Arc<AtomicBool> {
        let is_done = Arc::new(AtomicBool::new(false));
        let setter = is_done.clone();
        self.gpu.queue.on_submitted_work_done(move || setter.store(true, Ordering::Relaxed));
        is_done
    }
}

/// WebGL2 reports finished work only when it is asked.
pub fn poll(gpu: &Gpu) {
    _ = gpu.device.poll(wgpu::PollType::Poll);
}

/// The device pixels that a canvas covers, scaled down evenly if they are too many.
pub fn full_size(element: &HtmlCanvasElement, gpu: &Gpu) -> UVec2 {
    let area = element.get_bounding_client_rect();
    let ratio = window().device_pixel_ratio();
    let corner = |x: f64, y: f64| (DVec2::new(x, y) * ratio).round();
    let size = (corner(area.right(), area.bottom()) - corner(area.left(), area.top())).max(DVec2::ONE);
    let scale = (f64::from(gpu.max_side()) / size.max_element()).min((MAX_PIXELS / size.element_product()).sqrt());
    (size * scale.min(1.0)).as_uvec2().max(UVec2::ONE)
}

/// Polls on a timer, because a hidden tab gets no frames to do it in.
pub async fn while_polling<T>(gpu: Gpu, work: impl Future<Output = T>) -> T {
    let polling = set_interval_with_handle(move || poll(&gpu), Duration::from_millis(4));
    let result = work.await;
    polling.inspect(|polling| polling.clear()).ok();
    result
}

/// Gives the browser a turn between one program and the next, so that a long stack does not freeze the page.
pub async fn compile_politely(mut build: Build) -> Built {
    while build.compile_next() {
        super::glue::pause(0).await;
    }
    build.wait().await
}
