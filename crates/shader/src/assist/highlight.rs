//! Colours for code that is shown outside the editor.

use std::ops::Range;

use crate::text::lexer::{Kind, is_reserved, tokenize_what_there_is};

const TYPE_STARTS: [&str; 8] = ["vec", "mat", "f32", "i32", "u32", "bool", "array", "texture_"];

/// In order, each with `comment`, `number`, `type`, `keyword` or `call`.
pub fn highlights(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let (tokens, _) = tokenize_what_there_is(text);
    let classed = tokens.iter().enumerate().filter_map(|(index, token)| {
        let name = token.text;
        let is_built_in = is_reserved(name) || name.contains(|c: char| c.is_ascii_digit());
        let is_type = is_built_in && TYPE_STARTS.iter().any(|start| name.starts_with(start))
            || name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let class = match token.kind {
            _ if token.is_comment() => "comment",
            Kind::Number => "number",
            Kind::Name if is_type => "type",
            Kind::Name if is_reserved(name) => "keyword",
            Kind::Name if tokens.get(index + 1).is_some_and(|next| next.text == "(") => "call",
            _ => return None,
        };
        Some((token.span(), class))
    });
    classed.collect()
}
