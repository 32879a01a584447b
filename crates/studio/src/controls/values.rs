//! A technique's controls as a user interface lists them.

use scumble_geometry::{GENERATED_TEXTURES, LOOK_UP_TABLES};
use scumble_scene::Entry;
use scumble_shader::{Param, Technique};

use crate::Session;

/// One control. It holds no value, so that it stays the same while it is dragged.
#[derive(Clone, Debug, PartialEq)]
pub struct ControlRow {
    pub name: String,
    pub label: String,
    pub tooltip: String,
    pub kind: ControlKind,
    /// Whether it is a texture that is decoded from sRGB.
    pub is_color: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ControlKind {
    Param(Param),
    /// With the names of the textures to choose from.
    Texture(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ControlState {
    /// Empty for a texture.
    pub components: Vec<f64>,
    /// The whole value, as [`Session::set`] reads it.
    pub text: String,
    /// Whether a reset would change anything.
    pub is_set: bool,
    /// For a shared value, how many of the materials on show it does not reach.
    pub set_apart: usize,
}

impl Session {
    /// A technique's controls: its parameters, then its textures.
    pub fn controls(&self, id: &str) -> Vec<ControlRow> {
        let Some(technique) = self.document().entry(id).ok().and_then(|entry| entry.last_good.as_ref()) else {
            return Vec::new();
        };
        let choices = |default: &str| {
            let generated =
                GENERATED_TEXTURES.into_iter().filter(|name| *name == default || !LOOK_UP_TABLES.contains(name));
            generated.map(str::to_owned).chain(self.document().images.keys().cloned()).collect()
        };
        let params = technique.params.iter().map(|param| ControlRow {
            name: param.name.clone(),
            label: param.label(),
            tooltip: param.tooltip.clone(),
            kind: ControlKind::Param(param.clone()),
            is_color: false,
        });
        let textures = technique.header.slots().map(|slot| ControlRow {
            name: slot.name.clone(),
            label: slot.label(),
            tooltip: slot.tooltip.clone(),
            kind: ControlKind::Texture(choices(&slot.default)),
            is_color: slot.is_color,
        });
        params.chain(textures).collect()
    }

    /// A control's value for one material, or the shared one.
    pub fn control_state(&self, id: &str, name: &str, material: Option<&str>) -> Option<ControlState> {
        let entry = self.document().entry(id).ok()?;
        let technique = entry.last_good.as_ref()?;
        let is_set = entry.tuning.get(name, material) != entry.original_tuning.get(name, material);
        let is_on_show = |apart: &&str| material.is_none() && self.scene().shows_material(apart);
        let set_apart = entry.tuning.set_apart(name).filter(is_on_show).count();
        if let Some(param) = technique.param(name) {
            let components = entry.tuning.value(param, material);
            return Some(ControlState { text: param.format(&components), components, is_set, set_apart });
        }
        let slot = technique.header.slots().find(|slot| slot.name == name)?;
        let text = entry.tuning.texture(slot, material).to_owned();
        Some(ControlState { text, components: Vec::new(), is_set, set_apart })
    }

    /// The materials on show that a technique can be set for, each with whether it has settings of its own.
    pub fn materials_for(&self, id: &str) -> Vec<(String, bool)> {
        let has_materials = |entry: &&Entry| entry.last_good.as_deref().is_none_or(Technique::paints_objects);
        let Some(entry) = self.document().entry(id).ok().filter(has_materials) else { return Vec::new() };
        let has_own = |name: &str| entry.tuning.overrides.contains_key(name);
        self.scene().visible_materials().into_iter().map(|name| (name.to_owned(), has_own(name))).collect()
    }
}
