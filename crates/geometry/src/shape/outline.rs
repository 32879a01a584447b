//! Closed outlines on the ground, as `[x, z]`.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use serde::Deserialize;

use super::profile::{Corner, Point};
use super::{count, length, profile};
use crate::edges;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Outline {
    /// With a large `round`, the points are the control points of a smooth curve.
    Polygon {
        points: Vec<Corner>,
        #[serde(default)]
        round: f32,
    },
    Rectangle {
        size: Vec2,
        #[serde(default)]
        round: f32,
        #[serde(default)]
        at: Vec2,
    },
    /// `count` of them, spread evenly about the origin from `at`.
    Circle {
        radius: f32,
        #[serde(default)]
        at: Vec2,
        count: Option<usize>,
    },
    /// `radius` reaches the tips of the teeth.
    Gear { radius: f32, teeth: usize, depth: f32 },
}

impl Outline {
    /// Its loops, anticlockwise with normals pointing out, or the other way for a hole.
    pub(super) fn loops(&self, is_hole: bool) -> Result<Vec<Vec<Point>>, String> {
        let polygon = |mut corners: Vec<Corner>, round: f32| {
            let twice_area: f32 = edges(&corners).map(|[a, b]| a.at.perp_dot(b.at)).sum();
            if (twice_area < 0.0) != is_hole {
                corners.reverse();
            }
            profile::round(&corners, round, true)
        };
        let corner = |at: Vec2| Corner { at, round: None };
        let turned = |at: Vec2, turns: f32| Vec2::from_angle(turns * TAU).rotate(at);
        Ok(match *self {
            Outline::Polygon { ref points, round } => {
                count(points.len(), 3, "points")?;
                vec![polygon(points.clone(), round)]
            }
            Outline::Rectangle { size, round, at } => {
                let half = vec2(length(size.x, "size")?, length(size.y, "size")?) / 2.0;
                let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
                vec![polygon(signs.map(|sign| corner(at + sign * half)).to_vec(), round)]
            }
            Outline::Circle { radius, at, count: copies } => {
                let copies = count(copies.unwrap_or(1), 1, "count")?;
                let steps = super::segments_for(length(radius, "radius")?);
                let sign = if is_hole { -1.0 } else { 1.0 };
                let circle = |center: Vec2| {
                    let radial = (0..steps).map(|step| turned(Vec2::X, sign * step as f32 / steps as f32));
                    radial.map(|radial| Point { at: center + radial * radius, normal: radial * sign }).collect()
                };
                (0..copies).map(|copy| circle(turned(at, copy as f32 / copies as f32))).collect()
            }
            Outline::Gear { radius, teeth, depth } => {
                let root = length(radius - depth, "radius - depth")?;
                let tooth = [(-0.3, root), (-0.15, radius), (0.15, radius), (0.3, root)];
                let corners = (0..count(teeth, 3, "teeth")?).flat_map(|index| {
                    tooth.map(|(offset, reach)| corner(turned(Vec2::X * reach, (index as f32 + offset) / teeth as f32)))
                });
                vec![polygon(corners.collect(), 0.0)]
            }
        })
    }
}
