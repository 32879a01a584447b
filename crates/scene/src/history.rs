//! Undo and redo, by keeping earlier documents.

use std::collections::VecDeque;

use crate::{Assembly, Command, CommandError, Document, Source};

const MAX_STEPS: usize = 200;

pub struct History {
    document: Document,
    past: VecDeque<Document>,
    future: Vec<Document>,
    /// What the latest step changed, while more of the same may still join it.
    open_step: Option<Subject>,
}

/// What a drag or a run of typing changes over and over.
#[derive(PartialEq)]
enum Subject {
    Text(String),
    Setting(String, Option<String>, String),
    Material(String),
    Prop(String),
    Sun,
    Rate,
    Rooms,
    Set,
    Play,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self { document, past: VecDeque::new(), future: Vec::new(), open_step: None }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The documents that undo leads back to, oldest first.
    pub fn past(&self) -> impl Iterator<Item = &Document> {
        self.past.iter()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn apply(&mut self, command: Command) -> Result<(), CommandError> {
        let subject = match &command {
            // Looking around is not an edit, and nor is picking something up to look at it.
            Command::Look(_) | Command::Hold(_) | Command::Walk(_) => return command.apply(&mut self.document),
            // A stroke is one step, made when it began.
            Command::ExtendStroke(_) => return command.apply(&mut self.document),
            Command::Edit { id, .. } => Some(Subject::Text(id.clone())),
            Command::Set { id, material, name, .. } => {
                Some(Subject::Setting(id.clone(), material.clone(), name.clone()))
            }
            Command::Repaint { material, .. } => Some(Subject::Material(material.clone())),
            Command::Place { prop, .. } => Some(Subject::Prop(prop.clone())),
            Command::Light(_) => Some(Subject::Sun),
            Command::Rate(_) => Some(Subject::Rate),
            Command::SetRooms(_) => Some(Subject::Rooms),
            Command::Arrange(_) => Some(Subject::Set),
            _ => None,
        };
        self.apply_as(subject, command)
    }

    /// The strokes of a character join as one step, or a stroll would push every edit out of the history.
    /// For the same reason, one that `goes_on` during a drag or a run of typing joins that.
    pub fn apply_in_play(&mut self, command: Command, goes_on: bool) -> Result<(), CommandError> {
        match self.open_step {
            Some(_) if goes_on => command.apply(&mut self.document),
            _ => self.apply_as(Some(Subject::Play), command),
        }
    }

    fn apply_as(&mut self, subject: Option<Subject>, command: Command) -> Result<(), CommandError> {
        let before = for_keeping(self.document.clone());
        command.apply(&mut self.document)?;
        if before == self.document {
            return Ok(());
        }
        // The editor's own undo arrives as an edit, and takes back the step that it undoes.
        let Document { camera, held, .. } = self.document;
        let is_back = |earlier: &mut Document| Document { camera, held, ..earlier.clone() } == self.document;
        if matches!(subject, Some(Subject::Text(_))) && self.past.pop_back_if(is_back).is_some() {
            self.future.push(before);
            self.open_step = None;
            return Ok(());
        }
        if subject.is_none() || subject != self.open_step {
            self.past.push_back(before);
            self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        }
        self.future.clear();
        self.open_step = subject;
        Ok(())
    }

    /// Gives a verdict to the entries that were waiting for it. That is not a step.
    pub fn learn(&mut self, checked: &Source) {
        let waiting =
            self.document.stack.iter_mut().filter(|entry| !entry.source.is_checked && entry.source == *checked);
        waiting.for_each(|entry| entry.set_source(checked.clone()));
    }

    /// Lets rooms be built and areas be loaded. They follow from the rest of the document, so that is not a step.
    pub fn build_rooms<T>(&mut self, build: impl FnOnce(&mut Document) -> T) -> T {
        build(&mut self.document)
    }

    /// Ends a drag or a run of typing, so that the next change is a step of its own.
    pub fn end_step(&mut self) {
        self.open_step = None;
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.past.pop_back() else { return false };
        let undone = self.replace(earlier);
        self.future.push(undone);
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.future.pop() else { return false };
        let current = self.replace(later);
        self.past.push_back(current);
        true
    }

    fn replace(&mut self, mut document: Document) -> Document {
        self.open_step = None;
        let is_same_model = match (&document.model, &self.document.model) {
            (Some(then), Some(now)) => then.matches_but_for_rooms(now),
            (then, now) => then == now,
        };
        if is_same_model {
            document.camera = self.document.camera;
        }
        if document.bare_stage().matches_but_for_rooms(self.document.bare_stage()) {
            document.held = self.document.held;
        }
        // A change to the plans leads back to the room in which it was made.
        if let Some((then, now)) = document.rooms.as_mut().zip(self.document.rooms.as_ref())
            && then.design() == now.design()
            && then.at != now.at
        {
            then.at = now.at;
            document.arrange_rooms();
        }
        document.assembly = self.document.assembly.clone();
        document.assemble();
        for_keeping(std::mem::replace(&mut self.document, document))
    }
}

/// A set's meshes are large, and can be made again.
fn for_keeping(document: Document) -> Document {
    Document { assembly: Assembly::default(), ..document }
}
