//! Splits a `//!` or `///` comment into prose and `@name(arguments)`.

use std::ops::{Range, RangeInclusive};

use super::diagnostic::{did_you_mean, nearest};
use super::lexer::{Kind, Token, is_blank, is_reserved};
use crate::Diagnostic;

type Options<'a> = Vec<(&'a str, &'a str)>;

pub struct Annotation<'a> {
    pub name: &'a str,
    /// The text between the brackets; empty without them.
    pub body: &'a str,
    pub span: Range<usize>,
}

impl<'a> Annotation<'a> {
    pub fn arguments(&self) -> Vec<&'a str> {
        if self.body.is_empty() { Vec::new() } else { self.body.split(',').map(str::trim).collect() }
    }

    /// The first argument, and the rest as `key = value`. A key that stands alone has an empty value.
    pub fn options(&self, example: &str, known: &[&str]) -> Result<(&'a str, Options<'a>), Diagnostic> {
        let arguments = self.arguments();
        let (first, rest) = arguments.split_first().ok_or_else(|| self.error(format!("write it like `{example}`")))?;
        let mut options = Options::new();
        for option in rest {
            let (key, value) = option.split_once('=').map_or((*option, ""), |(key, value)| (key.trim(), value.trim()));
            if !known.contains(&key) {
                let hint = did_you_mean(key, known.iter().copied());
                return Err(self.error(format!("`@{}` has no option `{key}`: {hint}", self.name)));
            }
            if options.iter().any(|(earlier, _)| *earlier == key) {
                return Err(self.error(format!("`{key}` is given twice")));
            }
            options.push((key, value));
        }
        Ok((first, options))
    }

    pub fn whole_number(&self, key: &str, value: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
        let (least, most) = (range.start(), range.end());
        let number = value.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| self.error(format!("`{key}` must be a whole number from {least} to {most}, not `{value}`")))
    }

    /// Checks a name that the file's code will use.
    pub fn name_for(&self, kind: &str, name: &str) -> Result<String, Diagnostic> {
        let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_name {
            return Err(self.error(format!("`{name}` cannot name a {kind}: use letters, digits and `_`")));
        }
        if is_reserved(name) {
            return Err(self.error(format!("`{name}` cannot name a {kind}: the word is reserved in WGSL")));
        }
        Ok(name.to_owned())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.span.clone(), message)
    }

    pub fn unknown(&self, kind: &str, known: &[&str]) -> Diagnostic {
        let hint = did_you_mean(self.name, known.iter().copied());
        let error = self.error(format!("unknown {kind} `@{}`: {hint}", self.name));
        let name = self.span.start + 1..self.span.start + 1 + self.name.len();
        match nearest(self.name, known.iter().copied()) {
            Some(meant) => error.with_fix(format!("Use @{meant}"), [(name, meant.to_owned())]),
            None => error,
        }
    }
}

/// The comment's prose, and its annotations in order.
pub fn split<'a>(comment: &Token<'a>) -> Result<(String, Vec<Annotation<'a>>), Diagnostic> {
    let mut words = Vec::<&str>::new();
    let mut annotations = Vec::<Annotation>::new();
    let mut rest = comment.text[3..].trim_start_matches(is_blank);
    while !rest.is_empty() {
        let start = comment.span().end - rest.len();
        let length = match rest.strip_prefix('@').filter(|name| name.starts_with(char::is_alphabetic)) {
            Some(after) => annotations.push_mut(read_annotation(after, start)?).span.len(),
            None => words.push_mut(rest.split(is_blank).next().unwrap_or(rest)).len(),
        };
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok((words.join(" "), annotations))
}

/// The annotations in the comments of one kind, leaving out any comment that has a mistake.
pub fn all_in<'a>(comments: &[Token<'a>], kind: Kind) -> Vec<Annotation<'a>> {
    let chosen = comments.iter().filter(|comment| comment.kind == kind);
    chosen.filter_map(|comment| split(comment).ok()).flat_map(|(_, found)| found).collect()
}

/// `text` follows an `@` that stands at `start`.
fn read_annotation(text: &str, start: usize) -> Result<Annotation<'_>, Diagnostic> {
    let name = &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())];
    let span = start..start + 1 + name.len();
    let Some(inside) = text[name.len()..].trim_start_matches(is_blank).strip_prefix('(') else {
        return Ok(Annotation { name, body: "", span });
    };
    let mut depth = 1;
    let close = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let close = close.ok_or_else(|| Diagnostic::new(span, format!("`@{name}(` needs its `)` on the same line")))?;
    let end = start + 1 + (text.len() - inside.len()) + close + 1;
    Ok(Annotation { name, body: inside[..close].trim(), span: start..end })
}

/// Adds a line of prose to a paragraph.
pub fn append(paragraph: &mut String, line: &str) {
    if !paragraph.is_empty() && !line.is_empty() {
        paragraph.push(' ');
    }
    paragraph.push_str(line);
}
