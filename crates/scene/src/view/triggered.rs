//! Triggers as hooks see them: where each is now, and how old.

use glam::Vec3;

use crate::{Document, Motion, Scene, Trigger, TriggerSpot, ViewState};

const FORGOTTEN_AFTER_SECONDS: f64 = 8.0;

/// What a click on nothing in particular stands for, in metres.
const PLAIN_RADIUS: f32 = 0.5;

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

impl ViewState {
    /// The triggers that have gone off by a time and are not yet forgotten, the newest first.
    pub fn triggered(&self, document: &Document, scene: &Scene, seconds: f64) -> Vec<Triggered> {
        let mut triggers: Vec<&Trigger> = document.triggers.iter().collect();
        if let Some(own) = self.figures.as_ref().and_then(|posed| posed.trigger.as_ref()) {
            triggers.insert(triggers.partition_point(|other| other.tick <= own.tick), own);
        }
        // A start and the clock may round differently.
        let is_live = |trigger: &&Trigger| (-1e-6..FORGOTTEN_AFTER_SECONDS).contains(&(seconds - trigger.start()));
        let seen = |trigger: &Trigger| {
            let age = (seconds - trigger.start()).max(0.0) as f32;
            Some(Triggered { age, seed: trigger.tick as u32, ..self.locate(document, scene, &trigger.spot)? })
        };
        triggers.into_iter().rev().filter(is_live).filter_map(seen).collect()
    }

    /// Nothing, if the spot is an object that is not on show.
    pub fn locate(&self, document: &Document, scene: &Scene, spot: &TriggerSpot) -> Option<Triggered> {
        let name = match spot {
            TriggerSpot::Object(name) => name,
            &TriggerSpot::Point(position) => {
                return Some(Triggered { position, radius: PLAIN_RADIUS, object: u32::MAX, ..Triggered::default() });
            }
        };
        let (index, node) = scene.nodes.iter().enumerate().find(|(_, node)| node.name == *name)?;
        let settled = Self { motion: Motion::settled(self.held), ..self.clone() };
        let pose = settled.poses(document, scene)[index];
        (!node.bounds.is_empty()).then(|| Triggered {
            position: pose.world_from_local.transform_point3(node.bounds.center()),
            radius: pose.scale * node.bounds.size().max_element() / 2.0,
            number: node.trigger.unwrap_or(0),
            object: index as u32,
            ..Triggered::default()
        })
    }
}
