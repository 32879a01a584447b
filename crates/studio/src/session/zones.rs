//! Paces the loading of areas, and moves the camera among them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Camera, Zone};

use crate::Session;

/// About how many triangles of an area are built in one frame.
pub const AREA_BUDGET: usize = 6000;

impl Session {
    /// Loads and unloads at once.
    pub fn finish_areas(&mut self) {
        self.stream(usize::MAX);
    }

    /// Areas load round the camera's target.
    pub(super) fn stream(&mut self, budget: usize) {
        let target = self.view.camera.target.xz();
        self.build(|builder| builder.stream(target, budget));
    }

    /// One for each area.
    pub fn zones(&self) -> Vec<Zone> {
        self.builder.zones()
    }

    /// Whether every room and area that is wanted has been built, and any walk is over.
    pub fn is_whole(&self) -> bool {
        self.room_progress().is_none()
            && !self.view.motion.is_walking()
            && !self.builder.is_streaming(self.view.camera.target.xz())
    }

    /// Points the camera at a place on the map, from high enough to be clear of the roofs.
    pub fn travel_to(&mut self, at: Vec2) {
        let camera = self.view.camera;
        let [pitch, distance] = [camera.pitch, camera.distance].map(|value| value.max(36.0));
        self.look(Camera { target: Vec3::new(at.x, camera.target.y, at.y), pitch, distance, ..camera });
    }

    /// A camera after a drag that pans it, which can reach every area.
    pub(crate) fn panned(&self, camera: Camera, drag: Vec2, aspect: f32) -> Camera {
        camera.panned(drag, aspect, self.document().set.reach_of_areas().max(camera.target.length()))
    }
}
