//! Picks a material with a click.

use glam::Vec2;

use crate::{Key, Pointer, Result, Session, Tool};

#[derive(Default)]
pub struct InspectTool {
    /// The latest click, and the name of the material there, until someone takes it.
    pub picked: Option<(Vec2, Option<String>)>,
}

impl Tool for InspectTool {
    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result {
        self.picked =
            is_click.then(|| (pointer.uv(), session.material_at(pointer.uv(), pointer.aspect()).map(str::to_owned)));
        Ok(())
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        self.release(session, Pointer::MIDDLE, key == Key::Enter).map(|()| key == Key::Enter)
    }
}
