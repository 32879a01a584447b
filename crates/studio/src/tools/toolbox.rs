//! Hands input to the tool in use, and to the camera whatever that tool leaves.

use std::any::Any;

use glam::Vec2;

use super::lift::{LiftTool, lift_next};
use super::move_prop::MoveTool;
use super::poke::PokeTool;
use super::stroke::StrokeTool;
use super::sun::SunTool;
use crate::{InspectTool, Key, Modifiers, Pointer, Result, Session, Tool, ToolKind};

/// A press that strays less than this many pixels is still a click.
const CLICK_SLOP: f32 = 5.0;

/// The tools, and the pointers that are down.
///
/// Build and Explore are large, so whoever offers them adds them with [`Toolbox::get_or_add`].
pub struct Toolbox {
    tools: Vec<(ToolKind, Box<dyn Tool>)>,
    in_use: ToolKind,
    pointers: Vec<Pointer>,
    /// The tool that the first pointer went down with, which a mouse button may have chosen.
    pressed: ToolKind,
    is_drag: bool,
}

impl Toolbox {
    pub fn new(in_use: ToolKind) -> Self {
        let tools: Vec<(ToolKind, Box<dyn Tool>)> = vec![
            (ToolKind::Lift, Box::new(LiftTool::default())),
            (ToolKind::Sun, Box::new(SunTool)),
            (ToolKind::Stir, Box::new(StrokeTool::stirring())),
            (ToolKind::Paint, Box::new(StrokeTool::default())),
            (ToolKind::Inspect, Box::new(InspectTool::default())),
            (ToolKind::Move, Box::new(MoveTool::default())),
            (ToolKind::Poke, Box::new(PokeTool)),
        ];
        Self { tools, in_use, pointers: Vec::new(), pressed: in_use, is_drag: false }
    }

    pub fn in_use(&self) -> ToolKind {
        self.in_use
    }

    pub fn take_up(&mut self, session: &mut Session, kind: ToolKind) {
        let last = std::mem::replace(&mut self.in_use, kind);
        self.tool(last).filter(|_| last != kind).into_iter().for_each(|tool| tool.put_down(session));
    }

    pub fn get<T: Tool>(&mut self) -> Option<&mut T> {
        self.tools.iter_mut().find_map(|(_, tool)| (&mut **tool as &mut dyn Any).downcast_mut())
    }

    pub fn get_or_add<T: Tool>(&mut self, kind: ToolKind, new: impl FnOnce() -> T) -> &mut T {
        if self.get::<T>().is_none() {
            self.tools.push((kind, Box::new(new())));
        }
        self.get().expect("the tool has just been added")
    }

    /// Orbit and Pan have none, because the camera does their work.
    fn tool(&mut self, kind: ToolKind) -> Option<&mut dyn Tool> {
        self.tools.iter_mut().find(|(known, _)| *known == kind).map(|(_, tool)| &mut **tool)
    }

    /// Call after [`crate::Studio::open`].
    pub fn start_over(&mut self, session: &Session) {
        self.pointers.clear();
        self.tools.iter_mut().for_each(|(_, tool)| tool.start_over(session));
    }

    /// A button or a modifier may ask for another tool `instead`, for this press alone.
    pub fn press(&mut self, session: &mut Session, pointer: Pointer, instead: Option<ToolKind>) -> Result {
        self.pointers.retain(|down| down.id != pointer.id);
        self.pointers.push(pointer);
        self.is_drag = self.pointers.len() > 1;
        if self.is_drag {
            // The finger that is left after a pinch goes on looking around.
            let first = std::mem::replace(&mut self.pressed, ToolKind::Orbit);
            self.tool(first).into_iter().for_each(|tool| tool.cancel(session));
            return Ok(());
        }
        self.pressed = instead.unwrap_or(self.in_use);
        self.tool(self.pressed).map_or(Ok(()), |tool| tool.press(session, pointer))
    }

