//! Turns presses and drags on the picture into changes to a polygon, or to an area's outline.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use scumble_geometry::Ray;
use scumble_geometry::polygon::{Footprint, HEIGHTS, MAX_POINTS, distance_to_outline};
use scumble_scene::{Command, Document, Made, Polygon, Set, WorldArea};

use super::handles::Handle;
use super::{Handles, Surfaces};
use crate::{Error, Pointer, Studio};

/// A press that strays less than this many pixels is still a click.
const CLICK_SLOP: f32 = 4.0;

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

struct Press {
    from: Pointer,
    handle: Option<Handle>,
    /// The points and the height, as they were.
    before: (Vec<Vec2>, f32),
    is_drag: bool,
}

impl PolygonEditor {
    pub fn choose(&mut self, chosen: Option<Chosen>) {
        (self.chosen, self.point, self.armed) = (chosen, None, None);
    }

    pub fn polygon<'a>(&self, studio: &'a Studio) -> Option<&'a Arc<Polygon>> {
        self.chosen.as_ref()?.polygon(studio.document())
    }

    pub fn points(&self, studio: &Studio) -> Vec<Vec2> {
        self.chosen.as_ref().and_then(|it| it.outline(studio.document())).unwrap_or_default().0
    }

    /// On a picture of some size.
    pub fn handles(&self, studio: &Studio, size: Vec2) -> Option<Handles> {
        Handles::of(self.chosen.as_ref()?, studio, size)
    }

    /// Returns whether it took hold of anything. If not, a drag is the camera's.
    pub fn press(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<bool, Error> {
        studio.end_step();
        let ray = studio.ray_at(pointer.uv(), pointer.aspect());
        if let Some(style) = self.armed.clone() {
            self.surfaces.fit(studio.document().stage());
            let Some((_, hit)) = self.surfaces.hit(ray) else { return Ok(false) };
            return self.create(studio, &style, hit.position).map(|()| true);
        }
        let is_on_it = || self.chosen.is_some() && self.chosen == polygon_along(studio.document(), ray);
        let handle = self.handles(studio, pointer.picture_size).and_then(|handles| handles.nearest(pointer.at));
        let (mut handle, mut points) = (handle.or_else(|| is_on_it().then_some(Handle::Body)), self.points(studio));
        if let Some(Handle::Middle(edge)) = handle {
            self.point = Some(edge);
            self.add_point(studio)?;
            (handle, points) = (Some(Handle::Point(edge + 1)), self.points(studio));
        }
        if let Some(Handle::Point(index)) = handle {
            self.point = Some(index);
        }
        let before = (points, self.polygon(studio).map_or(0.0, |polygon| polygon.height));
        self.press = Some(Press { from: pointer, handle, before, is_drag: false });
        Ok(handle.is_some())
    }

    /// Returns whether it has hold of anything.
    pub fn drag(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<bool, Error> {
        let Some(press) = self.press.as_mut() else { return Ok(false) };
        press.is_drag |= press.from.at.distance(pointer.at) > CLICK_SLOP;
        let (Some(handle), Some((_, level))) =
            (press.handle, self.chosen.as_ref().and_then(|it| it.outline(studio.document())))
        else {
            return Ok(false);
        };
        let (rays, (mut points, height)) =
            ([press.from, pointer].map(|at| studio.ray_at(at.uv(), at.aspect())), press.before.clone());
        let on_plane = |ray: Ray| {
            let distance = (level - ray.origin.y) / ray.direction.y;
            (0.0..studio.document().camera.far()).contains(&distance).then(|| ray.at(distance).xz())
        };
        match (handle, rays.map(on_plane)) {
            _ if !press.is_drag => return Ok(true),
            (Handle::Height, _) => {
                let middle = points.iter().sum::<Vec2>() / points.len() as f32;
                let [from, to] = rays
                    .map(|ray| ray.at((middle - ray.origin.xz()).length() / ray.direction.xz().length().max(0.05)).y);
                let digs = self.polygon(studio).and_then(|it| studio.document().set.style(&it.style)?.digs).is_some();
                let wanted = height + if digs { from - to } else { to - from };
                return self
                    .change(studio, |it| it.height = hundredths(wanted).clamp(*HEIGHTS.start(), *HEIGHTS.end()))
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
        self.set_points(studio, points).map(|()| true)
    }

    /// A click on no handle chooses the polygon there, or none.
    pub fn release(&mut self, studio: &mut Studio) {
        if let Some(Press { from, handle: None, is_drag: false, .. }) = self.press {
            self.choose(polygon_along(studio.document(), studio.ray_at(from.uv(), from.aspect())));
        }
        self.finish(studio);
    }

    /// Ends a drag as one step. Ripples are run again, so that they are those that a reload would give.
    pub fn finish(&mut self, studio: &mut Studio) {
        studio.end_step();
        if self.press.take().is_none_or(|press| press.handle.is_some()) {
            studio.restart_fields();
        }
    }

    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    pub fn change(&self, studio: &mut Studio, change: impl FnOnce(&mut Polygon)) -> Result<(), Error> {
        studio.arrange(|set| self.change_in(set, change))
    }

    fn change_in(&self, set: &mut Set, change: impl FnOnce(&mut Polygon)) {
        let is_chosen =
            |polygon: &Arc<Polygon>| matches!(&self.chosen, Some(Chosen::Polygon(name)) if *name == polygon.name);
        if let Some(index) = set.polygons.iter().position(is_chosen) {
            change(Arc::make_mut(&mut Arc::make_mut(&mut set.polygons)[index]));
        }
    }

    /// They are kept to the millimetre, which keeps the project's file readable.
    pub fn set_points(&self, studio: &mut Studio, points: Vec<Vec2>) -> Result<(), Error> {
        let points = points.into_iter().map(|at| (at * 1000.0).round() / 1000.0 + 0.0).collect();
        let Some(Chosen::Area(file)) = &self.chosen else {
            return self.change(studio, |polygon| polygon.set_points(points));
        };
        studio.arrange(|set| {
            Arc::make_mut(&mut set.areas)
                .iter_mut()
                .find(|area| area.file == *file)
                .map_or((), |it| it.outline = points)
        })
    }

    /// Moves every point by its offset from their middle, which mirrors, scales or turns the outline.
    pub fn transform(&self, studio: &mut Studio, moved: impl Fn(Vec2) -> Vec2) -> Result<(), Error> {
        let points = self.points(studio);
        let middle = points.iter().sum::<Vec2>() / points.len() as f32;
        self.set_points(studio, points.into_iter().map(|at| middle + moved(at - middle)).collect())
    }

    /// Swaps left and right as the camera sees them, about whichever of the world's axes is nearer to that.
    pub fn mirror(&self, studio: &mut Studio) -> Result<(), Error> {
        let faces_along_z = studio.document().camera.yaw.to_radians().cos().abs() >= std::f32::consts::FRAC_1_SQRT_2;
        self.transform(studio, |offset| offset * if faces_along_z { vec2(-1.0, 1.0) } else { vec2(1.0, -1.0) })
    }

    /// The greatest distance between two of its points.
    pub fn size(&self, studio: &Studio) -> f32 {
        let points = self.points(studio);
        points.iter().flat_map(|a| points.iter().map(|b| a.distance(*b))).fold(0.0, f32::max)
    }

    pub fn resize(&self, studio: &mut Studio, size: f32) -> Result<(), Error> {
        let factor = size / self.size(studio).max(0.01);
        self.transform(studio, |offset| offset * factor)
    }

    /// Moves the chosen point, or with none the whole outline. `by` is rightwards and towards the camera.
    pub fn nudge(&self, studio: &mut Studio, by: Vec2) -> Result<(), Error> {
        let quarters = (studio.document().camera.yaw / 90.0).round();
        let (step, mut points) =
            (Vec2::from_angle(-quarters * std::f32::consts::FRAC_PI_2).rotate(by), self.points(studio));
        points
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| self.point.is_none_or(|it| it == *index))
            .for_each(|(_, at)| *at += step);
        self.set_points(studio, points)
    }

    /// Adds one after the chosen point, and chooses it.
    pub fn add_point(&mut self, studio: &mut Studio) -> Result<(), Error> {
        let mut points = self.points(studio);
        if points.len() == MAX_POINTS {
            return Err(Error::BadValue(format!("an outline is limited to {MAX_POINTS} points")));
        }
        let Some(edge) = self.point.unwrap_or(0).checked_rem(points.len()) else { return Ok(()) };
        points.insert(edge + 1, points[edge].midpoint(points[(edge + 1) % points.len()]));
        self.point = Some(edge + 1);
        self.set_points(studio, points)
    }

    pub fn remove_point(&mut self, studio: &mut Studio) -> Result<(), Error> {
        let mut points = self.points(studio);
        let Some(index) = self.point.filter(|index| *index < points.len()) else { return Ok(()) };
        if points.len() == 3 {
            return Err(Error::BadValue("an outline needs at least 3 points".to_owned()));
        }
        points.remove(index);
        self.point = Some(index.saturating_sub(1));
        self.set_points(studio, points)
    }

    /// Makes a rectangle that suits the view, and chooses it. On a slope it starts from its lowest corner,
    /// or from its highest if it is sunk.
    pub fn create(&mut self, studio: &mut Studio, style_name: &str, at: Vec3) -> Result<(), Error> {
        let (document, style) = (studio.document(), studio.style_named(style_name)?);
        let reach =
            (document.camera.distance * (document.camera.lens.to_radians() / 2.0).tan() / 2.0).clamp(3.0, 8.0).round();
        let points = rectangle(at.xz(), vec2(reach, (0.7 * reach).round()));
        self.surfaces.fit(document.stage());
        let leeway = 0.5 * style.height;
        let under = |corner: &Vec2| {
            self.surfaces.hit(Ray { origin: Vec3::new(corner.x, at.y + leeway, corner.y), direction: Vec3::NEG_Y })
        };
        let drops = points.iter().filter_map(under).map(|(_, hit)| at.y - hit.position.y);
        let drop =
            drops.filter(|drop| *drop < leeway).fold(0.0, if style.digs.is_some() { f32::min } else { f32::max });
        let polygon = Polygon {
            name: style_name.replace('-', " "),
            style: style_name.to_owned(),
            footprint: Footprint { points, round: style.round, is_smooth: false },
            level: hundredths(at.y - drop),
            height: style.height,
            ..Polygon::default()
        };
        self.add(studio, polygon)
    }

    /// Puts a copy on top of the chosen polygon, or beside it if it is sunk.
    pub fn stack(&mut self, studio: &mut Studio) -> Result<(), Error> {
        let Some(mut copy) = self.polygon(studio).map(|polygon| Polygon::clone(polygon)) else { return Ok(()) };
        let [_, top] = studio.style_named(&copy.style)?.span(copy.level, copy.height);
        let aside = Vec2::X * if top == copy.level { self.size(studio).ceil() + 1.0 } else { 0.0 };
        copy.set_points(copy.footprint.points.iter().map(|at| at + aside).collect());
        self.add(studio, Polygon { level: hundredths(top), ..copy })
    }

    fn add(&mut self, studio: &mut Studio, polygon: Polygon) -> Result<(), Error> {
        let (mut set, style) = (studio.document().set.clone(), polygon.style.clone());
        let name = set.unused_name(&polygon.name);
        Arc::make_mut(&mut set.polygons).push(Arc::new(Polygon { name: name.clone(), ..polygon }));
        studio.arrange_for_style(set, &style)?;
        self.choose(Some(Chosen::Polygon(name)));
        Ok(())
    }

    /// A building keeps its height from one style with storeys to another.
    pub fn restyle(&self, studio: &mut Studio, name: &str) -> Result<(), Error> {
        let (mut set, style) = (studio.document().set.clone(), studio.style_named(name)?);
        let had_storeys = self.polygon(studio).and_then(|it| set.style(&it.style)?.storey).is_some();
        self.change_in(&mut set, |polygon| {
            polygon.height = if had_storeys && style.storey.is_some() { polygon.height } else { style.height };
            (polygon.style, polygon.paint) = (name.to_owned(), Default::default());
        });
        studio.arrange_for_style(set, name)
    }

    /// Draws an area round the chosen polygon, or else round the camera's target, and chooses it.
    pub fn add_area(&mut self, studio: &mut Studio) -> Result<(), Error> {
        let (document, side) =
            (studio.document(), self.polygon(studio).map_or(12.0, |_| self.size(studio).ceil() + 2.0));
        let middle = self.polygon(studio).map_or(document.camera.target.xz(), |polygon| polygon.middle());
        let mut files = (1..).map(|number| format!("areas/area-{number}.toml"));
        let file = files
            .find(|file| document.set.areas.iter().all(|area| !area.file.eq_ignore_ascii_case(file)))
            .unwrap_or_default();
        let area = WorldArea { file: file.clone(), outline: rectangle(middle, Vec2::splat(side)) };
        studio.arrange(|set| Arc::make_mut(&mut set.areas).push(area))?;
        self.choose(Some(Chosen::Area(file)));
        Ok(())
    }

    /// What an area held stays, in no area.
    pub fn remove(&mut self, studio: &mut Studio) -> Result<(), Error> {
        let chosen = self.chosen.clone();
        self.choose(None);
        studio.arrange(|set| match chosen {
            Some(Chosen::Polygon(name)) => Arc::make_mut(&mut set.polygons).retain(|polygon| polygon.name != name),
            Some(Chosen::Area(file)) => Arc::make_mut(&mut set.areas).retain(|area| area.file != file),
            None => {}
        })
    }
}

impl Studio {
    /// Replaces the set and switches on what a style needs, as one step.
    fn arrange_for_style(&mut self, set: Set, style: &str) -> Result<(), Error> {
        let mut commands = vec![Command::Arrange(set)];
        for id in &self.style_named(style)?.needs {
            commands.push(match self.document().entry(id) {
                Ok(_) => Command::Enable { id: id.clone(), is_enabled: true },
                Err(_) => Command::Insert { entry: self.built_in_entry(id)?, index: usize::MAX },
            });
        }
        self.apply(Command::Batch(commands))
    }
}

fn hundredths(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0 + 0.0
}

fn rectangle(middle: Vec2, size: Vec2) -> Vec<Vec2> {
    let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    signs.map(|sign| (middle + sign * size / 2.0).map(|metres| (metres * 10.0).round() / 10.0 + 0.0)).to_vec()
}

/// The polygon that a ray meets first, counting no other object.
fn polygon_along(document: &Document, ray: Ray) -> Option<Chosen> {
    let made = document.stage().objects.iter().filter(|object| object.made.is_some() && ray.meets(&object.bounds));
    let hits = made.flat_map(|object| object.meshes.iter().filter_map(move |(_, mesh)| Some((ray.hit(mesh)?, object))));
    let (distance, object) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (set, at) = (&document.set, ray.at(distance));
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
    let polygon = named.filter(|_| !matches!(object.made, Some(Made::Proxy(_)))).or_else(nearest)?;
    Some(Chosen::Polygon(polygon.name.clone()))
}
