//! Paints, stirs water, and drags floats. Where there is nothing to paint or stir, a drag orbits.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Brush, Kind};

use super::poke::PokeTool;
use crate::session::compass;
use crate::{Key, Pointer, Result, Session, Tool};

/// About a hand in the water.
const STIRRER: Brush = Brush { radius: 0.5, hardness: 0.5, strength: 1.0, channels: Vec3::ZERO, erases: false };

#[derive(Default)]
pub struct StrokeTool {
    /// Whether it stirs, and does not paint.
    stirs: bool,
    press: Press,
}

#[derive(Clone, Copy, Default)]
enum Press {
    #[default]
    Missed,
    /// With the height of the water that the pointer keeps to, if it stirs any.
    Stroking(Option<f32>),
    /// What asks to be clicked needs no change of tool.
    Poking,
}

impl StrokeTool {
    pub fn stirring() -> Self {
        Self { stirs: true, press: Press::Missed }
    }
}

impl Tool for StrokeTool {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        let is_trigger = self.stirs && session.trigger_at(pointer.uv(), pointer.aspect()).is_some();
        self.press = if is_trigger { Press::Poking } else { Press::Missed };
        let Some(at) = session.surface_at(pointer.uv(), pointer.aspect()).filter(|_| !is_trigger) else {
            return Ok(());
        };
        let is_wet = session.scene().height_map().at(at.xz()).water_depth > 0.0;
        if !self.stirs {
            session.pen_down(at, session.brush)?;
        } else if let Some(float) = float_at(session, pointer, at) {
            session.pen_down_on_float(float, at)?;
        } else if is_wet || !session.scene().has(Kind::Water) {
            session.pen_down(at, STIRRER)?;
        } else {
            return Ok(());
        }
        self.press = Press::Stroking((self.stirs && is_wet).then_some(at.y));
        Ok(())
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer, _: Vec2) -> Result<bool> {
        let at = match self.press {
            Press::Stroking(Some(level)) => session.level_at(pointer.uv(), pointer.aspect(), level),
            Press::Stroking(None) => session.surface_at(pointer.uv(), pointer.aspect()),
            _ => return Ok(false),
        };
        at.into_iter().for_each(|at| session.pen_to(at));
        Ok(true)
    }

    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result {
        session.pen_up();
        PokeTool.release(session, pointer, is_click && matches!(self.press, Press::Poking))
    }

    fn cancel(&mut self, session: &mut Session) {
        session.pen_up();
    }

    fn hover(&mut self, session: &mut Session, pointer: Option<Pointer>) {
        session.display.hover = pointer.and_then(|pointer| session.surface_at(pointer.uv(), pointer.aspect()));
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        if key == Key::Enter {
            self.press(session, Pointer::MIDDLE)?;
            self.release(session, Pointer::MIDDLE, true)?;
            session.end_step();
        }
        Ok(key == Key::Enter)
    }

    /// The rim of the brush where the pointer hovers.
    fn guide(&self, session: &Session, aspect: f32) -> Vec<Vec2> {
        let Some(middle) = session.display.hover.filter(|_| !self.stirs) else { return Vec::new() };
        let rim = compass(48).map(|way| middle.xz() + way * session.brush.radius);
        let on_surface = |at: Vec2| Vec3::new(at.x, session.scene().height_map().at(at).open_surface(), at.y);
        rim.filter_map(|at| session.uv_at(on_surface(at), aspect)).collect()
    }

    fn put_down(&mut self, session: &mut Session) {
        session.display.hover = None;
    }
}

/// The float under the pointer, counting the water inside a ring.
fn float_at(session: &Session, pointer: Pointer, on_water: Vec3) -> Option<usize> {
    let document = session.document();
    let around = session.scene().nodes.iter().position(|node| {
        node.kind == Kind::Float && (document.position_of(node) - on_water).xz().length() < node.radius()
    });
    around.or_else(|| session.pick(Kind::Float, pointer.uv(), pointer.aspect()))
}
