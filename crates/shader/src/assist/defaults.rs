//! Writes values into a file as its defaults.

use crate::check::param_parser;
use crate::text::annotation;
use crate::text::lexer::tokenize;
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
            return Some((
                slot.span.clone(),
                format!("@texture({name}, {value}{})", if slot.is_color { ", color" } else { "" }),
            ));
        }
        let (field, default) = (fields.iter().find(|field| field.name.text == *name)?, format!("@default({value})"));
        let annotations: Vec<_> = field
            .comments
            .iter()
            .filter_map(|comment| annotation::split(comment).ok())
            .flat_map(|(_, found)| found)
            .collect();
        let line = &text[text[..field.name.start].rfind('\n').map_or(0, |newline| newline + 1)..field.name.start];
        Some(match (annotations.iter().find(|found| found.name == "default"), annotations.last()) {
            (Some(old), _) => (old.span.clone(), default),
            (None, Some(last)) => (last.span.end..last.span.end, format!(" {default}")),
            (None, None) if line.trim().is_empty() => {
                (field.name.start..field.name.start, format!("/// {default}\n{line}"))
            }
            (None, None) => (field.name.start..field.name.start, format!("\n    /// {default}\n    ")),
        })
    };
    apply_edits(text, &values.iter().filter_map(edit).collect::<Vec<_>>())
}
