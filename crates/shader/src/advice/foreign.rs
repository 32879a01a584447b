//! Habits from HLSL, GLSL, Shadertoy and game engines.

use crate::Diagnostic;
use crate::diagnostic::brief;
use crate::lexer::Kind;
use crate::syntax::{Element, Run, Syntax, Type};

/// Names that WGSL or the prelude spells another way, with the same arguments.
const RENAMED: [(&str, &str); 30] = [
    ("lerp", "mix"),
    ("frac", "fract"),
    ("rsqrt", "inverseSqrt"),
    ("inversesqrt", "inverseSqrt"),
    ("mad", "fma"),
    ("ddx", "dpdx"),
    ("ddy", "dpdy"),
    ("dFdx", "dpdx"),
    ("dFdy", "dpdy"),
    ("ddx_fine", "dpdxFine"),
    ("ddy_fine", "dpdyFine"),
    ("ddx_coarse", "dpdxCoarse"),
    ("ddy_coarse", "dpdyCoarse"),
    ("tex2D", "sample"),
    ("texture", "sample"),
    ("texture2D", "sample"),
    ("texelFetch", "textureLoad"),
    ("faceforward", "faceForward"),
    ("roundEven", "round"),
    ("countbits", "countOneBits"),
    ("bitCount", "countOneBits"),
    ("reversebits", "reverseBits"),
    ("asuint", "bitcast<u32>"),
    ("asint", "bitcast<i32>"),
    ("asfloat", "bitcast<f32>"),
    ("floatBitsToUint", "bitcast<u32>"),
    ("uintBitsToFloat", "bitcast<f32>"),
    ("iTime", "seconds()"),
    ("TIME", "seconds()"),
    ("iResolution", "picture_size()"),
];

/// Names with no exact match.
const EXPLAINED: [(&[&str], &str); 8] = [
    (&["tex2Dlod", "textureLod", "SAMPLE_TEXTURE2D_LOD"], "`sample_sharp(image, uv)`, or `textureSampleLevel`"),
    (&["SAMPLE_TEXTURE2D"], "`sample(image, uv)`"),
    (&["textureSize"], "`textureDimensions(image)`"),
    (&["clip"], "`if value < 0.0 { discard; }`"),
    (
        &["_Time", "iTimeDelta", "iFrame", "time", "u_time", "uTime"],
        "`seconds()`, which is one `f32`, or `held_frame()`",
    ),
    (&["fragCoord", "gl_FragCoord"], "`(pixel.uv * picture_size())`, in a screen hook"),
    (&["iChannel0", "_MainTex"], "`picture_at(uv)` in a screen hook, or a texture from `//! @texture(name, white)`"),
    (&["PI", "M_PI"], "`radians(180.0)`, or a `const` of your own"),
];

const HOW_TO_PORT: &str = "A technique is WGSL, with no entry point or uniforms of its own: the engine calls a hook, and \
    sliders come from `struct Params`. ";

/// A whole shader for something else, or a line for its preprocessor.
pub fn whole_shader(syntax: &Syntax) -> Option<Diagnostic> {
    let screen = "Put the body in `fn screen(pixel: Pixel) -> vec3f`, where `pixel.uv` runs from 0 to 1, `seconds()` is \
        the time, and the colour is returned";
    let surface =
        "Put the body in `fn surface(s: Surface) -> Surface`, and move vertices in `fn vertex(v: Vertex) -> Vertex`";
    let whole = syntax.code.iter().enumerate().find_map(|(index, token)| {
        let (what, advice) = match (syntax.before(index), token.text, syntax.at(index + 1)) {
            (_, "mainImage", "(") => ("a Shadertoy shader, in GLSL", screen),
            (_, "Shader", "\"" | "“") | (_, "SubShader" | "CGPROGRAM" | "HLSLPROGRAM", _) => {
                ("a Unity shader, in ShaderLab and HLSL", surface)
            }
            (":", "SV_Target" | "SV_TARGET" | "SV_POSITION", _) => ("a whole HLSL shader, as Unity uses", surface),
            (_, "shader_type", _) => ("a Godot shader", surface),
            ("void", "main", "(") | (_, "gl_FragColor", _) | ("#", "version", _) => ("a whole GLSL shader", screen),
            _ => return None,
        };
        Some(Diagnostic::new(token.span(), format!("this is {what}. {HOW_TO_PORT}{advice}")))
    });
    whole.or_else(|| preprocessor(syntax))
}

