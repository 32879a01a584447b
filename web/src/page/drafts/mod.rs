//! Opening work, keeping it as a draft, and sharing it.

pub mod autosave;
pub mod opened;
pub mod opening;
pub mod share;
pub mod viewpoint;
