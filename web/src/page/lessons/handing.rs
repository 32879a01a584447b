//! What a student hands in, and what a teacher hands out.

use std::sync::Arc;

use js_sys::Array;
use leptos::prelude::untrack;
use scumble_lesson::{Answer, Lesson, Marker, handout};
use scumble_studio::scene::{Decoders, Source};
use scumble_studio::{Error, Project};

use crate::page::app::App;
use crate::page::browser::address::ids_in;
use crate::page::browser::glue;
use crate::page::course::progress::{self, Progress};
use crate::page::course::{Place, key_of, library};
use crate::page::drafts::{autosave, opened};
use crate::page::tasks::checker;

/// An answer for each coding step that has been tried. One whose lesson will not load is still handed in.
pub async fn answers(app: App) -> Vec<Answer> {
    autosave::catch_up(app);
    let library = library::load_again().await;
    let mut keys = progress::keys();
    let mut answers = Vec::new();
    let mut marker = Marker::new(&app.gpu());
    for lesson in &library.lessons {
        for index in 0..lesson.steps.len() {
            let key = key_of(lesson, index);
            keys.remove(&key);
            if lesson.steps[index].solution.is_some() {
                answers.extend(answer(&key, Some((lesson, index)), &mut marker).await);
            }
        }
    }
    for key in keys.iter().filter(|_| !library.problems.is_empty()) {
        answers.extend(answer(key, None, &mut marker).await);
    }
    answers
}

async fn answer(key: &str, step: Option<(&Arc<Lesson>, usize)>, marker: &mut Marker) -> Option<Answer> {
    let mut progress = untrack(|| progress::of(key));
    let latest = match progress.latest.take() {
        Some(latest) => latest,
        None => code_in_drafts(key, step).await.unwrap_or_default(),
    };
    let chosen = match step {
        Some((lesson, index)) => last_that_passes(lesson, index, &latest, &progress, marker).await.ok(),
        None => None,
    };
    let passed_before = progress.passed.filter(|passed| chosen.is_none() && *passed != latest);
    let (code, passed_before) = match chosen.flatten().unwrap_or(latest) {
        code if code.is_empty() => (passed_before.unwrap_or_default(), None),
        code => (code, passed_before),
    };
    let Progress { hints, saw_solution, .. } = progress;
    let edition = step.map(|(lesson, _)| lesson.edition()).or(progress.checks.first().map(|check| check.edition));
    let (lesson, step) = ids_in(key).map(|(lesson, step)| (lesson.to_owned(), step.to_owned()))?;
    let is_tried = !code.is_empty() || hints > 0 || saw_solution;
    is_tried.then_some(Answer { lesson, step, code, passed_before, edition, hints, saw_solution })
}

/// Of the latest code and then the code that was checked before it. Only what is in doubt is drawn.
async fn last_that_passes(
    lesson: &Arc<Lesson>,
    index: usize,
    latest: &str,
    progress: &Progress,
    marker: &mut Marker,
) -> Result<Option<String>, Error> {
    let earlier = progress.checks.iter().map(|check| check.code.as_str()).chain(progress.passed.as_deref());
    let earlier: Vec<&str> = earlier.filter(|code| *code != latest).collect();
    let edition = lesson.edition();
    let mut place = None;
    let verdict = |code: &str| progress.checks.iter().find(|check| check.code == code && check.edition == edition);
    if earlier.iter().all(|code| verdict(code).is_some_and(|check| !check.has_passed)) {
        return Ok(None);
    }
    for code in [latest].into_iter().chain(earlier).filter(|code| !code.is_empty()) {
        let has_passed = match verdict(code) {
            Some(check) => check.has_passed,
            None => {
                let place = match &place {
                    Some(place) => place,
                    None => place.insert(Place::at(lesson.clone(), index).await?),
                };
                marker.mark(&place.exercise, &checker::check(code).await).await?.has_passed
            }
        };
        if has_passed {
            return Ok(Some(code.to_owned()));
        }
    }
    Ok(None)
}

/// What the step's most recent draft holds, unless that is the starter.
async fn code_in_drafts(key: &str, step: Option<(&Arc<Lesson>, usize)>) -> Option<String> {
    let files = opened::files_of(&opened::found(Ok(Array::from(&glue::drafts_of(key).await.ok()?).get(0)))?);
    let Some((lesson, index)) = step else { return Project::own_texts(&files, Decoders::NONE).pop() };
    let code = (Decoders::NONE.text)(files.get(&format!("{}.wgsl", lesson.technique))?);
    Some(code).filter(|code| Some(code) != lesson.steps[index].starter.as_ref())
}

pub fn save_handout(app: App, lesson: Arc<Lesson>) {
    let mut marker = Marker::new(&app.gpu());
    app.run_task("Making the handout".to_owned(), async move |task| {
        let mut checked = Vec::new();
        for text in lesson.steps.iter().flat_map(|step| step.starter.iter().chain(&step.solution)) {
            checked.push(checker::check(text).await);
        }
        task.reach(0.3)?;
        let check = |text: &str| Source::among(&checked, text);
        let made = async { handout(&mut marker, &lesson, &library::scene_of(&lesson).await?, &check).await };
        let page = made.await.map_err(|cause| format!("cannot make the handout: {cause}"))?;
        task.reach(1.0)?;
        glue::download(&format!("{}-handout.html", lesson.id), page.into());
        Ok(())
    });
}
