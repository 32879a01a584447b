//! Small pieces that several panels use.
//!
//! Components take their handlers and attributes as props. Leptos does not replace an `on:` that is
//! written on a component when it draws the view again, so the old handler would run on disposed signals.

pub mod dial;

use glam::{Vec2, vec2};
use leptos::ev::EventDescriptor;
use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::Key;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

/// The paths of icons, stroked on a 16 by 16 grid.
pub mod icon {
    pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
    pub const BACK: &str = "M10 3.5L5.5 8l4.5 4.5";
    pub const BUILD_UP: &str = "M8 2.5l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 10.8l6 3 6-3";
    pub const COMPARE: &str = "M8 1.5v13M5.5 3.5h-3v9h3M10.5 3.5h3v9h-3";
    pub const DOWNLOAD: &str = "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10";
    pub const GAUGE: &str = "M3.1 13a6.2 6.2 0 119.8 0M8 9.5l2.6-3.2";
    pub const HELP: &str = "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13M6.2 6.3A1.8 1.8 0 118 8.2v.8M8 11.3h.01";
    pub const PRESENT: &str = "M1.5 2.5h13M2.5 2.5v8h11v-8M8 10.5v1.5l-2.5 2M8 12l2.5 2";
    pub const PRINT: &str = "M4.5 5.5v-3h7v3M4.5 11.5H2v-6h12v6h-2.5M4.5 9.5h7V14h-7z";
    pub const INSPECT: &str = "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9";
    pub const ON: &str = "M6 3.5L10.5 8 6 12.5";
    pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
    pub const DUPLICATE: &str = "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1";
    pub const GRIP: &str = "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01";
    pub const PAUSE: &str = "M5 3.5v9h.8v-9zM10.2 3.5v9h.8v-9z";
    pub const PLAY: &str = "M5 3.2v9.6L12.5 8z";
    pub const REDO: &str = "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h2";
    pub const REMOVE: &str = "M3 4.5h10M6.5 4.5v-2h3v2M4.3 4.5l.6 9h6.2l.6-9";
    pub const RESET: &str = "M3 3v3h3M3.3 6A5 5 0 113.4 10";
    pub const UNDO: &str = "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 010 7H8";
}

#[component]
pub fn Icon(#[prop(into)] path: Signal<&'static str>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=move || path.get() />
        </svg>
    }
}

/// What a component does about an event. By default, nothing.
pub struct Handler<E>(Box<dyn FnMut(E)>);

impl<E, F: FnMut(E) + 'static> From<F> for Handler<E> {
    fn from(handle: F) -> Self {
        Self(Box::new(handle))
    }
}

impl<E> Default for Handler<E> {
    fn default() -> Self {
        Self(Box::new(|_| ()))
    }
}

#[component]
pub fn IconButton(
    #[prop(into)] path: Signal<&'static str>,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] on_press: Handler<MouseEvent>,
    #[prop(into, optional)] is_disabled: Option<Signal<bool>>,
    /// For a button that switches something on and off.
    #[prop(into, optional)]
    is_pressed: Option<Signal<bool>>,
) -> impl IntoView {
    view! {
        <button
            class="icon-button"
            aria-label=move || label.get()
            title=move || label.get()
            aria-pressed=move || is_pressed.map(|is_pressed| is_pressed.get().to_string())
            prop:disabled=move || is_disabled.is_some_and(|is_disabled| is_disabled.get())
            on:click=on_press.0
        >
            <Icon path />
        </button>
    }
}

/// A button that stays down.
#[component]
pub fn Toggle(
    label: &'static str,
    #[prop(optional)] help: Option<&'static str>,
    #[prop(into)] is_pressed: Signal<bool>,
    #[prop(into)] on_press: Handler<MouseEvent>,
) -> impl IntoView {
    view! { <button title=help aria-pressed=move || is_pressed.get().to_string() on:click=on_press.0>{label}</button> }
}

/// A slider that is filled up to its thumb. `track` is its least, its greatest and its step.
#[component]
pub fn Range(
    #[prop(into)] track: Signal<[f32; 3]>,
    #[prop(into)] at: Signal<f32>,
    #[prop(into)] on_slide: Handler<f32>,
    #[prop(into, optional)] on_release: Handler<Event>,
    /// For a slider that is in no `label` element.
    #[prop(optional)]
    label: Option<&'static str>,
    /// The value as a screen reader should say it.
    #[prop(optional)]
    spoken: Option<Signal<String>>,
) -> impl IntoView {
    let mut slide = on_slide.0;
    let part = move |index: usize| move || track.get()[index];
    let filled = move || {
        let [min, max, _] = track.get();
        percent(((at.get() - min) / (max - min)).clamp(0.0, 1.0).into())
    };
    view! {
        <input
            type="range"
            min=part(0)
            max=part(1)
            step=part(2)
            prop:value=at
            style=("--filled", filled)
            aria-label=label
            aria-valuetext=move || spoken.map(|spoken| spoken.get())
            on:input=move |event| slide(event_target_value(&event).parse().unwrap_or_default())
            on:change=on_release.0
        />
    }
}

