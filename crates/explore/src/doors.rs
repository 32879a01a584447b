//! Opens the next room as the mascot nears its door, and goes back when it turns round.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use scumble_studio::geometry::edges;
use scumble_studio::geometry::polygon::{encloses, nearest_on_edge};
use scumble_studio::scene::RoomRow;

// From a room's way out, in metres. The gap between the two keeps a dawdler from flapping the rooms.
const OPENS_WITHIN: f32 = 2.0;
const CLOSES_BEYOND: f32 = 3.2;
/// Narrow enough to steer it into a doorway.
const PATH_HALF_WIDTH: f32 = 0.25;

/// The room that should be on show, if it is another.
pub fn room_wanted(rooms: &RoomRow, mascot: Vec3) -> Option<u32> {
    let way_out = |number: u32| Some(rooms.doors_of(number)?[1]);
    let is_leaving = way_out(rooms.at).is_some_and(|door| door.xz().distance(mascot.xz()) < OPENS_WITHIN);
    let before = Some(rooms.at - 1).filter(|number| *number > 0);
    let has_turned_back = |door: Vec3| mascot.x < door.x && door.xz().distance(mascot.xz()) > CLOSES_BEYOND;
    if is_leaving { Some(rooms.at + 1) } else { before.filter(|number| way_out(*number).is_some_and(has_turned_back)) }
}

/// Just inside the way in to the room on show.
pub fn entrance(rooms: &RoomRow) -> Option<Vec3> {
    let [way_in, way_out] = rooms.doors_of(rooms.at)?;
    Some(way_in.move_towards(way_out, 1.2))
}

/// The nearest point that is in one of the two standing rooms, or on the path between their doors.
/// Walls alone would not hold it: a front one is low, and the next room's are still unfolding as it arrives.
pub fn kept_inside(rooms: &RoomRow, mascot: Vec3) -> Vec3 {
    let at = mascot.xz();
    let before = rooms.at.saturating_sub(1).max(1);
    let in_room = |number: u32| {
        let outline = rooms.outline_of(number);
        let on_walls = edges(&outline).map(|edge| nearest_on_edge(edge, at));
        if encloses(&outline, at) { Some(at) } else { nearest(on_walls, at) }
    };
    let on_path = |number: u32| {
        let middle = nearest_on_edge([rooms.doors_of(number)?[1].xz(), rooms.doors_of(number + 1)?[0].xz()], at);
        Some(middle.move_towards(at, PATH_HALF_WIDTH))
    };
    let places = (before..=rooms.at).flat_map(|number| [in_room(number), on_path(number)]).flatten();
    nearest(places, at).map_or(mascot, |place| vec3(place.x, mascot.y, place.y))
}

fn nearest(points: impl Iterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
}
