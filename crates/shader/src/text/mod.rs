//! WGSL as text: its tokens, comments and colours, and errors that point into it.

pub mod annotation;
pub mod color;
pub mod diagnostic;
pub mod lexer;
