//! Finds room for a new prop.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use scumble_geometry::Ray;

use super::base::BaseRecipe;
use crate::{Document, Kind, Scene, ViewState, Viewpoint};

/// Near where a model would stand, with nothing on it or in front of it. `scene` is the one on show.
pub fn emptiest_place(document: &Document, scene: &Scene, viewpoint: Viewpoint, size: f32) -> Vec2 {
    let spiral = |middle: Vec2, reach: f32| {
        let steps = (0..60_u8).map(f32::from);
        steps.map(move |step| middle + Vec2::from_angle(0.382 * TAU * step) * reach * (step / 60.0).sqrt())
    };
    // A model on show hides the props, which come back when one is added.
    let scenery = &document.scenery;
    let (ground, held) =
        if document.shown_model().is_some() { (&*scenery.scene, scenery.held) } else { (scene, viewpoint.held) };
    let with_props = BaseRecipe::of(&Document { tab_model: None, ..document.clone() }).build();
    let poses = ViewState::new(Viewpoint { held, ..viewpoint }).poses(document, &with_props);
    let props = with_props.nodes.iter().zip(poses).filter(|(node, _)| node.kind == Kind::Prop);
    let in_the_way: Vec<_> = props.map(|(node, pose)| (node.bounds, pose.world_from_local.inverse())).collect();
    let eye = scenery.camera.eye();
    let is_taken = |at: &Vec2| {
        let spot = ground.height_map().at(*at);
        let ray = Ray { origin: eye, direction: Vec3::new(at.x, spot.open_surface() + 0.2 * size, at.y) - eye };
        spot.top > spot.ground + 0.03
            || in_the_way.iter().any(|(bounds, local_from_world)| ray.transformed(*local_from_world).meets(bounds))
    };
    let emptiest =
        spiral(scene.model_at, 1.25 * size).min_by_key(|at| spiral(*at, 0.4 * size).filter(is_taken).count());
    (emptiest.unwrap_or_default() * 100.0).round() / 100.0
}
