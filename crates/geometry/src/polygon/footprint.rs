//! The outline of a polygon on the ground, as `[x, z]`, and what can be wrong with it.

use glam::Vec2;

use crate::{edges, share_along};

pub const MAX_POINTS: usize = 64;
/// In metres.
const SHORTEST_EDGE: f32 = 0.02;
const FURTHEST: f32 = 5000.0;
/// Any narrower, in degrees, and a corner has no mitre.
const NARROWEST_CORNER: f32 = 1.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprint {
    /// In either direction.
    pub points: Vec<Vec2>,
    /// The radius of its corners, where its edges have room for that.
    pub round: f32,
    /// Whether the points are instead the control points of a smooth curve.
    pub is_smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FootprintError {
    #[error("an outline needs 3 to {MAX_POINTS} points, within {FURTHEST} metres of the origin")]
    OutOfRange,
    #[error("two of its points are in the same place")]
    Doubled(Vec2),
    #[error("its outline crosses itself")]
    Crosses(Vec2),
}

impl FootprintError {
    /// Where the mistake is.
    pub fn point(self) -> Option<Vec2> {
        match self {
            Self::OutOfRange => None,
            Self::Doubled(at) | Self::Crosses(at) => Some(at),
        }
    }
}

impl Footprint {
    pub fn check(points: &[Vec2]) -> Result<(), FootprintError> {
        if !(3..=MAX_POINTS).contains(&points.len()) || !points.iter().all(|at| at.length() <= FURTHEST) {
            return Err(FootprintError::OutOfRange);
        }
        if let Some([at, _]) = edges(points).find(|[from, to]| from.distance(*to) < SHORTEST_EDGE) {
            return Err(FootprintError::Doubled(at));
        }
        // A point that lies on another edge makes no crossing, but leaves no width there either.
        let count = points.len();
        let touches = |&index: &usize| {
            let mut others = edges(points).cycle().skip(index + 1).take(count - 2);
            others.any(|edge| nearest_on_edge(edge, points[index]).distance(points[index]) < SHORTEST_EDGE / 2.0)
        };
        let doubles_back = |index: &usize| {
            let [back, on] = [count - 1, 1].map(|step| (points[(index + step) % count] - points[*index]).normalize());
            back.dot(on) > NARROWEST_CORNER.to_radians().cos()
        };
        let pinched = || (0..count).find(touches).or_else(|| (0..count).find(doubles_back));
        let mistake = crossing(points).or_else(|| Some(points[pinched()?]));
        mistake.map_or(Ok(()), |at| Err(FootprintError::Crosses(at)))
    }
}

/// Where two edges first cross. Those that only share an end do not.
pub(super) fn crossing(ring: &[Vec2]) -> Option<Vec2> {
    edges(ring).enumerate().find_map(|(index, [a, b])| {
        edges(ring).take(index).find_map(|[c, d]| {
            if a.min(b).cmpgt(c.max(d)).any() || c.min(d).cmpgt(a.max(b)).any() {
                return None;
            }
            let (from, to) = ((d - c).perp_dot(a - c), (d - c).perp_dot(b - c));
            let crosses = from * to < 0.0 && (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
            crosses.then(|| a.lerp(b, from / (from - to)))
        })
    })
}

pub fn nearest_on_edge([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    from + (to - from) * share_along(from, to, point)
}

pub fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let crosses = |[from, to]: &[Vec2; 2]| {
        let [a, b] = [from - point, to - point];
        (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > a.y)
    };
    edges(ring).filter(crosses).count() % 2 == 1
}

pub(super) fn distance_to_edges(ring: &[Vec2], point: Vec2) -> f32 {
    edges(ring).map(|edge| nearest_on_edge(edge, point).distance_squared(point)).fold(f32::MAX, f32::min).sqrt()
}

/// 0 for a point inside the ring.
pub fn distance_to_outline(ring: &[Vec2], point: Vec2) -> f32 {
    if encloses(ring, point) { 0.0 } else { distance_to_edges(ring, point) }
}
