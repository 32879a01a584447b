//! Changes to a style's profile. Places are `[outwards, up]` on a storey of some height.

use std::sync::Arc;

use glam::Vec2;
use scumble_geometry::polygon::{ProfilePoint, Style};
use scumble_scene::Kit;
use scumble_shader::{format_hex, srgb_from_linear};

use crate::{Error, Result, Session};

impl Session {
    pub fn style_named(&self, name: &str) -> Result<Arc<Style>> {
        let set = &self.document().set;
        set.style(name).cloned().ok_or_else(|| Error::unknown("style", name, set.style_names()))
    }

    /// Changes every polygon that has a style. One of the kit's becomes the project's own.
    pub fn edit_style(&mut self, name: &str, change: impl FnOnce(&mut Style)) -> Result {
        let mut style = self.style_named(name)?;
        change(Arc::make_mut(&mut style));
        let is_the_kits = Kit::of_styles().styles.get(name) == Some(&style);
        self.arrange(|set| match Arc::make_mut(&mut set.styles) {
            styles if is_the_kits => _ = styles.remove(name),
            styles => _ = styles.insert(name.to_owned(), style),
        })
    }

    /// Makes a style of the project's own from another, and returns its name.
    pub fn copy_style(&mut self, name: &str) -> Result<String> {
        let style = self.style_named(name)?;
        let mut names = (2..).map(|number| format!("{name}-{number}"));
        let copy = names.find(|name| self.document().set.style(name).is_none()).unwrap_or_default();
        self.arrange(|set| Arc::make_mut(&mut set.styles).insert(copy.clone(), style))?;
        Ok(copy)
    }

    /// Those that a strip can have: the scene's own, and the kit's.
    pub fn strip_materials(&self) -> Vec<String> {
        let all = self.document().scenery.scene.materials.iter().chain(&Kit::of_styles().materials);
        let names: std::collections::BTreeSet<&String> = all.map(|material| &material.name).collect();
        names.into_iter().cloned().collect()
    }

    /// The colour in the middle of one of those, as sRGB hex.
    pub fn swatch_of(&self, material: &str) -> Option<String> {
        let mut all = self.document().scenery.scene.materials.iter().chain(&Kit::of_styles().materials);
        let light = self.document().repainted(all.find(|known| known.name == material)?).light;
        let texel = light.image.map(|image| image.pixels[image.pixels.len() / 2].map(|byte| f64::from(byte) / 255.0));
        let plain = light.color.to_array().map(|linear| srgb_from_linear(linear.into()));
        Some(format_hex(&texel.map_or(plain, |[red, green, blue, _]| [red, green, blue])))
    }
}

/// It stays measured from whichever end it was.
pub fn move_profile_point(point: &mut ProfilePoint, to: Vec2, height: f32) {
    let tidy = |metres: f32| (metres * 1000.0).round() / 1000.0 + 0.0;
    point.out = tidy(to.x);
    match &mut point.down {
        Some(down) => (*down, point.up) = (tidy(height - to.y), 0.0),
        None => point.up = tidy(to.y),
    }
}

/// Measures it from the other end, without moving it.
pub fn switch_anchor(point: &mut ProfilePoint, height: f32) {
    let place = point.place(height);
    point.down = point.down.xor(Some(0.0));
    move_profile_point(point, place, height);
}

/// Splits the strip after a point, or before the last, and returns the new point's index.
pub fn add_profile_point(style: &mut Style, after: usize, height: f32) -> usize {
    let after = after.min(style.profile.len() - 2);
    let mut point = style.profile[after].clone();
    let middle = point.place(height).midpoint(style.profile[after + 1].place(height));
    move_profile_point(&mut point, middle, height);
    style.profile.insert(after + 1, point);
    after + 1
}

pub fn remove_profile_point(style: &mut Style, index: usize) {
    if index < style.profile.len() {
        style.profile.remove(index);
    }
}
