//! Numbers that can be dragged, and colours that can be picked.

use std::ops::Range;

use crate::syntax::{Run, Syntax};
use crate::technique::param::parse_number;
use crate::text::annotation;
use crate::text::lexer::Kind;
use crate::{format_hex, linear_from_srgb, parse_hex, srgb_from_linear};

#[derive(Debug, Default)]
pub struct Literals {
    /// Each with its minus sign.
    pub numbers: Vec<Range<usize>>,
    /// Each with its `#rrggbb`.
    pub colors: Vec<(Range<usize>, String)>,
}

pub(super) struct Literal {
    pub run: Run,
    /// As sRGB components, if it is a colour.
    pub color: Option<Vec<f64>>,
}

pub fn literals(text: &str) -> Literals {
    let syntax = Syntax::new(text);
    let mut found = Literals::default();
    for index in 0..syntax.code.len() {
        found.numbers.extend(number(&syntax, index).map(|run| syntax.span(run)));
        if let Some(Literal { run, color: Some(color) }) = color(&syntax, index) {
            found.colors.push((syntax.span(run), format_hex(&color[..3])));
        }
    }
    let settings = annotation::all_in(&syntax.comments, Kind::DocComment);
    for setting in settings.iter().filter(|setting| matches!(setting.name, "range" | "default" | "step")) {
        for argument in setting.arguments() {
            let start = argument.as_ptr() as usize - text.as_ptr() as usize;
            let span = start..start + argument.len();
            match parse_hex(argument) {
                Some(color) => found.colors.push((span, format_hex(&color[..3]))),
                None => found.numbers.extend(parse_number(argument).is_ok().then_some(span)),
            }
        }
    }
    found.numbers.sort_by_key(|span| span.start);
    found.colors.sort_by_key(|(span, _)| span.start);
    found
}

/// The number at an offset, or the colour whose `vec3f` is there.
pub(super) fn literal_at(syntax: &Syntax, offset: usize) -> Option<Literal> {
    let index = syntax.word_at(offset)?;
    number(syntax, index).map(|run| Literal { run, color: None }).or_else(|| color(syntax, index))
}

fn number(syntax: &Syntax, index: usize) -> Option<Run> {
    let has_minus = syntax.before(index) == "-"
        && !syntax.ends_value(index.wrapping_sub(2))
        && syntax.span_at(index - 1).end == syntax.span_at(index).start;
    (syntax.is(index, Kind::Number) && parse_number(syntax.at(index)).is_ok())
        .then(|| index - usize::from(has_minus)..index + 1)
}

/// Three or four plain numbers from 0 to 1. Inside `linear_from_srgb` they are sRGB, and that call is part of it.
fn color(syntax: &Syntax, index: usize) -> Option<Literal> {
    let is_encoded = syntax.at(index) == "linear_from_srgb";
    let name = if is_encoded { index + 2 } else { index };
    let open = if syntax.is(name + 1, Kind::Angle) && syntax.at(name + 2) == "f32" { name + 4 } else { name + 1 };
    let is_vector = matches!(syntax.at(name), "vec3f" | "vec4f" | "vec3" | "vec4") && syntax.at(open) == "(";
    let end = syntax.partner(open) + 1;
    let is_wrapped = syntax.before(name.wrapping_sub(1)) == "linear_from_srgb" && syntax.at(end) == ")";
    if !is_vector || is_wrapped != is_encoded || syntax.before(end) != ")" {
        return None;
    }
    let share = |run: Run| parse_number(syntax.source(run)).ok().filter(|share| (0.0..=1.0).contains(share));
    let mut components: Vec<f64> = syntax.list(open, ",").into_iter().map(share).collect::<Option<_>>()?;
    if !is_encoded {
        components.iter_mut().take(3).for_each(|component| *component = srgb_from_linear(*component));
    }
    let run = index..end + usize::from(is_encoded);
    (3..=4).contains(&components.len()).then_some(Literal { run, color: Some(components) })
}

/// A number moved by some steps of its last digit. A float never has fewer than two decimals' worth below 10.
pub fn dragged(literal: &str, steps: i32) -> String {
    let Some(number) = parse_number(literal).ok().filter(|_| steps != 0) else { return literal.to_owned() };
    let digits = literal.trim_end_matches(['f', 'u', 'i']);
    let suffix = &literal[digits.len()..];
    if let Some((mantissa, exponent)) = digits.split_once(['e', 'E']) {
        return format!("{}e{exponent}{suffix}", dragged(&format!("{mantissa}f"), steps).trim_end_matches('f'));
    }
    let is_float = digits.contains('.') || suffix == "f";
    let written = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(9));
    let decimals = if is_float { written.max(if number.abs() < 10.0 { 2 } else { 1 }) } else { 0 };
    let scale = 10_f64.powi(decimals as i32);
    // Adding 0.0 turns a negative zero into a plain one.
    let moved =
        ((number * scale).round() + f64::from(steps)).max(if suffix == "u" { 0.0 } else { f64::MIN }) / scale + 0.0;
    format!("{moved:.decimals$}{suffix}")
}

/// A colour literal with another colour, and the same alpha.
pub fn recolored(literal: &str, hex: &str) -> String {
    let Some(picked) = parse_hex(hex) else { return literal.to_owned() };
    if literal.starts_with('#') {
        return format_hex(&picked[..3]) + literal.get(7..).unwrap_or_default();
    }
    let syntax = Syntax::new(literal);
    let numbers = syntax.code.iter().filter(|token| token.kind == Kind::Number);
    let written = |component: f64| {
        let value = if literal.starts_with("linear_from_srgb") { component } else { linear_from_srgb(component) };
        // Dark colours need a fourth decimal to come back as they were picked.
        format!("{:?}", format!("{value:.*}", if value < 0.1 { 4 } else { 3 }).parse::<f64>().unwrap_or(value))
    };
    let edits = numbers.zip(&picked[..3]).map(|(token, component)| (token.span(), written(*component)));
    crate::apply_edits(literal, &edits.collect::<Vec<_>>())
}
