//! Finds where two types do not go together, and writes the conversion that WGSL wants.

use super::expression::{Reader, Value, precedence, shared_element};
use super::{Element, Run, Sort, Symbol, Syntax, Type};
use crate::text::diagnostic::brief;
use crate::{Diagnostic, Edit, apply_edits};

/// The built-in functions that take whole numbers too.
pub const FOR_ANY_NUMBER: [&str; 7] = ["abs", "clamp", "dot", "max", "min", "select", "sign"];

impl Syntax<'_> {
    /// The first mismatch among some statements.
    pub fn mismatch(&self, statements: &[Run]) -> Option<Diagnostic> {
        let mut reader = Reader::new(self);
        statements.iter().find_map(|statement| {
            reader.statement(statement.clone());
            reader.mismatch.take()
        })
    }
}

impl Reader<'_, '_> {
    fn statement(&mut self, Run { mut start, end }: Run) {
        let syntax = self.syntax;
        start += usize::from(matches!(syntax.at(start), "else" | "break"));
        match (syntax.at(start), syntax.assignment_in(start..end)) {
            ("let" | "var" | "const", _) => {
                let Some(symbol) = syntax.declared_at(start + 1) else { return };
                let value = self.read(symbol.value.clone());
                let wanted = symbol.ty.as_ref().filter(|_| !symbol.written_type.is_empty());
                self.expect(&value, wanted, &format!("`{}` is declared as", symbol.name));
            }
            ("return", _) => {
                let value = self.read(start + 1..end);
                let Some(function) = syntax.function_at(start) else { return };
                if let Some(ty) = value.ty.as_ref().filter(|_| function.written_type.is_empty()) {
                    let cause = format!("this function returns a value, so it needs `-> {ty}` after its brackets");
                    self.complain(function.at..function.at + 1, cause, &[]);
                }
                self.expect(&value, function.ty.as_ref(), "this function must return");
            }
            ("if" | "while", _) => {
                let value = self.read(start + 1..end);
                let text = brief(syntax.source(value.run.clone()));
                let hint = match value.numbers() {
                    None | Some((Element::Bool, 1)) => return,
                    Some((Element::Bool, _)) => format!("all({text})` or `any({text})"),
                    Some(_) if syntax.at(start + 1) == "!" => format!("{} == 0", &text[1..]),
                    Some(_) if syntax.is_one_value(start + 1..end) => format!("{text} != 0"),
                    Some(_) => format!("({text}) != 0"),
                };
                let cause = format!("a condition must be a `bool`, and this is `{}`: write `{hint}`", name(&value));
                self.complain(value.run, cause, &[]);
            }
            (_, Some(operator)) => {
                let (target, value) = (self.read(start..operator), self.read(operator + 1..end));
                self.check_whole_target(&target, operator, &value);
                let wanted = match (syntax.at(operator), target.numbers(), value.numbers()) {
                    ("=", ..) => target.ty.clone(),
                    ("<<=" | ">>=", ..) => None,
                    (_, Some((element, _)), Some((_, 1))) => Some(Type::Numbers(element, 1)),
                    (_, Some(_), Some(_)) => target.ty.clone(),
                    _ => None,
                };
                let with_operator = syntax.source(start..operator + 1).to_owned();
                let subject = if wanted == target.ty { brief(syntax.source(target.run)) } else { with_operator };
                self.expect(&value, wanted.as_ref(), &format!("`{subject}` takes"));
            }
            _ => _ = self.read(start..end),
        }
    }

    /// `var sum = 0;` makes a whole number, and cutting what is added to it down to one is never what was meant.
    fn check_whole_target(&mut self, target: &Value, operator: usize, value: &Value) {
        let syntax = self.syntax;
        let step = syntax.at(operator);
        if matches!(step, "++" | "--") && target.is_float() {
            let mended = format!("{}= 1.0", &step[..1]);
            let found = syntax.error_at(operator, &format!("`{step}` is for whole numbers: write `{mended}`"));
            let edit = (syntax.span_at(operator), format!(" {mended}"));
            self.mismatch.get_or_insert(found.with_fix(format!("Use {mended}"), [edit]));
        }
        if let Some(symbol) = syntax.own(syntax.source(target.run.clone()), target.run.start)
            && symbol.written_type.is_empty()
            && symbol.value.len() == 1
            && value.is_float()
            && syntax.type_of(symbol.value.clone()) == Some(Type::Numbers(Element::AnyNumber, 1))
        {
            let first = syntax.at(symbol.value.start);
            let cause = format!("`{}` is an `i32` because it starts as `{first}`, and this is an `f32`", symbol.name);
            let found = Diagnostic::new(syntax.span(value.run.clone()), format!("{cause}: start it as `{first}.0`"));
            let edit = (syntax.span(symbol.value.clone()), format!("{first}.0"));
            self.mismatch.get_or_insert(found.with_fix(format!("Start it as {first}.0"), [edit]));
        }
    }

