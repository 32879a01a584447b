//! One place in the stack: a technique's text, and what has been set on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use scumble_geometry::GENERATED_TEXTURES;
use scumble_shader::{Diagnostic, Param, Technique, TextureSlot, Value, did_you_mean};

/// A technique's text together with the result of checking it.
#[derive(Clone, Debug)]
pub struct Source {
    pub text: Arc<str>,
    pub checked: Result<Arc<Technique>, Diagnostic>,
    /// Until the text has been checked, `checked` is that of the text before it.
    pub is_checked: bool,
}

impl Source {
    pub fn new(text: &str) -> Self {
        Self::judged(text, scumble_shader::check(text, &GENERATED_TEXTURES).map(Arc::new))
    }

    /// One of `known` if it has this text, which spares checking it again.
    pub fn among<'a>(known: impl IntoIterator<Item = &'a Source>, text: &str) -> Self {
        known.into_iter().find(|source| &*source.text == text).cloned().unwrap_or_else(|| Self::new(text))
    }

    /// With a verdict from elsewhere.
    pub fn judged(text: &str, checked: Result<Arc<Technique>, Diagnostic>) -> Self {
        Self { text: text.into(), checked, is_checked: true }
    }

    /// What this very text was found to be.
    pub fn technique(&self) -> Option<&Arc<Technique>> {
        self.checked.as_ref().ok().filter(|_| self.is_checked)
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Value(Value),
    /// For one material: a multiple of the shared value, so that the shared slider still moves it.
    Times(f64),
    /// A generated texture, or one of the document's images.
    Texture(String),
}

/// By the name of a parameter or texture. Names that the file no longer has are kept, in case they return.
pub type Settings = BTreeMap<String, Setting>;

/// Everything that has been set on a technique.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning {
    pub shared: Settings,
    /// What each material, by name, does differently.
    pub overrides: BTreeMap<String, Settings>,
}

impl Tuning {
    /// What is set for one material alone, or with `None` for all of them.
    pub fn get(&self, name: &str, material: Option<&str>) -> Option<&Setting> {
        material.map_or(Some(&self.shared), |material| self.overrides.get(material))?.get(name)
    }

    pub(crate) fn put(&mut self, name: String, material: Option<String>, setting: Option<Setting>) {
        let settings = match material {
            Some(material) => self.overrides.entry(material).or_default(),
            None => &mut self.shared,
        };
        match setting {
            Some(setting) => settings.insert(name, setting),
            None => settings.remove(&name),
        };
        self.overrides.retain(|_, settings| !settings.is_empty());
    }

    /// A parameter's components as a material gets them.
    pub fn value(&self, param: &Param, material: Option<&str>) -> Vec<f64> {
        let shared = || material.map_or_else(|| param.default.clone(), |_| self.value(param, None));
        match self.get(&param.name, material) {
            Some(Setting::Value(value)) => param.resolve(Some(value)),
            Some(Setting::Times(factor)) => shared().iter().map(|component| param.fit(component * factor)).collect(),
            _ => shared(),
        }
    }

    /// The name of the texture that a material gets in a slot.
    pub fn texture<'a>(&'a self, slot: &'a TextureSlot, material: Option<&str>) -> &'a str {
        match self.get(&slot.name, material) {
            Some(Setting::Texture(name)) => name,
            _ if material.is_some() => self.texture(slot, None),
            _ => &slot.default,
        }
    }

    /// The materials that the shared value does not reach.
    pub fn set_apart(&self, name: &str) -> impl Iterator<Item = &str> {
        let is_apart = move |material: &&str| !matches!(self.get(name, Some(material)), None | Some(Setting::Times(_)));
        self.overrides.keys().map(String::as_str).filter(is_apart)
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Unique in its stack.
    pub id: String,
    pub is_enabled: bool,
    pub source: Source,
    /// The text that it started with.
    pub original: Source,
    /// The latest text that passed its checks. Its controls stay up while the text is broken.
    pub last_good: Option<Arc<Technique>>,
    pub tuning: Tuning,
    /// What its project set.
    pub original_tuning: Arc<Tuning>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, self.is_enabled, &self.source) == (&other.id, other.is_enabled, &other.source)
            && self.tuning == other.tuning
    }
}

impl Entry {
    pub fn new(id: &str, source: Source) -> Self {
        Self {
            id: id.to_owned(),
            is_enabled: true,
            last_good: source.checked.clone().ok(),
            original: source.clone(),
            source,
            tuning: Tuning::default(),
            original_tuning: Arc::default(),
        }
    }

    pub fn set_source(&mut self, source: Source) {
        self.last_good = source.technique().cloned().or(self.last_good.take());
        self.source = source;
    }

    /// Reads text typed for a parameter or texture. `images` are the names of textures beyond the generated ones.
    pub fn parse_setting(&self, name: &str, text: &str, images: &[&str]) -> Result<Setting, String> {
        let technique = self.last_good.as_ref().ok_or_else(|| format!("`{}` has an error", self.id))?;
        if let Some(param) = technique.param(name) {
            return param.parse(text).map(Setting::Value).map_err(|cause| format!("`{}.{name}`: {cause}", self.id));
        }
        let slots = technique.header.slots().map(|slot| slot.name.as_str());
        if !slots.clone().any(|slot| slot == name) {
            let known = technique.params.iter().map(|param| param.name.as_str()).chain(slots);
            return Err(format!("`{}` has no parameter or texture `{name}`: {}", self.id, did_you_mean(name, known)));
        }
        let textures = GENERATED_TEXTURES.into_iter().chain(images.iter().copied());
        if !textures.clone().any(|texture| texture == text) {
            return Err(format!("no texture is called `{text}`: {}", did_you_mean(text, textures)));
        }
        Ok(Setting::Texture(text.to_owned()))
    }
}
