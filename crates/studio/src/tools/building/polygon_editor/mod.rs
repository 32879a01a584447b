//! Changes a polygon, or an area's outline.

pub mod handles;
mod making;
mod pointer;

use std::sync::Arc;

use glam::{Vec2, vec2};
use scumble_geometry::polygon::MAX_POINTS;
use scumble_scene::{Document, Polygon, Set};

use super::{Handles, Surfaces};
use crate::{Error, Result, Session};
use pointer::Press;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Chosen {
    /// By name.
    Polygon(String),
    /// By file.
    Area(String),
}

impl Chosen {
    pub fn polygon<'a>(&self, document: &'a Document) -> Option<&'a Arc<Polygon>> {
        if let Chosen::Polygon(name) = self { document.set.polygon(name) } else { None }
    }

    /// Its points, and the height of their plane.
    pub fn outline(&self, document: &Document) -> Option<(Vec<Vec2>, f32)> {
        match self {
            Chosen::Polygon(_) => self.polygon(document).map(|it| (it.footprint.points.clone(), it.level)),
            Chosen::Area(file) => {
                Some((document.set.areas.iter().find(|area| area.file == *file)?.outline.clone(), 0.0))
            }
        }
    }
}

#[derive(Default)]
pub struct PolygonEditor {
    pub chosen: Option<Chosen>,
    /// The point of that which keys move and delete.
    pub point: Option<usize>,
    /// The style that the next press makes a polygon of.
    pub armed: Option<String>,
    press: Option<Press>,
    surfaces: Surfaces,
}

impl PolygonEditor {
    pub fn choose(&mut self, chosen: Option<Chosen>) {
        self.chosen = chosen;
        self.point = None;
        self.armed = None;
    }

    pub fn polygon<'a>(&self, session: &'a Session) -> Option<&'a Arc<Polygon>> {
        self.chosen.as_ref()?.polygon(session.document())
    }

    pub fn points(&self, session: &Session) -> Vec<Vec2> {
        self.chosen.as_ref().and_then(|it| it.outline(session.document())).unwrap_or_default().0
    }

    /// On a picture of some size.
    pub fn handles(&self, session: &Session, size: Vec2) -> Option<Handles> {
        Handles::of(self.chosen.as_ref()?, session, size)
    }

    pub fn change(&self, session: &mut Session, change: impl FnOnce(&mut Polygon)) -> Result {
        session.arrange(|set| self.change_in(set, change))
    }

    fn change_in(&self, set: &mut Set, change: impl FnOnce(&mut Polygon)) {
        let is_chosen =
            |polygon: &Arc<Polygon>| matches!(&self.chosen, Some(Chosen::Polygon(name)) if *name == polygon.name);
        if let Some(index) = set.polygons.iter().position(is_chosen) {
            change(Arc::make_mut(&mut Arc::make_mut(&mut set.polygons)[index]));
        }
    }

    /// They are kept to the millimetre, which keeps the project's file readable.
    pub fn set_points(&self, session: &mut Session, points: Vec<Vec2>) -> Result {
        let points = points.into_iter().map(|at| (at * 1000.0).round() / 1000.0 + 0.0).collect();
        let Some(Chosen::Area(file)) = &self.chosen else {
            return self.change(session, |polygon| polygon.set_points(points));
        };
        let Some(index) = session.document().set.areas.iter().position(|area| area.file == *file) else {
            return Ok(());
        };
        session.arrange(|set| Arc::make_mut(&mut set.areas)[index].outline = points)
    }

    /// Moves every point by its offset from their middle, which mirrors, scales or turns the outline.
    pub fn transform(&self, session: &mut Session, moved: impl Fn(Vec2) -> Vec2) -> Result {
        let points = self.points(session);
        let middle = points.iter().sum::<Vec2>() / points.len() as f32;
        self.set_points(session, points.into_iter().map(|at| middle + moved(at - middle)).collect())
    }

    /// Swaps left and right as the camera sees them, about whichever of the world's axes is nearer to that.
    pub fn mirror(&self, session: &mut Session) -> Result {
        let faces_along_z = session.view().camera.yaw.to_radians().cos().abs() >= std::f32::consts::FRAC_1_SQRT_2;
        self.transform(session, |offset| offset * if faces_along_z { vec2(-1.0, 1.0) } else { vec2(1.0, -1.0) })
    }

    /// The greatest distance between two of its points.
    pub fn size(&self, session: &Session) -> f32 {
        let points = self.points(session);
        points.iter().flat_map(|a| points.iter().map(|b| a.distance(*b))).fold(0.0, f32::max)
    }

    pub fn resize(&self, session: &mut Session, size: f32) -> Result {
        let factor = size / self.size(session).max(0.01);
        self.transform(session, |offset| offset * factor)
    }

    /// Moves the chosen point, or with none the whole outline. `by` is rightwards and towards the camera.
    pub fn nudge(&self, session: &mut Session, by: Vec2) -> Result {
        let quarters = (session.view().camera.yaw / 90.0).round();
        let step = Vec2::from_angle(-quarters * std::f32::consts::FRAC_PI_2).rotate(by);
        let mut points = self.points(session);
        let moved = (0..points.len()).filter(|index| self.point.is_none_or(|it| it == *index));
        moved.for_each(|index| points[index] += step);
        self.set_points(session, points)
    }

    /// Adds one after the chosen point, and chooses it.
    pub fn add_point(&mut self, session: &mut Session) -> Result {
        let mut points = self.points(session);
        if points.len() == MAX_POINTS {
            return Err(Error::BadValue(format!("an outline is limited to {MAX_POINTS} points")));
        }
        let Some(edge) = self.point.unwrap_or(0).checked_rem(points.len()) else { return Ok(()) };
        points.insert(edge + 1, points[edge].midpoint(points[(edge + 1) % points.len()]));
        self.point = Some(edge + 1);
        self.set_points(session, points)
    }

    pub fn remove_point(&mut self, session: &mut Session) -> Result {
        let mut points = self.points(session);
        let Some(index) = self.point.filter(|index| *index < points.len()) else { return Ok(()) };
        if points.len() == 3 {
            return Err(Error::BadValue("an outline needs at least 3 points".to_owned()));
        }
        points.remove(index);
        self.point = Some(index.saturating_sub(1));
        self.set_points(session, points)
    }
}

fn hundredths(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0 + 0.0
}
