//! Turns technique text into parameters, linked WGSL and diagnostics.
//!
//! Broken text is a normal state here: nothing panics on it, and every diagnostic lies
//! inside the file that the author wrote. This crate never touches a GPU or a file system.

mod annotation;
mod check;
mod color;
mod compiled;
mod diagnostic;
mod draw;
mod explain;
mod field;
mod header;
mod hook;
mod lexer;
mod limits;
mod link;
mod module;
mod outline;
mod param;
mod param_parser;
mod program;
mod technique;
mod text;

pub use check::check;
pub use color::{format_hex, linear_from_srgb, parse_hex};
pub use diagnostic::{Diagnostic, Position, did_you_mean};
pub use draw::{Blend, Count, DrawSpec, INSTANCE_MESHES};
pub use field::{FieldSpec, Filling};
pub use header::{Applies, Header, TextureSlot};
pub use hook::Hook;
pub use limits::{MAX_SOURCE_BYTES, MAX_STACK};
pub use link::{LinkError, Linked, fixed_passes, link};
pub use param::{Control, Param, Scalar, Value, label_for};
pub use program::{FIRST_TEXTURE_BINDING, Member, Program, Role};
pub use technique::{Needs, Technique};
pub use text::decode_text;
