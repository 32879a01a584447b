//! Shows where two pictures differ. It works on what was displayed, so it does for any view.

use crate::Gpu;
use crate::gpu::fixed_passes::FixedPasses;
use crate::gpu::readable::{Readable, SOURCE};
use crate::gpu::size_of_view;

/// Two pixels count as the same if no channel is further apart than this, out of 255.
pub const SAME_WITHIN: u8 = 3;

pub struct Difference {
    sides: [Readable; 2],
    passes: FixedPasses,
}

impl Difference {
    /// Keeps `last` if it fits the target.
    pub fn for_target(last: Option<Self>, gpu: &Gpu, target: &wgpu::TextureView) -> Self {
        let size = size_of_view(target);
        last.filter(|last| size_of_view(&last.sides[0].view) == size).unwrap_or_else(|| {
            let source = format!("const ENGINE_SAME_WITHIN = {SAME_WITHIN}.0;\n{}", scumble_shader::DIFFERENCE_PASS);
            let sides = ["ours", "theirs"].map(|name| Readable::new(gpu, name, size, wgpu::TextureFormat::Rgba8Unorm));
            Self { sides, passes: FixedPasses::new(gpu, &source, &SOURCE) }
        })
    }

    /// What to draw the two pictures into.
    pub fn sides(&self) -> [&wgpu::TextureView; 2] {
        self.sides.each_ref().map(|side| &side.view)
    }

    pub fn draw(&mut self, target: &wgpu::TextureView) {
        self.passes.run_now("engine_difference", &self.sides.each_ref().map(|side| &side.as_source), target);
    }
}
