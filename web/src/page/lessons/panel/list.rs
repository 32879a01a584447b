//! The list of lessons, and handing work in.

use std::sync::Arc;

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_lesson::{HandIn, Lesson};

use crate::page::app::App;
use crate::page::browser::glue;
use crate::page::course::library::{self, Library};
use crate::page::course::progress;
use crate::page::lessons;
use crate::page::lessons::handing;
use crate::page::parts::parts;
use crate::page::widgets::{self, IconButton, Modal, icon, when_asked, with_code};

const NAME_NOTE: &str = "name";

parts! {
    panels::lesson_list: fn(App, Trigger) -> AnyView = |app, asked| view! { <LessonList app asked /> }.into_any();
}

#[component]
fn LessonList(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let shelf = RwSignal::new(None::<Library>);
    let name = RwSignal::new(glue::read_note("localStorage", NAME_NOTE).unwrap_or_default());
    let said = RwSignal::new(String::new());
    let refresh = move || spawn_local(async move { shelf.set(Some(library::load().await)) });
    when_asked(asked, move || {
        said.set(String::new());
        widgets::open(dialog);
        refresh();
    });

    let hand_in = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        glue::write_note("localStorage", NAME_NOTE, &name.get_untracked());
        said.set("Gathering your work…".to_owned());
        spawn_local(async move {
            let hand_in = HandIn::new(&name.get_untracked(), handing::answers(app).await);
            refresh();
            said.set(match hand_in.answers.len() {
                0 => "There is nothing to hand in until you have written some code in a lesson.".to_owned(),
                count => {
                    glue::download(&hand_in.file_name(), hand_in.to_json().into());
                    let steps = if count == 1 { "1 step".to_owned() } else { format!("{count} steps") };
                    format!("Your work on {steps} is in {}. Give that file to your teacher.", hand_in.file_name())
                }
            });
        });
    };
    let clear = move |_| {
        let question =
            "Delete your name, and your progress and code in every lesson, from this browser? Hand in first.";
        if window().confirm_with_message(question) == Ok(true) {
            name.set(String::new());
            glue::remove_note(NAME_NOTE);
            spawn_local(async move {
                let problem = lessons::clear_work(app).await.err();
                said.set(problem.unwrap_or("The lessons are ready for someone new.".to_owned()));
            });
        }
    };
    let open_pack = move |_| {
        widgets::close(dialog);
        app.pick_files();
    };
    let row = move |lesson: Arc<Lesson>, is_dropped: bool| {
        let total = lesson.steps.len();
        let title = lesson.title.clone();
        let summary = with_code(&lesson.summary);
        let minutes = lesson.minutes.map(|minutes| format!("{minutes} min"));
        let lesson = StoredValue::new(lesson);
        let pip = move |index| view! { <i class:done=move || progress::is_done(&lesson.read_value(), index)></i> };
        let done = move || (0..total).filter(|&index| progress::is_done(&lesson.read_value(), index)).count();
        let start = move |_| {
            widgets::close(dialog);
            lessons::go_to(app, &lesson.get_value(), None);
        };
        let remove = move |_| {
            let lesson = lesson.get_value();
            spawn_local(async move {
                library::forget(&lesson.id).await;
                refresh();
            });
        };
        view! {
            <li>
                <button on:click=start>
                    <strong>{title.clone()}</strong>
                    <span>{summary}</span>
                    <span class="pips">
                        {(0..total).map(pip).collect_view()}
                        <span class="unseen">{move || format!("{} of {total} steps done. ", done())}</span>
                        {minutes}
                    </span>
                </button>
                {is_dropped.then(|| view! { <IconButton path=icon::REMOVE label=format!("Remove {title}") on_press=remove /> })}
            </li>
        }
    };
    let rows = move || {
        let Library { lessons, dropped, .. } = shelf.get()?;
        Some(lessons.into_iter().map(|lesson| row(lesson.clone(), dropped.contains(&lesson.id))).collect_view())
    };
    let problems = move || with_code(&shelf.get().map_or("Loading…".to_owned(), |library| library.problems.join(" ")));
    view! {
        <Modal dialog title="Lessons" class="lessons">
            <p class="caution" role="status">{problems}</p>
            <ul>{rows}</ul>
            <div class="actions">
                <form on:submit=hand_in>
                    <input
                        type="text"
                        required
                        pattern=".*\\S.*"
                        maxlength="100"
                        autocomplete="name"
                        aria-label="Your name"
                        placeholder="Your name"
                        prop:value=move || name.get()
                        on:input=move |event| name.set(event_target_value(&event))
                    />
                    <button title="Download your work on every lesson as one file">"Hand in"</button>
                </form>
                <button title="A zip of lessons. You can also drop one on the page" on:click=open_pack>"Open a lesson pack"</button>
                <button title="Make this browser ready for the next student" on:click=clear>"Clear my work"</button>
                <a href="?check" target="_blank">"Check my laptop"</a>
            </div>
            <p role="status">{move || said.get()}</p>
        </Modal>
    }
}