    /// A constant index must be inside what it indexes.
    pub(super) fn check_index(&mut self, ty: &Type, index: &[Value]) {
        let (Type::Numbers(_, count @ 2..) | Type::Matrix(count, _) | Type::Array(_, count @ 1..), [index]) =
            (ty, index)
        else {
            return;
        };
        let digits = self.syntax.source(index.run.clone()).trim_end_matches(['u', 'i']);
        if digits.parse::<i64>().is_ok_and(|at| !(0..*count as i64).contains(&at)) {
            self.complain(index.run.clone(), format!("the indices of a `{ty}` run from 0 to {}", count - 1), &[]);
        }
    }

    /// Keeps the first complaint. With edits, the message ends in the mended code.
    fn complain(&mut self, run: Run, cause: String, edits: &[Edit]) {
        if self.mismatch.is_some() {
            return;
        }
        let span = self.syntax.span(run);
        self.mismatch = Some(if edits.is_empty() {
            Diagnostic::new(span, cause)
        } else {
            let within: Vec<Edit> =
                edits.iter().map(|(at, text)| (at.start - span.start..at.end - span.start, text.clone())).collect();
            let mended = brief(&apply_edits(&self.syntax.text[span.clone()], &within));
            Diagnostic::new(span, format!("{cause}. WGSL converts only when asked: write `{mended}`"))
                .with_fix("Convert it", edits.to_vec())
        });
    }

    /// The edit that gives a value a type, unless it has it already or there is no telling how.
    fn conversion(&self, value: &Value, (element, size): (Element, usize)) -> Option<Edit> {
        let (had, had_size) = value.numbers()?;
        let mut text = self.syntax.source(value.run.clone()).to_owned();
        if had == Element::AnyFloat && !element.is_float() && text.trim_end_matches('0').strip_suffix('.').is_none() {
            return None;
        }
        if !had.becomes(element) {
            text = format!("{}({text})", Type::Numbers(element, had_size));
        }
        let is_simple = self.syntax.is_one_value(value.run.clone()) || !had.becomes(element);
        text = match (had_size, size) {
            _ if had_size == size => text,
            (1, _) => format!("{}({text})", Type::Numbers(element, size)),
            (3, 4) if element.is_float() => format!("vec4f({text}, 1.0)"),
            (4, 3) if is_simple => format!("{text}.xyz"),
            (4, 3) => format!("({text}).xyz"),
            _ => return None,
        };
        Some((self.syntax.span(value.run.clone()), text)).filter(|_| had_size != size || !had.becomes(element))
    }

    fn expect(&mut self, value: &Value, wanted: Option<&Type>, subject: &str) {
        let (Some(had), Some(wanted)) = (&value.ty, wanted) else { return };
        let edit = match (had, wanted) {
            (Type::Numbers(from, had_size), Type::Numbers(to, size)) if from.becomes(*to) && had_size == size => return,
            (_, Type::Numbers(element, size)) => self.conversion(value, (*element, *size)),
            (Type::Numbers(..) | Type::Struct(_), Type::Struct(_)) if had != wanted => None,
            _ => return,
        };
        self.complain(value.run.clone(), format!("{subject} `{wanted}`, and this is `{had}`"), edit.as_slice());
    }

    pub(super) fn check_call(&mut self, home: &Syntax, function: &Symbol, at: usize, arguments: &[Value]) {
        let declared: Vec<&Symbol> = home.parts_of(function).filter(|part| part.sort == Sort::Argument).collect();
        if declared.len() != arguments.len() {
            let signature = home.signature(function);
            let cause = format!("this call has {} arguments, and the function is `{signature}`", arguments.len());
            self.complain(at..at + 1, cause.replace(" 1 arguments", " 1 argument"), &[]);
        }
        for (declared, given) in declared.into_iter().zip(arguments) {
            self.expect(given, declared.ty.as_ref(), &format!("`{}` takes `{}` as", function.name, declared.name));
        }
    }

    pub(super) fn check_vector(&mut self, element: Element, size: usize, run: Run, arguments: &[Value]) {
        let Some(sizes) = arguments.iter().map(|value| Some(value.numbers()?.1)).collect::<Option<Vec<_>>>() else {
            return;
        };
        let ty = Type::Numbers(element, size);
        let count = sizes.iter().sum::<usize>();
        if ![0, 1, size].contains(&count) {
            let cause = format!("`{ty}` takes {size} numbers, or one for all, and this gives it {count}");
            return self.complain(run, cause, &[]);
        }
        // One whole vector may be of any element: that is how to convert it.
        for (value, part) in arguments.iter().zip(sizes).filter(|(_, part)| *part < size) {
            self.expect(value, Some(&Type::Numbers(element, part)), &format!("`{ty}` is made of"));
        }
    }

