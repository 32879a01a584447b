//! The `@pass` directive: work over the whole picture that comes before a file's `screen` hook.
//!
//! Passes form a chain, in which each reads the one before. Naming every result was rejected: blurs, pyramids and
//! edge finders are all chains, and a chain can share its textures with every other file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_PASS_SIZE, MAX_PASSES};
use crate::text::annotation::Annotation;
use crate::{Diagnostic, Hook};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclaredPass {
    pub function: String,
    /// Texels along the picture's longer side. With none, it has one for each pixel.
    pub size: Option<u32>,
    pub(crate) span: Range<usize>,
}

impl DeclaredPass {
    pub(crate) fn signature(&self, has_params: bool) -> String {
        format!("fn {}(pixel: Pixel{}) -> vec4f", self.function, if has_params { ", p: Params" } else { "" })
    }
}

pub fn read_pass(directive: &Annotation, earlier: &[DeclaredPass]) -> Result<DeclaredPass, Diagnostic> {
    let (name, options) = directive.options("@pass(blur, size = 256)", &["size"])?;
    if earlier.len() == MAX_PASSES {
        return Err(directive.error(format!("this is past the limit of {MAX_PASSES} passes")));
    }
    if Hook::ALL.iter().any(|hook| hook.name() == name) {
        return Err(directive.error(format!("`{name}` is a hook, so it cannot be a pass too")));
    }
    let size = options.first().map(|(key, value)| directive.whole_number(key, value, 1..=MAX_PASS_SIZE)).transpose()?;
    Ok(DeclaredPass { function: directive.name_for("pass", name)?, size, span: directive.span.clone() })
}
