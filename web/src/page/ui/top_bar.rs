//! The name, the scenes, and opening a model.

use std::time::Duration;

use leptos::html::Input;
use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Studio, catalogue};

use super::widgets::{IconButton, icon};
use crate::page::app::{App, NoticeKind};
use crate::page::files;

#[component]
pub fn TopBar(app: App, scene: &'static str) -> impl IntoView {
    let scene = RwSignal::new(scene);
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
    let scene_tab = move |(id, title): (&'static str, String)| {
        let is_current = move || (scene.get() == id && model.read().is_none()).to_string();
        let opening = format!("Opening {title}…");
        let choose = move |event| {
            if scene.get_untracked() == id {
                return put_away(event);
            }
            app.say(NoticeKind::Progress, opening.clone());
            // The pause lets the notice be painted before building the scene takes the thread.
            set_timeout(move || switch(app, scene, id), Duration::from_millis(40));
        };
        view! { <button class="tab" aria-current=is_current on:click=choose>{title}</button> }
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
                {catalogue::scene_tabs().into_iter().map(scene_tab).collect_view()}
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

/// The address follows, so that reloading or sharing it gives the same scene.
fn switch(app: App, scene: RwSignal<&'static str>, id: &'static str) {
    app.notice.set(None);
    if scene.get_untracked() == id || app.act(|studio| studio.switch_scene(scene.get_untracked(), id)).is_none() {
        return;
    }
    scene.set(id);
    app.select(app.rows.read_untracked().first().map(|row| row.id.clone()).unwrap_or_default());
    let query = web_sys::UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default());
    if let (Ok(query), Ok(history)) = (query, window().history()) {
        query.set("scene", id);
        _ = history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&format!("?{}", query.to_string())));
    }
}
