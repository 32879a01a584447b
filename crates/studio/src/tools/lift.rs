//! Lifts a prop with a click, and turns it with a drag.

use glam::{Vec2, Vec3};
use scumble_scene::{Held, Kind};

use crate::{Key, Pointer, Result, Session, Tool};

#[derive(Default)]
pub struct LiftTool {
    pressed: Option<usize>,
}

impl Tool for LiftTool {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        self.pressed = session.pick(Kind::Prop, pointer.uv(), pointer.aspect());
        Ok(())
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer, by: Vec2) -> Result<bool> {
        let Some(prop) = self.pressed else { return Ok(false) };
        session.hold(Some(holding(session, prop, pointer).turned(by, &session.view().camera)));
        Ok(true)
    }

    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result {
        if is_click {
            let lifted = self.pressed.filter(|&prop| session.view().held.is_none_or(|held| held.node != prop));
            session.hold(lifted.map(|prop| holding(session, prop, pointer)));
        }
        Ok(())
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        let (Key::Arrow(way), Some(held)) = (key, session.view().held) else { return Ok(false) };
        session.hold(Some(held.turned(super::ARROW_DRAG * way, &session.view().camera)));
        Ok(true)
    }
}

/// Lifts the prop after the one that is held. After the last, it lifts none.
pub fn lift_next(session: &mut Session) {
    let nodes = &session.scene().nodes;
    let mut later = session.view().held.map_or(0, |held| held.node + 1)..nodes.len();
    let next = later.find(|&index| nodes[index].kind == Kind::Prop && !nodes[index].meshes.is_empty());
    session.hold(next.map(|prop| Held::lifted_along(prop, Vec3::Y)));
}

/// The hold that a prop is in already, or a new one towards the pointer.
fn holding(session: &Session, prop: usize, pointer: Pointer) -> Held {
    let view = session.view();
    let lifted = || Held::lifted_along(prop, -view.camera.ray(pointer.uv(), pointer.aspect()).direction);
    view.held.filter(|held| held.node == prop).unwrap_or_else(lifted)
}
