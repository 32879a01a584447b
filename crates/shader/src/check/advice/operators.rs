//! Operators that WGSL lacks, or will not let stand side by side.

use crate::Diagnostic;
use crate::syntax::{Run, Syntax};
use crate::text::diagnostic::brief;
use crate::text::lexer::{Kind, is_assignment};

/// Whether a token stands between expressions.
fn separates(syntax: &Syntax, index: usize) -> bool {
    let text = syntax.at(index);
    matches!(text, "," | ";" | "{" | "}" | ":" | "?" | "->" | "return" | "if" | "while" | "switch" | "case" | "else")
        || syntax.is(index, Kind::Symbol) && is_assignment(text)
}

pub fn ternary(syntax: &Syntax) -> Option<Diagnostic> {
    // The last is innermost, and is mended first.
    let question = (0..syntax.code.len()).rfind(|&index| syntax.at(index) == "?")?;
    let mut start = question;
    while start > 0
        && !separates(syntax, start - 1)
        && syntax.partner(start - 1) < start
        && !matches!(syntax.before(start), "(" | "[")
    {
        start = syntax.partner(start - 1);
    }
    let colon = syntax.next_of(question + 1, &[":", ";"]);
    let end = syntax.next_of(colon + 1, &[";", ",", ":", "{"]);
    let order = "The value for false comes first, then the value for true, then the condition";
    let parts = [colon + 1..end, question + 1..colon, start..question];
    if syntax.at(colon) != ":" || parts.iter().any(Run::is_empty) {
        let message = format!("WGSL has no `a ? b : c`: write `select(c, b, a)`. {order}");
        return Some(syntax.error_at(question, &message));
    }
    let select = format!("select({})", parts.map(|part| syntax.source(part)).join(", "));
    let message = format!("WGSL has no `? :`: write `{}`. {order}", brief(&select));
    Some(syntax.error_at(question, &message).with_fix("Use select", [(syntax.span(start..end), select)]))
}

/// How tightly a binary operator binds in C, whose reading is what the author will have meant.
fn binding_in_c(operator: &str) -> Option<usize> {
    let levels: [&[&str]; 10] = [
        &["||"],
        &["&&"],
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", ">", "<=", ">="],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    levels.iter().position(|level| level.contains(&operator))
}

/// Whether WGSL's grammar lets `inner` be an operand of `outer` with no brackets.
fn may_nest(outer: &str, inner: &str) -> bool {
    let is_bitwise = |operator| matches!(operator, "&" | "|" | "^");
    let is_logical = |operator| matches!(operator, "&&" | "||");
    match outer {
        _ if is_bitwise(outer) || is_bitwise(inner) || is_logical(inner) => outer == inner,
        "<<" | ">>" => false,
        "==" | "!=" | "<" | ">" | "<=" | ">=" => binding_in_c(inner) >= binding_in_c("<<"),
        _ => true,
    }
}

/// naga gives these mixtures C's meaning, and browsers refuse them.
pub fn unbracketed(syntax: &Syntax) -> Option<Diagnostic> {
    // For each open bracket, where its present expression starts and the operators in it.
    let mut levels = vec![(0, Vec::new())];
    for index in 0..=syntax.code.len() {
        let text = syntax.at(index);
        let is_angle = syntax.is(index, Kind::Angle);
        if matches!(text, "(" | "[") {
            levels.push((index + 1, Vec::new()));
        } else if matches!(text, ")" | "]" | "") || separates(syntax, index) {
            let (start, operators) = levels.pop()?;
            if let Some(found) = first_clash(syntax, start..index, &operators) {
                return Some(found);
            }
            levels.extend((levels.is_empty() || !matches!(text, ")" | "]")).then(|| (index + 1, Vec::new())));
        } else if !is_angle && binding_in_c(text).is_some() && syntax.ends_value(index.wrapping_sub(1)) {
            levels.last_mut()?.1.push(index);
        }
    }
    None
}

/// Splits at the loosest operator, as C would, and looks at the loosest on each side of it.
fn first_clash(syntax: &Syntax, run: Run, operators: &[usize]) -> Option<Diagnostic> {
    let loosest =
        |operators: &[usize]| (0..operators.len()).rev().min_by_key(|&index| binding_in_c(syntax.at(operators[index])));
    let mut pending = vec![(run, operators)];
    while let Some((run, operators)) = pending.pop() {
        let Some(split) = loosest(operators) else { continue };
        let at = operators[split];
        for (side, within) in [(run.start..at, &operators[..split]), (at + 1..run.end, &operators[split + 1..])] {
            let Some(inner) = loosest(within).map(|index| syntax.at(within[index])) else { continue };
            if !may_nest(syntax.at(at), inner) {
                return Some(clash(syntax, run, at, side, inner));
            }
            pending.push((side, within));
        }
    }
    None
}

fn clash(syntax: &Syntax, run: Run, at: usize, side: Run, inner: &str) -> Diagnostic {
    let outer = syntax.at(at);
    let compares = |operator| (binding_in_c("==")..binding_in_c("<<")).contains(&binding_in_c(operator));
    if compares(outer) && compares(inner) {
        let hint = "To test a range, write `a < x && x < b`";
        return syntax.error_at(at, &format!("`{inner}` and `{outer}` need parentheses between them. {hint}"));
    }
    // In C `a & 1 == 0` compares first, which nobody means.
    let side = match compares(inner) && matches!(outer, "&" | "|" | "^") && side.start > at {
        true => run.start..syntax.outermost(side.clone()).find(|&index| syntax.at(index) == inner).unwrap_or(side.end),
        false => side,
    };
    let (whole, side) = (syntax.span(run), syntax.span(side));
    let text = syntax.text;
    let mended = format!("{}({}){}", &text[whole.start..side.start], &text[side.clone()], &text[side.end..whole.end]);
    let message = format!("WGSL needs parentheses to mix `{inner}` with `{outer}`: write `{}`", brief(&mended));
    syntax.error_at(at, &message).with_fix("Add parentheses", [(whole, mended)])
}
