//! What a student hands in, and what a teacher hands out.

use scumble_lesson::{Answer, Lesson, Marker, handout};
use scumble_studio::scene::Source;
use scumble_studio::shader::decode_text;

use super::progress::{self, Progress};
use super::{key_of, library};
use crate::page::app::App;
use crate::page::errand::Errand;
use crate::page::glue::{self, Draft};
use crate::page::{autosave, checker, opened};

/// For each coding step that has been tried, the code that passed, or else the code as it stands.
pub async fn answers(app: App, lessons: &[std::sync::Arc<Lesson>]) -> Vec<Answer> {
    autosave::catch_up(app);
    let mut answers = Vec::new();
    for lesson in lessons {
        for (index, step) in lesson.steps.iter().enumerate().filter(|(_, step)| step.solution.is_some()) {
            let (key, file) = (key_of(lesson, index), format!("{}.wgsl", lesson.technique));
            let Progress { hints, saw_solution, passed, .. } = leptos::prelude::untrack(|| progress::of(&key));
            let files = match app.desks.with(&key, |desk| desk.has_work.then(|| desk.files.clone())).flatten() {
                None => opened::found(Draft::latest(&key).await).map(|draft| opened::files_of(&draft)),
                open => open,
            };
            let written = files.and_then(|files| Some(decode_text(files.get(&file)?)));
            let code = passed.or(written.filter(|code| Some(code) != step.starter.as_ref()));
            let (lesson, step) = (lesson.id.clone(), step.id.clone());
            answers.extend(code.map(|code| Answer { lesson, step, code, hints, saw_solution }));
        }
    }
    answers
}

pub fn save_handout(app: App, lesson: std::sync::Arc<Lesson>) {
    let mut marker = Marker::new(&app.quietly(|studio| studio.gpu().clone()));
    Errand::run(app, "Making the handout".to_owned(), async move |errand| {
        let mut checked = Vec::new();
        for text in lesson.steps.iter().flat_map(|step| step.starter.iter().chain(&step.solution)) {
            checked.push(checker::check(text).await);
        }
        errand.reach(0.3)?;
        let check = |text: &str| Source::among(&checked, text);
        let made = async { handout(&mut marker, &lesson, &library::scene_of(&lesson).await?, &check).await };
        let page = made.await.map_err(|cause| format!("cannot make the handout: {cause}"))?;
        errand.reach(1.0)?;
        glue::download(&format!("{}-handout.html", lesson.id), page.into());
        Ok(())
    });
}
