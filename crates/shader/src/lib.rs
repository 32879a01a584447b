//! Turns technique text into parameters, linked WGSL and diagnostics.
//!
//! Broken text is a normal state here: nothing panics on it, and every diagnostic lies
//! inside the file that the author wrote. This crate never touches a GPU or a file system.

pub mod assist;
mod check;
pub mod export;
mod link;
mod portable;
mod syntax;
mod technique;
mod text;

pub use check::check;
pub use check::compiled::COMPILER_CRASHED;
pub use link::module::{DIFFERENCE_PASS, FIXED_PASSES, GUIDE_PASSES, INSPECTION_PASSES};
pub use link::program::{FIRST_TEXTURE_BINDING, Member, Program, Role};
pub use link::{LinkError, Linked, link};
pub use portable::{with_unbroken_loops, with_whole_pointers};
pub use scumble_text::{check_text, decode_text, tidy_text};
pub use syntax::Element;
pub use technique::draw::{Blend, Count, DrawSpec, INSTANCE_MESHES};
pub use technique::field::{FieldSpec, Filling};
pub use technique::header::{Applies, Header, TextureSlot};
pub use technique::hook::Hook;
pub use technique::limits::{LOOP_BUDGET, MAX_SOURCE_BYTES, MAX_STACK};
pub use technique::param::{Control, Param, Scalar, Value, label_for};
pub use technique::pass::DeclaredPass;
pub use technique::probe::{Probe, Probed};
pub use technique::{Needs, Technique};
pub use text::color::{format_hex, linear_from_srgb, parse_hex, srgb_from_linear};
pub use text::diagnostic::{
    Diagnostic, Edit, Fix, Position, apply_edits, byte_offset, did_you_mean, nearest, utf16_offset,
};
