//! Click-to-move: a navigation mesh in tiles, paths across it, and following one.

mod mesh;
mod path;
mod pilot;

pub use mesh::{NavMesh, Polygon};
pub use path::reachable;
pub use pilot::{Pilot, Progress};
