//! Proves a lesson: every step opens, every link works, each starter fails and each solution passes.

use scumble_studio::scene::{Document, Source};
use scumble_studio::shader::decode_text;
use scumble_studio::{Error, Result};

use crate::mismatch::Mismatch;
use crate::{Exercise, Lesson, Marker, Step, Verdict};

/// What was shown of one step, each as a line, and what is wrong with it.
#[derive(Debug, Default)]
pub struct Findings {
    pub proofs: Vec<String>,
    pub faults: Vec<String>,
}

/// Answers in `STEP.right*.wgsl` must pass too, and those in `STEP.wrong*.wgsl` must compile and fail.
pub async fn verify(marker: &mut Marker, lesson: &Lesson, scene: &Document, index: usize) -> Findings {
    let step = &lesson.steps[index];
    let kinds = [(&step.starter, "wgsl", "wrong", false), (&step.solution, "solution.wgsl", "right", true)];
    let mut files = Vec::new();
    for (own, suffix, kind, should_pass) in kinds {
        files.extend(own.iter().map(|text| (format!("{}.{suffix}", step.id), Source::new(text), should_pass)));
        let prefix = format!("{}.{kind}", step.id);
        let answers = lesson.files.iter().filter(|(name, _)| name.starts_with(&prefix) && name.ends_with(".wgsl"));
        files.extend(answers.map(|(name, bytes)| (name.clone(), Source::new(&decode_text(bytes)), should_pass)));
    }
    let mut findings = Findings::default();
    for (name, source, _) in &files {
        let file = format!("{}/{name}", lesson.id);
        findings.faults.extend(source.checked.as_ref().err().map(|found| found.report(&file, &source.text)));
    }
    if findings.faults.is_empty()
        && let Err(error) = prove(marker, lesson, scene, index, &files, &mut findings).await
    {
        findings.faults.push(error.to_string());
    }
    findings
}

async fn prove(
    marker: &mut Marker,
    lesson: &Lesson,
    scene: &Document,
    index: usize,
    files: &[(String, Source, bool)],
    findings: &mut Findings,
) -> Result {
    let exercise = lesson.exercise(index, scene, &Source::new)?;
    try_links(marker, &exercise, &lesson.steps[index])?;
    if exercise.solution.is_none() {
        return Ok(());
    }
    let first = marker.target(&exercise, 0).await?;
    for check in 1..exercise.checks.len() {
        if Mismatch::between(&first, &marker.target(&exercise, check).await?).is_none() {
            findings.faults.push(format!("check {} draws the same as check 1, so a constant would pass", check + 1));
        }
    }
    for (name, source, should_pass) in files {
        let Verdict { has_passed, message, .. } = marker.mark(&exercise, source).await?;
        match (has_passed, *should_pass) {
            (true, true) => findings.proofs.push(format!("{name} passes")),
            (true, false) => findings.faults.push(format!("{name} passes, and it should fail")),
            (false, true) => findings.faults.push(format!("{name} fails: {message}")),
            (false, false) => findings.proofs.push(format!("{name} fails: {message}")),
        }
    }
    Ok(())
}

/// The text may name a slider or a view that the student is about to make, so links run on the solution.
fn try_links(marker: &mut Marker, exercise: &Exercise, step: &Step) -> Result {
    let studio = marker.open(exercise.document.clone());
    step.cues.present(studio)?;
    if let Some(solution) = &exercise.solution {
        studio.session.edit(&exercise.technique, &solution.text)?;
    }
    for (number, link) in (1..).zip(&step.links) {
        let run = link.run(studio, &exercise.technique);
        run.map_err(|cause| Error::BadValue(format!("link {number} of {}.md: {cause}", step.id)))?;
    }
    step.checks.iter().try_for_each(|check| check.run(studio, &exercise.technique).map(drop))
}
