//! What the name under the pointer is, and where it is declared.

use std::ops::Range;

use super::complete::{ANNOTATION_HELP, DIRECTIVE_HELP};
use super::literals::literal_at;
use crate::syntax::{PRELUDE, PRELUDE_FILES, Sort, Symbol, Syntax, Type};
use crate::text::annotation;
use crate::text::lexer::Kind;
use crate::{Hook, Probe};

#[derive(Debug, Default)]
pub struct Description {
    pub span: Range<usize>,
    pub signature: String,
    pub doc: String,
    pub definition: Option<Definition>,
    pub probe: Option<Probe>,
}

#[derive(Debug, PartialEq)]
pub enum Definition {
    Here(Range<usize>),
    Prelude { file: &'static str, text: &'static str, line: usize },
}

pub fn describe(text: &str, offset: usize) -> Option<Description> {
    let syntax = Syntax::new(text);
    if let Some(literal) = literal_at(&syntax, offset) {
        let doc = if literal.color.is_some() {
            "A colour, in linear light. Click its swatch to pick another."
        } else {
            "Drag it sideways to change it."
        };
        return Some(Description { span: syntax.span(literal.run), doc: doc.to_owned(), ..Description::default() });
    }
    let Some(index) = syntax.word_at(offset) else { return describe_annotation(&syntax, offset) };
    let span = syntax.code[index].span();
    let Some((home, symbol)) = meaning(&syntax, index) else {
        let ty = syntax.type_of(syntax.start_of_value(index)..index + 1)?;
        return Some(Description { span, signature: format!("{}: {ty}", syntax.at(index)), ..Description::default() });
    };
    let is_own = std::ptr::eq(home.text, text);
    let hook = Hook::ALL.into_iter().find(|hook| is_own && symbol.sort == Sort::Function && hook.name() == symbol.name);
    let doc = [hook.map(|hook| format!("A hook. {}", hook.purpose())), Some(home.doc(symbol))];
    let uses_top_level = symbol.at != index && symbol.owner.is_none();
    let definition = match home.code.get(symbol.at).map(|token| token.span()) {
        Some(declared) if is_own => uses_top_level.then_some(Definition::Here(declared)),
        Some(declared) if std::ptr::eq(home.text, PRELUDE.text) => in_prelude(declared.start),
        _ => None,
    };
    let doc = doc.into_iter().flatten().collect::<Vec<_>>().join(" ").trim().to_owned();
    let probe = Probe::of_token(&syntax, index);
    Some(Description { span, signature: home.signature(symbol), doc, definition, probe })
}

fn meaning<'s, 'a>(syntax: &'s Syntax<'a>, index: usize) -> Option<(&'s Syntax<'a>, &'s Symbol<'a>)> {
    if syntax.before(index) != "." {
        let declared = syntax.declared_at(index).map(|symbol| (syntax, symbol));
        return declared.or_else(|| syntax.resolve(syntax.at(index), index));
    }
    let Type::Struct(owner) = syntax.type_of(syntax.start_of_value(index.checked_sub(2)?)..index - 1)? else {
        return None;
    };
    let (home, owner) = syntax.resolve(&owner, 0)?;
    Some((home, home.parts_of(owner).find(|member| member.name == syntax.at(index))?))
}

fn in_prelude(mut offset: usize) -> Option<Definition> {
    for &(file, text) in PRELUDE_FILES {
        match text.get(..offset) {
            Some(before) => return Some(Definition::Prelude { file, text, line: before.matches('\n').count() + 1 }),
            None => offset -= text.len() + 1,
        }
    }
    None
}

fn describe_annotation(syntax: &Syntax, offset: usize) -> Option<Description> {
    let comment =
        syntax.comments.iter().find(|comment| comment.kind != Kind::Comment && comment.span().contains(&offset))?;
    let found = annotation::split(comment).ok()?.1.into_iter().find(|found| found.span.contains(&offset))?;
    let span = Some(found.span.start..found.span.start + 1 + found.name.len()).filter(|span| span.contains(&offset))?;
    let (name, arguments, doc) =
        ANNOTATION_HELP.iter().chain(&DIRECTIVE_HELP).find(|(name, ..)| *name == found.name)?;
    let signature = format!("@{name}{arguments}");
    Some(Description { span, signature, doc: (*doc).to_owned(), ..Description::default() })
}
