//! Knows the mistakes that people make, and says what to write instead.
//!
//! Each rule looks at tokens, never at a compiler's words. Most run only on a file that has been
//! refused, so a rule that is wrong can spoil a message but not a verdict.

mod brackets;
mod characters;
mod declarations;
mod foreign;
mod grammar;
mod names;
mod operators;
mod other_shaders;
mod statements;
mod warnings;

pub use names::{KEYWORDS, hook_signature};
pub use operators::unbracketed as stricter;
pub use warnings::warnings;

use crate::Diagnostic;
use crate::syntax::{Run, Syntax};

/// A better account of why a file could not even be outlined.
pub fn on_reading(syntax: &Syntax, refusal: Diagnostic) -> Diagnostic {
    not_wgsl(syntax).or_else(|| brackets::misplaced_brace(syntax, &refusal)).unwrap_or(refusal)
}

fn not_wgsl(syntax: &Syntax) -> Option<Diagnostic> {
    other_shaders::whole_shader(syntax).or_else(|| characters::typographic(syntax))
}

/// A better account of what naga refused.
pub fn on_compiling(syntax: &Syntax, refusal: Diagnostic) -> Diagnostic {
    let statements = syntax.statements();
    let habits = [
        grammar::slip(syntax),
        declarations::declaration(syntax),
        foreign::name(syntax),
        operators::ternary(syntax),
        stricter(syntax),
        statements::missing_braces(syntax),
        names::reserved(syntax),
        names::clash(syntax),
        hook_signature(syntax),
        statements.iter().find_map(|statement| statements::bad_assignment(syntax, statement.clone())),
    ];
    let first_habit = habits.into_iter().flatten().min_by_key(|found| found.span.start);
    let mismatch = || {
        // naga may point anywhere in the function, such as at the `let` that a wrong argument came from.
        let function = syntax.function_at(syntax.code.partition_point(|token| token.start < refusal.span.start));
        let is_near = |statement: &&Run| function.is_none_or(|function| function.value.contains(&statement.start));
        syntax.mismatch(&statements.iter().filter(is_near).cloned().collect::<Vec<_>>())
    };
    not_wgsl(syntax)
        .or(first_habit)
        .or_else(|| names::misspelt(syntax, &refusal))
        .or_else(|| statements::missing_semicolon(syntax, &refusal))
        .or_else(mismatch)
        .unwrap_or(refusal)
}
