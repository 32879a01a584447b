//! Works out the type of an expression. Whatever it does not understand has no type, and draws no complaint.

use std::cmp::Reverse;

use super::{BUILT_INS, Element, Run, Sort, Symbol, Syntax, Type};
use crate::Diagnostic;
use crate::text::lexer::Kind;

const DEEPEST: usize = 60;

#[derive(Clone)]
pub struct Value {
    pub run: Run,
    pub ty: Option<Type>,
}

impl Value {
    pub fn numbers(&self) -> Option<(Element, usize)> {
        self.ty.as_ref()?.numbers()
    }

    pub fn is_float(&self) -> bool {
        self.numbers().is_some_and(|(element, _)| element.is_float())
    }
}

pub struct Reader<'s, 'a> {
    pub syntax: &'s Syntax<'a>,
    /// The first place where two types did not go together.
    pub mismatch: Option<Diagnostic>,
    next: usize,
    end: usize,
    depth: usize,
}

/// How tightly a binary operator binds.
pub fn precedence(operator: &str) -> Option<usize> {
    let levels: [&[&str]; 6] = [
        &["&&", "||"],
        &["==", "!=", "<", ">", "<=", ">="],
        &["&", "|", "^"],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    levels.iter().position(|level| level.contains(&operator))
}

impl Syntax<'_> {
    pub fn type_of(&self, run: Run) -> Option<Type> {
        Reader::new(self).read(run).ty
    }

    /// The place after the value, such as `-a.b[2]` or `f(x)`, that starts at a place.
    pub fn end_of_value(&self, start: usize) -> usize {
        let first = (start..).find(|&index| !matches!(self.at(index), "-" | "!" | "~" | "*" | "&")).unwrap_or(start);
        let mut end = self.partner(first).max(first) + 1;
        loop {
            end = match self.at(end) {
                "." => end + 2,
                "(" | "[" => self.partner(end).max(end) + 1,
                "<" if self.is(end, Kind::Angle) => self.partner(end).max(end) + 1,
                _ => return end.min(self.code.len()),
            };
        }
    }

    /// The place of the binary operator that an expression applies last.
    pub fn loosest_operator(&self, run: Run) -> Option<usize> {
        let follows_value =
            |&index: &usize| index > run.start && self.is(index, Kind::Symbol) && self.ends_value(index - 1);
        let operators = self.outermost(run.clone()).filter(follows_value);
        let ranked = operators.filter_map(|index| Some((precedence(self.at(index))?, Reverse(index))));
        ranked.min().map(|(_, index)| index.0)
    }

    /// Whether an expression names nothing that is known only at run time.
    pub fn is_constant(&self, run: Run) -> bool {
        let names = run.filter(|&index| self.is(index, Kind::Name) && self.before(index) != ".");
        names.filter_map(|index| self.resolve(self.at(index), index)).all(|(home, symbol)| {
            std::ptr::eq(home, &*BUILT_INS) || matches!(symbol.sort, Sort::Const | Sort::Struct | Sort::Alias)
        })
    }

    /// Whether a run is a single value, with no operator outside its brackets.
    pub fn is_one_value(&self, run: Run) -> bool {
        self.start_of_value(run.end - 1) == run.start
    }

    /// The text of an expression, in brackets if an operator beside it would need them.
    pub fn operand(&self, run: Run) -> String {
        let text = self.source(run.clone());
        if self.is_one_value(run) { text.to_owned() } else { format!("({text})") }
    }

    /// The start of the value, such as `a.b[2]` or `f(x)`, whose last token is at a place.
    pub fn start_of_value(&self, last: usize) -> usize {
        let mut start = last;
        loop {
            start = self.partner(start).min(start);
            let previous = start.wrapping_sub(1);
            match self.at(start) {
                "(" | "[" | "<" if self.ends_value(previous) || self.is(previous, Kind::Angle) => start -= 1,
                _ if self.before(start) == "." && start > 1 => start -= 2,
                _ => return start,
            }
        }
    }
}

impl<'s, 'a> Reader<'s, 'a> {
    pub fn new(syntax: &'s Syntax<'a>) -> Self {
        Self { syntax, mismatch: None, next: 0, end: 0, depth: 0 }
    }

    pub fn read(&mut self, run: Run) -> Value {
        let outer = (self.next, self.end);
        (self.next, self.end) = (run.start, run.end.min(self.syntax.code.len()));
        self.depth += 1;
        let ty = if self.depth < DEEPEST && !run.is_empty() { self.binary(0).ty } else { None };
        let ty = ty.filter(|_| self.next == run.end);
        (self.next, self.end) = outer;
        self.depth -= 1;
        Value { run, ty }
    }

