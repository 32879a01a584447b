//! Writes values into a file as its defaults.

use crate::check::param_parser;
use crate::text::annotation;
use crate::text::diagnostic::line_before;
use crate::text::lexer::{Kind, tokenize};
use crate::{Edit, Technique, apply_edits};

/// A technique's text with new defaults, given by the name of a parameter or texture as `@default` takes them.
pub fn with_defaults(technique: &Technique, values: &[(&str, String)]) -> String {
    let text = &*technique.text;
    let tokens = tokenize(text).unwrap_or_default();
    let params = technique.outline.find("struct", "Params");
    let fields =
        params.and_then(|params| param_parser::find_fields(&tokens, params.span.start).ok()).unwrap_or_default();
    let edit = |(name, value): &(&str, String)| -> Option<Edit> {
        if let Some(slot) = technique.header.textures.iter().find(|slot| slot.name == *name) {
            let color = if slot.is_color { ", color" } else { "" };
            return Some((slot.span.clone(), format!("@texture({name}, {value}{color})")));
        }
        let field = fields.iter().find(|field| field.name.text == *name)?;
        let default = format!("@default({value})");
        let annotations = annotation::all_in(&field.comments, Kind::DocComment);
        let start = field.name.start;
        let line = line_before(text, start);
        Some(match (annotations.iter().find(|found| found.name == "default"), annotations.last()) {
            (Some(old), _) => (old.span.clone(), default),
            (None, Some(last)) => (last.span.end..last.span.end, format!(" {default}")),
            (None, None) if line.trim().is_empty() => (start..start, format!("/// {default}\n{line}")),
            (None, None) => (start..start, format!("\n    /// {default}\n    ")),
        })
    };
    apply_edits(text, &values.iter().filter_map(edit).collect::<Vec<_>>())
}
