//! Point lights, which belong to objects and move with them.

use glam::{Mat4, Vec3};

use crate::{Document, Pose};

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

impl Document {
    /// The lamps that are lit, in the world. Past the limit, those furthest from the camera's target go out.
    pub fn lamps(&self, poses: &[Pose]) -> Vec<Lamp> {
        let mut lamps = Vec::new();
        for (object, pose) in self.stage().objects.iter().zip(poses) {
            // A lamp cannot follow a vertex hook, so it lights only when its room has nearly opened.
            let glow = 4.0 * pose.opened - 3.0;
            let lit = |lamp: &Lamp| Lamp { color: glow * lamp.color, ..lamp.moved(pose.world_from_local) };
            lamps.extend(object.lamps.iter().filter(|_| glow > 0.0).map(lit));
        }
        if lamps.len() > MAX_LAMPS {
            let away = |lamp: &Lamp| lamp.at.distance(self.camera.target);
            lamps.select_nth_unstable_by(MAX_LAMPS, |a, b| away(a).total_cmp(&away(b)));
            lamps.truncate(MAX_LAMPS);
        }
        lamps
    }
}
