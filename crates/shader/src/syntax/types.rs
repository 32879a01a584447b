//! WGSL's types, as far as advice needs them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Run, Sort, Syntax};
use crate::text::lexer::Kind;

/// No real type has arguments that are longer, and it bounds the recursion.
const LONGEST_TYPE: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    F32,
    I32,
    U32,
    Bool,
    /// Written like `0.5`.
    AnyFloat,
    /// Written like `2`, which can become any number.
    AnyNumber,
}

impl Element {
    pub fn concrete(self) -> Self {
        match self {
            Element::AnyFloat => Element::F32,
            Element::AnyNumber => Element::I32,
            other => other,
        }
    }

    pub fn is_float(self) -> bool {
        self.concrete() == Element::F32
    }

    /// Whether WGSL converts it without being asked.
    pub fn becomes(self, other: Self) -> bool {
        self == other
            || (self, other) == (Element::AnyFloat, Element::F32)
            || self == Element::AnyNumber && other != Element::Bool
    }

    /// The concrete element that it ends as: the wanted one, if WGSL converts to that without being asked.
    pub fn settled(self, wanted: Option<Self>) -> Self {
        wanted.filter(|&wanted| self.becomes(wanted)).unwrap_or(self).concrete()
    }

    pub fn common(self, other: Self) -> Option<Self> {
        [other, self].into_iter().find(|&both| self.becomes(both) && other.becomes(both))
    }

    fn named(name: &str) -> Option<Self> {
        match name {
            "f32" | "f" => Some(Element::F32),
            "i32" | "i" => Some(Element::I32),
            "u32" | "u" => Some(Element::U32),
            "bool" => Some(Element::Bool),
            _ => None,
        }
    }

    pub fn of_literal(text: &str) -> Self {
        let is_hex = text.starts_with("0x") || text.starts_with("0X");
        match text.chars().last() {
            Some('u') => Element::U32,
            Some('i') => Element::I32,
            Some('f') if !is_hex => Element::F32,
            _ if text.contains(if is_hex { ['.', 'p', 'P'] } else { ['.', 'e', 'E'] }) => Element::AnyFloat,
            _ => Element::AnyNumber,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// A scalar, or a vector of that many.
    Numbers(Element, usize),
    /// Columns and rows.
    Matrix(usize, usize),
    /// With its length, or 0 if that is not a plain number.
    Array(Box<Type>, usize),
    Pointer(Box<Type>),
    Struct(String),
    Other(String),
}

impl Type {
    pub fn concrete(self) -> Self {
        match self {
            Type::Numbers(element, size) => Type::Numbers(element.concrete(), size),
            Type::Array(item, length) => Type::Array(Box::new(item.concrete()), length),
            other => other,
        }
    }

    pub fn numbers(&self) -> Option<(Element, usize)> {
        match *self {
            Type::Numbers(element, size) => Some((element, size)),
            _ => None,
        }
    }

    /// What its numbers are, however deep in it they lie.
    pub fn element(&self) -> Option<Element> {
        match self {
            Type::Numbers(element, _) => Some(*element),
            Type::Matrix(..) => Some(Element::F32),
            Type::Array(inner, _) | Type::Pointer(inner) => inner.element(),
            _ => None,
        }
    }

    /// What indexing it gives.
    pub fn item(&self) -> Option<Type> {
        match self {
            Type::Numbers(element, 2..) => Some(Type::Numbers(*element, 1)),
            Type::Matrix(_, rows) => Some(Type::Numbers(Element::F32, *rows)),
            Type::Array(item, _) => Some((**item).clone()),
            Type::Pointer(target) => target.item(),
            _ => None,
        }
    }

    /// `f32`, `vec3f` or `mat2x2f`. A vector that leaves its element out takes `inner`.
    pub(super) fn predeclared(name: &str, inner: Option<Element>) -> Option<Self> {
        let size = |digit: &u8| usize::from(digit - b'0');
        match name.as_bytes() {
            [b'v', b'e', b'c', count @ b'2'..=b'4'] => Some(Type::Numbers(inner?, size(count))),
            [b'v', b'e', b'c', count @ b'2'..=b'4', _] => Some(Type::Numbers(Element::named(&name[4..])?, size(count))),
            [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4']
            | [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4', b'f'] => {
                Some(Type::Matrix(size(columns), size(rows)))
            }
            [_, _, _, ..] => Some(Type::Numbers(Element::named(name)?, 1)),
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Numbers(element, size) => {
                let name = ["f32", "i32", "u32", "bool"][element.concrete() as usize];
                match (size, element) {
                    (1, _) => f.write_str(name),
                    (_, Element::Bool) => write!(f, "vec{size}<bool>"),
                    _ => write!(f, "vec{size}{}", &name[..1]),
                }
            }
            Type::Matrix(columns, rows) => write!(f, "mat{columns}x{rows}f"),
            Type::Array(item, 0) => write!(f, "array<{item}>"),
            Type::Array(item, length) => write!(f, "array<{item}, {length}>"),
            Type::Pointer(target) => write!(f, "ptr<function, {target}>"),
            Type::Struct(name) | Type::Other(name) => f.write_str(name),
        }
    }
}

impl Syntax<'_> {
    /// The type that a run spells out.
    pub fn type_written(&self, run: Run) -> Option<Type> {
        let name = Some(self.at(run.start)).filter(|_| (1..=LONGEST_TYPE).contains(&run.len()))?;
        let declared = || {
            let (home, symbol) = self.resolve(name, run.start)?;
            // The built-in types are documented as structs with no members.
            let is_type =
                symbol.sort == Sort::Alias || symbol.sort == Sort::Struct && home.parts_of(symbol).next().is_some();
            symbol.ty.clone().filter(|_| is_type)
        };
        self.predeclared_type(name, run.clone()).or_else(declared)
    }

    fn predeclared_type(&self, name: &str, run: Run) -> Option<Type> {
        let has_arguments = self.is(run.start + 1, Kind::Angle) && self.partner(run.start + 1) < run.end;
        let arguments = if has_arguments { self.list(run.start + 1, ",") } else { Vec::new() };
        let argument = |index: usize| self.type_written(arguments.get(index)?.clone());
        match name {
            "array" => {
                let length = arguments.get(1).and_then(|length| self.source(length.clone()).parse().ok());
                Some(Type::Array(Box::new(argument(0)?), length.unwrap_or(0)))
            }
            "ptr" => Some(Type::Pointer(Box::new(argument(1)?))),
            "sampler" | "texture_2d" => Some(Type::Other(self.source(run).to_owned())),
            _ => Type::predeclared(name, argument(0).and_then(|inner| Some(inner.numbers()?.0))),
        }
    }
}
