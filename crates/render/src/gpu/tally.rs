//! Counts what a frame draws and times its passes, while someone is asking.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::readback::read_buffer;
use crate::{Gpu, GpuError};

/// Far more than a frame has, unless it replays a simulation.
const MOST_TIMED_PASSES: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub draws: u32,
    pub triangles: u64,
    /// The name of each pass, and its seconds on the GPU. It is empty on a device with no timestamps.
    pub passes: Vec<(String, f64)>,
}

struct Counting {
    tally: Tally,
    stamps: Option<wgpu::QuerySet>,
}

#[derive(Clone, Default)]
pub struct Counter(Arc<Mutex<Option<Counting>>>);

impl Counter {
    fn lock(&self) -> MutexGuard<'_, Option<Counting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self, gpu: &Gpu) {
        let count = 2 * MOST_TIMED_PASSES as u32;
        let descriptor = wgpu::QuerySetDescriptor { label: Some("passes"), ty: wgpu::QueryType::Timestamp, count };
        let stamps = gpu.has_timestamps().then(|| gpu.device.create_query_set(&descriptor));
        *self.lock() = Some(Counting { tally: Tally::default(), stamps });
    }

    pub async fn finish(&self, gpu: &Gpu) -> Result<Tally, GpuError> {
        let Some(Counting { mut tally, stamps }) = self.lock().take() else { return Ok(Tally::default()) };
        let Some(stamps) = stamps.filter(|_| !tally.passes.is_empty()) else { return Ok(tally) };
        let count = 2 * tally.passes.len() as u32;
        let size = tally.passes.len() * size_of::<[u64; 2]>();
        let resolved = gpu.buffer("timestamps", size, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let copy = |encoder: &mut wgpu::CommandEncoder, to: &wgpu::Buffer| {
            encoder.resolve_query_set(&stamps, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, to, 0, size as u64);
        };
        let bytes = read_buffer(gpu, size, &copy).await?;
        let period = f64::from(gpu.queue.get_timestamp_period());
        let stamps = bytes.chunks_exact(size_of::<[u64; 2]>()).map(bytemuck::pod_read_unaligned::<[u64; 2]>);
        for ((_, seconds), [began, ended]) in tally.passes.iter_mut().zip(stamps) {
            *seconds = ended.saturating_sub(began) as f64 * period * 1e-9;
        }
        Ok(tally)
    }

    /// Where a pass is to write its two timestamps.
    pub fn stamps_for(&self, label: &str) -> Option<(wgpu::QuerySet, u32)> {
        let mut counting = self.lock();
        let Counting { tally, stamps } = counting.as_mut()?;
        let stamps = stamps.clone().filter(|_| tally.passes.len() < MOST_TIMED_PASSES)?;
        tally.passes.push((label.to_owned(), 0.0));
        Some((stamps, 2 * (tally.passes.len() as u32 - 1)))
    }

    pub fn note_draw(&self, corners: usize, instances: usize) {
        if let Some(Counting { tally, .. }) = self.lock().as_mut() {
            tally.draws += 1;
            tally.triangles += (corners / 3) as u64 * instances as u64;
        }
    }
}
