//! Translates literals, names and operators.
//!
//! WGSL lets `2` be any kind of number, and GLSL ES converts nothing. So each expression is told what is wanted of it.

use super::wide::is_too_wide;
use super::{Language, Writer, Written};
use crate::syntax::{Element, Run, Sort, Type, precedence};
use crate::text::lexer::Kind;

/// Each with the function that GLSL needs to compare vectors.
const COMPARISONS: [(&str, &str); 6] = [
    ("==", "equal"),
    ("!=", "notEqual"),
    ("<", "lessThan"),
    (">", "greaterThan"),
    ("<=", "lessThanEqual"),
    (">=", "greaterThanEqual"),
];

impl Writer<'_, '_> {
    pub(super) fn expression(&mut self, run: Run, wanted: Option<Element>) -> Written {
        let syntax = self.syntax;
        let start = run.start;
        let last = run.end - 1;
        let wanted = wanted.map(Element::concrete);
        if let Some(literal) = self.constants.literal_for(syntax, run.clone(), wanted) {
            return Ok(literal);
        }
        if let Some(converted) = self.whole_numbers_converted(run.clone(), wanted)? {
            return Ok(converted);
        }
        if let Some(at) = syntax.loosest_operator(run.clone()) {
            return self.binary(start..at, at, at + 1..run.end, wanted);
        }
        let open = syntax.partner(last);
        Ok(match (syntax.at(start), syntax.at(last)) {
            ("*" | "&", _) => self.expression(start + 1..run.end, wanted)?,
            ("!", _) if self.language == Language::Glsl && self.size_of(run.clone()) > 1 => {
                format!("not({})", self.expression(start + 1..run.end, None)?)
            }
            (sign @ ("-" | "!" | "~"), _) => {
                format!("{sign}{}{}", self.gap(start + 1), self.expression(start + 1..run.end, wanted)?)
            }
            (_, ")") if open == start => {
                format!("({}{}{})", self.gap(start + 1), self.expression(start + 1..last, wanted)?, self.gap(last))
            }
            (_, ")") => self.call(start..open, wanted)?,
            (_, "]") => format!("{}[{}]", self.operand(start..open, wanted)?, self.expression(open + 1..last, None)?),
            (_, member) if start < last => {
                let owner = self.operand(start..last - 1, wanted)?;
                format!("{owner}{}.{}", self.gap(last - 1), self.language.member(member))
            }
            (text, _) if is_too_wide(text, wanted) => return self.unsupported(text),
            (text, _) if syntax.is(start, Kind::Number) => literal(text, wanted),
            (text, _) => match syntax.own(text, start) {
                Some(symbol) if self.stands_for_its_value(symbol) => {
                    match self.expression(symbol.value.clone(), wanted)? {
                        value if symbol.sort == Sort::Const && symbol.value.len() > 1 => format!("({value})"),
                        value => value,
                    }
                }
                Some(symbol) => self.name(symbol),
                None => text.to_owned(),
            },
        })
    }

    /// An expression that a `.` or a `[` follows, which would bind more tightly than a cast.
    fn operand(&mut self, run: Run, wanted: Option<Element>) -> Written {
        let is_call = self.syntax.at(run.start) != "(";
        let text = self.expression(run, wanted)?;
        Ok(if is_call && text.starts_with('(') { format!("({text})") } else { text })
    }

    /// Whole numbers stay whole until the end where it matters, as in `1 / 2`, and a named one needs converting.
    fn whole_numbers_converted(&mut self, run: Run, wanted: Option<Element>) -> Written<Option<String>> {
        let syntax = self.syntax;
        let Some(wanted @ (Element::F32 | Element::U32)) = wanted else { return Ok(None) };
        let Some(Type::Numbers(Element::AnyNumber, size)) = syntax.type_of(run.clone()) else { return Ok(None) };
        let is_named = |index: usize| syntax.named_at(index).is_some_and(|symbol| !self.stands_for_its_value(symbol));
        let is_whole = |index: usize| {
            wanted == Element::F32 && matches!(syntax.at(index), "/" | "%" | "<<" | ">>" | "&" | "|" | "^" | "~")
        };
        if !run.clone().any(|index| is_named(index) || is_whole(index)) {
            return Ok(None);
        }
        Ok(Some(format!("{}({})", self.language.numbers(wanted, size), self.expression(run, None)?)))
    }

    pub(super) fn size_of(&self, run: Run) -> usize {
        self.syntax.type_of(run).and_then(|ty| ty.numbers()).map_or(1, |(_, size)| size)
    }

