//! Keeps every loop within a budget, so that a forgotten increment cannot hang the GPU.
//!
//! A guard at the top of each loop counts turns. That alone would still spend the whole budget on
//! every pixel, so a loop that is known to run away is cut much shorter.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::limits::LOOP_BUDGET;
use crate::outline::Outline;
use crate::param::parse_number;
use crate::syntax::{Element, Run, Sort, Syntax, Type};
use crate::{Diagnostic, Technique};

/// Where a loop that runs away is stopped.
const CUT_SHORT: u32 = 64;
/// Loops that plainly take no more turns than this go unguarded, so that drivers can unroll them.
const PLAINLY_SHORT: f64 = 1200.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loop {
    /// From its keyword to its body.
    heading: Range<usize>,
    /// With its braces.
    body: Range<usize>,
    /// What its function returns, if only `return` leaves it. The guard gives it another way out.
    fallback: Option<String>,
    /// Why it is known to run away.
    runaway: Option<String>,
}

impl Technique {
    /// Whether it has loops that only running them can vouch for.
    pub fn has_guarded_loops(&self) -> bool {
        !self.loops.is_empty()
    }

    /// A copy with a loop cut short. `number` is what the trial reports, from 1.
    pub fn with_runaway(&self, number: usize) -> Option<Technique> {
        let mut cut = self.clone();
        let found = cut.loops.get_mut(number.checked_sub(1)?).filter(|found| found.runaway.is_none())?;
        found.runaway =
            Some(format!("this loop ran past the budget of {LOOP_BUDGET} turns. Does its counter reach its end?"));
        Some(cut)
    }

    /// A notice for each loop that is cut short.
    pub fn runaways(&self) -> impl Iterator<Item = Diagnostic> {
        self.loops.iter().filter_map(|found| {
            let message = format!("{} It is stopped after {CUT_SHORT} turns", found.runaway.as_ref()?);
            Some(Diagnostic::new(found.heading.clone(), message))
        })
    }

    /// The code to add at each offset.
    pub(crate) fn loop_guards(&self) -> impl Iterator<Item = (usize, String)> {
        (1..).zip(&self.loops).flat_map(|(number, found): (u32, _)| {
            let (since, limit) =
                (format!("engine_loop_{number}"), if found.runaway.is_some() { CUT_SHORT } else { LOOP_BUDGET });
            let fallback =
                |ty| (found.body.end, format!(" {{ var engine_loop_result: {ty}; return engine_loop_result; }}"));
            [
                Some((found.heading.start, format!("let {since} = engine_loop_turns; "))),
                Some((
                    found.body.start + 1,
                    format!(" if engine_loop_ends({number}u, {since}, {limit}u) {{ break; }}"),
                )),
                found.fallback.as_ref().map(fallback),
            ]
            .into_iter()
            .flatten()
        })
    }
}

/// The loops that need guards: all of a file's, or none.
pub fn find(syntax: &Syntax, outline: &Outline) -> Result<Vec<Loop>, Diagnostic> {
    if let Some(token) = syntax.code.iter().find(|token| token.text.starts_with("engine_loop_")) {
        return Err(Diagnostic::new(token.span(), "names that start with `engine_loop_` are the engine's"));
    }
    let statements = syntax.statements();
    let assigned: Vec<usize> =
        statements.into_iter().filter_map(|run| syntax.assignment_in(run.clone()).map(|_| run.start)).collect();
    let (mut loops, mut turns) = (Vec::new(), 1.0);
    for keyword in (0..syntax.code.len()).filter(|&index| matches!(syntax.at(index), "for" | "while" | "loop")) {
        let open = syntax.next_of(keyword + 1, &["{", ";"]);
        let Some(function) = syntax
            .function_at(keyword)
            .filter(|_| syntax.at(open) == "{" && matches!(syntax.before(keyword), ";" | "{" | "}"))
        else {
            continue;
        };
        let shape = Shape { syntax, keyword, body: open..syntax.partner(open) + 1, assigned: &assigned };
        turns *= shape.turns().unwrap_or(f64::INFINITY).max(1.0);
        let result =
            syntax.code[function.written_type.clone()].iter().map(|token| outline.spell(token)).collect::<String>();
        loops.push(Loop {
            heading: syntax.span(keyword..open),
            body: syntax.span(shape.body.clone()),
            fallback: Some(result)
                .filter(|result| !result.is_empty() && shape.is_unconditional() && shape.breaks().next().is_none()),
            runaway: shape.never_ends(),
        });
    }
    Ok(if turns > PLAINLY_SHORT { loops } else { Vec::new() })
}

/// One loop, as far as reading it can tell.
struct Shape<'s, 'a> {
    syntax: &'s Syntax<'a>,
    keyword: usize,
    body: Run,
    /// Where each assignment in the file starts.
    assigned: &'s [usize],
}

impl Shape<'_, '_> {
    fn condition(&self) -> Run {
        match self.syntax.at(self.keyword) {
            "for" => self.syntax.list(self.keyword + 1, ";").get(1).cloned().unwrap_or(0..0),
            "loop" if self.opens_with_its_exit() => {
                self.body.start + 2..self.syntax.next_of(self.body.start + 2, &["{"])
            }
            _ => self.keyword + 1..self.body.start,
        }
    }

    /// As in `loop { if i >= 4 { break; } ... }`.
    fn opens_with_its_exit(&self) -> bool {
        let open = self.syntax.next_of(self.body.start + 1, &["{", ";"]);
        self.syntax.at(self.keyword) == "loop"
            && self.syntax.at(self.body.start + 1) == "if"
            && self.syntax.at(open + 1) == "break"
    }

