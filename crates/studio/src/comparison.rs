//! Two looks at once behind a wipe, and the stack built up a technique at a time. Neither changes the document.

use scumble_render::{Gpu, Renderer};
use scumble_scene::Document;

use crate::Studio;
use crate::builds::Builds;

/// What the left of the wipe shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Against {
    /// A technique switched the other way, which is usually off.
    Off(String),
    /// A technique with the code that it began with.
    Original(String),
    Pinned,
}

/// The other side has a renderer of its own, because its fields may differ too.
pub(crate) struct Comparison {
    pub against: Against,
    pub wipe: f32,
    pub renderer: Renderer,
    pub builds: Builds,
}

impl Comparison {
    pub fn new(gpu: &Gpu, against: Against, wipe: f32) -> Self {
        Self { against, wipe, renderer: Renderer::new(gpu.with_own_count()), builds: Builds::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildUp {
    pub shown: usize,
    pub total: usize,
    /// The id of the last that is shown.
    pub newest: Option<String>,
}

impl Studio {
    pub fn compare(&mut self, against: Option<Against>) {
        self.comparison = against.map(|against| match self.comparison.take() {
            Some(other) => Comparison { against, ..other },
            None => Comparison::new(self.gpu(), against, 0.5),
        });
        self.layers = None;
        self.touch();
    }

    /// What is being compared with, and where the wipe is, from 0 at the left to 1.
    pub fn comparing(&self) -> Option<(Against, f32)> {
        self.comparison.as_ref().filter(|_| self.compared().is_some()).map(|other| (other.against.clone(), other.wipe))
    }

    pub fn move_wipe(&mut self, share: f32) {
        self.comparison.iter_mut().for_each(|other| other.wipe = share.clamp(0.0, 1.0));
        self.touch();
    }

    /// Keeps the present look for [`Against::Pinned`].
    pub fn pin(&mut self) {
        self.pinned = Some(self.document().clone());
        self.touch();
    }

    pub fn has_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    /// The other side, unless its technique has left the stack. It shares what is on show, the camera and the strokes.
    pub(crate) fn compared(&self) -> Option<Document> {
        let against = &self.comparison.as_ref()?.against;
        let mut other = self.document().clone();
        match against {
            Against::Off(id) => other.stack.iter_mut().find(|entry| entry.id == *id)?.is_enabled ^= true,
            Against::Original(id) => {
                let entry = other.stack.iter_mut().find(|entry| entry.id == *id)?;
                entry.set_source(entry.original.clone());
            }
            Against::Pinned => {
                let Document { stack, images, sun, repaints, .. } = self.pinned.clone()?;
                other = Document { stack, images, sun, repaints, ..other };
            }
        }
        Some(other)
    }

    /// Shows only the first few of the techniques that are on, or with `None` all of them again.
    pub fn build_up(&mut self, shown: Option<usize>) {
        self.compare(None);
        self.probe(None);
        self.layers = shown;
    }

    pub fn building_up(&self) -> Option<BuildUp> {
        let enabled: Vec<&String> =
            self.document().stack.iter().filter(|entry| entry.is_enabled).map(|entry| &entry.id).collect();
        let shown = self.layers?.min(enabled.len());
        Some(BuildUp { shown, total: enabled.len(), newest: enabled[..shown].last().map(|id| (*id).clone()) })
    }
}
