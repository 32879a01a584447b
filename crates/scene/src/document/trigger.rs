//! What has been set off by a click. One-shot effects are worked out from these and the time.

use glam::Vec3;

use crate::{Document, TICK_RATE};

/// As many as hooks can read.
pub const MAX_TRIGGERS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub tick: i64,
    pub spot: TriggerSpot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TriggerSpot {
    /// By name, because its index in the scene changes when a model is shown.
    Object(String),
    Point(Vec3),
}

impl Trigger {
    pub fn start(&self) -> f64 {
        self.tick as f64 / TICK_RATE
    }
}

impl Document {
    /// Triggers that were still to come, before time was wound back, are dropped.
    pub(crate) fn set_off(&mut self, trigger: Trigger) {
        self.triggers.retain(|earlier| earlier.tick <= trigger.tick);
        self.triggers.push(trigger);
        self.triggers.drain(..self.triggers.len().saturating_sub(MAX_TRIGGERS));
    }
}
