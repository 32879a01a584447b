//! Walks from room to room, and opens the plan view.

use leptos::prelude::*;

use super::widgets::{IconButton, icon};
use crate::page::app::App;
use crate::page::reduces_motion;

#[component]
pub fn RoomsBar(app: App) -> impl IntoView {
    let at = Memo::new(move |_| app.read(|studio| studio.rooms().map_or(1, |rooms| rooms.at)));
    let is_unsound = move || app.read(|studio| studio.plan().is_some_and(|plan| plan.ring().is_err()));
    let walk = move |rooms: i32| {
        move |_| {
            app.act(|studio| studio.walk(rooms));
            reduces_motion().then(|| app.change(|studio| studio.settle()));
        }
    };
    view! {
        <div class="bar rooms" role="group" aria-label="Rooms">
            <IconButton path=icon::BACK label="The room before" is_disabled=Signal::derive(move || at.get() == 1) on_press=walk(-1) />
            <strong>"Room " {at}</strong>
            <IconButton path=icon::ON label="The next room" on_press=walk(1) />
            <button
                class="strong"
                class:unsound=is_unsound
                hidden=!app.desks.keeps_work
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
