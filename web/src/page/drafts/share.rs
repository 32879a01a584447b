//! A link to the project, and the project as a file.

use leptos::html::{Dialog, Textarea};
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::Shared;

use super::autosave;
use crate::page::app::App;
use crate::page::browser::{address, glue};
use crate::page::parts::parts;
use crate::page::widgets::{self, Modal, when_asked};
use crate::page::wording::sentence;

/// Some chat programs cut a message here.
const SAFE_LENGTH: usize = 2000;

parts! { panels::dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <Share app asked /> }.into_any(); }

#[component]
fn Share(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let text_box = NodeRef::<Textarea>::new();
    let shared = RwSignal::new(Shared { link: None, left_out: Vec::new() });
    let copied = RwSignal::new("");
    when_asked(asked, move || {
        app.flush_editor();
        match app.quietly(|session| session.share_link(&address::of_page())) {
            Ok(made) => {
                shared.set(made);
                copied.set("");
                widgets::open(dialog);
            }
            Err(error) => app.warn(sentence(&error)),
        }
    });
    let embeds = RwSignal::new(false);
    let text = move || {
        let link = shared.get().link.unwrap_or_default();
        let id = String::from(js_sys::encode_uri_component(&app.selected_id.get().unwrap_or_default()));
        let source = scumble_lesson::escaped(&link.replacen('#', &format!("?embed={id}#"), 1));
        let frame =
            format!(r#"<iframe src="{source}" title="Scumble" width="800" height="450" style="border: 0"></iframe>"#);
        if embeds.get() { frame } else { link }
    };
    let copy = move |_| {
        spawn_local(async move {
            let Some(text_box) = text_box.get_untracked() else { return };
            copied.set(if glue::copy_from(&text_box).await.is_truthy() { "Copied" } else { "Press Ctrl+C to copy it" });
        });
    };
    let has_link = move || shared.read().link.is_some();
    let is_whole = move || shared.read().left_out.is_empty();
    let about = move || {
        let Shared { link, left_out } = shared.get();
        match link.map(|link| link.len()) {
            None => format!("A link has no room for {}. Send the file instead.", left_out.join(" or ")),
            Some(_) if !left_out.is_empty() => {
                format!("This link has no room for {}. The file holds everything.", left_out.join(" or "))
            }
            Some(length) if length > SAFE_LENGTH => {
                format!("The whole project is in this link. At {length} characters, some chat programs may cut it off.")
            }
            Some(_) => "The whole project is in this link. Nothing is uploaded.".to_owned(),
        }
    };
    view! {
        <Modal dialog title="Share" class="small">
            <p class:caution=move || !is_whole()>{about}</p>
            <textarea
                node_ref=text_box
                readonly
                rows="3"
                aria-label="Link"
                hidden=move || !has_link()
                prop:value=text
            ></textarea>
            <label class="switch" hidden=move || !has_link()>
                <input type="checkbox" role="switch" on:change=move |event| embeds.set(event_target_checked(&event)) />
                "For a slide or a blog: the picture and the sliders, as HTML"
            </label>
            <div class="actions">
                <span role="status">{move || copied.get()}</span>
                <button class:primary=move || !is_whole() on:click=move |_| autosave::download_project(app)>
                    "Download the file"
                </button>
                <button class:primary=is_whole hidden=move || !has_link() on:click=copy>
                    {move || if embeds.get() { "Copy the HTML" } else { "Copy the link" }}
                </button>
            </div>
        </Modal>
    }
}