    /// What some values become when they meet. If all are still undecided, that is what is wanted of them.
    pub(super) fn shared(&self, runs: &[Run], wanted: Option<Element>) -> Element {
        let elements = runs.iter().filter_map(|run| self.syntax.type_of(run.clone())?.element());
        elements.reduce(|a, b| a.common(b).unwrap_or(a)).unwrap_or(Element::F32).settled(wanted)
    }

    /// `at` is the place of the operator, which may be that of a compound assignment.
    pub(super) fn binary(&mut self, left: Run, at: usize, right: Run, wanted: Option<Element>) -> Written {
        let syntax = self.syntax;
        let language = self.language;
        let written = self.syntax.at(at);
        let is_compound = precedence(written).is_none();
        let operator = if is_compound { written.trim_end_matches('=') } else { written };
        let comparison = COMPARISONS.iter().find(|(known, _)| *known == operator);
        let is_shift = matches!(operator, "<<" | ">>");
        let sides = [left.clone(), right.clone()];
        // A shift that is left to run time makes an untyped number signed.
        let is_signed = |wanted: Element| is_shift && (wanted.is_float() || !syntax.is_constant(right.clone()));
        let wanted = wanted.filter(|&wanted| comparison.is_none() && !is_signed(wanted));
        let element = self.shared(&sides[..if is_shift { 1 } else { 2 }], wanted);
        let size = self.size_of(left.clone()).max(self.size_of(right.clone()));
        let is_scalar = |run: &Run| matches!(syntax.type_of(run.clone()), Some(Type::Numbers(_, 1)));
        let is_matrix = |run: &Run| matches!(syntax.type_of(run.clone()), Some(Type::Matrix(..)));
        let is_product = operator == "*" && sides.iter().any(is_matrix) && !sides.iter().any(is_scalar);

        if matches!((operator, element), ("%", Element::F32 | Element::I32) | ("&" | "|", Element::Bool)) {
            self.require_no_effects(&sides, left.start..right.end)?;
        }
        let a = self.expression(left, Some(element))?;
        let b = self.expression(right, Some(if is_shift { Element::U32 } else { element }))?;
        let b = if is_compound { format!("({b})") } else { b };
        let infix = |operator: &str| format!("{a}{}{operator}{}{b}", self.gap(at), self.gap(at + 1));
        Ok(match (language, operator, element) {
            (Language::Hlsl, ..) if is_product => format!("mul({b}, {a})"),
            (Language::Glsl, ..) if let Some((_, name)) = comparison.filter(|_| size > 1) => {
                format!("{name}({a}, {b})")
            }
            (_, "&" | "|", Element::Bool) if size == 1 => infix(&operator.repeat(2)),
            (_, "&" | "|", Element::Bool) => {
                let [bools, bits] = [Element::Bool, Element::U32].map(|element| language.numbers(element, size));
                format!("{bools}({bits}({a}) {operator} {bits}({b}))")
            }
            (_, "%", Element::F32) => {
                self.need("/// WGSL's `%`, whose result has the sign of `a`.\n#define scumble_rest(a, b) ((a) - (b) * trunc((a) / (b)))".to_owned());
                format!("scumble_rest({a}, {b})")
            }
            (_, "%", Element::I32) => {
                self.need("/// WGSL's `%` for whole numbers, which this language leaves undefined below 0.\n#define scumble_whole_rest(a, b) ((a) - (b) * ((a) / (b)))".to_owned());
                format!("scumble_whole_rest({a}, {b})")
            }
            _ => infix(operator),
        })
    }
}

fn literal(text: &str, wanted: Option<Element>) -> String {
    let lower = text.to_lowercase();
    let element = Element::of_literal(&lower).settled(wanted);
    let hex = lower.strip_prefix("0x");
    let digits =
        text.trim_end_matches(if hex.is_some() && !lower.contains('p') { &['i', 'u'][..] } else { &['i', 'u', 'f'] });
    match (element, hex) {
        (Element::U32, _) => format!("{digits}u"),
        (Element::F32, Some(hex)) => {
            let (mantissa, exponent) = hex[..digits.len() - 2].split_once('p').unwrap_or((hex, "0"));
            let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
            let figures = mantissa.chars().filter_map(|digit| digit.to_digit(16));
            let whole = figures.fold(0.0, |sum, digit| 16.0 * sum + f64::from(digit));
            let scale = 2_f64.powi(exponent.parse::<i32>().unwrap_or(0).saturating_sub(4 * places));
            format!("{:?}", (whole * scale) as f32)
        }
        (Element::F32, None) if !digits.contains(['.', 'e', 'E']) => format!("{digits}.0"),
        _ => digits.to_owned(),
    }
}
