//! Splits WGSL into tokens: enough to find names and comments, and no more. naga does the parsing.

use std::ops::Range;

use crate::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// One character of punctuation, or anything else.
    Symbol,
    /// A `//!` line.
    HeaderComment,
    /// A `///` line.
    DocComment,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::HeaderComment | Kind::DocComment)
    }
}

/// Includes the no-break and zero-width spaces that come with text copied from slides.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

/// Such a word never takes a prefix, which would hide the mistake from naga.
pub fn is_reserved(word: &str) -> bool {
    naga::keywords::wgsl::RESERVED.contains(&word)
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn tokenize(text: &str) -> Result<Vec<Token<'_>>, Diagnostic> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let (kind, length) = if is_blank(first) {
            (None, first.len_utf8())
        } else if rest.starts_with("//") {
            (comment_kind(rest), until(is_line_break))
        } else if rest.starts_with("/*") {
            let unclosed = || Diagnostic::new(start..start + 2, "this comment is never closed with `*/`");
            (None, block_comment_length(rest).ok_or_else(unclosed)?)
        } else if first.is_ascii_digit() {
            (Some(Kind::Number), until(|c| !c.is_ascii_alphanumeric() && c != '.'))
        } else if first.is_alphabetic() || first == '_' {
            (Some(Kind::Name), until(|c| !c.is_alphanumeric() && c != '_'))
        } else {
            (Some(Kind::Symbol), first.len_utf8())
        };
        tokens.extend(kind.map(|kind| Token { kind, text: &rest[..length], start }));
        start += length;
    }
    Ok(tokens)
}

fn comment_kind(comment: &str) -> Option<Kind> {
    match comment.as_bytes() {
        [_, _, b'!', ..] => Some(Kind::HeaderComment),
        [_, _, b'/', b'/', ..] => None,
        [_, _, b'/', ..] => Some(Kind::DocComment),
        _ => None,
    }
}

/// Block comments nest in WGSL.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
