//! Each open scene's draft, and how far saving it has got.

use std::collections::HashMap;

use js_sys::Uint8Array;
use leptos::prelude::*;
use scumble_studio::scene::{Document, Files, Viewpoint};
use scumble_studio::{Error, Session, Studio};

use crate::page::browser::address;
use crate::page::browser::glue::Draft;

/// Stands for the scene of any project that did not begin as a built-in one.
pub const OWN_SCENE: &str = "project";

#[derive(Clone, Default, PartialEq)]
pub enum Saving {
    /// There is no work to keep.
    #[default]
    Nothing,
    Behind,
    Saved,
    /// With the reason, as a sentence.
    Failed(String),
}

/// One open scene's draft.
pub struct OpenDraft {
    pub draft: Draft,
    /// As the draft has them.
    pub files: Files,
    /// The document as it was opened, or was last handed to the draft.
    pub handed_over: Document,
    handed_over_at: f64,
    handed_over_view: Viewpoint,
    /// Its session, with its undo history, while another scene is on show.
    pub parked: Option<Session>,
    /// The same document, once storing it has worked or failed.
    pub settled: Document,
    /// Until there is work, looking around saves nothing.
    pub has_work: bool,
    pub is_of_link: bool,
    pub saves_under_way: usize,
    pub began_saving: f64,
    pub last_changed: f64,
    /// When it was last level with the document.
    pub caught_up: f64,
    /// How long it last took to write the files, in milliseconds.
    pub cost_of_saving: f64,
    pub state: Saving,
}

impl OpenDraft {
    pub fn new(draft: Draft, files: Files, document: &Document) -> Self {
        let state = if files.is_empty() { Saving::Nothing } else { Saving::Saved };
        Self {
            draft,
            files,
            handed_over: document.clone(),
            handed_over_at: document.time,
            handed_over_view: document.opens_at,
            parked: None,
            settled: document.clone(),
            has_work: false,
            is_of_link: false,
            saves_under_way: 0,
            began_saving: 0.0,
            last_changed: 0.0,
            caught_up: 0.0,
            cost_of_saving: 0.0,
            state,
        }
    }

    /// A link that has only been looked at is nobody's own, so a reload does not return to it in place of a draft.
    fn is_own(&self) -> bool {
        self.has_work || !self.is_of_link
    }

    pub fn is_behind(&self, session: &Session) -> bool {
        let document = session.document();
        if !self.has_work {
            // Stirring and setting things off start no draft, but one that is stored must keep up with them.
            let was_played_with =
                document.strokes != self.handed_over.strokes || document.triggers != self.handed_over.triggers;
            return was_played_with && self.state != Saving::Nothing || document.has_work_since(&self.handed_over);
        }
        // A running clock is not worth a save, but the moment at which it has stopped is.
        let has_stopped = session.clock.is_paused && !session.is_settling();
        let are_checked = |document: &Document| document.stack.iter().all(|entry| entry.source.is_checked);
        has_stopped && session.clock.seconds != self.handed_over_at
            || session.view().viewpoint() != self.handed_over_view
            || *document != self.handed_over
            || are_checked(document) != are_checked(&self.handed_over)
    }

