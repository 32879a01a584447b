//! An upright cylinder that falls, climbs steps and slides along walls.
//!
//! It stands on water as on a floor, and is only drawn sunk into it. So it leaves a pool as it climbs any step.

use glam::{Vec3, Vec3Swizzles};
use scumble_studio::geometry::{Bounds, Ray, edges, share_along};

use crate::{Solids, TICK};

// In metres. It is slimmer than the mascot looks, to get between the props of a room.
pub const RADIUS: f32 = 0.22;
pub const HEIGHT: f32 = 1.0;
/// Whatever is lower than this is stepped on, and whatever is higher is a wall.
pub const STEP: f32 = 0.4;

const GRAVITY: f32 = 22.0;
/// A tick's fall is then less than a step, so no floor is missed.
const FASTEST_FALL: f32 = 18.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Between its feet.
    pub position: Vec3,
    pub velocity: Vec3,
    pub is_grounded: bool,
    /// Of the water that it is on.
    pub depth: f32,
    /// How fast it was falling, on the tick that it lands.
    pub impact: f32,
}

impl Body {
    pub fn tick(&mut self, solids: &Solids) {
        let before = self.position;
        self.velocity.y = (self.velocity.y - GRAVITY * TICK).max(-FASTEST_FALL);
        self.position += self.velocity * TICK;
        let reach = Vec3::new(2.0 * RADIUS, 0.0, 2.0 * RADIUS);
        let around = Bounds { min: self.position - reach, max: self.position + reach + (HEIGHT + STEP) * Vec3::Y };
        let dry = solids.within(around).into_iter().filter(|solid| !solid.is_water);
        let triangles: Vec<[Vec3; 3]> = dry.flat_map(|it| it.triangles_in(around).collect::<Vec<_>>()).collect();
        self.duck(&triangles, before.y);
        self.slide(&triangles, before.y.max(self.position.y));
        self.land(solids, before.y);
    }

    fn duck(&mut self, triangles: &[[Vec3; 3]], height_before: f32) {
        let up = Ray { origin: self.position + STEP * Vec3::Y, direction: Vec3::Y };
        let is_in_the_way = |triangle: &[Vec3; 3]| up.hit_triangle(*triangle).is_some_and(|far| far < HEIGHT - STEP);
        if self.velocity.y > 0.0 && triangles.iter().any(is_in_the_way) {
            (self.position.y, self.velocity.y) = (height_before, 0.0);
        }
    }

    /// A corner takes more than one push.
    fn slide(&mut self, triangles: &[[Vec3; 3]], feet: f32) {
        let cut = |triangle: &[Vec3; 3]| clipped(&clipped(triangle, feet + STEP, 1.0), feet + HEIGHT, -1.0);
        let outlines: Vec<Vec<Vec3>> = triangles.iter().map(cut).collect();
        for _ in 0..4 {
            let at = self.position.xz();
            let sides = outlines.iter().flat_map(|outline| edges(outline));
            let aways = sides.map(|[from, to]| at - from.xz().lerp(to.xz(), share_along(from.xz(), to.xz(), at)));
            let nearest = aways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            let Some(away) = nearest.filter(|away| away.length() < RADIUS - 1e-4) else { break };
            let out = Vec3::new(away.x, 0.0, away.y).normalize_or_zero();
            self.position += out * (RADIUS - away.length());
            self.velocity -= out * self.velocity.dot(out).min(0.0);
        }
    }

    /// Once on the ground it keeps to it, down slopes and steps.
    fn land(&mut self, solids: &Solids, height_before: f32) {
        let [dry, water] = solids.beneath(self.position.with_y(height_before.max(self.position.y) + STEP));
        let floor = dry.max(water);
        let clings = self.is_grounded && self.velocity.y <= 0.0;
        let is_down = self.position.y <= floor + if clings { STEP } else { 0.0 };
        let is_grounded = is_down && self.velocity.y <= 0.0;
        self.impact = if is_grounded && !self.is_grounded { -self.velocity.y } else { 0.0 };
        (self.is_grounded, self.depth) = (is_grounded, if is_grounded { (water - dry).clamp(0.0, 10.0) } else { 0.0 });
        if is_down {
            (self.position.y, self.velocity.y) = (floor, self.velocity.y.max(0.0));
        }
    }
}

/// The part of an outline that is above a height, or with a `side` of -1 below it.
fn clipped(outline: &[Vec3], height: f32, side: f32) -> Vec<Vec3> {
    let kept = edges(outline).flat_map(|[from, to]| {
        let [a, b] = [from, to].map(|end| side * (end.y - height));
        [(a >= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
    });
    kept.flatten().collect()
}
