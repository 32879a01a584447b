//! An error in a text, and the one place that converts between ways of counting positions.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// UTF-8 byte offsets into the text.
    pub span: Range<usize>,
    pub message: String,
}

/// A place in a text as an editor shows it: both start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Diagnostic {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    pub fn position(&self, text: &str) -> Position {
        let before = &text[..text.floor_char_boundary(self.span.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Position { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }

    /// The span in UTF-16 units, which is how browsers count.
    pub fn utf16_span(&self, text: &str) -> Range<usize> {
        let units = |offset| text[..text.floor_char_boundary(offset)].encode_utf16().count();
        units(self.span.start)..units(self.span.end)
    }

    /// `FILE:LINE:COLUMN: error: message`, then the line with the span underlined.
    pub fn report(&self, file: &str, text: &str) -> String {
        const WIDEST: usize = 160;
        let Position { line, column } = self.position(text);
        let heading = format!("{file}:{line}:{column}: error: {}", self.message);
        let source = text.lines().nth(line - 1).unwrap_or_default();
        let source: String = source.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
        if source.trim().is_empty() || source.len() > WIDEST {
            return heading;
        }
        let spanned = text.get(self.span.clone()).and_then(|spanned| spanned.lines().next());
        let width = spanned.map_or(1, |spanned| spanned.chars().count().max(1));
        format!("{heading}\n  | {source}\n  | {}{}", " ".repeat(column - 1), "^".repeat(width))
    }
}

/// Ends a message about an unknown name: the nearest known one, or else all of them.
pub fn did_you_mean<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let unknown: String = unknown.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = known.iter().map(|name| (strsim::osa_distance(&unknown, &name.to_lowercase()), name));
    match distances.min() {
        Some((distance, name)) if distance <= name.len().div_ceil(3) => format!("did you mean `{name}`?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    }
}
