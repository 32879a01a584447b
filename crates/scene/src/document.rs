//! Everything that decides the picture, apart from the time.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use scumble_geometry::Image;
use scumble_shader::did_you_mean;

use crate::{
    Assembly, Camera, CommandError, Entry, Files, Held, Kind, NamedModel, Object, Origin, Preset, Prop, Repaint, Rooms,
    Set, Stage, Staged, Strokes, Sun, Trigger,
};

/// Cheap to clone, because everything large is shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub title: String,
    /// The scene as its project describes it.
    pub scenery: Arc<Stage>,
    /// The scene with someone's model in place of its props.
    pub model: Option<Arc<Stage>>,
    /// That model, while the scene is on show in its place.
    pub model_aside: Option<NamedModel>,
    /// Models that have been added to the scene.
    pub props: Vec<Prop>,
    /// The scene with those, if there are any.
    pub furnished: Option<Arc<Stage>>,
    pub stack: Vec<Entry>,
    /// Pictures that texture settings can name.
    pub images: BTreeMap<String, Arc<Image>>,
    /// The files that newly added ones came from, by the same names.
    pub image_files: Files,
    pub camera: Camera,
    pub sun: Sun,
    /// Held frames a second.
    pub rate: u32,
    pub held: Option<Held>,
    pub strokes: Strokes,
    /// The last few things that were set off, in order.
    pub triggers: Vec<Trigger>,
    /// What the rooms of its stages are built from. Building may lag behind this by some frames.
    pub rooms: Option<Rooms>,
    /// Polygons, placed assets and areas.
    pub set: Set,
    /// The stage with those on it, if there are any.
    pub assembly: Assembly,
    /// Figures on that. Only the copy of a document that is being drawn has any.
    pub cast: Option<Staged>,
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
    /// What is on show.
    pub fn stage(&self) -> &Arc<Stage> {
        self.cast.as_ref().map(|cast| &cast.stage).or(self.assembly.stage()).unwrap_or(self.bare_stage())
    }

    /// The same without its set. The objects of this have the same indices in that.
    pub fn bare_stage(&self) -> &Arc<Stage> {
        self.model.as_ref().or(self.furnished.as_ref()).unwrap_or(&self.scenery)
    }

    /// Where an object is when nothing lifts it. A float may have been dragged from where it rests.
    pub fn position_of(&self, object: &Object) -> Vec3 {
        let adrift = self.adrift.get(&object.name).filter(|_| object.kind == Kind::Float);
        adrift.map_or(object.position, |at| Vec3::new(at.x, object.position.y, at.y))
    }

    /// What was made coarser to fit the budget, what was left out of each model, and why any floorplan or polygon is not built.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_models =
            self.models().flat_map(|(name, it)| it.warnings.iter().map(move |warning| format!("{name}: {warning}")));
        let of_map = self.map_warning();
        let mistakes = self.rooms.iter().flat_map(Rooms::mistakes).chain(self.set.mistakes());
        self.origin.warnings.iter().cloned().chain(of_map).chain(of_models).chain(mistakes)
    }

    /// The map of the ground is drawn when something first needs it, so this may appear after the project has opened.
    pub fn map_warning(&self) -> Option<String> {
        let stride = self.stage().survey.get().map(|survey| survey.stride).filter(|stride| *stride > 1)?;
        Some(format!("the ground has so many layers that its map is drawn {stride} times coarser"))
    }

    pub fn entry(&self, id: &str) -> Result<&Entry, CommandError> {
        Ok(&self.stack[self.index_of(id)?])
    }

    pub fn index_of(&self, id: &str) -> Result<usize, CommandError> {
        self.stack.iter().position(|entry| entry.id == id).ok_or_else(|| CommandError::NotInStack {
            id: id.to_owned(),
            hint: did_you_mean(id, self.stack.iter().map(|entry| entry.id.as_str())),
        })
    }

    /// Whether it differs from an earlier state by more than looking around, walking, stirring and setting things off.
    pub fn has_work_since(&self, earlier: &Document) -> bool {
        let Document { camera, held, strokes, adrift, triggers, .. } = earlier.clone();
        let is_painted =
            self.strokes.since(&strokes).is_none_or(|added| added.iter().any(|dab| dab.brush.channels != Vec3::ZERO));
        let mut unmoved = Document { camera, held, strokes, adrift, triggers, ..self.clone() };
        if let Some((rooms, then)) = unmoved.rooms.as_mut().zip(earlier.rooms.as_ref()) {
            rooms.at = then.at;
        }
        let stages = [Some(&mut unmoved.scenery), unmoved.model.as_mut(), unmoved.furnished.as_mut()];
        for stages in
            stages.into_iter().zip([Some(&earlier.scenery), earlier.model.as_ref(), earlier.furnished.as_ref()])
        {
            if let (Some(now), Some(then)) = stages
                && now.matches_but_for_rooms(then)
            {
                *now = then.clone();
            }
        }
        is_painted || unmoved != *earlier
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
