//! The Paint tool's brush, as a user interface shows it.

use scumble_scene::{Brush, Scene};
use scumble_shader::Filling;

use crate::Session;

impl Session {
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
pub(crate) fn brush_for(scene: &Scene) -> Brush {
    Brush { radius: (0.65 * scene.area.size).round().max(1.0) / 10.0, ..Brush::default() }
}