    fn peek(&self) -> &'a str {
        if self.next < self.end { self.syntax.at(self.next) } else { "" }
    }

    fn binary(&mut self, loosest: usize) -> Value {
        let mut left = self.unary();
        while let Some(level) = precedence(self.peek()).filter(|&level| level >= loosest) {
            let operator = self.peek();
            self.next += 1;
            let right = self.binary(level + 1);
            left = Value { ty: self.combine(operator, &left, &right), run: left.run.start..right.run.end };
        }
        left
    }

    fn unary(&mut self) -> Value {
        let start = self.next;
        while matches!(self.peek(), "-" | "!" | "~" | "*" | "&") {
            self.next += 1;
        }
        let prefixes = start..self.next;
        let mut ty = self.primary();
        loop {
            ty = match self.peek() {
                "." => {
                    self.next += 2;
                    ty.and_then(|ty| self.member(&ty, self.syntax.at(self.next - 1)))
                }
                "[" => {
                    let index = self.bracketed();
                    ty.iter().for_each(|ty| self.check_index(ty, &index));
                    ty.and_then(|ty| ty.item())
                }
                _ => break,
            };
        }
        for prefix in prefixes.rev().take(DEEPEST) {
            ty = match (self.syntax.at(prefix), ty) {
                ("*", Some(Type::Pointer(target))) => Some(*target),
                ("&", Some(Type::Pointer(_))) => None,
                ("&", ty) => ty.map(|ty| Type::Pointer(Box::new(ty))),
                (_, ty) => ty,
            };
        }
        Value { run: start..self.next, ty }
    }

    fn bracketed(&mut self) -> Vec<Value> {
        let open = self.next;
        self.next = self.syntax.partner(open) + 1;
        self.syntax.list(open, ",").into_iter().map(|item| self.read(item)).collect()
    }

    fn primary(&mut self) -> Option<Type> {
        let start = self.next;
        let text = self.peek();
        if text == "(" {
            return self.bracketed().pop()?.ty;
        }
        self.next += 1;
        match text {
            "" => return None,
            "true" | "false" => return Some(Type::Numbers(Element::Bool, 1)),
            _ if self.syntax.is(start, Kind::Number) => return Some(Type::Numbers(Element::of_literal(text), 1)),
            _ if self.syntax.is(self.next, Kind::Angle) => {
                self.next = self.syntax.partner(self.next).max(self.next) + 1
            }
            _ => {}
        }
        if self.peek() != "(" {
            let symbol = self.syntax.resolve(text, start)?.1;
            return symbol.ty.clone().filter(|_| !matches!(symbol.sort, Sort::Function | Sort::Struct | Sort::Alias));
        }
        let name = start..self.next;
        let arguments = self.bracketed();
        let Some((home, function @ Symbol { sort: Sort::Function, .. })) = self.syntax.resolve(text, start) else {
            return self.construct(name, &arguments);
        };
        if std::ptr::eq(home, &*BUILT_INS) {
            return self.call_built_in(function, name, &arguments);
        }
        self.check_call(home, function, start, &arguments);
        function.ty.clone()
    }

    fn member(&self, ty: &Type, name: &str) -> Option<Type> {
        match ty {
            Type::Numbers(element, size @ 2..) => {
                let is_swizzle = ["xyzw", "rgba"].iter().any(|set| name.chars().all(|c| set[..*size].contains(c)));
                (is_swizzle && (1..=4).contains(&name.len())).then_some(Type::Numbers(*element, name.len()))
            }
            Type::Struct(owner) => self.syntax.members_of(owner).iter().find(|member| member.name == name)?.ty.clone(),
            Type::Pointer(target) => self.member(target, name),
            _ => None,
        }
    }

    fn construct(&mut self, name: Run, arguments: &[Value]) -> Option<Type> {
        let word = self.syntax.at(name.start);
        let written = self.syntax.type_written(name.clone());
        if word == "array" && written.is_none() {
            let item = arguments.first()?.ty.clone().filter(|item| !matches!(item, Type::Array(..)))?;
            let shared =
                shared_element(arguments).zip(item.numbers()).map(|(element, (_, size))| Type::Numbers(element, size));
            return Some(Type::Array(Box::new(shared.unwrap_or(item)), arguments.len()));
        }
        let inner = || shared_element(arguments).or(arguments.is_empty().then_some(Element::AnyNumber));
        let ty = written.or_else(|| Type::predeclared(word, inner()))?;
        if let Type::Numbers(element, size @ 2..) = ty {
            self.check_vector(element, size, name.start..self.next, arguments);
        }
        Some(ty)
    }

    fn call_built_in(&mut self, function: &Symbol, name: Run, arguments: &[Value]) -> Option<Type> {
        let is_generic = |(index, (declared, given)): &(usize, (&Symbol, &Value))| {
            let may_differ = matches!((function.name, index), ("select" | "refract", 2) | ("ldexp", 1));
            let is_share = (function.name, *index) == ("mix", 2) && given.numbers().is_some_and(|(_, size)| size == 1);
            BUILT_INS.type_text(declared) == "T" && !may_differ && !is_share
        };
        let paired = BUILT_INS.parts_of(function).zip(arguments).enumerate();
        let generic: Vec<Value> = paired.filter(is_generic).map(|(_, (_, given))| given.clone()).collect();
        match function.name {
            "bitcast" => self.syntax.type_written(name.start + 2..name.end - 1),
            "transpose" => {
                let Some(Type::Matrix(columns, rows)) = arguments.first()?.ty else { return None };
                Some(Type::Matrix(rows, columns))
            }
            "all" | "any" | "determinant" => function.ty.clone(),
            "dot" => Some(Type::Numbers(self.agree(function.name, name.start, arguments)?.element()?, 1)),
            _ if generic.is_empty() || function.name.starts_with("texture") => function.ty.clone(),
            _ => {
                let agreed = self.agree(function.name, name.start, &generic);
                if BUILT_INS.type_text(function) == "T" { agreed } else { function.ty.clone() }
            }
        }
    }
}

/// The one element that all of some values can become.
pub fn shared_element(values: &[Value]) -> Option<Element> {
    let mut elements = values.iter().map(|value| Some(value.numbers()?.0));
    let first = elements.next()??;
    elements.try_fold(first, |shared, element| shared.common(element?))
}
