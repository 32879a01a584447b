//! Walks from room to room, and opens the plan view.

use leptos::prelude::*;

use crate::page::app::App;
use crate::page::browser::reduces_motion;
use crate::page::parts::parts;
use crate::page::widgets::{IconButton, icon};

parts! { panels::rooms_bar: fn(App) -> AnyView = |app| view! { <RoomsBar app /> }.into_any(); }

#[component]
fn RoomsBar(app: App) -> impl IntoView {
    let at = Memo::new(move |_| app.read_scene(|session| session.room().unwrap_or(1)));
    let is_unsound = move || app.read_scene(|session| session.plan().is_some_and(|plan| plan.ring().is_err()));
    let walk = move |rooms: i32| {
        // Settling first ends any walk that an undo began, which this step would otherwise wait for.
        let settle = || reduces_motion().then(|| app.change(|session| session.settle()));
        settle();
        app.act(|session| session.walk(rooms));
        settle();
    };
    view! {
        <div class="bar rooms" role="group" aria-label="Rooms">
            <IconButton path=icon::BACK label="The room before" is_disabled=move || at.get() == 1 on_press=move |_| walk(-1) />
            <strong>"Room " {at}</strong>
            <IconButton path=icon::ON label="The next room" on_press=move |_| walk(1) />
            <button
                class="strong"
                class:unsound=is_unsound
                hidden=!app.drafts.keeps_work
                aria-expanded=move || app.is_planning.get().to_string()
                on:click=move |_| {
                    app.stop_building();
                    app.is_planning.update(|is_on| *is_on ^= true);
                }
            >
                "Floorplan"
            </button>
        </div>
    }
}
