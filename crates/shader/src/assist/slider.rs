//! Moves a literal into `Params`, leaving the picture as it was.

use super::literals::literal_at;
use crate::syntax::{Element, Run, Sort, Symbol, Syntax, Type};
use crate::technique::param::parse_number;
use crate::text::lexer::{Kind, is_reserved};
use crate::{Edit, Hook, apply_edits, format_hex};

#[derive(Debug)]
pub struct NewSlider {
    pub name: String,
    pub is_color: bool,
    pub edits: Vec<Edit>,
}

/// There is none for a literal that WGSL needs to be constant, or one outside a function.
pub fn make_slider(text: &str, offset: usize) -> Option<NewSlider> {
    let syntax = Syntax::new(text);
    let literal = literal_at(&syntax, offset)?;
    let run = literal.run.clone();
    let function = syntax.function_at(literal.run.start)?;
    let statement = syntax.statements().into_iter().find(|statement| statement.contains(&run.start))?;
    let is_in_type =
        (statement.start..run.start).any(|index| syntax.is(index, Kind::Angle) && syntax.partner(index) > run.start);
    if is_in_type || matches!(syntax.at(statement.start), "const" | "case" | "const_assert") {
        return None;
    }
    let name = name_for(&syntax, statement);
    let mut edits = pass_params(&syntax, function)?;
    edits.push((syntax.span(run.clone()), format!("{}.{name}", params_in(&syntax, function, run.start)?)));

    let fields = match &literal.color {
        Some(color) => {
            vec![(format!("@color @default({})", format_hex(color)), Type::Numbers(Element::F32, color.len()))]
        }
        None => {
            let number = parse_number(syntax.source(run.clone())).ok()?;
            let elements = match syntax.type_of(run)?.numbers()?.0 {
                // What a plain `2` is depends on what it meets.
                Element::AnyNumber => vec![Element::I32, Element::U32, Element::F32],
                element => vec![element.concrete()],
            };
            let annotations = |element| format!("@range({}) @default({number})", range_for(number, element));
            elements.into_iter().map(|element| (annotations(element), Type::Numbers(element, 1))).collect()
        }
    };
    let with_field = |(annotations, ty)| {
        let field = add_field(&syntax, format!("/// {annotations}"), format!("{name}: {ty},"));
        edits.iter().cloned().chain(field).collect::<Vec<_>>()
    };
    let edits = fields.into_iter().map(with_field).find(|edits| {
        let edited = apply_edits(text, edits);
        let edited = Syntax::new(&edited);
        edited.mismatch(&edited.statements()).is_none()
    })?;
    Some(NewSlider { name, is_color: literal.color.is_some(), edits })
}

/// After the variable that the statement sets.
fn name_for(syntax: &Syntax, statement: Run) -> String {
    let stem = match (syntax.at(statement.start), syntax.assignment_in(statement.clone())) {
        ("let" | "var", _) => Some(syntax.at(statement.start + 1)),
        (_, Some(operator)) => (statement.start..operator).map(|index| syntax.at(index)).rfind(|word| word.len() > 3),
        _ => None,
    };
    let is_usable = |stem: &&str| stem.starts_with(char::is_alphabetic) && stem.len() > 1 && !is_reserved(stem);
    let stem = stem.filter(is_usable).unwrap_or("amount");
    let taken: Vec<&str> = syntax.members_of("Params").iter().map(|member| member.name).collect();
    let mut candidates = [stem.to_owned()].into_iter().chain((2..).map(|count| format!("{stem}_{count}")));
    candidates.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}

/// From 0 to a round number that leaves room to go at least half as far again.
fn range_for(number: f64, element: Element) -> String {
    let least = if element == Element::F32 { 1.0 } else { 10.0 };
    let wanted = if number == 0.0 || (0.1..=0.7).contains(&number.abs()) { least } else { 1.5 * number.abs() };
    let round = |digit: u8| format!("{digit}e{}", wanted.log10().floor()).parse::<f64>().unwrap_or(wanted);
    let end = [1, 2, 5, 10].map(round).into_iter().find(|end| *end >= wanted).unwrap_or(wanted);
    let end = if element == Element::F32 { end } else { end.min(f64::from(i32::MAX)).max(number.abs()) };
    format!("{}, {end}", if number < 0.0 { -end } else { 0.0 })
}

fn add_field(syntax: &Syntax, comment: String, field: String) -> Option<Edit> {
    let Some(params) = syntax.own("Params", 0) else {
        let header = syntax.comments.iter().take_while(|comment| comment.kind == Kind::HeaderComment).last();
        let (at, before, after) = header.map_or((0, "", "\n\n"), |last| (last.end(), "\n\n", ""));
        return Some((at..at, format!("{before}struct Params {{\n    {comment}\n    {field}\n}}{after}")));
    };
    let (last, close) = (syntax.code.get(params.value.end.checked_sub(2)?)?, syntax.code.get(params.value.end - 1)?);
    let comma = if matches!(last.text, "," | "{") { "" } else { "," };
    let kept = syntax.text[last.end()..close.start].trim_end();
    Some((last.end()..close.start, format!("{comma}{kept}\n    {comment}\n    {field}\n")))
}

fn own_params<'s, 'a>(syntax: &'s Syntax<'a>, function: &Symbol) -> Option<&'s Symbol<'a>> {
    syntax.parts_of(function).find(|part| syntax.type_text(part) == "Params")
}

/// What a function calls its `Params`, or will. There is none if a variable hides it at this place.
fn params_in<'a>(syntax: &Syntax<'a>, function: &Symbol, place: usize) -> Option<&'a str> {
    let is_free = |name: &&str| (function.at..function.value.end).all(|index| syntax.at(index) != *name);
    match own_params(syntax, function) {
        Some(params) => syntax.own(params.name, place).filter(|found| found.at == params.at).map(|_| params.name),
        None => ["p", "params", "sliders"].into_iter().find(is_free),
    }
}

/// Gives `Params` to a function, and to whatever calls it, up to the hooks. A file's first `Params` goes to every hook
/// and pass.
fn pass_params(syntax: &Syntax, function: &Symbol) -> Option<Vec<Edit>> {
    let hooks = Hook::ALL.into_iter().map(|hook| hook.name()).chain(syntax.pass_names());
    let hooks = hooks.filter_map(|name| syntax.own(name, 0));
    let mut pending = Vec::from_iter(hooks.chain([function]));
    let mut done = Vec::new();
    let mut edits = Vec::new();
    let append = |open: usize, item: &str| {
        let is_closed =
            syntax.at(open) == "(" && syntax.partner(syntax.partner(open)) == open && syntax.partner(open) > open;
        let last = syntax.code.get(syntax.partner(open) - 1).filter(|_| is_closed)?;
        let comma = match last.text {
            "(" => "",
            "," => " ",
            _ => ", ",
        };
        Some((last.end()..last.end(), format!("{comma}{item}")))
    };
    while let Some(function) = pending.pop() {
        if function.sort != Sort::Function || own_params(syntax, function).is_some() || done.contains(&function.at) {
            continue;
        }
        done.push(function.at);
        edits.push(append(function.at + 1, &format!("{}: Params", params_in(syntax, function, function.at)?))?);
        let is_call = |&index: &usize| syntax.at(index) == function.name && syntax.at(index + 1) == "(";
        for call in (0..syntax.code.len()).filter(is_call).filter(|&index| index != function.at) {
            let caller = syntax.function_at(call)?;
            edits.push(append(call + 1, params_in(syntax, caller, call)?)?);
            pending.push(caller);
        }
    }
    Some(edits)
}
