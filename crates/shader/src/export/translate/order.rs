//! Splits up a statement whose result depends on its order of evaluation.
//!
//! WGSL works from left to right. GLSL and HLSL promise no order, so each step gets a `let` of its own.

use std::collections::BTreeSet;

use super::{Language, Untranslatable};
use crate::syntax::{Run, Sort, Symbol, Syntax};
use crate::text::lexer::Kind;
use crate::{Edit, apply_edits};

/// Edits to WGSL. Where a statement cannot be split, as in a loop's heading, there is no translation.
pub fn edits(syntax: &Syntax, language: Language) -> Result<Vec<Edit>, Untranslatable> {
    let mut orderer = Orderer::new(syntax);
    if let Some(skipped) = orderer.skipped_change().filter(|_| language == Language::Hlsl) {
        let code = crate::export::one_line(syntax.source(skipped));
        return Err(Untranslatable(format!("HLSL would run `{code}` even where WGSL skips it")));
    }
    let statements = if orderer.changing.is_empty() { Vec::new() } else { syntax.statements() };
    let bodies = statements.into_iter().filter(|run| syntax.function_at(run.start).is_some());
    bodies.filter_map(|statement| orderer.split(statement).transpose()).collect()
}

/// Symbols go by the places of their names.
struct Orderer<'s, 'a> {
    syntax: &'s Syntax<'a>,
    /// The variables that a call could change, and the functions that read or change one.
    unsteady: BTreeSet<usize>,
    /// The functions that could change a variable of their caller's.
    changing: BTreeSet<usize>,
    steps: String,
    step_count: usize,
}

impl<'s, 'a> Orderer<'s, 'a> {
    fn new(syntax: &'s Syntax<'a>) -> Self {
        let mut orderer =
            Self { syntax, unsteady: BTreeSet::new(), changing: BTreeSet::new(), steps: String::new(), step_count: 0 };
        let lent = (0..syntax.code.len()).filter(|&index| syntax.is(index, Kind::Name) && syntax.is_lent(index));
        for (index, is_lent) in lent.map(|it| (it, true)).chain(syntax.assigned().into_iter().map(|it| (it, false))) {
            let Some(variable) = orderer.named_at(index).filter(|symbol| symbol.sort == Sort::Var) else { continue };
            let is_shared = variable.owner.is_none();
            orderer.unsteady.extend((is_lent || is_shared).then_some(variable.at));
            orderer.changing.extend(syntax.function_at(index).filter(|_| is_shared).map(|function| function.at));
        }
        // An export declares each function after all that it uses, so one pass finds them all.
        for function in syntax.functions() {
            let named: Vec<&Symbol> = function.value.clone().filter_map(|index| orderer.named_at(index)).collect();
            let unsteady = || named.iter().filter(|symbol| orderer.unsteady.contains(&symbol.at));
            let calls_changing = unsteady().any(|called| orderer.changing.contains(&called.at));
            let reads_shared = unsteady().any(|symbol| symbol.owner.is_none());
            if calls_changing || syntax.parts_of(function).any(Symbol::is_pointer) {
                orderer.changing.insert(function.at);
            }
            if orderer.changing.contains(&function.at) || reads_shared {
                orderer.unsteady.insert(function.at);
            }
        }
        orderer
    }

    fn named_at(&self, index: usize) -> Option<&'s Symbol<'a>> {
        self.syntax.named_at(index).filter(|_| self.syntax.declared_at(index).is_none())
    }

    /// The call or the read that starts at a place, if its result depends on when it is made.
    fn unsteady_at(&self, index: usize) -> Option<Run> {
        let syntax = self.syntax;
        let is_unsteady = match self.named_at(index) {
            Some(pointer) if pointer.is_pointer() => matches!(syntax.at(index + 1), "." | "["),
            Some(symbol) => self.unsteady.contains(&symbol.at),
            None => syntax.at(index) == "*" && !syntax.ends_value(index - 1),
        };
        (is_unsteady && !syntax.is_lent(index)).then(|| index..syntax.end_of_value(index))
    }