fn preprocessor(syntax: &Syntax) -> Option<Diagnostic> {
    let hash = (0..syntax.code.len()).find(|&index| syntax.at(index) == "#" && syntax.is(index + 1, Kind::Name))?;
    let (span, word) = (syntax.span(hash..hash + 2), syntax.at(hash + 1));
    let line_end = syntax.text[span.start..].find('\n').map_or(syntax.text.len(), |length| span.start + length);
    let line = hash..syntax.code.partition_point(|token| token.start < line_end);
    let explained = |advice: &str| {
        Diagnostic::new(span.clone(), format!("`#{word}` is for a preprocessor, and WGSL has none: {advice}"))
    };
    Some(match word {
        "include" | "import" => {
            explained("a technique is one file. The prelude's noise, colour and time are there already; paste in any other function")
                .with_fix("Remove the line", [(syntax.span(line), String::new())])
        }
        "define" if line.len() > 3 && syntax.code[hash + 2].end() < syntax.code[hash + 3].start => {
            let constant = format!("const {} = {};", syntax.at(hash + 2), syntax.source(hash + 3..line.end));
            explained(&format!("write `{}`", brief(&constant))).with_fix("Make it a const", [(syntax.span(line), constant)])
        }
        "define" => explained("write a `const`, or a `fn` for a macro with arguments"),
        "if" | "ifdef" | "ifndef" | "else" | "elif" | "endif" | "pragma" => explained("use `if`, on a `const` or a `@toggle` of `Params`"),
        _ => return None,
    })
}

/// The WGSL for a type of HLSL or GLSL.
fn translated_type(name: &str) -> Option<String> {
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
    (0..syntax.code.len()).filter(|&index| syntax.is(index, Kind::Name) && syntax.is(index + 1, Kind::Name)).find_map(
        |index| {
            let (name, is_void) = (syntax.at(index + 1), syntax.at(index) == "void");
            let ty = any_type(syntax, index).or(is_void.then(String::new))?;
            let is_qualifier = |at: &usize| matches!(syntax.at(*at), "const" | "uniform" | "static" | "let" | "var");
            let first = (0..index).rev().take_while(is_qualifier).last().unwrap_or(index);
            let in_for = syntax.before(first.wrapping_sub(1)) == "for";
            let starts_statement = matches!(syntax.before(first), "" | ";" | "{" | "}") || in_for;
            let (run, wgsl, advice) = match (syntax.at(first.max(index.saturating_sub(1))), syntax.at(index + 2)) {
                (_, "[") => {
                    let advice = format!("WGSL writes an array as `var {name} = array<{ty}, 3>(a, b, c);`");
                    return Some(Diagnostic::new(syntax.span(first..index + 2), advice));
                }
                ("uniform", _) => {
                    let advice = format!(
                        "a technique has no uniforms: put `{name}: {ty},` in `struct Params`, and read it as `p.{name}`"
                    );
                    return Some(Diagnostic::new(syntax.span(first..index + 2), advice));
                }
                (_, "(") if starts_statement => {
                    let result = if is_void { String::new() } else { format!(" -> {ty}") };
                    (
                        first..syntax.partner(index + 2) + 1,
                        format!("fn {name}({}){result}", arguments(syntax, index + 2)?),
                        "",
                    )
                }
                (keyword, "=" | ";") if starts_statement && !in_struct(syntax, index) => {
                    let keyword = if matches!(keyword, "const" | "let") { keyword } else { "var" };
                    let space = if keyword == "var" && syntax.function_at(index).is_none() { "<private>" } else { "" };
                    (
                        first..index + 2,
                        format!("{keyword}{space} {name}: {ty}"),
                        ". Use `let` for a value that stays, and `var` for one that changes",
                    )
                }
                (_, "," | ")" | ";" | "}") if matches!(syntax.before(index), "(" | "," | "{" | ";") => {
                    (index..index + 2, format!("{name}: {ty}"), "")
                }
                _ => return None,
            };
            let message = format!("WGSL puts the type after the name: write `{wgsl}`{advice}");
            Some(Diagnostic::new(syntax.span(run), message).replaced_by(&wgsl))
        },
    )
}

fn in_struct(syntax: &Syntax, place: usize) -> bool {
    syntax.symbols.iter().any(|symbol| syntax.before(symbol.at) == "struct" && symbol.value.contains(&place))
}

