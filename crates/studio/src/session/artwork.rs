//! Someone's own models and images, on their way into the document.

use std::sync::Arc;

use scumble_geometry::{Allowance, GENERATED_TEXTURES, Image};
use scumble_scene::{Asset, Command, Decoders, Imported, ModelSource, Setting, Side, name_on_windows, storable_name};

use crate::{Error, Result, Session};

/// Somewhere that an image can go.
#[derive(Clone, Debug, PartialEq)]
pub enum ImageSlot {
    /// For one material, or for all.
    Technique { id: String, name: String, material: Option<String> },
    /// A material's lit or shadow colour.
    Material { name: String, side: Side },
    /// Only where an image of the same name already is.
    AsBefore,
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
    pub fn decode(name: &str, bytes: &[u8], max_side: u32) -> Result<Self> {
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

pub(crate) fn oversize_notice(what: &str, [width, height]: [u32; 2], max_side: u32) -> Option<String> {
    (width.max(height) > max_side).then(|| {
        format!("{what} is {width}x{height}, and is scaled to this device's limit of {max_side} pixels a side")
    })
}

impl Session {
    /// One undo step. In a slot for all materials, it also replaces the textures that single ones had there.
    /// A file with the name of an earlier one replaces that wherever it is used.
    pub fn put_image(&mut self, slot: &ImageSlot, file: ImageFile) -> Result {
        let document = self.document();
        let name = self.image_name(&file.name);
        let image = Arc::new(file.image);
        let mut commands = vec![Command::AddImage { name: name.clone(), image, file: file.bytes }];
        match slot.clone() {
            ImageSlot::AsBefore => {}
            ImageSlot::Technique { id, name: slot, material } => {
                let slots = document.entry(&id)?.last_good.iter().flat_map(|technique| technique.header.slots());
                let slots = slots.map(|slot| slot.name.as_str());
                if !slots.clone().any(|known| known == slot) {
                    return Err(Error::unknown("texture slot", &slot, slots));
                }
                commands.extend(material.is_none().then(|| Command::Share { id: id.clone(), name: slot.clone() }));
                commands.push(Command::SetValue { id, material, name: slot, setting: Some(Setting::Texture(name)) });
            }
            ImageSlot::Material { name: material, .. } if !self.scene().shows_material(&material) => {
                return Err(Error::unknown("material", &material, self.scene().visible_materials()));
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

    /// Shows a model in place of the props.
    pub fn show_model(&mut self, name: &str, model: &Arc<Imported>) -> Result {
        self.apply(Command::SetTabModel(Some(self.document().scenery.show(name, model))))
    }

    /// What the document calls an image from a file. One that only a file system would confuse with another gets a number.
    pub fn image_name(&self, name: &str) -> String {
        let stored = |name: &str| storable_name(name.strip_prefix("images/").unwrap_or(name));
        let plain = |name: &str| name_on_windows(&stored(name)).to_lowercase();
        let others = || self.document().images.keys();
        let clashes =
            |name: &String| others().any(|other| plain(other) == plain(name) && stored(other) != stored(name));
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number| format!("{stem} {number}{extension}"));
        let name = [name.to_owned()].into_iter().chain(numbered).find(|name| !clashes(name)).unwrap_or_default();
        match format!("images/{}", storable_name(&name)) {
            saved if self.document().images.contains_key(&saved) => saved,
            // A file must not take a generated texture's name, which other slots may be using.
            _ if GENERATED_TEXTURES.contains(&name.as_str()) => format!("./{name}"),
            _ => name,
        }
    }

    /// Shows the model that has a tab of its own, or sets it aside and shows the props.
    pub fn show_tab_model(&mut self, is_shown: bool) -> Result {
        let mut model = self.document().tab_model.clone();
        model.iter_mut().for_each(|model| model.is_shown = is_shown);
        self.apply(Command::SetTabModel(model))
    }

    /// Puts a model wherever another is, as when it has been read again with a file that it lacked. One undo step.
    pub fn replace_model(&mut self, old: &Arc<Imported>, new: &Arc<Imported>) -> Result {
        let document = self.document();
        let mut commands = Vec::new();
        if let Some(tab) = document.tab_model.as_ref().filter(|tab| tab.model == *old) {
            let mut replaced = document.scenery.show(&tab.name, new);
            replaced.is_shown = tab.is_shown;
            commands.extend([Command::SetTabModel(Some(replaced)), Command::Light(document.sun)]);
        }
        let mut props = document.props.clone();
        props.iter_mut().filter(|prop| prop.model == *old).for_each(|prop| prop.model = new.clone());
        commands.extend((props != document.props).then_some(Command::SetProps(props)));
        let mut set = document.set.clone();
        for (name, asset) in document.set.assets.iter() {
            if let Some(ModelSource { file, size, .. }) = asset.source.as_ref().filter(|it| it.model == *old) {
                let source = ModelSource { file: file.clone(), model: new.clone(), size: *size };
                let plain = Asset::of_model(name, source, document.sun.color);
                let whole = Asset { habit: asset.habit, tags: asset.tags.clone(), ..plain };
                Arc::make_mut(&mut set.assets).insert(name.clone(), Arc::new(whole));
            }
        }
        commands.push(Command::Arrange(set));
        let camera = self.view.camera;
        self.apply(Command::Batch(commands)).map(|()| self.look(camera))
    }
}
