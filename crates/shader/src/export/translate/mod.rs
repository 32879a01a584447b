//! Translates valid WGSL to HLSL or GLSL, keeping its names, comments and line breaks.

mod call;
mod expression;
mod names;
mod order;
mod statement;
mod types;
mod wide;

use std::collections::BTreeSet;

pub use names::{Language, is_taken};

use super::Untranslatable;
use crate::syntax::{Run, Sort, Symbol, Syntax, Type};
use crate::text::lexer::{Kind, block_comment_length, is_line_break};
use crate::{Edit, apply_edits, portable};

/// What a translation may call where the WGSL has no such call.
const HELPERS_CALL: &str = "abs asfloat asint asuint clamp dFdy equal exp2 floatBitsToInt floatBitsToUint greaterThan \
    greaterThanEqual intBitsToFloat lessThan lessThanEqual log mix mul not notEqual sign sqrt texelFetch textureGrad \
    textureLod textureSize trunc uintBitsToFloat";

type Written<T = String> = Result<T, Untranslatable>;

struct Writer<'s, 'a> {
    syntax: &'s Syntax<'a>,
    language: Language,
    constants: wide::Constants,
    /// Macros and functions that stand in for what the language lacks: all so far, and those still to be written.
    helpers: BTreeSet<String>,
    pending_helpers: String,
}

pub fn translate(wgsl: &str, language: Language) -> Written {
    let wgsl = prepared(wgsl, language)?;
    let mut syntax = Syntax::new(&wgsl);
    types::learn_from_naga(&mut syntax)?;
    let constants = wide::Constants::of(&syntax);
    let mut writer =
        Writer { syntax: &syntax, language, constants, helpers: BTreeSet::new(), pending_helpers: String::new() };
    let mut text = String::new();
    for (run, symbol) in syntax.declarations() {
        let before = writer.gap(run.start);
        let declaration = writer.declaration(symbol)?;
        // Helpers go after a heading, and before the comment of what first needs them.
        let (heading, comment) = before.split_at(before.rfind("\n\n").map_or(0, |blank| blank + 2));
        text.push_str(if text.ends_with("\n\n") { heading.trim_start() } else { heading });
        if !declaration.is_empty() {
            text.extend([&std::mem::take(&mut writer.pending_helpers), comment, &declaration]);
        }
    }
    Ok(if language == Language::Glsl { portable::with_unbroken_loops(&text) } else { text } + "\n")
}

/// The same program, in WGSL that leans on none of the rules that the other languages lack.
fn prepared(wgsl: &str, language: Language) -> Written {
    let portable::Rewrite { edits, helpers } = portable::rewrite(&Syntax::new(wgsl), "scumble_");
    let guarded = helpers + &apply_edits(wgsl, &edits);
    let syntax = Syntax::new(&guarded);
    let mut edits = order::edits(&syntax, language)?;
    edits.extend(syntax.functions().filter_map(|function| last_return(&syntax, function)));
    Ok(apply_edits(&guarded, &edits))
}

/// Compilers want a `return` even after a loop that only `return` leaves.
fn last_return(syntax: &Syntax, function: &Symbol) -> Option<Edit> {
    let body = &function.value;
    let close = function.value.end - 1;
    let has_loop = body.clone().any(|index| matches!(syntax.at(index), "loop" | "for" | "while"));
    let returns = syntax.outermost(body.start + 1..close).any(|index| syntax.at(index) == "return");
    let result = syntax.type_text(function);
    let end = syntax.span(close..close).start;
    (has_loop && !returns && !result.is_empty()).then(|| (end..end, format!("    return {result}();\n")))
}

