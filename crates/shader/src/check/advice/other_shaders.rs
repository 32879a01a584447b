//! Whole shaders for something else, and lines for a preprocessor.

use crate::Diagnostic;
use crate::syntax::Syntax;
use crate::text::diagnostic::brief;
use crate::text::lexer::Kind;

const HOW_TO_PORT: &str = "A technique is WGSL, with no entry point or uniforms of its own: the engine calls a hook, \
    and sliders come from `struct Params`. ";
const AS_SCREEN: &str = "Put the body in `fn screen(pixel: Pixel) -> vec3f`, where `pixel.uv` runs from 0 to 1, \
    `seconds()` is the time, and the colour is returned";
const AS_SURFACE: &str =
    "Put the body in `fn surface(s: Surface) -> Surface`, and move vertices in `fn vertex(v: Vertex) -> Vertex`";
const ONE_FILE: &str =
    "a technique is one file. The prelude's noise, colour and time are there already; paste in any other function";

pub fn whole_shader(syntax: &Syntax) -> Option<Diagnostic> {
    let whole = syntax.code.iter().enumerate().find_map(|(index, token)| {
        let (what, advice) = match (syntax.before(index), token.text, syntax.at(index + 1)) {
            (_, "mainImage", "(") => ("a Shadertoy shader, in GLSL", AS_SCREEN),
            (_, "Shader", "\"" | "“") | (_, "SubShader" | "CGPROGRAM" | "HLSLPROGRAM", _) => {
                ("a Unity shader, in ShaderLab and HLSL", AS_SURFACE)
            }
            (":", "SV_Target" | "SV_TARGET" | "SV_POSITION", _) => ("a whole HLSL shader, as Unity uses", AS_SURFACE),
            (_, "shader_type", _) => ("a Godot shader", AS_SURFACE),
            ("void", "main", "(") | (_, "gl_FragColor", _) | ("#", "version", _) => ("a whole GLSL shader", AS_SCREEN),
            _ => return None,
        };
        Some(Diagnostic::new(token.span(), format!("this is {what}. {HOW_TO_PORT}{advice}")))
    });
    whole.or_else(|| preprocessor(syntax))
}

fn preprocessor(syntax: &Syntax) -> Option<Diagnostic> {
    let hash = (0..syntax.code.len()).find(|&index| syntax.at(index) == "#" && syntax.is(index + 1, Kind::Name))?;
    let span = syntax.span(hash..hash + 2);
    let word = syntax.at(hash + 1);
    let line_end = syntax.text[span.start..].find('\n').map_or(syntax.text.len(), |length| span.start + length);
    let line = hash..syntax.code.partition_point(|token| token.start < line_end);
    let explained = |advice: &str| {
        Diagnostic::new(span.clone(), format!("`#{word}` is for a preprocessor, and WGSL has none: {advice}"))
    };
    Some(match word {
        "include" | "import" => explained(ONE_FILE).with_fix("Remove the line", [(syntax.span(line), String::new())]),
        "define" if line.len() > 3 && syntax.code[hash + 2].end() < syntax.code[hash + 3].start => {
            let constant = format!("const {} = {};", syntax.at(hash + 2), syntax.source(hash + 3..line.end));
            explained(&format!("write `{}`", brief(&constant)))
                .with_fix("Make it a const", [(syntax.span(line), constant)])
        }
        "define" => explained("write a `const`, or a `fn` for a macro with arguments"),
        "if" | "ifdef" | "ifndef" | "else" | "elif" | "endif" | "pragma" => {
            explained("use `if`, on a `const` or a `@toggle` of `Params`")
        }
        _ => return None,
    })
}
