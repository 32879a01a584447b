//! Draws a frame with wgpu, and reads it back. The same code runs on WebGPU, WebGL2 and natively.
//!
//! Nothing here knows a document or any technique. Every GPU object can be made again from a [`Frame`].

mod gpu;
mod input;
mod passes;
mod renderer;
mod resources;
mod sized_passes;

pub use gpu::readback::{Capture, MAX_PICTURE_SIDE};
pub use gpu::tally::Tally;
pub use gpu::{Gpu, GpuError};
pub use input::projections::{Projection, from_below, from_sun, shadow_map_side};
pub use input::tile::Tile;
pub use input::view::{FieldView, View};
pub use input::{Culling, Display, Frame, Ghost, Inspection, Limits, RenderScene};
pub use passes::difference::{Difference, SAME_WITHIN};
pub use passes::inspection::Reading;
pub use passes::trial::Trial;
pub use renderer::Renderer;
pub use resources::clusters::LampsUniform;
pub use resources::generated;
pub use resources::programs::{Candidate, CompileError, Pipelines};
pub use resources::textures::use_of_slot;
