//! What this browser has kept: each draft, with its recent history.

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Command, pack};
use serde::Deserialize;

use crate::page::app::{App, OWN_SCENE, Saving};
use crate::page::browser::glue::{self, Draft};
use crate::page::drafts::{autosave, opened, opening, viewpoint};
use crate::page::importing::files;
use crate::page::parts::parts;
use crate::page::widgets::{self, IconButton, Modal, icon, when_asked};

#[derive(Clone, Deserialize)]
struct Listed {
    id: String,
    title: String,
    /// The latest first.
    versions: Vec<Version>,
}

#[derive(Clone, Default, Deserialize)]
struct Version {
    time: f64,
    when: String,
    summary: String,
}

#[derive(Clone, Copy)]
struct List {
    app: App,
    dialog: NodeRef<Dialog>,
    drafts: RwSignal<Vec<Listed>>,
    open_id: RwSignal<String>,
}

impl List {
    async fn refresh(self) {
        let json = glue::list_drafts().await.ok().and_then(|json| json.as_string());
        self.open_id.set(self.app.drafts.with_current(|open_draft| open_draft.draft.id()).unwrap_or_default());
        self.drafts.set(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default());
    }
}

parts! { panels::dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <Drafts app asked /> }.into_any(); }

#[component]
fn Drafts(app: App, asked: Trigger) -> impl IntoView {
    let list = List { app, dialog: NodeRef::new(), drafts: RwSignal::default(), open_id: RwSignal::default() };
    let dialog = list.dialog;
    when_asked(asked, move || {
        autosave::catch_up(app);
        widgets::open(dialog);
        spawn_local(list.refresh());
    });
    Effect::new(move || {
        if app.drafts.state.get() == Saving::Saved && dialog.get_untracked().is_some_and(|dialog| dialog.open()) {
            spawn_local(list.refresh());
        }
    });
    let rename = move |name: String| _ = app.act_once(|session| session.apply(Command::Retitle(name)));
    let closing = move |action: fn(App)| {
        move |_| {
            widgets::close(dialog);
            action(app);
        }
    };
    view! {
        <Modal dialog title="Drafts" class="drafts">
            <div class="actions">
                <input
                    type="text"
                    maxlength="80"
                    aria-label="Name of this project"
                    prop:value=move || app.title()
                    on:change=move |event| rename(event_target_value(&event).trim().to_owned())
                />
                <button title="This project as a .scumble file" on:click=move |_| autosave::download_project(app)>
                    "Download"
                </button>
                <button on:click=closing(App::pick_files)>"Open a file"</button>
                <button title="A project's folder, or a model's" on:click=closing(files::pick_folder)>
                    "Open a folder"
                </button>
                <button
                    title="Open the scene as it comes. Your draft stays in this list"
                    hidden=move || *app.drafts.scene.read() == OWN_SCENE
                    on:click=closing(opening::start_afresh)
                >
                    "Start afresh"
                </button>
            </div>
            <ul>{move || list.drafts.get().into_iter().map(|draft| row(list, draft)).collect_view()}</ul>
            <p>
                {move || list.drafts.read().is_empty().then_some("Whatever you change is kept here as you work. ")}
                "Drafts live in this browser only. Download what you want to keep for good."
            </p>
        </Modal>
    }
}

fn row(list: List, Listed { id, title, versions }: Listed) -> impl IntoView {
    let id = StoredValue::new(id);
    let title = StoredValue::new(title);
    let latest = versions.first().cloned().unwrap_or_default();
    let is_open = move || list.open_id.get() == *id.read_value();
    let shows_history = RwSignal::new(false);
    let open_at = move |time: f64, is_latest: bool| {
        widgets::close(list.dialog);
        if !(is_latest && untrack(is_open)) {
            opening::open_draft(list.app, id.get_value(), time, is_latest);
        }
    };
    let download = move |_| {
        let id = id.get_value();
        let title = title.get_value();
        spawn_local(async move {
            let files = opened::found(Draft::open(&id, latest.time).await).map(|draft| opened::files_of(&draft));
            files.and_then(|files| pack(&files).ok()).inspect(|bytes| autosave::download_packed(&title, bytes));
        });
    };
    let saved = StoredValue::new(latest.when.clone());
    let delete = move |_| {
        let saved = saved.get_value();
        let id = id.get_value();
        let question = format!("Delete “{}”, last saved {saved}, and its history for good?", title.read_value());
        if window().confirm_with_message(&question) == Ok(true) {
            spawn_local(async move {
                list.app.drafts.take_displaced(&id);
                _ = glue::delete_draft(&id).await;
                viewpoint::forget(&id);
                // That may have made room.
                if matches!(list.app.drafts.state.get_untracked(), Saving::Failed(_)) {
                    autosave::save(list.app);
                }
                list.refresh().await;
            });
        }
    };
    let deleting = move || if is_open() { "An open draft cannot be deleted" } else { "Delete this draft" }.to_owned();
    let earlier = move |Version { time, when, summary }: Version| {
        view! {
            <button class="version" title="Later versions stay in the history" on:click=move |_| open_at(time, false)>
                <time>{when}</time>
                <span>{summary}</span>
                <em>"Restore"</em>
            </button>
        }
    };
    view! {
        <li aria-current=move || is_open().to_string()>
            <button class="draft" on:click=move |_| open_at(latest.time, true)>
                <strong>{title.get_value()} {move || is_open().then(|| view! { <em>"open"</em> })}</strong>
                <time>{latest.when}</time>
                <span>{latest.summary}</span>
            </button>
            <button
                hidden={versions.len() < 2}
                aria-expanded=move || shows_history.get().to_string()
                on:click=move |_| shows_history.update(|shown| *shown ^= true)
            >
                "History"
            </button>
            <IconButton path=icon::DOWNLOAD label="Download this draft" on_press=download />
            <IconButton path=icon::REMOVE label=deleting is_disabled=is_open on_press=delete />
            <div class="history" hidden=move || !shows_history.get()>
                {versions.into_iter().skip(1).map(earlier).collect_view()}
            </div>
        </li>
    }
}
