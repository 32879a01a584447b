//! Small edits that make valid WGSL compile everywhere, and mean the same everywhere.
//!
//! The linker and the translator both apply them, so a picture and its export agree.

mod constants;
mod glsl_loops;
mod guards;
mod naga_faults;
mod pointers;

pub use glsl_loops::with_unbroken_loops;
pub use pointers::with_whole_pointers;

use crate::Edit;
use crate::syntax::Syntax;

pub struct Rewrite {
    /// Edits at one offset apply in this order.
    pub edits: Vec<Edit>,
    /// The functions that the edits call.
    pub helpers: String,
}

/// Each helper's name starts with `prefix`.
pub fn rewrite(syntax: &Syntax, prefix: &str) -> Rewrite {
    let mut edits = constants::edits(syntax);
    let helpers = guards::add(syntax, prefix, &mut edits);
    edits.extend(naga_faults::edits(syntax, prefix));
    Rewrite { edits, helpers }
}

fn insert(offset: usize, text: impl Into<String>) -> Edit {
    (offset..offset, text.into())
}
