//! The editor, what is wrong with its text, and the linked source.

use leptos::html::{Dialog, Div};
use leptos::prelude::*;
use scumble_studio::Status;
use wasm_bindgen::closure::Closure;

use super::widgets::{self, Modal};
use crate::page::app::{App, NoticeKind};
use crate::page::glue::{self, Editor};

#[component]
pub fn Code(app: App) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    let editor = RwSignal::new_local(None::<Editor>);
    holder.on_load(move |holder| {
        let on_edit = Closure::<dyn Fn(String, String)>::new(move |id: String, text: String| {
            _ = app.act(|studio| studio.edit(&id, &text))
        });
        editor.set(Some(Editor::new(&holder, on_edit.into_js_value())));
    });
    let with_editor = move |action: &dyn Fn(&Editor)| _ = editor.read().as_ref().map(action);

    let id = Memo::new(move |_| app.selected.get().map(|row| row.id).unwrap_or_default());
    let text = Memo::new(move |_| {
        app.read(|studio| studio.document().entry(&id.get()).map(|entry| entry.source.text.clone()).unwrap_or_default())
    });
    let status = Memo::new(move |_| app.selected.get().map_or(Status::Off, |row| row.status));
    let error = Memo::new(move |_| match status.get() {
        Status::Broken(error) => {
            Some((error.utf16_span(&text.read()), error.position(&text.read()).line, error.message))
        }
        _ => None,
    });
    Effect::new(move || {
        let (id, text, (span, _, message)) = (id.get(), text.get(), error.get().unwrap_or_default());
        with_editor(&|editor| {
            editor.show(&id, &text);
            editor.mark_error(span.start, span.end, &message);
        });
    });

    let error_view = move |(span, line, message): (std::ops::Range<usize>, usize, String)| {
        view! {
            <button
                class="error"
                title="Go to the error"
                on:click=move |_| with_editor(&|editor| editor.go_to(span.start))
            >
                <strong>{format!("Line {line}")}</strong>
                <span>{message}</span>
            </button>
        }
    };
    let status_view = move || {
        let (class, words) = match status.get() {
            Status::Live => ("live", "Live".to_owned()),
            Status::Off => ("off", "Switched off".to_owned()),
            Status::ReplacedBy(title) => ("off", format!("Replaced by {title}")),
            Status::Idle(needs) => ("off", format!("Needs {needs}")),
            Status::Broken(_) => ("broken", "Error".to_owned()),
        };
        view! { <span class=format!("status {class}")>{words}</span> }
    };
    let (dialog, linked) = (NodeRef::<Dialog>::new(), NodeRef::<Div>::new());
    let show_linked = move |_| {
        widgets::open(dialog);
        let source = app.quietly(|studio| studio.linked_source(&id.get_untracked()));
        linked.get_untracked().inspect(|linked| glue::show_read_only(linked, &source));
    };
    let restore = move |_| {
        app.act(|studio| studio.restore_text(&id.get_untracked()));
        app.say(NoticeKind::Undoable, "The code is back as it began.".to_owned());
    };
    view! {
        <div class="code" node_ref=holder on:focusout=move |_| app.quietly(|studio| studio.end_step())></div>
        <div class="errors" aria-live="polite">{move || error.get().map(error_view)}</div>
        <footer>
            {status_view}
            <button title="The whole shader that this file is linked into" on:click=show_linked>"Full source"</button>
            <button
                title="Download this file"
                on:click=move |_| glue::download(&format!("{}.wgsl", id.get_untracked()), &text.get_untracked())
            >
                "Save"
            </button>
            <button
                title="Return to the code that this began with"
                disabled=move || !app.selected.get().is_some_and(|row| row.is_edited)
                on:click=restore
            >
                "Reset"
            </button>
        </footer>
        <Modal dialog title="Full source" class="linked">
            <div class="code" node_ref=linked></div>
        </Modal>
    }
}
