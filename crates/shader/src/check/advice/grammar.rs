//! Small slips of grammar that a few tokens give away.

use crate::Diagnostic;
use crate::syntax::{Sort, Syntax};
use crate::text::lexer::Kind;

pub fn slip(syntax: &Syntax) -> Option<Diagnostic> {
    (0..syntax.code.len())
        .find_map(|index| in_expression(syntax, index).or_else(|| in_statement(syntax, index)))
        .or_else(|| in_declaration(syntax))
}

fn say(syntax: &Syntax, index: usize, message: &str) -> Diagnostic {
    Diagnostic::new(syntax.span(index..index + 1), message)
}

fn in_expression(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let text = syntax.at(index);
    let next = syntax.at(index + 1);
    let follows_value = syntax.ends_value(index.wrapping_sub(1));
    let touches_next = syntax.span(index..index + 1).end == syntax.span(index + 1..index + 1).start;
    let say = |message: &str| say(syntax, index, message);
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
        ("(", _)
            if !follows_value
                && !syntax.is(index.wrapping_sub(1), Kind::Angle)
                && syntax.list(index, ",").len() > 1 =>
        {
            let count = syntax.list(index, ",").len().min(4);
            say(&format!("a vector needs its type before the brackets: write `vec{count}f(...)`"))
                .replaced_by(&format!("vec{count}f("))
        }
        _ if syntax.is(index, Kind::Number) && (text.ends_with('h') || text.ends_with("lf")) => {
            say("a technique's floats are all `f32`, so drop the suffix")
                .replaced_by(text.trim_end_matches(['h', 'l', 'f']))
        }
        _ if syntax.is(index, Kind::Number) => return product(syntax, index),
        _ if next != "("
            && next != ":"
            && syntax.before(index) != "."
            && syntax.is(index, Kind::Name)
            && !syntax.declares(text) =>
        {
            syntax
                .resolve(text, index)
                .filter(|(home, found)| found.sort == Sort::Function && home.parts_of(found).next().is_none())?;
            say(&format!("`{text}` is a function: write `{text}()`")).replaced_by(&format!("{text}()"))
        }
        _ => return None,
    })
}

/// `2x` and `2(x + 1)`, as they are written on paper.
fn product(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let text = syntax.at(index);
    let span = syntax.span(index..index + 1);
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
    Some(say(syntax, index, &message).with_fix("Add *", [(gap..gap, " * ".to_owned())]))
}

fn in_statement(syntax: &Syntax, index: usize) -> Option<Diagnostic> {
    let first_of = |word: &str, from: usize, ends: &[&str]| {
        syntax.outermost(from..syntax.next_of(from, ends)).find(|&at| syntax.at(at) == word)
    };
    Some(match syntax.at(index) {
        "do" if syntax.at(index + 1) == "{" => {
            say(syntax, index, "WGSL has no `do`: write `loop { ...; if !(condition) { break; } }`")
        }
        "fn" if syntax.function_at(index).is_some() => {
            say(syntax, index, "a function cannot be inside another: move it out, above this one")
        }
        "if" | "while" => {
            let equals = first_of("=", index + 1 + usize::from(syntax.at(index + 1) == "("), &["{", ";"])
                .filter(|&at| syntax.at(syntax.next_of(at, &["{", ";"])) != ";")?;
            say(syntax, equals, "`=` assigns: to compare, write `==`").replaced_by("==")
        }
        "case" | "default" => {
            let colon = first_of(":", index + 1, &["{", ";"]).filter(|&colon| syntax.at(colon + 1) != "{")?;
            say(syntax, colon, "each case needs braces, as in `case 0: { ... }`, and no `break`")
        }
        "=" | "return" | "+=" | "-=" | "*=" => {
            let comma = first_of(",", index + 1, &[";", "{", "}"])
                .filter(|&comma| syntax.at(syntax.next_of(comma, &[";", "{"])) == ";")?;
            let is_decimal = syntax.is(comma - 1, Kind::Number) && syntax.is(comma + 1, Kind::Number);
            say(
                syntax,
                comma,
                if is_decimal {
                    "decimals take a point, as in `0.5`"
                } else {
                    "a statement holds one thing: end it with `;`, and give each variable its own `var`"
                },
            )
        }
        _ => return None,
    })
}

fn in_declaration(syntax: &Syntax) -> Option<Diagnostic> {
    syntax.symbols.iter().find_map(|symbol| match (symbol.sort, symbol.owner) {
        (Sort::Struct, _) => syntax.outermost(symbol.value.start + 1..symbol.value.end).find_map(|index| {
            let last = syntax.code.get(index.wrapping_sub(1))?;
            match (syntax.at(index), syntax.at(index + 1)) {
                (";", _) => Some(say(syntax, index, "the fields of a struct end with `,`").replaced_by(",")),
                (_, ":") if matches!(last.kind, Kind::Name | Kind::Angle) && syntax.before(index - 1) != "@" => Some(
                    say(syntax, index - 1, "this field needs a `,` after it")
                        .with_fix("Add ,", [(last.end()..last.end(), ",".to_owned())]),
                ),
                _ => None,
            }
        }),
        (Sort::Var, None)
            if syntax.at(symbol.written_type.start).starts_with("texture_") && !symbol.written_type.is_empty() =>
        {
            Some(say(
                syntax,
                symbol.at,
                &format!("declare a texture at the top of the file, as `//! @texture({}, white)`", symbol.name),
            ))
        }
        (Sort::Let | Sort::Var, None) if matches!(syntax.before(symbol.at), "let" | "var") => Some(
            say(syntax, symbol.at - 1, "outside a function, write `const`, or `var<private>` for a value that changes")
                .replaced_by("const"),
        ),
        _ => None,
    })
}
