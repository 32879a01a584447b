//! Makes one variable of a technique record its value, so that a pass can draw it.

use serde::{Deserialize, Serialize};

use crate::syntax::{Element, Sort, Symbol, Syntax, Type};
use crate::{Hook, Technique};

/// Only so many of an array's items are offered.
const MOST_ITEMS: usize = 16;

/// A `let` or `var`, named so that it can be found again after an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub function: String,
    pub name: String,
    /// How many of that name come before it in the function.
    pub earlier: usize,
    /// Which of its parts, such as `.albedo`, if it is more than a vector. Empty means the first.
    pub part: String,
}

/// A probe that has been put into a technique.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probed {
    /// The hook in whose pass it records.
    pub hook: Hook,
    /// The `@pass` that it records in, if the screen hook itself does not reach it.
    pub(crate) pass: Option<String>,
    pub part: String,
    pub parts: Vec<String>,
    pub element: Element,
    pub size: usize,
    pub(crate) code: Vec<(usize, String)>,
}

impl Probed {
    pub fn type_name(&self) -> String {
        Type::Numbers(self.element, self.size).to_string()
    }
}

impl Probe {
    /// The variable that is named at an offset, if it can be probed.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let syntax = Syntax::new(text);
        Self::of_token(&syntax, syntax.word_at(offset)?)
    }

    pub(crate) fn of_token(syntax: &Syntax, index: usize) -> Option<Self> {
        let symbol = syntax.declared_at(index).or_else(|| syntax.named_at(index))?;
        let function = syntax.declared_at(symbol.owner?)?;
        let earlier = locals(syntax, function, symbol.name).iter().position(|other| other.at == symbol.at)?;
        hook_reaching(syntax, function).filter(|_| !parts(syntax, symbol).is_empty())?;
        Some(Self { function: function.name.to_owned(), name: symbol.name.to_owned(), earlier, part: String::new() })
    }
}

impl Technique {
    /// A copy in which a variable records the last value that it is given, unless there is no such variable.
    pub fn with_probe(&self, probe: &Probe) -> Option<Technique> {
        let syntax = Syntax::new(&self.text);
        let function = syntax.own(&probe.function, 0)?;
        let symbol = *locals(&syntax, function, &probe.name).get(probe.earlier)?;
        let parts = parts(&syntax, symbol);
        let (part, element, size) = parts.iter().find(|(part, ..)| *part == probe.part).or(parts.first())?.clone();

        let name = self.outline.spell(&syntax.code[symbol.at]);
        let value = if symbol.is_pointer() { format!("(*{name}){part}") } else { format!("{name}{part}") };
        let bits = Type::Numbers(Element::U32, size);
        let cast = match element {
            Element::Bool | Element::U32 => bits.to_string(),
            _ => format!("bitcast<{bits}>"),
        };
        let record = format!(" engine_probe_record(vec4u({cast}({value}){}));", ", 0u".repeat(4 - size));

        // A loop's counter is recorded at the top of each turn.
        let first = match syntax.at(symbol.at.wrapping_sub(3)) {
            "for" => syntax.partner(symbol.at - 2) + 1,
            _ => symbol.value.end,
        };
        let names_it = |index: usize| syntax.own(syntax.at(index), index).is_some_and(|found| found.at == symbol.at);
        let lends_it = |index: usize| syntax.before(index) == "&" && names_it(index);
        let changes = syntax.statements().into_iter().filter(|run| {
            let is_lent = syntax.at(run.start) != "return" && run.clone().any(lends_it);
            let is_assigned = names_it(run.start) && syntax.assignment_in(run.clone()).is_some();
            run.start > first && syntax.at(run.end) == ";" && (is_lent || is_assigned)
        });
        let in_heading = |end: &usize| syntax.at(syntax.next_of(*end, &[])) == ")";
        let ends = [first].into_iter().chain(changes.map(|run| run.end).filter(|end| !in_heading(end)));
        let code = ends.filter_map(|end| Some((syntax.code.get(end)?.end(), record.clone()))).collect();
        let (hook, pass) = hook_reaching(&syntax, function)?;
        let parts = parts.into_iter().map(|(part, ..)| part).collect();
        Some(Technique { probed: Some(Probed { hook, pass, part, parts, element, size, code }), ..self.clone() })
    }
}

fn locals<'s, 'a>(syntax: &'s Syntax<'a>, function: &Symbol, name: &str) -> Vec<&'s Symbol<'a>> {
    let own = syntax.symbols.iter().filter(|symbol| symbol.owner == Some(function.at));
    own.filter(|symbol| symbol.name == name && matches!(symbol.sort, Sort::Let | Sort::Var)).collect()
}

/// The hook that runs a function for each pixel or texel, or else the screen hook and a pass that does.
fn hook_reaching(syntax: &Syntax, function: &Symbol) -> Option<(Hook, Option<String>)> {
    let hooks = [Hook::Surface, Hook::Shade, Hook::Light, Hook::Screen, Hook::Simulate].map(|hook| (hook, None));
    let passes = syntax.pass_names().map(|name| (Hook::Screen, Some(name.to_owned())));
    hooks.into_iter().chain(passes).find(|(hook, pass)| {
        let mut reached: Vec<&Symbol> = syntax.own(pass.as_deref().unwrap_or(hook.name()), 0).into_iter().collect();
        let mut next = 0;
        while let Some(caller) = reached.get(next) {
            let calls = caller.value.clone().filter(|&index| syntax.at(index + 1) == "(");
            for called in calls.filter_map(|index| syntax.own(syntax.at(index), index)) {
                if called.sort == Sort::Function && reached.iter().all(|earlier| earlier.at != called.at) {
                    reached.push(called);
                }
            }
            next += 1;
        }
        reached.iter().any(|found| found.at == function.at)
    })
}

/// Every scalar or vector in a variable, each with how it is reached.
fn parts(syntax: &Syntax, symbol: &Symbol) -> Vec<(String, Element, usize)> {
    const MOST_VISITS: usize = 200;
    let mut found = Vec::new();
    let mut pending = Vec::from_iter(symbol.ty.clone().map(|ty| (String::new(), ty)));
    for _ in 0..MOST_VISITS {
        let Some((path, ty)) = pending.pop() else { break };
        let inner: Vec<(String, Option<Type>)> = match &ty {
            Type::Numbers(element, size) => {
                found.push((path, element.concrete(), *size));
                continue;
            }
            Type::Matrix(count, _) | Type::Array(_, count) => {
                (0..(*count).clamp(1, MOST_ITEMS)).map(|index| (format!("[{index}]"), ty.item())).collect()
            }
            Type::Struct(name) => {
                syntax.members_of(name).iter().map(|member| (format!(".{}", member.name), member.ty.clone())).collect()
            }
            Type::Pointer(target) => vec![(String::new(), Some((**target).clone()))],
            Type::Other(_) => Vec::new(),
        };
        pending.extend(inner.into_iter().rev().filter_map(|(step, ty)| Some((format!("{path}{step}"), ty?))));
    }
    found
}
