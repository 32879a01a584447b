//! The window's pointer and keys, as the tools take them.

use std::sync::LazyLock;
use std::time::Instant;

use anyhow::Result;
use glam::Vec2;
use scumble_explore::ExploreTool;
use scumble_studio::building::{BuildMode, BuildTool};
use scumble_studio::{Key, Modifiers, Pointer, Session, Tool, ToolKind, Toolbox};
use winit::event::MouseScrollDelta::{LineDelta, PixelDelta};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{self, KeyCode, NamedKey};

use super::reload::Watched;
use super::screen::Screen;

/// How much one line of the wheel zooms, as a logarithm.
const LINE: f64 = 0.12;

pub struct Input {
    pub toolbox: Toolbox,
    at: Vec2,
    modifiers: Modifiers,
}

impl Input {
    pub fn new(session: &mut Session) -> Self {
        let toolbox = Toolbox::new(ToolKind::Orbit);
        let mut input = Self { toolbox, at: Vec2::ZERO, modifiers: Modifiers::default() };
        input.take_up(session, session.tools()[0]);
        input
    }

    fn take_up(&mut self, session: &mut Session, kind: ToolKind) {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match kind {
            ToolKind::Build => _ = self.toolbox.get_or_add(kind, || BuildTool::new(session)),
            ToolKind::Explore => {
                self.toolbox.get_or_add(kind, || ExploreTool::new(|| START.elapsed().as_secs_f64())).play(session);
            }
            _ => {}
        }
        self.toolbox.take_up(session, kind);
    }

    fn build_tool(&mut self) -> Option<&mut BuildTool> {
        let is_in_use = self.toolbox.in_use() == ToolKind::Build;
        self.toolbox.get().filter(|_| is_in_use)
    }

    pub fn tool_name(&mut self, session: &Session) -> String {
        match (self.toolbox.in_use(), self.build_tool().as_deref()) {
            (ToolKind::Paint, _) if session.brush.erases => "Erase".to_owned(),
            (_, Some(build)) if let Some(style) = &build.editor.armed => format!("Build: new {style}"),
            (_, Some(build)) if build.mode != BuildMode::Assets => "Build: polygons".to_owned(),
            (_, Some(build)) => format!("Build: {}", if build.brush.settings.erases { "erase" } else { "assets" }),
            (kind, None) => format!("{kind:?}"),
        }
    }

