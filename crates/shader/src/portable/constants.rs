//! Moves to run time the built-ins that naga cannot work out while compiling, though WGSL says that it should.

use std::collections::BTreeSet;

use super::insert;
use crate::Edit;
use crate::syntax::{Element, Run, Sort, Symbol, Syntax, Type};
use crate::text::lexer::Kind;

/// These take untyped numbers, which naga cannot carry to run time.
const GENERIC: [&str; 7] = ["determinant", "frexp", "ldexp", "mix", "modf", "smoothstep", "transpose"];

pub fn edits(syntax: &Syntax) -> Vec<Edit> {
    let calls: Vec<usize> = (0..syntax.code.len()).filter(|&index| is_unevaluated(syntax, index)).collect();
    let mut edits = Vec::new();
    for constant in late_constants(syntax, &calls) {
        edits.extend(as_run_time_value(syntax, constant).unwrap_or_default());
    }
    edits.extend(calls.iter().filter_map(|&name| typed_argument(syntax, name)).flatten());
    edits
}

fn is_unevaluated(syntax: &Syntax, index: usize) -> bool {
    let name = syntax.at(index);
    let is_packing =
        name.trim_start_matches("un").strip_prefix("pack").is_some_and(|rest| rest.starts_with(['2', '4']));
    (GENERIC.contains(&name) || matches!(name, "bitcast" | "quantizeToF16") || is_packing)
        && (syntax.at(index + 1) == "(" || syntax.is(index + 1, Kind::Angle))
        && syntax.own(name, index).is_none()
}

/// The constants that make one of `calls`, and the constants that name those.
fn late_constants<'s, 'a>(syntax: &'s Syntax<'a>, calls: &[usize]) -> Vec<&'s Symbol<'a>> {
    let mut waiting: Vec<&Symbol> = syntax.symbols.iter().filter(|symbol| symbol.sort == Sort::Const).collect();
    let mut late: Vec<&Symbol> = Vec::new();
    let mut causes: BTreeSet<usize> = calls.iter().copied().collect();
    loop {
        let known = late.len();
        late.extend(waiting.extract_if(.., |constant| causes.range(constant.value.clone()).next().is_some()));
        if late.len() == known {
            return late;
        }
        causes = late[known..].iter().flat_map(|constant| uses(syntax, constant)).collect();
    }
}

fn uses(syntax: &Syntax, symbol: &Symbol) -> impl Iterator<Item = usize> {
    (0..syntax.code.len()).filter(|&index| {
        syntax.at(index) == symbol.name
            && syntax.declared_at(index).is_none()
            && syntax.named_at(index).is_some_and(|meant| meant.at == symbol.at)
    })
}

/// A local constant becomes a `let`, and one at the top level becomes a function.
fn as_run_time_value(syntax: &Syntax, constant: &Symbol) -> Option<Vec<Edit>> {
    let token = |index: usize| syntax.span_at(index);
    if constant.owner.is_some() {
        return Some(vec![(token(constant.at - 1), "let".to_owned())]);
    }
    let equals = Some(constant.value.start - 1).filter(|&index| syntax.at(index) == "=")?;
    let end = Some(constant.value.end).filter(|&index| syntax.at(index) == ";")?;
    let mut edits = vec![(token(constant.at - 1), "fn".to_owned()), (token(end), "; }".to_owned())];
    if constant.written_type.is_empty() {
        let ty = constant.ty.as_ref().filter(|ty| ty.element().is_some())?;
        edits.push((token(equals), format!("() -> {ty} {{ return")));
    } else {
        edits.extend([(token(constant.at + 1), "() ->".to_owned()), (token(equals), "{ return".to_owned())]);
    }
    // They come first, because a call ends before anything that is added after it.
    let calls = uses(syntax, constant).map(|index| insert(token(index).end, "()"));
    Some(calls.chain(edits).collect())
}

/// Converts the first argument of a call that has only untyped numbers.
fn typed_argument(syntax: &Syntax, name: usize) -> Option<[Edit; 2]> {
    let arguments = syntax.list(name + 1, ",");
    let is_generic = GENERIC.contains(&syntax.at(name));
    let first =
        arguments.first().filter(|_| is_generic && arguments.iter().all(|it| is_untyped(syntax, it.clone())))?;
    let ty = match syntax.type_of(first.clone())? {
        Type::Numbers(_, size) => Type::Numbers(Element::F32, size),
        matrix => matrix,
    };
    let span = syntax.span(first.clone());
    Some([insert(span.start, format!("{ty}(")), insert(span.end, ")")])
}

fn is_untyped(syntax: &Syntax, value: Run) -> bool {
    match syntax.type_of(value.clone()) {
        Some(Type::Numbers(element, _)) => matches!(element, Element::AnyFloat | Element::AnyNumber),
        // A matrix's type does not say what it is made of, and converting a typed one does no harm.
        Some(Type::Matrix(..)) => syntax.is_constant(value),
        _ => false,
    }
}
