//! Draws a frame with wgpu, and reads it back. The same code runs on WebGPU, WebGL2 and natively.
//!
//! Nothing here knows any technique, and nothing here is the truth: every GPU object can be
//! rebuilt from the document.

mod bindings;
mod casting;
mod clusters;
mod compile;
mod copies;
mod depth_maps;
mod difference;
mod fields;
mod fixed_passes;
mod gpu;
mod gpu_stage;
mod guides;
mod inspection;
mod instances;
mod layouts;
mod lighting;
mod overdraw;
mod pass;
mod passes;
mod pipeline;
mod pool;
mod readback;
mod renderer;
mod surface;
mod tally;
mod targets;
mod textures;
mod tile;
mod trial;
mod uniforms;
mod view;
mod world;

pub use clusters::LampsUniform;
pub use compile::{Candidate, CompileError, Pipelines};
pub use depth_maps::shadow_map_side;
pub use difference::{Difference, SAME_WITHIN};
pub use gpu::{Gpu, GpuError};
pub use guides::Ghost;
pub use inspection::{Inspection, Reading};
pub use instances::Culling;
pub use lighting::{Projection, from_below, from_sun};
pub use readback::{Capture, MAX_PICTURE_SIDE};
pub use renderer::{Frame, Renderer};
pub use tally::Tally;
pub use textures::use_of_slot;
pub use tile::Tile;
pub use trial::Trial;
pub use view::{FieldView, View};
