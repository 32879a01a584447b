//! Turns technique text into parameters, linked WGSL and diagnostics.
//!
//! Broken text is a normal state here: nothing panics on it, and every diagnostic lies
//! inside the file that the author wrote. This crate never touches a GPU or a file system.

mod advice;
mod annotation;
pub mod assist;
mod check;
mod color;
mod compiled;
mod constants;
mod diagnostic;
mod draw;
mod explain;
pub mod export;
mod field;
mod header;
mod hook;
mod lexer;
mod limits;
mod link;
mod loops;
mod module;
mod outline;
mod param;
mod param_parser;
mod pass;
mod pass_glue;
mod portable;
mod prelude;
mod probe;
mod program;
mod syntax;
mod technique;
mod workload;

pub use check::check;
pub use color::{format_hex, linear_from_srgb, parse_hex, srgb_from_linear};
pub use compiled::COMPILER_CRASHED;
pub use diagnostic::{Diagnostic, Edit, Fix, Position, apply_edits, byte_offset, did_you_mean, nearest, utf16_offset};
pub use draw::{Blend, Count, DrawSpec, INSTANCE_MESHES};
pub use field::{FieldSpec, Filling};
pub use header::{Applies, Header, TextureSlot};
pub use hook::Hook;
pub use limits::{LOOP_BUDGET, MAX_SOURCE_BYTES, MAX_STACK};
pub use link::{LinkError, Linked, difference_pass, fixed_passes, guide_passes, inspection_passes, link};
pub use param::{Control, Param, Scalar, Value, label_for};
pub use pass::PassSpec;
pub use portable::with_whole_pointers;
pub use probe::{Probe, Probed};
pub use program::{FIRST_TEXTURE_BINDING, Member, Program, Role};
pub use scumble_text::decode_text;
pub use syntax::Element;
pub use technique::{Needs, Technique};
