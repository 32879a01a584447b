//! The document, and everything that changes it or is worked out from it.
//!
//! The document is the truth: all GPU state can be rebuilt from it, and it changes only through
//! commands. This crate never touches a GPU, the wall clock or unseeded randomness.

mod bundle;
mod camera;
mod cast;
mod clock;
mod command;
mod document;
mod entry;
mod history;
mod lamp;
mod model;
mod pose;
mod prebuilt;
mod preset;
mod project;
mod prop;
mod repaint;
mod rooms;
mod set;
mod stage;
mod stroke;
mod sun;
mod survey;
mod trigger;

pub use bundle::{
    IMAGE_EXTENSIONS, MODEL_EXTENSIONS, has_extension, is_clutter, loose_name, main_model, name_on_windows,
    unzip_bundle,
};
pub use camera::Camera;
pub use cast::{Cast, Figures, Staged};
pub use clock::{Clock, HELD_RATES, Moment};
pub use command::{Command, CommandError};
pub use document::Document;
pub use entry::{Entry, Setting, Settings, Source, Tuning};
pub use history::History;
pub use lamp::{Lamp, MAX_LAMPS};
pub use model::{Imported, ModelFiles, NamedModel, import_onto, stage_with_model};
pub use pose::{Held, Motion, Pose};
pub use prebuilt::Prebuilt;
pub use preset::Preset;
pub use project::{
    Decoded, Decoders, Files, MAX_FILES, MAX_PROJECT_BYTES, Needs, Origin, PROJECT_FILE, PackageError, ProjectError,
    as_it_opened, fragment_of, has_link, load_project, open_decoded, open_project, pack, prebuild, project_among,
    read_beside, read_from, read_kit, read_link, safe_name, save_project, storable_name, unpack, unzip,
};
pub use prop::{PROP_SIZES, Placement, Prop};
pub use repaint::{Repaint, Side};
pub use rooms::{
    Biome, Line, LineKind, MAX_PLAN_LINES, MAX_PLANS, PLAN_SIZE, Plan, PlanError, ROOM_NUMBERS, RoomBuilder, RoomSlot,
    Rooms, Tile,
};
pub use set::{
    Assembly, Asset, Habit, Kit, MAX_AREAS, MAX_PLACED, MAX_POLYGONS, Made, ModelSource, Placed, Placing, Polygon, Set,
    SetError, Streaming, WorldArea, Zone,
};
pub use stage::{Kind, Material, Object, Paint, Stage};
pub use stroke::{Brush, Dab, Stroke, Strokes, TICK_RATE};
pub use sun::Sun;
pub use survey::{Area, Spot, Survey};
pub use trigger::{MAX_TRIGGERS, Trigger, TriggerSpot, Triggered};
