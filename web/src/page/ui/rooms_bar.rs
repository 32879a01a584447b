//! Walks from room to room, and opens the plan view.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::widgets::{IconButton, icon};
use crate::page::app::{App, sentence};
use crate::page::{parts, reduces_motion};

pub type PlanPanel = fn(App) -> AnyView;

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
    let panel = RwSignal::new(None::<PlanPanel>);
    let toggle = move |_| match panel.get_untracked() {
        Some(_) => panel.set(None),
        None => spawn_local(async move {
            match parts::plan_panel().await {
                Ok(loaded) => _ = panel.try_set(Some(loaded)),
                Err(error) => app.warn(sentence(&error)),
            }
        }),
    };
    view! {
        {move || panel.get().map(|panel| panel(app))}
        <div class="bar rooms" role="group" aria-label="Rooms">
            <IconButton path=icon::BACK label="The room before" prop:disabled=move || at.get() == 1 on:click=walk(-1) />
            <strong>"Room " {at}</strong>
            <IconButton path=icon::ON label="The next room" on:click=walk(1) />
            <button class="strong" class:unsound=is_unsound aria-expanded=move || panel.read().is_some().to_string() on:click=toggle>
                "Floorplan"
            </button>
        </div>
    }
}
