//! Adds, restyles and removes whole polygons and areas.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use scumble_geometry::Ray;
use scumble_geometry::polygon::Footprint;
use scumble_scene::{Command, Polygon, Set, WorldArea};

use super::{Chosen, PolygonEditor, hundredths};
use crate::{Result, Session};

impl PolygonEditor {
    /// Makes a rectangle that suits the view, and chooses it. On a slope it starts from its lowest corner,
    /// or from its highest if it is sunk.
    pub fn create(&mut self, session: &mut Session, style_name: &str, at: Vec3) -> Result {
        let style = session.style_named(style_name)?;
        let reach = (session.view().camera.distance * (session.view().camera.lens.to_radians() / 2.0).tan() / 2.0)
            .clamp(3.0, 8.0)
            .round();
        let points = rectangle(at.xz(), vec2(reach, (0.7 * reach).round()));
        self.surfaces.fit(session.scene());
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
        self.add(session, polygon)
    }

    /// Puts a copy on top of the chosen polygon, or beside it if it is sunk.
    pub fn stack(&mut self, session: &mut Session) -> Result {
        let Some(mut copy) = self.polygon(session).map(|polygon| Polygon::clone(polygon)) else { return Ok(()) };
        let [_, top] = session.style_named(&copy.style)?.span(copy.level, copy.height);
        let aside = Vec2::X * if top == copy.level { self.size(session).ceil() + 1.0 } else { 0.0 };
        copy.set_points(copy.footprint.points.iter().map(|at| at + aside).collect());
        self.add(session, Polygon { level: hundredths(top), ..copy })
    }

    fn add(&mut self, session: &mut Session, polygon: Polygon) -> Result {
        let mut set = session.document().set.clone();
        let style = polygon.style.clone();
        let name = set.unused_name(&polygon.name);
        Arc::make_mut(&mut set.polygons).push(Arc::new(Polygon { name: name.clone(), ..polygon }));
        session.arrange_for_style(set, &style)?;
        self.choose(Some(Chosen::Polygon(name)));
        Ok(())
    }

    /// A building keeps its height from one style with storeys to another.
    pub fn restyle(&self, session: &mut Session, name: &str) -> Result {
        let mut set = session.document().set.clone();
        let style = session.style_named(name)?;
        let had_storeys = self.polygon(session).and_then(|it| set.style(&it.style)?.storey).is_some();
        self.change_in(&mut set, |polygon| {
            polygon.height = if had_storeys && style.storey.is_some() { polygon.height } else { style.height };
            (polygon.style, polygon.paint) = (name.to_owned(), Default::default());
        });
        session.arrange_for_style(set, name)
    }

    /// Draws an area round the chosen polygon, or else round the camera's target, and chooses it.
    pub fn add_area(&mut self, session: &mut Session) -> Result {
        let document = session.document();
        let side = self.polygon(session).map_or(12.0, |_| self.size(session).ceil() + 2.0);
        let middle = self.polygon(session).map_or(session.view().camera.target.xz(), |polygon| polygon.middle());
        let mut files = (1..).map(|number| format!("areas/area-{number}.toml"));
        let file = files
            .find(|file| document.set.areas.iter().all(|area| !area.file.eq_ignore_ascii_case(file)))
            .unwrap_or_default();
        let area = WorldArea { file: file.clone(), outline: rectangle(middle, Vec2::splat(side)) };
        session.arrange(|set| Arc::make_mut(&mut set.areas).push(area))?;
        self.choose(Some(Chosen::Area(file)));
        Ok(())
    }

    /// What an area held stays, in no area.
    pub fn remove(&mut self, session: &mut Session) -> Result {
        let chosen = self.chosen.clone();
        self.choose(None);
        session.arrange(|set| match chosen {
            Some(Chosen::Polygon(name)) => Arc::make_mut(&mut set.polygons).retain(|polygon| polygon.name != name),
            Some(Chosen::Area(file)) => Arc::make_mut(&mut set.areas).retain(|area| area.file != file),
            None => {}
        })
    }
}

impl Session {
    /// Replaces the set and switches on what a style needs, as one step.
    fn arrange_for_style(&mut self, set: Set, style: &str) -> Result {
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

fn rectangle(middle: Vec2, size: Vec2) -> Vec<Vec2> {
    let signs = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    signs.map(|sign| (middle + sign * size / 2.0).map(|metres| (metres * 10.0).round() / 10.0 + 0.0)).to_vec()
}
