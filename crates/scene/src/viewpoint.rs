//! How someone is looking at a project. It is saved with the project, and changing it is never an undo step.

use glam::{Quat, Vec2, Vec3};

use crate::Camera;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub camera: Camera,
    pub held: Option<Held>,
    /// The number of the room on show, if the project has rooms.
    pub room: u32,
}

/// The prop that has been lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub node: usize,
    /// From how it rests.
    pub turn: Quat,
    /// How far it moves sideways for each metre up, which keeps it under the pointer that lifted it.
    pub drift: Vec3,
}

impl Held {
    pub fn lifted_along(node: usize, towards_eye: Vec3) -> Self {
        let drift = (towards_eye.with_y(0.0) / towards_eye.y.max(0.1)).clamp_length_max(1.0);
        Self { node, turn: Quat::IDENTITY, drift }
    }

    /// After a drag, measured in picture heights, that rolls it like a ball.
    pub fn turned(self, drag: Vec2, camera: &Camera) -> Self {
        let axis = camera.view_from_world().inverse().transform_vector3(Vec3::new(drag.y, drag.x, 0.0));
        Self { turn: (Quat::from_scaled_axis(5.0 * axis) * self.turn).normalize(), ..self }
    }
}
