//! Undo and redo, by keeping earlier documents.

use std::collections::VecDeque;

use crate::{Command, CommandError, Document, Rooms, Scenery, Source, ViewState, Viewpoint};

const MAX_STEPS: usize = 200;

pub struct History {
    document: Document,
    past: VecDeque<Step>,
    future: Vec<Step>,
    /// What the latest step changed, while more of the same may still join it.
    open_step: Option<Subject>,
}

/// A document, and how it was being looked at.
struct Step {
    document: Document,
    viewpoint: Viewpoint,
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

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The view changes only if what it was looking at has gone.
    pub fn apply(&mut self, command: Command, view: &mut ViewState) -> Result<(), CommandError> {
        let subject = match &command {
            // A stroke is one step, made when it began.
            Command::ExtendStroke(_) => return command.apply(&mut self.document),
            Command::Edit { id, .. } => Some(Subject::Text(id.clone())),
            Command::SetValue { id, material, name, .. } => {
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
        self.apply_as(subject, command, view)
    }

    /// The strokes of a character join as one step, or a stroll would push every edit out of the history.
    /// For the same reason, one that `goes_on` during a drag or a run of typing joins that.
    pub fn apply_in_play(&mut self, command: Command, goes_on: bool, view: &mut ViewState) -> Result<(), CommandError> {
        match self.open_step {
            Some(_) if goes_on => command.apply(&mut self.document),
            _ => self.apply_as(Some(Subject::Play), command, view),
        }
    }

    fn apply_as(
        &mut self,
        subject: Option<Subject>,
        command: Command,
        view: &mut ViewState,
    ) -> Result<(), CommandError> {
        let before = Step { document: self.document.clone(), viewpoint: view.viewpoint() };
        command.apply(&mut self.document)?;
        if before.document == self.document {
            return Ok(());
        }
        let Scenery { camera, held, .. } = *self.document.scenery;
        if before.document.shown_model() != self.document.shown_model() {
            (view.camera, view.held) = self.document.shown_model().map_or((camera, held), |model| (model.camera, None));
        } else if !has_same_nodes(&before.document, &self.document) {
            view.held.take_if(|held| held.node >= self.document.scenery.scene.nodes.len());
        }
        // The editor's own undo arrives as an edit, and takes back the step that it undoes.
        let is_back = |earlier: &mut Step| earlier.document == self.document;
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

    /// Ends a drag or a run of typing, so that the next change is a step of its own.
    pub fn end_step(&mut self) {
        self.open_step = None;
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self, view: &mut ViewState) -> bool {
        let Some(earlier) = self.past.pop_back() else { return false };
        let undone = self.replace(earlier, view);
        self.future.push(undone);
        true
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self, view: &mut ViewState) -> bool {
        let Some(later) = self.future.pop() else { return false };
        let current = self.replace(later, view);
        self.past.push_back(current);
        true
    }

    /// The view stays as it is, apart from whatever the step has taken from under it.
    fn replace(&mut self, Step { document, viewpoint }: Step, view: &mut ViewState) -> Step {
        self.open_step = None;
        let mut left = Step { document: std::mem::replace(&mut self.document, document), viewpoint: view.viewpoint() };
        if left.document.shown_model() != self.document.shown_model() {
            view.camera = viewpoint.camera;
        }
        if !has_same_nodes(&left.document, &self.document) {
            view.held = viewpoint.held;
        }
        // A change to the plans leads back to the room in which it was made.
        if left.document.rooms.as_ref().map(Rooms::design) != self.document.rooms.as_ref().map(Rooms::design) {
            view.room = viewpoint.room;
            left.viewpoint.room = viewpoint.room;
        }
        left
    }
}

/// Whether a held node is the same thing in both.
fn has_same_nodes(a: &Document, b: &Document) -> bool {
    let has_same_props = a.props.iter().map(|prop| &prop.name).eq(b.props.iter().map(|prop| &prop.name));
    a.shown_model() == b.shown_model() && (a.shown_model().is_some() || has_same_props)
}
