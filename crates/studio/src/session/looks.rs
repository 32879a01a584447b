//! Presets, and the colours of single materials.

use glam::Vec3;
use scumble_scene::{Command, Entry, Preset, Repaint, Setting, Source, Sun};
use scumble_shader::{Technique, TextureSlot, format_hex, parse_hex, srgb_from_linear};

use crate::{Error, Result, Session, catalogue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialColor {
    Light,
    Shadow,
    Emission,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialState {
    /// Each as `#rrggbb`, with whether it only tints a gradient or an image, in the order of [`MaterialColor`].
    pub colors: [(String, bool); 3],
    pub gloss: f32,
    pub is_changed: bool,
}

/// The name of the look that a scene opened with, which no preset may take.
const ORIGINAL: &str = "Original";

/// A preset that looks with a new version of a technique as it did with the old, where their defaults differ.
pub(super) fn with_old_defaults(mut preset: Preset, was: &Entry, new: Option<&Technique>) -> Preset {
    let (Some(old), Some(new)) = (&was.last_good, new) else { return preset };
    let params =
        old.params.iter().filter(|param| new.param(&param.name).is_some_and(|new| new.default != param.default));
    let values = params
        .filter_map(|param| Some((&param.name, Setting::Value(param.parse(&param.format(&param.default)).ok()?))));
    let is_changed = |slot: &&TextureSlot| {
        new.header.textures.iter().any(|new| new.name == slot.name && new.default != slot.default)
    };
    let textures =
        old.header.textures.iter().filter(is_changed).map(|slot| (&slot.name, Setting::Texture(slot.default.clone())));
    if let Some((_, settings)) = preset.stack.iter_mut().find(|(listed, _)| *listed == was.id) {
        values.chain(textures).for_each(|(name, setting)| _ = settings.entry(name.clone()).or_insert(setting));
    }
    preset
}

impl Session {
    /// The look that the scene opened with.
    pub fn opening_preset(&self) -> Preset {
        self.opening.stack.iter().fold(Preset::of(ORIGINAL, &self.opening), |preset, then| {
            let now = self.document().entry(&then.id).ok().and_then(|entry| entry.last_good.as_deref());
            with_old_defaults(preset, then, now)
        })
    }

    /// Switches techniques on and off and sets their values, as one undo step. No code changes.
    pub fn apply_preset(&mut self, preset: &Preset) -> Result {
        let document = self.document();
        let switch_off = document.stack.iter().map(|entry| Command::Enable { id: entry.id.clone(), is_enabled: false });
        // A model has the sun where it shows best, and takes only its colours.
        let Sun { azimuth, elevation, .. } = document.sun;
        let sun = preset
            .sun
            .map(|sun| if document.shown_model().is_some() { Sun { azimuth, elevation, ..sun } } else { sun });
        let mut commands: Vec<Command> = switch_off.chain(sun.map(Command::Light)).collect();
        for (id, shared) in &preset.stack {
            if document.entry(id).is_err() {
                let built_in = || Some(Entry::new(id, Source::new(catalogue::technique(id).ok()?)));
                let Some(entry) = self.opening.entry(id).ok().cloned().or_else(built_in) else { continue };
                commands.push(Command::Insert { entry, index: usize::MAX });
            }
            commands.extend([
                Command::Enable { id: id.clone(), is_enabled: true },
                Command::Tune { id: id.clone(), shared: shared.clone() },
            ]);
        }
        self.apply(Command::Batch(commands))
    }

    pub fn preset(&self, name: &str) -> Result<Preset> {
        let presets = &self.document().presets;
        let plain = |name: &str| name.trim().to_lowercase().replace(['-', '_'], " ");
        let exact = presets.iter().find(|preset| preset.name == name);
        let found = exact.or_else(|| presets.iter().find(|preset| plain(&preset.name) == plain(name)));
        found.cloned().ok_or_else(|| Error::unknown("preset", name, presets.iter().map(|preset| preset.name.as_str())))
    }

    /// Keeps the present look under a name, in place of any preset that has it.
    pub fn save_preset(&mut self, name: &str) -> Result {
        let name = name.trim();
        if name.is_empty() || name == ORIGINAL {
            return Err(Error::BadValue(format!("a preset needs a name, and not “{ORIGINAL}”")));
        }
        let replaced = self.preset(name).ok().map(|preset| preset.name);
        let others = self.document().presets.iter().filter(|preset| Some(&preset.name) != replaced.as_ref()).cloned();
        self.apply(Command::SetPresets(others.chain([Preset::of(name, self.document())]).collect()))
    }

    pub fn remove_preset(&mut self, name: &str) -> Result {
        let kept = self.document().presets.iter().filter(|preset| preset.name != name);
        self.apply(Command::SetPresets(kept.cloned().collect()))
    }

    pub fn material_state(&self, name: &str) -> Option<MaterialState> {
        let document = self.document();
        let material = document.repainted(self.scene().materials.iter().find(|material| material.name == name)?);
        let hex = |linear: Vec3| {
            format_hex(&linear.to_array().map(|component| srgb_from_linear(f64::from(component.min(1.0)))))
        };
        let light = (hex(material.light.color), material.light.image.is_some());
        // With none of its own, this is near to what the shaders work out.
        let derived = (hex(material.light.color * document.sun.shadow_tint), false);
        let shadow = material.shadow.map_or(derived, |shadow| (hex(shadow.color), shadow.image.is_some()));
        let colors = [light, shadow, (hex(material.emission), false)];
        Some(MaterialState { colors, gloss: material.gloss, is_changed: document.repaints.contains_key(name) })
    }

    pub fn set_material_color(&mut self, material: &str, which: MaterialColor, hex: &str) -> Result {
        let [red, green, blue, _] =
            parse_hex(hex).ok_or_else(|| Error::BadValue(format!("expected a colour like #ffe8d0, not `{hex}`")))?;
        let color = Some([red, green, blue].map(|component| (255.0 * component).round() as u8));
        self.repaint(material, |repaint| match which {
            MaterialColor::Light => repaint.light = color,
            MaterialColor::Shadow => repaint.shadow = color,
            MaterialColor::Emission => repaint.emission = color,
        })
    }

    pub fn set_material_gloss(&mut self, material: &str, gloss: f32) -> Result {
        self.repaint(material, |repaint| repaint.gloss = Some(gloss.clamp(0.0, 1.0)).filter(|gloss| !gloss.is_nan()))
    }

    pub fn reset_material(&mut self, material: &str) -> Result {
        self.end_step();
        self.repaint(material, |repaint| *repaint = Repaint::default())
    }

    fn repaint(&mut self, material: &str, change: impl FnOnce(&mut Repaint)) -> Result {
        let mut repaint = self.document().repaints.get(material).cloned().unwrap_or_default();
        change(&mut repaint);
        self.apply(Command::Repaint { material: material.to_owned(), repaint })
    }
}