    /// Gives the draft the files that have changed.
    pub fn hand_over(&mut self, studio: &Studio) -> Result<(), Error> {
        self.handed_over = studio.session.document().clone();
        self.handed_over_at = studio.session.clock.seconds;
        self.handed_over_view = studio.session.view().viewpoint();
        let began = js_sys::Date::now();
        let files = studio.session.save()?;
        for (name, bytes) in files.iter().filter(|(name, bytes)| self.files.get(*name) != Some(bytes)) {
            self.draft.put(name, Uint8Array::from(&bytes[..]));
        }
        self.draft.describe(files.keys().cloned().collect(), &studio.session.document().title, &studio.summary());
        self.files = files;
        self.cost_of_saving = js_sys::Date::now() - began;
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
pub struct OpenDrafts {
    /// By scene.
    all: StoredValue<HashMap<String, OpenDraft>, LocalStorage>,
    /// By scene, the one that a link last took the place of. Back returns to it with its undo history.
    displaced: StoredValue<HashMap<String, OpenDraft>, LocalStorage>,
    /// The scene on show: the id of a built-in one, the key of a lesson's step, or [`OWN_SCENE`].
    pub scene: RwSignal<String>,
    /// How far saving the scene on show has got.
    pub state: RwSignal<Saving>,
    /// An embedded page has no drafts.
    pub keeps_work: bool,
}

impl OpenDrafts {
    pub fn new(scene: &str, open_draft: OpenDraft, keeps_work: bool) -> Self {
        let drafts = Self { keeps_work, ..Self::default() };
        drafts.switch_to(scene, Some(open_draft));
        drafts
    }

    /// Moves to a scene's open draft, or to a new one in its place.
    pub fn switch_to(self, scene: &str, open_draft: Option<OpenDraft>) {
        if let Some(open_draft) = open_draft {
            let is_of_link = open_draft.is_of_link;
            let mut displaced = self.displaced.write_value();
            displaced.retain(|_, other| other.draft.id() != open_draft.draft.id());
            let before = self.all.write_value().insert(scene.to_owned(), open_draft);
            if let Some(before) = before.filter(|before| is_of_link && before.is_own()) {
                displaced.insert(scene.to_owned(), before);
            }
        }
        self.scene.set(scene.to_owned());
        self.with_current(|open_draft| self.keeps_work.then(|| open_draft.draft.make_current(open_draft.is_own())));
        self.mark_address();
    }

    /// Takes back a draft that a link has displaced.
    pub fn take_displaced(self, draft_id: &str) -> Option<OpenDraft> {
        let mut displaced = self.displaced.write_value();
        let (_, open_draft) = displaced.extract_if(|_, open_draft| open_draft.draft.id() == draft_id).next()?;
        Some(open_draft)
    }

    pub fn mark_address(self) {
        self.with_current(|open_draft| {
            (self.keeps_work && open_draft.is_own())
                .then(|| address::mark(&self.scene.read_untracked(), &open_draft.draft.id()))
        });
    }

    pub fn with<T>(self, scene: &str, action: impl FnOnce(&mut OpenDraft) -> T) -> Option<T> {
        let (result, state) =
            self.all.write_value().get_mut(scene).map(|open_draft| (action(open_draft), open_draft.state.clone()))?;
        if *self.scene.read_untracked() == scene {
            self.state.maybe_update(|shown| std::mem::replace(shown, state.clone()) != state);
        }
        Some(result)
    }

    pub fn with_current<T>(self, action: impl FnOnce(&mut OpenDraft) -> T) -> Option<T> {
        self.with(&self.scene.get_untracked(), action)
    }

    /// Forgets some of the open drafts that hold no work, so that their scenes are opened afresh.
    pub fn clear_untouched(self, is_chosen: impl Fn(&str) -> bool) {
        self.all.write_value().retain(|scene, open_draft| open_draft.state != Saving::Nothing || !is_chosen(scene));
    }

    /// Forgets the open drafts whose drafts are of some scenes, whatever they hold.
    pub fn clear(self, is_chosen: impl Fn(&str) -> bool) {
        for drafts in [self.all, self.displaced] {
            drafts.write_value().retain(|_, open_draft| !is_chosen(&open_draft.draft.scene()));
        }
    }

    pub fn are_saving(self) -> bool {
        self.all.read_value().values().any(|open_draft| open_draft.saves_under_way > 0)
    }

    pub fn part(self) {
        for drafts in [self.all, self.displaced] {
            drafts.read_value().values().for_each(|open_draft| open_draft.draft.part());
        }
    }

    pub fn has_unsaved_work(self) -> bool {
        self.all.read_value().values().any(|open_draft| matches!(open_draft.state, Saving::Failed(_)))
    }
}
