//! Drives Explore as a front end does.

use glam::{Vec2, Vec3};
use scumble_explore::Explorer;
use scumble_explore::navigation::Progress;
use scumble_studio::Studio;

pub struct Play {
    pub studio: Studio,
    pub explorer: Explorer,
}

impl Play {
    pub fn of(mut studio: Studio) -> Self {
        pollster::block_on(studio.build()).unwrap();
        Self { explorer: Explorer::new(&mut studio.session), studio }
    }

    pub fn position(&self) -> Vec3 {
        self.explorer.game.mascot.body.position
    }

    pub fn frame(&mut self, seconds: f64) {
        self.studio.session.advance(seconds);
        self.explorer.advance(&mut self.studio.session);
    }

    /// Holds keys down. X is to the right of the picture, and Y towards the eye.
    pub fn hold(&mut self, steering: [f32; 2], ticks: u32) {
        self.explorer.steering = Vec2::from(steering);
        (0..ticks).for_each(|_| self.frame(1.0 / 60.0));
        self.explorer.steering = Vec2::ZERO;
    }

    /// Sets a goal, and builds all of the mesh.
    pub fn aim(&mut self, goal: impl Into<Vec3>) -> Progress {
        self.explorer.pilot.go_to(Some(goal.into()), &self.explorer.game);
        self.explorer.pilot.work(&self.explorer.game, || true);
        self.explorer.pilot.progress
    }

    /// Walks until it arrives or is stopped, and looks at each tick.
    pub fn go(&mut self, goal: impl Into<Vec3>, mut watch: impl FnMut(&mut Self)) -> Progress {
        self.aim(goal);
        for _ in 0..3600 {
            if self.explorer.pilot.goal.is_none() {
                break;
            }
            self.frame(1.0 / 60.0);
            self.explorer.pilot.work(&self.explorer.game, || true);
            watch(self);
        }
        self.explorer.pilot.progress
    }
}
