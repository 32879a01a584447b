//! What a user interface shows of techniques and their values, as plain data.

mod listing;
mod slider;
mod values;

pub use listing::{Group, Listed, Listing};
pub use slider::Slider;
pub(crate) use slider::significant;
pub use values::{ControlKind, ControlRow, ControlState};