/// A modal dialog that Escape, its button or a click outside closes.
#[component]
pub fn Modal(
    dialog: NodeRef<Dialog>,
    #[prop(into)] title: Signal<String>,
    class: &'static str,
    #[prop(into, optional)] on_close: Handler<Event>,
    children: Children,
) -> impl IntoView {
    let close_from_outside = move |event: MouseEvent| {
        if event.target() == event.current_target() {
            close(dialog);
        }
    };
    view! {
        <dialog node_ref=dialog class=class aria-label=move || title.get() on:click=close_from_outside on:close=on_close.0>
            <header role="none">
                <h2>{move || title.get()}</h2>
                <IconButton path=icon::CLOSE label="Close" on_press=move |_| close(dialog) />
            </header>
            {children()}
        </dialog>
    }
}

pub fn open(dialog: NodeRef<Dialog>) {
    _ = dialog.get_untracked().map(|dialog| dialog.show_modal());
}

pub fn close(dialog: NodeRef<Dialog>) {
    dialog.get_untracked().inspect(|dialog| dialog.close());
}

/// Listens on the window for as long as the calling component is on the page.
pub fn on_window<E: EventDescriptor<EventType: JsCast> + 'static>(event: E, handle: impl Fn(E::EventType) + 'static) {
    let listener = window_event_listener(event, handle);
    on_cleanup(move || listener.remove());
}

/// The element whose handler is running.
pub fn target(event: &Event) -> HtmlElement {
    event.current_target().unwrap_or_else(|| document().into()).unchecked_into()
}

/// Where a pointer is in the element whose handler is running, and the size of that element.
pub fn place_and_size(event: &PointerEvent) -> (Vec2, Vec2) {
    let area = target(event).get_bounding_client_rect();
    let place = vec2(event.client_x() as f32 - area.left() as f32, event.client_y() as f32 - area.top() as f32);
    (place, vec2(area.width() as f32, area.height() as f32).max(Vec2::ONE))
}

/// Whether an event began in something that matches a selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// An open dialog has the keys, even when nothing in it has the focus.
pub fn has_dialog() -> bool {
    matches!(document().query_selector("dialog[open]"), Ok(Some(_)))
}

/// Sends the rest of a drag to the element that it began on.
pub fn capture(event: &PointerEvent) {
    _ = target(event).set_pointer_capture(event.pointer_id());
}

/// A message in which code is between backticks.
pub fn with_code(message: &str) -> impl IntoView + use<> {
    let parts = message.split('`').enumerate().filter(|(_, part)| !part.is_empty());
    parts.map(|(index, part)| view! { <span class:quoted={index % 2 == 1}>{part.to_owned()}</span> }).collect_view()
}

/// For the part of a slider's track that is filled.
pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// To hundredths, and never -0.
pub fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// The way that an arrow key points, with Y down.
pub fn arrow(event: &KeyboardEvent) -> Option<Vec2> {
    let arrows =
        [("ArrowLeft", Vec2::NEG_X), ("ArrowRight", Vec2::X), ("ArrowUp", Vec2::NEG_Y), ("ArrowDown", Vec2::Y)];
    arrows.into_iter().find(|(key, _)| *key == event.key()).map(|(_, way)| way)
}

/// One of a wheel's deltas, which may be in lines.
pub fn pixels_of(event: &WheelEvent, delta: f64) -> f64 {
    delta * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 }
}

/// An SVG path through some points.
pub fn path(points: &[Vec2]) -> String {
    let step = |(index, at): (usize, &Vec2)| format!("{}{:.2} {:.2}", if index == 0 { 'M' } else { 'L' }, at.x, at.y);
    points.iter().enumerate().map(step).collect()
}

/// With round caps, a line of no length is a dot.
pub fn dots(points: impl IntoIterator<Item = Vec2>) -> String {
    points.into_iter().map(|at| format!("M{} {}h0", at.x, at.y)).collect()
}

/// A key as the tools know it, unless it is part of a shortcut of the browser's.
pub fn key_of(event: &KeyboardEvent) -> Option<Key> {
    let name = event.key().to_lowercase();
    Some(match (name.as_str(), arrow(event)) {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
        (_, Some(way)) => Key::Arrow(way),
        ("enter", _) => Key::Enter,
        (" ", _) => Key::Space,
        ("escape", _) => Key::Escape,
        ("delete" | "backspace", _) => Key::Delete,
        (other, _) => Key::Character(other.parse().ok()?),
    })
}

/// Runs `open` once the dialog is on the page, and whenever it is asked for again.
pub fn when_asked(asked: Trigger, open: impl Fn() + 'static) {
    Effect::watch(move || asked.track(), move |(), _, _| open(), true);
}
