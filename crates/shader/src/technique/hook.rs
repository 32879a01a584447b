//! The functions that the engine looks for in a technique.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Hook {
    Simulate,
    Place,
    Vertex,
    Surface,
    Light,
    Shade,
    Screen,
}

impl Hook {
    /// In the order in which they run.
    pub const ALL: [Hook; 7] =
        [Hook::Simulate, Hook::Place, Hook::Vertex, Hook::Surface, Hook::Light, Hook::Shade, Hook::Screen];

    pub fn name(self) -> &'static str {
        match self {
            Hook::Simulate => "simulate",
            Hook::Place => "place",
            Hook::Vertex => "vertex",
            Hook::Surface => "surface",
            Hook::Light => "light",
            Hook::Shade => "shade",
            Hook::Screen => "screen",
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Hook::Simulate => "Steps each texel of this file's field, on every tick.",
            Hook::Place => "Places each copy of the mesh that this file draws.",
            Hook::Vertex => "Moves each corner of each triangle, in the picture and its shadows alike.",
            Hook::Surface => "Changes each pixel of an object, before lighting.",
            Hook::Light => "Lights each pixel of an object, in place of the default lighting.",
            Hook::Shade => "Changes the colour of each pixel of an object, after lighting.",
            Hook::Screen => "Changes each pixel of the finished picture.",
        }
    }

    /// Whether it runs on whatever is being drawn, as part of a chain.
    pub fn is_for_surfaces(self) -> bool {
        matches!(self, Hook::Vertex | Hook::Surface | Hook::Light | Hook::Shade)
    }

    /// The name and type of each argument before `p`, and the result's type.
    pub(crate) fn shape(self) -> (&'static [(&'static str, &'static str)], &'static str) {
        match self {
            Hook::Simulate => (&[("cell", "Cell")], "vec4f"),
            Hook::Place => (&[("i", "Instance")], "Instance"),
            Hook::Vertex => (&[("v", "Vertex")], "Vertex"),
            Hook::Surface => (&[("s", "Surface")], "Surface"),
            Hook::Light => (&[("l", "Light"), ("s", "Surface")], "vec3f"),
            Hook::Shade => (&[("color", "vec3f"), ("s", "Surface")], "vec3f"),
            Hook::Screen => (&[("pixel", "Pixel")], "vec3f"),
        }
    }

    pub(crate) fn signature(self, has_params: bool) -> String {
        let (arguments, result) = self.shape();
        let arguments = arguments.iter().chain(has_params.then_some(&("p", "Params")));
        let arguments: Vec<String> = arguments.map(|(name, ty)| format!("{name}: {ty}")).collect();
        format!("fn {}({}) -> {result}", self.name(), arguments.join(", "))
    }
}
