//! Someone's own models and images, on their way into the document.

use std::sync::Arc;

use scumble_geometry::{Allowance, GENERATED_TEXTURES, Image, ReadFile};
use scumble_scene::{Asset, Command, Decoders, Imported, ModelSource, Setting, Side, name_on_windows, storable_name};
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
        Self::decode_within(name, bytes, max_side).map_err(|cause| Error::Image { name: name.to_owned(), cause })
    }

    /// The error is its cause, in words.
    pub fn decode_within(name: &str, bytes: &[u8], max_side: u32) -> Result<Self, String> {
        let decoders = Decoders::ALL;
        let header = (decoders.image_header)(bytes)?;
        let side = Allowance::side_for(&[header]).map_err(|cause| cause.to_string())?.min(max_side);
        let notice = oversize_notice(name, header.size, side);
        Ok(Self { name: name.to_owned(), bytes: bytes.into(), image: (decoders.image)(bytes, side)?, notice })
    }
}

fn oversize_notice(what: &str, [width, height]: [u32; 2], max_side: u32) -> Option<String> {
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
        let (document, name) = (self.document(), self.name_apart(name));
        let saved = format!("images/{}", storable_name(&name));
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

    /// An image replaces the one of its own name. One that only a file system would confuse with it gets a number.
    fn name_apart(&self, name: String) -> String {
        let stored = |name: &str| storable_name(name.strip_prefix("images/").unwrap_or(name));
        let plain = |name: &str| name_on_windows(&stored(name)).to_lowercase();
        let others = || self.document().images.keys();
        let clashes =
            |name: &String| others().any(|other| plain(other) == plain(name) && stored(other) != stored(name));
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number| format!("{stem} {number}{extension}"));
        [name.clone()].into_iter().chain(numbered).find(|name| !clashes(name)).unwrap_or_default()
    }

    /// Shows the model that was set aside.
    pub fn show_model_again(&mut self) -> Result<(), Error> {
        let Some(aside) = self.document().model_aside.clone() else { return Ok(()) };
        self.show_imported(&aside.name, &aside.model).map(drop)
    }

    /// Puts a model wherever another is, as when it has been read again with a file that it lacked. One undo step.
    pub fn replace_model(&mut self, old: &Arc<Imported>, new: &Arc<Imported>) -> Result<(), Error> {
        let (document, mut commands) = (self.document(), Vec::new());
        if let Some((name, _)) = document.tab_model().filter(|(_, model)| *model == old) {
            commands.push(Command::ShowModel(Some(Arc::new(document.scenery.showing(name, new)))));
            commands.extend(document.model.is_none().then_some(Command::SetModelAside));
            commands.extend([Command::Look(document.camera), Command::Light(document.sun)]);
        }
        let mut props = document.props.clone();
        props.iter_mut().filter(|prop| prop.model == *old).for_each(|prop| prop.model = new.clone());
        commands.extend((props != document.props).then_some(Command::SetProps(props)));
        let mut set = document.set.clone();
        for (name, asset) in document.set.assets.iter() {
            if let Some(ModelSource { file, size, .. }) = asset.source.as_ref().filter(|it| it.model == *old) {
                let source = ModelSource { file: file.clone(), model: new.clone(), size: *size };
                let whole = Asset {
                    habit: asset.habit,
                    tags: asset.tags.clone(),
                    ..Asset::of_model(name, source, document.sun.color)
                };
                Arc::make_mut(&mut set.assets).insert(name.clone(), Arc::new(whole));
            }
        }
        commands.push(Command::Arrange(set));
        self.apply(Command::Batch(commands))
    }

    pub fn warnings_about(&self, model: &Imported) -> Vec<String> {
        let oversize = model.materials.iter().filter_map(|material| {
            oversize_notice(
                &format!("the texture of `{}`", material.name),
                material.texture.as_ref().map(|image| [image.width, image.height])?,
                self.gpu().max_side(),
            )
        });
        model.warnings.iter().cloned().chain(oversize).collect()
    }
}
