//! What several passes share on the GPU.
//!
//! Group 0 is the frame. Group 1 holds a program's values and textures, with a material or the picture so far.
//! Group 2 is what changes from draw to draw, and belongs to the pass.

pub mod bindings;
pub mod clusters;
pub mod context;
pub mod copies;
pub mod draw_key;
pub mod generated;
pub mod globals;
pub mod nodes;
pub mod overdraw;
pub mod programs;
pub mod textures;
pub mod uniforms;
pub mod visibility;
