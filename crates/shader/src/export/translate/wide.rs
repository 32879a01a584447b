//! Works out untyped constants that do not fit in 32 bits. WGSL gives them 64, and the other languages do not.

use std::collections::BTreeMap;

use crate::syntax::{Element, Run, Sort, Syntax};
use crate::text::lexer::Kind;

#[derive(Clone, Copy)]
enum Number {
    Whole(i64),
    Float(f64),
    Truth(bool),
}

#[derive(Clone, Copy)]
struct Folded {
    number: Number,
    /// Whether the number, or any on the way to it, needs more than 32 bits.
    is_wide: bool,
}

impl Number {
    fn float(self) -> f64 {
        match self {
            Number::Whole(whole) => whole as f64,
            Number::Float(float) => float,
            Number::Truth(truth) => truth.into(),
        }
    }

    /// As near as 32 bits come.
    fn narrowed(self) -> Self {
        if let Number::Float(float) = self { Number::Float((float as f32).into()) } else { self }
    }

    fn folded(self, was_wide: bool) -> Folded {
        let fits = match self {
            Number::Whole(whole) => i32::try_from(whole).is_ok(),
            Number::Float(float) => float == 0.0 || (float as f32).is_normal(),
            Number::Truth(_) => true,
        };
        Folded { number: self, is_wide: was_wide || !fits }
    }
}

/// The values of a file's untyped constants, by the places of their names.
pub struct Constants(BTreeMap<usize, Number>);

impl Constants {
    pub fn of(syntax: &Syntax) -> Self {
        let mut constants = Self(BTreeMap::new());
        for symbol in syntax.symbols.iter().filter(|it| it.sort == Sort::Const && it.written_type.is_empty()) {
            let folded = constants.fold(syntax, symbol.value.clone());
            constants.0.extend(folded.map(|folded| (symbol.at, folded.number)));
        }
        constants
    }

    pub fn is_wide(&self, name: usize) -> bool {
        self.0.get(&name).is_some_and(|number| number.folded(false).is_wide)
    }

    /// One literal in place of an expression that needs more than 32 bits.
    pub fn literal_for(&self, syntax: &Syntax, run: Run, wanted: Option<Element>) -> Option<String> {
        let is_literal = run.len() == 1 && syntax.is(run.start, Kind::Number);
        let Folded { number, .. } = self.fold(syntax, run).filter(|folded| folded.is_wide && !is_literal)?;
        let text = match (number, wanted) {
            (Number::Truth(truth), _) => truth.to_string(),
            (Number::Whole(whole), Some(Element::U32)) => format!("{whole}u"),
            (Number::Whole(whole), None | Some(Element::I32)) => whole.to_string(),
            _ => format!("{:?}", number.float() as f32),
        };
        Some(if text.starts_with('-') { format!("({text})") } else { text })
    }

    /// `None` unless the run only works on single untyped numbers.
    fn fold(&self, syntax: &Syntax, run: Run) -> Option<Folded> {
        if let Some(at) = syntax.loosest_operator(run.clone()) {
            let right = self.fold(syntax, at + 1..run.end)?;
            let left = self.fold(syntax, run.start..at)?;
            let number = combine(left.number, syntax.at(at), right.number)?;
            let narrow = combine(left.number.narrowed(), syntax.at(at), right.number.narrowed());
            let loses_digits =
                narrow.is_none_or(|it| (it.float() - number.float()).abs() > 1e-5 * number.float().abs());
            return Some(number.folded(left.is_wide || right.is_wide || loses_digits));
        }
        let word = syntax.at(run.start);
        let is_call = run.len() > 1 && syntax.partner(run.start + 1) + 1 == run.end;
        match word {
            "(" if syntax.partner(run.start) + 1 == run.end => self.fold(syntax, run.start + 1..run.end - 1),
            "-" | "~" => {
                let Folded { number, is_wide } = self.fold(syntax, run.start + 1..run.end)?;
                Some(combine(number, if word == "-" { "*" } else { "^" }, Number::Whole(-1))?.folded(is_wide))
            }
            "abs" | "clamp" | "max" | "min" | "select" | "sign" if is_call && syntax.own(word, run.start).is_none() => {
                let arguments = syntax.list(run.start + 1, ",").into_iter().map(|run| self.fold(syntax, run));
                let arguments: Vec<Folded> = arguments.collect::<Option<_>>()?;
                let numbers: Vec<Number> = arguments.iter().map(|argument| argument.number).collect();
                Some(call(word, &numbers)?.folded(arguments.iter().any(|argument| argument.is_wide)))
            }
            _ if run.len() != 1 => None,
            "true" | "false" => Some(Number::Truth(word == "true").folded(false)),
            _ if syntax.is(run.start, Kind::Number) => Some(literal(&word.to_lowercase())?.folded(false)),
            _ => Some(self.0.get(&syntax.own(word, run.start)?.at)?.folded(false)),
        }
    }
}

