//! Explore: a mascot who runs, jumps and swims through a scene, and a bird that follows it.
//!
//! It reaches the techniques only as the pointer does, through strokes and triggers. Everything moves in ticks of
//! 1/60 s and depends on nothing but the input of each tick, so a recorded [`Track`] plays the same at any frame rate.

mod animation;
mod bird;
mod body;
mod course;
mod doors;
mod explorer;
mod figures;
mod follow;
mod game;
mod landmarks;
pub mod machine;
pub mod mascot;
pub mod navigation;
mod rig;
mod solids;
pub mod springs;
mod tool;
mod track;

pub use animation::{Animation, Dial, Effect};
pub use body::{Body, RADIUS};
pub use explorer::Explorer;
pub use game::Game;
pub use solids::Solids;
pub use tool::ExploreTool;
pub use track::{Input, Track, TrackError};

/// The seconds in a tick.
const TICK: f32 = 1.0 / scumble_studio::scene::TICK_RATE as f32;
