//! A technique file that has passed its checks.

use std::ops::Range;

use crate::outline::Outline;
use crate::{Header, Hook, Param};

#[derive(Clone, Debug)]
pub struct Technique {
    pub header: Header,
    /// In running order, and never empty.
    pub hooks: Vec<Hook>,
    pub params: Vec<Param>,
    /// Whether it reads continuous time, and so needs every display frame drawn.
    pub is_continuous: bool,
    pub needs: Needs,
    /// Whether it may change `alpha` or discard, which makes shadows run surface hooks too.
    pub(crate) cuts_out: bool,
    pub(crate) outline: Outline,
}

/// What a technique's hooks read, which the engine otherwise need not provide.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Whether a hook that runs on objects reads the picture or its depth, which only water can.
    pub sees_through: bool,
    pub depth: bool,
    pub survey: bool,
    pub means: bool,
    /// The places in `Params` of the fields that `simulate` reads.
    pub simulated_params: Vec<usize>,
}

impl Technique {
    /// Whether it has hooks that run on the scene's objects.
    pub fn paints_objects(&self) -> bool {
        self.header.draw.is_none() && self.hooks.iter().any(|hook| hook.is_for_surfaces())
    }

    /// The header's title, or one made from the file's id.
    pub fn title(&self, id: &str) -> String {
        self.header.title.clone().unwrap_or_else(|| crate::param::label_for(id))
    }

    pub fn param(&self, name: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// Where to put an error that belongs to this file but has no position in it.
    pub fn fallback_span(&self) -> Range<usize> {
        self.outline.find("fn", self.hooks[0].name()).map_or(0..0, |hook| hook.span.clone())
    }

    pub(crate) fn has_params(&self) -> bool {
        self.outline.find("struct", "Params").is_some()
    }

    /// The size of `Params` inside a uniform buffer.
    pub(crate) fn params_size(&self) -> u32 {
        self.params.last().map_or(0, |last| (last.offset + 4 * last.default.len() as u32).next_multiple_of(16))
    }
}
