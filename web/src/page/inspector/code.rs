//! The editor, what is wrong with its text, and the linked source.

use leptos::html::{Dialog, Div};
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::language::{self, Request};
use scumble_studio::shader::Diagnostic;
use scumble_studio::{Session, Status, catalogue};
use wasm_bindgen::closure::Closure;

use super::language::Language;
use crate::page::app::{App, NoticeKind};
use crate::page::browser::glue::{self, Editor};
use crate::page::tasks::checker;
use crate::page::tasks::reading::take_a_turn;
use crate::page::widgets::{self, IconButton, Modal, icon};

/// What was found in a text.
#[derive(Clone, Default, PartialEq)]
struct Problems {
    text: std::sync::Arc<str>,
    error: Option<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

#[component]
pub fn Code(app: App) -> impl IntoView {
    let id = Memo::new(move |_| app.selected_id.get().unwrap_or_default());
    let dialog = NodeRef::<Dialog>::new();
    let viewer = NodeRef::<Div>::new();
    let heading = RwSignal::new(String::new());
    let show_source = move |title: String, source: &str, line: Option<usize>| {
        heading.set(title);
        widgets::open(dialog);
        viewer.get_untracked().inspect(|viewer| glue::show_read_only(viewer, source, line));
    };
    let on_request = Callback::new(move |request| match request {
        Request::Probe(probe) => app.change(|session| session.probe(Some((&id.get_untracked(), probe)))),
        Request::ShowPrelude { file, text, line } => show_source(format!("The prelude: {file}.wgsl"), text, Some(line)),
    });
    let holder = NodeRef::<Div>::new();
    holder.on_load(move |holder| {
        spawn_local(async move {
            // In start-up, mounting the page and creating the editor are each long enough for one task.
            take_a_turn().await;
            let type_in = move |id: String, text: String| _ = app.act(|session| session.type_in(&id, &text));
            let on_edit = Closure::<dyn Fn(String, String)>::new(type_in);
            let editor = Editor::new(&holder, on_edit.into_js_value(), Language::new(app, on_request).into());
            glue::rescue_from(&editor);
            app.editor.set(Some(editor));
        });
    });

    let text_in = move |session: &Session| session.document().entry(&id.get()).map(|entry| entry.source.text.clone());
    let text = Memo::new(move |_| app.read_stack(text_in).unwrap_or_default());
    let status = Memo::new(move |_| app.selected.get().map_or(Status::Off, |row| row.status));
    // While a text is being checked the last verdict stays up, so that nothing flickers from key to key.
    let problems = Memo::new(move |last: Option<&Problems>| {
        let id = id.get();
        let text = text.get();
        app.read_studio(|studio| {
            match studio.session.document().entry(&id).is_ok_and(|entry| entry.source.is_checked) {
                true => Problems { text, error: studio.diagnostic(&id).cloned(), warnings: studio.warnings(&id) },
                false => last.cloned().unwrap_or_default(),
            }
        })
    });
    let ids = Memo::new(move |_| app.rows.read().iter().map(|row| row.id.clone()).collect::<Vec<_>>());
    Effect::new(move || {
        app.drafts.scene.track();
        let id = id.get();
        let ids = ids.get();
        let text = text.get();
        let problems = problems.get();
        let Some(editor) = app.editor.get() else { return };
        editor.forget(ids);
        editor.show(&id, &text);
        if problems.text == text {
            editor.mark_problems(&language::problems(&text, problems.error.as_ref(), &problems.warnings));
        }
    });
    let problems_view = move || {
        let Problems { text, error, warnings } = problems.get();
        let class = if error.is_some() { "error" } else { "warning" };
        error.or(warnings.into_iter().next()).map(|found| problem_view(app, class, &text, found))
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
    let show_linked = move |_| {
        let id = id.get_untracked();
        show_source("Full source".to_owned(), &app.with_studio(|studio| studio.linked_source(&id)), None);
    };
    let with_values = Memo::new(move |_| app.read_stack(|session| session.text_with_values(&id.get())));
    let write_values = move |_| {
        let Some(text) = with_values.get_untracked() else { return };
        let id = id.get_untracked();
        spawn_local(async move {
            let source = checker::check(&text).await;
            app.flush_editor();
            let is_current = app.quietly(|session| session.text_with_values(&id)) == Some(text);
            if is_current && app.act_once(|session| session.adopt_defaults(&id, source)).is_some() {
                app.say(NoticeKind::Undoable, "The values are now the defaults in the code.".to_owned());
            }
        });
    };
    let download = move |_| glue::download(&format!("{}.wgsl", id.get_untracked()), (*text.get_untracked()).into());
    let is_outdated = Memo::new(move |_| app.selected.get().is_some_and(|row| row.is_outdated));
    let restore = move |_| {
        let updates = is_outdated.get_untracked();
        app.act(|session| session.restore_text(&id.get_untracked()));
        let words = match (updates, catalogue::is_built_in(&text.get_untracked())) {
            (true, _) => "The code is now today's built-in version.",
            (_, true) => "The code is the built-in version again.",
            _ => "The code is back as it began.",
        };
        app.say(NoticeKind::Undoable, words.to_owned());
    };
    view! {
        <div class="code" node_ref=holder on:focusout=move |_| app.quietly(Session::end_step)></div>
        <div class="errors" aria-live="polite">{problems_view}</div>
        <footer>
            {status_view}
            <button
                aria-label="Write values to source"
                title="Write values to source: make the controls' values the defaults in the code"
                hidden=move || with_values.read().is_none()
                on:click=write_values
            >
                "Write values"
            </button>
            <button title="The whole shader that this file is linked into" on:click=show_linked>"Full source"</button>
            <button
                class="strong"
                title="This is the built-in code of an earlier release. Today's may draw a little differently"
                hidden=move || !is_outdated.get()
                on:click=restore
            >
                "Update"
            </button>
            <button
                hidden=is_outdated
                title="Return to the built-in code, or to the file as it was opened"
                disabled=move || !app.selected.get().is_some_and(|row| row.is_edited)
                on:click=restore
            >
                "Reset"
            </button>
            <IconButton path=icon::DOWNLOAD label="Download this .wgsl file" on_press=download />
        </footer>
        <Modal dialog title=heading class="linked">
            <div class="code" node_ref=viewer></div>
        </Modal>
    }
}

fn problem_view(app: App, class: &str, text: &str, found: Diagnostic) -> impl IntoView + use<> {
    let start = found.utf16_span(text).start;
    let line = found.position(text).line;
    let edits = language::fix(text, &found);
    let mend = move |_| {
        app.flush_editor();
        // The edits fit only the text that was checked.
        let is_checked = app.quietly(|session| session.unchecked()).is_none();
        if is_checked && let Some(editor) = app.editor.get_untracked() {
            editor.apply_edits(&edits);
        }
    };
    let go_to = move |_| _ = app.editor.get_untracked().inspect(|editor| editor.go_to(start));
    view! {
        <div class=format!("finding {class}")>
            <button class="where" title="Go to it" on:click=go_to>
                <strong>{format!("Line {line}")}</strong>
                <p>{widgets::with_code(&found.message)}</p>
            </button>
            {found.fix.map(|fix| view! { <button class="fix" on:click=mend>{fix.label}</button> })}
        </div>
    }
}
