//! The window's pointer and keys.

use anyhow::Result;
use glam::Vec2;
use scumble_studio::scene::Command;
use scumble_studio::{Gesture, Pointer, Studio, Tool};
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey};

use super::reload::Watched;

pub struct Input {
    gesture: Gesture,
    tool: Tool,
    at: Vec2,
    modifiers: ModifiersState,
}

impl Input {
    pub fn new(studio: &Studio) -> Self {
        Self {
            gesture: Gesture::default(),
            tool: tools_of(studio)[0],
            at: Vec2::ZERO,
            modifiers: ModifiersState::empty(),
        }
    }

    pub fn tool_name(&self, studio: &Studio) -> String {
        if self.tool == Tool::Paint && studio.brush.erases { "Erase".to_owned() } else { format!("{:?}", self.tool) }
    }

    pub fn handle(&mut self, event: &WindowEvent, picture_size: Vec2, watched: &mut Watched) -> Result<()> {
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.at = Vec2::new(position.x as f32, position.y as f32);
        }
        let (studio, pointer) = (watched.studio(), Pointer { id: 0, at: self.at, picture_size });
        let mut zoom = |factor: f64| {
            studio.apply(Command::Look(studio.document().camera.zoomed(factor.clamp(-0.5, 0.5).exp() as f32)))
        };
        match *event {
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                zoom(0.12 * f64::from(lines))?
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => zoom(0.002 * pixels.y)?,
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => zoom(delta)?,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { .. } => {
                studio.hover = self.tool.strokes().then(|| studio.surface_at(pointer.uv(), pointer.aspect())).flatten();
                self.gesture.drag(studio, pointer)?;
            }
            WindowEvent::CursorLeft { .. } => studio.hover = None,
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                let tool = match button {
                    _ if self.modifiers.shift_key() => Tool::Pan,
                    MouseButton::Left => self.tool,
                    MouseButton::Right => Tool::Orbit,
                    _ => Tool::Pan,
                };
                self.gesture.press(studio, tool, pointer)?;
            }
            WindowEvent::MouseInput { .. } => self.gesture.release(studio, pointer)?,
            WindowEvent::KeyboardInput {
                event: KeyEvent { ref logical_key, state: ElementState::Pressed, .. },
                is_synthetic: false,
                ..
            } => self.press(logical_key, watched)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, key: &Key, watched: &mut Watched) -> Result<()> {
        let (studio, is_command) = (watched.studio(), self.modifiers.control_key() || self.modifiers.super_key());
        match (key, key.to_text().unwrap_or_default().to_lowercase().as_str(), is_command) {
            (Key::Named(NamedKey::Tab), ..) => {
                let tools = tools_of(studio);
                self.tool = tools.iter().skip_while(|&&tool| tool != self.tool).nth(1).copied().unwrap_or(tools[0]);
            }
            (Key::Named(NamedKey::Space), ..) => studio.clock.is_paused ^= true,
            (Key::Named(NamedKey::Home), ..) => studio.reset_view()?,
            (_, "z", true) if !self.modifiers.shift_key() => _ = studio.undo(),
            (_, "z" | "y", true) => _ = studio.redo(),
            (_, "s", true) => watched.save()?,
            (_, "e", false) => studio.brush.erases ^= true,
            (_, "[", _) => studio.brush.radius = (studio.brush.radius / 1.2).max(0.05),
            (_, "]", _) => studio.brush.radius = (studio.brush.radius * 1.2).min(50.0),
            _ => {}
        }
        Ok(())
    }
}

/// Building needs the page's panel.
fn tools_of(studio: &Studio) -> Vec<Tool> {
    studio.tools().into_iter().filter(|tool| !matches!(tool, Tool::Build | Tool::Explore)).collect()
}
