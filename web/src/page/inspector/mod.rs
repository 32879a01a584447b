//! The selected technique: what it is, its controls, and its code.

mod code;
pub mod controls;
mod language;
pub mod material;

use leptos::prelude::*;
use scumble_studio::Row;
use scumble_studio::scene::Command;

use super::app::{App, NoticeKind};
use super::widgets::{IconButton, icon, with_code};
use code::Code;
use controls::{Controls, Scope, ScopeMenu};

#[component]
pub fn Inspector(app: App) -> impl IntoView {
    let text = move |part: fn(Row) -> Option<String>| move || app.selected.get().and_then(part);
    let id = app.selected_id;
    let scope = Scope::new(app);
    let duplicate = move |_| app.add(|session| session.duplicate(&id.get_untracked().unwrap_or_default()));
    let remove = move |event: web_sys::MouseEvent| {
        // The second click of a double-click would land on the next technique.
        if let Some(Row { id, title, .. }) = app.selected.get_untracked().filter(|_| event.detail() < 2) {
            app.act(|session| session.apply(Command::Remove { id }));
            app.say(NoticeKind::Undoable, format!("Removed {title}."));
        }
    };
    view! {
        <aside class="inspector" aria-label="Technique" class:empty=move || id.read().is_none()>
            <p class="nothing">"The stack is empty. Add a technique to see its controls and code."</p>
            <div class="about">
                <header>
                    <h2>{text(|row| Some(row.title))}</h2>
                    <ScopeMenu scope />
                    <IconButton path=icon::DUPLICATE label="Duplicate" on_press=duplicate />
                    <IconButton path=icon::REMOVE label="Remove" on_press=remove />
                </header>
                <p>
                    {move || app.selected.get().map(|row| with_code(&row.summary))} " "
                    <span class="credit">{text(|row| Some(format!("After {}.", row.credit?)))}</span>
                </p>
                {move || id.get().map(|id| view! { <Controls app id material=scope.material /> })}
            </div>
            <Code app />
        </aside>
    }
}
