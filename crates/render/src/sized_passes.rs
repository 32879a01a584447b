//! The passes whose targets follow the picture's size, and how they read one another.

use glam::UVec2;
use scumble_shader::Role;

use crate::passes::depth::DepthPass;
use crate::passes::objects::{KeptObjects, ObjectPass};
use crate::passes::screen::ScreenChain;
use crate::passes::shadows::ShadowPass;
use crate::resources::bindings::{Bindings, Inputs};
use crate::resources::globals::{Views, World};
use crate::resources::nodes::GpuNodes;
use crate::resources::textures::Textures;
use crate::{Gpu, Pipelines, Tile};

pub struct SizedPasses {
    /// The size of the targets, and of the picture that they hold all of, or a tile of.
    pub sizes: [UVec2; 2],
    pub views: Views,
    pub shadows: ShadowPass,
    pub depth: DepthPass,
    pub objects: ObjectPass,
    pub screen: ScreenChain,
    pub kept_objects: KeptObjects,
}

impl SizedPasses {
    pub fn new(gpu: &Gpu, textures: &mut Textures, world: &World, Tile { size, whole, .. }: Tile) -> Self {
        let shadows = ShadowPass::new(gpu, whole);
        Self {
            sizes: [size, whole],
            views: Views::new(gpu, textures, world, [&shadows.shadow, &shadows.contacts]),
            shadows,
            depth: DepthPass::new(gpu, size),
            objects: ObjectPass::new(gpu, size),
            screen: ScreenChain::default(),
            kept_objects: KeptObjects::default(),
        }
    }

    /// Screen hooks each read the picture before their own. Water and trials read the objects' second picture.
    pub fn bind(&self, gpu: &Gpu, pipelines: &Pipelines, nodes: Option<&GpuNodes>, inputs: Inputs) -> Bindings {
        let mut in_turn = self.screen.pictures(&self.objects.pictures);
        Bindings::new(gpu, pipelines, nodes, inputs, &mut |program| {
            let next = if program.role == Role::Screen { in_turn.next() } else { None };
            let picture = next.unwrap_or(&self.objects.pictures[1]);
            let passes_before = [picture].into_iter().chain(self.screen.scratch_of(program));
            passes_before.map(|before| [picture, &self.depth.target, before]).collect()
        })
    }
}
