//! Writes techniques as code for other engines.
//!
//! A stack is first gathered into plain WGSL that stands alone, which naga checks and gives types to. That text is
//! then translated token by token. naga's own back ends were rejected: they print its IR, in which names, comments,
//! `for` loops and the shape of every expression are already gone.

mod items;
mod look;
mod translate;

use std::sync::Arc;

pub use look::{Input, Look};
pub use translate::Language;

use crate::{Hook, Technique};

/// A technique with the values that it has been given.
#[derive(Clone)]
pub struct Tuned {
    pub id: String,
    pub technique: Arc<Technique>,
    /// The components of each parameter, in order.
    pub values: Vec<Vec<f64>>,
}

/// Why some code has no translation.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Untranslatable(String);

/// Whether HLSL and GLSL exports have a hook.
pub fn is_translated(hook: Hook) -> bool {
    !matches!(hook, Hook::Simulate | Hook::Place)
}

/// Anyone's text, made safe to stand in a comment of one line.
pub fn one_line(text: &str) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    words.join(" ").replace('\\', "/").replace("*/", "* /").replace("/*", "/ *")
}

/// Any text as a name in lower case that every language takes.
fn identifier(text: &str, otherwise: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("_").to_lowercase().chars().take(60).collect();
    let name = name.trim_end_matches('_');
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name != "gl" && !name.starts_with("gl_") {
        name.to_owned()
    } else {
        format!("{otherwise}_{name}").trim_end_matches('_').to_owned()
    }
}

/// `shadow_texture` as `ShadowTexture`.
fn capitalized(name: &str) -> String {
    let word =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    name.split('_').map(word).collect()
}
