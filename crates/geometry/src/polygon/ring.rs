//! A footprint with its corners rounded, which can be moved in or out by any distance and keep its count of points.

use glam::Vec2;

use super::footprint::crossing;
use super::{Detail, Footprint};
use crate::edges;

/// A mitre that would reach further than this many times the offset is bevelled.
const LONGEST_MITRE: f32 = 2.0;
/// However long an outline is, its edges are cut into about this many pieces at most.
const MOST_PIECES: f32 = 400.0;

/// Anticlockwise, with normals that point out.
pub struct Ring {
    stations: Vec<Station>,
}

#[derive(Clone, Copy)]
struct Station {
    at: Vec2,
    normal: Vec2,
    /// None on a smooth curve.
    corner: Option<Corner>,
    /// How many pieces the way to the next station is cut into.
    pieces: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Corner {
    center: Vec2,
    radius: f32,
    /// 1 where it is convex, and -1 where it is concave.
    side: f32,
    /// Where the two edges meet after each has moved out by 1.
    mitre: Vec2,
}

impl Station {
    fn offset(&self, by: f32) -> Vec2 {
        let moved = self.at + self.normal * by;
        let Some(Corner { center, radius, side, mitre }) = self.corner else { return moved };
        // An arc that has shrunk to nothing goes on as a mitre.
        let is_mitre = radius + side * by <= 0.0 || radius == 0.0 && mitre.length() <= LONGEST_MITRE;
        if is_mitre { center + mitre * (by + side * radius) } else { moved }
    }
}

impl Ring {
    /// The footprint must have passed its check.
    pub fn new(footprint: &Footprint, detail: Detail) -> Self {
        let mut points = footprint.points.clone();
        if edges(&points).map(|[a, b]| (a - points[0]).perp_dot(b - points[0])).sum::<f32>() < 0.0 {
            points.reverse();
        }
        let (spacing, radians_a_step) = match detail {
            Detail::Full => (0.75, if footprint.is_smooth { 0.08 } else { 0.2 }),
            Detail::Lowest => (2.5, if footprint.is_smooth { 0.4 } else { 0.8 }),
        };
        let mut stations = Vec::new();
        for (index, &at) in points.iter().enumerate() {
            let [before, after] = [points.len() - 1, 1].map(|step| points[(index + step) % points.len()]);
            add_corner(&mut stations, [before, at, after], footprint, radians_a_step);
        }
        let places: Vec<Vec2> = stations.iter().map(|station| station.at).collect();
        let spacing = (edges(&places).map(|[a, b]| a.distance(b)).sum::<f32>() / MOST_PIECES).max(spacing);
        for (station, [from, to]) in stations.iter_mut().zip(edges(&places)) {
            station.pieces = ((from.distance(to) / spacing).ceil() as usize).max(1);
        }
        Self { stations }
    }

    /// Its stations, moved outwards, without the points between them.
    pub fn outline(&self, by: f32) -> Vec<Vec2> {
        self.stations.iter().map(|station| station.offset(by)).collect()
    }

    /// Every point, moved outwards.
    pub fn points(&self, by: f32) -> Vec<Vec2> {
        self.between(&self.outline(by))
    }

    pub fn normals(&self) -> Vec<Vec2> {
        let normals: Vec<Vec2> = self.stations.iter().map(|station| station.normal).collect();
        self.between(&normals).into_iter().map(Vec2::normalize_or_zero).collect()
    }

    fn between(&self, values: &[Vec2]) -> Vec<Vec2> {
        let mut all = Vec::new();
        for (station, [from, to]) in self.stations.iter().zip(edges(values)) {
            all.extend((0..station.pieces).map(|piece| from + (to - from) * (piece as f32 / station.pieces as f32)));
        }
        all
    }

    /// As much of an offset as the ring can take before an edge turns round or two edges cross.
    pub fn room_for(&self, wanted: f32) -> f32 {
        if self.survives(wanted) {
            return wanted;
        }
        let further = |safe: f32, halving: u8| {
            Some(safe + wanted / f32::from(1_u16 << halving)).filter(|by| self.survives(*by)).unwrap_or(safe)
        };
        (1..13).fold(0.0, further)
    }

    fn survives(&self, by: f32) -> bool {
        let moved = self.outline(by);
        let keeps_direction = |([from, to], [a, b]): ([Station; 2], [Vec2; 2])| {
            from.corner.is_some() && from.corner == to.corner && from.normal != to.normal
                || (b - a).dot(from.normal.perp()) > 0.0
        };
        edges(&self.stations).zip(edges(&moved)).all(keeps_direction) && crossing(&moved).is_none()
    }
}

fn add_corner(stations: &mut Vec<Station>, [before, at, after]: [Vec2; 3], footprint: &Footprint, radians_a_step: f32) {
    let (incoming, outgoing) = (at - before, after - at);
    let [first, last] = [incoming, outgoing].map(|edge| -edge.normalize().perp());
    let turn = first.perp_dot(last).atan2(first.dot(last));
    let mitre = (first + last) / (1.0 + first.dot(last));
    let steps = ((turn.abs() / radians_a_step).ceil() as usize).max(1);
    let shares = (0..=steps).map(|step| step as f32 / steps as f32);
    let mut add = |at, normal, corner| stations.push(Station { at, normal, corner, pieces: 1 });
    // Neighbouring corners leave a sliver of their edge between them, so that no two stations share a place.
    const SHARE_OF_EDGE: f32 = 0.495;
    if footprint.is_smooth {
        let (back, on) = (SHARE_OF_EDGE * incoming, SHARE_OF_EDGE * outgoing);
        let place = |t: f32| at - back * (1.0 - t) * (1.0 - t) + on * t * t;
        return shares.for_each(|t| add(place(t), -back.lerp(on, t).normalize().perp(), None));
    }
    let (side, half_tangent) = (turn.signum(), (turn.abs() / 2.0).tan());
    let radius = footprint.round.min(SHARE_OF_EDGE * incoming.length().min(outgoing.length()) / half_tangent);
    if radius * half_tangent < 0.005 {
        let corner = Some(Corner { center: at, radius: 0.0, side, mitre });
        add(at, first, corner);
        if first != last {
            add(at, last, corner);
        }
        return;
    }
    let center = at - mitre * side * radius;
    for t in shares {
        let normal = if t == 1.0 { last } else { Vec2::from_angle(turn * t).rotate(first) };
        add(center + normal * side * radius, normal, Some(Corner { center, radius, side, mitre }));
    }
}
