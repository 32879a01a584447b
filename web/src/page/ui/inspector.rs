//! The selected technique: what it is, its controls, and its code.

use leptos::prelude::*;
use scumble_studio::Row;
use scumble_studio::scene::Command;

use super::code::Code;
use super::controls::{Controls, Scope, ScopeMenu};
use super::widgets::{IconButton, icon};
use crate::page::app::{App, NoticeKind};
use crate::page::checker;

#[component]
pub fn Inspector(app: App) -> impl IntoView {
    let text = move |part: fn(Row) -> Option<String>| move || app.selected.get().and_then(part);
    let id = Memo::new(move |_| app.selected.get().map(|row| row.id));
    let scope = Scope::new(app, id);
    let duplicate = move |_| app.add(|studio| studio.duplicate(&id.get_untracked().unwrap_or_default()));
    let with_values = Memo::new(move |_| app.read(|studio| studio.text_with_values(&id.get()?)));
    let write_values = move |_| {
        let Some((id, text)) = id.get_untracked().zip(with_values.get_untracked()) else { return };
        leptos::task::spawn_local(async move {
            let source = checker::check(&text).await;
            app.flush_editor();
            let is_current = app.quietly(|studio| studio.text_with_values(&id)) == Some(text);
            if is_current && app.act_once(|studio| studio.adopt_defaults(&id, source)).is_some() {
                app.say(NoticeKind::Undoable, "The values are now the defaults in the code.".to_owned());
            }
        });
    };
    let remove = move |event: web_sys::MouseEvent| {
        // The second click of a double-click would land on the next technique.
        if let Some(Row { id, title, .. }) = app.selected.get_untracked().filter(|_| event.detail() < 2) {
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
                    <ScopeMenu scope />
                    <IconButton
                        path=icon::WRITE
                        label="Write values to source"
                        prop:disabled=move || with_values.read().is_none()
                        on:click=write_values
                    />
                    <IconButton path=icon::DUPLICATE label="Duplicate" on:click=duplicate />
                    <IconButton path=icon::REMOVE label="Remove" on:click=remove />
                </header>
                <p>
                    {text(|row| Some(row.summary))} " "
                    <span class="credit">{text(|row| Some(format!("After {}.", row.credit?)))}</span>
                </p>
                {move || id.get().map(|id| view! { <Controls app id material=scope.material /> })}
            </div>
            <Code app />
        </aside>
    }
}
