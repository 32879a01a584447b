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
    /// Whether it may change `alpha` or discard, which makes shadows run surface hooks too.
    pub(crate) cuts_out: bool,
    pub(crate) outline: Outline,
}

impl Technique {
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
