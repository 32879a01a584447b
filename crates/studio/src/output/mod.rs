//! Pictures, films and measurements taken from a studio.

mod exposure;
mod film;
mod profile;

pub use exposure::Exposure;
pub use film::{Film, GifWriter, Reel};
pub use profile::{Profile, Profiler};
