//! The functions that the engine looks for in a technique.

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::diagnostic::{did_you_mean, nearest};
use crate::outline::Outline;
use crate::{Filling, Header};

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

/// The hooks that a file declares, in running order. A file with none is an error.
pub fn find(outline: &Outline, has_params: bool) -> Result<Vec<Hook>, Diagnostic> {
    let hooks: Vec<Hook> = Hook::ALL.into_iter().filter(|hook| outline.find("fn", hook.name()).is_some()).collect();
    if !hooks.is_empty() {
        return Ok(hooks);
    }
    let signatures = Hook::ALL.map(|hook| hook.signature(has_params)).join("\n");
    let functions = || outline.declarations.iter().filter(|found| found.keyword == "fn");
    let nearly_a_hook = functions().rfind(|found| nearest(&found.name, Hook::ALL.map(Hook::name)).is_some());
    Err(match nearly_a_hook.or(functions().next_back()) {
        Some(function) => {
            let hint = did_you_mean(&function.name, Hook::ALL.map(Hook::name));
            let message = format!("`{}` is not a hook: {hint}\nA technique needs one of:\n{signatures}", function.name);
            let found = Diagnostic::new(function.span.clone(), message);
            nearest(&function.name, Hook::ALL.map(Hook::name)).map_or(found.clone(), |meant| found.replaced_by(meant))
        }
        None => Diagnostic::new(0..0, format!("this file has no hook. A technique needs one of:\n{signatures}")),
    })
}

/// Checks that each hook which needs a directive has it, and the other way round.
pub fn match_directives(outline: &Outline, header: &Header) -> Result<(), Diagnostic> {
    let stepped = header.field.as_ref().filter(|field| field.filling != Filling::Drawn).map(|field| &field.span);
    let pairs = [
        (Hook::Simulate, stepped, "@field(heat, size = 256)"),
        (Hook::Place, header.draw.as_ref().map(|draw| &draw.span), "@draw(ball, count = 100)"),
    ];
    for (hook, directive, example) in pairs {
        match (outline.find("fn", hook.name()), directive) {
            (Some(function), None) => {
                let message =
                    format!("`{}` is reserved for a hook, which needs a line like `//! {example}`", hook.name());
                return Err(Diagnostic::new(function.span.clone(), message));
            }
            (None, Some(span)) => {
                let has_params = outline.find("struct", "Params").is_some();
                return Err(Diagnostic::new(
                    span.clone(),
                    format!("this needs a hook: `{}`", hook.signature(has_params)),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
