//! The document, the view of it, and the scene that is built from the two.
//!
//! The document is the truth: everything else can be rebuilt from it, and it changes only through
//! commands. This crate never touches a GPU, the wall clock or unseeded randomness.

mod asset;
mod build;
mod camera;
mod clock;
mod document;
mod files;
mod height_map;
mod history;
mod identity;
mod lazy_height_map;
mod model;
mod node;
mod project;
mod rooms;
mod scene;
mod scenery;
mod set;
mod stroke;
mod sun;
mod view;
mod viewpoint;

pub use asset::{Asset, Habit, ModelSource};
pub use build::{Prebuilt, SceneBuilder, Zone, emptiest_place};
pub use camera::Camera;
pub use clock::{Clock, HELD_RATES, Moment};
pub use document::{
    Command, CommandError, Document, Entry, MAX_TRIGGERS, Origin, PROP_SIZES, Placement, Preset, Prop, Repaint,
    Setting, Settings, Side, Source, Trigger, TriggerSpot, Tuning,
};
pub use files::{
    Files, MAX_FILES, MAX_PROJECT_BYTES, PROJECT_FILE, PackageError, name_on_windows, read_beside, safe_name,
    storable_name,
};
pub use height_map::{Area, HeightMap, Spot};
pub use history::History;
pub use model::{Imported, ModelFiles};
pub use node::{Kind, Lamp, MAX_LAMPS, Node, NodeSource, Pose};
pub use project::{
    Decoded, Decoders, IMAGE_EXTENSIONS, Loaded, MODEL_EXTENSIONS, Needs, Parsed, ProjectError, fragment_of,
    has_extension, has_link, is_clutter, loose_name, main_model, pack, prebuild, project_among, read_kit, read_link,
    save_project, unpack, unzip, unzip_bundle,
};
pub use rooms::{
    Biome, Line, LineKind, MAX_PLAN_LINES, MAX_PLANS, PLAN_SIZE, Plan, PlanError, ROOM_NUMBERS, RoomRow, RoomTile,
    Rooms,
};
pub use scene::{NodeHit, Scene};
pub use scenery::{Scenery, TabModel};
pub use scumble_geometry::{Albedo, Material};
pub use set::{
    Kit, LazyKit, MAX_AREAS, MAX_PLACED, MAX_POLYGONS, Placed, Placing, Polygon, Set, SetError, Streaming, WorldArea,
};
pub use stroke::{Brush, Dab, Stroke, Strokes, TICK_RATE};
pub use sun::Sun;
pub use view::{Figures, Motion, PosedFigures, Triggered, ViewState};
pub use viewpoint::{Held, Viewpoint};
