//! Brings a picture back from the GPU.

use glam::UVec2;
use scumble_geometry::Image;

use crate::{Gpu, GpuError};

/// A picture of more pixels than this needs more memory than most adapters have.
const MAX_SIDE: u32 = 8192;

/// A target to draw into and then read.
pub struct Capture {
    gpu: Gpu,
    size: UVec2,
    pub view: wgpu::TextureView,
}

impl Capture {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, GpuError> {
        let limit = gpu.max_side().min(MAX_SIDE);
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::BadSize { width: size.x, height: size.y, limit });
        }
        let gpu = gpu.with_own_count();
        let view = gpu.target("capture", size, wgpu::TextureFormat::Rgba8Unorm, 1, wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu, size, view })
    }

    /// The pixels, as sRGB bytes.
    pub async fn read(self) -> Result<Image, GpuError> {
        let Self { gpu, size, view } = self;
        let row_bytes = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer("readback", (row_bytes * size.y) as usize, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let mut encoder =
            gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("readback") });
        encoder.copy_texture_to_buffer(
            view.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            view.texture().size(),
        );
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;

        let (sender, mapped) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        mapped.await.map_err(failed)?.map_err(failed)?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?;
        let rows = bytes.chunks_exact(row_bytes as usize).flat_map(|row| &row.as_chunks().0[..size.x as usize]);
        Ok(Image { width: size.x, height: size.y, pixels: rows.copied().collect() })
    }
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Failed(cause.to_string())
}
