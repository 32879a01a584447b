//! Turns technique text into parameters, linked WGSL and diagnostics.
//!
//! Broken text is a normal state here: nothing panics on it, and every diagnostic lies
//! inside the file that the author wrote. This crate never touches a GPU or a file system.

mod annotation;
mod check;
mod color;
mod diagnostic;
mod explain;
mod header;
mod hook;
mod lexer;
mod limits;
mod link;
mod module;
mod outline;
mod param;
mod param_parser;
mod technique;
mod text;

pub use check::check;
pub use color::{format_hex, linear_from_srgb, parse_hex};
pub use diagnostic::{Diagnostic, Position, did_you_mean};
pub use header::{Applies, Header, TextureSlot};
pub use hook::Hook;
pub use limits::{MAX_SOURCE_BYTES, MAX_STACK};
pub use link::{FIRST_TEXTURE_BINDING, LinkError, Linked, Member, Program, Role, fixed_passes, link};
pub use param::{Control, Param, Scalar, Value};
pub use technique::Technique;
pub use text::decode_text;
