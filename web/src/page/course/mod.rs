//! The lessons apart from their panels: those that the page knows, a step that is set up, and the progress through each.

pub mod library;
pub mod progress;

use std::sync::Arc;

use scumble_lesson::{Exercise, Lesson};
use scumble_studio::scene::{Document, Source};
use scumble_studio::{Error, Project};

use super::browser::address::KEY_START;
use super::parts::{Work, parts};
use super::tasks::checker;

/// A step, set up.
#[derive(Clone)]
pub struct Place {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    pub exercise: Arc<Exercise>,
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

type StepFinder = for<'a> fn(&'a str, Option<&'a str>) -> Work<'a, Result<Place, Error>>;

parts! { lessons::step_finder: StepFinder = |lesson, step| Box::pin(Place::look_up(lesson, step)); }

impl Place {
    /// With no step, it is the first that is not done.
    pub async fn find(lesson: &str, step: Option<&str>) -> Result<Self, Error> {
        step_finder().await?(lesson, step).await
    }

    async fn look_up(lesson: &str, step: Option<&str>) -> Result<Self, Error> {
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
        Ok(Self { exercise, lesson, index })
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