impl<'a> Writer<'_, 'a> {
    fn unsupported<T>(&self, what: &str) -> Written<T> {
        let language = self.language.either("GLSL ES 3.00", "HLSL");
        Err(Untranslatable(format!("{language} has nothing like `{}`", super::one_line(what))))
    }

    /// The spaces and comments before a token. Block comments nest in WGSL alone, and a backslash joins lines elsewhere.
    fn gap(&self, index: usize) -> String {
        let start = if index == 0 { 0 } else { self.syntax.code[index - 1].end() };
        let mut rest = &self.syntax.text[start..self.syntax.span(index..index).start];
        let mut gap = String::new();
        while let Some(slash) = rest.find('/') {
            let comment = &rest[slash..];
            gap += &rest[..slash];
            if let Some(length) = block_comment_length(comment).filter(|_| comment.starts_with("/*")) {
                gap += &format!("/*{}*/", comment[2..length - 2].replace("*/", "* /").replace('\\', " "));
                rest = &comment[length..];
            } else {
                let length = comment.find(is_line_break).unwrap_or(comment.len());
                gap += comment[..length].trim_end_matches(['\\', ' ', '\t']);
                rest = &comment[length..];
            }
        }
        (gap + rest).replace(is_line_break, "\n")
    }

    fn need(&mut self, helper: String) {
        if self.helpers.insert(helper.clone()) {
            self.pending_helpers += &(helper + "\n\n");
        }
    }

    /// For a translation that may work some expressions out twice, or not at all. That is safe unless they change things.
    fn require_no_effects(&self, runs: &[Run], whole: Run) -> Result<(), Untranslatable> {
        let syntax = self.syntax;
        let mut pending = runs.to_vec();
        let mut seen = BTreeSet::new();
        while let Some(run) = pending.pop() {
            let is_called = !runs.contains(&run);
            for symbol in run.filter_map(|index| syntax.named_at(index)) {
                if is_called && self.is_private(symbol) || syntax.parts_of(symbol).any(Symbol::is_pointer) {
                    return self.unsupported(syntax.source(whole));
                }
                pending.extend((symbol.sort == Sort::Function && seen.insert(symbol.at)).then(|| symbol.value.clone()));
            }
        }
        Ok(())
    }

    fn is_private(&self, symbol: &Symbol) -> bool {
        symbol.sort == Sort::Var && self.syntax.at(symbol.at.wrapping_sub(2)) == "private"
    }

    fn type_of(&self, run: Run) -> Result<Type, Untranslatable> {
        self.syntax.type_of(run.clone()).map_or_else(|| self.unsupported(self.syntax.source(run)), Ok)
    }

    /// A local name changes only if it would hide something that is needed where it can be seen.
    fn name(&self, symbol: &Symbol) -> String {
        let syntax = self.syntax;
        let name = self.language.member(symbol.name);
        if symbol.owner.is_none() || symbol.sort == Sort::Member {
            return name;
        }
        let is_itself = |index: usize| syntax.at(index) == symbol.name && syntax.before(index) != ".";
        let is_called = |index: usize| syntax.at(index + 1) == "(" && self.builtin_name(syntax.at(index)) == name;
        // GLSL counts a loop's heading and its body as one scope.
        // A value that is written out at its uses must still reach the top-level names in it.
        let is_written_out = |it: &Symbol| it.value.clone().any(is_itself) && self.stands_for_its_value(it);
        let is_shadowing = (syntax.own(symbol.name, symbol.at))
            .is_some_and(|outer| outer.owner.is_some() || syntax.symbols.iter().any(is_written_out));
        let hides = is_shadowing
            || symbol.value.clone().any(is_itself)
            || names::is_function(&name)
                && (HELPERS_CALL.split(' ').any(|called| called == symbol.name)
                    || symbol.value.clone().chain(symbol.scope.clone()).any(is_called));
        let is_earlier_twin =
            |other: &&Symbol| (other.name, other.owner) == (symbol.name, symbol.owner) && other.at < symbol.at;
        let numbered =
            || format!("{}_{}", name.trim_end_matches('_'), 1 + syntax.symbols.iter().filter(is_earlier_twin).count());
        match hides.then(numbered) {
            Some(numbered) if syntax.declares(&numbered) => format!("{numbered}_{}", symbol.at),
            numbered => numbered.unwrap_or(name),
        }
    }

    /// `float3 name`, or `float name[3]`.
    fn typed(&self, symbol: &Symbol) -> Written {
        let declarator = symbol.ty.as_ref().and_then(|ty| self.language.declarator(ty));
        let Some((ty, after)) = declarator else {
            let what = if symbol.value.is_empty() { &symbol.written_type } else { &symbol.value };
            return self.unsupported(self.syntax.source(what.clone()));
        };
        Ok(format!("{ty} {}{after}", self.name(symbol)))
    }

    /// A type in one word, as a result or a constructor needs it.
    fn type_name(&mut self, ty: &Type) -> Written {
        let Some((name, after)) = self.language.declarator(ty) else { return self.unsupported(&ty.to_string()) };
        if after.is_empty() || self.language == Language::Glsl {
            return Ok(name + &after);
        }
        let alias = format!("{name}_array{}", after.replace('[', "_").replace(']', ""));
        self.need(format!("typedef {name} {alias}{after};"));
        Ok(alias)
    }

    fn declaration(&mut self, symbol: &Symbol) -> Written {
        let syntax = self.syntax;
        let language = self.language;
        match symbol.sort {
            Sort::Struct => {
                let mut members = String::new();
                for (item, member) in syntax.list(symbol.at + 1, ",").into_iter().zip(syntax.parts_of(symbol)) {
                    members += &format!("{}{};", self.gap(item.start), self.typed(member)?);
                }
                Ok(format!("struct {} {{{members}{}}};", self.name(symbol), self.gap(symbol.value.end - 1)))
            }
            Sort::Function => self.function(symbol),
            Sort::Const if self.stands_for_its_value(symbol) => Ok(String::new()),
            _ if symbol.sort == Sort::Const || self.is_private(symbol) => {
                Ok(format!("{}{};", language.either("", "static "), self.variable(symbol)?))
            }
            Sort::Var if language.leaves_out(symbol.ty.as_ref()) => Ok(String::new()),
            Sort::Var => Ok(match (language, &symbol.ty, self.typed(symbol)?) {
                (Language::Glsl, _, typed) => format!("uniform {typed};"),
                (_, Some(Type::Other(kind)), typed) if kind.starts_with("sampler") => format!("{typed};"),
                (_, Some(Type::Other(_)), typed) => {
                    format!("#ifndef SCUMBLE_HOST_DECLARES_PROPERTIES\n{typed};\n#endif")
                }
                // A node sets these from its ports.
                (.., typed) => format!("static {typed};"),
            }),
            _ => Ok(String::new()),
        }
    }

    fn function(&mut self, function: &Symbol) -> Written {
        let syntax = self.syntax;
        let open = function.at + 1;
        let result = match &function.ty {
            _ if function.written_type.is_empty() => "void".to_owned(),
            Some(ty) => self.type_name(ty)?,
            None => return self.unsupported(&syntax.signature(function)),
        };
        let all = syntax.list(open, ",").into_iter().zip(syntax.parts_of(function));
        let kept = all.filter(|(_, argument)| !self.language.leaves_out(argument.ty.as_ref()));
        let arguments: Result<Vec<_>, _> =
            kept.map(|(item, argument)| Ok(self.gap(item.start) + &self.typed(argument)?)).collect();
        let name = self.name(function);
        let arguments = arguments?.join(",");
        let end = self.gap(syntax.partner(open));
        Ok(format!("{result} {name}({arguments}{end}) {}", self.block(function.value.start)?))
    }

    /// The place after any attributes.
    fn past_attributes(&self, mut index: usize) -> usize {
        while self.syntax.at(index) == "@" && self.syntax.is(index + 1, Kind::Name) {
            index = if self.syntax.at(index + 2) == "(" { self.syntax.partner(index + 2) + 1 } else { index + 2 };
        }
        index
    }
}
