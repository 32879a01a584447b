//! What is saved and undone: plain values, and handles to the scenery, models and images that were loaded.

mod command;
mod entry;
mod origin;
mod preset;
mod prop;
mod repaint;
mod trigger;

pub use command::{Command, CommandError};
pub use entry::{Entry, Setting, Settings, Source, Tuning};
pub use origin::Origin;
pub use preset::Preset;
pub use prop::{PROP_SIZES, Placement, Prop};
pub use repaint::{Repaint, Side};
pub use trigger::{MAX_TRIGGERS, Trigger, TriggerSpot};

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use scumble_geometry::Image;
use scumble_shader::did_you_mean;

use crate::{Files, Imported, Kind, Material, Node, Rooms, Scenery, Set, Strokes, Sun, TabModel, Viewpoint};

/// Cheap to clone, because everything large is shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub title: String,
    pub scenery: Arc<Scenery>,
    pub tab_model: Option<TabModel>,
    /// Models that have been added to the scene.
    pub props: Vec<Prop>,
    pub stack: Vec<Entry>,
    /// Pictures that texture settings can name.
    pub images: BTreeMap<String, Arc<Image>>,
    /// The files that newly added ones came from, by the same names.
    pub image_files: Files,
    /// The viewpoint that the project opens with. The one in use is in the [`crate::ViewState`].
    pub opens_at: Viewpoint,
    pub sun: Sun,
    /// Held frames a second.
    pub rate: u32,
    pub strokes: Strokes,
    /// The last few things that were set off, in order.
    pub triggers: Vec<Trigger>,
    pub rooms: Option<Rooms>,
    /// Polygons, placed assets and areas.
    pub set: Set,
    /// Where floats have been dragged to, by name.
    pub adrift: BTreeMap<String, Vec2>,
    /// By the name of a material.
    pub repaints: BTreeMap<String, Repaint>,
    pub presets: Arc<[Preset]>,
    /// The id of the built-in scene that it began as.
    pub based_on: Option<String>,
    /// The time at which it opens, in seconds.
    pub time: f64,
    pub origin: Arc<Origin>,
}

impl Document {
    pub fn shown_model(&self) -> Option<&TabModel> {
        self.tab_model.as_ref().filter(|model| model.is_shown)
    }

    /// The names of the nodes that can be held, in the order that a scene has them.
    pub fn node_names(&self) -> Vec<&str> {
        let own = self.scenery.scene.nodes.iter().map(|node| &*node.name);
        match self.shown_model() {
            Some(model) => self.scenery.without_props().map(|node| &*node.name).chain([&*model.name]).collect(),
            None => own.chain(self.props.iter().map(|prop| &*prop.name)).collect(),
        }
    }

    /// The tab's model, the props and the imported assets, each with its name. One model may come several times.
    pub fn models(&self) -> impl Iterator<Item = (&str, &Arc<Imported>)> {
        let props = self.props.iter().map(|prop| (prop.name.as_str(), &prop.model));
        let assets = self.set.assets.values().filter_map(|asset| Some((&*asset.name, &asset.source.as_ref()?.model)));
        self.tab_model.iter().map(|tab| (tab.name.as_str(), &tab.model)).chain(props).chain(assets)
    }

    /// Of its models' files, each of which is read once.
    pub(crate) fn model_triangles(&self) -> usize {
        let props = self.props.iter().map(|prop| (&prop.file, prop.model.triangles));
        let sources = self.set.assets.values().filter_map(|asset| asset.source.as_ref());
        let files: BTreeMap<_, _> = props.chain(sources.map(|it| (&it.file, it.model.triangles))).collect();
        files.values().sum::<usize>() + self.tab_model.as_ref().map_or(0, |tab| tab.model.triangles)
    }

    /// Where a node is when nothing lifts it. A float may have been dragged from where it rests.
    pub fn position_of(&self, node: &Node) -> Vec3 {
        let adrift = self.adrift.get(&node.name).filter(|_| node.kind == Kind::Float);
        adrift.map_or(node.position, |at| Vec3::new(at.x, node.position.y, at.y))
    }

    /// What was made coarser to fit the budget, what was left out of each model, and why any floorplan or polygon is not built.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_models =
            self.models().flat_map(|(name, it)| it.warnings.iter().map(move |warning| format!("{name}: {warning}")));
        let mistakes = self.rooms.iter().flat_map(Rooms::mistakes).chain(self.set.mistakes());
        self.origin.warnings.iter().cloned().chain(of_models).chain(mistakes)
    }

    /// An image that was tried and replaced stays on offer, but is not used, and is not saved.
    pub fn uses_image(&self, image: &str) -> bool {
        let tuned = self.stack.iter().flat_map(|entry| entry.tuning.overrides.values().chain([&entry.tuning.shared]));
        let in_presets = self.presets.iter().flat_map(|preset| &preset.stack).map(|(_, settings)| settings);
        let mut settings = tuned.chain(in_presets).flat_map(Settings::values);
        settings.any(|setting| matches!(setting, Setting::Texture(name) if name == image))
            || self.repaints.values().flat_map(|repaint| &repaint.images).flatten().any(|name| name == image)
    }

    /// A material as it is drawn.
    pub fn repainted(&self, material: &Material) -> Material {
        let repaint = self.repaints.get(&material.name);
        repaint.map_or_else(|| material.clone(), |repaint| repaint.applied_to(material, &self.images))
    }

    pub fn entry(&self, id: &str) -> Result<&Entry, CommandError> {
        Ok(&self.stack[self.index_of(id)?])
    }

    pub fn index_of(&self, id: &str) -> Result<usize, CommandError> {
        let ids = || self.stack.iter().map(|entry| entry.id.as_str());
        let missing = || CommandError::NotInStack { id: id.to_owned(), hint: did_you_mean(id, ids()) };
        ids().position(|known| known == id).ok_or_else(missing)
    }

    /// Whether it differs from an earlier state by more than stirring and setting things off.
    pub fn has_work_since(&self, earlier: &Document) -> bool {
        let Document { opens_at, strokes, adrift, triggers, .. } = earlier.clone();
        let is_painted =
            self.strokes.since(&strokes).is_none_or(|added| added.iter().any(|dab| dab.brush.channels != Vec3::ZERO));
        is_painted || Document { opens_at, strokes, adrift, triggers, ..self.clone() } != *earlier
    }

    /// The first technique that `other` lacks or has differently.
    pub fn first_difference(&self, other: &Document) -> Option<&str> {
        self.stack.iter().find(|entry| !other.stack.contains(entry)).map(|entry| entry.id.as_str())
    }

    /// `wanted`, or if the stack has that already, `wanted_2`, `wanted_3` and so on.
    pub fn unused_id(&self, wanted: &str) -> String {
        let is_taken = |id: &str| self.stack.iter().any(|entry| entry.id == id);
        let numbered = wanted.rsplit_once('_').filter(|(stem, number)| number.parse::<u8>().is_ok() && is_taken(stem));
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let mut candidates = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        candidates.find(|id| !is_taken(id)).unwrap_or_default()
    }
}
