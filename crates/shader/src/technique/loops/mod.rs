//! Keeps every loop within a budget, so that a forgotten increment cannot hang the GPU.
//!
//! A guard at the top of each loop counts turns. That alone would still spend the whole budget on
//! every pixel, so a loop that is known to run away is cut much shorter.

mod shape;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::limits::LOOP_BUDGET;
use super::outline::Outline;
use crate::syntax::{Element, Run, Syntax};
use crate::{Diagnostic, Hook, Probed, Technique};
use shape::LoopShape;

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
    /// The closing brace and result type of its function, if only `return` leaves the loop. The guard gives the loop
    /// another way out, so the function needs a `return` at its end.
    fallback: Option<(usize, String)>,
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

    /// Copies that record the number of the loop at which the budget runs out, one for each pass that a probe can see.
    pub fn with_loop_watches(&self) -> Vec<Technique> {
        let record = |(number, found): (u32, &Loop)| {
            let test = "engine_loop_turns == engine_loop_budget";
            (found.body.start + 1, format!(" if {test} {{ engine_probe_record(vec4u({number}u)); }}"))
        };
        let code: Vec<_> = (1..).zip(&self.loops).map(record).collect();
        let on_objects = [Hook::Surface, Hook::Light, Hook::Shade].into_iter().find(|hook| self.hooks.contains(hook));
        let others = [Hook::Screen, Hook::Simulate].into_iter().filter(|hook| self.hooks.contains(hook));
        let passes: BTreeSet<_> = self.header.passes.iter().map(|pass| Some(pass.function.clone())).collect();
        let moves_vertices = self.hooks.contains(&Hook::Vertex) || self.hooks.contains(&Hook::Place);
        let hooks = moves_vertices.then_some(Hook::Vertex).into_iter().chain(on_objects).chain(others);
        let places = hooks.map(|hook| (hook, None)).chain(passes.into_iter().map(|pass| (Hook::Screen, pass)));
        let watch = |(hook, pass)| {
            let code = code.clone();
            Probed { hook, pass, part: String::new(), parts: Vec::new(), element: Element::U32, size: 1, code }
        };
        places.map(|place| Technique { probed: Some(watch(place)), ..self.clone() }).collect()
    }

    /// The warning for a number that a copy from [`Technique::with_loop_watches`] has recorded.
    pub fn spent_at(&self, number: usize) -> Option<Diagnostic> {
        let message = format!(
            "in parts of the picture this loop is cut off, because its hook's loops reach the budget of {LOOP_BUDGET} turns"
        );
        Some(Diagnostic::new(self.loops.get(number.checked_sub(1)?)?.heading.clone(), message))
    }

    /// The code to add at each offset.
    pub(crate) fn loop_guards(&self) -> Vec<(usize, String)> {
        let mut guards = Vec::new();
        for (number, found) in (1_u32..).zip(&self.loops) {
            let since = format!("engine_loop_{number}");
            let limit = if found.runaway.is_some() { CUT_SHORT } else { LOOP_BUDGET };
            let exit = format!(" if engine_loop_ends({number}u, {since}, {limit}u) {{ break; }}");
            guards.push((found.heading.start, format!("let {since} = engine_loop_turns; ")));
            guards.push((found.body.start + 1, exit));
            if let Some((end, ty)) = &found.fallback {
                guards.push((*end, format!(" {{ var engine_loop_result: {ty}; return engine_loop_result; }}")));
            }
        }
        guards
    }
}

/// Every loop of a file, in order.
fn shapes<'s, 'a>(syntax: &'s Syntax<'a>, assigned: &'s [usize]) -> impl Iterator<Item = LoopShape<'s, 'a>> {
    let keywords = (0..syntax.code.len()).filter(|&index| matches!(syntax.at(index), "for" | "while" | "loop"));
    keywords.map_while(move |keyword| {
        let open = (keyword..syntax.code.len()).find(|&index| syntax.at(index) == "{")?;
        Some(LoopShape { syntax, keyword, body: open..syntax.partner(open) + 1, assigned })
    })
}

/// The loops that need guards: all of a file's, or none.
pub fn find(syntax: &Syntax, outline: &Outline) -> Result<Vec<Loop>, Diagnostic> {
    if let Some(token) = syntax.code.iter().find(|token| token.text.starts_with("engine_loop_")) {
        return Err(Diagnostic::new(token.span(), "names that start with `engine_loop_` are the engine's"));
    }
    let (mut loops, mut counted) = (Vec::new(), Vec::new());
    for shape in shapes(syntax, &syntax.assigned()) {
        let keyword = shape.keyword;
        counted.push((keyword..shape.body.end, shape.turns().unwrap_or(f64::INFINITY).max(1.0)));
        let function = syntax.function_at(keyword);
        let result = function.iter().flat_map(|function| &syntax.code[function.written_type.clone()]);
        let result: String = result.map(|token| outline.spell(token)).collect();
        let has_no_exit = shape.is_unconditional() && shape.breaks().next().is_none();
        let function_end = function.map(|function| syntax.span(function.value.clone()).end - 1);
        loops.push(Loop {
            heading: syntax.span(keyword..shape.body.start),
            body: syntax.span(shape.body.clone()),
            fallback: function_end.filter(|_| !result.is_empty() && has_no_exit).map(|end| (end, result)),
            runaway: shape.never_ends(),
        });
    }
    Ok(if loops.is_empty() || is_plainly_short(syntax, &counted) { Vec::new() } else { loops })
}

/// Whether no call of any function can take more than [`PLAINLY_SHORT`] turns, counting those of what it calls.
/// Each loop comes as its tokens and its own turns.
fn is_plainly_short(syntax: &Syntax, loops: &[(Run, f64)]) -> bool {
    /// Calls that go deeper than this, or round in a circle, are not followed.
    const DEEPEST: usize = 16;
    if loops.iter().map(|(_, turns)| turns).sum::<f64>() > PLAINLY_SHORT {
        return false;
    }
    let repeats =
        |at: usize| loops.iter().filter(|(run, _)| run.contains(&at)).map(|(_, turns)| turns).product::<f64>();
    let mut turns_in = BTreeMap::<&str, f64>::new();
    // Each round adds the turns that are one call deeper.
    for _ in 0..DEEPEST {
        let own = loops.iter().map(|(run, _)| (run.start, 1.0));
        let calls = (0..syntax.code.len()).filter(|&at| syntax.before(at) != "fn" && syntax.at(at + 1) == "(");
        let mut deeper = BTreeMap::new();
        for (at, turns) in own.chain(calls.filter_map(|at| Some((at, *turns_in.get(syntax.at(at))?)))) {
            let total = deeper.entry(syntax.function_at(at).map_or("", |function| function.name)).or_default();
            *total += turns * repeats(at);
            if *total > PLAINLY_SHORT {
                return false;
            }
        }
        if std::mem::replace(&mut turns_in, deeper) == turns_in {
            return true;
        }
    }
    false
}
