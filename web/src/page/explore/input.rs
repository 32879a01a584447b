//! Gives Explore its keys, wherever the focus is.

use leptos::ev;
use leptos::prelude::*;
use scumble_studio::Key;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::Player;
use crate::page::widgets;

pub fn listen(player: Player) {
    let let_go = move |key| player.app.with_tools(|toolbox, _| toolbox.key_up(key));
    widgets::on_window(ev::keydown, move |event| {
        // While ⌘ is down, a Mac does not say when other keys are let go.
        event.meta_key().then(|| let_go(None));
        press(player, &event);
    });
    widgets::on_window(ev::keyup, move |event| key_of(&event).into_iter().for_each(|key| let_go(Some(key))));
    // A key that is let go in another window is never heard of.
    widgets::on_window(ev::blur, move |_| let_go(None));
    if let Ok(Some(surface)) = document().query_selector(".surface") {
        _ = surface.unchecked_into::<HtmlElement>().focus();
    }
}

/// Letters go by their places on the keyboard, so that they are a cross on any layout.
fn key_of(event: &KeyboardEvent) -> Option<Key> {
    match event.code().as_str() {
        code @ ("KeyW" | "KeyA" | "KeyS" | "KeyD" | "KeyQ" | "KeyE") => {
            code[3..].to_lowercase().parse().ok().map(Key::Character)
        }
        "Space" | "Enter" => Some(Key::Space),
        _ => widgets::arrow(event).map(Key::Arrow),
    }
}

fn press(player: Player, event: &KeyboardEvent) {
    let is_within = |selector| widgets::is_within(event, selector);
    let is_typing =
        widgets::has_dialog() || is_within(".cm-editor, input[type=text], input[type=number], textarea, select");
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    // Sliders and buttons keep the keys that work them.
    let is_free = is_within(".surface") || !is_within("input, button, summary, a, [tabindex]");
    let key = key_of(event).filter(|key| !is_typing && !is_shortcut && (is_free || matches!(key, Key::Character(_))));
    let Some(key) = key else { return };
    if !(key == Key::Space && event.repeat()) {
        player.app.steer(|toolbox, session| toolbox.key_down(session, key, false));
    }
    event.prevent_default();
}
