//! The Build tool, which hands input to the asset brush or to the polygon editor.

use std::sync::Arc;

use glam::Vec2;
use scumble_scene::Imported;

use super::asset_brush::AssetBrush;
use super::polygon_editor::PolygonEditor;
use crate::{Key, Modifiers, Pointer, Result, Session, Tool};

/// How far an arrow key moves a point, in metres.
const STEP: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildMode {
    Assets,
    Polygons,
    Areas,
}

pub struct BuildTool {
    pub mode: BuildMode,
    pub brush: AssetBrush,
    pub editor: PolygonEditor,
    /// The place in the palette whose settings are on show.
    pub slot: usize,
    /// The chosen point of a profile.
    pub profile_point: usize,
}

impl BuildTool {
    pub fn new(session: &Session) -> Self {
        let set = &session.document().set;
        Self {
            mode: if set.polygons.is_empty() { BuildMode::Assets } else { BuildMode::Polygons },
            brush: AssetBrush::new(session, set.placed.len() as u64),
            editor: PolygonEditor::default(),
            slot: 0,
            profile_point: 0,
        }
    }

    /// Does something as one undo step, and then brings the ghosts and the ripples up to date.
    pub fn in_one_step(
        &mut self,
        session: &mut Session,
        action: impl FnOnce(&mut Self, &mut Session) -> Result,
    ) -> Result {
        let set = session.document().set.clone();
        let outcome = action(self, session);
        // A key may be pressed in the middle of a stroke.
        if self.brush.is_down() {
            self.brush.refresh(session)
        } else {
            self.brush.release(session)
        }
        (!session.document().set.shares_polygons_with(&set)).then(|| session.restart_fields());
        outcome
    }

    pub fn switch_to(&mut self, mode: BuildMode) {
        self.mode = mode;
        self.editor.armed = None;
    }

    /// Loads the brush with one model alone.
    pub fn paint_with(&mut self, session: &mut Session, file: &str, model: Arc<Imported>) -> Result {
        let asset = session.add_asset(file, model)?;
        self.brush.palette.clear();
        self.brush.toggle(&asset);
        Ok(())
    }

    fn aim_brush(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        self.brush.point(session, Some((pointer.uv(), pointer.aspect())))
    }

    /// Letters and the like, which change a setting or the chosen outline.
    fn shortcut(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        match (self.mode == BuildMode::Assets, key) {
            (true, Key::Character('r')) => self.brush.new_batch(),
            (true, Key::Character('t')) => self.brush.reroll_transforms(),
            (true, Key::Character('f')) => self.brush.settings.is_frozen ^= true,
            (true, Key::Character('e')) => self.brush.settings.erases ^= true,
            (false, Key::Character('a')) => self.editor.add_point(session)?,
            (false, Key::Delete) => self.editor.remove_point(session)?,
            (false, Key::Escape) => self.editor.choose(None),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Tool for BuildTool {
    fn press(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        match self.mode {
            BuildMode::Assets => self.aim_brush(session, pointer).and_then(|()| self.brush.press(session)),
            _ => self.editor.press(session, pointer),
        }
        .map(drop)
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer, _: Vec2) -> Result<bool> {
        match self.mode {
            BuildMode::Assets if self.brush.is_down() => self.aim_brush(session, pointer).map(|()| true),
            _ => self.editor.drag(session, pointer),
        }
    }

    fn release(&mut self, session: &mut Session, _: Pointer, _: bool) -> Result {
        self.brush.is_down().then(|| self.brush.release(session));
        self.editor.is_down().then(|| self.editor.release(session));
        Ok(())
    }

    fn cancel(&mut self, session: &mut Session) {
        self.brush.cancel(session);
        self.put_down(session);
    }

    fn hover(&mut self, session: &mut Session, pointer: Option<Pointer>) {
        match pointer {
            Some(pointer) if self.mode == BuildMode::Assets && !self.brush.is_down() => {
                _ = self.aim_brush(session, pointer)
            }
            Some(_) => {}
            None => self.put_down(session),
        }
    }

    /// Alt scales the batch. Shift turns it, and tips it too with Alt or Control.
    fn wheel(&mut self, session: &mut Session, notches: f32, Modifiers { shift, alt, control }: Modifiers) -> bool {
        let nudge = &mut self.brush.nudge;
        let turn = |angle: &mut f32| *angle = (*angle + 10.0 * notches + 180.0).rem_euclid(360.0) - 180.0;
        match () {
            () if self.mode != BuildMode::Assets || !(shift || alt) => return false,
            () if !shift => nudge.scale = (nudge.scale * 1.1_f32.powf(notches)).clamp(0.2, 4.0),
            () if alt => turn(&mut nudge.pitch),
            () if control => turn(&mut nudge.roll),
            () => turn(&mut nudge.yaw),
        }
        self.brush.refresh(session);
        true
    }

    /// Enter works on the middle of the picture, or goes round the chosen outline's points, which arrows move.
    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool> {
        let count = if self.mode == BuildMode::Assets { 0 } else { self.editor.points(session).len() };
        match key {
            // After the last point comes the whole outline.
            Key::Enter if count > 0 => {
                self.editor.point = Some(self.editor.point.map_or(0, |it| it + 1)).filter(|it| *it < count)
            }
            Key::Enter => {
                self.press(session, Pointer::MIDDLE)?;
                self.release(session, Pointer::MIDDLE, true)?;
                self.put_down(session);
            }
            Key::Arrow(way) if count > 0 => {
                self.editor.nudge(session, STEP * way)?;
                self.editor.finish(session);
            }
            _ => {
                let mut is_taken = false;
                self.in_one_step(session, |tool, session| tool.shortcut(session, key).map(|took| is_taken = took))?;
                return Ok(is_taken);
            }
        }
        Ok(true)
    }

    fn put_down(&mut self, session: &mut Session) {
        self.brush.release(session);
        _ = self.brush.point(session, None);
        self.editor.is_down().then(|| self.editor.finish(session));
    }

    fn start_over(&mut self, session: &Session) {
        *self = Self::new(session);
    }
}
