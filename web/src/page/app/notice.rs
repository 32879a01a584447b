//! The one notice over the picture, and when it goes.

use leptos::prelude::*;
use scumble_studio::Session;
use scumble_studio::scene::Document;

use super::App;
use crate::page::wording::sentence;

#[derive(Clone, PartialEq)]
pub struct Notice {
    /// Code in it is between backticks.
    pub text: String,
    pub kind: NoticeKind,
    /// The document's warnings that it tells of. It follows them as they are mended.
    faults: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NoticeKind {
    /// Says what went wrong, until the work is next changed.
    Warning,
    /// Says why the picture is paused, until it plays.
    Paused,
    /// Says what was just done and offers to undo it, until the next thing is done.
    Undoable,
    Progress,
    /// Something worth knowing, which stays until it is dismissed.
    Plain,
    /// The same, until the next thing is done.
    Passing,
    /// Says that a draft is open and offers to start afresh, until the next thing is done.
    Resumed,
    /// Says that a model is on show alone and offers to add it to the scene, until the next thing is done.
    Showing,
    /// A warning that a model lacks files, which offers to look in a folder.
    Incomplete,
}

impl Notice {
    pub fn new(kind: NoticeKind, text: impl Into<String>) -> Self {
        Self { text: text.into(), kind, faults: Vec::new() }
    }

    /// Of all that is wrong with a document, if anything is.
    pub fn of_faults(document: &Document) -> Option<Self> {
        let lacks_files = document.models().any(|(_, model)| model.lacks_files());
        let kind = if lacks_files { NoticeKind::Incomplete } else { NoticeKind::Warning };
        Self::telling(kind, document.warnings().collect())
    }

    /// The same, with what has been found out since the document was opened.
    pub fn of_session(session: &Session) -> Option<Self> {
        let kind = Self::of_faults(session.document()).map_or(NoticeKind::Warning, |notice| notice.kind);
        Self::telling(kind, session.project_warnings().collect())
    }

    /// Makes it last as long as those of a document's warnings that it mentions.
    pub fn tied_to(self, document: &Document) -> Self {
        let is_mentioned = |fault: &String| fault.split_once(": ").is_some_and(|(_, cause)| self.text.contains(cause));
        Self { faults: document.warnings().filter(is_mentioned).collect(), ..self }
    }

    fn telling(kind: NoticeKind, faults: Vec<String>) -> Option<Self> {
        // Any other start is a name, which keeps its case.
        let text =
            if faults.first()?.starts_with("the ") { sentence(&faults.join("; ")) } else { faults.join("; ") + "." };
        Some(Self { text, kind, faults })
    }

    pub fn is_warning(&self) -> bool {
        matches!(self.kind, NoticeKind::Warning | NoticeKind::Paused | NoticeKind::Incomplete)
    }

    /// Whether it goes when anything is done. Undo would then no longer take back the thing that it names.
    pub fn is_passing(&self) -> bool {
        matches!(self.kind, NoticeKind::Undoable | NoticeKind::Passing | NoticeKind::Resumed | NoticeKind::Showing)
    }

    /// Whether it goes when the work changes.
    pub fn is_of_an_attempt(&self) -> bool {
        matches!(self.kind, NoticeKind::Warning | NoticeKind::Incomplete) && self.faults.is_empty()
    }
}

/// Takes a notice away, or shortens it, as its causes go.
pub fn follow_causes(app: App) {
    Effect::new(move || {
        let Some(Notice { kind, faults, .. }) = app.notice.get() else { return };
        if kind == NoticeKind::Paused && !app.read(|session| session.clock.is_paused) {
            app.notice.set(None);
        } else if !faults.is_empty() {
            let present: Vec<String> = app.read(|session| session.project_warnings().collect());
            // A model's name changes when it becomes a prop.
            let cause = |fault: &str| fault.split_once(": ").map_or(fault, |(_, cause)| cause).to_owned();
            let is_present = |fault: &&String| present.iter().any(|other| cause(other) == cause(fault));
            let left: Vec<String> = faults.iter().filter(is_present).cloned().collect();
            if left != faults {
                app.notice.set(Notice::telling(kind, left));
            }
        }
    });
}
