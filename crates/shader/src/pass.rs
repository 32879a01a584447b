//! The `@pass` directive: work over the whole picture that comes before a file's `screen` hook.
//!
//! Passes form a chain, in which each reads the one before. Naming every result was rejected: blurs, pyramids and
//! edge finders are all chains, and a chain can share its textures with every other file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::annotation::Annotation;
use crate::diagnostic::did_you_mean;
use crate::limits::{MAX_PASS_SIZE, MAX_PASSES};
use crate::outline::Outline;
use crate::{Diagnostic, Hook};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassSpec {
    pub function: String,
    /// Texels along the picture's longer side. With none, it has one for each pixel.
    pub size: Option<u32>,
    pub(crate) span: Range<usize>,
}

impl PassSpec {
    pub(crate) fn signature(&self, has_params: bool) -> String {
        format!("fn {}(pixel: Pixel{}) -> vec4f", self.function, if has_params { ", p: Params" } else { "" })
    }
}

pub fn read_pass(directive: &Annotation, earlier: &[PassSpec]) -> Result<PassSpec, Diagnostic> {
    let (name, options) = directive.options("@pass(blur, size = 256)", &["size"])?;
    if earlier.len() == MAX_PASSES {
        return Err(directive.error(format!("this is past the limit of {MAX_PASSES} passes")));
    }
    if Hook::ALL.iter().any(|hook| hook.name() == name) {
        return Err(directive.error(format!("`{name}` is a hook, so it cannot be a pass too")));
    }
    let size = options.first().map(|(key, value)| directive.whole_number(key, value, 1..=MAX_PASS_SIZE)).transpose()?;
    Ok(PassSpec { function: directive.name_for("pass", name)?, size, span: directive.span.clone() })
}

/// Checks that each pass has its function, and that a `screen` hook follows them.
pub fn match_functions(outline: &Outline, passes: &[PassSpec]) -> Result<(), Diagnostic> {
    let has_params = outline.find("struct", "Params").is_some();
    if let Some(pass) = passes.iter().find(|pass| outline.find("fn", &pass.function).is_none()) {
        let functions = outline.declarations.iter().filter(|found| found.keyword == "fn");
        let hint = did_you_mean(&pass.function, functions.map(|found| found.name.as_str()));
        return Err(Diagnostic::new(pass.span.clone(), format!("this needs `{}`: {hint}", pass.signature(has_params))));
    }
    match passes.last().filter(|_| outline.find("fn", Hook::Screen.name()).is_none()) {
        Some(last) => {
            let message = format!("nothing shows the last pass. Add `{}`", Hook::Screen.signature(has_params));
            Err(Diagnostic::new(last.span.clone(), message))
        }
        None => Ok(()),
    }
}
