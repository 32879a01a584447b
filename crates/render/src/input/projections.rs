//! Aims the two depth maps: the sun's, and the one from below that finds contacts.

use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, UVec2, Vec2, Vec3, vec3};
use scumble_geometry::Bounds;
use scumble_scene::{Camera, Kind, Node, Pose};

use crate::RenderScene;

/// How far a vertex hook can move something out of its bounds and keep its shadow, in metres.
const HOOK_REACH: f32 = 5.0;
/// A border that keeps things off the edge of a map, in metres.
const MARGIN: f32 = 1.0;

/// A view with no perspective.
pub struct Projection {
    /// In metres from the map's top left corner and near plane. It never scales, so normals keep their angles.
    pub map_from_world: Mat4,
    /// Its width, height and depth, in metres.
    pub size: Vec3,
}

impl Projection {
    /// `region` is in the space of `view_from_world`, which looks along -Z.
    fn covering(region: Bounds, view_from_world: Mat4) -> Self {
        let region = if region.is_empty() { Bounds::around([Vec3::ZERO]).grown(MARGIN) } else { region };
        let corner = region.max.with_x(region.min.x);
        let map_from_view = Mat4::from_scale(vec3(1.0, -1.0, -1.0)) * Mat4::from_translation(-corner);
        Self { map_from_world: map_from_view * view_from_world, size: region.size().max(Vec3::splat(0.01)) }
    }

    /// Every axis runs from 0 to 1.
    pub fn texture_from_world(&self) -> Mat4 {
        Mat4::from_scale(self.size.recip()) * self.map_from_world
    }

    pub fn clip_from_world(&self) -> Mat4 {
        let clip_from_texture = Mat4::from_translation(vec3(-1.0, 1.0, 0.0)) * Mat4::from_scale(vec3(2.0, -2.0, 1.0));
        clip_from_texture * self.texture_from_world()
    }
}

/// Spends the map only on what both casts shadows and can be seen, so that edges stay fine when zoomed in.
/// Each axis is fitted by itself, which undoes the stretch that a low sun gives to texels on the ground.
pub fn from_sun(scene: &RenderScene, aspect: f32) -> Projection {
    let direction = scene.sun.direction();
    let up = if direction.y.abs() > 0.999 { Vec3::NEG_Z } else { Vec3::Y };
    let view_from_world = look_to_mat4(Vec3::ZERO, -direction, up);
    let casters = bounds_of(scene, &scene.poses, view_from_world, Kind::casts_shadow).grown(HOOK_REACH);
    let receivers = bounds_of(scene, &scene.poses, Mat4::IDENTITY, |kind| kind != Kind::Shadow);
    let seen = seen_between(&scene.camera, aspect, [receivers.min.y, receivers.max.y + MARGIN / 2.0]);
    let seen = Bounds::around(seen.into_iter().map(|at| view_from_world.transform_point3(at))).grown(0.1);
    let reach = Bounds::around([view_from_world.transform_point3(middle_of_reach(scene))]).grown(scene.sun.reach);
    let Bounds { min, max } = seen.intersection(reach);
    let whole_depth = Bounds { min: min.with_z(f32::MIN), max: max.with_z(f32::MAX) };
    Projection::covering(casters.intersection(whole_depth), view_from_world)
}

/// Looks up through the ground, at height 0, and sees the undersides of whatever is close to it.
pub fn from_below(scene: &RenderScene) -> Projection {
    const BELOW: f32 = 0.05;
    const REACH: f32 = 0.55;
    let view_from_world = look_to_mat4(Vec3::ZERO, Vec3::Y, Vec3::Z);
    let standing = bounds_of(scene, &scene.resting_poses, view_from_world, Kind::is_solid);
    let Bounds { min, max } = standing.grown(MARGIN);
    Projection::covering(Bounds { min: min.with_z(-REACH), max: max.with_z(BELOW) }, view_from_world)
}

fn bounds_of(scene: &RenderScene, poses: &[Pose], space_from_world: Mat4, is_wanted: fn(Kind) -> bool) -> Bounds {
    let middle = middle_of_reach(scene);
    let is_in_reach = |bounds: &Bounds| middle.max(bounds.min).min(bounds.max).distance(middle) <= scene.sun.reach;
    let is_kept = |node: &Node| is_wanted(node.kind) && (!node.source.may_be_far() || is_in_reach(&node.bounds));
    let wanted = scene.geometry.nodes.iter().zip(poses).filter(|(node, _)| is_kept(node));
    let furthest = scene.geometry.assets().map(|(_, asset)| asset.reach).fold(0.0, f32::max);
    let copies = scene.placed.boxes(furthest).filter(is_in_reach).map(|it| it.transformed(space_from_world));
    let nodes = wanted.map(|(node, pose)| node.bounds.transformed(space_from_world * pose.world_from_local));
    nodes.chain(copies).fold(Bounds::EMPTY, Bounds::union)
}

/// The origin. In a world with areas, shadows go along with the camera once it has left that.
fn middle_of_reach(scene: &RenderScene) -> Vec3 {
    let target = scene.camera.target.with_y(0.0);
    let away = (4.0 * target.length() / scene.sun.reach - 1.0).clamp(0.0, 1.0);
    if !scene.has_areas || away.is_nan() { Vec3::ZERO } else { target * away }
}

/// Points whose hull holds everything that the camera sees between two heights.
fn seen_between(camera: &Camera, aspect: f32, heights: [f32; 2]) -> Vec<Vec3> {
    let rays = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| camera.ray(corner, aspect));
    let points = rays.into_iter().flat_map(|ray| {
        let distances = heights.map(|height| (height - ray.origin.y) / ray.direction.y);
        let crossings = distances.map(|distance| ray.at(distance.clamp(0.0, camera.far())));
        // A ray that never comes down sees to the horizon, and so does the ground beneath it.
        let horizon = (ray.direction.y > -1e-3).then(|| heights.map(|height| ray.at(camera.far()).with_y(height)));
        crossings.into_iter().chain(horizon.into_iter().flatten())
    });
    points.collect()
}

/// The shadow map follows the picture's size. Its filter then spans a few pixels, which is what lets
/// a threshold make an antialiased edge: a finer map would alias.
pub fn shadow_map_side(picture: UVec2) -> u32 {
    (picture.max_element() * 3).clamp(512, 2048)
}
