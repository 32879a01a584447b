//! The name, what is on the table, and opening a model.

use leptos::html::Input;
use leptos::prelude::*;
use scumble_studio::Studio;
use scumble_studio::scene::Command;

use super::widgets::{IconButton, icon};
use crate::page::app::{App, NoticeKind};
use crate::page::files;

#[component]
pub fn TopBar(app: App) -> impl IntoView {
    let picker = NodeRef::<Input>::new();
    let model = Memo::new(move |_| app.read(|studio| studio.document().model.as_ref().map(|stage| stage.name.clone())));
    let put_away = move |_| {
        if let Some(name) = model.get_untracked() {
            app.act(|studio| studio.apply(Command::ShowModel(None)));
            app.say(NoticeKind::Undoable, format!("Put {name} away."));
        }
    };
    let open_picked = move |_| {
        if let Some(picker) = picker.get_untracked() {
            files::open(app, picker.files());
            // So that picking the same file again is a change.
            picker.set_value("");
        }
    };
    let model_tab = move |name: String| {
        view! {
            <span class="tab model" aria-current="true">
                <span>{name}</span>
                <IconButton path=icon::CLOSE label="Put the model away" on:click=put_away />
            </span>
        }
    };
    view! {
        <header class="top-bar">
            <h1>"Scumble"</h1>
            <nav aria-label="Scenes">
                <button class="tab" aria-current=move || model.read().is_none().to_string() on:click=put_away>
                    {move || app.read(|studio| studio.document().title.clone())}
                </button>
                {move || model.get().map(model_tab)}
            </nav>
            <IconButton
                path=icon::UNDO
                label="Undo"
                prop:disabled=move || !app.read(Studio::can_undo)
                on:click=move |_| app.undo()
            />
            <IconButton
                path=icon::REDO
                label="Redo"
                prop:disabled=move || !app.read(Studio::can_redo)
                on:click=move |_| app.redo()
            />
            <button
                class="primary"
                title="Or drop a .glb anywhere on the page"
                on:click=move |_| _ = picker.get_untracked().inspect(|picker| picker.click())
            >
                "Try your model"
            </button>
            <input
                node_ref=picker
                type="file"
                multiple
                hidden
                accept=".glb,.gltf,.bin,.png,.jpg,.jpeg,.wgsl"
                on:change=open_picked
            />
        </header>
    }
}
