//! What an editor asks about a text: completion, hover, numbers to drag, and rewrites.
//!
//! None of it needs the text to be valid, and none of it calls naga. Offsets are bytes.

mod complete;
mod defaults;
mod describe;
mod highlight;
mod literals;
mod reference;
mod slider;

pub use complete::{Completion, complete};
pub use defaults::with_defaults;
pub use describe::{Definition, Description, describe};
pub use highlight::highlights;
pub use literals::{Literals, dragged, literals, recolored};
pub use reference::prelude_reference;
pub use slider::{NewSlider, make_slider};

/// Beyond this an answer could keep the next key waiting, so there is none.
pub const MAX_ASSISTED_BYTES: usize = 64 * 1024;
