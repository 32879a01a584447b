//! What the pointer and the keys do to a session. The page and the desktop window share these tools.

pub mod building;
mod drafting;
mod inspect;
mod kind;
mod lift;
mod move_prop;
mod poke;
mod stroke;
mod sun;
mod toolbox;

use std::any::Any;

use glam::Vec2;

use crate::{Result, Session};
pub use drafting::{Drafting, PlanTool};
pub use inspect::InspectTool;
pub use kind::ToolKind;
pub use sun::SKY_RADIUS;
pub use toolbox::Toolbox;

/// One way of working on the picture. A [`Toolbox`] gives the camera whatever input the tool leaves.
///
/// A method that returns a `bool` says whether the tool has dealt with the input.
#[allow(unused_variables)]
pub trait Tool: Any {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        Ok(())
    }

    /// The pointer has moved `by` so many picture heights while it is down.
    fn drag(&mut self, session: &mut Session, pointer: Pointer, by: Vec2) -> Result<bool> {
        Ok(false)
    }

    /// A press is a click if it has hardly moved.
    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result {
        Ok(())
    }

    /// Ends a press that will have no release, as when a second finger makes a pinch of it.
    fn cancel(&mut self, session: &mut Session) {}

    /// The pointer is over the picture, or with `None` it has left.
    fn hover(&mut self, session: &mut Session, pointer: Option<Pointer>) {}

    /// `notches` is above 0 for a wheel that is turned away from the user.
    fn wheel(&mut self, session: &mut Session, notches: f32, modifiers: Modifiers) -> bool {
        false
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        Ok(false)
    }

    /// With `None`, every key has been let go.
    fn key_up(&mut self, key: Option<Key>) {}

    /// Called on each frame, after the session's clock has moved on.
    fn tick(&mut self, session: &mut Session, seconds: f64) {}

    /// An outline to draw over a picture of some aspect, as points from (0, 0) at its top left to (1, 1).
    fn guide(&self, session: &Session, aspect: f32) -> Vec<Vec2> {
        Vec::new()
    }

    /// Another tool is being taken up.
    fn put_down(&mut self, session: &mut Session) {}

    /// Another session has been opened, so whatever the tool remembers of the last is void.
    fn start_over(&mut self, session: &Session) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// With its direction. X is to the right, and Y is down.
    Arrow(Vec2),
    Enter,
    Space,
    Escape,
    Delete,
    /// In lower case.
    Character(char),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub alt: bool,
    /// Or ⌘.
    pub control: bool,
}

/// How far an arrow key drags, in picture heights.
const ARROW_DRAG: f32 = 0.04;

/// A pointer on the picture, in pixels from its top left.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: i32,
    pub at: Vec2,
    pub picture_size: Vec2,
}

impl Pointer {
    /// The middle of the picture, which is where the keyboard clicks.
    pub const MIDDLE: Self = Self { id: 0, at: Vec2::ONE, picture_size: Vec2::splat(2.0) };

    pub fn uv(&self) -> Vec2 {
        self.at / self.picture_size
    }

    pub fn aspect(&self) -> f32 {
        self.picture_size.x / self.picture_size.y
    }
}
