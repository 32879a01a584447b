//! Turns presses and drags on the picture into changes to what is chosen.

use glam::{Vec2, Vec3Swizzles};
use scumble_geometry::Ray;
use scumble_geometry::polygon::{HEIGHTS, distance_to_outline};
use scumble_scene::{NodeSource, Polygon};

use super::handles::Handle;
use super::{Chosen, PolygonEditor, hundredths};
use crate::{Pointer, Result, Session};

/// A press that strays less than this many pixels is still a click.
const CLICK_SLOP: f32 = 4.0;

pub(super) struct Press {
    from: Pointer,
    handle: Option<Handle>,
    /// The points and the height, as they were.
    before: (Vec<Vec2>, f32),
    is_drag: bool,
}

impl PolygonEditor {
    /// Returns whether it took hold of anything. If not, a drag is the camera's.
    pub fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result<bool> {
        session.end_step();
        let ray = session.ray_at(pointer.uv(), pointer.aspect());
        if let Some(style) = self.armed.clone() {
            self.surfaces.fit(session.scene());
            let Some((_, hit)) = self.surfaces.hit(ray) else { return Ok(false) };
            return self.create(session, &style, hit.position).map(|()| true);
        }
        let is_on_it = || self.chosen.is_some() && self.chosen == polygon_along(session, ray);
        let handle = self.handles(session, pointer.picture_size).and_then(|handles| handles.nearest(pointer.at));
        let mut handle = handle.or_else(|| is_on_it().then_some(Handle::Body));
        let mut points = self.points(session);
        if let Some(Handle::Middle(edge)) = handle {
            self.point = Some(edge);
            self.add_point(session)?;
            (handle, points) = (Some(Handle::Point(edge + 1)), self.points(session));
        }
        if let Some(Handle::Point(index)) = handle {
            self.point = Some(index);
        }
        let before = (points, self.polygon(session).map_or(0.0, |polygon| polygon.height));
        self.press = Some(Press { from: pointer, handle, before, is_drag: false });
        Ok(handle.is_some())
    }

    /// Returns whether it has hold of anything.
    pub fn drag(&mut self, session: &mut Session, pointer: Pointer) -> Result<bool> {
        let Some(press) = self.press.as_mut() else { return Ok(false) };
        press.is_drag |= press.from.at.distance(pointer.at) > CLICK_SLOP;
        let (Some(handle), Some((_, level))) =
            (press.handle, self.chosen.as_ref().and_then(|it| it.outline(session.document())))
        else {
            return Ok(false);
        };
        let rays = [press.from, pointer].map(|at| session.ray_at(at.uv(), at.aspect()));
        let (mut points, height) = press.before.clone();
        let on_plane = |ray: Ray| {
            let distance = (level - ray.origin.y) / ray.direction.y;
            (0.0..session.view().camera.far()).contains(&distance).then(|| ray.at(distance).xz())
        };
        match (handle, rays.map(on_plane)) {
            _ if !press.is_drag => return Ok(true),
            (Handle::Height, _) => {
                let middle = points.iter().sum::<Vec2>() / points.len() as f32;
                let [from, to] = rays
                    .map(|ray| ray.at((middle - ray.origin.xz()).length() / ray.direction.xz().length().max(0.05)).y);
                let digs = self.polygon(session).and_then(|it| session.document().set.style(&it.style)?.digs).is_some();
                let wanted = height + if digs { from - to } else { to - from };
                return self
                    .change(session, |it| it.height = hundredths(wanted).clamp(*HEIGHTS.start(), *HEIGHTS.end()))
                    .map(|()| true);
            }
            (Handle::Point(index), [Some(from), Some(to)]) => {
                points[index] = (points[index] + to - from).map(hundredths)
            }
            (Handle::Body, [Some(from), Some(to)]) => {
                points.iter_mut().for_each(|at| *at += (to - from).map(hundredths))
            }
            _ => return Ok(true),
        }
        self.set_points(session, points).map(|()| true)
    }

    /// A click on no handle chooses the polygon there, or none.
    pub fn release(&mut self, session: &mut Session) {
        if let Some(Press { from, handle: None, is_drag: false, .. }) = self.press {
            self.choose(polygon_along(session, session.ray_at(from.uv(), from.aspect())));
        }
        self.finish(session);
    }

    /// Ends a drag as one step. Ripples are run again, so that they are those that a reload would give.
    pub fn finish(&mut self, session: &mut Session) {
        session.end_step();
        if self.press.take().is_none_or(|press| press.handle.is_some()) {
            session.restart_fields();
        }
    }

    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }
}

/// The polygon that a ray meets first, counting no other object.
fn polygon_along(session: &Session, ray: Ray) -> Option<Chosen> {
    let made = session.scene().nodes.iter().filter(|object| object.source.is_of_set() && ray.meets(&object.bounds));
    let hits = made.flat_map(|object| object.meshes.iter().filter_map(move |(_, mesh)| Some((ray.hit(mesh)?, object))));
    let (distance, object) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let set = &session.document().set;
    let at = ray.at(distance);
    let named = [Some(object.name.as_str()), object.name.strip_suffix(" water")]
        .into_iter()
        .flatten()
        .find_map(|name| set.polygon(name));
    // A proxy is many polygons in one.
    let away = |polygon: &Polygon| {
        let beyond = (at.y - at.y.clamp(polygon.level, polygon.level + polygon.height)).abs();
        distance_to_outline(&polygon.footprint.points, at.xz()) + beyond
    };
    let nearest = || set.polygons.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
    let polygon = named.filter(|_| !matches!(object.source, NodeSource::Proxy(_))).or_else(nearest)?;
    Some(Chosen::Polygon(polygon.name.clone()))
}
