//! Decides which version of each technique runs.
//!
//! A text passes two judges: naga when it is typed, and the device when it is linked. Until it has
//! passed both, the last version that did keeps running. One build is in flight at a time, so an
//! older one can never land on top of a newer.

use std::collections::HashMap;
use std::sync::Arc;

use scumble_render::{Candidate, CompileError, Frame, GpuError, Pipelines, RenderScene, Renderer, Trial};
use scumble_scene::{Document, Entry, Scene};
use scumble_shader::{Diagnostic, Linked, Member, Program, Technique, link};

use super::trials::{Attempt, Trials};

type Stack = Vec<(String, Arc<Technique>)>;

/// Pipelines being compiled, or loops being tried. It borrows nothing, so the studio stays in use while it is awaited.
pub struct Build {
    owner: Arc<()>,
    work: Work,
}

enum Work {
    Compiling(Candidate),
    Trying(Attempt, Trial),
}

pub struct Built {
    owner: Arc<()>,
    attempt: Option<Attempt>,
    /// With the number of a loop that ran away.
    outcome: Result<(Pipelines, Option<usize>), CompileError>,
}

impl Build {
    /// Compiles one more program, and returns whether any are left. Waiting compiles all that are.
    pub fn compile_next(&mut self) -> bool {
        if let Work::Compiling(candidate) = &mut self.work { candidate.compile_next() } else { false }
    }

    pub async fn wait(self) -> Built {
        let (attempt, outcome) = match self.work {
            Work::Compiling(candidate) => (None, candidate.verdict().await.map(|pipelines| (pipelines, None))),
            Work::Trying(attempt, trial) => (Some(attempt), trial.verdict().await),
        };
        Built { owner: self.owner, attempt, outcome }
    }
}

#[derive(Default)]
pub struct Builds {
    /// Tells its own builds from those begun for another document or device.
    identity: Arc<()>,
    /// The stack that was last linked, and whether its materials had holes.
    requested: Option<(Stack, bool)>,
    pub is_in_flight: bool,
    /// By id, the latest version that the device took.
    accepted: HashMap<String, Arc<Technique>>,
    refused: Vec<(Arc<Technique>, Diagnostic)>,
    /// By id, those left out because the stack as a whole is past a limit.
    crowded_out: HashMap<String, Diagnostic>,
    pub trials: Trials,
}

impl Builds {
    /// Starts a build if a document needs one. None may be in flight.
    pub fn begin(&mut self, document: &Document, frame: &Frame, renderer: &mut Renderer) -> Option<Build> {
        let work = match self.runnable(document, frame.scene.geometry).filter(|wanted| !self.is_requested(wanted, &[]))
        {
            Some((stack, has_cut_outs)) => {
                self.accepted.retain(|id, _| document.index_of(id).is_ok());
                // Undo can bring back any version that the history still holds.
                self.refused.retain(|(technique, _)| Arc::strong_count(technique) > 1);
                let linked = self.link_what_fits(stack.clone(), has_cut_outs);
                self.requested = Some((stack, has_cut_outs));
                Work::Compiling(renderer.compile(&linked, frame.scene))
            }
            None => {
                let (entry, technique) =
                    self.wanted(document).find(|(entry, technique)| self.trials.is_due(entry, technique))?;
                let attempt = self.trials.begin(entry, &technique);
                let tried = RenderScene { tunings: vec![(&attempt.id, &attempt.tuning)], ..frame.scene.clone() };
                let trial = renderer
                    .try_loops(&Program::for_trial(&attempt.id, &attempt.runs), &Frame { scene: &tried, ..*frame });
                Work::Trying(attempt, trial)
            }
        };
        self.is_in_flight = true;
        Some(Build { owner: self.identity.clone(), work })
    }

    pub fn began(&self, built: &Built) -> bool {
        Arc::ptr_eq(&self.identity, &built.owner)
    }

    fn link_what_fits(&mut self, mut stack: Stack, has_cut_outs: bool) -> Linked {
        self.crowded_out.clear();
        loop {
            match link(&stack, has_cut_outs) {
                Ok(linked) => return linked,
                Err(error) => {
                    for (id, technique) in stack.extract_if(.., |(id, _)| id == error.id()) {
                        let span = error.span().unwrap_or_else(|| technique.fallback_span());
                        self.crowded_out.insert(id, Diagnostic::new(span, error.to_string()));
                    }
                }
            }
        }
    }

