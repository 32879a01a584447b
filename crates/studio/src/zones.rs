//! Paces the loading of areas, and moves the camera among them.

use glam::{Vec2, Vec3};
use scumble_scene::{Camera, Command, Document};

use crate::{Error, Studio};

/// About how many triangles of an area are built in one frame.
pub const AREA_BUDGET: usize = 6000;

impl Studio {
    pub(crate) fn advance_areas(&mut self) {
        if self.history.build_rooms(|document| document.stream(AREA_BUDGET)) {
            self.touch();
        }
    }

    /// Loads and unloads at once.
    pub fn finish_areas(&mut self) {
        if self.history.build_rooms(|document| document.stream(usize::MAX)) {
            self.touch();
        }
    }

    /// Points the camera at a place on the map, from high enough to be clear of the roofs.
    pub fn travel_to(&mut self, at: Vec2) -> Result<(), Error> {
        let camera = self.document().camera;
        let (pitch, distance) = (camera.pitch.max(36.0), camera.distance.max(36.0));
        self.apply(Command::Look(Camera { target: Vec3::new(at.x, camera.target.y, at.y), pitch, distance, ..camera }))
    }

    /// A camera after a drag that pans it, which can reach every area.
    pub(crate) fn panned(&self, camera: Camera, drag: Vec2, aspect: f32) -> Camera {
        camera.panned_within(drag, aspect, self.document().set.reach_of_areas().max(camera.target.length()))
    }

    /// The document with every area in full detail.
    pub(crate) fn with_all_areas(&self) -> Document {
        let mut document = self.document().clone();
        (document.set.streaming.load, document.set.streaming.unload) = (f32::MAX, f32::MAX);
        document.stream(usize::MAX);
        document
    }
}
