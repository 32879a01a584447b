//! The functions that the engine looks for in a technique.

use crate::Diagnostic;
use crate::diagnostic::did_you_mean;
use crate::outline::{Declaration, Outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hook {
    Vertex,
    Surface,
    Light,
    Shade,
    Screen,
}

/// Kept for hooks that the frame has a place for, so that no file's helper becomes one by accident.
const RESERVED: [&str; 2] = ["simulate", "place"];

impl Hook {
    /// In the order in which they run.
    pub const ALL: [Hook; 5] = [Hook::Vertex, Hook::Surface, Hook::Light, Hook::Shade, Hook::Screen];

    pub fn name(self) -> &'static str {
        match self {
            Hook::Vertex => "vertex",
            Hook::Surface => "surface",
            Hook::Light => "light",
            Hook::Shade => "shade",
            Hook::Screen => "screen",
        }
    }

    /// The name and type of each argument before `p`, and the result's type.
    pub(crate) fn shape(self) -> (&'static [(&'static str, &'static str)], &'static str) {
        match self {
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
    if let Some(reserved) = RESERVED.iter().find_map(|name| outline.find("fn", name)) {
        let message = format!("`{}` is reserved for a hook that this version does not run", reserved.name);
        return Err(Diagnostic::new(reserved.span.clone(), message));
    }
    let hooks: Vec<Hook> = Hook::ALL.into_iter().filter(|hook| outline.find("fn", hook.name()).is_some()).collect();
    if !hooks.is_empty() {
        return Ok(hooks);
    }
    let signatures = Hook::ALL.map(|hook| hook.signature(has_params)).join("\n");
    let last_function: Option<&Declaration> = outline.declarations.iter().rfind(|found| found.keyword == "fn");
    Err(match last_function {
        Some(function) => {
            let hint = did_you_mean(&function.name, Hook::ALL.map(Hook::name));
            let message = format!("`{}` is not a hook: {hint}\nA technique needs one of:\n{signatures}", function.name);
            Diagnostic::new(function.span.clone(), message)
        }
        None => Diagnostic::new(0..0, format!("this file has no hook. A technique needs one of:\n{signatures}")),
    })
}
