//! The wipe and its bar, and the bar that builds the stack up.

use leptos::prelude::*;
use scumble_studio::{Against, OneByOne, Studio};
use web_sys::{KeyboardEvent, PointerEvent};

use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::{self, IconButton, Toggle, icon, percent};

pub fn toggle_comparison(app: App) {
    let id = app.selected_id.get_untracked().unwrap_or_default();
    app.change_studio(|studio| studio.compare(studio.comparing().is_none().then_some(Against::Off(id))));
}

pub fn toggle_building_up(app: App) {
    app.change_studio(|studio| studio.show_one_by_one(studio.one_by_one().is_none().then_some(0)));
}

#[component]
pub fn Wipe(app: App) -> impl IntoView {
    let share = Memo::new(move |_| app.read_studio(Studio::comparing).map_or(0.5, |(_, share)| share));
    let drag = move |event: PointerEvent| {
        let handle = widgets::target(&event);
        if let Some(picture) = handle.parent_element().filter(|_| handle.has_pointer_capture(event.pointer_id())) {
            let area = picture.get_bounding_client_rect();
            let share = (f64::from(event.client_x()) - area.left()) / area.width();
            app.change_studio(|studio| studio.move_wipe(share as f32));
        }
    };
    let nudge = move |event: KeyboardEvent| {
        if let Some(way) = ["ArrowLeft", "ArrowRight"].iter().position(|key| *key == event.key()) {
            app.change_studio(|studio| studio.move_wipe(share.get_untracked() + 0.1 * way as f32 - 0.05));
        }
    };
    let before = move || match (app.compared_with.get(), app.selected.get()) {
        (Some(Against::Off(_)), Some(row)) => format!("{} {}", row.title, if row.is_enabled { "off" } else { "on" }),
        (Some(Against::Original(_)), Some(row)) if !row.is_edited => "Original code, not yet edited".to_owned(),
        (Some(Against::Original(_)), _) => "Original code".to_owned(),
        (Some(Against::Target), _) => "Target".to_owned(),
        _ => "Pinned".to_owned(),
    };
    view! {
        <div
            class="wipe"
            role="slider"
            tabindex="0"
            aria-label="Wipe"
            aria-valuenow=move || (100.0 * share.get()).round()
            style:left=move || percent(share.get().into())
            on:pointerdown=|event| widgets::capture(&event)
            on:pointermove=drag
            on:keydown=nudge
        >
            <span class="before">{before}</span>
            <span class="after">{move || if app.compared_with.get() == Some(Against::Target) { "Yours" } else { "Now" }}</span>
        </div>
    }
}

parts! { panels::compare_bar: fn(App) -> AnyView = |app| view! { <CompareBar app /> }.into_any(); }

#[component]
fn CompareBar(app: App) -> impl IntoView {
    let against = app.compared_with;
    let choose = move |against: Against| app.change_studio(|studio| studio.compare(Some(against)));
    // The comparison follows the selection, so one can go down the stack and see what each technique does.
    let id = Memo::new(move |_| app.selected_id.get().unwrap_or_default());
    let follow = move |id: String| match against.get_untracked() {
        Some(Against::Off(_)) => choose(Against::Off(id)),
        Some(Against::Original(_)) => choose(Against::Original(id)),
        _ => {}
    };
    Effect::watch(move || id.get(), move |id, _, _| follow(id.clone()), false);
    let choice = move |label: &'static str, help: &'static str, make: fn(String) -> Against| {
        let click = move |_| {
            let wanted = make(id.get_untracked());
            app.with_studio(|studio| (wanted == Against::Pinned && !studio.has_pinned()).then(|| studio.pin()));
            choose(wanted);
        };
        view! { <Toggle label help is_pressed=move || against.get() == Some(make(id.get())) on_press=click /> }
    };
    view! {
        <div class="bar" role="group" aria-label="Compare with">
            {choice("Off", "Compare with the selected technique switched off", Against::Off)}
            {choice("Original", "Compare with the code that it began with", Against::Original)}
            {choice("Pinned", "Pin the present look, and compare your changes with it", |_| Against::Pinned)}
            <Show when=move || against.get() == Some(Against::Pinned)>
                <button class="strong" on:click=move |_| app.change_studio(Studio::pin)>"Pin again"</button>
            </Show>
            <IconButton path=icon::CLOSE label="Stop comparing" on_press=move |_| toggle_comparison(app) />
        </div>
    }
}

parts! { panels::build_up_bar: fn(App) -> AnyView = |app| view! { <BuildUpBar app /> }.into_any(); }

#[component]
fn BuildUpBar(app: App) -> impl IntoView {
    let state = Memo::new(move |_| app.one_by_one.get().unwrap_or(OneByOne { shown: 0, total: 0, newest: None }));
    let step = move |by: isize| {
        let shown = state.get_untracked().shown.saturating_add_signed(by);
        let newest = app.change_studio(|studio| {
            studio.show_one_by_one(Some(shown));
            studio.one_by_one()?.newest
        });
        newest.into_iter().for_each(|id| app.select(id));
    };
    let shows_none = move || state.read().shown == 0;
    let shows_all = move || state.with(|state| state.shown == state.total);
    let title = move || {
        let newest = app.rows.get().into_iter().find(|row| Some(&row.id) == state.read().newest.as_ref());
        newest.map_or("The bare scene".to_owned(), |row| format!("+ {}", row.title))
    };
    view! {
        <div class="bar" role="group" aria-label="One by one">
            <IconButton path=icon::BACK label="One fewer" is_disabled=shows_none on_press=move |_| step(-1) />
            <p class="step" aria-live="polite">
                <strong>{title}</strong>
                {move || state.with(|state| format!("{} of {}", state.shown, state.total))}
            </p>
            <IconButton path=icon::ON label="One more" is_disabled=shows_all on_press=move |_| step(1) />
            <IconButton path=icon::CLOSE label="Stop adding one by one" on_press=move |_| toggle_building_up(app) />
        </div>
    }
}
