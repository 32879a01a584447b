//! The interface. From the left: the stack, the picture, then the selected technique's controls and code.

mod brush_bar;
mod code;
mod compare;
mod controls;
mod drafts;
mod export;
mod images;
mod inspector;
mod language;
mod material;
mod picker;
mod picture;
mod presets;
mod probe;
mod prop_bar;
mod share;
mod stack;
mod surface;
mod time_bar;
mod top_bar;
mod widgets;

use leptos::ev;
use leptos::prelude::*;
use scumble_studio::catalogue;
use scumble_studio::scene::MAX_FILES;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Element, KeyboardEvent, PointerEvent};

use super::app::App;
use super::{files, glue};

#[component]
pub fn Page(app: App) -> impl IntoView {
    let is_dropping = accept_drops(app);
    window_event_listener(ev::keydown, move |event| shortcut(app, &event));
    window_event_listener(ev::click, release_button);

    Effect::new(move || {
        let title = app.read(|studio| studio.document().title.clone());
        let is_named = !title.is_empty() && !catalogue::scene_tabs().iter().any(|(_, usual)| *usual == title);
        let title = if is_named { format!("{title} – Scumble") } else { "Scumble".to_owned() };
        (document().title() != title).then(|| document().set_title(&title));
    });

    let inspector_width = RwSignal::new(None::<f64>);
    let resize = move |event: PointerEvent| {
        if widgets::target(&event).has_pointer_capture(event.pointer_id()) {
            let page_width = window().inner_width().ok().and_then(|width| width.as_f64());
            inspector_width.set(page_width.map(|width| width - f64::from(event.client_x())));
        }
    };
    view! {
        <div class="page" style=("--dragged-width", move || inspector_width.get().map(|width| format!("{width}px")))>
            <top_bar::TopBar app />
            <stack::Stack app />
            <main>
                <picture::Picture app is_dropping />
                <time_bar::TimeBar app />
            </main>
            <div class="splitter" on:pointerdown=|event| widgets::capture(&event) on:pointermove=resize></div>
            <inspector::Inspector app />
            <images::SlotChooser app />
        </div>
    }
}

/// Files can be dropped anywhere. Returns whether some are being held over the page.
fn accept_drops(app: App) -> RwSignal<bool> {
    let is_dropping = RwSignal::new(false);
    let has_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
            is_dropping.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |_| is_dropping.set(false));
    window_event_listener(ev::drop, move |event| {
        is_dropping.set(false);
        // A texture slot takes the drops that land on it.
        let is_taken =
            event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest("button.well").ok()?).is_some();
        if let Some(data) = event.data_transfer().filter(|_| has_files(&event) && !is_taken) {
            event.prevent_default();
            files::open(app, glue::dropped_files(&data, MAX_FILES), None);
        }
    });
    is_dropping
}

/// A clicked button would keep the focus, and Space would then press it again in place of pausing.
fn release_button(event: web_sys::MouseEvent) {
    let is_from_pointer = event.detail() > 0;
    if let Some(button) = document().active_element().filter(|active| is_from_pointer && active.tag_name() == "BUTTON")
    {
        _ = button.unchecked_into::<web_sys::HtmlElement>().blur();
    }
}

fn shortcut(app: App, event: &KeyboardEvent) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_within = |selector| target.as_ref().is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))));
    // Text has an undo of its own, and a dialog has its keys even when nothing in it has the focus.
    if is_within(".cm-editor, input[type=text]") || matches!(document().query_selector("dialog[open]"), Ok(Some(_))) {
        return;
    }
    match (event.key().to_lowercase().as_str(), event.ctrl_key() || event.meta_key()) {
        ("z", true) if !event.shift_key() => app.undo(),
        ("z" | "y", true) => app.redo(),
        ("escape", _) => {
            app.material.set(None);
            // This also ends a comparison and a probe.
            app.change(|studio| studio.build_up(None));
        }
        (" ", false) if !is_within("button, input, select, summary") => {
            app.change(|studio| studio.clock.is_paused ^= true)
        }
        _ => return,
    }
    event.prevent_default();
}
