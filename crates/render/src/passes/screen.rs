//! Runs each screen hook, after its file's passes. The objects' picture is only read, so that it can be kept.

use glam::UVec2;
use scumble_shader::{Program, Role};

use crate::gpu::pass::Encoder;
use crate::gpu::readable::Readable;
use crate::resources::context::Context;
use crate::resources::programs::{Compiled, PassSpec, Stages};
use crate::{Gpu, Pipelines, Tile, View};

pub const SPEC: PassSpec = PassSpec {
    has_material: false,
    reads_picture: true,
    own_group: None,
    stages: Stages::Render(|_, _, cover| cover.with_entry("engine_screen")),
};

#[derive(Default)]
pub struct ScreenChain {
    /// What `@pass`es write. Every file shares them.
    scratch: Vec<(ScratchKey, Readable)>,
    /// What every second hook writes. The others write the picture that water saw through to.
    spare: Option<Readable>,
}

/// A pass's size, and whether its step is odd, so that it never writes what it reads.
type ScratchKey = (Option<u32>, bool);

fn scratch_key(program: &Program, step: usize) -> ScratchKey {
    (program.passes()[step].size, step % 2 == 1)
}

impl ScreenChain {
    /// Makes the textures that the pipelines' passes write, and frees those that none does.
    pub fn fit(&mut self, gpu: &Gpu, tile: Tile, pipelines: &Pipelines) {
        let keys = |program| (0..Program::passes(program).len()).map(move |step| scratch_key(program, step));
        let wanted: Vec<ScratchKey> = pipelines.programs().flat_map(keys).collect();
        self.scratch.retain(|(key, _)| wanted.contains(key));
        let needs_spare = pipelines.programs().filter(|program| program.role == Role::Screen).count() > 1;
        let spare = || Readable::new(gpu, "picture", tile.size, gpu.working_format);
        self.spare = needs_spare.then(|| self.spare.take().unwrap_or_else(spare));
        for key @ (longer_side, _) in wanted {
            if self.scratch.iter().all(|(made, _)| *made != key) {
                let shape = tile.whole.as_vec2() / tile.whole.max_element() as f32;
                let shaped = |side: u32| (shape * side as f32).round().as_uvec2().max(UVec2::ONE);
                let size = longer_side.map_or(tile.size, shaped);
                self.scratch.push((key, Readable::new(gpu, "pass", size, gpu.working_format)));
            }
        }
    }

    /// What each of a program's passes writes, in order.
    pub fn scratch_of<'a>(&'a self, program: &Program) -> impl Iterator<Item = &'a Readable> {
        let find = |key| self.scratch.iter().find(|(made, _)| *made == key).map(|(_, texture)| texture);
        (0..program.passes().len()).filter_map(move |step| find(scratch_key(program, step)))
    }

    /// The objects' picture, and then what each hook writes.
    pub fn pictures<'p>(&'p self, [objects, behind_water]: &'p [Readable; 2]) -> impl Iterator<Item = &'p Readable> {
        [objects].into_iter().chain([behind_water].into_iter().chain(&self.spare).cycle())
    }

    /// Returns the finished picture. Views other than the final one skip the chain.
    pub fn run<'p>(
        &'p self,
        context: &Context,
        encoder: &mut Encoder,
        pictures: &'p [Readable; 2],
        probed: Option<&wgpu::TextureView>,
    ) -> &'p Readable {
        let mut finished = &pictures[0];
        let screens = context.with_role(Role::Screen).filter(|_| context.frame.display.view == View::Final);
        for (screen, to) in screens.zip(self.pictures(pictures).skip(1)) {
            let Some(pipeline) = screen.render_pipeline() else { continue };
            let Compiled { program, passes, probe, .. } = screen.compiled;
            let steps = passes.iter().zip(self.scratch_of(program)).chain([(pipeline, to)]);
            for (step, ((pipeline, target), own)) in steps.zip(screen.groups).enumerate() {
                let groups = [&context.views.from_camera, own];
                if let Some((probe, probed)) = probe.as_ref().zip(probed).filter(|_| step == program.probed_step()) {
                    encoder.begin_flat("probe", probed).cover(probe, &groups);
                }
                encoder.begin_flat(&screen.owner().id, &target.view).cover(pipeline, &groups);
            }
            finished = to;
        }
        finished
    }
}
