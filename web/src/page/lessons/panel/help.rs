//! A step's hints, one at a time, and then its solution.

use leptos::html::Div;
use leptos::prelude::*;
use scumble_lesson::solution_html;
use scumble_studio::scene::Command;

use crate::page::app::{App, NoticeKind};
use crate::page::course::{Place, progress};

#[component]
pub fn Help(app: App, place: Place) -> impl IntoView {
    let key = StoredValue::new(place.key());
    let count = place.step().hints.len();
    let has_solution = place.step().solution.is_some();
    let place = StoredValue::new(place);
    let holder = NodeRef::<Div>::new();
    let shown = Memo::new(move |_| progress::of(&key.read_value()).hints.min(count));
    let shows_solution = Memo::new(move |_| has_solution && progress::of(&key.read_value()).saw_solution);
    let reveal = move |_| {
        progress::update(&key.read_value(), |progress| match progress.hints < count {
            true => progress.hints += 1,
            false => progress.saw_solution = true,
        });
        request_animation_frame(move || {
            _ = holder.try_get_untracked().flatten().inspect(|holder| holder.scroll_into_view_with_bool(false))
        });
    };
    let hint = move |index: usize| {
        view! {
            <section class="hint">
                <h3>{format!("Hint {}", index + 1)}</h3>
                <div class="prose" inner_html=place.read_value().step().hints[index].clone()></div>
            </section>
        }
    };
    let take_solution = move |_| {
        let exercise = place.get_value().exercise;
        let Some(source) = exercise.solution.clone() else { return };
        let id = exercise.technique.clone();
        app.flush_editor();
        app.quietly(|session| session.end_step());
        app.select(id.clone());
        app.act_once(|session| session.apply(Command::Edit { id, source }));
        app.say(NoticeKind::Undoable, "The solution is in the editor.".to_owned());
    };
    let offer = move || match shown.get() {
        shown if shown < count => format!("Show hint {} of {count}", shown + 1),
        _ => "Show the solution".to_owned(),
    };
    view! {
        <div class="help" node_ref=holder>
            <div aria-live="polite">
                <For each=move || 0..shown.get() key=|&index| index children=hint />
                <Show when=move || shows_solution.get()>
                    <section class="hint">
                        <h3>"Solution"</h3>
                        <div class="prose" inner_html=solution_html(place.read_value().step())></div>
                        <button on:click=take_solution>"Put it in the editor"</button>
                    </section>
                </Show>
            </div>
            <button hidden=move || shows_solution.get() || shown.get() == count && !has_solution on:click=reveal>
                {offer}
            </button>
        </div>
    }
}
