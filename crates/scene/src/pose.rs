//! Where each object is now: resting, held up, or on its way between the two.

use glam::{Mat4, Quat, Vec2, Vec3};

use crate::{Camera, Document, Kind, Object};

/// How high a held part rises, in metres.
const LIFT: f32 = 0.85;
/// The gap that a turned part keeps from the ground.
const CLEARANCE: f32 = 0.3;
/// How far shadow-only objects are pushed towards the sun.
/// Their shadows land in the same place, but fall on tall things too.
const SHADOW_PUSH: f32 = 9.0;

/// The prop that has been lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub object: usize,
    /// From how it rests.
    pub turn: Quat,
    /// How far it moves sideways for each metre up, which keeps it under the pointer that lifted it.
    pub drift: Vec3,
}

impl Held {
    pub fn lifted_along(object: usize, towards_eye: Vec3) -> Self {
        let drift = (towards_eye.with_y(0.0) / towards_eye.y.max(0.1)).clamp_length_max(1.0);
        Self { object, turn: Quat::IDENTITY, drift }
    }

    /// After a drag, measured in picture heights, that rolls it like a ball.
    pub fn turned(self, drag: Vec2, camera: &Camera) -> Self {
        let axis = camera.view_from_world().inverse().transform_vector3(Vec3::new(drag.y, drag.x, 0.0));
        Self { turn: (Quat::from_scaled_axis(5.0 * axis) * self.turn).normalize(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Never scales.
    pub world_from_local: Mat4,
    /// 1 when held.
    pub focus: f32,
}

/// The lifts in progress. They are not part of the document.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// Each with how far along it is, from 0 to 1.
    lifts: Vec<(Held, f32)>,
}

impl Motion {
    /// With nothing left to move.
    pub fn settled(held: Option<Held>) -> Self {
        Self { lifts: held.map(|held| (held, 1.0)).into_iter().collect() }
    }

    /// Moves the held part up and any others down. Returns whether anything moved.
    pub fn advance(&mut self, held: Option<Held>, seconds: f32) -> bool {
        const DURATION: f32 = 0.35;
        let before = self.lifts.clone();
        if let Some(held) = held {
            match self.lifts.iter_mut().find(|(lift, _)| lift.object == held.object) {
                Some((lift, _)) => *lift = held,
                None => self.lifts.push((held, 0.0)),
            }
        }
        self.lifts.retain_mut(|(lift, progress)| {
            let is_rising = held == Some(*lift);
            *progress = (*progress + if is_rising { seconds } else { -seconds } / DURATION).min(1.0);
            is_rising || *progress > 0.0
        });
        self.lifts != before
    }

    /// One for each object on the stage.
    pub fn poses(&self, document: &Document) -> Vec<Pose> {
        let pose = |(index, object): (usize, &std::sync::Arc<Object>)| match self
            .lifts
            .iter()
            .find(|(lift, _)| lift.object == index)
        {
            Some((held, progress)) => lifted(object, held, progress * progress * (3.0 - 2.0 * progress)),
            None => {
                let push =
                    if object.kind == Kind::Shadow { document.sun.direction() * SHADOW_PUSH } else { Vec3::ZERO };
                Pose {
                    world_from_local: Mat4::from_rotation_translation(
                        object.rotation,
                        document.position_of(object) + push,
                    ),
                    focus: object.resting_focus,
                }
            }
        };
        document.stage().objects.iter().enumerate().map(pose).collect()
    }
}

/// It turns about its middle, and rises further if a corner would otherwise touch the ground.
fn lifted(object: &Object, held: &Held, focus: f32) -> Pose {
    let middle = object.bounds.center();
    let about_middle = |rotation: Quat| Mat4::from_quat(rotation) * Mat4::from_translation(-middle);
    let lowest = |rotation: Quat| object.bounds.transformed(about_middle(rotation)).min.y;
    let rotation = Quat::IDENTITY.slerp(held.turn, focus) * object.rotation;
    let needed = lowest(object.rotation) - lowest(rotation) + CLEARANCE * focus;
    let rise = (LIFT * focus).max(needed) * Vec3::Y + LIFT * focus * held.drift;
    let resting_middle = object.position + object.rotation * middle;
    Pose {
        world_from_local: Mat4::from_translation(resting_middle + rise) * about_middle(rotation),
        focus: object.resting_focus.max(focus),
    }
}
