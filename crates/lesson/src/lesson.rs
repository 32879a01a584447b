//! A lesson, read from the files of its folder.

use std::ops::Range;

use scumble_studio::catalogue;
use scumble_studio::scene::{Decoders, Files, PROJECT_FILE, has_extension};
use scumble_studio::shader::{Diagnostic, MAX_SOURCE_BYTES, check_text};
use toml::Spanned;

use crate::prose::{self, Prose};
use crate::{Cues, format};

pub const LESSON_FILE: &str = "lesson.toml";
const MAX_STEPS: usize = 40;
const MAX_CHECKS: usize = 8;
/// Of `lesson.toml`, and of each step's Markdown.
const MAX_TEXT_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The name of its folder.
    pub id: String,
    pub title: String,
    pub summary: String,
    pub credit: Option<String>,
    pub minutes: Option<u32>,
    /// Lessons are listed from the least, and those with none come last.
    pub order: Option<f64>,
    /// A built-in scene. Without one, the folder is a project too.
    pub scene: Option<&'static str>,
    /// The id of the place in the stack that the steps' code takes.
    pub technique: String,
    pub steps: Vec<Step>,
    pub files: Files,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub id: String,
    pub title: String,
    /// HTML in which nothing that the author wrote is markup, as are the hints.
    pub body: String,
    pub hints: Vec<String>,
    /// What each link of the text does, by its `data-cues`.
    pub links: Vec<Cues>,
    pub cues: Cues,
    /// The code that it opens with, in place of the scene's own.
    pub starter: Option<String>,
    pub solution: Option<String>,
    pub checks: Vec<Cues>,
}

/// A mistake in one of a lesson's files, as `FILE:LINE:COLUMN` and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LessonError(String);

struct Reader<'a> {
    id: &'a str,
    files: &'a Files,
    decoders: Decoders,
    manifest: String,
}

impl Lesson {
    pub fn read(id: &str, files: &Files) -> Result<Self, LessonError> {
        Self::read_with(id, files, Decoders::ALL)
    }

    /// [`Decoders::NONE`] is enough for a lesson whose texts are all UTF-8.
    pub fn read_with(id: &str, files: &Files, decoders: Decoders) -> Result<Self, LessonError> {
        let mut reader = Reader { id, files, decoders, manifest: String::new() };
        let manifest = reader.text(LESSON_FILE, MAX_TEXT_BYTES)?;
        // Text from slides has no-break spaces, which TOML allows only in strings.
        reader.manifest = manifest.ok_or_else(|| reader.error(0..0, "there is no such file"))?.replace('\u{a0}', " ");
        let format::Versioned { version } = reader.parse()?;
        if *version.get_ref() != format::VERSION {
            let (theirs, ours) = (version.get_ref(), format::VERSION);
            let message = format!("this lesson is version {theirs}, and this Scumble reads version {ours}");
            return Err(reader.error(version.span(), message));
        }
        let written: format::Lesson = reader.parse()?;
        let scene = match &written.scene {
            Some(scene) => {
                Some(catalogue::scene_id(scene.get_ref()).map_err(|cause| reader.error(scene.span(), cause))?)
            }
            None if Decoders::NONE.read_from(files)(PROJECT_FILE).is_ok() => None,
            None => return Err(reader.error(0..0, format!("a lesson needs a `scene`, or a {PROJECT_FILE} of its own"))),
        };
        if !(1..=MAX_STEPS).contains(&written.steps.get_ref().len()) {
            return Err(reader.error(written.steps.span(), format!("a lesson has 1 to {MAX_STEPS} steps")));
        }
        let technique = reader.name(&written.technique)?;
        let cues = reader.cues(written.cues.as_ref())?;
        let mut steps: Vec<Step> = Vec::new();
        for step in written.steps.get_ref() {
            if steps.iter().any(|earlier| earlier.id.eq_ignore_ascii_case(step.id.get_ref())) {
                return Err(reader.error(step.id.span(), "an earlier step has this id"));
            }
            steps.push(reader.step(step, &cues)?);
        }
        let format::Lesson { title, summary, credit, minutes, order, .. } = written;
        let (id, files) = (id.to_owned(), files.clone());
        Ok(Self { id, title, summary, credit, minutes, order, scene, technique, steps, files })
    }

