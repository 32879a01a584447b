//! Two looks at once behind a wipe, and the stack built up a technique at a time. Neither changes the document.

use scumble_render::{Difference, Gpu, Renderer};
use scumble_scene::{Document, Source};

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
    /// A technique with the code that [`Studio::aim_at`] was given.
    Target,
}

/// The other side has a renderer of its own, because its fields may differ too.
pub(crate) struct Comparison {
    pub against: Against,
    pub wipe: f32,
    pub renderer: Renderer,
    pub builds: Builds,
    /// Whether the two are shown by their difference, in place of the wipe.
    pub shows_difference: bool,
    pub difference: Option<Difference>,
}

impl Comparison {
    pub fn new(gpu: &Gpu, against: Against, wipe: f32) -> Self {
        let (renderer, builds) = (Renderer::new(gpu.with_own_count()), Builds::default());
        Self { against, wipe, renderer, builds, shows_difference: false, difference: None }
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
            Some(other) => Comparison { against, shows_difference: false, ..other },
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

    /// Marks the pixels in which the two sides differ, until the next comparison.
    pub fn show_difference(&mut self) {
        self.comparison.iter_mut().for_each(|other| other.shows_difference = true);
        self.touch();
    }

    pub fn shows_difference(&self) -> bool {
        self.comparing().is_some() && self.comparison.as_ref().is_some_and(|other| other.shows_difference)
    }

    /// Gives [`Against::Target`] a technique's id and the code that it should come to match.
    pub fn aim_at(&mut self, target: Option<(String, Source)>) {
        self.target = target;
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
            Against::Target => {
                let (id, source) = self.target.as_ref()?;
                other.stack.iter_mut().find(|entry| entry.id == *id)?.set_source(source.clone());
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
