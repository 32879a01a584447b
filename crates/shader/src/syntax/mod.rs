//! A forgiving reading of a file: its brackets, statements, names and types.
//!
//! naga stops at the first mistake and keeps nothing. Advice, completion and hover are wanted just
//! then, so they work from this. It never decides whether a file is valid.

mod expression;
mod library;
mod mismatch;
mod symbols;
mod types;

use std::collections::HashMap;
use std::ops::Range;

use crate::Diagnostic;
use crate::text::diagnostic::line_before;
use crate::text::lexer::{Kind, Token, is_assignment, tokenize_what_there_is};
pub use expression::precedence;
pub use library::{BUILT_INS, PRELUDE, PRELUDE_FILES, PRELUDE_TEXT};
pub use mismatch::FOR_ANY_NUMBER;
pub use symbols::Symbol;
pub use types::{Element, Type};

/// A run of tokens, by their places in [`Syntax::code`].
pub type Run = Range<usize>;

pub struct Syntax<'a> {
    pub text: &'a str,
    /// The tokens, without comments.
    pub code: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
    /// For a bracket, the place of the one that it pairs with.
    partners: Vec<usize>,
    pub symbols: Vec<Symbol<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// Whether the prelude's names can be seen from it.
    is_technique: bool,
}

impl<'a> Syntax<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::read(text, true)
    }

    fn read(text: &'a str, is_technique: bool) -> Self {
        let mut syntax = Self { is_technique, ..Self::of_brackets(text) };
        syntax.find_symbols();
        syntax
    }

    /// Tokens and brackets with no symbols, which is as much as can be read of GLSL.
    pub fn of_brackets(text: &'a str) -> Self {
        let (comments, code): (Vec<_>, Vec<_>) =
            tokenize_what_there_is(text).0.into_iter().partition(Token::is_comment);
        let partners = pair_up(&code);
        Self { text, code, comments, partners, symbols: Vec::new(), by_name: HashMap::new(), is_technique: false }
    }

    /// The text of a token. Before the first and past the last it is empty.
    pub fn at(&self, index: usize) -> &'a str {
        self.code.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.at(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.code.get(index).is_some_and(|token| token.kind == kind)
    }

    /// The other end of a bracket. One that is never closed runs to wherever it must have ended.
    pub fn partner(&self, index: usize) -> usize {
        self.partners.get(index).copied().unwrap_or(index)
    }

    /// The place after a word, and after any `<...>` that follows the word.
    pub fn past_type_arguments(&self, word: usize) -> usize {
        if self.is(word + 1, Kind::Angle) { self.partner(word + 1) + 1 } else { word + 1 }
    }

    pub fn span(&self, run: Run) -> Range<usize> {
        let start = self.code.get(run.start).map_or(self.text.len(), |token| token.start);
        let last = self.code.get(run.end.min(self.code.len()).wrapping_sub(1));
        start..last.map_or(start, |token| token.end().max(start))
    }

    /// The bytes of one token.
    pub fn span_at(&self, index: usize) -> Range<usize> {
        self.span(index..index + 1)
    }

    /// An error that underlines one token.
    pub fn error_at(&self, index: usize, message: &str) -> Diagnostic {
        Diagnostic::new(self.span_at(index), message)
    }

    pub fn source(&self, run: Run) -> &'a str {
        &self.text[self.span(run)]
    }

    /// The name or number that an offset touches.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let next = self.code.partition_point(|token| token.end() < offset);
        let is_word = |index: usize| self.is(index, Kind::Name) || self.is(index, Kind::Number);
        (next..next + 2).find(|&index| is_word(index) && self.code[index].start <= offset)
    }

    /// The places of a run's tokens, leaving out what is inside its brackets.
    pub fn outermost(&self, run: Run) -> impl Iterator<Item = usize> {
        let end = run.end.min(self.code.len());
        std::iter::successors(Some(run.start), |&index| Some(self.partner(index).max(index) + 1))
            .take_while(move |&index| index < end)
    }

    /// The first of some words from a place on, outside brackets, or else the end of the enclosing ones.
    pub fn next_of(&self, from: usize, words: &[&str]) -> usize {
        let ends = |index: &usize| words.contains(&self.at(*index)) || self.partner(*index) < *index;
        self.outermost(from..self.code.len()).find(ends).unwrap_or(self.code.len())
    }

    /// What stands between a pair of brackets, split at a separator.
    pub fn list(&self, open: usize, separator: &str) -> Vec<Run> {
        let mut items = Vec::new();
        let mut start = open + 1;
        let end = self.partner(open);
        for index in self.outermost(start..end).filter(|&index| self.at(index) == separator) {
            items.push(std::mem::replace(&mut start, index + 1)..index);
        }
        items.extend((start < end).then_some(start..end));
        items
    }

    /// Every simple statement and every heading of a block, without its `;` or `{`. A `for` gives three.
    pub fn statements(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut start = 0;
        for index in 0..=self.code.len() {
            let is_of_for = |open: usize| self.at(open) == "(" && self.before(open) == "for";
            if matches!(self.at(index), ";" | "{" | "}" | "") || is_of_for(index.min(self.partner(index))) {
                runs.extend((start < index).then_some(start..index));
                start = index + 1;
            }
        }
        runs
    }

    /// For a statement that assigns, the place of its operator.
    pub fn assignment_in(&self, statement: Run) -> Option<usize> {
        let declares = matches!(self.at(statement.start), "let" | "var" | "const" | "alias");
        let assigns = |&index: &usize| self.is(index, Kind::Symbol) && is_assignment(self.at(index));
        self.outermost(statement).find(assigns).filter(|_| !declares)
    }

    /// The place of the variable that each assignment changes, in order.
    pub fn assigned(&self) -> Vec<usize> {
        let targets = self.statements().into_iter().filter(|run| self.assignment_in(run.clone()).is_some());
        targets.filter_map(|mut run| run.find(|&index| self.is(index, Kind::Name))).collect()
    }

    /// Whether the address of what starts at a place is taken.
    pub fn is_lent(&self, index: usize) -> bool {
        let before = (0..index).rfind(|&earlier| self.at(earlier) != "(");
        before.is_some_and(|before| self.at(before) == "&" && !self.ends_value(before.wrapping_sub(1)))
    }

    /// Whether a token could be the end of a value, so that a `-` after it subtracts.
    pub fn ends_value(&self, index: usize) -> bool {
        let is_keyword = matches!(self.at(index), "return" | "if" | "while" | "switch" | "case" | "const_assert");
        self.is(index, Kind::Number) || matches!(self.at(index), ")" | "]") || self.is(index, Kind::Name) && !is_keyword
    }

    /// The spaces that start the line of a token.
    pub fn indent_at(&self, index: usize) -> &'a str {
        let line = line_before(self.text, self.span_at(index).start);
        &line[..line.len() - line.trim_start().len()]
    }
}

