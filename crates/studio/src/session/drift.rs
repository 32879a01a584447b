//! Keeps a dragged float in its own water.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Node, Scene};

/// Moves a float towards a point, sliding along whatever bank or wall is in the way.
pub fn drift(scene: &Scene, float: &Node, from: Vec3, towards: Vec2) -> Vec3 {
    const STRIDE: f32 = 0.04;
    const MOST_STRIDES: usize = 2000;
    let aground = |middle: Vec2| {
        let rim = compass(16).map(|way| middle + way * float.radius());
        let is_dry = |at: &Vec2| {
            let spot = scene.height_map().at(*at);
            !scene.area.contains(*at) || spot.water_depth < 0.1 || (spot.surface() - from.y).abs() > 0.3
        };
        rim.filter(is_dry).count()
    };
    let mut at = from.xz();
    for _ in 0..MOST_STRIDES {
        let stuck = aground(at);
        let ahead = (towards - at).clamp_length_max(STRIDE);
        let tries = [0.0, 0.5, -0.5, 1.0, -1.0, 1.3, -1.3, 1.5, -1.5, 1.55, -1.55]
            .map(|turn| at + Vec2::from_angle(turn).rotate(ahead));
        let is_better = |next: &Vec2| next.distance(towards) < at.distance(towards) && aground(*next) <= stuck;
        let Some(next) = tries.into_iter().find(is_better) else { break };
        at = next;
    }
    Vec3::new(at.x, from.y, at.y)
}

/// Directions spread evenly round a circle.
pub fn compass(points: u8) -> impl Iterator<Item = Vec2> {
    (0..points).map(move |point| Vec2::from_angle(f32::from(point) * std::f32::consts::TAU / f32::from(points)))
}
