//! What reading one loop can tell: how many turns it takes, or that it never ends.

use crate::syntax::{Element, Run, Sort, Syntax, Type};
use crate::technique::limits::LOOP_BUDGET;
use crate::technique::param::parse_number;

pub struct LoopShape<'s, 'a> {
    pub syntax: &'s Syntax<'a>,
    pub keyword: usize,
    pub body: Run,
    /// The place of the variable that each assignment in the file changes.
    pub assigned: &'s [usize],
}

impl LoopShape<'_, '_> {
    fn condition(&self) -> Run {
        let past_if = self.body.start + 2;
        match self.syntax.at(self.keyword) {
            "for" => self.syntax.list(self.keyword + 1, ";").get(1).cloned().unwrap_or(0..0),
            "loop" if self.opens_with_its_exit() => past_if..self.syntax.next_of(past_if, &["{"]),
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

    pub fn is_unconditional(&self) -> bool {
        matches!(self.syntax.source(self.condition()), "" | "true" | "(true)")
    }

    /// Whether anything in a run may change a variable.
    fn changes(&self, name: &str, run: Run) -> bool {
        let is_written = |index: usize| self.assigned.binary_search(&index).is_ok() || self.syntax.is_lent(index);
        run.into_iter().any(|index| self.syntax.at(index) == name && is_written(index))
    }

    /// The places of its own `break`s.
    pub fn breaks(&self) -> impl Iterator<Item = usize> {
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
        let named = self.syntax.own(self.syntax.at(last), last);
        let constant = named.filter(|symbol| matches!(symbol.sort, Sort::Const | Sort::Let));
        let number = parse_number(self.syntax.source(constant.map_or(last..run.end, |it| it.value.clone()))).ok()?;
        Some(if is_negative { -number } else { number })
    }

    /// For `for (...; i < end; i += step)` where nothing else changes `i`: its name and its step.
    fn counter(&self) -> Option<(&str, f64)> {
        let syntax = self.syntax;
        let update = syntax.list(self.keyword + 1, ";").get(2).cloned().filter(|_| syntax.at(self.keyword) == "for")?;
        let tested = syntax.at(self.condition().start);
        let name = Some(syntax.at(update.start)).filter(|&it| it == tested && !self.changes(it, self.body.clone()))?;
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
    pub fn turns(&self) -> Option<f64> {
        let (name, step) = self.counter()?;
        let condition = self.condition();
        let counter = self.syntax.own(name, condition.start).filter(|counter| counter.at > self.keyword)?;
        let first = self.number(counter.value.clone())?;
        let end = self.number(condition.start + 2..condition.end)?;
        let counts_up = matches!(self.syntax.at(condition.start + 1), "<" | "<=") && step >= 0.01;
        // Far from 0, a small step is lost in a float's rounding.
        (counts_up && first.abs().max(end.abs()) < 1e4).then(|| ((end - first) / step).floor() + 1.0)
    }

    pub fn never_ends(&self) -> Option<String> {
        let syntax = self.syntax;
        let condition = self.condition();
        let returns = self.body.clone().any(|index| syntax.at(index) == "return");
        if returns || self.breaks().count() > usize::from(self.opens_with_its_exit()) {
            return None;
        }
        let past_budget =
            |cause: String| Some(format!("this loop would run past the budget of {LOOP_BUDGET} turns: {cause}."));
        let end = self.number(condition.start + 2..condition.end);
        if let Some((name, step)) = end.and_then(|_| self.counter()) {
            let counter = syntax.own(name, condition.start);
            let is_unsigned = counter.is_some_and(|counter| counter.ty == Some(Type::Numbers(Element::U32, 1)));
            let is_wrong_way = match syntax.at(condition.start + 1) {
                ">=" if is_unsigned && end == Some(0.0) => true,
                // Below 0 it wraps round, which ends it.
                "<" | "<=" if is_unsigned && step < 0.0 => false,
                "<" | "<=" => step <= 0.0,
                ">" | ">=" => step >= 0.0,
                _ => false,
            };
            return past_budget(format!("`{name}` never reaches its end")).filter(|_| is_wrong_way);
        }
        let used: Vec<_> = condition.clone().filter_map(|index| syntax.named_at(index)).collect();
        let may_change = used.iter().any(|symbol| {
            let is_shared = symbol.sort == Sort::Function || symbol.sort == Sort::Var && symbol.owner.is_none();
            let is_lent = (symbol.at..self.keyword).any(|at| syntax.at(at) == symbol.name && syntax.is_lent(at));
            let rest_of_loop = condition.end.max(self.keyword)..self.body.end;
            is_shared || is_lent || symbol.is_pointer() || self.changes(symbol.name, rest_of_loop)
        });
        match used.iter().find(|symbol| symbol.sort == Sort::Var) {
            _ if may_change || syntax.source(condition.clone()).contains("false") => None,
            Some(counter) => past_budget(format!("nothing in it changes `{}`", counter.name)),
            None if self.opens_with_its_exit() => None,
            None => past_budget("nothing in it can end it".to_owned()),
        }
    }
}
