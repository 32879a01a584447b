//! Shows where two pictures differ. It works on what was displayed, so it does for any view.

use glam::{UVec2, uvec2};

use crate::Gpu;
use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::readable::{Readable, SOURCE};

/// Two pixels count as the same if no channel is further apart than this, out of 255.
pub const SAME_WITHIN: u8 = 3;

pub struct Difference {
    gpu: Gpu,
    size: UVec2,
    sides: [Readable; 2],
    passes: FixedPasses,
}

impl Difference {
    /// Keeps `last` if it fits the target.
    pub fn for_target(last: Option<Self>, gpu: &Gpu, target: &wgpu::TextureView) -> Self {
        let size = uvec2(target.texture().width(), target.texture().height());
        last.filter(|last| last.size == size).unwrap_or_else(|| {
            let source = format!("const ENGINE_SAME_WITHIN = {SAME_WITHIN}.0;\n{}", scumble_shader::difference_pass());
            let sides = ["ours", "theirs"].map(|name| Readable::new(gpu, name, size, wgpu::TextureFormat::Rgba8Unorm));
            Self { gpu: gpu.clone(), size, sides, passes: FixedPasses::new(gpu, &source, &SOURCE) }
        })
    }

    /// What to draw the two pictures into.
    pub fn sides(&self) -> [&wgpu::TextureView; 2] {
        self.sides.each_ref().map(|side| &side.view)
    }

    pub fn draw(&mut self, target: &wgpu::TextureView) {
        let mut encoder = self.gpu.encoder("difference");
        let groups = self.sides.each_ref().map(|side| &side.as_source);
        self.passes.run_with(&mut encoder, "engine_difference", &groups, target, None);
        self.gpu.submit(encoder);
    }
}