    fn depends_on_order(&self, run: Run) -> bool {
        let all: Vec<Run> = run.clone().filter_map(|index| self.unsteady_at(index)).collect();
        // A pointer becomes an `inout` argument. FXC copies that in before it works out the arguments after it.
        let is_pointer =
            |&index: &usize| self.named_at(index).is_some_and(|it| it.is_pointer() || self.syntax.is_lent(index));
        let pointers: Vec<Run> = run.filter(is_pointer).map(|index| index..index + 1).collect();
        let changes = |run: &Run| self.named_at(run.start).is_some_and(|symbol| self.changing.contains(&symbol.at));
        let is_unordered = |first: &Run, second: &Run| {
            first.end <= second.start
                && (changes(first) || changes(second))
                && !(first.end..second.start).any(|index| self.short_circuits(index))
        };
        all.iter().chain(&pointers).any(|first| all.iter().any(|second| is_unordered(first, second)))
    }

    fn short_circuits(&self, index: usize) -> bool {
        matches!(self.syntax.at(index), "&&" | "||")
    }

    /// A call that changes something, to the right of `&&` or `||`. HLSL before 2021 always works out both sides.
    fn skipped_change(&self) -> Option<Run> {
        let syntax = self.syntax;
        let discards = |function: &Symbol| function.value.clone().any(|index| syntax.at(index) == "discard");
        let changes = |it: &Symbol| it.sort == Sort::Function && (self.changing.contains(&it.at) || discards(it));
        let operators = (0..syntax.code.len()).filter(|&index| self.short_circuits(index));
        let mut skipped = operators.flat_map(|index| index + 1..syntax.next_of(index + 1, &[",", ";", "{"]));
        skipped.find(|&index| self.named_at(index).is_some_and(changes)).map(|index| index..syntax.end_of_value(index))
    }

    fn split(&mut self, statement: Run) -> Result<Option<Edit>, Untranslatable> {
        let syntax = self.syntax;
        let operator = syntax.assignment_in(statement.clone()).filter(|&at| at + 1 < statement.end);
        let compound = operator.filter(|&at| syntax.at(at) != "=");
        // What is assigned to is not read, and a call that is the whole statement comes last anyway.
        let first_name = statement.clone().find(|&index| syntax.is(index, Kind::Name)).unwrap_or(statement.start);
        let rest = first_name + 1..statement.end;
        if !self.depends_on_order(if compound.is_some() { statement.clone() } else { rest.clone() }) {
            return Ok(None);
        }
        let is_in_heading = syntax.at(syntax.next_of(statement.end, &[])) == ")";
        let runs_once = !is_in_heading && !matches!(syntax.at(statement.start), "while" | "else" | "break");
        if !runs_once || statement.clone().any(|index| self.short_circuits(index)) {
            let code = crate::export::one_line(syntax.source(statement));
            return Err(Untranslatable(format!("only WGSL says in which order `{code}` is worked out")));
        }
        let text = match compound {
            None => self.stepped(statement.clone(), rest.start),
            Some(at) => {
                let target = self.stepped(statement.start..at, rest.start);
                let before = self.step(statement.start, &target);
                let value = self.stepped(at + 1..statement.end, at + 1);
                format!("{target} = {before} {} ({value})", syntax.at(at).trim_end_matches('='))
            }
        };
        Ok(Some((syntax.span(statement), std::mem::take(&mut self.steps) + &text)))
    }

    /// The text of a run, with each unsteady value from a place on moved into a step.
    fn stepped(&mut self, run: Run, mut index: usize) -> String {
        let offset = self.syntax.span(run.clone()).start;
        let mut edits = Vec::new();
        while index < run.end {
            let Some(value) = self.unsteady_at(index) else {
                index += 1;
                continue;
            };
            let past_name = index + 1 + usize::from(self.syntax.at(index) == "*");
            let text = self.stepped(value.clone(), past_name);
            let span = self.syntax.span(value.clone());
            edits.push((span.start - offset..span.end - offset, self.step(index, &text)));
            index = value.end;
        }
        apply_edits(self.syntax.source(run), &edits)
    }

    /// Returns the name that holds the value.
    fn step(&mut self, index: usize, value: &str) -> String {
        self.step_count += 1;
        let name = format!("scumble_step_{}", self.step_count);
        self.steps += &format!("let {name} = {value};\n{}", self.syntax.indent_at(index));
        name
    }
}
