//! Opens the next room as the mascot nears its door, and goes back when it turns round.

use glam::{Vec3, Vec3Swizzles, vec3};
use scumble_studio::geometry::Bounds;
use scumble_studio::scene::Rooms;

// From a room's way out, in metres. The gap between the two keeps a dawdler from flapping the rooms.
const OPENS_WITHIN: f32 = 2.0;
const CLOSES_BEYOND: f32 = 3.2;

/// The room that should be on show, if it is another.
pub fn room_wanted(rooms: &Rooms, mascot: Vec3) -> Option<u32> {
    let way_out = |number: u32| Some(rooms.doors_of(number)?[1]);
    let is_leaving = way_out(rooms.at).is_some_and(|door| door.xz().distance(mascot.xz()) < OPENS_WITHIN);
    let before = Some(rooms.at - 1).filter(|number| *number > 0);
    let has_turned_back = |door: Vec3| mascot.x < door.x && door.xz().distance(mascot.xz()) > CLOSES_BEYOND;
    if is_leaving { Some(rooms.at + 1) } else { before.filter(|number| way_out(*number).is_some_and(has_turned_back)) }
}

/// Just inside the way in to the room on show.
pub fn entrance(rooms: &Rooms) -> Option<Vec3> {
    let [way_in, way_out] = rooms.doors_of(rooms.at)?;
    Some(way_in.move_towards(way_out, 1.2))
}

/// The nearest point that is within the two standing rooms, or just outside them. Behind them it would be lost to sight.
pub fn kept_near(rooms: &Rooms, mascot: Vec3) -> Vec3 {
    let floor = |number: u32| {
        let ([least, most], origin) = (rooms.plan(number).extent(), rooms.origin_of(number));
        let size = (most - least).as_vec2();
        Bounds { min: origin - vec3(size.x / 2.0 + 1.0, 0.0, size.y), max: origin + vec3(size.x / 2.0 + 1.0, 0.0, 0.7) }
    };
    let both = floor(rooms.at).union(floor(rooms.at.saturating_sub(1).max(1)));
    mascot.clamp(both.min, both.max).with_y(mascot.y)
}
