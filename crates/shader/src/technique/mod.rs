//! A technique file that has passed its checks.

pub mod draw;
pub mod field;
pub mod header;
pub mod hook;
pub mod limits;
pub mod loops;
pub mod outline;
pub mod param;
pub mod pass;
pub mod probe;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Header, Hook, Param, Probed};
use loops::Loop;
use outline::{FIELD_PREFIX, OWN_PREFIX, Outline};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Technique {
    pub header: Header,
    /// In running order, and never empty.
    pub hooks: Vec<Hook>,
    pub params: Vec<Param>,
    /// Whether it reads continuous time, and so needs every display frame drawn.
    pub is_continuous: bool,
    pub needs: Needs,
    /// Whether it may change `alpha` or discard, which makes shadows run surface hooks too.
    pub cuts_out: bool,
    pub(crate) outline: Outline,
    /// The file that it was made from.
    pub text: Arc<str>,
    /// What compiles, but cannot be what was meant.
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) loops: Vec<Loop>,
    /// The code that [`crate::portable`] adds at each offset, and the functions that this code calls.
    pub(crate) rewrites: Vec<(usize, String)>,
    pub(crate) helpers: String,
    pub probed: Option<Probed>,
}

/// What a technique's hooks read, which the engine otherwise need not provide.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Needs {
    /// Whether a hook that runs on objects reads the picture or its depth, which only water can.
    pub sees_through: bool,
    /// Whether any hook reads the picture or its depth, which it may do at any pixel.
    pub other_pixels: bool,
    pub depth: bool,
    pub height_map: bool,
    pub means: bool,
    pub lamps: bool,
    /// Whether it asks where the camera is.
    pub camera: bool,
    /// Whether it reads the way from a surface to the camera.
    pub to_eye: bool,
    /// Whether it moves all the time, and not only after a trigger.
    pub time: bool,
    pub triggers: bool,
    /// Whether `place` reads triggers, so that there is nothing to draw without one.
    pub waits: bool,
    /// The places in `Params` of the fields that `simulate` reads.
    pub simulated_params: Vec<usize>,
}

impl Technique {
    /// Whether it has hooks that run on the scene's objects.
    pub fn paints_objects(&self) -> bool {
        self.header.draw.is_none() && self.hooks.iter().any(|hook| hook.is_for_surfaces())
    }

    /// Whether clearing its bit on each object is all that it takes to switch it off.
    pub fn only_paints_objects(&self) -> bool {
        self.paints_objects() && self.hooks.iter().all(|hook| hook.is_for_surfaces())
    }

    /// The header's title, or one made from the file's id.
    pub fn title(&self, id: &str) -> String {
        self.header.title.clone().unwrap_or_else(|| param::label_for(id))
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// The parameter that its vertex hook moves points by at most, if it promises that with `@nudges`.
    pub fn nudge(&self) -> Option<&Param> {
        self.param(&self.header.nudges.as_ref()?.0)
    }

    /// Where to put an error that belongs to this file but has no position in it.
    pub fn fallback_span(&self) -> Range<usize> {
        self.outline.function_span(self.hooks[0].name())
    }

    /// What is doubtful in it, or has been cut short.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.runaways().chain(self.warnings.iter().cloned()).collect()
    }

    /// What the linker adds to its text, in order of offset: a probe, guards on loops, rewrites and prefixes.
    pub(crate) fn additions(&self) -> Vec<(usize, String)> {
        let prefix_at = |start: &usize| if self.outline.field_uses.contains(start) { FIELD_PREFIX } else { OWN_PREFIX };
        let prefixes = self.outline.prefixed.iter().map(|start| (*start, prefix_at(start).to_owned()));
        let probe = self.probed.iter().flat_map(|probed| probed.code.iter().cloned());
        let mut additions: Vec<_> =
            probe.chain(self.loop_guards()).chain(self.rewrites.clone()).chain(prefixes).collect();
        additions.sort_by_key(|(offset, _)| *offset);
        additions
    }

    pub(crate) fn has_params(&self) -> bool {
        self.outline.find("struct", "Params").is_some()
    }

    /// The size of `Params` inside a uniform buffer.
    pub(crate) fn params_size(&self) -> u32 {
        self.params.last().map_or(0, |last| (last.offset + 4 * last.default.len() as u32).next_multiple_of(16))
    }
}
