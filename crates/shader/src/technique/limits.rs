//! Stated limits, checked before naga sees the text: it recurses along a chain of operators,
//! and a stack overflow in wasm takes the whole page with it.

use crate::Diagnostic;
use crate::text::lexer::{Kind, Token};

pub const MAX_SOURCE_BYTES: usize = 256 * 1024;
/// An object carries one bit for each technique that applies to it.
pub const MAX_STACK: usize = 32;
/// WebGL2 allows a pipeline 16 textures. The other half is the engine's.
pub const MAX_TEXTURES: usize = 8;
/// With a full stack this fills the 16 KiB that WebGL2 allows a uniform buffer.
pub const MAX_PARAMS_BYTES: u32 = 512;
/// A driver would try to find room for a larger one in every thread.
pub const MAX_TYPE_BYTES: u32 = 64 * 1024;
/// naga recurses along declarations that depend on one another.
pub const MAX_DECLARATIONS: usize = 1000;
pub const MAX_FIELD_SIZE: u32 = 1024;
pub const MAX_PASSES: usize = 16;
/// Every device can make a texture this large, however large the picture is.
pub const MAX_PASS_SIZE: u32 = 2048;
/// Half a minute of ticks. A render at any time runs no more than this.
pub const MAX_REPLAY: u32 = 1800;
pub const MAX_INSTANCES: u32 = 1_000_000;
/// Many more would take a laptop's GPU so long that the browser resets it.
pub const MAX_INSTANCE_TRIANGLES: u32 = 20_000_000;
/// How many turns all the loops of one call of a hook may take together.
pub const LOOP_BUDGET: u32 = 20_000;
/// Drivers write out every call in full, so calls of calls of calls could keep one busy for hours.
pub const MAX_EXPANDED_EXPRESSIONS: usize = 200_000;
const MAX_CHAIN: usize = 256;
const MAX_NESTING: usize = 48;
const MAX_ELSE_IFS: usize = 60;

#[derive(Default)]
struct Level {
    operators: usize,
    deepest_child: usize,
    deepest_part: usize,
    else_ifs: usize,
}

/// Checks that brackets pair up, and that nothing is nested or chained beyond the limits.
pub fn check_structure(code: &[Token]) -> Result<(), Diagnostic> {
    let mut open: Vec<(&Token, Level)> = Vec::new();
    let mut level = Level::default();
    for (index, token) in code.iter().enumerate() {
        let refuse = |message: String| Err(Diagnostic::new(token.span(), message));
        match token.text {
            "(" | "[" | "{" => {
                level.operators += 1;
                open.push((token, std::mem::take(&mut level)));
            }
            ")" | "]" | "}" => {
                let Some((opener, outer)) = open.pop_if(|(opener, _)| opener.text != "{" || token.text == "}") else {
                    return refuse(format!("this `{}` closes nothing", token.text));
                };
                if closer(opener) != token.text {
                    return Err(unclosed(opener));
                }
                let depth = level.deepest_part.max(level.operators + level.deepest_child);
                level = outer;
                level.deepest_child = level.deepest_child.max(depth);
                if token.text == "}" {
                    level = Level { else_ifs: level.else_ifs, ..Level::default() };
                }
            }
            ";" | "," => {
                let deepest_part = level.deepest_part.max(level.operators + level.deepest_child);
                level = Level { deepest_part, ..Level::default() };
            }
            "if" if index > 0 && code[index - 1].text == "else" => level.else_ifs += 1,
            "if" => level.else_ifs = 0,
            _ if matches!(token.kind, Kind::Symbol | Kind::Angle) => level.operators += 1,
            _ => {}
        }
        if level.operators + level.deepest_child > MAX_CHAIN {
            return refuse(format!("this expression is past the limit of {MAX_CHAIN} operators; split it with `let`"));
        }
        if open.len() > MAX_NESTING {
            return refuse(format!("brackets are nested past the limit of {MAX_NESTING}"));
        }
        if level.else_ifs > MAX_ELSE_IFS {
            return refuse(format!("this chain is past the limit of {MAX_ELSE_IFS} `else if`; use `switch`"));
        }
    }
    open.pop().map_or(Ok(()), |(opener, _)| Err(unclosed(opener)))
}

fn closer(opener: &Token) -> &'static str {
    match opener.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn unclosed(opener: &Token) -> Diagnostic {
    Diagnostic::new(opener.span(), format!("this `{}` is never closed with `{}`", opener.text, closer(opener)))
}
