//! Gives Explore its keys, its clicks and its share of each frame.

use std::rc::Rc;

use glam::Vec2;
use leptos::ev;
use leptos::prelude::*;
use scumble_studio::scene::Command;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::Player;
use crate::page::app::Input;
use crate::page::frame_loop::now;
use crate::page::ui::widgets;

/// The seconds of a frame that the navigation mesh may take. On a slow machine it has a share, or it would never be done.
const MESH_BUDGET: f64 = 0.002;
const MESH_SHARE: f64 = 0.12;

/// By their places on the keyboard, so that they are a cross on any layout.
const WAYS: [([&str; 2], Vec2); 4] = [
    (["KeyW", "ArrowUp"], Vec2::NEG_Y),
    (["KeyA", "ArrowLeft"], Vec2::NEG_X),
    (["KeyS", "ArrowDown"], Vec2::Y),
    (["KeyD", "ArrowRight"], Vec2::X),
];

/// For each of the ways.
#[derive(Clone, Copy, Default)]
struct Keys {
    down: [bool; 4],
    /// A tap between two frames still counts.
    tapped: [bool; 4],
}

impl Keys {
    fn take_steering(&mut self) -> Vec2 {
        let tapped = std::mem::take(&mut self.tapped);
        (0..4).filter(|way| self.down[*way] || tapped[*way]).map(|way| WAYS[way].1).sum()
    }
}

fn way_of(event: &KeyboardEvent) -> Option<usize> {
    WAYS.iter().position(|(codes, _)| codes.contains(&event.code().as_str()))
}

pub fn listen(player: Player) {
    let (app, keys) = (player.app, StoredValue::new(Keys::default()));
    app.first_refusal.set_value(Some(Rc::new(move |input| take(player, keys, input))));
    let listeners = [
        window_event_listener(ev::keydown, move |event| press(player, keys, &event)),
        window_event_listener(ev::keyup, move |event| {
            way_of(&event).inspect(|way| keys.write_value().down[*way] = false);
        }),
        // A key that is let go in another window is never heard of.
        window_event_listener(ev::blur, move |_| keys.set_value(Keys::default())),
    ];
    on_cleanup(move || {
        listeners.into_iter().for_each(WindowListenerHandle::remove);
        app.first_refusal.set_value(None);
    });
    if let Ok(Some(surface)) = document().query_selector(".surface") {
        _ = surface.unchecked_into::<HtmlElement>().focus();
    }
}

/// Returns whether the input has been dealt with.
fn take(player: Player, keys: StoredValue<Keys>, input: Input) -> bool {
    match input {
        Input::Frame(seconds) => advance(player, keys, seconds),
        Input::Click(pointer) => player.play(|explorer, studio| explorer.click(studio, pointer.uv(), pointer.aspect())),
        // These reach the window next.
        Input::Key(event) => return way_of(&event).is_some() || event.key() == "Enter",
        _ => return false,
    }
    true
}

fn advance(player: Player, keys: StoredValue<Keys>, seconds: f64) {
    let is_news = player.with(|explorer, studio| {
        let marks = |studio: &scumble_studio::Studio| {
            let document = studio.document();
            (document.strokes.len(), document.triggers.last().cloned(), document.rooms.as_ref().map(|rooms| rooms.at))
        };
        let before = marks(studio);
        explorer.steering = keys.write_value().take_steering();
        explorer.advance(studio);
        let deadline = now() + MESH_BUDGET.max(MESH_SHARE * seconds);
        explorer.pilot.work(&explorer.game, || now() < deadline);
        marks(studio) != before
    });
    // Waking every panel on each frame would cost more than the game.
    is_news.then(|| player.app.change(|_| ()));
    player.moved.notify();
}

fn press(player: Player, keys: StoredValue<Keys>, event: &KeyboardEvent) {
    let is_within = |selector| widgets::is_within(event, selector);
    // While ⌘ is down, a Mac does not say when other keys are let go.
    event.meta_key().then(|| keys.set_value(Keys::default()));
    let is_typing =
        widgets::has_dialog() || is_within(".cm-editor, input[type=text], input[type=number], textarea, select");
    if is_typing || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    // Sliders and buttons keep the keys that work them.
    let is_free = is_within(".surface") || !is_within("input, button, summary, a, [tabindex]");
    match (event.code().as_str(), way_of(event)) {
        (code, Some(way)) if is_free || code.starts_with("Key") => {
            keys.update_value(|keys| (keys.down[way], keys.tapped[way]) = (true, true));
            (!event.repeat()).then(|| player.play(|_, _| ()));
        }
        ("Space" | "Enter", _) if is_free => player.play(|explorer, _| explorer.jumps |= !event.repeat()),
        (code @ ("KeyQ" | "KeyE"), _) => player.play(|_, studio| {
            let drag = Vec2::X * if code == "KeyQ" { -0.05 } else { 0.05 };
            _ = studio.apply(Command::Look(studio.document().camera.orbited(drag)));
        }),
        _ => return,
    }
    event.prevent_default();
}
