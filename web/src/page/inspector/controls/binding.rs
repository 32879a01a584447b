//! Joins one control to the document.

use leptos::prelude::*;
use scumble_studio::{ControlRow, ControlState, ImageSlot, Session};

use crate::page::app::App;

#[derive(Clone, Copy)]
pub struct Binding {
    pub app: App,
    id: StoredValue<String>,
    pub field: StoredValue<ControlRow>,
    material: Memo<Option<String>>,
    pub state: Memo<ControlState>,
    /// Why the latest typed value was refused.
    pub problem: RwSignal<Option<String>>,
}

impl Binding {
    pub fn new(app: App, id: StoredValue<String>, material: Memo<Option<String>>, field: ControlRow) -> Self {
        let name = field.name.clone();
        let state = Memo::new(move |_| {
            app.read_look(|session| session.control_state(&id.read_value(), &name, material.get().as_deref()))
                .unwrap_or_default()
        });
        let problem = RwSignal::new(None);
        Effect::watch(move || state.track(), move |_, _, _| problem.set(None), false);
        Self { app, id, field: StoredValue::new(field), material, state, problem }
    }

    fn name(self) -> String {
        self.field.read_value().name.clone()
    }

    pub fn element_id(self) -> String {
        format!("field-{}", self.name())
    }

    /// For a texture.
    pub fn slot(self) -> ImageSlot {
        ImageSlot::Technique { id: self.id.get_value(), name: self.name(), material: self.material.get() }
    }

    pub fn tip_id(self) -> String {
        format!("tip-{}", self.name())
    }

    /// As part of a drag.
    pub fn preview(self, text: &str) {
        self.problem.set(None);
        let material = self.material.get_untracked();
        self.app.act(|session| session.set(&self.id.read_value(), &self.name(), text, material.as_deref()));
    }

    pub fn commit(self, text: &str) {
        self.preview(text);
        self.end_step();
    }

    pub fn end_step(self) {
        self.app.quietly(Session::end_step);
    }

    pub fn reset(self) {
        self.problem.set(None);
        let material = self.material.get_untracked();
        self.app.act_once(|session| session.reset(&self.id.read_value(), &self.name(), material.as_deref()));
    }

    pub fn share(self) {
        self.app.act(|session| session.share(&self.id.read_value(), &self.name()));
    }

    pub fn component(self, index: usize) -> f64 {
        self.state.read().components.get(index).copied().unwrap_or_default()
    }
}
