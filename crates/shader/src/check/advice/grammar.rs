//! Small slips of grammar that a few tokens give away.

use crate::Diagnostic;
use crate::syntax::{Sort, Syntax};
use crate::text::lexer::Kind;

pub fn slip(syntax: &Syntax) -> Option<Diagnostic> {
    let slip_at = |index: usize| in_expression(syntax, index).or_else(|| in_statement(syntax, index));
    (0..syntax.code.len()).find_map(slip_at).or_else(|| in_declaration(syntax))
}

fn in_expression(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let text = syntax.at(index);
    let next = syntax.at(index + 1);
    let follows_value = syntax.ends_value(index.wrapping_sub(1));
    let touches_next = syntax.span_at(index).end == syntax.span_at(index + 1).start;
    let is_bare_name = syntax.is(index, Kind::Name) && !matches!(next, "(" | ":") && syntax.before(index) != ".";
    let say = |message: &str| syntax.error_at(index, message);
    Some(match (text, next) {
        ("*", "*") if touches_next && follows_value && syntax.is(index + 2, Kind::Number) => {
            say("WGSL has no `**`: write `pow(base, power)`")
        }
        (".", "return" | "let" | "var" | "if" | "for" | ";" | ")" | "}") => {
            say("the name of a field must follow this `.`")
        }
        ("*", "/") if touches_next => say("this `*/` closes no comment"),
        ("and" | "or", _) if follows_value && !syntax.declares(text) => {
            let operator = if text == "and" { "&&" } else { "||" };
            say(&format!("WGSL has no `{text}`: write `{operator}`")).replaced_by(operator)
        }
        ("(", "float" | "half" | "int" | "uint" | "f32" | "i32" | "u32")
            if syntax.at(index + 2) == ")" && !follows_value =>
        {
            say("WGSL converts with a call, as in `f32(n)` or `i32(x)`")
        }
        ("Sample" | "SampleLevel", "(") if syntax.before(index) == "." => {
            say("WGSL has no methods: write `sample(image, uv)`")
        }
        ("(", _) if !follows_value && !syntax.is(index.wrapping_sub(1), Kind::Angle) => {
            let count @ 2.. = syntax.list(index, ",").len().min(4) else { return None };
            say(&format!("a vector needs its type before the brackets: write `vec{count}f(...)`"))
                .replaced_by(&format!("vec{count}f("))
        }
        _ if syntax.is(index, Kind::Number) && (text.ends_with('h') || text.ends_with("lf")) => {
            say("a technique's floats are all `f32`, so drop the suffix")
                .replaced_by(text.trim_end_matches(['h', 'l', 'f']))
        }
        _ if syntax.is(index, Kind::Number) => return product(syntax, index),
        _ if is_bare_name && !syntax.declares(text) => {
            let (home, found) = syntax.resolve(text, index)?;
            if found.sort != Sort::Function || home.parts_of(found).next().is_some() {
                return None;
            }
            say(&format!("`{text}` is a function: write `{text}()`")).replaced_by(&format!("{text}()"))
        }
        _ => return None,
    })
}

/// `2x` and `2(x + 1)`, as they are written on paper.
fn product(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let text = syntax.at(index);
    let span = syntax.span_at(index);
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let gap = if digits < text.len() {
        // The lexer reads `2p.size` as one number, and ends it before the `_` of `2light_level`.
        let name = syntax.text[span.start + digits..].split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let is_literal = matches!(name, "f" | "i" | "u" | "e") || text.starts_with("0x");
        (syntax.resolve(name, index).is_some() && !is_literal).then_some(span.start + digits)?
    } else {
        syntax.text[span.end..].starts_with('(').then_some(span.end)?
    };
    let message = format!("WGSL multiplies only with `*`: write `{} * ...`", &text[..digits]);
    Some(syntax.error_at(index, &message).with_fix("Add *", [(gap..gap, " * ".to_owned())]))
}

fn in_statement(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let first_of = |word: &str, from: usize, ends: &[&str]| {
        syntax.outermost(from..syntax.next_of(from, ends)).find(|&at| syntax.at(at) == word)
    };
    Some(match syntax.at(index) {
        "do" if syntax.at(index + 1) == "{" => {
            syntax.error_at(index, "WGSL has no `do`: write `loop { ...; if !(condition) { break; } }`")
        }
        "fn" if syntax.function_at(index).is_some() => {
            syntax.error_at(index, "a function cannot be inside another: move it out, above this one")
        }
        "if" | "while" => {
            let equals = first_of("=", index + 1 + usize::from(syntax.at(index + 1) == "("), &["{", ";"])
                .filter(|&at| syntax.at(syntax.next_of(at, &["{", ";"])) != ";")?;
            syntax.error_at(equals, "`=` assigns: to compare, write `==`").replaced_by("==")
        }
        "case" | "default" => {
            let colon = first_of(":", index + 1, &["{", ";"]).filter(|&colon| syntax.at(colon + 1) != "{")?;
            syntax.error_at(colon, "each case needs braces, as in `case 0: { ... }`, and no `break`")
        }
        "=" | "return" | "+=" | "-=" | "*=" => {
            let comma = first_of(",", index + 1, &[";", "{", "}"])
                .filter(|&comma| syntax.at(syntax.next_of(comma, &[";", "{"])) == ";")?;
            let is_decimal = syntax.is(comma - 1, Kind::Number) && syntax.is(comma + 1, Kind::Number);
            let several = "a statement holds one thing: end it with `;`, and give each variable its own `var`";
            syntax.error_at(comma, if is_decimal { "decimals take a point, as in `0.5`" } else { several })
        }
        _ => return None,
    })
}

fn in_declaration(syntax: &Syntax) -> Option<Diagnostic> {
    syntax.symbols.iter().find_map(|symbol| match (symbol.sort, symbol.owner) {
        (Sort::Struct, _) => syntax.outermost(symbol.value.start + 1..symbol.value.end).find_map(|index| {
            let last = syntax.code.get(index.wrapping_sub(1))?;
            match (syntax.at(index), syntax.at(index + 1)) {
                (";", _) => Some(syntax.error_at(index, "the fields of a struct end with `,`").replaced_by(",")),
                (_, ":") if matches!(last.kind, Kind::Name | Kind::Angle) && syntax.before(index - 1) != "@" => {
                    Some(syntax.error_at(index - 1, "this field needs a `,` after it").followed_by(","))
                }
                _ => None,
            }
        }),
        (Sort::Var, None) if syntax.type_text(symbol).starts_with("texture_") => {
            let message =
                format!("declare a texture at the top of the file, as `//! @texture({}, white)`", symbol.name);
            Some(syntax.error_at(symbol.at, &message))
        }
        (Sort::Let | Sort::Var, None) if matches!(syntax.before(symbol.at), "let" | "var") => {
            let message = "outside a function, write `const`, or `var<private>` for a value that changes";
            Some(syntax.error_at(symbol.at - 1, message).replaced_by("const"))
        }
        _ => None,
    })
}
