//! The textures whose size follows the picture's.

use glam::UVec2;
use scumble_shader::Program;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureUsages};

use crate::compile::Pipelines;
use crate::depth_maps::DepthMaps;
use crate::gpu::SAMPLES;
use crate::layouts::Layouts;
use crate::pipeline::DEPTH_FORMAT;
use crate::textures::Textures;
use crate::world::World;
use crate::{Gpu, Tile};

/// A texture that one pass draws and a fixed pass can read.
pub struct Readable {
    pub view: wgpu::TextureView,
    pub as_source: wgpu::BindGroup,
}

impl Readable {
    pub fn new(gpu: &Gpu, layouts: &Layouts, label: &str, size: UVec2, format: TextureFormat) -> Self {
        let copying = if format.is_depth_stencil_format() {
            TextureUsages::empty()
        } else {
            TextureUsages::COPY_SRC | TextureUsages::COPY_DST
        };
        let view = gpu.target(label, size, format, 1, TextureUsages::TEXTURE_BINDING | copying);
        Self { as_source: as_source(gpu, layouts, label, &view), view }
    }
}

/// The group through which a fixed pass reads a texture.
pub fn as_source(gpu: &Gpu, layouts: &Layouts, label: &str, view: &wgpu::TextureView) -> wgpu::BindGroup {
    gpu.bind_group(label, &layouts.source, [(0, TextureView(view)), (1, Sampler(&layouts.nearest))])
}

/// A browser would otherwise keep it until it collects garbage, and resizing a window makes a set for each frame.
impl Drop for Readable {
    fn drop(&mut self) {
        self.view.texture().destroy();
    }
}

pub struct Targets {
    pub size: UVec2,
    /// The size of the picture that they hold all of, or a tile of.
    pub whole: UVec2,
    pub maps: DepthMaps,
    /// Multisampled. WebGL2 can read neither, so colour is resolved and depth is dropped.
    pub samples: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// The depth that hooks read, from a pass of its own.
    pub readable_depth: Readable,
    /// Objects resolve into the first, and water sees through to the second.
    /// Each screen pass reads one and writes the other.
    pub pictures: [Readable; 2],
    /// What `@pass`es write. Every file shares them.
    scratch: Vec<(ScratchKey, Readable)>,
}

/// A pass's size, and whether its step is odd, so that it never writes what it reads.
type ScratchKey = (Option<u32>, bool);

fn scratch_key(program: &Program, step: usize) -> ScratchKey {
    (program.passes()[step].size, step % 2 == 1)
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.samples.texture().destroy();
        self.depth.texture().destroy();
    }
}

impl Targets {
    pub fn new(
        gpu: &Gpu,
        layouts: &Layouts,
        textures: &mut Textures,
        world: &World,
        Tile { size, whole, .. }: Tile,
    ) -> Self {
        Self {
            size,
            whole,
            maps: DepthMaps::new(gpu, layouts, textures, world, whole),
            readable_depth: Readable::new(gpu, layouts, "readable depth", size, DEPTH_FORMAT),
            samples: gpu.target("samples", size, gpu.working_format, SAMPLES, TextureUsages::empty()),
            depth: gpu.target("depth", size, DEPTH_FORMAT, SAMPLES, TextureUsages::empty()),
            pictures: [(); 2].map(|()| Readable::new(gpu, layouts, "picture", size, gpu.working_format)),
            scratch: Vec::new(),
        }
    }

    /// Makes the textures that the pipelines' passes write, and frees those that none does.
    pub fn fit_scratch(&mut self, gpu: &Gpu, layouts: &Layouts, pipelines: &Pipelines) {
        let keys = |program| (0..Program::passes(program).len()).map(move |step| scratch_key(program, step));
        let wanted: Vec<ScratchKey> = pipelines.programs().flat_map(keys).collect();
        self.scratch.retain(|(key, _)| wanted.contains(key));
        for key @ (longer_side, _) in wanted {
            if self.scratch.iter().all(|(made, _)| *made != key) {
                let shape = self.whole.as_vec2() / self.whole.max_element() as f32;
                let size =
                    longer_side.map_or(self.size, |side| (shape * side as f32).round().as_uvec2().max(UVec2::ONE));
                self.scratch.push((key, Readable::new(gpu, layouts, "pass", size, gpu.working_format)));
            }
        }
    }

    /// What each of a program's passes writes, in order.
    pub fn scratch_of<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a Readable> {
        let find = |key| self.scratch.iter().find(|(made, _)| *made == key).map(|(_, texture)| texture);
        (0..program.passes().len()).filter_map(move |step| find(scratch_key(program, step)))
    }
}
