//! Built-ins that naga cannot work out while compiling, though WGSL says that it should.

use crate::Diagnostic;
use crate::diagnostic::brief;
use crate::syntax::{Element, Run, Syntax, Type};

/// Each with how many arguments it takes.
const UNEVALUATED: [(&str, usize); 4] = [("mix", 3), ("smoothstep", 3), ("determinant", 1), ("transpose", 1)];

/// A call in a `const`, or one with only untyped numbers. naga blames any such number, anywhere in the file.
pub fn constant_call(syntax: &Syntax, statements: &[Run]) -> Option<Diagnostic> {
    statements.iter().find_map(|statement| {
        // The last is innermost, and mending it gives a type to those round it.
        statement.clone().rev().filter(|&name| is_unevaluated_call(syntax, name)).find_map(|name| {
            if syntax.at(statement.start) == "const" {
                Some(in_const(syntax, statement.start, name))
            } else {
                untyped(syntax, name)
            }
        })
    })
}

fn is_unevaluated_call(syntax: &Syntax, name: usize) -> bool {
    syntax.at(name + 1) == "("
        && syntax.own(syntax.at(name), name).is_none()
        && UNEVALUATED.iter().any(|&(word, count)| word == syntax.at(name) && syntax.list(name + 1, ",").len() == count)
}

fn in_const(syntax: &Syntax, keyword: usize, name: usize) -> Diagnostic {
    let message = format!("Scumble cannot work out `{}` in a `const`: use `let`, inside a function", syntax.at(name));
    let found = Diagnostic::new(syntax.code[name].span(), message);
    match syntax.function_at(keyword).is_some_and(|function| function.value.contains(&keyword)) {
        true => found.with_fix("Use let", [(syntax.code[keyword].span(), "let".to_owned())]),
        false => found,
    }
}

fn untyped(syntax: &Syntax, name: usize) -> Option<Diagnostic> {
    let arguments = syntax.list(name + 1, ",");
    if !arguments.iter().all(|argument| is_untyped(syntax, argument.clone())) {
        return None;
    }
    let first = arguments.first()?.clone();
    let ty = match syntax.type_of(first.clone())? {
        Type::Numbers(_, size) => Type::Numbers(Element::F32, size),
        matrix => matrix,
    };
    let is_constructed = ty.to_string().strip_suffix('f') == Some(syntax.at(first.start))
        && syntax.partner(first.start + 1) == first.end - 1;
    let typed = match is_constructed {
        true => format!("{ty}{}", syntax.source(first.start + 1..first.end)),
        false => format!("{ty}({})", syntax.source(first.clone())),
    };
    let message =
        format!("Scumble needs one argument of this `{}` to have a type: write `{}`", syntax.at(name), brief(&typed));
    Some(Diagnostic::new(syntax.span(first), message).replaced_by(&typed))
}

fn is_untyped(syntax: &Syntax, value: Run) -> bool {
    let is_plain =
        |run: Run| matches!(syntax.type_of(run), Some(Type::Numbers(Element::AnyFloat | Element::AnyNumber, _)));
    // A matrix's type does not say what it is made of, so look at how it was written.
    let is_bare_matrix = matches!(syntax.at(value.start).as_bytes(), [b'm', b'a', b't', _, b'x', _])
        && syntax.at(value.start + 1) == "("
        && syntax.partner(value.start + 1) == value.end - 1;
    if is_bare_matrix { syntax.list(value.start + 1, ",").into_iter().all(is_plain) } else { is_plain(value) }
}
