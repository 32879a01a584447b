//! Sets one-shot effects off with a click.

use glam::Vec3;
use scumble_scene::TriggerSpot;

use crate::{Key, Pointer, Result, Session, Tool};

pub struct PokeTool;

impl Tool for PokeTool {
    /// Pokes an object that asks to be clicked, or else the place just above whatever is there.
    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result {
        let point = || Some(TriggerSpot::Point(session.surface_at(pointer.uv(), pointer.aspect())? + 0.5 * Vec3::Y));
        let spot = is_click.then(|| session.trigger_at(pointer.uv(), pointer.aspect()).or_else(point)).flatten();
        spot.map_or(Ok(()), |spot| session.poke(spot))
    }

    /// Enter pokes the object after the one that was last set off, or else the middle of the picture.
    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        if key != Key::Enter {
            return Ok(false);
        }
        let last = session.document().triggers.last().map(|trigger| &trigger.spot);
        let nodes = session.scene().nodes.iter().filter(|node| node.trigger.is_some());
        let spots: Vec<TriggerSpot> = nodes.map(|node| TriggerSpot::Object(node.name.clone())).collect();
        let after = spots.iter().position(|spot| Some(spot) == last).map_or(0, |last| last + 1);
        match spots.iter().cycle().nth(after) {
            Some(next) => session.poke(next.clone())?,
            None => self.release(session, Pointer::MIDDLE, true)?,
        }
        Ok(true)
    }
}
