//! A* over the polygons, and then the funnel that pulls the way through them taut.

use glam::{Vec3, Vec3Swizzles};
use pathfinding::prelude::{astar, bfs_reach};

use super::mesh::Place;
use super::{NavMesh, Polygon};

/// How far off the mesh a path may start, in metres.
const STARTS_WITHIN: f32 = 2.0;

/// The corners of a path, from its start to the point nearest the goal, which must be `within` so many metres of it.
pub fn find_path(mesh: &NavMesh, from: Vec3, goal: Vec3, within: f32) -> Option<Vec<Vec3>> {
    let (first, start) = nearest(mesh, mesh.places(), from, STARTS_WITHIN)?;
    let (last, end) = nearest(mesh, joined_to(mesh, first), goal, within)?;

    // A node is a polygon and the one that it was entered from, and stands on the edge between them.
    let portal = |from: Place, to: Place| mesh.portals(from).into_iter().find(|(next, _)| *next == to).map(|it| it.1);
    let crossing = |[left, right]: [Vec3; 2]| left.midpoint(right);
    let spot = |&(before, place): &(Place, Place)| portal(before, place).map_or(start, crossing);
    let centimetres = |from: Vec3, to: Vec3| (100.0 * from.distance(to)) as u32;
    let onward = |node @ &(_, place): &(Place, Place)| {
        let here = spot(node);
        mesh.portals(place).into_iter().map(move |(next, edge)| {
            let rest = if next == last { centimetres(crossing(edge), end) } else { 0 };
            ((place, next), centimetres(here, crossing(edge)) + rest)
        })
    };
    let guess = |node: &(Place, Place)| if node.1 == last { 0 } else { centimetres(spot(node), end) };
    let (nodes, _) = astar(&(first, first), onward, guess, |node| node.1 == last)?;
    let edges = nodes.iter().filter_map(|&(before, place)| {
        let [a, b] = portal(before, place)?;
        Some(if turn(mesh.at(before).middle(), a, b) > 0.0 { [a, b] } else { [b, a] })
    });
    Some(taut(start, &edges.chain([[end; 2]]).collect::<Vec<_>>()))
}

/// The polygons that can be walked to from a point.
pub fn reachable(mesh: &NavMesh, from: Vec3) -> impl Iterator<Item = &Polygon> {
    let first = nearest(mesh, mesh.places(), from, STARTS_WITHIN);
    first.into_iter().flat_map(|(first, _)| joined_to(mesh, first)).map(|place| mesh.at(place))
}

fn joined_to(mesh: &NavMesh, first: Place) -> impl Iterator<Item = Place> {
    bfs_reach(first, |place| mesh.portals(*place).into_iter().map(|(next, _)| next))
}

fn nearest(mesh: &NavMesh, places: impl Iterator<Item = Place>, point: Vec3, within: f32) -> Option<(Place, Vec3)> {
    let spots = places.map(|place| (place, mesh.at(place).nearest_to(point)));
    let found = spots.min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)));
    found.filter(|(_, spot)| spot.distance(point) <= within)
}

/// Positive if, seen from the apex, `b` is further round than `a`.
fn turn(apex: Vec3, a: Vec3, b: Vec3) -> f32 {
    (a - apex).xz().perp_dot((b - apex).xz())
}

/// The second end of each edge is further round than its first, and the last edge is the goal.
fn taut(start: Vec3, edges: &[[Vec3; 2]]) -> Vec<Vec3> {
    let (mut path, mut next) = (vec![start], 0);
    // The funnel's two sides, each with the index of the edge that it is on.
    let mut sides = [(start, 0); 2];
    'edges: while let Some(edge) = edges.get(next) {
        let apex = path[path.len() - 1];
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let (own, other @ (corner, index)) = (sides[side].0, sides[1 - side]);
            if inward * turn(apex, own, edge[side]) < 0.0 {
                continue;
            }
            if inward * turn(apex, corner, edge[side]) > 0.0 {
                path.push(corner);
                (sides, next) = ([other; 2], index + 1);
                continue 'edges;
            }
            sides[side] = (edge[side], next);
        }
        next += 1;
    }
    path.extend(edges.last().map(|goal| goal[0]));
    path.dedup();
    path
}
