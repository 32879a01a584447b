//! The directives that make and read fields: `@field`, `@channels` and `@reads`.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_FIELD_SIZE, MAX_REPLAY};
use super::param::parse_number;
use crate::Diagnostic;
use crate::text::annotation::Annotation;

/// A square of values over the world, which one file makes and any may read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldSpec {
    pub name: String,
    /// Texels along a side.
    pub size: u32,
    pub filling: Filling,
    /// The value that its view shows at full brightness.
    pub range: f32,
    /// If it is painted, how far from the brush a dab can change it, in radii of the brush.
    pub reach: Option<f32>,
    /// Up to four names, from red.
    pub channels: Vec<String>,
    pub(crate) span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filling {
    /// Steps on every tick. To reach a time from nothing, it runs this many ticks before it.
    Simulated { replay: u32 },
    /// Steps for every dab of every stroke.
    Painted,
    /// Is drawn afresh by the file's instances.
    Drawn,
}

pub fn read_field(directive: &Annotation) -> Result<FieldSpec, Diagnostic> {
    let (name, options) =
        directive.options("@field(heat, size = 256)", &["size", "replay", "painted", "range", "reach"])?;
    let name = directive.name_for("field", name)?;
    let filling = Filling::Simulated { replay: 240 };
    let span = directive.span.clone();
    let mut field = FieldSpec { name, size: 256, filling, range: 1.0, reach: None, channels: Vec::new(), span };
    if options.iter().filter(|(key, _)| matches!(*key, "replay" | "painted")).count() > 1 {
        return Err(directive.error("a painted field follows its strokes, so it takes no `replay`"));
    }
    for (key, value) in options {
        match key {
            "size" => field.size = directive.whole_number(key, value, 2..=MAX_FIELD_SIZE)?,
            "replay" => {
                field.filling = Filling::Simulated { replay: directive.whole_number(key, value, 1..=MAX_REPLAY)? }
            }
            "painted" if value.is_empty() => field.filling = Filling::Painted,
            "painted" => return Err(directive.error("`painted` takes no value")),
            "reach" => field.reach = Some(positive(directive, key, value)?),
            _ => field.range = positive(directive, key, value)?,
        }
    }
    if field.reach.is_some() && field.filling != Filling::Painted {
        return Err(directive.error("`reach` says how far a dab goes, so it needs `painted`"));
    }
    Ok(field)
}

pub fn read_channels(directive: &Annotation) -> Result<Vec<String>, Diagnostic> {
    let names = directive.arguments();
    if !(1..=4).contains(&names.len()) || names.contains(&"") {
        return Err(directive.error("`@channels` takes one to four names, as in `@channels(Height, Velocity)`"));
    }
    Ok(names.into_iter().map(str::to_owned).collect())
}

pub fn read_reads(directive: &Annotation) -> Result<Vec<(String, Range<usize>)>, Diagnostic> {
    if directive.body.is_empty() {
        return Err(directive.error("`@reads` takes the names of fields, as in `@reads(ripples)`"));
    }
    let named = |name: &str| Ok((directive.name_for("field", name)?, directive.span.clone()));
    directive.arguments().into_iter().map(named).collect()
}

pub fn positive(directive: &Annotation, key: &str, value: &str) -> Result<f32, Diagnostic> {
    let number =
        parse_number(value).ok().map(|number| number as f32).filter(|number| number.is_normal() && *number > 0.0);
    number.ok_or_else(|| directive.error(format!("`{key}` must be a number above 0, not `{value}`")))
}