    /// Fails only if the device refuses a program with no technique in it.
    pub fn finish(&mut self, built: Built, renderer: &mut Renderer) -> Result<(), GpuError> {
        self.is_in_flight = false;
        match (built.outcome, built.attempt) {
            (Ok((pipelines, runaway)), Some(attempt)) => {
                renderer.keep(&pipelines);
                self.trials.finish(attempt, runaway);
            }
            (Ok((pipelines, _)), None) => {
                let members = pipelines.programs().flat_map(|program| &program.members);
                self.accepted
                    .extend(members.map(|member| (member.id.clone(), self.trials.origin_of(&member.technique))));
                renderer.install(pipelines);
            }
            (Err(error), attempt) => return self.blame(error, attempt),
        }
        let running =
            || renderer.pipelines().into_iter().flat_map(Pipelines::programs).flat_map(|program| &program.members);
        self.trials.release_values(running().filter(|member| member.technique.has_guarded_loops()));
        Ok(())
    }

    /// Without a position, the fault is taken to be in whatever changed.
    fn blame(&mut self, error: CompileError, attempt: Option<Attempt>) -> Result<(), GpuError> {
        let CompileError { program, span, message } = error;
        let located = span.and_then(|span| program.diagnose(span, &message));
        let guessed = || {
            let changed = program.members.iter().rfind(|member| !self.is_accepted(member));
            let member = changed.or(program.members.last())?;
            Some((member, Diagnostic::new(member.technique.fallback_span(), program.plain_names(&message))))
        };
        let (member, diagnostic) = located.or_else(guessed).ok_or_else(|| GpuError::Failed(message.clone()))?;
        self.refused
            .push((attempt.map_or_else(|| self.trials.origin_of(&member.technique), |attempt| attempt.of), diagnostic));
        Ok(())
    }

    /// Each entry that is on, with the version of it that should run.
    fn wanted<'d>(&self, document: &'d Document) -> impl Iterator<Item = (&'d Entry, Arc<Technique>)> {
        document.stack.iter().filter(|entry| entry.is_enabled).filter_map(|entry| {
            let mut versions = entry.last_good.iter().chain(self.accepted.get(&entry.id));
            Some((entry, versions.find(|technique| self.refusal(technique).is_none())?.clone()))
        })
    }

    /// What to link, unless some of it must be tried first.
    fn runnable(&self, document: &Document, scene: &Scene) -> Option<(Stack, bool)> {
        let stack = self
            .wanted(document)
            .map(|(entry, technique)| Some((entry.id.clone(), self.trials.runnable(&entry.id, &technique)?)));
        Some((stack.collect::<Option<_>>()?, scene.has_cut_outs()))
    }

    /// Whether a stack is the one that was last linked, less some of its techniques.
    fn is_requested(&self, (stack, has_cut_outs): &(Stack, bool), less: &[&str]) -> bool {
        self.requested.as_ref().is_some_and(|(requested, had_cut_outs)| {
            let kept = requested.iter().filter(|(id, _)| !less.contains(&id.as_str()));
            let is_same = kept.clone().zip(stack).all(|(a, b)| a.0 == b.0 && Arc::ptr_eq(&a.1, &b.1));
            is_same && kept.count() == stack.len() && had_cut_outs == has_cut_outs
        })
    }

    /// Whether a document calls for the stack that was last linked, less some of its techniques, and for no trial.
    pub fn is_requested_without(&self, less: &[&str], document: &Document, scene: &Scene) -> bool {
        let is_tried = !self.wanted(document).any(|(entry, technique)| self.trials.is_due(entry, &technique));
        is_tried && self.runnable(document, scene).is_some_and(|wanted| self.is_requested(&wanted, less))
    }

    /// Whether the pipelines that are installed are the ones that the document calls for.
    pub fn is_settled(&self, document: &Document, scene: &Scene) -> bool {
        !self.is_in_flight && self.is_requested_without(&[], document, scene)
    }

    fn is_accepted(&self, member: &Member) -> bool {
        let checked = self.trials.origin_of(&member.technique);
        self.accepted.get(&member.id).is_some_and(|accepted| Arc::ptr_eq(accepted, &checked))
    }

    fn refusal(&self, technique: &Arc<Technique>) -> Option<&Diagnostic> {
        self.refused.iter().find(|(refused, _)| Arc::ptr_eq(refused, technique)).map(|(_, diagnostic)| diagnostic)
    }

    /// What is wrong with an entry's present text, according to naga, the linker or the device.
    pub fn diagnostic<'a>(&'a self, entry: &'a Entry) -> Option<&'a Diagnostic> {
        match &entry.source.checked {
            Ok(technique) => self.refusal(technique).or(self.crowded_out.get(&entry.id)),
            Err(diagnostic) => Some(diagnostic),
        }
    }
}