    /// The one type that the arguments of a built-in function must share.
    pub(super) fn agree(&mut self, function: &str, at: usize, values: &[Value]) -> Option<Type> {
        let known: Vec<(Element, usize)> = values.iter().map(Value::numbers).collect::<Option<_>>()?;
        if function == "select" && known.first()?.0 == Element::Bool && known.last()?.0 != Element::Bool {
            let order = "`select` takes the condition last: `select(if_false, if_true, condition)`";
            self.complain(at..at + 1, order.to_owned(), &[]);
        }
        // A texture's four numbers beside a colour's three are meant to lose their alpha.
        let size = known.iter().map(|(_, size)| *size).filter(|&size| size > 1).min().unwrap_or(1);
        let works_on_bits = function.contains("Bit") || function.starts_with("count");
        let needs_float = !FOR_ANY_NUMBER.contains(&function) && !works_on_bits;
        let element = match shared_element(values) {
            Some(Element::AnyNumber) if needs_float => Element::AnyFloat,
            Some(shared) if shared.is_float() || !needs_float => shared,
            _ if needs_float || values.iter().any(Value::is_float) => Element::F32,
            _ => known.first()?.0,
        };
        let wanted = Type::Numbers(element, size);
        let Some(odd) = known.iter().position(|&(had, had_size)| had_size != size || !had.becomes(element)) else {
            return Some(wanted);
        };
        let edits: Vec<Edit> = values.iter().filter_map(|value| self.conversion(value, (element, size))).collect();
        let had = shown_beside(&values[odd], element);
        let cause = match values.len() {
            1 => format!("`{function}` takes `{wanted}`, and this is `{had}`"),
            _ => format!("`{function}` needs arguments of one type, and here has `{wanted}` with `{had}`"),
        };
        self.complain(at..self.syntax.partner(at + 1) + 1, cause, &edits);
        None
    }

    pub(super) fn combine(&mut self, operator: &str, left: &Value, right: &Value) -> Option<Type> {
        let ((a, a_size), (b, b_size)) = match (left.ty.as_ref()?, right.ty.as_ref()?) {
            (Type::Numbers(a, a_size), Type::Numbers(b, b_size)) => ((*a, *a_size), (*b, *b_size)),
            (Type::Matrix(_, size), Type::Numbers(_, 2..)) | (Type::Numbers(_, 2..), Type::Matrix(size, _)) => {
                return Some(Type::Numbers(Element::F32, *size));
            }
            (Type::Matrix(_, rows), Type::Matrix(columns, _)) => return Some(Type::Matrix(*columns, *rows)),
            (matrix @ Type::Matrix(..), _) | (_, matrix @ Type::Matrix(..)) => return Some(matrix.clone()),
            _ => return None,
        };
        let run = left.run.start..right.run.end;
        let has_float = a.is_float() || b.is_float();
        if operator == "^" && has_float {
            self.complain(run.clone(), "`^` works on bits: for a power, write `pow(base, power)`".to_owned(), &[]);
        }
        let compares = precedence(operator) == precedence("==");
        let shifts = precedence(operator) == precedence("<<");
        let is_arithmetic = precedence(operator) >= precedence("+");
        let element = match a.common(b) {
            Some(common) => common,
            None if has_float => Element::F32,
            None if a == Element::Bool => b,
            None => a,
        };
        let size = if a_size.min(b_size) == 1 { a_size.max(b_size) } else { a_size.min(b_size) };
        // Arithmetic spreads one number over a vector, and nothing else does.
        let size_for = |had: usize| if had == 1 && is_arithmetic { 1 } else { size };
        let elements = if shifts { [a, Element::U32] } else { [element; 2] };
        let wanted = [(elements[0], size_for(a_size)), (elements[1], size_for(b_size))];
        if a.becomes(elements[0]) && b.becomes(elements[1]) && size_for(a_size) == a_size && size_for(b_size) == b_size
        {
            let shifted = if b == Element::U32 { a.concrete() } else { a };
            let result = if shifts { shifted } else { element };
            return Some(Type::Numbers(if compares { Element::Bool } else { result }, size));
        }
        let edits: Vec<Edit> =
            [left, right].iter().zip(wanted).filter_map(|(value, wanted)| self.conversion(value, wanted)).collect();
        let [left, right] = [left, right].map(|value| shown_beside(value, element));
        let cause = format!("`{operator}` cannot take `{left}` with `{right}`");
        self.complain(run, cause, if precedence(operator) > Some(0) { &edits } else { &[] });
        None
    }
}

fn name(value: &Value) -> String {
    value.ty.as_ref().map(Type::to_string).unwrap_or_default()
}

/// A plain `0` beside floats is as good as an `f32`, and is named as one.
fn shown_beside(value: &Value, other: Element) -> String {
    match value.numbers() {
        Some((Element::AnyNumber, size)) if other != Element::Bool => Type::Numbers(other, size).to_string(),
        _ => name(value),
    }
}