    pub fn handle(&mut self, event: &WindowEvent, screen: &Screen, watched: &mut Watched) -> Result<()> {
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.at = Vec2::new(position.x as f32, position.y as f32);
        }
        let session = &mut watched.studio().session;
        let pointer = Pointer { id: 0, at: self.at, picture_size: screen.size().as_vec2() };
        let mut wheel = |amount: f64| {
            let zoom = amount.clamp(-0.5, 0.5).exp() as f32;
            self.toolbox.wheel(session, (amount / LINE).clamp(-1.0, 1.0) as f32, self.modifiers, zoom);
        };
        match *event {
            WindowEvent::MouseWheel { delta: LineDelta(_, lines), .. } => wheel(LINE * f64::from(lines)),
            WindowEvent::MouseWheel { delta: PixelDelta(pixels), .. } => wheel(0.002 * pixels.y),
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => wheel(delta),
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                let control = state.control_key() || state.super_key();
                self.modifiers = Modifiers { shift: state.shift_key(), alt: state.alt_key(), control };
            }
            WindowEvent::CursorMoved { .. } => self.toolbox.point(session, pointer)?,
            WindowEvent::CursorLeft { .. } => self.toolbox.leave(session),
            WindowEvent::Focused(false) => self.toolbox.key_up(None),
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                let instead = match button {
                    _ if self.modifiers.shift => Some(ToolKind::Pan),
                    MouseButton::Left => None,
                    MouseButton::Right => Some(ToolKind::Orbit),
                    _ => Some(ToolKind::Pan),
                };
                self.toolbox.press(session, pointer, instead)?;
            }
            WindowEvent::MouseInput { .. } => self.toolbox.release(session, pointer)?,
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => match event.state {
                ElementState::Pressed => self.key_down(event, watched)?,
                ElementState::Released => self.key_of(event).into_iter().for_each(|key| self.toolbox.key_up(Some(key))),
            },
            _ => {}
        }
        Ok(())
    }

    /// The tool in use has a key first.
    fn key_down(&mut self, event: &KeyEvent, watched: &mut Watched) -> Result<()> {
        let session = &mut watched.studio().session;
        let Modifiers { shift, control, .. } = self.modifiers;
        match (self.key_of(event), &event.logical_key) {
            (Some(Key::Character('z')), _) if control && !shift => _ = session.undo(),
            (Some(Key::Character('z' | 'y')), _) if control => _ = session.redo(),
            (Some(Key::Character('s')), _) if control => watched.save()?,
            (Some(key), _) if !control && self.toolbox.key_down(session, key, shift)? => {}
            (_, keyboard::Key::Named(NamedKey::Tab)) => {
                let tools = session.tools();
                let next = tools.iter().skip_while(|&&tool| tool != self.toolbox.in_use()).nth(1);
                self.take_up(session, *next.unwrap_or(&tools[0]));
            }
            (_, keyboard::Key::Named(NamedKey::Home)) => session.reset_view()?,
            (Some(Key::Space), _) => session.clock.is_paused ^= true,
            (Some(Key::Character('e')), _) if !control => session.brush.erases ^= true,
            (Some(Key::Character('[')), _) => self.resize_brush(session, 1.0 / 1.2),
            (Some(Key::Character(']')), _) => self.resize_brush(session, 1.2),
            (Some(Key::Character('b')), _) if let Some(build) = self.build_tool() => {
                build.put_down(session);
                build.switch_to(if build.mode == BuildMode::Assets { BuildMode::Polygons } else { BuildMode::Assets });
            }
            (Some(Key::Character('n')), _) if let Some(build) = self.build_tool() => {
                let styles = session.document().set.style_names();
                let later = styles.iter().find(|style| Some(**style) > build.editor.armed.as_deref());
                build.editor.armed = later.map(|style| (*style).to_owned());
                build.mode = BuildMode::Polygons;
                build.put_down(session);
            }
            _ => {}
        }
        Ok(())
    }

    fn resize_brush(&mut self, session: &mut Session, factor: f32) {
        let radius = self.build_tool().map_or(&mut session.brush.radius, |build| &mut build.brush.settings.radius);
        *radius = (*radius * factor).clamp(0.05, 50.0);
    }

    fn key_of(&self, event: &KeyEvent) -> Option<Key> {
        // Explore's keys go by their places on the keyboard, so that they are a cross on any layout.
        let places = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD, KeyCode::KeyQ, KeyCode::KeyE];
        let by_place = places.into_iter().zip("wasdqe".chars()).find(|(code, _)| event.physical_key == *code);
        let is_steering = self.toolbox.in_use() == ToolKind::Explore && !self.modifiers.control;
        Some(match &event.logical_key {
            _ if let Some((_, letter)) = by_place.filter(|_| is_steering) => Key::Character(letter),
            keyboard::Key::Named(NamedKey::ArrowUp) => Key::Arrow(Vec2::NEG_Y),
            keyboard::Key::Named(NamedKey::ArrowDown) => Key::Arrow(Vec2::Y),
            keyboard::Key::Named(NamedKey::ArrowLeft) => Key::Arrow(Vec2::NEG_X),
            keyboard::Key::Named(NamedKey::ArrowRight) => Key::Arrow(Vec2::X),
            keyboard::Key::Named(NamedKey::Enter) => Key::Enter,
            keyboard::Key::Named(NamedKey::Space) => Key::Space,
            keyboard::Key::Named(NamedKey::Escape) => Key::Escape,
            keyboard::Key::Named(NamedKey::Delete | NamedKey::Backspace) => Key::Delete,
            other => Key::Character(other.to_text()?.to_lowercase().chars().next()?),
        })
    }
}
