//! Keeps the camera on the mascot. Only its target follows, so orbiting and zooming still work.

use glam::Vec3;
use scumble_studio::scene::Camera;

/// The camera closes in for this many ticks, until it sees about so many metres above its target.
const CLOSING_TICKS: u32 = 70;
const HALF_HEIGHT: f32 = 4.2;
const LOWEST_PITCH: f32 = 18.0;

/// `age` is the ticks since the camera began to follow.
pub fn followed(camera: Camera, mascot: Vec3, age: u32) -> Camera {
    let gap = mascot + 1.3 * Vec3::Y - camera.target;
    // Slower up and down, or every jump would shake it.
    let camera = Camera { target: camera.target + gap * Vec3::new(0.06, 0.025, 0.06), ..camera };
    if age >= CLOSING_TICKS {
        return camera;
    }
    let near = (HALF_HEIGHT / (camera.lens.to_radians() / 2.0).tan()).min(camera.distance);
    let eased = |from: f32, to: f32| from + 0.06 * (to - from);
    let pitch = eased(camera.pitch, camera.pitch.max(LOWEST_PITCH));
    Camera { distance: eased(camera.distance, near), pitch, ..camera }
}
