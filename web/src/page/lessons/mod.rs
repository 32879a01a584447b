//! Lessons in the page. Each step is a scene with a draft of its own, so opening one never erases another.

pub mod handing;
pub mod library;
pub mod panel;
pub mod progress;

use std::sync::Arc;

use leptos::prelude::*;
use scumble_lesson::{Cues, Exercise, Lesson};
use scumble_studio::scene::{Document, Source};
use scumble_studio::{Error, Project};

use super::app::App;
use super::browser::address::KEY_START;
use super::browser::glue;
use super::drafts::{autosave, opening};
use super::parts;
use super::tasks::checker;
use panel::LessonPanel;

/// A step, set up.
#[derive(Clone)]
pub struct Place {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    pub exercise: Arc<Exercise>,
    /// It is fetched with the lessons.
    pub panel: LessonPanel,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.exercise, &other.exercise)
    }
}

/// What a step's draft has in place of a scene's id. Drafts are stored under it, so it must not change.
pub fn key_of(lesson: &Lesson, index: usize) -> String {
    format!("{KEY_START}{}/{}", lesson.id, lesson.steps[index].id)
}

impl Place {
    /// With no step, it is the first that is not done.
    pub async fn find(lesson: &str, step: Option<&str>) -> Result<Self, Error> {
        parts::step_finder().await?(lesson, step).await
    }

    /// The code of [`Place::find`], which is fetched with the lessons.
    pub async fn look_up(lesson: &str, step: Option<&str>) -> Result<Self, Error> {
        let lesson = library::lesson(lesson).await?;
        let unknown = |step| Error::BadValue(format!("{} has no step `{step}`", lesson.title));
        let index = match step {
            Some(step) => lesson.step_index(step).ok_or_else(|| unknown(step))?,
            None => (0..lesson.steps.len()).find(|&index| !progress::is_done(&lesson, index)).unwrap_or(0),
        };
        Self::at(lesson, index).await
    }

    pub async fn at(lesson: Arc<Lesson>, index: usize) -> Result<Self, Error> {
        let step = &lesson.steps[index];
        let scene = library::scene_of(&lesson).await?;
        let mut checked = Vec::new();
        for text in step.starter.iter().chain(&step.solution) {
            checked.push(checker::check(text).await);
        }
        let check = |text: &str| Source::among(&checked, text);
        let exercise = Arc::new(lesson.exercise(index, &scene, &check)?);
        Ok(Self { exercise, lesson, index, panel: parts::lesson_panel().await? })
    }

    pub fn key(&self) -> String {
        key_of(&self.lesson, self.index)
    }

    pub fn step(&self) -> &scumble_lesson::Step {
        &self.lesson.steps[self.index]
    }

    /// The code of the step's technique, or none if it has been removed.
    pub fn code_in<'a>(&self, document: &'a Document) -> &'a str {
        document.entry(&self.exercise.technique).map_or("", |entry| &entry.source.text)
    }

    /// Notes a document's code as what the student last wrote for this step.
    pub fn note_latest(&self, document: &Document) {
        let code = Some(self.code_in(document)).filter(|code| Some(*code) != self.step().starter.as_deref());
        if self.step().solution.is_some() {
            progress::update(&self.key(), |progress| progress.latest = Some(code.unwrap_or_default().to_owned()));
        }
    }

    /// Makes a draft's reset buttons lead back to the step, and not to its scene.
    pub fn adopt(&self, mut project: Project) -> Project {
        for entry in &mut project.document.stack {
            if let Ok(opening) = self.exercise.document.entry(&entry.id) {
                (entry.original, entry.original_tuning) = (opening.original.clone(), opening.original_tuning.clone());
            }
        }
        Project { opening: self.exercise.document.clone(), ..project }
    }
}

/// Follows the opening of any scene.
pub fn arrive(app: App, place: Option<Place>) {
    if place.is_some() || app.place.read_untracked().is_some() {
        app.change(|session| session.display.view = Default::default());
    }
    if let Some(place) = &place {
        let Exercise { technique, solution, .. } = &*place.exercise;
        app.change_studio(|studio| studio.aim_at(solution.clone().map(|solution| (technique.clone(), solution))));
        let shown = app.change_studio(|studio| place.step().cues.present(studio)).ok().flatten();
        app.select(shown.unwrap_or_else(|| technique.clone()));
        progress::update(&place.key(), |progress| progress.is_seen = true);
    }
    app.place.set(place);
}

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
    if let Some((next, index)) = steps.into_iter().skip_while(|step| (&step.0.id, step.1) != (&lesson.id, index)).nth(1)
    {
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