    /// Tells versions of a lesson apart by what decides their checks, so rewording a step keeps it. Hand-ins store it.
    pub fn edition(&self) -> u32 {
        let mut sum = crc32fast::Hasher::new();
        for (name, bytes) in self.files.iter().filter(|(name, _)| has_extension(name, &["toml", "wgsl"])) {
            sum.update(name.as_bytes());
            // Git changes the line endings of a checkout on Windows.
            bytes.split(|byte| *byte == b'\r').for_each(|part| sum.update(part));
        }
        sum.finalize()
    }

    /// By its id, or by its number from 1.
    pub fn step_index(&self, name: &str) -> Option<usize> {
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.steps.len());
        self.steps.iter().position(|step| step.id == name).or_else(numbered)
    }

    pub fn sort(lessons: &mut [Lesson]) {
        let order = |lesson: &Lesson| lesson.order.unwrap_or(f64::MAX);
        lessons.sort_by(|a, b| order(a).total_cmp(&order(b)).then_with(|| a.id.cmp(&b.id)));
    }
}

impl Reader<'_> {
    fn step(&self, written: &format::Step, shared: &Cues) -> Result<Step, LessonError> {
        let id = self.name(&written.id)?;
        let refuse = |cause: String| self.error(written.id.span(), cause);
        let file = format!("{id}.md");
        let markdown = self.text(&file, MAX_TEXT_BYTES)?.ok_or_else(|| refuse(format!("this step needs `{file}`")))?;
        let Prose { title, body, hints, links } =
            prose::read(&markdown, self.files).map_err(|found| self.error_in(&file, &markdown, found))?;
        let starter = self.text(&format!("{id}.wgsl"), MAX_SOURCE_BYTES)?;
        let solution = self.text(&format!("{id}.solution.wgsl"), MAX_SOURCE_BYTES)?;
        if solution.is_some() && starter.is_none() {
            return Err(refuse(format!("a step with a solution needs starter code in `{id}.wgsl`")));
        }
        if solution.is_none() && !written.checks.is_empty() {
            return Err(refuse(format!("a step with checks needs `{id}.solution.wgsl`")));
        }
        if solution.is_some() && !(2..=MAX_CHECKS).contains(&written.checks.len()) {
            let reason = "With fewer, code that ignores the sliders would pass";
            return Err(refuse(format!("a step with a solution needs 2 to {MAX_CHECKS} `checks`. {reason}")));
        }
        let checks = written.checks.iter().map(|check| self.cues(Some(check))).collect::<Result<_, _>>()?;
        let cues = shared.then(&self.cues(written.cues.as_ref())?);
        Ok(Step { title: title.unwrap_or_else(|| id.clone()), id, body, hints, links, cues, starter, solution, checks })
    }

    /// An id goes into the names of files.
    fn name(&self, name: &Spanned<String>) -> Result<String, LessonError> {
        let is_plain = name.get_ref().chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        match is_plain && !name.get_ref().is_empty() {
            true => Ok(name.get_ref().clone()),
            false => Err(self.error(name.span(), "an id is made of letters, digits, `_` and `-`")),
        }
    }

    fn cues(&self, written: Option<&Spanned<String>>) -> Result<Cues, LessonError> {
        let Some(text) = written else { return Ok(Cues::default()) };
        Cues::parse(text.get_ref()).map_err(|cause| self.error(text.span(), cause))
    }

    fn text(&self, name: &str, limit: usize) -> Result<Option<String>, LessonError> {
        let refuse = |cause: String| self.error_in(name, "", Diagnostic::new(0..0, cause));
        let Ok(bytes) = Decoders::NONE.read_from(self.files)(name) else { return Ok(None) };
        // UTF-16 takes twice the bytes.
        if bytes.len() > 2 * limit {
            return Err(refuse(format!("this file is past the limit of {} KiB", limit >> 10)));
        }
        let text = (self.decoders.text)(&bytes);
        check_text(&text).map_err(|cause| refuse(cause.to_string()))?;
        Ok(Some(text))
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, LessonError> {
        toml::from_str(&self.manifest).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let is_curly = self.manifest.get(span.start..).is_some_and(|rest| rest.starts_with(['“', '”', '‘', '’']));
            let hint = if is_curly { ". Quotes must be plain ones" } else { "" };
            self.error(span, format!("{}{hint}", error.message()))
        })
    }

    fn error(&self, span: Range<usize>, cause: impl ToString) -> LessonError {
        self.error_in(LESSON_FILE, &self.manifest, Diagnostic::new(span, cause.to_string()))
    }

    fn error_in(&self, name: &str, text: &str, diagnostic: Diagnostic) -> LessonError {
        LessonError(diagnostic.report(&format!("{}/{name}", self.id), text))
    }
}
