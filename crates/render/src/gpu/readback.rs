//! Brings pictures and numbers back from the GPU.

use bytemuck::Pod;
use glam::UVec2;
use scumble_geometry::Image;
use wgpu::{Buffer, CommandEncoder};

use crate::{Gpu, GpuError};

/// 8K.
pub const MAX_PICTURE_SIDE: u32 = 8192;

/// Something on its way back. It borrows nothing, so drawing goes on while it is awaited.
pub type Readback<T> = std::pin::Pin<Box<dyn Future<Output = Result<T, GpuError>>>>;

/// A target to draw into and then read.
pub struct Capture {
    gpu: Gpu,
    pub view: wgpu::TextureView,
}

impl Capture {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, GpuError> {
        let limit = gpu.max_side().min(MAX_PICTURE_SIDE);
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::BadSize { width: size.x, height: size.y, limit });
        }
        let gpu = gpu.with_own_count();
        let view = gpu.target("capture", size, wgpu::TextureFormat::Rgba8Unorm, 1, wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu, view })
    }

    /// The pixels, as sRGB bytes.
    pub async fn read(&self) -> Result<Image, GpuError> {
        let texture = self.view.texture();
        Ok(Image { width: texture.width(), height: texture.height(), pixels: read_texture(&self.gpu, texture).await? })
    }

    /// Waits until it has been drawn. One pixel is read, because that is the only wait that every back end honours.
    pub async fn wait(&self) -> Result<(), GpuError> {
        let copy = |encoder: &mut CommandEncoder, buffer: &Buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(self.view.texture().as_image_copy(), to, wgpu::Extent3d::default());
        };
        read_buffer(&self.gpu, 256, &copy).await.map(drop)
    }
}

/// A browser would otherwise keep it until it collects garbage.
impl Drop for Capture {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}

/// A texture's texels, in rows from the top.
pub fn read_texture<T: Pod>(gpu: &Gpu, texture: &wgpu::Texture) -> Readback<Vec<T>> {
    let used_bytes = size_of::<T>() * texture.width() as usize;
    let row_bytes = used_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes as u32), rows_per_image: None };
    let copy = |encoder: &mut CommandEncoder, buffer: &Buffer| {
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
    };
    let bytes = read_buffer(gpu, row_bytes * texture.height() as usize, &copy);
    Box::pin(async move {
        let bytes = bytes.await?;
        let texels = bytes.chunks_exact(row_bytes).flat_map(|row| row[..used_bytes].chunks_exact(size_of::<T>()));
        Ok(texels.map(bytemuck::pod_read_unaligned).collect())
    })
}

/// Lets `copy` fill a new buffer at once.
pub fn read_buffer(gpu: &Gpu, size: usize, copy: &dyn Fn(&mut CommandEncoder, &Buffer)) -> Readback<Vec<u8>> {
    let buffer = gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ);
    let mut encoder = gpu.encoder("readback");
    copy(&mut encoder.raw, &buffer);
    gpu.submit(encoder);
    let gpu = gpu.clone();
    let (sender, mapped) = futures_channel::oneshot::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    Box::pin(async move {
        gpu.check()?;
        // A browser cannot wait, so there the page polls on every frame.
        if cfg!(not(target_arch = "wasm32")) {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        }
        mapped.await.map_err(failed)?.map_err(failed)?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?.to_vec();
        buffer.destroy();
        Ok(bytes)
    })
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Failed(cause.to_string())
}
