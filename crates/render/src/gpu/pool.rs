//! Buffers for meshes that come and go. A room that is cleared away leaves its buffers for the next.

use wgpu::BufferUsages;

use crate::Gpu;

/// Small meshes all share one size, in bytes.
const SMALLEST: usize = 16 << 10;

#[derive(Default)]
pub struct Pool {
    spare: Vec<wgpu::Buffer>,
}

impl Pool {
    /// The smallest spare buffer that has room. New ones are a power of two long, so that they fit again.
    pub fn take(&mut self, gpu: &Gpu, bytes: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        let size = bytes.len() as u64;
        let fits = |(_, buffer): &(usize, &wgpu::Buffer)| buffer.usage().contains(usage) && buffer.size() >= size;
        let buffer = match self.spare.iter().enumerate().filter(fits).min_by_key(|(_, buffer)| buffer.size()) {
            Some((index, _)) => self.spare.swap_remove(index),
            None => gpu.buffer("pooled", bytes.len().next_power_of_two().max(SMALLEST), usage),
        };
        gpu.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn give_back(&mut self, buffers: [wgpu::Buffer; 2]) {
        self.spare.extend(buffers);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.spare.iter().for_each(wgpu::Buffer::destroy);
    }
}
