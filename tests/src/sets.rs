//! Small scenes to build sets in.

use glam::{Vec2, Vec3};
use scumble_studio::building::{AssetBrush, Hit, Slot};
use scumble_studio::{Pointer, Studio};

use crate::{FROM_ABOVE, scene};

/// A green floor 60 metres wide, seen from above, with two assets and three styles of its own.
/// `ball` has a radius of 0.25 about its pivot, and `post` is 0.2 wide and 1 tall, standing on its pivot.
pub fn yard(settings: &str, more_objects: &str) -> Studio {
    let camera = if settings.contains("camera") { "" } else { FROM_ABOVE };
    scene(&format!(
        r##"{camera}
        {settings}
        area.size = 16
        strokes = []
        materials.green = {{ light = "#00ff00", shadow = "#0000ff" }}
        materials.red = {{ light = "#ff0000", shadow = "#ff0000" }}
        materials.white = {{ light = "#ffffff", shadow = "#ffffff" }}
        groups.ball = [{{ material = "red", shape.rock = {{ radius = 0.25, cuts = 6 }} }}]
        groups.post = [{{ material = "white", at = [0, 0.5, 0], shape.box = {{ size = [0.2, 1, 0.2], bevel = 0 }} }}]
        assets.ball = {{ group = "ball", tags = ["foliage"], tilt = 20 }}
        assets.post = {{ group = "post", upright = true }}
        styles.block = {{ height = 1, top = "red", bottom = "red", profile = [{{ material = "white" }}, {{ down = 0 }}] }}
        styles.bricks = {{ height = 2, top = "red", profile = [
            {{ material = "white", blocks = [{{ material = "red", every = 0.4, width = 0.36, depth = 0.02, rows = 0.25 }}] }}, {{ down = 0 }},
        ] }}
        styles.pit = {{ height = 1, digs = 0, top = "white", water = {{ material = "red", down = 0.25 }}, profile = [{{ down = 0, material = "white" }}, {{}}] }}
        objects = [{{ name = "floor", kind = "ground", tags = ["paintable"], material = "green", parts = [{{ shape.plane.size = 60 }}] }}, {more_objects}]"##
    ))
}

pub fn brush_of(studio: &Studio, assets: &[&str], seed: u64) -> AssetBrush {
    let mut brush = AssetBrush::new(&studio.session, seed);
    brush.palette =
        assets.iter().map(|name| Slot::new(studio.session.document().set.asset(name).unwrap().clone())).collect();
    brush.settings.radius = 2.0;
    brush
}

pub fn on_floor(x: f32, z: f32) -> Hit {
    Hit { position: Vec3::new(x, 0.0, z), normal: Vec3::Y }
}

/// Presses at the first point, drags through the rest, and takes the pointer away.
pub fn paint(brush: &mut AssetBrush, studio: &mut Studio, path: &[Hit]) {
    brush.point_at(&mut studio.session, Some(path[0])).unwrap();
    assert!(brush.press(&mut studio.session).unwrap());
    path[1..].iter().for_each(|hit| brush.point_at(&mut studio.session, Some(*hit)).unwrap());
    brush.release(&mut studio.session);
    brush.point_at(&mut studio.session, None).unwrap();
}

/// Over a point of the world, on a square picture of 1,000 pixels.
pub fn pointer_over(studio: &Studio, at: [f32; 3]) -> Pointer {
    Pointer { id: 0, at: studio.session.uv_at(at.into(), 1.0).unwrap() * 1000.0, picture_size: Vec2::splat(1000.0) }
}
