//! Drags the sun across the sky. The middle of the picture is overhead.

use glam::Vec2;
use scumble_scene::Command;

use crate::{Key, Pointer, Result, Session, Tool};

/// How far from the picture's middle the horizon is, in picture heights.
pub const SKY_RADIUS: f32 = 0.42;

pub struct SunTool;

impl Tool for SunTool {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        place(session, (pointer.at - pointer.picture_size / 2.0) / (SKY_RADIUS * pointer.picture_size.min_element()))
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer, _: Vec2) -> Result<bool> {
        self.press(session, pointer).map(|()| true)
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        let Key::Arrow(way) = key else { return Ok(false) };
        let spot = session.document().sun.spot(&session.view().camera);
        place(session, spot + super::ARROW_DRAG * way / SKY_RADIUS).map(|()| true)
    }
}

fn place(session: &mut Session, spot: Vec2) -> Result {
    session.apply(Command::Light(session.document().sun.placed_at(spot, &session.view().camera)))
}
