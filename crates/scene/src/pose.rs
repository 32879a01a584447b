//! Where each object is now: resting, held up, or on its way between the two.

use glam::{Mat4, Quat, Vec2, Vec3};
use scumble_geometry::ease;

use crate::{Camera, Document, Kind, Object, Rooms};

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
    pub world_from_local: Mat4,
    /// How much that scales by, which is the same along each axis.
    pub scale: f32,
    /// 1 when held.
    pub focus: f32,
    /// For a room, from 0 lying flat to 1 standing.
    pub opened: f32,
}

/// The lifts and the walk in progress. They are not part of the document.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// Each with how far along it is, from 0 to 1.
    lifts: Vec<(Held, f32)>,
    /// How many rooms the walk is past the one on show, from -1 to 1.
    walk: f32,
}

impl Motion {
    /// How long rooms take to slide past.
    pub const WALK_SECONDS: f32 = 2.0;

    /// With nothing left to move.
    pub fn settled(held: Option<Held>) -> Self {
        Self { lifts: held.map(|held| (held, 1.0)).into_iter().collect(), walk: 0.0 }
    }

    /// Starts to walk, after the room on show has changed by so many.
    pub fn walk(&mut self, rooms: i64) {
        self.walk = (self.walk - rooms as f32).clamp(-1.0, 1.0);
    }

    pub fn is_walking(&self) -> bool {
        self.walk != 0.0
    }

    /// Moves the held part up and any others down. Returns whether anything moved.
    pub fn advance(&mut self, held: Option<Held>, seconds: f32) -> bool {
        const DURATION: f32 = 0.35;
        let (before, was_walking) = (self.lifts.clone(), self.is_walking());
        self.walk -= self.walk.clamp(-seconds.abs() / Self::WALK_SECONDS, seconds.abs() / Self::WALK_SECONDS);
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
        self.lifts != before || was_walking
    }

    /// One for each object on the stage.
    pub fn poses(&self, document: &Document) -> Vec<Pose> {
        let slide = self.slide(document).unwrap_or_default();
        let pose = |(index, object): (usize, &std::sync::Arc<Object>)| {
            let push = if object.kind == Kind::Shadow { document.sun.direction() * SHADOW_PUSH } else { Vec3::ZERO };
            let resting = match document.prop_at(index) {
                _ if let Some(pose) = document.cast.as_ref().and_then(|cast| cast.pose_of(index)) => Pose {
                    world_from_local: Mat4::from_translation(-slide) * pose,
                    scale: pose.determinant().abs().cbrt(),
                    focus: object.resting_focus,
                    opened: 1.0,
                },
                _ if let Some((slot, rooms)) = object.room.as_ref().zip(document.rooms.as_ref()) => {
                    self.of_room(object.position - slide, slot.number, rooms)
                }
                Some(prop) => prop.placement.pose(object.bounds, document.stage(), object.resting_focus),
                None => Pose {
                    world_from_local: Mat4::from_rotation_translation(
                        object.rotation,
                        document.position_of(object) + push,
                    ),
                    scale: 1.0,
                    focus: object.resting_focus,
                    opened: 1.0,
                },
            };
            match self.lifts.iter().find(|(lift, _)| lift.object == index && !object.bounds.is_empty()) {
                Some((held, progress)) => lifted(object, resting, held, ease(*progress)),
                None => resting,
            }
        };
        document.stage().objects.iter().enumerate().map(pose).collect()
    }

    /// During a walk, rooms slide past, so that the camera and the sun's map can stay where they are.
    fn slide(&self, document: &Document) -> Option<Vec3> {
        let rooms = self.is_walking().then(|| document.buildable_rooms())??;
        let (left, from) = (self.walk.abs(), rooms.at.saturating_add_signed(self.walk.signum() as i32));
        Some(rooms.origin_of(from) * ease(left))
    }

    /// The last two rooms that have been reached stand.
    fn of_room(&self, position: Vec3, number: u32, rooms: &Rooms) -> Pose {
        let ahead = number as f32 - rooms.at as f32 - self.walk;
        let opened = (1.5 - (ahead + 0.5).abs()).clamp(0.0, 1.0);
        Pose { world_from_local: Mat4::from_translation(position), scale: 1.0, focus: 0.0, opened }
    }
}

/// It turns about its middle, and rises further if a corner would otherwise touch the ground.
fn lifted(object: &Object, resting: Pose, held: &Held, focus: f32) -> Pose {
    let middle = resting.world_from_local.transform_point3(object.bounds.center());
    let centered = Mat4::from_translation(-middle) * resting.world_from_local;
    let turned = Mat4::from_quat(Quat::IDENTITY.slerp(held.turn, focus)) * centered;
    let lowest = |transform: Mat4| object.bounds.transformed(transform).min.y;
    let needed = lowest(centered) - lowest(turned) + CLEARANCE * focus;
    let rise = (LIFT * focus).max(needed) * Vec3::Y + LIFT * focus * held.drift;
    Pose {
        world_from_local: Mat4::from_translation(middle + rise) * turned,
        focus: resting.focus.max(focus),
        ..resting
    }
}
