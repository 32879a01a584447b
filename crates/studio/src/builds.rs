//! Decides which version of each technique runs.
//!
//! A text passes two judges: naga when it is typed, and the device when it is linked. Until it has
//! passed both, the last version that did keeps running. One build is in flight at a time, so an
//! older one can never land on top of a newer.

use std::collections::HashMap;
use std::sync::Arc;

use scumble_render::{Candidate, CompileError, GpuError, Pipelines, Renderer};
use scumble_scene::{Document, Entry};
use scumble_shader::{Diagnostic, Linked, Technique, link};

type Stack = Vec<(String, Arc<Technique>)>;

/// Pipelines being compiled. It borrows nothing, so the studio stays in use while it is awaited.
pub struct Build(Candidate);

pub struct Built(Result<Pipelines, CompileError>);

impl Build {
    pub async fn wait(self) -> Built {
        Built(self.0.verdict().await)
    }
}

#[derive(Default)]
pub struct Builds {
    /// The stack that was last linked, and whether its materials had holes.
    requested: Option<(Stack, bool)>,
    is_in_flight: bool,
    /// By id, the latest version that the device took.
    accepted: HashMap<String, Arc<Technique>>,
    refused: Vec<(Arc<Technique>, Diagnostic)>,
    /// By id, those left out because the stack as a whole is past a limit.
    crowded_out: HashMap<String, Diagnostic>,
}

impl Builds {
    /// Starts a build if the document needs one and none is in flight.
    pub fn begin(&mut self, document: &Document, renderer: &Renderer) -> Option<Build> {
        if self.is_in_flight || self.is_current(document) {
            return None;
        }
        self.accepted.retain(|id, _| document.index_of(id).is_ok());
        // Undo can bring back any version that the history still holds.
        self.refused.retain(|(technique, _)| Arc::strong_count(technique) > 1);
        let (stack, has_cut_outs) = self.wanted(document);
        let linked = self.link_what_fits(stack.clone(), has_cut_outs);
        (self.requested, self.is_in_flight) = (Some((stack, has_cut_outs)), true);
        Some(Build(renderer.compile(&linked)))
    }

    /// Makes the next build start from nothing, as another document needs.
    pub fn forget(&mut self) {
        (self.requested, self.accepted) = (None, HashMap::new());
    }

    fn link_what_fits(&mut self, mut stack: Stack, has_cut_outs: bool) -> Linked {
        self.crowded_out.clear();
        loop {
            match link(&stack, has_cut_outs) {
                Ok(linked) => return linked,
                Err(error) => {
                    for (id, technique) in stack.extract_if(.., |(id, _)| id == error.id()) {
                        self.crowded_out.insert(id, Diagnostic::new(technique.fallback_span(), error.to_string()));
                    }
                }
            }
        }
    }

    /// Fails only if the device refuses a program with no technique in it.
    pub fn finish(&mut self, built: Built, renderer: &mut Renderer) -> Result<(), GpuError> {
        self.is_in_flight = false;
        match built.0 {
            // It was begun for a document that has since been left.
            _ if self.requested.is_none() => Ok(()),
            Ok(pipelines) => {
                let members = pipelines.programs().flat_map(|program| &program.members);
                self.accepted.extend(members.map(|member| (member.id.clone(), member.technique.clone())));
                renderer.install(pipelines);
                Ok(())
            }
            Err(error) => self.blame(error),
        }
    }

    /// Without a position, the fault is taken to be in whatever changed.
    fn blame(&mut self, CompileError { program, span, message }: CompileError) -> Result<(), GpuError> {
        let located = span.and_then(|span| program.diagnose(span, &message));
        let guessed = || {
            let changed = program.members.iter().rfind(|member| !self.is_accepted(&member.id, &member.technique));
            let member = changed.or(program.members.last())?;
            Some((member, Diagnostic::new(member.technique.fallback_span(), program.plain_names(&message))))
        };
        let (member, diagnostic) = located.or_else(guessed).ok_or_else(|| GpuError::Failed(message.clone()))?;
        self.refused.push((member.technique.clone(), diagnostic));
        Ok(())
    }

    fn wanted(&self, document: &Document) -> (Stack, bool) {
        let version = |entry: &Entry| {
            let mut versions = entry.last_good.iter().chain(self.accepted.get(&entry.id));
            Some((entry.id.clone(), versions.find(|technique| self.refusal(technique).is_none())?.clone()))
        };
        (
            document.stack.iter().filter(|entry| entry.is_enabled).filter_map(version).collect(),
            document.stage().has_cut_outs(),
        )
    }

    fn is_current(&self, document: &Document) -> bool {
        let (stack, has_cut_outs) = self.wanted(document);
        self.requested.as_ref().is_some_and(|(requested, had_cut_outs)| {
            let is_same = requested.iter().zip(&stack).all(|(a, b)| a.0 == b.0 && Arc::ptr_eq(&a.1, &b.1));
            is_same && requested.len() == stack.len() && *had_cut_outs == has_cut_outs
        })
    }

    /// Whether the pipelines that are installed are the ones that the document calls for.
    pub fn is_settled(&self, document: &Document) -> bool {
        !self.is_in_flight && self.is_current(document)
    }

    fn is_accepted(&self, id: &str, technique: &Arc<Technique>) -> bool {
        self.accepted.get(id).is_some_and(|accepted| Arc::ptr_eq(accepted, technique))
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
