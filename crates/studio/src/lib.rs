//! The one API that the page, the command line and the tests all drive.
//!
//! It has no window, DOM or file system: callers hand it bytes, pointer positions and elapsed time.

mod artwork;
mod brush;
pub mod building;
mod builds;
pub mod catalogue;
mod comparison;
mod compiling;
mod drafting;
mod drawing;
mod drift;
mod editing;
mod error;
mod export;
mod film;
mod gesture;
pub mod language;
mod listing;
mod looks;
mod loop_watch;
mod panel;
mod pen;
mod photograph;
mod play;
mod probing;
mod profile;
mod project;
mod props;
mod quality;
mod rooms;
mod shelf;
mod slider;
mod studio;
mod timeline;
mod tools;
pub mod transfer;
mod trials;
mod triggers;
mod views;
mod zones;

pub use artwork::{ImageFile, ImageSlot};
pub use builds::{Build, Built};
pub use comparison::{Against, BuildUp};
pub use drafting::{Drafting, PlanTool};
pub use error::Error;
pub use export::{Export, Target};
pub use film::{Film, GifWriter, Reel};
pub use gesture::{Gesture, Pointer};
pub use listing::{Group, Listed, Listing};
pub use looks::{MaterialColor, MaterialState};
pub use loop_watch::{LoopWatch, SpentLoop};
pub use panel::{Field, FieldKind, FieldState, Row, Status};
pub use photograph::Exposure;
pub use play::Trail;
pub use probing::{ProbeState, Readout};
pub use profile::{Profile, Profiler};
pub use project::{LONGEST_LINK, Project, Shared};
pub use quality::Pacer;
pub use rooms::ROOM_BUDGET;
pub use slider::Slider;
pub use studio::Studio;
pub use timeline::Timeline;
pub use tools::Tool;
pub use triggers::SHOWING_AGE;
pub use views::ViewChoice;
pub use zones::AREA_BUDGET;

pub use scumble_geometry as geometry;
pub use scumble_render::{
    Capture, Culling, Ghost, Gpu, GpuError, Inspection, MAX_PICTURE_SIDE, Reading, SAME_WITHIN, Tally, Tile, View,
};
pub use scumble_scene as scene;
pub use scumble_shader as shader;
