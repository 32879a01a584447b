//! Someone's own models and images, on their way into the document.

use std::sync::Arc;

use scumble_geometry::{GENERATED_TEXTURES, Image, ReadFile};
use scumble_scene::{Command, Imported, Setting, Side};
use scumble_shader::label_for;

use crate::{Error, Studio};

const THUMBNAIL_SIDE: u32 = 64;

/// Somewhere that an image can go.
#[derive(Clone, Debug, PartialEq)]
pub enum ImageSlot {
    /// For one material, or for all.
    Technique {
        id: String,
        name: String,
        material: Option<String>,
    },
    Material {
        name: String,
        side: Side,
    },
}

/// An image, decoded and ready for a device.
pub struct ImageFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub image: Image,
    /// Says so if it has been scaled down.
    pub notice: Option<String>,
}

impl ImageFile {
    pub fn decode(name: &str, bytes: &[u8], max_side: u32) -> Result<Self, Error> {
        let image = Image::decode(bytes).map_err(|cause| Error::Image { name: name.to_owned(), cause })?;
        Ok(Self::new(name, bytes, image, max_side))
    }

    /// `image` is what `bytes` decode to.
    pub fn new(name: &str, bytes: &[u8], image: Image, max_side: u32) -> Self {
        let notice = oversize_notice(name, &image, max_side);
        Self { name: name.to_owned(), bytes: bytes.into(), image: image.fitted(max_side).unwrap_or(image), notice }
    }
}

fn oversize_notice(what: &str, &Image { width, height, .. }: &Image, max_side: u32) -> Option<String> {
    (width.max(height) > max_side).then(|| {
        format!("{what} is {width}x{height}, and is scaled to this device's limit of {max_side} pixels a side")
    })
}

impl Studio {
    /// Puts a PNG, JPEG or WebP in a technique's texture slot.
    pub fn set_image(&mut self, id: &str, slot: &str, file_name: &str, bytes: &[u8]) -> Result<(), Error> {
        let slot = ImageSlot::Technique { id: id.to_owned(), name: slot.to_owned(), material: None };
        self.put_image(&slot, ImageFile::decode(file_name, bytes, self.gpu().max_side())?)
    }

    /// One undo step. In a slot for all materials, it also replaces the textures that single ones had there.
    /// A file with the name of an earlier one replaces that wherever it is used.
    pub fn put_image(
        &mut self,
        slot: &ImageSlot,
        ImageFile { name, bytes, image, .. }: ImageFile,
    ) -> Result<(), Error> {
        let (document, saved) = (self.document(), format!("images/{name}"));
        let name = match () {
            () if document.images.contains_key(&saved) => saved,
            // A file must not take a generated texture's name, which other slots may be using.
            () if GENERATED_TEXTURES.contains(&name.as_str()) => format!("./{name}"),
            () => name,
        };
        let mut commands = vec![
            Command::AddImage { name: name.clone(), image: Arc::new(image) },
            Command::KeepImageFile { name: name.clone(), bytes },
        ];
        match slot.clone() {
            ImageSlot::Technique { id, name: slot, material } => {
                let slots = document.entry(&id)?.last_good.iter().flat_map(|technique| technique.header.slots());
                let slots = slots.map(|slot| slot.name.as_str());
                if !slots.clone().any(|known| known == slot) {
                    return Err(Error::unknown("texture slot", &slot, slots));
                }
                commands.extend(material.is_none().then(|| Command::Share { id: id.clone(), name: slot.clone() }));
                commands.push(Command::Set { id, material, name: slot, setting: Some(Setting::Texture(name)) });
            }
            ImageSlot::Material { name: material, .. } if !document.stage().shows_material(&material) => {
                return Err(Error::unknown("material", &material, document.stage().visible_materials()));
            }
            ImageSlot::Material { name: material, side } => {
                let mut repaint = document.repaints.get(&material).cloned().unwrap_or_default();
                repaint.images[side as usize] = Some(name);
                // A colour that was picked before would tint the image.
                *[&mut repaint.light, &mut repaint.shadow][side as usize] = None;
                commands.push(Command::Repaint { material, repaint });
            }
        }
        self.apply(Command::Batch(commands))
    }

    /// The slots of the techniques that are on, each with its technique's title and its own.
    pub fn image_slots(&self) -> Vec<(ImageSlot, [String; 2])> {
        let mut slots = Vec::new();
        for (row, entry) in self.rows().into_iter().zip(&self.document().stack).filter(|(row, _)| row.is_enabled) {
            slots.extend(entry.last_good.iter().flat_map(|technique| technique.header.slots()).map(|slot| {
                (
                    ImageSlot::Technique { id: row.id.clone(), name: slot.name.clone(), material: None },
                    [row.title.clone(), label_for(&slot.name)],
                )
            }));
        }
        slots
    }

    /// What is in a slot, if anything is.
    pub fn image_in(&mut self, slot: &ImageSlot) -> Option<Arc<Image>> {
        let document = self.document();
        match slot {
            ImageSlot::Technique { id, name, material } => {
                let entry = document.entry(id).ok()?;
                let slot = entry.last_good.as_ref()?.header.slots().find(|slot| slot.name == *name)?;
                let name = entry.texture(slot, material.as_deref()).to_owned();
                self.texture_named(&name)
            }
            ImageSlot::Material { name, side } => {
                let material =
                    document.repainted(document.stage().materials.iter().find(|material| material.name == *name)?);
                if *side == Side::Light { material.light.image } else { material.shadow?.image }
            }
        }
    }

    pub(crate) fn texture_named(&mut self, name: &str) -> Option<Arc<Image>> {
        self.document().images.get(name).cloned().or_else(|| self.renderer.generated(name))
    }

    /// A small PNG of an image.
    pub fn thumbnail(image: &Image) -> Option<Vec<u8>> {
        // A few samples for each of its pixels are enough, and take no longer for a photograph.
        let [width, height] = [image.width, image.height].map(|side| side.min(4 * THUMBNAIL_SIDE));
        let sampled =
            Image::from_fn(width, height, |x, y| image.pixel(x * image.width / width, y * image.height / height));
        sampled.fitted(THUMBNAIL_SIDE).unwrap_or(sampled).encode_png().ok()
    }

    /// Shows a model in place of the props, and returns any warnings. A bad file changes nothing.
    pub fn show_model(&mut self, name: &str, bytes: &[u8], read_file: ReadFile) -> Result<Vec<String>, Error> {
        let imported =
            Imported::read(bytes, read_file, &|_| ()).map_err(|cause| Error::Model { name: name.to_owned(), cause })?;
        self.show_imported(name, &Arc::new(imported))
    }

    /// The same for one that has been read elsewhere.
    pub fn show_imported(&mut self, name: &str, model: &Arc<Imported>) -> Result<Vec<String>, Error> {
        self.apply(Command::ShowModel(Some(Arc::new(self.document().scenery.showing(name, model)))))?;
        Ok(self.warnings_about(model))
    }

    pub fn warnings_about(&self, model: &Imported) -> Vec<String> {
        let oversize = model.materials.iter().filter_map(|material| {
            oversize_notice(
                &format!("the texture of `{}`", material.name),
                material.texture.as_ref()?,
                self.gpu().max_side(),
            )
        });
        model.warnings.iter().cloned().chain(oversize).collect()
    }
}
