//! The keys that work anywhere on the page, and the dialog that lists them all.

use leptos::ev;
use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::ToolKind;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::page::app::App;
use crate::page::lessons;
use crate::page::parts::parts;
use crate::page::widgets::{self, Modal};

/// Where the keys work, the keys, and what they do.
const KEYS: [(&str, &str, &str); 23] = [
    ("Anywhere", "Space", "Pause or play, unless exploring"),
    ("Anywhere", "Ctrl+Z", "Undo"),
    ("Anywhere", "Ctrl+Shift+Z", "Redo"),
    ("Anywhere", "Esc", "Stop comparing or probing"),
    ("Anywhere", "?", "Open this list"),
    ("On the picture", "Arrows", "Drag with the tool"),
    ("On the picture", "Shift+Arrows", "Pan"),
    ("On the picture", "+ −", "Zoom"),
    ("On the picture", "Enter", "Lift, paint, stir or inspect"),
    ("While building", "Alt+drag", "Orbit"),
    ("While building", "R T", "A new batch, or new turns and sizes"),
    ("While building", "F E", "Freeze the batch, or erase"),
    ("While building", "A Delete", "Add or delete a point"),
    ("While exploring", "WASD Arrows", "Run or swim"),
    ("While exploring", "Space Enter", "Jump"),
    ("While exploring", "Q E", "Turn the camera"),
    ("In the editor", "Ctrl+Space", "Complete"),
    ("In the editor", "Ctrl+F", "Find"),
    ("In the editor", "Ctrl+/", "Comment out"),
    ("In the editor", "Esc Tab", "Leave the editor"),
    ("In a lesson", "Ctrl+Enter", "Check"),
    ("In a lesson", "Alt+PgUp Alt+PgDn", "Go back or on"),
    ("In a lesson", "← →", "The same, in presenter mode"),
];

parts! { panels::dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <KeyList app asked /> }.into_any(); }

#[component]
fn KeyList(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    widgets::when_asked(asked, move || widgets::open(dialog));
    let group = |keys: &[(&'static str, &'static str, &'static str)]| {
        let row = |&(_, keys, effect): &(&str, &'static str, &'static str)| {
            view! { <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt><dd>{effect}</dd> }
        };
        view! { <section><h3>{keys[0].0}</h3><dl>{keys.iter().map(row).collect_view()}</dl></section> }
    };
    let switch = |words: &'static str, is_on: RwSignal<bool>| {
        view! {
            <label>
                <input type="checkbox" role="switch" prop:checked=move || is_on.get() on:change=move |event| is_on.set(event_target_checked(&event)) />
                {words}
            </label>
        }
    };
    view! {
        <Modal dialog title="Shortcuts and display" class="keys">
            <div class="groups" tabindex="0" role="region" aria-label="Shortcuts">{KEYS.chunk_by(|a, b| a.0 == b.0).map(group).collect_view()}</div>
            <div class="actions">
                <div>{switch("Light theme", app.is_light)} {switch("Presenter mode", app.is_presenting)}</div>
                <a href="?check" target="_blank">"Check my laptop"</a>
            </div>
            <p>"On a Mac, use ⌘ for Ctrl. " {move || app.canvas.read().1.explained()}</p>
        </Modal>
    }
}

/// `list` is notified when the list of keys is asked for.
pub fn listen(app: App, list: Trigger) {
    window_event_listener(ev::keydown, move |event| shortcut(app, list, &event));
    window_event_listener(ev::click, move |event| release_focus(app, &event));
}

/// A clicked button would keep the focus, and Space would then press it again in place of pausing.
/// For a presenter, a slider or the picture would keep the arrows in the same way.
fn release_focus(app: App, event: &web_sys::MouseEvent) {
    let selector =
        if app.is_presenting.get_untracked() { "button, .cue, [type=range], .surface, .wipe" } else { "button, .cue" };
    let is_released = |active: &Element| event.detail() > 0 && active.matches(selector) == Ok(true);
    if let Some(active) = document().active_element().filter(is_released) {
        _ = active.unchecked_into::<web_sys::HtmlElement>().blur();
    }
}

fn shortcut(app: App, list: Trigger, event: &KeyboardEvent) {
    let is_within = |selector| widgets::is_within(event, selector);
    if widgets::has_dialog() {
        return;
    }
    let is_exploring = app.tool.get_untracked() == ToolKind::Explore;
    let is_presenting =
        app.is_presenting.get_untracked() && !event.alt_key() && !is_within("input, select, .surface, .wipe");
    match (event.key().to_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
        (key @ ("pageup" | "pagedown"), false) if event.alt_key() => lessons::turn_page(app, key == "pagedown"),
        // Text has an undo of its own.
        _ if is_within(".cm-editor, input[type=text]") => return,
        // A presenter's clicker sends Page Up and Page Down.
        (key @ ("arrowleft" | "arrowright" | "pageup" | "pagedown"), false)
            if is_presenting && !(is_exploring && key.starts_with("arrow")) =>
        {
            lessons::turn_page(app, matches!(key, "arrowright" | "pagedown"));
        }
        ("z", true) if !event.shift_key() => app.undo(),
        ("z" | "y", true) => app.redo(),
        ("?", false) => list.notify(),
        ("escape", _) => {
            app.material.set(None);
            // This also ends a comparison and a probe.
            app.change_studio(|studio| studio.show_one_by_one(None));
        }
        (" ", false) if !is_within("button, .cue, input, select, summary") && !is_exploring => {
            app.change(|session| session.clock.is_paused ^= true)
        }
        _ => return,
    }
    event.prevent_default();
}
