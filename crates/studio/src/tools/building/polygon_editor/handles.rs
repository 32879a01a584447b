//! Where the handles of the chosen outline are on the picture.

use glam::{Vec2, Vec3};
use scumble_geometry::polygon::Footprint;

use crate::Session;
use crate::tools::building::Chosen;

/// A press this near a handle takes hold of it, in pixels.
const GRIP: f32 = 14.0;

/// In pixels. A handle behind the eye is missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handles {
    pub points: Vec<Option<Vec2>>,
    /// The middle of the edge after each point, which adds one.
    pub middles: Vec<Option<Vec2>>,
    /// From the outline's plane to the handle that sets the height.
    pub mast: Option<[Vec2; 2]>,
    pub mistake: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    Point(usize),
    Middle(usize),
    Height,
    Body,
}

impl Handles {
    pub(super) fn of(chosen: &Chosen, session: &Session, size: Vec2) -> Option<Self> {
        let (points, level) = chosen.outline(session.document())?;
        let pixel = |at: Vec2, y: f32| Some(session.uv_at(Vec3::new(at.x, y, at.y), size.x / size.y)? * size);
        let next = points.iter().cycle().skip(1);
        let mast = chosen.polygon(session.document()).and_then(|polygon| {
            let [bottom, top] = session.document().set.style(&polygon.style)?.span(level, polygon.height);
            let [foot, tip] = [level, if top == level { bottom } else { top }].map(|y| pixel(polygon.middle(), y));
            Some([foot?, tip?])
        });
        Some(Self {
            points: points.iter().map(|at| pixel(*at, level)).collect(),
            middles: points.iter().zip(next).map(|(from, to)| pixel(from.midpoint(*to), level)).collect(),
            mast,
            mistake: Footprint::check(&points).err().and_then(|mistake| pixel(mistake.point()?, level)),
        })
    }

    pub(super) fn nearest(&self, to: Vec2) -> Option<Handle> {
        let points = self.points.iter().enumerate().map(|(index, at)| (Handle::Point(index), *at));
        let middles = self.middles.iter().enumerate().map(|(index, at)| (Handle::Middle(index), *at));
        let all = points.chain([(Handle::Height, self.mast.map(|[_, tip]| tip))]).chain(middles);
        let near = all.filter_map(|(handle, at)| Some((handle, at?.distance(to)))).filter(|(_, away)| *away <= GRIP);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
    }
}
