//! The damped spring behind jiggle, lean, ears and pupils, and the chain that makes a tail.

use glam::{Quat, Vec3};

use crate::TICK;

/// x″ = −ω²x − 2ζωx′ along each axis, where x is measured from a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    pub value: Vec3,
    pub velocity: Vec3,
}

impl Spring {
    /// One tick of the exact solution, which no frequency can make unstable. `damping` is ζ, and is under 1.
    pub fn tick(&mut self, goal: Vec3, frequency: f32, damping: f32) {
        let (decay, swing) = (damping * frequency, frequency * (1.0 - damping * damping).sqrt());
        let (sin, cos) = (swing * TICK).sin_cos();
        let fade = (-decay * TICK).exp();
        let (x, v) = (self.value - goal, self.velocity);
        self.value = goal + fade * (x * cos + (v + decay * x) / swing * sin);
        self.velocity = fade * (v * cos - (decay * v + frequency * frequency * x) / swing * sin);
    }
}

/// Taller by a factor of eˣ, and thinner so as to keep its volume.
pub fn stretched(x: f32) -> Vec3 {
    Vec3::new(-x / 2.0, x, -x / 2.0).exp()
}

/// Each point chases the place that would carry on the link before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    pub points: [Vec3; Self::LINKS],
    /// In metres a tick.
    velocities: [Vec3; Self::LINKS],
}

impl Chain {
    pub const LINKS: usize = 5;
    pub const SPACING: f32 = 0.1;

    pub fn at(root: Vec3) -> Self {
        Self { points: [root; Self::LINKS], velocities: Default::default() }
    }

    /// The first link wants to point along `way`, and each of the others `curl` further round.
    pub fn tick(&mut self, root: Vec3, mut way: Vec3, curl: Quat, stiffness: f32, drag: f32) {
        let mut before = root;
        for (point, velocity) in self.points.iter_mut().zip(&mut self.velocities) {
            *velocity = *velocity * (1.0 - drag) + (before + way * Self::SPACING - *point) * stiffness;
            let link = (*point + *velocity - before).normalize_or(way);
            *point = before + link * Self::SPACING;
            (before, way) = (*point, curl * link);
        }
    }
}