    fn is_unconditional(&self) -> bool {
        matches!(self.syntax.source(self.condition()), "" | "true" | "(true)")
    }

    /// Whether anything in a run may change a variable.
    fn changes(&self, name: &str, run: Run) -> bool {
        let is_written = |index: usize| self.assigned.binary_search(&index).is_ok() || self.syntax.before(index) == "&";
        run.into_iter().any(|index| self.syntax.at(index) == name && is_written(index))
    }

    /// The places of its own `break`s.
    fn breaks(&self) -> impl Iterator<Item = usize> {
        let after = |&index: &usize| {
            let is_inner = matches!(self.syntax.at(index), "for" | "while" | "loop" | "switch");
            Some(if is_inner { self.syntax.partner(self.syntax.next_of(index, &["{"])).max(index) } else { index } + 1)
        };
        let own = std::iter::successors(Some(self.body.start), after).take_while(|index| *index < self.body.end);
        own.filter(|&index| self.syntax.at(index) == "break")
    }

    /// A number, or a constant that is one.
    fn number(&self, run: Run) -> Option<f64> {
        let is_negative = self.syntax.at(run.start) == "-";
        let last = Some(run.start + usize::from(is_negative)).filter(|last| last + 1 == run.end)?;
        let constant =
            self.syntax.own(self.syntax.at(last), last).filter(|symbol| matches!(symbol.sort, Sort::Const | Sort::Let));
        let number =
            parse_number(self.syntax.source(constant.map_or(last..run.end, |constant| constant.value.clone()))).ok()?;
        Some(if is_negative { -number } else { number })
    }

    /// For `for (...; i < end; i += step)` where nothing else changes `i`: its name and its step.
    fn counter(&self) -> Option<(&str, f64)> {
        let (syntax, condition) = (self.syntax, self.condition());
        let update = syntax.list(self.keyword + 1, ";").get(2).cloned().filter(|_| syntax.at(self.keyword) == "for")?;
        let name = Some(syntax.at(update.start))
            .filter(|&name| name == syntax.at(condition.start) && !self.changes(name, self.body.clone()))?;
        let step = match syntax.at(update.start + 1) {
            "++" => 1.0,
            "--" => -1.0,
            "+=" => self.number(update.start + 2..update.end)?,
            "-=" => -self.number(update.start + 2..update.end)?,
            _ => return None,
        };
        Some((name, step))
    }

    /// At most how many turns it takes, if it counts up between plain numbers.
    fn turns(&self) -> Option<f64> {
        let ((name, step), condition) = (self.counter()?, self.condition());
        let counter = self.syntax.own(name, condition.start).filter(|counter| counter.at > self.keyword)?;
        let (first, end) = (self.number(counter.value.clone())?, self.number(condition.start + 2..condition.end)?);
        // Far from 0, a small step is lost in a float's rounding.
        let counts_up = matches!(self.syntax.at(condition.start + 1), "<" | "<=")
            && step >= 0.01
            && first.abs().max(end.abs()) < 1e4;
        counts_up.then(|| ((end - first) / step).floor() + 1.0)
    }

    fn never_ends(&self) -> Option<String> {
        let (syntax, condition) = (self.syntax, self.condition());
        if self.breaks().count() > usize::from(self.opens_with_its_exit())
            || self.body.clone().any(|index| syntax.at(index) == "return")
        {
            return None;
        }
        let past_budget =
            |cause: String| Some(format!("this loop would run past the budget of {LOOP_BUDGET} turns: {cause}."));
        if let Some((name, step)) = self.counter().filter(|_| self.number(condition.start + 2..condition.end).is_some())
        {
            let is_unsigned = syntax
                .own(name, condition.start)
                .is_some_and(|counter| counter.ty == Some(Type::Numbers(Element::U32, 1)));
            let is_wrong_way = match syntax.at(condition.start + 1) {
                ">=" if is_unsigned && self.number(condition.start + 2..condition.end) == Some(0.0) => true,
                // Below 0 it wraps round, which ends it.
                "<" | "<=" if is_unsigned && step < 0.0 => false,
                "<" | "<=" => step <= 0.0,
                ">" | ">=" => step >= 0.0,
                _ => false,
            };
            return past_budget(format!("`{name}` never reaches its end")).filter(|_| is_wrong_way);
        }
        let used: Vec<_> = condition
            .clone()
            .filter(|&index| syntax.before(index) != ".")
            .filter_map(|index| syntax.own(syntax.at(index), index))
            .collect();
        let may_change = used.iter().any(|symbol| {
            let is_shared = symbol.sort == Sort::Function || symbol.sort == Sort::Var && symbol.owner.is_none();
            let is_pointed_to =
                (symbol.at..self.keyword).any(|index| syntax.at(index) == symbol.name && syntax.before(index) == "&");
            is_shared
                || is_pointed_to
                || matches!(symbol.ty, Some(Type::Pointer(_)))
                || self.changes(symbol.name, condition.end.max(self.keyword)..self.body.end)
        });
        match used.iter().find(|symbol| symbol.sort == Sort::Var) {
            _ if may_change || syntax.source(condition.clone()).contains("false") => None,
            Some(counter) => past_budget(format!("nothing in it changes `{}`", counter.name)),
            None if self.opens_with_its_exit() => None,
            None => past_budget("nothing in it can end it".to_owned()),
        }
    }
}
