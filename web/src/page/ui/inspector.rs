//! The selected technique: what it is, its controls, and its code.

use leptos::prelude::*;
use scumble_studio::Row;
use scumble_studio::scene::Command;

use super::code::Code;
use super::controls::Controls;
use super::widgets::{IconButton, icon};
use crate::page::app::{App, NoticeKind};

#[component]
pub fn Inspector(app: App) -> impl IntoView {
    let text = move |part: fn(Row) -> Option<String>| move || app.selected.get().and_then(part);
    let id = Memo::new(move |_| app.selected.get().map(|row| row.id));
    let duplicate = move |_| app.add(|studio| studio.duplicate(&id.get_untracked().unwrap_or_default()));
    let remove = move |_| {
        if let Some(Row { id, title, .. }) = app.selected.get_untracked() {
            app.act(|studio| studio.apply(Command::Remove { id }));
            app.say(NoticeKind::Undoable, format!("Removed {title}."));
        }
    };
    view! {
        <aside class="inspector" aria-label="Technique" class:empty=move || id.read().is_none()>
            <p class="nothing">"The stack is empty. Add a technique to see its controls and code."</p>
            <div class="about">
                <header>
                    <h2>{text(|row| Some(row.title))}</h2>
                    <IconButton path=icon::DUPLICATE label="Duplicate" on:click=duplicate />
                    <IconButton path=icon::REMOVE label="Remove" on:click=remove />
                </header>
                <p>
                    {text(|row| Some(row.summary))} " "
                    <span class="credit">{text(|row| Some(format!("After {}.", row.credit?)))}</span>
                </p>
                {move || id.get().map(|id| view! { <Controls app id /> })}
            </div>
            <Code app />
        </aside>
    }
}
