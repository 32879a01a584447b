//! What people ask for, turned into commands.

use std::sync::Arc;

use scumble_geometry::GENERATED_TEXTURES;
use scumble_scene::{Camera, Command, Entry, Preset, Setting, Source, Sun};
use scumble_shader::Hook;
use scumble_shader::assist::with_defaults;

use super::looks::with_old_defaults;
use crate::{Error, Result, Session, catalogue};

impl Session {
    /// Appends a technique, switched on. Returns its id, which is numbered if `id` is taken.
    pub fn add(&mut self, id: &str, text: &str) -> Result<String> {
        self.insert(Entry::new(id, Source::new(text)), usize::MAX)
    }

    /// Appends a file or, if the stack has its id, gives that technique the file's text and switches it on.
    pub fn open_technique(&mut self, id: &str, source: Source) -> Result<String> {
        let id = id.to_owned();
        if self.document().entry(&id).is_err() {
            return self.insert(Entry::new(&id, source), usize::MAX);
        }
        self.apply(Command::Batch(vec![
            Command::Enable { id: id.clone(), is_enabled: true },
            Command::Edit { id: id.clone(), source },
        ]))?;
        Ok(id)
    }

    /// Appends a built-in technique. One that the scene opened with comes with the scene's tuning.
    pub fn add_built_in(&mut self, id: &str) -> Result<String> {
        self.insert(self.built_in_entry(id)?, usize::MAX)
    }

    pub(crate) fn built_in_entry(&self, id: &str) -> Result<Entry> {
        let text = catalogue::technique(id)?;
        Ok(match self.opening.entry(id).ok().filter(|entry| &*entry.source.text == text) {
            Some(entry) => Entry { is_enabled: true, ..entry.clone() },
            None => Entry::new(id, Source::new(text)),
        })
    }

    pub fn add_starter(&mut self, hook: Hook) -> Result<String> {
        self.add(&format!("my_{}", hook.name()), catalogue::starter(hook))
    }

    pub fn duplicate(&mut self, id: &str) -> Result<String> {
        let index = self.document().index_of(id)?;
        self.insert(self.document().stack[index].clone(), index + 1)
    }

    fn insert(&mut self, entry: Entry, index: usize) -> Result<String> {
        let id = self.document().unused_id(&entry.id);
        self.apply(Command::Insert { entry: Entry { id: id.clone(), ..entry }, index })?;
        Ok(id)
    }

    /// Moves a technique up or down past those of its own kind: screen passes always run after the rest.
    pub fn shift(&mut self, id: &str, places: isize) -> Result {
        let stack = &self.document().stack;
        let from = self.document().index_of(id)?;
        let peers: Vec<usize> =
            (0..stack.len()).filter(|&index| is_screen(&stack[index]) == is_screen(&stack[from])).collect();
        let place = peers.partition_point(|&index| index < from).saturating_add_signed(places).min(peers.len() - 1);
        self.apply(Command::Move { id: id.to_owned(), index: peers[place] })
    }

    /// Switches on just these techniques of the stack.
    pub fn enable_only(&mut self, ids: &[&str]) -> Result {
        for id in ids {
            self.document().index_of(id)?;
        }
        let all: Vec<String> = self.document().stack.iter().map(|entry| entry.id.clone()).collect();
        all.into_iter().try_for_each(|id| self.apply(Command::Enable { is_enabled: ids.contains(&id.as_str()), id }))
    }

    /// Replaces a technique's text. Broken text is kept, and the last good version runs on.
    pub fn edit(&mut self, id: &str, text: &str) -> Result {
        if &*self.document().entry(id)?.source.text == text {
            return Ok(());
        }
        self.apply(Command::Edit { id: id.to_owned(), source: Source::new(text) })
    }

    /// The same without checking the text. Until [`Session::learn`] brings its verdict, nothing else changes.
    pub fn type_in(&mut self, id: &str, text: &str) -> Result {
        let source = &self.document().entry(id)?.source;
        if &*source.text == text {
            return Ok(());
        }
        let source = Source { text: text.into(), is_checked: false, ..source.clone() };
        self.apply(Command::Edit { id: id.to_owned(), source })
    }

    /// A text that is waiting to be checked.
    pub fn unchecked(&self) -> Option<Arc<str>> {
        self.document().stack.iter().find(|entry| !entry.source.is_checked).map(|entry| entry.source.text.clone())
    }

    pub fn learn(&mut self, checked: &Source) {
        self.unseen(|session| session.change(true, |history, _| history.learn(checked)));
    }

