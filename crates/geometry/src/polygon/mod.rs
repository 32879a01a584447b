//! Procedural polygons, after Trouble on Beryl Isle: a style's edge profile, swept round an outline.

mod blocks;
mod dig;
mod footprint;
mod ring;
mod style;
mod sweep;

pub use dig::Pit;
pub use footprint::{Footprint, FootprintError, MAX_POINTS, distance_to_outline, encloses, nearest_on_edge};
pub use style::{Blocks, HEIGHTS, ProfilePoint, Style, Water};
pub use sweep::{Swept, sweep};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// For a proxy: coarse corners, long edges, and only the blocks that show from afar.
    Lowest,
}