fn pair_up(code: &[Token]) -> Vec<usize> {
    let mut partners: Vec<usize> = (0..code.len()).collect();
    let mut open: Vec<usize> = Vec::new();
    for (index, token) in code.iter().enumerate() {
        let opener = match (token.text, token.kind) {
            ("(" | "[" | "{", _) | ("<", Kind::Angle) => {
                open.push(index);
                continue;
            }
            (")", _) => "(",
            ("]", _) => "[",
            (">", Kind::Angle) => "<",
            ("}" | ";", _) => "{",
            _ => continue,
        };
        // Half-typed brackets end with their statement.
        let is_of_for = |at: usize| token.text == ";" && at > 0 && code[at - 1].text == "for";
        while let Some(unclosed) = open.pop_if(|at| opener == "{" && code[*at].text != "{" && !is_of_for(*at)) {
            partners[unclosed] = index - 1;
        }
        if let Some(at) = open.pop_if(|at| code[*at].text == opener && token.text != ";") {
            (partners[at], partners[index]) = (index, at);
        }
    }
    open.into_iter().for_each(|unclosed| partners[unclosed] = code.len());
    partners
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Function,
    Struct,
    Alias,
    Const,
    Var,
    Let,
    Argument,
    Member,
    /// A texture or a field, declared in the header.
    Texture,
}
