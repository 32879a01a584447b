//! Point lights, which belong to objects and move with them.

use glam::{Mat4, Vec3};

pub const MAX_LAMPS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Lamp {
    pub at: Vec3,
    /// Linear, and times its strength.
    pub color: Vec3,
    /// Where its light ends, in metres.
    pub reach: f32,
}

impl Lamp {
    pub fn moved(self, transform: Mat4) -> Self {
        Self { at: transform.transform_point3(self.at), ..self }
    }
}
