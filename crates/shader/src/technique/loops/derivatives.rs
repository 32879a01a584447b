//! Finds the loops that take derivatives, so that the linker can unroll them.
//!
//! On Windows, WebGL2 gives 0 for a derivative inside any loop that has a `break`, and naga writes every loop with one.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::shapes;
use crate::Diagnostic;
use crate::syntax::{PRELUDE, Run, Syntax};

/// The most tokens that a loop may grow to, counting the unrolled loops round it.
const MOST_TOKENS: f64 = 8000.0;

/// A `for` loop's parts, as bytes of its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unrolled {
    pub whole: Range<usize>,
    pub start: Range<usize>,
    pub test: Range<usize>,
    pub step: Range<usize>,
    /// Without its closing brace.
    pub body: Range<usize>,
    /// At most.
    pub turns: usize,
}

static IN_PRELUDE: LazyLock<BTreeSet<&str>> = LazyLock::new(|| functions_with_derivatives(&PRELUDE, BTreeSet::new()));

/// The loops to unroll, outermost first, and a warning for each that cannot be.
pub fn with_derivatives(syntax: &Syntax) -> (Vec<Unrolled>, Vec<Diagnostic>) {
    let mut unrolled = Vec::<Unrolled>::new();
    let mut warnings = Vec::new();
    let functions = std::cell::LazyCell::new(|| functions_with_derivatives(syntax, IN_PRELUDE.clone()));
    for shape in shapes(syntax, &syntax.assigned()) {
        let Some(call) = first_derivative(syntax, shape.keyword..shape.body.end, &functions) else { continue };
        let whole = syntax.span(shape.keyword..shape.body.end);
        let around = unrolled.iter().filter(|outer| outer.whole.contains(&whole.start));
        let tokens = around.map(|outer| outer.turns as f64).product::<f64>() * (shape.body.end - shape.keyword) as f64;
        let jumps = shape.breaks().next().is_some() || shape.body.clone().any(|index| syntax.at(index) == "continue");
        let Some(turns) = shape.turns().filter(|turns| !jumps && turns * tokens <= MOST_TOKENS) else {
            let message = format!(
                "on Windows, WebGL2 gives 0 for the derivatives that `{}` takes in this loop. Call it outside the \
                 loop, or use a short `for` between plain numbers, with no `break` or `continue`",
                syntax.at(call)
            );
            warnings.push(syntax.error_at(call, &message));
            continue;
        };
        let open = shape.keyword + 1;
        let first = syntax.next_of(open + 1, &[";"]);
        let second = syntax.next_of(first + 1, &[";"]);
        let between = |before: usize, after: usize| syntax.code[before].end()..syntax.code[after].start;
        unrolled.push(Unrolled {
            start: between(open, first),
            test: between(first, second),
            step: between(second, syntax.partner(open)),
            body: syntax.code[shape.body.start].start..whole.end - 1,
            turns: (turns as usize).max(1),
            whole,
        });
    }
    (unrolled, warnings)
}

/// Adds to `known` the file's functions that take a derivative, however indirectly.
fn functions_with_derivatives<'a>(syntax: &Syntax<'a>, mut known: BTreeSet<&'a str>) -> BTreeSet<&'a str> {
    known.retain(|name| syntax.own(name, 0).is_none());
    loop {
        let count = known.len();
        for function in syntax.functions() {
            if !known.contains(function.name) && first_derivative(syntax, function.value.clone(), &known).is_some() {
                known.insert(function.name);
            }
        }
        if known.len() == count {
            return known;
        }
    }
}

fn first_derivative(syntax: &Syntax, run: Run, functions: &BTreeSet<&str>) -> Option<usize> {
    run.filter(|&index| syntax.at(index + 1) == "(").find(|&index| {
        let name = syntax.at(index);
        let stem = name.trim_end_matches("Coarse").trim_end_matches("Fine");
        matches!(stem, "dpdx" | "dpdy" | "fwidth") || functions.contains(name)
    })
}
