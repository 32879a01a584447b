//! Two looks at once behind a wipe, and the stack shown one technique at a time. Neither changes the document.

use scumble_render::Difference;
use scumble_scene::{Document, Source};

use crate::{Studio, Viewport};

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

/// The other side has a viewport of its own, because its fields may differ too.
pub(crate) struct Comparison {
    pub against: Against,
    pub wipe: f32,
    pub viewport: Viewport,
    /// Whether the two are shown by their difference, in place of the wipe.
    pub shows_difference: bool,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneByOne {
    pub shown: usize,
    pub total: usize,
    /// The id of the last that is shown.
    pub newest: Option<String>,
}

impl Studio {
    pub fn compare(&mut self, against: Option<Against>) {
        self.comparison = against.map(|against| {
            let kept = self.comparison.take().map(|other| (other.wipe, other.viewport));
            let (wipe, viewport) = kept.unwrap_or_else(|| (0.5, Viewport::new(self.gpu())));
            Comparison { against, wipe, viewport, shows_difference: false, difference: None }
        });
        self.session.layers = None;
        self.session.touch();
    }

    /// What is being compared with, and where the wipe is, from 0 at the left to 1.
    pub fn comparing(&self) -> Option<(Against, f32)> {
        self.comparison.as_ref().filter(|_| self.compared().is_some()).map(|other| (other.against.clone(), other.wipe))
    }

    pub fn move_wipe(&mut self, share: f32) {
        self.comparison.iter_mut().for_each(|other| other.wipe = share.clamp(0.0, 1.0));
        self.session.touch();
    }

    /// Marks the pixels in which the two sides differ, until the next comparison.
    pub fn show_difference(&mut self) {
        self.comparison.iter_mut().for_each(|other| other.shows_difference = true);
        self.session.touch();
    }

    pub fn shows_difference(&self) -> bool {
        self.comparing().is_some() && self.comparison.as_ref().is_some_and(|other| other.shows_difference)
    }

    /// Gives [`Against::Target`] a technique's id and the code that it should come to match.
    pub fn aim_at(&mut self, target: Option<(String, Source)>) {
        self.target = target;
        self.session.touch();
    }

    /// Keeps the present look for [`Against::Pinned`].
    pub fn pin(&mut self) {
        self.pinned = Some(self.session.document().clone());
        self.session.touch();
    }

    pub fn has_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    /// The other side, unless its technique has left the stack. It shares what is on show, the camera and the strokes.
    pub(crate) fn compared(&self) -> Option<Document> {
        let against = &self.comparison.as_ref()?.against;
        let mut other = self.session.document().clone();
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
    pub fn show_one_by_one(&mut self, shown: Option<usize>) {
        self.compare(None);
        self.session.probe(None);
        self.session.layers = shown;
    }

    pub fn one_by_one(&self) -> Option<OneByOne> {
        let enabled: Vec<&String> = self.session.enabled().map(|entry| &entry.id).collect();
        let shown = self.session.layers?.min(enabled.len());
        Some(OneByOne { shown, total: enabled.len(), newest: enabled[..shown].last().map(|id| (*id).clone()) })
    }
}
