//! One polygon of a set.

use std::collections::BTreeMap;

use glam::Vec2;
use scumble_geometry::polygon::{Footprint, FootprintError, HEIGHTS};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon {
    pub name: String,
    pub style: String,
    pub footprint: Footprint,
    /// While its points have a mistake, the last that had none.
    pub last_good: Option<Vec<Vec2>>,
    /// The height of its bottom, or of its top if its style digs.
    pub level: f32,
    pub height: f32,
    pub tags: Vec<String>,
    /// Materials to use in place of some of its style's.
    pub paint: BTreeMap<String, String>,
}

impl Polygon {
    pub fn middle(&self) -> Vec2 {
        self.footprint.points.iter().sum::<Vec2>() / self.footprint.points.len().max(1) as f32
    }

    pub fn mistake(&self) -> Option<FootprintError> {
        Footprint::check(&self.footprint.points).err()
    }

    /// If the new points have a mistake, the last good ones are remembered.
    pub fn set_points(&mut self, points: Vec<Vec2>) {
        let good = self.buildable().map(|footprint| footprint.points);
        self.footprint.points = points;
        self.last_good = good.filter(|_| self.mistake().is_some());
    }

    /// What its mesh is made from.
    pub fn buildable(&self) -> Option<Footprint> {
        let mut candidates = [Some(&self.footprint.points), self.last_good.as_ref()].into_iter().flatten();
        let points = candidates.find(|points| Footprint::check(points).is_ok())?.clone();
        Some(Footprint { points, ..self.footprint })
    }

    /// An outline that crosses itself is allowed, because it may be on its way somewhere.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.mistake() == Some(FootprintError::OutOfRange) {
            return Err(FootprintError::OutOfRange.to_string());
        }
        let round = self.footprint.round;
        if HEIGHTS.contains(&self.height) && self.level.abs() <= 1000.0 && (0.0..=100.0).contains(&round) {
            return Ok(());
        }
        let (least, most) = (HEIGHTS.start(), HEIGHTS.end());
        Err(format!("it needs a `height` of {least} to {most}, a `round` of 0 to 100 and a `level` within 1000"))
    }
}
