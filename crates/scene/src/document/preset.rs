//! A named look: which techniques are on, their shared values, and the sun.

use crate::{Document, Settings, Sun};

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub name: String,
    pub summary: String,
    pub sun: Option<Sun>,
    /// The techniques that are on, by id.
    pub stack: Vec<(String, Settings)>,
}

impl Preset {
    /// How a document looks now.
    pub fn of(name: &str, document: &Document) -> Self {
        let enabled = document.stack.iter().filter(|entry| entry.is_enabled);
        let stack = enabled.map(|entry| (entry.id.clone(), entry.tuning.shared.clone())).collect();
        Self { name: name.to_owned(), summary: String::new(), sun: Some(document.sun), stack }
    }

    /// Whether applying it would change nothing.
    pub fn is_shown_by(&self, document: &Document) -> bool {
        let now = Self::of("", document).stack;
        self.sun.is_none_or(|sun| sun == document.sun)
            && now.len() == self.stack.len()
            && now.iter().all(|entry| self.stack.contains(entry))
    }
}