    /// A technique's text with its shared values as its defaults, unless that would change nothing.
    pub fn text_with_values(&self, id: &str) -> Option<String> {
        let entry = self.document().entry(id).ok()?;
        let technique = entry.source.technique()?;
        let params = technique.params.iter().map(|param| (param, entry.tuning.value(param, None)));
        let params = params.filter(|(param, value)| *value != param.default);
        let slots = technique.header.textures.iter().map(|slot| (slot, entry.tuning.texture(slot, None)));
        let slots = slots.filter(|(slot, texture)| *texture != slot.default && GENERATED_TEXTURES.contains(texture));
        let values = params.map(|(param, value)| (param.name.as_str(), param.format(&value)));
        let values: Vec<_> =
            values.chain(slots.map(|(slot, texture)| (slot.name.as_str(), texture.to_owned()))).collect();
        (!values.is_empty()).then(|| with_defaults(technique, &values))
    }

    /// Takes that text, and lets the controls follow its defaults again. It is one undo step.
    pub fn adopt_defaults(&mut self, id: &str, source: Source) -> Result {
        let entry = self.document().entry(id)?;
        let id = id.to_owned();
        let technique = source.checked.clone().map_err(|found| Error::BadValue(found.message))?;
        let mut shared = entry.tuning.shared.clone();
        shared.retain(|name, _| {
            let slot = technique.header.textures.iter().find(|slot| slot.name == *name);
            let is_default = technique.param(name).map(|param| entry.tuning.value(param, None) == param.default);
            !is_default.or(slot.map(|slot| entry.tuning.texture(slot, None) == slot.default)).unwrap_or(false)
        });
        // A preset that relied on an old default is given it as a value.
        let keep_look = |preset: &Preset| with_old_defaults(preset.clone(), entry, Some(&technique));
        let presets = Command::SetPresets(self.document().presets.iter().map(keep_look).collect());
        let edit = Command::Edit { id: id.clone(), source };
        self.apply(Command::Batch(vec![edit, Command::Tune { id, shared }, presets]))
    }

    /// Returns a technique to the text that it started with, or updates an outdated one, as an undo step of its own.
    pub fn restore_text(&mut self, id: &str) -> Result {
        let entry = self.document().entry(id)?;
        let update = catalogue::successor_of(&entry.source.text).map(|text| Source::among([&entry.original], text));
        let source = update.unwrap_or_else(|| entry.original.clone());
        self.end_step();
        self.apply(Command::Edit { id: id.to_owned(), source }).map(|()| self.end_step())
    }

    /// Sets a parameter or texture from text, for one material or for all.
    pub fn set(&mut self, id: &str, name: &str, text: &str, material: Option<&str>) -> Result {
        let images: Vec<&str> = self.document().images.keys().map(String::as_str).collect();
        let setting = self.document().entry(id)?.parse_setting(name, text, &images).map_err(Error::BadValue)?;
        self.put(id, name, Some(setting), material)
    }

    /// Returns a parameter or texture to how the scene had it, which is usually its default.
    pub fn reset(&mut self, id: &str, name: &str, material: Option<&str>) -> Result {
        let original = self.document().entry(id)?.original_tuning.get(name, material).cloned();
        self.put(id, name, original, material)
    }

    fn put(&mut self, id: &str, name: &str, setting: Option<Setting>, material: Option<&str>) -> Result {
        let material = material.map(str::to_owned);
        self.apply(Command::SetValue { id: id.to_owned(), material, name: name.to_owned(), setting })
    }

    /// Lets a shared value reach the materials that had one of their own.
    pub fn share(&mut self, id: &str, name: &str) -> Result {
        self.apply(Command::Share { id: id.to_owned(), name: name.to_owned() })
    }

    /// Returns the camera and the sun to where the scene opened.
    pub fn reset_view(&mut self) -> Result {
        let (camera, sun) = self.opening_view();
        self.look(camera);
        self.apply(Command::Light(sun))
    }

    /// What [`Session::reset_view`] returns to. The sun keeps its colours, and while a preset is shown, its place.
    pub fn opening_view(&self) -> (Camera, Sun) {
        let document = self.document();
        let (camera, sun) = document
            .shown_model()
            .map_or((self.opening.opens_at.camera, self.opening.sun), |model| (model.camera, model.sun));
        let is_preset = document.presets.iter().any(|preset| preset.sun == Some(document.sun));
        let Sun { azimuth, elevation, .. } = if is_preset { document.sun } else { sun };
        (camera, Sun { azimuth, elevation, ..document.sun })
    }
}

pub(crate) fn is_screen(entry: &Entry) -> bool {
    entry.last_good.as_ref().is_some_and(|technique| technique.hooks == [Hook::Screen])
}
