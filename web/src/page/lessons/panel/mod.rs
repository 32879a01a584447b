//! The open step of a lesson, in place of the stack.

mod checking;
mod help;
mod list;

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use scumble_lesson::{Lesson, Step};
use scumble_studio::catalogue;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::handing;
use crate::page::app::App;
use crate::page::course::{Place, library, progress};
use crate::page::drafts::opening;
use crate::page::lessons;
use crate::page::parts::parts;
use crate::page::widgets::{Icon, IconButton, icon};
pub use list::lesson_list;

parts! { lessons::lesson_panel: fn(App) -> AnyView = |app| view! { <Panel app /> }.into_any(); }

/// Its buttons stay from step to step, so that the keyboard keeps its place.
#[component]
fn Panel(app: App) -> impl IntoView {
    let place = Memo::new(move |last: Option<&Option<Place>>| app.place.get().or(last.cloned().flatten()));
    let lesson = Memo::new(move |_| place.get().map(|place| place.lesson));
    let index = Memo::new(move |_| place.get().map_or(0, |place| place.index));
    let text = NodeRef::<Div>::new();
    let scroll_to_top = move || _ = text.get_untracked().inspect(|text| text.set_scroll_top(0));
    Effect::watch(move || place.track(), move |_, _, _| scroll_to_top(), false);

    let steps = move || {
        let lesson = lesson.get()?;
        let dot = |(at, step): (usize, &Step)| {
            let lesson = StoredValue::new(lesson.clone());
            let name = format!("Step {}: {}", at + 1, step.title);
            let is_done = Memo::new(move |_| progress::is_done(&lesson.read_value(), at));
            view! {
                <button
                    title=name.clone()
                    aria-label=move || format!("{name}{}", if is_done.get() { ", done" } else { "" })
                    aria-current=move || (index.get() == at).then_some("step")
                    class:done=is_done
                    on:click=move |_| lessons::go_to(app, &lesson.get_value(), Some(at))
                >
                    {at + 1}
                </button>
            }
        };
        Some(lesson.steps.iter().enumerate().map(dot).collect_view())
    };
    let follow_link = move |event: &Event| {
        let link = event.target()?.dyn_into::<Element>().ok()?.closest("[data-cues]").ok()??;
        let place = place.get_untracked()?;
        let number: usize = link.get_attribute("data-cues")?.parse().ok()?;
        lessons::run_cues(app, &place, place.step().links.get(number)?);
        event.prevent_default();
        Some(())
    };
    let present = move |_| app.is_presenting.update(|is_on| *is_on ^= true);
    let print = move |_| lesson.get_untracked().into_iter().for_each(|lesson| handing::save_handout(app, lesson));
    let leave = move |_| {
        let scene = lesson.get_untracked().and_then(|lesson| lesson.scene).unwrap_or(catalogue::DEFAULT_SCENE);
        opening::switch_scene(app, scene, "the scene".to_owned());
    };
    let is_last = move || lesson.get().is_some_and(|lesson| index.get() + 1 == lesson.steps.len());
    let is_open = move |other: Option<&Arc<Lesson>>| other.map(|it| &it.id) == lesson.get().as_ref().map(|it| &it.id);
    let is_start = move || index.get() == 0 && is_open(library::known().first());
    let is_end = move || is_last() && is_open(library::known().last());
    let go_on = move |_| if untrack(is_end) { app.lessons_asked_for.notify() } else { lessons::turn_page(app, true) };
    let is_solved = move || place.get().is_some_and(|place| progress::is_done(&place.lesson, place.index));
    let body = move |place: Place| {
        let credit = place.lesson.credit.as_ref().filter(|_| place.index == 0).map(|credit| format!("After {credit}."));
        view! {
            <h2>{place.step().title.clone()}</h2>
            <div class="prose" inner_html=place.step().body.clone()></div>
            {credit.map(|credit| view! { <p class="credit">{credit}</p> })}
            <help::Help app place />
        }
    };
    view! {
        <aside class="lesson" aria-label="Lesson">
            <header>
                <strong>{move || lesson.get().map(|lesson| lesson.title.clone())}</strong>
                <IconButton path=icon::PRESENT label="Presenter mode" is_pressed=app.is_presenting on_press=present />
                <IconButton path=icon::PRINT label="Download a handout to print" on_press=print />
                <IconButton path=icon::CLOSE label="Leave the lesson" on_press=leave />
            </header>
            <nav aria-label="Steps">{steps}</nav>
            <div
                class="text"
                node_ref=text
                role="region"
                aria-label="This step"
                tabindex="0"
                on:click=move |event| _ = follow_link(&event)
                on:keydown=move |event: KeyboardEvent| _ = matches!(event.key().as_str(), "Enter" | " ").then(|| follow_link(&event))
            >
                {move || place.get().map(body)}
            </div>
            {move || place.get().filter(|place| place.exercise.solution.is_some()).map(|place| view! { <checking::Checking app place /> })}
            <footer>
                <button prop:disabled=is_start on:click=move |_| lessons::turn_page(app, false)>
                    <Icon path=icon::BACK />
                    "Back"
                </button>
                <button class:onward=is_solved on:click=go_on>
                    {move || if is_end() { "All lessons" } else if is_last() { "Next lesson" } else { "Next" }}
                    <Icon path=icon::ON />
                </button>
            </footer>
        </aside>
    }
}
