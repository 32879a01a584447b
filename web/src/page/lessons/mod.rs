//! Lessons in the page. Each step is a scene with a draft of its own, so opening one never erases another.

mod handing;
mod panel;

use leptos::prelude::*;
use scumble_lesson::{Cues, Lesson};

use super::app::App;
use super::browser::address::KEY_START;
use super::browser::glue;
use super::course::{Place, library, progress};
use super::drafts::{autosave, opening};
pub use panel::{lesson_list, lesson_panel};

pub fn go_to(app: App, lesson: &Lesson, step: Option<usize>) {
    let id = lesson.id.clone();
    let step = step.map(|index| lesson.steps[index].id.clone());
    opening::open_step(app, lesson.title.clone(), async move { Place::find(&id, step.as_deref()).await });
}

/// Past either end of a lesson, it goes on to the one beside it.
pub fn turn_page(app: App, is_forward: bool) {
    let Some(Place { lesson, index, .. }) = app.place.get_untracked() else { return };
    let lessons = library::known();
    let steps = lessons.iter().flat_map(|lesson| (0..lesson.steps.len()).map(move |index| (lesson, index)));
    let mut steps: Vec<_> = steps.collect();
    if !is_forward {
        steps.reverse();
    }
    let mut onward = steps.into_iter().skip_while(|step| (&step.0.id, step.1) != (&lesson.id, index));
    if let Some((next, index)) = onward.nth(1) {
        go_to(app, next, Some(index));
    }
}

/// Removes all that this browser holds of someone's work on lessons, so that the next person starts clean.
pub async fn clear_work(app: App) -> Result<(), String> {
    autosave::catch_up(app);
    while app.drafts.are_saving() {
        glue::pause(20).await;
    }
    app.drafts.clear(|key| key.starts_with(KEY_START));
    let deleted = glue::delete_drafts_of(KEY_START).await;
    progress::clear();
    if app.drafts.with_current(|_| ()).is_none() {
        opening::start_afresh(app);
    }
    deleted.map(drop).map_err(|_| "This browser would not delete the drafts of the steps.".to_owned())
}

pub fn run_cues(app: App, place: &Place, cues: &Cues) {
    app.flush_editor();
    let shown = app.act_on_studio(|studio| cues.run(studio, &place.exercise.technique)).flatten();
    // The code that is being written stays in view.
    shown.filter(|_| place.exercise.solution.is_none()).into_iter().for_each(|id| app.select(id));
}
