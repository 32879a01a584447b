//! The names that could come next.

use std::collections::HashSet;

use serde::Serialize;

use crate::Hook;
use crate::check::advice::KEYWORDS;
use crate::syntax::{Sort, Symbol, Syntax, Type};
use crate::text::lexer::Kind;

pub(super) const ANNOTATION_HELP: [(&str, &str, &str); 8] = [
    ("range", "(min, max)", "Makes it a slider."),
    ("default", "(value)", "The value that it starts with."),
    ("step", "(size)", "How far the slider moves at a time."),
    ("log", "", "Makes the slider logarithmic. The range must start above 0."),
    ("unit", "(text)", "Shown after the number."),
    ("color", "", "Makes it a colour picker. Typed as sRGB, delivered linear."),
    ("toggle", "", "Makes it a switch that gives 0 or 1."),
    ("enum", "(A, B, C)", "Makes it a choice that gives 0, 1, 2."),
];
pub(super) const DIRECTIVE_HELP: [(&str, &str, &str); 8] = [
    ("applies", "(tag, !tag)", "Runs only on objects with these tags."),
    ("texture", "(name, default)", "Declares a texture, with a menu to choose it."),
    ("credit", "(text)", "Names the game or author behind the idea."),
    ("field", "(name, size = 256)", "Declares the field that `simulate` steps."),
    ("channels", "(A, B, C, D)", "Names the channels of this file's field."),
    ("reads", "(field)", "Lets this file read another's field."),
    ("draw", "(mesh, count = 100)", "Draws copies of a mesh, wherever `place` puts them."),
    ("pass", "(function, size = 256)", "Runs a function over the picture before `screen`, for `pass_at` to read."),
];

#[derive(Debug, Serialize)]
pub struct Completion {
    pub label: String,
    pub kind: &'static str,
    pub detail: String,
    pub doc: String,
    /// Nearer names come first.
    pub boost: i32,
}

fn plain(label: &str, kind: &'static str, detail: &str, doc: &str) -> Completion {
    Completion { label: label.to_owned(), kind, detail: detail.to_owned(), doc: doc.to_owned(), boost: 0 }
}

/// Where the word being typed starts, and what it could be.
pub fn complete(text: &str, offset: usize) -> Option<(usize, Vec<Completion>)> {
    let typed = text.get(..offset)?;
    let start = typed.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
    let syntax = Syntax::new(text);
    if let Some(comment) = syntax.comments.iter().find(|comment| comment.start < offset && offset <= comment.end()) {
        let known = match comment.kind {
            Kind::DocComment => &ANNOTATION_HELP[..],
            Kind::HeaderComment => &DIRECTIVE_HELP[..],
            _ => return None,
        };
        let options = known.iter().map(|(name, detail, doc)| plain(name, "keyword", detail, doc)).collect();
        return typed[..start].ends_with('@').then_some((start, options));
    }
    let place = syntax.code.partition_point(|token| token.start < start);
    let last = syntax.code.get(place.wrapping_sub(1));
    let is_in_number = syntax.word_at(offset).is_some_and(|index| syntax.is(index, Kind::Number));
    if is_in_number || typed[last.map_or(0, |token| token.end().min(start))..start].contains("/*") {
        return None;
    }
    let options = match syntax.before(place) {
        "." => members(&syntax, place.checked_sub(2)?)?,
        "fn" => hooks(&syntax),
        "let" | "var" | "const" | "struct" | "alias" | "@" => return None,
        before => names(&syntax, place, matches!(before, ":" | "->")),
    };
    Some((start, options))
}

fn for_symbol(home: &Syntax, symbol: &Symbol, boost: i32) -> Completion {
    let kind = match symbol.sort {
        Sort::Function => "function",
        Sort::Struct | Sort::Alias => "type",
        Sort::Const => "constant",
        Sort::Member => "property",
        _ => "variable",
    };
    let detail = match symbol.sort {
        Sort::Function => home.signature(symbol).split_once('(').map(|(_, rest)| format!("({rest}")),
        Sort::Struct | Sort::Alias => None,
        _ => symbol.ty.as_ref().map(Type::to_string),
    };
    Completion { label: symbol.name.to_owned(), kind, detail: detail.unwrap_or_default(), doc: home.doc(symbol), boost }
}

fn members(syntax: &Syntax, last: usize) -> Option<Vec<Completion>> {
    let ty = syntax.type_of(syntax.start_of_value(last)..last + 1)?;
    match if let Type::Pointer(target) = ty { *target } else { ty } {
        Type::Struct(name) => {
            let (home, owner) = syntax.resolve(&name, 0)?;
            Some(home.parts_of(owner).map(|member| for_symbol(home, member, 0)).collect())
        }
        Type::Numbers(element, size @ 2..) => {
            let usual = ["x", "y", "z", "w", "xy", "xz", "xyz", "r", "g", "b", "a", "rgb"];
            let fits =
                |letters: &&str| letters.chars().all(|c| "xyzw"[..size].contains(c) || "rgba"[..size].contains(c));
            let swizzle =
                |letters: &str| plain(letters, "property", &Type::Numbers(element, letters.len()).to_string(), "");
            Some(usual.into_iter().filter(fits).map(swizzle).collect())
        }
        _ => None,
    }
}

fn hooks(syntax: &Syntax) -> Vec<Completion> {
    let has_params = syntax.declares("Params");
    let whole = |hook: Hook| plain(&hook.signature(has_params)["fn ".len()..], "function", "", hook.purpose());
    Hook::ALL.into_iter().filter(|hook| syntax.own(hook.name(), 0).is_none()).map(whole).collect()
}

fn names(syntax: &Syntax, place: usize, wants_type: bool) -> Vec<Completion> {
    let mut seen = HashSet::new();
    let fits = |symbol: &Symbol| !wants_type || matches!(symbol.sort, Sort::Struct | Sort::Alias);
    let offered = syntax.visible(place).filter(|(_, it)| fits(it) && it.at != place && seen.insert(it.name));
    let nearness = |home: &Syntax, symbol: &Symbol| {
        i32::from(std::ptr::eq(home.text, syntax.text)) + i32::from(symbol.owner.is_some())
    };
    let keywords = KEYWORDS.into_iter().filter(|_| !wants_type).map(|word| plain(word, "keyword", "", ""));
    offered.map(|(home, symbol)| for_symbol(home, symbol, nearness(home, symbol))).chain(keywords).collect()
}
