//! Gives the Build tool the picture's input before the camera has it.

use std::rc::Rc;

use glam::Vec2;
use leptos::ev;
use leptos::prelude::*;
use scumble_studio::building::Nudge;
use scumble_studio::{Error, Pointer, Studio};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, WheelEvent};

use super::{Builder, Tab, Tools};
use crate::page::app::Input;
use crate::page::ui::widgets;

/// How far an arrow key moves a point, in metres.
const STEP: f32 = 0.1;

pub fn listen(builder: Builder) {
    let app = builder.0;
    app.first_refusal.set_value(Some(Rc::new(move |input| take(builder, input))));
    let keys = window_event_listener(ev::keydown, move |event| shortcut(builder, &event));
    on_cleanup(move || {
        keys.remove();
        app.first_refusal.set_value(None);
        builder.follow(Tools::put_down);
    });
}

impl Builder {
    /// For input that is no action, and so leaves notices where they are. The camera has it too.
    fn follow(self, change: impl FnOnce(&mut Tools, &mut Studio)) -> Option<bool> {
        self.0.change(|studio| super::TOOLS.with_borrow_mut(|tools| tools.as_mut().map(|tools| change(tools, studio))));
        Some(false)
    }
}

impl Tools {
    fn put_down(&mut self, studio: &mut Studio) {
        self.brush.release(studio);
        _ = self.brush.point(studio, None);
        self.editor.is_down().then(|| self.editor.finish(studio));
    }

    fn point_brush(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<(), Error> {
        self.brush.point(studio, Some((pointer.uv(), pointer.aspect())))
    }

    fn press(&mut self, studio: &mut Studio, pointer: Pointer) -> Result<bool, Error> {
        match self.tab {
            Tab::Assets => self.point_brush(studio, pointer).and_then(|()| self.brush.press(studio)),
            _ => self.editor.press(studio, pointer),
        }
    }
}

/// Returns whether the input has been dealt with.
fn take(builder: Builder, input: Input) -> bool {
    let (tab, is_down) =
        untrack(|| builder.read(|tools, _| (tools.tab, tools.brush.is_down() || tools.editor.is_down())));
    let outcome = match input {
        // A second finger makes a pinch.
        Input::Press(_) if is_down => builder.follow(|tools, studio| {
            tools.brush.cancel(studio);
            tools.put_down(studio);
        }),
        Input::Press(pointer) => builder.act(|tools, studio| tools.press(studio, pointer)),
        Input::Drag(pointer) if is_down && tab != Tab::Assets => {
            builder.act(|tools, studio| tools.editor.drag(studio, pointer))
        }
        Input::Drag(pointer) if is_down => {
            builder.act(|tools, studio| tools.point_brush(studio, pointer).map(|()| true))
        }
        Input::Hover(pointer) if tab == Tab::Assets => {
            builder.follow(|tools, studio| _ = tools.point_brush(studio, pointer))
        }
        Input::Release if is_down => builder.act(|tools, studio| {
            if tab == Tab::Assets {
                tools.brush.release(studio)
            } else {
                tools.editor.release(studio)
            }
            Ok(false)
        }),
        Input::Drag(_) | Input::Leave => builder.follow(Tools::put_down),
        Input::Wheel(event) if tab == Tab::Assets && (event.shift_key() || event.alt_key()) => {
            builder.change(|tools| turn(&mut tools.brush.nudge, &event));
            Some(true)
        }
        Input::Key(event) => builder.act(|tools, studio| key(tools, studio, &event)),
        Input::Model(name, model) if tab == Tab::Assets => {
            builder.act_once(|tools, studio| tools.paint_with(studio, &name, model));
            Some(true)
        }
        _ => Some(false),
    };
    outcome.unwrap_or(true)
}

fn turn(nudge: &mut Nudge, event: &WheelEvent) {
    // With Shift held, most systems scroll sideways.
    let notches = (-widgets::pixels_of(event, event.delta_y() + event.delta_x()) / 100.0).clamp(-1.0, 1.0) as f32;
    let angle = match (event.shift_key(), event.alt_key(), event.ctrl_key() || event.meta_key()) {
        (false, ..) => return nudge.scale = (nudge.scale * 1.1_f32.powf(notches)).clamp(0.2, 4.0),
        (_, true, _) => &mut nudge.pitch,
        (.., true) => &mut nudge.roll,
        _ => &mut nudge.yaw,
    };
    *angle = (*angle + 10.0 * notches + 180.0).rem_euclid(360.0) - 180.0;
}

/// With the focus on the picture, Enter works on its middle, and arrows move the chosen point.
fn key(tools: &mut Tools, studio: &mut Studio, event: &KeyboardEvent) -> Result<bool, Error> {
    let (middle, count) =
        (Pointer { id: 0, at: Vec2::ONE, picture_size: Vec2::splat(2.0) }, tools.editor.points(studio).len());
    let has_outline = tools.tab != Tab::Assets && count > 0;
    match (event.key().as_str(), widgets::arrow(event)) {
        // After the last point comes the whole outline.
        ("Enter", _) if has_outline => {
            tools.editor.point = Some(tools.editor.point.map_or(0, |it| it + 1)).filter(|it| *it < count)
        }
        ("Enter", _) => {
            tools.press(studio, middle)?;
            tools.editor.is_down().then(|| tools.editor.release(studio));
            tools.put_down(studio);
        }
        (_, Some(way)) if has_outline && !event.shift_key() => {
            tools.editor.nudge(studio, STEP * way)?;
            tools.editor.finish(studio);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// These work wherever the focus is, because the pointer is usually over the picture without having clicked it.
fn shortcut(builder: Builder, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_typing =
        target.is_some_and(|it| matches!(it.closest(".cm-editor, input[type=text], textarea, select"), Ok(Some(_))));
    let has_dialog = matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
    if is_typing || has_dialog || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    match (untrack(|| builder.read(|tools, _| tools.tab == Tab::Assets)), event.key().to_lowercase().as_str()) {
        (true, "r") => builder.change(|tools| tools.brush.new_batch()),
        (true, "t") => builder.change(|tools| tools.brush.reroll_transforms()),
        (true, "f") => builder.change(|tools| tools.brush.settings.is_frozen ^= true),
        (true, "e") => builder.change(|tools| tools.brush.settings.erases ^= true),
        (false, "a") => builder.act_once(|tools, studio| tools.editor.add_point(studio)),
        (false, "delete" | "backspace") => builder.act_once(|tools, studio| tools.editor.remove_point(studio)),
        (false, "escape") => builder.change(|tools| tools.editor.choose(None)),
        _ => return,
    }
    event.prevent_default();
}
