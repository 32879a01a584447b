//! Names from HLSL, GLSL, Shadertoy and game engines.

use super::declarations::translated_type;
use crate::Diagnostic;
use crate::syntax::{Element, Syntax};
use crate::text::diagnostic::brief;
use crate::text::lexer::Kind;

/// Names that WGSL or the prelude spells another way, with the same arguments.
const RENAMED: [(&[&str], &str); 21] = [
    (&["lerp"], "mix"),
    (&["frac"], "fract"),
    (&["rsqrt", "inversesqrt"], "inverseSqrt"),
    (&["mad"], "fma"),
    (&["ddx", "dFdx"], "dpdx"),
    (&["ddy", "dFdy"], "dpdy"),
    (&["ddx_fine"], "dpdxFine"),
    (&["ddy_fine"], "dpdyFine"),
    (&["ddx_coarse"], "dpdxCoarse"),
    (&["ddy_coarse"], "dpdyCoarse"),
    (&["tex2D", "texture", "texture2D"], "sample"),
    (&["texelFetch"], "textureLoad"),
    (&["faceforward"], "faceForward"),
    (&["roundEven"], "round"),
    (&["countbits", "bitCount"], "countOneBits"),
    (&["reversebits"], "reverseBits"),
    (&["asuint", "floatBitsToUint"], "bitcast<u32>"),
    (&["asint"], "bitcast<i32>"),
    (&["asfloat", "uintBitsToFloat"], "bitcast<f32>"),
    (&["iTime", "TIME", "time", "uTime", "u_time"], "seconds()"),
    (&["iResolution"], "picture_size()"),
];

/// Names with no exact match.
const EXPLAINED: [(&[&str], &str); 8] = [
    (&["tex2Dlod", "textureLod", "SAMPLE_TEXTURE2D_LOD"], "`sample_sharp(image, uv)`, or `textureSampleLevel`"),
    (&["SAMPLE_TEXTURE2D"], "`sample(image, uv)`"),
    (&["textureSize"], "`textureDimensions(image)`"),
    (&["clip"], "`if value < 0.0 { discard; }`"),
    (&["_Time", "iTimeDelta", "iFrame"], "`seconds()`, which is one `f32`, or `held_frame()`"),
    (&["fragCoord", "gl_FragCoord"], "`(pixel.uv * picture_size())`, in a screen hook"),
    (&["iChannel0", "_MainTex"], "`picture_at(uv)` in a screen hook, or a texture from `//! @texture(name, white)`"),
    (&["PI", "M_PI"], "`radians(180.0)`, or a `const` of your own"),
];

/// A function, type or variable from another language.
pub fn name(syntax: &Syntax) -> Option<Diagnostic> {
    syntax.code.iter().enumerate().filter(|(_, token)| token.kind == Kind::Name).find_map(|(index, token)| {
        let name = token.text;
        let is_called = syntax.at(index + 1) == "(";
        if matches!(syntax.before(index), "." | "@") || syntax.declares(name) {
            return None;
        }
        let missing = |advice: &str| syntax.error_at(index, &format!("WGSL has no `{name}`: write {advice}"));
        let listed_in = |table: &[(&[&str], &'static str)]| Some(table.iter().find(|row| row.0.contains(&name))?.1);
        if is_called && let Some(wgsl) = rewritten_call(syntax, index) {
            let call = syntax.span(index..syntax.partner(index + 1) + 1);
            let (which, note) = match name {
                "mod" if wgsl.contains("floor") => ("", ". `%` is shorter, but differs below 0"),
                "atan" => (" like this", ", the form with two arguments"),
                _ => ("", ""),
            };
            let message = format!("WGSL has no `{name}`{which}: write `{}`{note}", brief(&wgsl));
            return Some(syntax.error_at(index, &message).with_fix("Rewrite it", [(call, wgsl)]));
        }
        if let Some(wgsl) = listed_in(&RENAMED).filter(|wgsl| is_called || wgsl.ends_with(')')) {
            let note = if wgsl == "sample" { ", which is `textureSample` with the prelude's sampler" } else { "" };
            return Some(missing(&format!("`{wgsl}`{note}")).replaced_by(wgsl));
        }
        if let Some(advice) = listed_in(&EXPLAINED) {
            return Some(missing(advice));
        }
        // `vec3(...)` is good WGSL, but as a type it must say what it holds.
        let is_type = matches!(syntax.before(index), ":" | "->") && !syntax.is(index + 1, Kind::Angle);
        let wgsl = translated_type(name).filter(|wgsl| wgsl != name)?;
        let is_type_argument = syntax.is(index.saturating_sub(1), Kind::Angle);
        let found = match syntax.resolve(name, index) {
            None if is_called || is_type || is_type_argument => missing(&format!("`{wgsl}`")),
            Some(_) if is_type => {
                syntax.error_at(index, &format!("as a type, `{name}` must say what it holds: write `{wgsl}`"))
            }
            _ => return None,
        };
        Some(found.replaced_by(&wgsl))
    })
}

/// Calls that WGSL writes with an operator, or with another shape.
fn rewritten_call(syntax: &Syntax, name: usize) -> Option<String> {
    let arguments = syntax.list(name + 1, ",");
    let given = arguments.iter().filter(|run| !run.is_empty());
    let operands: Vec<String> = given.map(|run| syntax.operand(run.clone())).collect();
    let first = arguments.first().and_then(|run| syntax.type_of(run.clone())?.numbers());
    let is_whole = first.is_some_and(|(element, _)| matches!(element, Element::I32 | Element::U32));
    Some(match (syntax.at(name), &operands[..]) {
        ("mod", [a, b]) if !is_whole => format!("({a} - {b} * floor({a} / {b}))"),
        ("mod" | "fmod", [a, b]) => format!("({a} % {b})"),
        ("mul", [a, b]) => format!("({a} * {b})"),
        ("rcp", [a]) => format!("(1.0 / {a})"),
        ("log10", [a]) => format!("(log({a}) / log(10.0))"),
        ("atan", [_, _]) => format!("atan2{}", syntax.source(name + 1..syntax.partner(name + 1) + 1)),
        _ => return None,
    })
}
