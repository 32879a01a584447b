//! A device, what it can do, and small helpers round wgpu. Nothing here knows of scenes.

pub mod fixed_passes;
pub mod layout;
pub mod pass;
pub mod pipeline;
pub mod pool;
pub mod readable;
pub mod readback;
mod surface;
pub mod tally;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use scumble_shader::{FieldSpec, Filling};
use wgpu::{BufferDescriptor, Instance, Limits, Surface, TextureDescriptor, TextureFormat, TextureUsages};

use tally::Counter;

pub const SAMPLES: u32 = 4;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// What the picture is held in between passes. Shaders always read and write it as linear light.
    pub(crate) working_format: TextureFormat,
    /// What a stepped field is held in.
    pub(crate) field_format: TextureFormat,
    pub(crate) has_compute: bool,
    pub(crate) nearest: wgpu::Sampler,
    layouts: Arc<std::sync::Mutex<BTreeMap<&'static str, wgpu::BindGroupLayout>>>,
    fault: Arc<OnceLock<String>>,
    usage: Arc<Usage>,
}

#[derive(Default)]
struct Usage {
    objects: AtomicU32,
    texture_bytes: AtomicU64,
    counter: Counter,
}

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found ({0})")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    #[error("the graphics adapter would not start ({0})")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error("{width}x{height} is outside the limit of 1 to {limit} pixels a side")]
    BadSize { width: u32, height: u32, limit: u32 },
    #[error("the graphics adapter failed: {0}")]
    Failed(String),
}

impl Gpu {
    /// For drawing with no window.
    pub async fn headless() -> Result<Self, GpuError> {
        Self::headless_within(u32::MAX).await
    }

    /// The same, as a device whose textures can be no larger than `max_side`.
    pub async fn headless_within(max_side: u32) -> Result<Self, GpuError> {
        Self::within(&Self::native_instance(), None, max_side).await
    }

    pub fn native_instance() -> Instance {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..defaults }.with_env())
    }

    pub async fn new(instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Self, GpuError> {
        Self::within(instance, surface, u32::MAX).await
    }

    async fn within(instance: &Instance, surface: Option<&Surface<'_>>, max_side: u32) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        // The lowest limits that wgpu names, so that what works on one device works on others. A device with compute
        // gets the lowest that allow it, and the sizes of textures and buffers are the adapter's.
        let culling = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
        let has_compute = adapter.get_downlevel_capabilities().flags.contains(culling)
            && Limits::downlevel_defaults().check_limits(&adapter.limits());
        let least = if has_compute { Limits::downlevel_defaults() } else { Limits::downlevel_webgl2_defaults() };
        let required_limits = Limits {
            max_texture_dimension_2d: adapter.limits().max_texture_dimension_2d.min(max_side),
            max_buffer_size: adapter.limits().max_buffer_size,
            ..least.using_resolution(adapter.limits())
        };
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor =
            wgpu::DeviceDescriptor { label: Some("scumble"), required_limits, required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;

        // By default wgpu panics on an error. Keeping the first lets the caller explain it.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(format!("the device was lost. {cause}")));

        // Float targets are an extension on WebGL2. Without it, colours are clamped between passes.
        let float = adapter.get_texture_format_features(TextureFormat::Rgba16Float);
        let needed = wgpu::TextureFormatFeatureFlags::MULTISAMPLE_X4 | wgpu::TextureFormatFeatureFlags::FILTERABLE;
        let has_float = float.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT) && float.flags.contains(needed);
        let working_format = if has_float { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8UnormSrgb };
        let wide = adapter.get_texture_format_features(TextureFormat::Rgba32Float);
        let has_wide = wide.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT);
        let field_format = if has_wide { TextureFormat::Rgba32Float } else { working_format };
        let nearest = device.create_sampler(&wgpu::SamplerDescriptor { label: Some("nearest"), ..Default::default() });
        Ok(Self {
            adapter,
            device,
            queue,
            working_format,
            field_format,
            has_compute,
            nearest,
            layouts: Arc::default(),
            fault,
            usage: Arc::default(),
        })
    }

    /// The longest side that a texture can have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Without them, pictures clamp between passes and fields have no sign.
    pub fn has_float_targets(&self) -> bool {
        self.field_format != TextureFormat::Rgba8UnormSrgb
    }

    /// A simulation of small values, such as ripples, drifts without end in 8 bits. It is left out, and reads as 0.
    pub fn can_hold(&self, field: &FieldSpec) -> bool {
        self.has_float_targets() || field.range >= 1.0 || !matches!(field.filling, Filling::Simulated { .. })
    }

    /// Whether passes can be timed on the GPU.
    pub fn has_timestamps(&self) -> bool {
        self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
    }

    /// The first error that nothing else caught, if there has been one.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |cause| Err(GpuError::Failed(cause.clone())))
    }

    /// How many pipelines, textures, buffers and bind groups drawing has made, through any clone of this.
    pub fn objects_created(&self) -> u32 {
        self.usage.objects.load(Ordering::Relaxed)
    }

    /// The bytes in the textures among those, before any padding that the driver adds.
    pub fn texture_bytes_created(&self) -> u64 {
        self.usage.texture_bytes.load(Ordering::Relaxed)
    }

    /// The same device, with its own count of objects.
    pub fn with_own_count(&self) -> Self {
        Self { usage: Arc::default(), ..self.clone() }
    }

    /// The device, for making one object that [`Gpu::objects_created`] counts.
    pub(crate) fn create(&self) -> &wgpu::Device {
        self.usage.objects.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    pub(crate) fn counter(&self) -> &Counter {
        &self.usage.counter
    }

    fn texture(&self, descriptor: &TextureDescriptor) -> wgpu::TextureView {
        let levels = (0..descriptor.mip_level_count).filter_map(|level| descriptor.mip_level_size(level));
        let bytes: u64 = levels.map(|size| descriptor.format.theoretical_memory_footprint(size)).sum();
        self.usage.texture_bytes.fetch_add(bytes * u64::from(descriptor.sample_count), Ordering::Relaxed);
        self.create().create_texture(descriptor).create_view(&wgpu::TextureViewDescriptor::default())
    }

    pub(crate) fn buffer(&self, label: &str, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let size = size as u64;
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.create().create_buffer(&BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
    }

    pub(crate) fn buffer_with(&self, label: &str, bytes: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let buffer = self.buffer(label, bytes.len(), usage);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// Its vertices, and its indices.
    pub(crate) fn mesh_buffers(&self, label: &str, mesh: &scumble_geometry::Mesh) -> [wgpu::Buffer; 2] {
        let vertices = self.buffer_with(label, bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX);
        [vertices, self.buffer_with(label, bytemuck::cast_slice(&mesh.triangles), wgpu::BufferUsages::INDEX)]
    }

    pub(crate) fn bind_group<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.create().create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
    }

    /// A texture to draw into. `usage` is what else it is for.
    pub(crate) fn target(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        samples: u32,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let descriptor = texture_descriptor(label, size, format, usage | TextureUsages::RENDER_ATTACHMENT);
        self.texture(&TextureDescriptor { sample_count: samples, ..descriptor })
    }

    /// A texture to upload to.
    pub(crate) fn image(&self, label: &str, size: UVec2, format: TextureFormat, levels: u32) -> wgpu::TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let descriptor = texture_descriptor(label, size, format, usage);
        self.texture(&TextureDescriptor { mip_level_count: levels, ..descriptor })
    }
}

pub fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn texture_descriptor(label: &str, size: UVec2, format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'_> {
    TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
