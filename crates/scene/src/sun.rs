//! The one light that casts shadows.

use glam::{Vec2, Vec3};

use crate::camera::{Camera, direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// In degrees: 0 shines from +Z, 90 from +X.
    pub azimuth: f32,
    /// In degrees above the horizon.
    pub elevation: f32,
    /// Linear, as are the colours below.
    pub color: Vec3,
    pub ambient: Vec3,
    /// The hue of shadows on materials that have no shadow colour of their own.
    pub shadow_tint: Vec3,
    /// How far from the origin the shadow map may stretch, in metres. Beyond it, the map's edge goes on for ever.
    pub reach: f32,
}

impl Sun {
    /// Towards the sun.
    pub fn direction(&self) -> Vec3 {
        direction(self.azimuth, self.elevation)
    }

    /// Reads the picture as a map of the sky: its middle is overhead, and a `spot` 1 away is near the horizon.
    /// Y points down the picture.
    pub fn placed_at(self, spot: Vec2, camera: &Camera) -> Self {
        let elevation = (90.0 - LOWEST_DROP * spot.length()).clamp(90.0 - LOWEST_DROP, 90.0);
        Self { azimuth: camera.yaw + spot.x.atan2(spot.y).to_degrees(), elevation, ..self }
    }

    /// The inverse of [`Sun::placed_at`].
    pub fn spot(&self, camera: &Camera) -> Vec2 {
        Vec2::from((self.azimuth - camera.yaw).to_radians().sin_cos()) * (90.0 - self.elevation) / LOWEST_DROP
    }
}

/// How far from overhead the sun can be dragged. Any lower and the whole ground is in half shadow.
const LOWEST_DROP: f32 = 76.0;