/// Whether a literal that could not be worked out with what is round it needs more bits than its type has.
pub fn is_too_wide(text: &str, wanted: Option<Element>) -> bool {
    let most = match wanted {
        Some(Element::U32) => i64::from(u32::MAX),
        None | Some(Element::I32) => i64::from(i32::MAX),
        _ => i64::MAX,
    };
    text.starts_with(|first: char| first.is_ascii_digit())
        && matches!(literal(&text.to_lowercase()), Some(Number::Whole(whole)) if whole > most)
}

fn call(name: &str, arguments: &[Number]) -> Option<Number> {
    let is_less = |a: Number, b: Number| matches!(combine(a, "<", b), Some(Number::Truth(true)));
    let zero = Number::Whole(0);
    let chosen = match (name, arguments) {
        ("abs", &[x]) if is_less(x, zero) => combine(zero, "-", x)?,
        ("abs", &[x]) => x,
        ("sign", &[x]) => Number::Whole(i64::from(is_less(zero, x)) - i64::from(is_less(x, zero))),
        ("min", &[a, b]) if is_less(b, a) => b,
        ("max", &[a, b]) if is_less(a, b) => b,
        ("min" | "max", &[a, _]) => a,
        ("clamp", &[x, least, most]) => call("min", &[call("max", &[x, least])?, most])?,
        ("select", &[no, _, Number::Truth(false)]) => no,
        ("select", &[_, yes, Number::Truth(true)]) => yes,
        _ => return None,
    };
    let has_float = arguments.iter().any(|argument| matches!(argument, Number::Float(_)));
    Some(if has_float { Number::Float(chosen.float()) } else { chosen })
}

fn literal(text: &str) -> Option<Number> {
    match (Element::of_literal(text), text.to_lowercase().strip_prefix("0x")) {
        (Element::AnyNumber, Some(hex)) => i64::from_str_radix(hex, 16).ok().map(Number::Whole),
        (Element::AnyNumber, None) => text.parse().ok().map(Number::Whole),
        (Element::AnyFloat, None) => text.parse().ok().map(Number::Float),
        _ => None,
    }
}

fn combine(left: Number, operator: &str, right: Number) -> Option<Number> {
    if matches!(operator, "==" | "!=" | "<" | "<=" | ">" | ">=") {
        let order = match (left, right) {
            (Number::Whole(a), Number::Whole(b)) => a.cmp(&b),
            _ => left.float().partial_cmp(&right.float())?,
        };
        let sign = ["<", "=", ">"][(order as i8 + 1) as usize];
        return Some(Number::Truth(if operator == "!=" { order.is_ne() } else { operator.contains(sign) }));
    }
    if let (Number::Whole(a), Number::Whole(b)) = (left, right) {
        return Some(Number::Whole(match operator {
            "+" => a.checked_add(b)?,
            "-" => a.checked_sub(b)?,
            "*" => a.checked_mul(b)?,
            "/" => a.checked_div(b)?,
            "%" => a.checked_rem(b)?,
            "<<" => a.checked_shl(b.try_into().ok()?)?,
            ">>" => a.checked_shr(b.try_into().ok()?)?,
            "&" => a & b,
            "|" => a | b,
            "^" => a ^ b,
            _ => return None,
        }));
    }
    let (a, b) = (left.float(), right.float());
    Some(Number::Float(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "%" => a % b,
        _ => return None,
    }))
}
