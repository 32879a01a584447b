//! What has been set off by a click. One-shot effects are worked out from these and the time.

use glam::Vec3;

use crate::{Document, Motion, TICK_RATE};

/// As many as hooks can read.
pub const MAX_TRIGGERS: usize = 4;
const FORGOTTEN_AFTER_SECONDS: f64 = 8.0;
/// What a click on nothing in particular stands for, in metres.
const PLAIN_RADIUS: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub tick: i64,
    pub spot: TriggerSpot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TriggerSpot {
    /// By name, because its place on a stage changes when a model is shown.
    Object(String),
    Point(Vec3),
}

/// A trigger as hooks see it, laid out as the GPU reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Triggered {
    pub position: Vec3,
    pub radius: f32,
    pub age: f32,
    pub number: u32,
    pub object: u32,
    pub seed: u32,
}

impl Trigger {
    pub fn start(&self) -> f64 {
        self.tick as f64 / TICK_RATE
    }
}

impl Document {
    /// The triggers that have gone off by a time and are not yet forgotten, the newest first.
    pub fn triggered(&self, seconds: f64) -> Vec<Triggered> {
        // A start and the clock may round differently.
        let is_live = |trigger: &&Trigger| (-1e-6..FORGOTTEN_AFTER_SECONDS).contains(&(seconds - trigger.start()));
        let seen = |trigger: &Trigger| {
            let age = (seconds - trigger.start()).max(0.0) as f32;
            Some(Triggered { age, seed: trigger.tick as u32, ..self.locate(&trigger.spot)? })
        };
        self.triggers.iter().rev().filter(is_live).filter_map(seen).collect()
    }

    /// Nothing, if it is an object that is not on show.
    pub fn locate(&self, spot: &TriggerSpot) -> Option<Triggered> {
        let name = match spot {
            TriggerSpot::Object(name) => name,
            &TriggerSpot::Point(position) => {
                return Some(Triggered { position, radius: PLAIN_RADIUS, object: u32::MAX, ..Triggered::default() });
            }
        };
        let index = self.stage().objects.iter().position(|object| object.name == *name)?;
        let (object, pose) = (&self.stage().objects[index], Motion::settled(self.held).poses(self)[index]);
        (!object.bounds.is_empty()).then(|| Triggered {
            position: pose.world_from_local.transform_point3(object.bounds.center()),
            radius: pose.scale * object.bounds.size().max_element() / 2.0,
            number: object.trigger.unwrap_or(0),
            object: index as u32,
            ..Triggered::default()
        })
    }

    /// Those that were to come, before time was wound back, now never do.
    pub(crate) fn set_off(&mut self, trigger: Trigger) {
        self.triggers.retain(|earlier| earlier.tick <= trigger.tick);
        self.triggers.push(trigger);
        self.triggers.drain(..self.triggers.len().saturating_sub(MAX_TRIGGERS));
    }
}
