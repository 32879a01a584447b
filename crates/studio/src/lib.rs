//! The one API that the page, the command line and the tests all drive.
//!
//! It has no window, DOM or file system: callers hand it bytes, pointer positions and elapsed time.

pub mod catalogue;
mod controls;
mod error;
mod export;
pub mod language;
mod output;
mod project;
mod session;
mod studio;
mod tools;
pub mod transfer;
mod viewport;

pub use controls::{ControlKind, ControlRow, ControlState, Group, Listed, Listing, Slider};
pub use error::{Error, Result};
pub use export::{Export, Target};
pub use output::{Exposure, Film, GifWriter, Profile, Profiler, Reel};
pub use project::Project;
pub use session::{
    AREA_BUDGET, ImageFile, ImageSlot, LONGEST_LINK, MaterialColor, MaterialState, ProbeState, ROOM_BUDGET, Revisions,
    SHOWING_AGE, Session, Shared, Trail, ViewChoice,
};
pub use studio::{Against, LoopWatch, OneByOne, Readout, Row, SpentLoop, Status, Studio, Timeline, thumbnail};
pub use tools::{
    Drafting, InspectTool, Key, Modifiers, PlanTool, Pointer, SKY_RADIUS, Tool, ToolKind, Toolbox, building,
};
pub use viewport::{Build, Built, Pacer, Viewport};

pub use scumble_geometry as geometry;
pub use scumble_render::{
    Capture, Culling, Ghost, Gpu, GpuError, Inspection, Limits, MAX_PICTURE_SIDE, Reading, SAME_WITHIN, Tally, Tile,
    View, generated,
};
pub use scumble_scene as scene;
pub use scumble_shader as shader;
