//! Decides what a frame leaves out of each mesh: what is out of view, its far side, and what is past the budget for layers.

use glam::Mat4;
use scumble_scene::Pose;
use scumble_shader::Program;

use super::sides::{Keeps, LONGEST_NUDGE, is_seen_from_outside};
use super::{Draw, GpuNodes};
use crate::resources::copies::{Eye, Seen};
use crate::resources::overdraw::MOST_LAYERS;
use crate::{Culling, Frame, Gpu, RenderScene};

impl GpuNodes {
    /// `program` paints the nodes, `views` are the camera's and the sun's, and `aspect` is the picture's.
    pub fn cull(&mut self, gpu: &Gpu, frame: &Frame, program: &Program, views: [Mat4; 2], aspect: f32) {
        self.copies.cull(gpu, frame.scene, views, frame.display.culling);
        for (eye, view) in [Eye::Camera, Eye::Sun].into_iter().zip(views) {
            self.limit_layers(frame, eye, frame.limits.caps_layers.then_some(view));
        }
        let kept = self.kept_by(frame.scene, program);
        self.cull_parts(frame, &kept, views);
        self.choose_sides(frame.scene, &kept, aspect);
    }

    /// Whether frames will cull the backs of everything, when `program` paints. It does not depend on the camera.
    pub fn will_cull_all(&self, scene: &RenderScene, program: &Program) -> bool {
        self.is_mostly_closed(&self.kept_by(scene, program))
    }

    pub fn is_cut_short(&self, eye: Eye) -> bool {
        self.draws.iter().any(|draw| draw.cut_to[eye as usize].is_some())
    }

    /// What a program's hooks leave of each draw.
    fn kept_by(&self, scene: &RenderScene, program: &Program) -> Vec<Keeps> {
        self.draws.iter().map(|draw| Keeps::of(scene, program, draw.index, &scene.materials[draw.material])).collect()
    }

    /// Leaves out what an eye would draw past the budget for layers. With no `view`, everything is drawn.
    fn limit_layers(&mut self, frame: &Frame, eye: Eye, view: Option<Mat4>) {
        let mut left = MOST_LAYERS;
        let viewpoint = (eye == Eye::Camera).then(|| frame.scene.camera.eye());
        for draw in &mut self.draws {
            let Seen { range, asset } = self.copies.of_node(eye, draw.index);
            let is_drawn = !range.is_empty() && (eye == Eye::Camera || draw.node.kind.casts_shadow());
            draw.cut_to[eye as usize] = view.filter(|_| is_drawn).and_then(|clip_from_world| {
                let coverage = draw.coverage();
                if let Some(layers) = asset.map(|asset| asset.layers_a_square_metre * coverage.area()) {
                    let share = left / layers;
                    left -= layers;
                    let copies = (share * range.len() as f32) as u32;
                    return (share < 1.0).then_some((draw.mesh.triangles.len() as u32, copies));
                }
                let world_from_local = frame.scene.poses[draw.index].world_from_local;
                let from = viewpoint.map(|at| world_from_local.inverse().transform_point3(at));
                let triangles = coverage.spend(&mut left, clip_from_world * world_from_local, from)?;
                Some((triangles as u32, 1))
            });
        }
    }

    /// Finds the parts of each mesh that the camera and the sun may see.
    fn cull_parts(&mut self, frame: &Frame, kept: &[Keeps], views: [Mat4; 2]) {
        for (draw, keeps) in self.draws.iter_mut().zip(kept) {
            let Pose { world_from_local, scale, .. } = frame.scene.poses[draw.index];
            // An asset's copies are culled whole.
            let is_asset = self.copies.of_node(Eye::Camera, draw.index).asset.is_some();
            let can_cull = !is_asset && frame.display.culling != Culling::Off && *keeps != Keeps::Nothing;
            let coverage = can_cull.then(|| draw.coverage());
            draw.in_view =
                views.map(|view| Some(coverage?.in_view(view * world_from_local, 2.0 * LONGEST_NUDGE / scale)));
        }
    }

    /// Whether most triangles need only one side.
    fn is_mostly_closed(&self, kept: &[Keeps]) -> bool {
        let mut spare = self.draws.iter().map(|draw| draw.mesh.triangles.len()).sum::<usize>() / 2;
        let two_sided = self.draws.iter().zip(kept).filter(|(draw, _)| !draw.is_one_sided);
        let (unknown, open): (Vec<_>, Vec<_>) = two_sided.partition(|(_, keeps)| **keeps == Keeps::PlaceAndSkin);
        // Those that are known to be open come first, which often settles it with no search.
        let searched = unknown.iter().map(|(draw, _)| draw.open_triangles());
        let mut open = open.iter().map(|(draw, _)| draw.mesh.triangles.len()).chain(searched);
        open.all(|triangles| spare.checked_sub(triangles).map(|left| spare = left).is_some())
    }

    fn choose_sides(&mut self, scene: &RenderScene, kept: &[Keeps], aspect: f32) {
        self.culls_all = self.is_mostly_closed(kept);
        let reach = scene.camera.near_reach(aspect);
        for (draw, keeps) in self.draws.iter_mut().zip(kept).filter(|(draw, _)| !draw.is_one_sided) {
            let culls = *keeps == Keeps::PlaceAndSkin && self.culls_all;
            let is_outside = || match self.copies.of_node(Eye::Camera, draw.index).asset {
                Some(asset) => asset.nearest > reach,
                None => is_seen_from_outside(draw.sides.solids(&draw.mesh), scene, &scene.poses[draw.index], reach),
            };
            draw.sides.hides_far = [culls && is_outside(), culls];
        }
    }
}

impl Draw {
    fn open_triangles(&self) -> usize {
        self.mesh.triangles.len() - self.sides.solids(&self.mesh).triangles()
    }
}