    /// For a pointer that moves, whether or not it is down.
    pub fn point(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        let dragged = self.drag(session, pointer);
        let is_looking = !self.pointers.is_empty() && self.pressed != self.in_use;
        self.tool(self.in_use).into_iter().for_each(|tool| tool.hover(session, Some(pointer).filter(|_| !is_looking)));
        dragged
    }

    fn drag(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        let Some(index) = self.pointers.iter().position(|down| down.id == pointer.id) else { return Ok(()) };
        let from = self.pointers[index].at;
        self.is_drag |= from.distance(pointer.at) > CLICK_SLOP;
        if !self.is_drag {
            return Ok(());
        }
        self.pointers[index] = pointer;
        let by = (pointer.at - from) / pointer.picture_size.y;
        let camera = session.view().camera;
        if let Some(other) = self.pointers.iter().find(|down| down.id != pointer.id) {
            let spread = other.at.distance(pointer.at).max(1.0) / other.at.distance(from).max(1.0);
            session.look(session.panned(camera.zoomed(spread), by / 2.0, pointer.aspect()));
        } else if self.pressed == ToolKind::Pan {
            session.look(session.panned(camera, by, pointer.aspect()));
        } else if !self.tool(self.pressed).map_or(Ok(false), |tool| tool.drag(session, pointer, by))? {
            session.look(camera.orbited(by));
        }
        Ok(())
    }

    pub fn release(&mut self, session: &mut Session, pointer: Pointer) -> Result {
        let is_click = !self.is_drag;
        let outcome = self.let_go(pointer).map_or(Ok(()), |tool| tool.release(session, pointer, is_click));
        session.end_step();
        outcome
    }

    /// Ends a press without it counting as a click.
    pub fn cancel(&mut self, session: &mut Session, pointer: Pointer) {
        self.let_go(pointer).into_iter().for_each(|tool| tool.cancel(session));
        session.end_step();
    }

    /// Forgets a pointer, and returns the tool that it went down with.
    fn let_go(&mut self, pointer: Pointer) -> Option<&mut dyn Tool> {
        self.pointers.extract_if(.., |down| down.id == pointer.id).next()?;
        self.tool(self.pressed)
    }

    /// The pointer has left the picture.
    pub fn leave(&mut self, session: &mut Session) {
        self.tool(self.in_use).into_iter().for_each(|tool| tool.hover(session, None));
    }

    /// `zoom` is what the camera is zoomed by if the tool has no use for the wheel.
    pub fn wheel(&mut self, session: &mut Session, notches: f32, modifiers: Modifiers, zoom: f32) {
        if !self.tool(self.in_use).is_some_and(|tool| tool.wheel(session, notches, modifiers)) {
            session.look(session.view().camera.zoomed(zoom));
        }
    }

    /// Returns whether the key did anything. With `shift`, arrows pan.
    pub fn key_down(&mut self, session: &mut Session, key: Key, shift: bool) -> Result<bool> {
        let camera = session.view().camera;
        match key {
            Key::Arrow(way) if shift && self.in_use != ToolKind::Explore => {
                session.look(session.panned(camera, super::ARROW_DRAG * way, camera.aspect));
            }
            _ if self.tool(self.in_use).map_or(Ok(false), |tool| tool.key_down(session, key))? => {}
            Key::Arrow(way) => session.look(camera.orbited(super::ARROW_DRAG * way)),
            Key::Character('+' | '=') => session.look(camera.zoomed(1.15)),
            Key::Character('-') => session.look(camera.zoomed(1.0 / 1.15)),
            Key::Enter => lift_next(session),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// With `None`, every key has been let go.
    pub fn key_up(&mut self, key: Option<Key>) {
        self.tools.iter_mut().for_each(|(_, tool)| tool.key_up(key));
    }

    /// Call on each frame, after [`Session::advance`].
    pub fn tick(&mut self, session: &mut Session, seconds: f64) {
        self.tool(self.in_use).into_iter().for_each(|tool| tool.tick(session, seconds));
    }

    /// See [`Tool::guide`].
    pub fn guide(&mut self, session: &Session, aspect: f32) -> Vec<Vec2> {
        self.tool(self.in_use).map(|tool| tool.guide(session, aspect)).unwrap_or_default()
    }
}
