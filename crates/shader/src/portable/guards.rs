//! Guards the operations that WGSL defines for every input, and that GLSL leaves to the driver.

use std::collections::BTreeSet;

use super::insert;
use crate::Edit;
use crate::syntax::{Element, Run, Syntax, Type};
use crate::text::lexer::Kind;

#[derive(Clone, Copy)]
enum Guard {
    Divisor,
    Shift,
    Unsigned,
    Signed,
}

impl Guard {
    /// The name, comment and result of the function that makes an operand `x` of a type safe.
    fn helper(self, ty: &Type) -> (&'static str, &'static str, String) {
        // These are the largest floats that the whole number types hold.
        let clamped = |least: &str, most: &str| format!("clamp(x, {ty}({least}), {ty}({most}))");
        match self {
            Guard::Divisor => {
                ("divisor", "In WGSL, dividing by 0 is dividing by 1.", format!("x + {ty}(x == {ty}(0))"))
            }
            Guard::Shift => ("shift", "In WGSL, a shift wraps at 32.", format!("x & {ty}(31)")),
            Guard::Unsigned => ("uint_range", "WGSL clamps what it converts.", clamped("0.0", "4294967040.0")),
            Guard::Signed => ("int_range", "WGSL clamps what it converts.", clamped("-2147483648.0", "2147483520.0")),
        }
    }

    fn takes(self, element: Element) -> bool {
        match self {
            Guard::Divisor => matches!(element, Element::I32 | Element::U32),
            Guard::Shift => element == Element::U32,
            Guard::Unsigned | Guard::Signed => element == Element::F32,
        }
    }
}

/// Wraps each operand that needs it in a call, and returns the functions that are called.
pub fn add(syntax: &Syntax, prefix: &str, edits: &mut Vec<Edit>) -> String {
    let mut helpers = BTreeSet::new();
    for (guard, operand) in (0..syntax.code.len()).filter_map(|index| guarded_operand(syntax, index)) {
        let ty = syntax.type_of(operand.clone()).filter(|ty| ty.numbers().is_some_and(|(it, _)| guard.takes(it)));
        // The compiler works a constant out itself, and refuses a bad one.
        let Some(ty) = ty.filter(|_| !syntax.is_constant(operand.clone())) else { continue };
        let (job, comment, result) = guard.helper(&ty);
        let name = format!("{prefix}{job}_{ty}");
        let span = syntax.span(operand);
        edits.extend([insert(span.start, format!("{name}(")), insert(span.end, ")")]);
        helpers.insert(format!("// {comment}\nfn {name}(x: {ty}) -> {ty} {{\n    return {result};\n}}\n\n"));
    }
    helpers.into_iter().collect()
}

/// If a token is an operator or a conversion that may need a guard, the operand that would get it.
fn guarded_operand(syntax: &Syntax, index: usize) -> Option<(Guard, Run)> {
    let next_value = || index + 1..syntax.end_of_value(index + 1);
    let rest_of_statement = || index + 1..syntax.next_of(index + 1, &[";"]);
    match syntax.at(index) {
        "/" | "%" => Some((Guard::Divisor, next_value())),
        "/=" | "%=" => Some((Guard::Divisor, rest_of_statement())),
        "<<" | ">>" => Some((Guard::Shift, next_value())),
        "<<=" | ">>=" => Some((Guard::Shift, rest_of_statement())),
        _ if syntax.is(index, Kind::Name) => {
            let open = syntax.past_type_arguments(index);
            let guard = match syntax.type_written(Some(index..open).filter(|_| syntax.at(open) == "(")?)? {
                Type::Numbers(Element::U32, _) => Guard::Unsigned,
                Type::Numbers(Element::I32, _) => Guard::Signed,
                _ => return None,
            };
            let [argument] = syntax.list(open, ",").try_into().ok()?;
            Some((guard, argument))
        }
        _ => None,
    }
}
