//! The stack and a technique's controls as a user interface lists them.

use scumble_geometry::{GENERATED_TEXTURES, LOOK_UP_TABLES};
use scumble_scene::Entry;
use scumble_shader::{Diagnostic, Hook, Param, Technique, nearest};

use crate::{Studio, catalogue};

/// One line of the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: String,
    /// Numbered where several are the same.
    pub title: String,
    pub summary: String,
    pub credit: Option<String>,
    pub is_enabled: bool,
    /// Whether it works only on the finished picture.
    pub is_screen: bool,
    pub is_edited: bool,
    /// Whether it is a built-in technique, untouched, from an earlier release.
    pub is_outdated: bool,
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Live,
    Off,
    /// It is a lighting model, and a later one with this title runs instead.
    ReplacedBy(String),
    /// The scene has nothing that it applies to. This says what it would take.
    Idle(String),
    /// Its last good version runs instead, if it has one.
    Broken(Diagnostic),
}

/// One control. It holds no value, so that it stays the same while it is dragged.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub label: String,
    pub tooltip: String,
    pub kind: FieldKind,
    /// Whether it is a texture that is decoded from sRGB.
    pub is_color: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Param(Param),
    /// With the names of the textures to choose from.
    Texture(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldState {
    /// Empty for a texture.
    pub components: Vec<f64>,
    /// The whole value, as [`Studio::set`] reads it.
    pub text: String,
    /// Whether a reset would change anything.
    pub is_set: bool,
    /// For a shared value, how many of the materials on show it does not reach.
    pub set_apart: usize,
}

pub(crate) fn is_screen(entry: &Entry) -> bool {
    entry.last_good.as_ref().is_some_and(|technique| technique.hooks == [Hook::Screen])
}

impl Studio {
    /// Whether a technique is on and cannot run, because the device has no float textures.
    pub fn is_beyond_device(&self, entry: &Entry) -> bool {
        entry.is_enabled && entry.last_good.iter().flat_map(|it| &it.header.field).any(|it| !self.gpu().can_hold(it))
    }

    pub fn rows(&self) -> Vec<Row> {
        let stack = &self.document().stack;
        let plain_titles: Vec<String> = (stack.iter())
            .map(|entry| entry.last_good.as_ref().map_or(entry.id.clone(), |technique| technique.title(&entry.id)))
            .collect();
        let title =
            |index: usize| match plain_titles[..index].iter().filter(|&title| *title == plain_titles[index]).count() {
                0 => plain_titles[index].clone(),
                earlier => format!("{} {}", plain_titles[index], earlier + 1),
            };
        let has = |entry: &Entry, test: fn(&Technique) -> bool| {
            entry.is_enabled && entry.last_good.as_deref().is_some_and(test)
        };
        let lighting = stack.iter().rposition(|entry| {
            has(entry, |technique| {
                technique.paints_objects()
                    && technique.hooks.contains(&Hook::Light)
                    && technique.header.applies == Default::default()
            })
        });
        let is_outdated: Vec<bool> =
            stack.iter().map(|entry| catalogue::successor_of(&entry.source.text).is_some()).collect();
        let row = |(index, entry): (usize, &Entry)| Row {
            id: entry.id.clone(),
            title: title(index),
            summary: entry.last_good.as_ref().map_or(String::new(), |technique| technique.header.summary.clone()),
            credit: entry.last_good.as_ref().and_then(|technique| technique.header.credit.clone()),
            is_enabled: entry.is_enabled,
            is_screen: is_screen(entry),
            is_edited: entry.source != entry.original
                && !is_outdated[index]
                && catalogue::successor_of(&entry.original.text) != Some(&entry.source.text),
            is_outdated: is_outdated[index],
            status: match (self.diagnostic(&entry.id), lighting) {
                (Some(diagnostic), _) => Status::Broken(diagnostic.clone()),
                _ if !entry.is_enabled => Status::Off,
                _ if self.is_beyond_device(entry) => Status::Idle("float textures, which this device lacks".to_owned()),
                _ if let Some(tags) = self.lacks(entry) => Status::Idle(format!("an object tagged {tags}")),
                _ if has(entry, |technique| technique.needs.lamps) && !self.has_lamps() => {
                    Status::Idle("a lamp in the scene".to_owned())
                }
                (_, Some(last))
                    if last > index
                        && has(entry, |technique| {
                            technique.hooks == [Hook::Light] && !technique.header.applies.names_water()
                        }) =>
                {
                    Status::ReplacedBy(title(last))
                }
                _ => Status::Live,
            },
        };
        stack.iter().enumerate().map(row).collect()
    }

    fn has_lamps(&self) -> bool {
        self.document().stage().objects.iter().any(|object| !object.lamps.is_empty())
    }

    /// The tags that a technique asks for, if all that it does is paint objects and none has them.
    fn lacks(&self, entry: &Entry) -> Option<String> {
        let technique = entry.last_good.as_ref()?;
        let (applies, objects) = (&technique.header.applies, &self.document().stage().objects);
        let only_paints = technique.paints_objects() && technique.hooks.iter().all(|hook| hook.is_for_surfaces());
        let is_idle =
            only_paints && !applies.wanted().is_empty() && !objects.iter().any(|object| object.takes(applies));
        let tags = || objects.iter().flat_map(|object| &object.tags).map(String::as_str);
        let hinted =
            |tag: &String| nearest(tag, tags()).map_or(tag.clone(), |meant| format!("{tag} (did you mean {meant}?)"));
        is_idle.then(|| applies.wanted().iter().map(hinted).collect::<Vec<_>>().join(" or "))
    }

    /// A technique's controls: its parameters, then its textures.
    pub fn fields(&self, id: &str) -> Vec<Field> {
        let Some(technique) = self.document().entry(id).ok().and_then(|entry| entry.last_good.as_ref()) else {
            return Vec::new();
        };
        let choices = |default: &str| {
            let generated =
                GENERATED_TEXTURES.into_iter().filter(|name| *name == default || !LOOK_UP_TABLES.contains(name));
            generated.map(str::to_owned).chain(self.document().images.keys().cloned()).collect()
        };
        let params = technique.params.iter().map(|param| Field {
            name: param.name.clone(),
            label: param.label(),
            tooltip: param.tooltip.clone(),
            kind: FieldKind::Param(param.clone()),
            is_color: false,
        });
        let textures = technique.header.slots().map(|slot| Field {
            name: slot.name.clone(),
            label: slot.label(),
            tooltip: slot.tooltip.clone(),
            kind: FieldKind::Texture(choices(&slot.default)),
            is_color: slot.is_color,
        });
        params.chain(textures).collect()
    }

    /// A control's value for one material, or the shared one.
    pub fn field_state(&self, id: &str, name: &str, material: Option<&str>) -> Option<FieldState> {
        let entry = self.document().entry(id).ok()?;
        let technique = entry.last_good.as_ref()?;
        let is_set = entry.tuning.get(name, material) != entry.original_tuning.get(name, material);
        let is_on_show = |apart: &&str| material.is_none() && self.document().stage().shows_material(apart);
        let set_apart = entry.tuning.set_apart(name).filter(is_on_show).count();
        if let Some(param) = technique.param(name) {
            let components = entry.value(param, material);
            return Some(FieldState { text: param.format(&components), components, is_set, set_apart });
        }
        let slot = technique.header.slots().find(|slot| slot.name == name)?;
        Some(FieldState { components: Vec::new(), text: entry.texture(slot, material).to_owned(), is_set, set_apart })
    }

    /// The materials on show that a technique can be set for, each with whether it has settings of its own.
    pub fn materials_for(&self, id: &str) -> Vec<(String, bool)> {
        let has_materials = |entry: &&Entry| entry.last_good.as_deref().is_none_or(Technique::paints_objects);
        let Some(entry) = self.document().entry(id).ok().filter(has_materials) else { return Vec::new() };
        let has_own = |name: &str| entry.tuning.overrides.contains_key(name);
        self.document().stage().visible_materials().into_iter().map(|name| (name.to_owned(), has_own(name))).collect()
    }
}
