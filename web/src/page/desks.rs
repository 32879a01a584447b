//! Each open scene's draft, and how far saving it has got.

use std::collections::HashMap;

use js_sys::Uint8Array;
use leptos::prelude::*;
use scumble_studio::scene::{Document, Files};
use scumble_studio::{Error, Studio};

use super::address;
use super::glue::Draft;

#[derive(Clone, Debug, Default, PartialEq)]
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
pub struct Desk {
    pub draft: Draft,
    /// As the draft has them.
    pub files: Files,
    /// The document as it was opened, or was last handed to the draft.
    pub handed_over: Document,
    handed_over_at: f64,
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

impl Desk {
    pub fn new(draft: Draft, files: Files, document: &Document) -> Self {
        let state = if files.is_empty() { Saving::Nothing } else { Saving::Saved };
        Self {
            draft,
            files,
            handed_over: document.clone(),
            handed_over_at: document.time,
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

    /// A link that has only been looked at is not, so a reload does not return to it in place of someone's draft.
    fn is_own(&self) -> bool {
        self.has_work || !self.is_of_link
    }

    pub fn is_behind(&self, studio: &Studio) -> bool {
        let document = studio.document();
        // A running clock is not worth a save, but the moment at which it has stopped is.
        let has_stopped =
            studio.clock.is_paused && !studio.is_settling() && studio.clock.seconds != self.handed_over_at;
        let are_checked = |document: &Document| document.stack.iter().all(|entry| entry.source.is_checked);
        match self.has_work {
            true => {
                has_stopped || *document != self.handed_over || are_checked(document) != are_checked(&self.handed_over)
            }
            false => document.has_work_since(&self.handed_over),
        }
    }

    /// Gives the draft the files that have changed.
    pub fn hand_over(&mut self, studio: &Studio) -> Result<(), Error> {
        (self.handed_over, self.handed_over_at) = (studio.document().clone(), studio.clock.seconds);
        let (began, files) = (js_sys::Date::now(), studio.save()?);
        for (name, bytes) in files.iter().filter(|(name, bytes)| self.files.get(*name) != Some(bytes)) {
            self.draft.put(name, Uint8Array::from(&bytes[..]));
        }
        self.draft.describe(files.keys().cloned().collect(), &studio.document().title, &studio.summary());
        (self.files, self.cost_of_saving) = (files, js_sys::Date::now() - began);
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Desks {
    /// By scene.
    all: StoredValue<HashMap<String, Desk>, LocalStorage>,
    /// The scene on show: the id of a built-in one, the key of a lesson's step, or [`super::opened::OWN_SCENE`].
    pub scene: RwSignal<String>,
    /// That of the scene on show.
    pub state: RwSignal<Saving>,
    /// An embedded page has no drafts.
    pub keeps_work: bool,
}

impl Desks {
    pub fn new(scene: &str, desk: Desk, keeps_work: bool) -> Self {
        let desks = Self {
            all: StoredValue::new_local(HashMap::new()),
            scene: RwSignal::new(String::new()),
            state: RwSignal::default(),
            keeps_work,
        };
        desks.sit_at(scene, Some(desk));
        desks
    }

    /// Moves to a scene's desk, or to a new one in its place.
    pub fn sit_at(self, scene: &str, desk: Option<Desk>) {
        self.all.write_value().extend(desk.map(|desk| (scene.to_owned(), desk)));
        self.scene.set(scene.to_owned());
        self.with_current(|desk| self.keeps_work.then(|| desk.draft.make_current(desk.is_own())));
        self.mark_address();
    }

    pub fn mark_address(self) {
        self.with_current(|desk| {
            (self.keeps_work && desk.is_own()).then(|| address::mark(&self.scene.read_untracked(), &desk.draft.id()))
        });
    }

    pub fn with<T>(self, scene: &str, action: impl FnOnce(&mut Desk) -> T) -> Option<T> {
        let (result, state) = self.all.write_value().get_mut(scene).map(|desk| (action(desk), desk.state.clone()))?;
        if *self.scene.read_untracked() == scene {
            self.state.maybe_update(|shown| std::mem::replace(shown, state.clone()) != state);
        }
        Some(result)
    }

    pub fn with_current<T>(self, action: impl FnOnce(&mut Desk) -> T) -> Option<T> {
        self.with(&self.scene.get_untracked(), action)
    }

    /// Forgets some of the desks that hold no work, so that their scenes are opened afresh.
    pub fn clear_untouched(self, is_chosen: impl Fn(&str) -> bool) {
        self.all.write_value().retain(|scene, desk| desk.state != Saving::Nothing || !is_chosen(scene));
    }

    /// Forgets the desks whose drafts are of some scenes, whatever they hold.
    pub fn clear(self, is_chosen: impl Fn(&str) -> bool) {
        self.all.write_value().retain(|_, desk| !is_chosen(&desk.draft.scene()));
    }

    pub fn are_saving(self) -> bool {
        self.all.read_value().values().any(|desk| desk.saves_under_way > 0)
    }

    pub fn part(self) {
        self.all.read_value().values().for_each(|desk| desk.draft.part());
    }

    pub fn has_unsaved_work(self) -> bool {
        self.all.read_value().values().any(|desk| matches!(desk.state, Saving::Failed(_)))
    }
}
