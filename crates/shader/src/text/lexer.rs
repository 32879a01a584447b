//! Splits WGSL into tokens: enough to find names and comments, and no more. naga does the parsing.

use std::ops::Range;

use crate::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// An operator, one character of punctuation, or anything else.
    Symbol,
    /// The `<` or `>` round a type's arguments.
    Angle,
    /// A plain `//` line.
    Comment,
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

    pub fn end(&self) -> usize {
        self.span().end
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::HeaderComment | Kind::DocComment)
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

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=",
];

pub fn is_assignment(operator: &str) -> bool {
    matches!(operator, "++" | "--") || operator.ends_with('=') && !matches!(operator, "==" | "!=" | "<=" | ">=")
}

pub fn tokenize(text: &str) -> Result<Vec<Token<'_>>, Diagnostic> {
    match tokenize_what_there_is(text) {
        (tokens, None) => Ok(tokens),
        (_, Some(start)) => Err(Diagnostic::new(start..start + 2, "this comment is never closed with `*/`")),
    }
}

/// The tokens, and the start of a comment that is never closed.
pub fn tokenize_what_there_is(text: &str) -> (Vec<Token<'_>>, Option<usize>) {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    let mut open_angles = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let (kind, length) = if is_blank(first) {
            (None, first.len_utf8())
        } else if rest.starts_with("//") {
            (Some(comment_kind(rest)), until(is_line_break))
        } else if rest.starts_with("/*") {
            let Some(length) = block_comment_length(rest) else { return (tokens, Some(start)) };
            (None, length)
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            (Some(Kind::Number), number_length(rest))
        } else if first.is_alphabetic() || first == '_' {
            (Some(Kind::Name), until(|c| !c.is_alphanumeric() && c != '_'))
        } else if first == '<' && tokens.last().is_some_and(|last| takes_type_arguments(last.text)) && closes(rest) {
            open_angles += 1;
            (Some(Kind::Angle), 1)
        } else if first == '>' && open_angles > 0 {
            open_angles -= 1;
            (Some(Kind::Angle), 1)
        } else {
            open_angles *= usize::from(!matches!(first, ';' | '{' | '='));
            let operator = OPERATORS.iter().find(|operator| rest.starts_with(**operator));
            (Some(Kind::Symbol), operator.map_or(first.len_utf8(), |operator| operator.len()))
        };
        tokens.extend(kind.map(|kind| Token { kind, text: &rest[..length], start }));
        start += length;
    }
    (tokens, None)
}

fn takes_type_arguments(name: &str) -> bool {
    matches!(name, "var" | "array" | "ptr" | "bitcast" | "atomic" | "vec2" | "vec3" | "vec4")
        || matches!(name.as_bytes(), [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'])
        || name.strip_prefix("texture_").is_some_and(|shape| shape.starts_with(['1', '2', '3']) || shape == "cube")
}

/// `ptr < 10` compares a variable that happens to have a type's name.
fn closes(from_angle: &str) -> bool {
    from_angle.chars().take(400).find(|c| matches!(c, '>' | ';' | '{' | '=' | '|' | '&')) == Some('>')
}

fn number_length(text: &str) -> usize {
    let exponent = if text.starts_with("0x") || text.starts_with("0X") { b'p' } else { b'e' };
    let bytes = text.as_bytes();
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

fn comment_kind(comment: &str) -> Kind {
    match comment.as_bytes() {
        [_, _, b'!', ..] => Kind::HeaderComment,
        [_, _, b'/', b'/', ..] => Kind::Comment,
        [_, _, b'/', ..] => Kind::DocComment,
        _ => Kind::Comment,
    }
}

/// Block comments nest in WGSL.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut at = 0;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
