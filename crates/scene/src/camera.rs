//! An orbiting camera. Angles are in degrees.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3, vec3};
use scumble_geometry::Ray;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    pub target: Vec3,
    /// 0 looks from +Z, 90 from +X.
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    pub distance: f32,
    /// The vertical field of view.
    pub lens: f32,
    /// The width over height that was composed for. A narrower picture zooms out to keep that width.
    pub aspect: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Vec3::ZERO, yaw: 0.0, pitch: 60.0, distance: 20.0, lens: 25.0, aspect: 1.0 }
    }
}

/// The direction of length 1 at a compass angle and a height above the horizon.
pub(crate) fn direction(around: f32, above: f32) -> Vec3 {
    let (sin_around, cos_around) = around.to_radians().sin_cos();
    let (sin_above, cos_above) = above.to_radians().sin_cos();
    vec3(sin_around * cos_above, sin_above, cos_around * cos_above)
}

impl Camera {
    pub fn eye(&self) -> Vec3 {
        self.target + direction(self.yaw, self.pitch) * self.distance
    }

    pub fn view_from_world(&self) -> Mat4 {
        view::look_at_mat4(self.eye(), self.target, direction(self.yaw, self.pitch + 90.0))
    }

    /// Half the picture's width and height, one metre in front of the eye.
    fn spread(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.lens.to_radians() / 2.0).tan() * (self.aspect / aspect).max(1.0)
    }

    fn near(&self) -> f32 {
        0.05 * self.distance
    }

    /// How far the corners of its near plane are from the eye.
    pub fn near_reach(&self, aspect: f32) -> f32 {
        self.near() * self.spread(aspect).extend(1.0).length()
    }

    /// How far it can see.
    pub fn far(&self) -> f32 {
        self.distance + 400.0
    }

    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let field_of_view = 2.0 * self.spread(aspect).y.atan();
        directx::perspective(field_of_view, aspect, self.near(), self.far()) * self.view_from_world()
    }

    /// The ray through a point of the picture, from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, uv: Vec2, aspect: f32) -> Ray {
        let across = (uv * 2.0 - 1.0) * self.spread(aspect);
        let direction = self.view_from_world().inverse().transform_vector3(vec3(across.x, -across.y, -1.0));
        Ray { origin: self.eye(), direction: direction.normalize() }
    }

    /// After a drag, measured in picture heights.
    pub fn orbited(self, drag: Vec2) -> Self {
        Self { yaw: self.yaw - 150.0 * drag.x, pitch: (self.pitch + 110.0 * drag.y).clamp(8.0, 90.0), ..self }
    }

    /// After a drag, measured in picture heights, that slides the ground along with the pointer.
    /// The world reaches `reach` metres from the origin.
    pub fn panned(self, drag: Vec2, aspect: f32, reach: f32) -> Self {
        const USUAL_REACH: f32 = 30.0;
        let metres = drag * 2.0 * self.spread(aspect).y * self.distance;
        let foreshortening = self.pitch.to_radians().sin().max(0.3);
        let shift = direction(self.yaw + 90.0, 0.0) * metres.x + direction(self.yaw, 0.0) * metres.y / foreshortening;
        Self { target: (self.target - shift).clamp_length_max(reach.max(USUAL_REACH)), ..self }
    }

    /// A factor above 1 moves closer.
    pub fn zoomed(self, factor: f32) -> Self {
        Self { distance: (self.distance / factor).clamp(4.0, 60.0), ..self }
    }
}
