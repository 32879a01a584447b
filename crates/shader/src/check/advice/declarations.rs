//! Declarations written as in HLSL or GLSL, with the type before the name.

use crate::Diagnostic;
use crate::syntax::{Run, Syntax, Type};
use crate::text::lexer::Kind;

/// The WGSL for a type of HLSL or GLSL.
pub fn translated_type(name: &str) -> Option<String> {
    let (stem, shape) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
    let element = match stem {
        "f" => return matches!(shape, "16" | "64").then(|| "f32".to_owned()),
        "vec" if shape.ends_with('h') => return Some(name.replace('h', "f")),
        "float" | "half" | "fixed" | "double" | "real" | "vec" | "mat" => "f32",
        "int" | "ivec" => "i32",
        "uint" | "uvec" => "u32",
        "bool" | "bvec" => "bool",
        _ => return (name == "sampler2D").then(|| "texture_2d<f32>".to_owned()),
    };
    match shape.as_bytes() {
        [] if !stem.ends_with("vec") && stem != "mat" => Some(element.to_owned()),
        [b'2'..=b'4'] if stem == "mat" => Some(format!("mat{shape}x{shape}f")),
        [b'2'..=b'4'] if element == "bool" => Some(format!("vec{shape}<bool>")),
        [b'2'..=b'4'] => Some(format!("vec{shape}{}", &element[..1])),
        [b'2'..=b'4', b'x', b'2'..=b'4'] if element == "f32" => Some(format!("mat{shape}f")),
        _ => None,
    }
}

/// The WGSL for a type in any of the languages.
fn any_type(syntax: &Syntax, index: usize) -> Option<String> {
    translated_type(syntax.at(index)).or_else(|| syntax.type_written(index..index + 1).as_ref().map(Type::to_string))
}

/// `float x = 1.0;` and `float f(float x)`, with the type before the name.
pub fn declaration(syntax: &Syntax) -> Option<Diagnostic> {
    let starts_two_names = |&index: &usize| syntax.is(index, Kind::Name) && syntax.is(index + 1, Kind::Name);
    (0..syntax.code.len()).filter(starts_two_names).find_map(|index| {
        let name = syntax.at(index + 1);
        let is_void = syntax.at(index) == "void";
        let ty = any_type(syntax, index).or(is_void.then(String::new))?;
        let is_qualifier = |at: &usize| matches!(syntax.at(*at), "const" | "uniform" | "static" | "let" | "var");
        let first = (0..index).rev().take_while(is_qualifier).last().unwrap_or(index);
        let in_for = syntax.before(first.wrapping_sub(1)) == "for";
        let starts_statement = matches!(syntax.before(first), "" | ";" | "{" | "}") || in_for;
        let explained = |message: String| Diagnostic::new(syntax.span(first..index + 2), message);
        let reordered = |run: Run, wgsl: &str, advice: &str| {
            let message = format!("WGSL puts the type after the name: write `{wgsl}`{advice}");
            Diagnostic::new(syntax.span(run), message).replaced_by(wgsl)
        };
        Some(match (syntax.at(first.max(index.saturating_sub(1))), syntax.at(index + 2)) {
            (_, "[") => explained(format!("WGSL writes an array as `var {name} = array<{ty}, 3>(a, b, c);`")),
            ("uniform", _) => explained(format!(
                "a technique has no uniforms: put `{name}: {ty},` in `struct Params`, and read it as `p.{name}`"
            )),
            (_, "(") if starts_statement => {
                let result = if is_void { String::new() } else { format!(" -> {ty}") };
                let heading = format!("fn {name}({}){result}", arguments(syntax, index + 2)?);
                reordered(first..syntax.partner(index + 2) + 1, &heading, "")
            }
            (keyword, "=" | ";") if starts_statement && !in_struct(syntax, index) => {
                let keyword = if matches!(keyword, "const" | "let") { keyword } else { "var" };
                let space = if keyword == "var" && syntax.function_at(index).is_none() { "<private>" } else { "" };
                let advice = ". Use `let` for a value that stays, and `var` for one that changes";
                reordered(first..index + 2, &format!("{keyword}{space} {name}: {ty}"), advice)
            }
            (_, "," | ")" | ";" | "}") if matches!(syntax.before(index), "(" | "," | "{" | ";") => {
                reordered(index..index + 2, &format!("{name}: {ty}"), "")
            }
            _ => return None,
        })
    })
}

fn in_struct(syntax: &Syntax, place: usize) -> bool {
    syntax.symbols.iter().any(|symbol| syntax.before(symbol.at) == "struct" && symbol.value.contains(&place))
}

fn arguments(syntax: &Syntax, open: usize) -> Option<String> {
    let translate = |item: Run| {
        let ty = any_type(syntax, item.end.checked_sub(2)?)?;
        let ty = if matches!(syntax.at(item.start), "out" | "inout") { format!("ptr<function, {ty}>") } else { ty };
        Some(format!("{}: {ty}", syntax.before(item.end)))
    };
    Some(syntax.list(open, ",").into_iter().map(translate).collect::<Option<Vec<_>>>()?.join(", "))
}
