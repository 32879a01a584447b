//! An error in a text, and the one place that converts between ways of counting positions.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// UTF-8 byte offsets into the text.
    pub span: Range<usize>,
    pub message: String,
    pub fix: Option<Box<Fix>>,
}

/// A change that mends a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    /// For a button.
    pub label: String,
    pub edits: Vec<Edit>,
}

/// Bytes of a text, and what takes their place. An edit that overlaps an earlier one is dropped.
pub type Edit = (Range<usize>, String);

pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<&Edit> = edits.iter().collect();
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut edited = String::new();
    let mut copied = 0;
    for (span, insert) in edits {
        if let Some(kept) = text.get(copied..span.start) {
            edited.extend([kept, insert]);
            copied = span.end;
        }
    }
    edited + &text[copied..]
}

/// A byte offset in UTF-16 units, which is how browsers count.
pub fn utf16_offset(text: &str, offset: usize) -> usize {
    let before = &text[..text.floor_char_boundary(offset)];
    if before.is_ascii() { before.len() } else { before.encode_utf16().count() }
}

/// The inverse of [`utf16_offset`].
pub fn byte_offset(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let found = text.char_indices().find(|(_, c)| {
        passed += c.len_utf16();
        passed > units
    });
    found.map_or(text.len(), |(offset, _)| offset)
}

/// A place in a text as an editor shows it: both start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Diagnostic {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), fix: None }
    }

    pub(crate) fn with_fix(self, label: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { fix: Some(Box::new(Fix { label: label.into(), edits: edits.into_iter().collect() })), ..self }
    }

    /// With a fix that replaces what is underlined.
    pub(crate) fn replaced_by(self, text: &str) -> Self {
        let span = self.span.clone();
        let label = if text.len() > 24 { "Rewrite it".to_owned() } else { format!("Use {text}") };
        self.with_fix(label, [(span, text.to_owned())])
    }

    /// With a fix that adds punctuation after what is underlined.
    pub(crate) fn followed_by(self, text: &str) -> Self {
        let end = self.span.end;
        self.with_fix(format!("Add {}", text.trim()), [(end..end, text.to_owned())])
    }

    pub fn position(&self, text: &str) -> Position {
        let before = &text[..text.floor_char_boundary(self.span.start)];
        let column = line_before(text, before.len()).chars().count() + 1;
        Position { line: before.matches('\n').count() + 1, column }
    }

    /// The span in UTF-16 units, which is how browsers count.
    pub fn utf16_span(&self, text: &str) -> Range<usize> {
        utf16_offset(text, self.span.start)..utf16_offset(text, self.span.end)
    }

    /// `FILE:LINE:COLUMN: error: message`, then the line with the span underlined.
    pub fn report(&self, file: &str, text: &str) -> String {
        self.report_as("error", file, text)
    }

    /// The same with another word for `error`.
    pub fn report_as(&self, severity: &str, file: &str, text: &str) -> String {
        const WIDEST: usize = 160;
        let Position { line, column } = self.position(text);
        let heading = format!("{file}:{line}:{column}: {severity}: {}", self.message);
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

/// The text from the start of a line up to an offset in that line.
pub(crate) fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit('\n').next().unwrap_or_default()
}

/// Code on one line, and short enough to quote.
pub(crate) fn brief(code: &str) -> String {
    const LONGEST: usize = 240;
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(LONGEST).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

/// The known name that an unknown one is most likely a slip for. Of equals, the first wins.
pub fn nearest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let unknown: String = unknown.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&unknown, &name.to_lowercase()), name));
    let close = distances.filter(|(distance, name)| *distance <= name.len().div_ceil(3));
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// Ends a message about an unknown name: the nearest known one, or else all of them.
pub fn did_you_mean<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(unknown, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("choose from {}", known.join(", ")),
    }
}
