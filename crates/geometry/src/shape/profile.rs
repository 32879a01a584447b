//! Flat polylines with normals, which the lathe and the extruder sweep.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use serde::Deserialize;

/// `[x, y]`, or `[x, y, round]` to round this corner by its own amount.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub struct Corner {
    pub at: Vec2,
    pub round: Option<f32>,
}

impl From<[f32; 2]> for Corner {
    fn from(at: [f32; 2]) -> Self {
        Self { at: at.into(), round: None }
    }
}

impl TryFrom<Vec<f32>> for Corner {
    type Error = &'static str;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok([x, y].into()),
            [x, y, round] => Ok(Self { at: vec2(x, y), round: Some(round) }),
            _ => Err("a point is two numbers, or three to round its corner"),
        }
    }
}

/// The normal is on the right of the direction of travel. A sharp corner is several points in one place.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub at: Vec2,
    pub normal: Vec2,
}

/// Replaces each corner with a curve that starts `amount` before it, or as near as the edges allow.
pub fn round(corners: &[Corner], amount: f32, is_closed: bool) -> Vec<Point> {
    let mut corners = corners.to_vec();
    corners.dedup_by(|a, b| a.at == b.at);
    if is_closed && corners.len() > 1 && corners[0].at == corners[corners.len() - 1].at {
        corners.pop();
    }
    let count = corners.len();
    let right_of = |direction: Vec2| -direction.normalize_or(Vec2::X).perp();
    let mut points = Vec::new();
    for (index, corner) in corners.iter().enumerate() {
        let incoming = corner.at - corners[(index + count - 1) % count].at;
        let outgoing = corners[(index + 1) % count].at - corner.at;
        if !is_closed && (index == 0 || index == count - 1) {
            points.push(Point { at: corner.at, normal: right_of(if index == 0 { outgoing } else { incoming }) });
            continue;
        }
        let amount = corner.round.unwrap_or(amount).max(0.0);
        let cut = |edge: Vec2| edge.normalize_or_zero() * amount.min(0.499 * edge.length());
        let (before, after) = (cut(incoming), cut(outgoing));
        let turn = incoming.perp_dot(outgoing).atan2(incoming.dot(outgoing));
        let radians_a_step = match before.length().max(after.length()) {
            1.5.. => 0.08,
            length if length > 0.06 => 0.22,
            _ => 0.6,
        };
        let steps = ((turn.abs() / radians_a_step).ceil() as usize).max(1);
        for step in 0..=steps {
            let t = step as f32 / steps as f32;
            let at = corner.at - before * (1.0 - t) * (1.0 - t) + after * t * t;
            points.push(Point { at, normal: Vec2::from_angle(turn * t).rotate(right_of(incoming)) });
        }
    }
    points
}

/// A half or whole circle about `(center, 0)`, anticlockwise from the bottom, ending exactly above or at its start.
pub fn arc(center: f32, radius: f32, angle: f32) -> Vec<Point> {
    let steps = (super::segments_for(radius) as f32 * angle / TAU).ceil() as usize;
    let end = if angle > PI { Vec2::NEG_Y } else { Vec2::Y };
    let normals = (0..steps).map(|step| -Vec2::from_angle(angle * step as f32 / steps as f32).perp());
    normals.chain([end]).map(|normal| Point { at: vec2(center, 0.0) + normal * radius, normal }).collect()
}
