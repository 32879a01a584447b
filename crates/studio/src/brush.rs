//! The Paint tool's brush, as a user interface shows it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Brush, Document};
use scumble_shader::Filling;

use crate::Studio;
use crate::drift::compass;

impl Studio {
    /// The rim of the brush where the pointer hovers, as points of the picture.
    pub fn brush_outline(&self, aspect: f32) -> Vec<Vec2> {
        let survey = self.document().stage().survey();
        let rim =
            self.hover.into_iter().flat_map(|middle| compass(48).map(move |way| middle.xz() + way * self.brush.radius));
        rim.filter_map(|at| self.uv_at(Vec3::new(at.x, survey.at(at).open_surface(), at.y), aspect)).collect()
    }

    /// The names of the three channels that the brush paints.
    pub fn paint_channels(&self) -> Vec<String> {
        let painted = self.field_specs().filter(|field| field.filling == Filling::Painted).last();
        let name = |(index, plain): (usize, &str)| {
            painted.and_then(|field| field.channels.get(index)).map_or(plain.to_owned(), String::clone)
        };
        ["Red", "Green", "Blue"].into_iter().enumerate().map(name).collect()
    }
}

/// A brush that suits the size of a scene.
pub(crate) fn brush_for(document: &Document) -> Brush {
    Brush { radius: (0.65 * document.stage().area.size).round().max(1.0) / 10.0, ..Brush::default() }
}
