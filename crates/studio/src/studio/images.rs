//! The images that a look uses, and what the device makes of them.

use std::sync::Arc;

use scumble_geometry::{GENERATED_TEXTURES, Image};
use scumble_render::generated;
use scumble_scene::{Entry, Imported, Side};
use scumble_shader::label_for;

use crate::session::oversize_notice;
use crate::{ImageSlot, Studio};

impl Studio {
    /// The slots of the techniques that are on, each with its technique's title and its own.
    pub fn image_slots(&self) -> Vec<(ImageSlot, [String; 2])> {
        let mut slots = Vec::new();
        for (row, entry) in self.rows().into_iter().filter(|row| row.is_enabled).zip(self.session.enabled()) {
            for slot in entry.last_good.iter().flat_map(|technique| technique.header.slots()) {
                let place = ImageSlot::Technique { id: row.id.clone(), name: slot.name.clone(), material: None };
                slots.push((place, [row.title.clone(), label_for(&slot.name)]));
            }
        }
        slots
    }

    /// The generated textures that the next frame will read, and that have yet to be made.
    pub fn missing_textures(&self) -> Vec<&'static str> {
        let mut used = Vec::new();
        for entry @ Entry { tuning, .. } in self.session.enabled() {
            for slot in entry.last_good.iter().flat_map(|technique| technique.header.slots()) {
                let materials = tuning.overrides.keys().map(|name| Some(name.as_str())).chain([None]);
                used.extend(materials.map(|material| tuning.texture(slot, material)));
            }
        }
        let is_missing = |name: &&str| used.contains(name) && !generated::is_made(name);
        GENERATED_TEXTURES.into_iter().filter(is_missing).collect()
    }

    /// What is in a slot, if anything is.
    pub fn image_in(&self, slot: &ImageSlot) -> Option<Arc<Image>> {
        let document = self.session.document();
        match slot {
            ImageSlot::AsBefore => None,
            ImageSlot::Technique { id, name, material } => {
                let entry = document.entry(id).ok()?;
                let slot = entry.last_good.as_ref()?.header.slots().find(|slot| slot.name == *name)?;
                let name = entry.tuning.texture(slot, material.as_deref()).to_owned();
                document.images.get(&name).cloned().or_else(|| generated::get(&name))
            }
            ImageSlot::Material { name, side } => {
                let material =
                    document.repainted(self.session.scene().materials.iter().find(|material| material.name == *name)?);
                if *side == Side::Light { material.light.image } else { material.shadow?.image }
            }
        }
    }

    pub fn warnings_about(&self, model: &Imported) -> Vec<String> {
        let oversize = model.materials.iter().filter_map(|material| {
            let size = material.light.image.as_ref().map(|image| [image.width, image.height])?;
            oversize_notice(&format!("the texture of `{}`", material.name), size, self.gpu().max_side())
        });
        model.warnings.iter().cloned().chain(oversize).collect()
    }
}

const THUMBNAIL_SIDE: u32 = 64;

/// A small copy of an image.
pub fn thumbnail(image: &Image) -> Image {
    // A few samples for each of its pixels are enough, and take no longer for a photograph.
    let [width, height] = [image.width, image.height].map(|side| side.min(4 * THUMBNAIL_SIDE));
    let sampled = Image::from_fn(width, height, |x, y| image.pixel(x * image.width / width, y * image.height / height));
    sampled.fitted(THUMBNAIL_SIDE).unwrap_or(sampled)
}
