//! The interface. From the left: the stack or a lesson, the picture, then the selected technique's controls and code.

mod draft_list;
pub mod embed;
mod keys;
pub mod laptop;
mod top_bar;

use leptos::ev;
use leptos::prelude::*;
use scumble_studio::catalogue;
use scumble_studio::scene::MAX_FILES;
use web_sys::{DragEvent, PointerEvent};

use super::app::App;
use super::browser::{address, glue};
use super::importing::files;
use super::later::Later;
use super::picture::time_bar;
use super::{build, inspector, lessons, picture, rooms, stack, widgets};

#[component]
pub fn Page(app: App) -> impl IntoView {
    let is_dropping = accept_drops(app);
    follow_display(app);
    let is_in_lesson = Memo::new(move |_| app.place.read().is_some());

    Effect::new(move || {
        let title = app.title();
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
        <div
            class="page"
            class:in-lesson=is_in_lesson
            class:presenting=app.is_presenting
            style=("--dragged-width", move || inspector_width.get().map(|width| format!("{width}px")))
        >
            <top_bar::TopBar app />
            <Show when=move || is_in_lesson.get() fallback=move || view! { <stack::Stack app /> }>
                <Later app panel=lessons::lesson_panel />
            </Show>
            <main>
                <picture::Picture app is_dropping />
                <time_bar::TimeBar app />
            </main>
            <div class="splitter" on:pointerdown=|event| widgets::capture(&event) on:pointermove=resize></div>
            <inspector::Inspector app />
            <Later app panel=rooms::plan::plan_view when=move || app.is_planning.get() && app.read_scene(|session| session.rooms().is_some()) />
            <Later app panel=build::panel when=move || app.is_building() />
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
        let is_taken = widgets::is_within(&event, "button.well");
        if let Some(data) = event.data_transfer().filter(|_| has_files(&event) && !is_taken) {
            event.prevent_default();
            files::open(app, glue::dropped_files(&data, MAX_FILES), files::Aim::Any);
        }
    });
    is_dropping
}

/// Presenter mode is in the address, so that it outlasts a reload. It brings the light theme, which is remembered.
fn follow_display(app: App) {
    app.is_presenting.set(address::query("present").is_some());
    app.is_light.set(glue::read_note("localStorage", "theme").is_some_and(|theme| theme == "light"));
    let name = |is_light: bool| if is_light { "light" } else { "dark" };
    Effect::new(move || {
        let theme = name(app.is_light.get() || app.is_presenting.get());
        document().document_element().map(|root| root.set_attribute("data-theme", theme));
    });
    let remember =
        move |&is_light: &bool, _: Option<&bool>, _| _ = glue::write_note("localStorage", "theme", name(is_light));
    Effect::watch(move || app.is_light.get(), remember, false);
    let announce = |is_on: &bool, _: Option<&bool>, _| {
        address::replace(&(address::with(&[("present", is_on.then_some(""))]) + &address::fragment()));
    };
    Effect::watch(move || app.is_presenting.get(), announce, false);
}