fn arguments(syntax: &Syntax, open: usize) -> Option<String> {
    let translate = |item: Run| {
        let ty = any_type(syntax, item.end.checked_sub(2)?)?;
        let is_written_to = matches!(syntax.at(item.start), "out" | "inout");
        Some(format!(
            "{}: {}",
            syntax.before(item.end),
            if is_written_to { format!("ptr<function, {ty}>") } else { ty }
        ))
    };
    Some(syntax.list(open, ",").into_iter().map(translate).collect::<Option<Vec<_>>>()?.join(", "))
}

/// A function, type or variable from another language.
pub fn name(syntax: &Syntax) -> Option<Diagnostic> {
    syntax.code.iter().enumerate().filter(|(_, token)| token.kind == Kind::Name).find_map(|(index, token)| {
        let (name, is_called) = (token.text, syntax.at(index + 1) == "(");
        if matches!(syntax.before(index), "." | "@") || syntax.declares(name) {
            return None;
        }
        let spelt = |wgsl: &str| Diagnostic::new(token.span(), format!("WGSL has no `{name}`: write `{wgsl}`"));
        if is_called && let Some(wgsl) = rewritten_call(syntax, index) {
            let call = syntax.span(index..syntax.partner(index + 1) + 1);
            let note = match name {
                "mod" if wgsl.contains("floor") => ". `%` is shorter, but differs below 0",
                "atan" => ", the form with two arguments",
                _ => "",
            };
            let message = format!(
                "WGSL has no `{name}`{}: write `{}`{note}",
                if name == "atan" { " like this" } else { "" },
                brief(&wgsl)
            );
            return Some(Diagnostic::new(token.span(), message).with_fix("Rewrite it", [(call, wgsl)]));
        }
        if let Some((_, wgsl)) =
            RENAMED.iter().find(|(foreign, wgsl)| *foreign == name && (is_called || wgsl.ends_with(')')))
        {
            let mut found = spelt(wgsl).replaced_by(wgsl);
            found.message +=
                if *wgsl == "sample" { ", which is `textureSample` with the prelude's sampler" } else { "" };
            return Some(found);
        }
        if let Some((_, advice)) = EXPLAINED.iter().find(|(names, _)| names.contains(&name)) {
            return Some(Diagnostic::new(token.span(), format!("WGSL has no `{name}`: write {advice}")));
        }
        // `vec3(...)` is good WGSL, but as a type it must say what it holds.
        let is_type = matches!(syntax.before(index), ":" | "->") && !syntax.is(index + 1, Kind::Angle);
        let wgsl = translated_type(name).filter(|wgsl| wgsl != name)?;
        match syntax.resolve(name, index) {
            None => Some(spelt(&wgsl).replaced_by(&wgsl))
                .filter(|_| is_called || is_type || syntax.is(index - index.min(1), Kind::Angle)),
            Some(_) if is_type => Some(
                Diagnostic::new(token.span(), format!("as a type, `{name}` must say what it holds: write `{wgsl}`"))
                    .replaced_by(&wgsl),
            ),
            Some(_) => None,
        }
    })
}

/// Calls that WGSL writes with an operator, or with another shape.
fn rewritten_call(syntax: &Syntax, name: usize) -> Option<String> {
    let arguments = syntax.list(name + 1, ",");
    let operand = |run: &Run| match syntax.start_of_value(run.end - 1) == run.start {
        true => syntax.source(run.clone()).to_owned(),
        false => format!("({})", syntax.source(run.clone())),
    };
    let operands: Vec<String> = arguments.iter().filter(|run| !run.is_empty()).map(operand).collect();
    let first = arguments.first().and_then(|run| syntax.type_of(run.clone())?.numbers());
    let is_whole = first.is_some_and(|(element, _)| matches!(element, Element::I32 | Element::U32));
    Some(match (syntax.at(name), &operands[..]) {
        ("mod", [a, b]) if is_whole => format!("({a} % {b})"),
        ("mod", [a, b]) => format!("({a} - {b} * floor({a} / {b}))"),
        ("fmod", [a, b]) => format!("({a} % {b})"),
        ("mul", [a, b]) => format!("({a} * {b})"),
        ("rcp", [a]) => format!("(1.0 / {a})"),
        ("log10", [a]) => format!("(log({a}) / log(10.0))"),
        ("atan", [_, _]) => format!("atan2{}", syntax.source(name + 1..syntax.partner(name + 1) + 1)),
        _ => return None,
    })
}
