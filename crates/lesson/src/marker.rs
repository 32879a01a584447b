//! Checks code by what it draws. The code and the solution are rendered on one device, at each of a step's settings.

use glam::UVec2;
use scumble_studio::geometry::Image;
use scumble_studio::scene::{Document, Source};
use scumble_studio::shader::Diagnostic;
use scumble_studio::{Error, Gpu, Result, Session, Studio};

use crate::mismatch::Mismatch;
use crate::{Cues, Exercise};

const SIZE: UVec2 = UVec2::new(256, 192);

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub has_passed: bool,
    /// Sentences for the student. Code is between backticks.
    pub message: String,
    /// There is none for code that does not compile.
    pub evidence: Option<Evidence>,
}

/// The check that failed, or else the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub check: usize,
    pub picture: Image,
    pub target: Image,
}

/// A marker keeps its pipelines, and the solution's pictures for the last exercise.
pub struct Marker {
    gpu: Gpu,
    studio: Option<Studio>,
    targets: Vec<(Document, Cues, Image)>,
}

impl Marker {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), studio: None, targets: Vec::new() }
    }

    /// False once the device has been lost.
    pub fn is_usable(&self) -> bool {
        self.gpu.check().is_ok()
    }

    pub async fn mark(&mut self, exercise: &Exercise, code: &Source) -> Result<Verdict> {
        let failed = |message, evidence| Verdict { has_passed: false, message, evidence };
        let broken = |found: &Diagnostic| {
            failed(format!("Line {} has a mistake: {}", found.position(&code.text).line, found.message), None)
        };
        if let Err(found) = &code.checked {
            return Ok(broken(found));
        }
        let mut first = None;
        for (check, cues) in exercise.checks.iter().enumerate() {
            let target = self.target(exercise, check).await?;
            let (picture, studio) = self.shoot(exercise.checking(cues, code)?, &exercise.cues.then(cues)).await?;
            if let Some(found) = studio.diagnostic(&exercise.technique) {
                return Ok(broken(found));
            }
            if let Some(mismatch) = Mismatch::between(&picture, &target) {
                let message = explain(exercise, code, check, &mismatch, studio);
                return Ok(failed(message, Some(Evidence { check, picture, target })));
            }
            first.get_or_insert(Evidence { check, picture, target });
        }
        let count = exercise.checks.len();
        let each = if count == 2 { "both".to_owned() } else { format!("all {count}") };
        let message = format!("Your picture matches the target at {each} settings.");
        Ok(Verdict { has_passed: true, message, evidence: first })
    }

    /// The solution's picture for one check.
    pub async fn target(&mut self, exercise: &Exercise, check: usize) -> Result<Image> {
        let solution =
            exercise.solution.as_ref().ok_or_else(|| Error::BadValue("the step has no solution".to_owned()))?;
        let cues = &exercise.checks[check];
        let (document, cues) = (exercise.checking(cues, solution)?, exercise.cues.then(cues));
        self.targets.retain(|(known, ..)| known.title == document.title);
        if let Some((.., picture)) = self.targets.iter().find(|known| (&known.0, &known.1) == (&document, &cues)) {
            return Ok(picture.clone());
        }
        let (picture, studio) = self.shoot(document.clone(), &cues).await?;
        if let Some(found) = studio.diagnostic(&exercise.technique) {
            let line = found.position(&solution.text).line;
            return Err(Error::BadValue(format!("the solution has a mistake on line {line}: {}", found.message)));
        }
        self.targets.push((document, cues, picture.clone()));
        Ok(picture)
    }

    /// A step's own studio, as it opens.
    pub(crate) fn open(&mut self, document: Document) -> &mut Studio {
        let studio = self.studio.get_or_insert_with(|| Studio::new(&self.gpu, Session::new(document.clone())));
        studio.open(Session::new(document));
        studio.session.display.view = Default::default();
        studio
    }

    async fn shoot(&mut self, document: Document, cues: &Cues) -> Result<(Image, &Studio)> {
        let studio = self.open(document);
        // Code that lacks the field of a view shows the scene instead, and fails by that.
        _ = cues.present(studio);
        studio.compare(None);
        studio.session.restart_fields();
        Ok((studio.capture(SIZE).await?, studio))
    }
}

fn explain(exercise: &Exercise, code: &Source, check: usize, mismatch: &Mismatch, studio: &Studio) -> String {
    let settings = exercise.checks[check].in_words();
    let share = (100.0 * mismatch.share).max(1.0);
    let opening = match check {
        0 => format!("With {settings}"),
        _ => format!("It matches with {}. But with {settings}", exercise.checks[0].in_words()),
    };
    let thing = studio.session.object_at(mismatch.worst, SIZE.x as f32 / SIZE.y as f32);
    let thing = thing.map(|name| format!(", by the {}", name.replace('_', " "))).unwrap_or_default();
    let found = format!("{opening}, {share:.0}% of the picture differs, most of all {}{thing}.", mismatch.place());

    let params = |source: &Source| source.technique().map(|technique| technique.params.clone()).unwrap_or_default();
    let (own, wanted) = (params(code), exercise.solution.as_ref().map(params).unwrap_or_default());
    let lacking = wanted.iter().find(|param| own.iter().all(|known| known.name != param.name));
    let runaway = code.technique().map(|technique| technique.warnings().len()).unwrap_or_default();
    let is_untouched = exercise.document.entry(&exercise.technique).is_ok_and(|entry| entry.source == *code);
    let advice = match (lacking, studio.warnings(&exercise.technique).get(runaway..).and_then(<[_]>::first)) {
        _ if is_untouched => " The code is still as it began.".to_owned(),
        (Some(param), _) => format!(" The check sets `{}`, which your `Params` lacks.", param.name),
        (_, Some(warning)) => format!(" On line {}, {}.", warning.position(&code.text).line, warning.message),
        _ if check > 0 => " Look at how your code uses what changed.".to_owned(),
        _ => String::new(),
    };
    format!("{found} {}{advice}", mismatch.manner())
}
