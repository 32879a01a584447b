//! What people ask for, turned into commands.

use std::sync::Arc;

use scumble_geometry::{GENERATED_TEXTURES, Image, ReadFile, import_model};
use scumble_scene::{Command, Entry, Setting, Source, stage_with_model};
use scumble_shader::Hook;

use crate::panel::is_screen;
use crate::{Error, Studio, catalogue};

impl Studio {
    /// Appends a technique, switched on. Returns its id, which is numbered if `id` is taken.
    pub fn add(&mut self, id: &str, text: &str) -> Result<String, Error> {
        self.insert(Entry::new(id, Source::new(text)), usize::MAX)
    }

    /// Appends a file or, if the stack has its id, gives that technique the file's text and switches it on.
    pub fn open_technique(&mut self, id: &str, text: &str) -> Result<String, Error> {
        if self.document().entry(id).is_err() {
            return self.add(id, text);
        }
        self.end_step();
        self.apply(Command::Enable { id: id.to_owned(), is_enabled: true })?;
        self.edit(id, text)?;
        self.end_step();
        Ok(id.to_owned())
    }

    /// Appends a built-in technique. One that the scene opened with comes with the scene's tuning.
    pub fn add_built_in(&mut self, id: &str) -> Result<String, Error> {
        let text = catalogue::technique(id)?;
        match self.opening.entry(id).ok().filter(|entry| &*entry.source.text == text) {
            Some(entry) => self.insert(Entry { is_enabled: true, ..entry.clone() }, usize::MAX),
            None => self.add(id, text),
        }
    }

    pub fn add_starter(&mut self, hook: Hook) -> Result<String, Error> {
        self.add(&format!("my_{}", hook.name()), catalogue::starter(hook))
    }

    pub fn duplicate(&mut self, id: &str) -> Result<String, Error> {
        let index = self.document().index_of(id)?;
        self.insert(self.document().stack[index].clone(), index + 1)
    }

    fn insert(&mut self, entry: Entry, index: usize) -> Result<String, Error> {
        let id = self.document().unused_id(&entry.id);
        self.apply(Command::Insert { entry: Entry { id: id.clone(), ..entry }, index })?;
        Ok(id)
    }

    /// Moves a technique up or down past those of its own kind: screen passes always run after the rest.
    pub fn shift(&mut self, id: &str, places: isize) -> Result<(), Error> {
        let (stack, from) = (&self.document().stack, self.document().index_of(id)?);
        let peers: Vec<usize> =
            (0..stack.len()).filter(|&index| is_screen(&stack[index]) == is_screen(&stack[from])).collect();
        let place = peers.partition_point(|&index| index < from).saturating_add_signed(places).min(peers.len() - 1);
        self.apply(Command::Move { id: id.to_owned(), index: peers[place] })
    }

    /// Switches on just these techniques of the stack.
    pub fn enable_only(&mut self, ids: &[&str]) -> Result<(), Error> {
        for id in ids {
            self.document().index_of(id)?;
        }
        let all: Vec<String> = self.document().stack.iter().map(|entry| entry.id.clone()).collect();
        all.into_iter().try_for_each(|id| self.apply(Command::Enable { is_enabled: ids.contains(&id.as_str()), id }))
    }

    /// Replaces a technique's text. Broken text is kept, and the last good version runs on.
    pub fn edit(&mut self, id: &str, text: &str) -> Result<(), Error> {
        if &*self.document().entry(id)?.source.text == text {
            return Ok(());
        }
        self.apply(Command::Edit { id: id.to_owned(), source: Source::new(text) })
    }

    /// Returns a technique to the text that it started with, as an undo step of its own.
    pub fn restore_text(&mut self, id: &str) -> Result<(), Error> {
        let source = self.document().entry(id)?.original.clone();
        self.end_step();
        self.apply(Command::Edit { id: id.to_owned(), source })?;
        self.end_step();
        Ok(())
    }

    /// Sets a parameter or texture from text, for one material or for all.
    pub fn set(&mut self, id: &str, name: &str, text: &str, material: Option<&str>) -> Result<(), Error> {
        let images: Vec<&str> = self.document().images.keys().map(String::as_str).collect();
        let setting = self.document().entry(id)?.parse_setting(name, text, &images).map_err(Error::BadValue)?;
        self.put(id, name, Some(setting), material)
    }

    /// Returns a parameter or texture to how the scene had it, which is usually its default.
    pub fn reset(&mut self, id: &str, name: &str, material: Option<&str>) -> Result<(), Error> {
        let original = self.document().entry(id)?.original_tuning.get(name, material).cloned();
        self.put(id, name, original, material)
    }

    fn put(&mut self, id: &str, name: &str, setting: Option<Setting>, material: Option<&str>) -> Result<(), Error> {
        self.apply(Command::Set {
            id: id.to_owned(),
            material: material.map(str::to_owned),
            name: name.to_owned(),
            setting,
        })
    }

    /// Puts a PNG or JPEG in a texture slot.
    pub fn set_image(&mut self, id: &str, slot: &str, file_name: &str, bytes: &[u8]) -> Result<(), Error> {
        let entry = self.document().entry(id)?;
        let slots =
            entry.last_good.iter().flat_map(|technique| &technique.header.textures).map(|slot| slot.name.as_str());
        if !slots.clone().any(|known| known == slot) {
            return Err(Error::unknown("texture slot", slot, slots));
        }
        let image = Image::decode(bytes).map_err(|cause| Error::Image { name: file_name.to_owned(), cause })?;
        // A file must not take a generated texture's name, which other slots may be using.
        let name =
            if GENERATED_TEXTURES.contains(&file_name) { format!("./{file_name}") } else { file_name.to_owned() };
        self.apply(Command::AddImage { name: name.clone(), image: Arc::new(image) })?;
        self.put(id, slot, Some(Setting::Texture(name)), None)
    }

    /// Lets a shared value reach the materials that had one of their own.
    pub fn share(&mut self, id: &str, name: &str) -> Result<(), Error> {
        self.apply(Command::Share { id: id.to_owned(), name: name.to_owned() })
    }

    /// Shows a glTF model in place of the props, and returns any warnings. A bad file changes nothing.
    pub fn show_model(&mut self, name: &str, bytes: &[u8], read_file: ReadFile) -> Result<Vec<String>, Error> {
        let mut model =
            import_model(bytes, read_file).map_err(|cause| Error::Model { name: name.to_owned(), cause })?;
        let warnings = std::mem::take(&mut model.warnings);
        let stage = stage_with_model(&self.document().scenery, name, model);
        self.apply(Command::ShowModel(Some(Arc::new(stage))))?;
        Ok(warnings)
    }

    /// Returns the camera and the sun to where the stage opened.
    pub fn reset_view(&mut self) -> Result<(), Error> {
        let stage = self.document().stage().clone();
        self.apply(Command::Look(stage.camera))?;
        self.apply(Command::Light(stage.sun))
    }
}
