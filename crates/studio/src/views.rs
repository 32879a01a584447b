//! Everything that can be shown in place of the picture, by name.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_geometry::Ray;
use scumble_render::{FieldView, View};
use scumble_shader::FieldSpec;

use crate::{Error, Studio};

const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

/// One line of a menu of views.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewChoice {
    /// As [`Studio::show`] takes it.
    pub name: String,
    pub label: String,
    view: View,
    field: Option<FieldView>,
}

impl Studio {
    /// The fields of the techniques that are switched on, in stack order.
    pub fn field_specs(&self) -> impl Iterator<Item = &FieldSpec> {
        let enabled = self.document().stack.iter().filter(|entry| entry.is_enabled);
        enabled.filter_map(|entry| entry.last_good.as_ref()?.header.field.as_ref())
    }

    pub fn views(&self) -> Vec<ViewChoice> {
        let plain = |view: View| ViewChoice {
            name: view.name().to_owned(),
            label: view.name().replace('_', " "),
            view,
            field: None,
        };
        let mut choices = Vec::from(View::ALL.map(plain));
        let has_areas = !self.document().set.areas.is_empty();
        choices.extend(View::GUIDES.into_iter().filter(|view| *view != View::Zones || has_areas).map(plain));
        for spec in self.field_specs() {
            let count = if spec.channels.is_empty() { CHANNELS.len() } else { spec.channels.len() };
            for channel in [None].into_iter().chain((0..count).map(Some)) {
                let name = channel.map_or(spec.name.clone(), |channel| format!("{}.{}", spec.name, CHANNELS[channel]));
                let named = channel.and_then(|channel| spec.channels.get(channel));
                let label = named.map_or(name.clone(), |named| format!("{} {}", spec.name, named.to_lowercase()));
                if choices.iter().all(|earlier| earlier.name != name) {
                    let field = Some(FieldView { field: spec.name.clone(), channel });
                    choices.push(ViewChoice { name, label, view: View::Final, field });
                }
            }
        }
        choices
    }

    pub fn show(&mut self, name: &str) -> Result<(), Error> {
        let choices = self.views();
        let unknown = || Error::unknown("view", name, choices.iter().map(|choice| choice.name.as_str()));
        let chosen = choices.iter().find(|choice| choice.name == name).ok_or_else(unknown)?;
        self.probing = None;
        (self.view, self.field_view) = (chosen.view, chosen.field.clone());
        self.touch();
        Ok(())
    }

    /// The ray through a point of the picture. Over a field's view it falls straight down, so one can paint there.
    pub fn ray_at(&self, uv: Vec2, aspect: f32) -> Ray {
        let (document, area) = (self.document(), self.document().stage().area);
        if !self.shows_field() {
            return document.camera.ray(uv, aspect);
        }
        let flat = area.center + (uv - 0.5) * field_span(aspect) * area.size;
        Ray { origin: Vec3::new(flat.x, document.camera.far() / 2.0, flat.y), direction: Vec3::NEG_Y }
    }

    /// The point of the picture that shows a point of the world, unless that is behind the eye.
    pub fn uv_at(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let (document, area) = (self.document(), self.document().stage().area);
        if self.shows_field() {
            return Some((point.xz() - area.center) / (field_span(aspect) * area.size) + 0.5);
        }
        let clip = document.camera.clip_from_world(aspect) * point.extend(1.0);
        (clip.w > 0.0).then(|| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }

    fn shows_field(&self) -> bool {
        self.field_view.as_ref().is_some_and(|view| self.field_specs().any(|spec| spec.name == view.field))
    }

    /// The name of the view on show.
    pub fn shown(&self) -> String {
        let found = self.views().into_iter().find(|choice| choice.field.is_some() && choice.field == self.field_view);
        found.map_or(self.view.name().to_owned(), |choice| choice.name)
    }
}

/// The picture's width and height, in widths of the field that it shows.
fn field_span(aspect: f32) -> Vec2 {
    Vec2::new(aspect, 1.0) / aspect.min(1.0)
}
