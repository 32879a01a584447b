//! The shape of `scumble.toml`. docs/projects.md describes it for people.

pub mod rooms;
pub mod set;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use scumble_geometry::Shape;
use scumble_geometry::polygon::Style;
use serde::Deserialize;
use toml::Spanned;

pub use super::values::{Color, Number, Scale, Share, Triple, srgb};
use crate::{Camera, Kind};

/// Read if [`Project`] cannot be, so that a newer project is refused for its version and not for a field that it adds.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Spanned<u32>,
}

/// Only `version` is required, which the loader checks.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    pub version: u32,
    pub title: String,
    pub rate: Option<Spanned<u32>>,
    pub backdrop: Color,
    pub camera: Option<Spanned<Camera>>,
    pub sun: Sun,
    pub held: Option<Held>,
    pub area: Option<Area>,
    pub model_at: [Number; 2],
    pub strokes: Option<Vec<Spanned<Stroke>>>,
    pub stack: Vec<Entry>,
    pub materials: BTreeMap<String, Material>,
    pub groups: BTreeMap<String, Vec<Spanned<Part>>>,
    pub objects: Vec<Object>,
    pub based_on: Option<String>,
    pub time: Option<Spanned<f64>>,
    pub recorded: Vec<Spanned<Recorded>>,
    pub adrift: BTreeMap<String, [Number; 2]>,
    pub repaint: BTreeMap<String, Repaint>,
    pub model: Option<Model>,
    pub props: Vec<Prop>,
    pub presets: Vec<Preset>,
    pub rooms: Option<rooms::Described>,
    pub triggers: Vec<Spanned<Trigger>>,
    pub styles: BTreeMap<String, Spanned<Style>>,
    pub assets: BTreeMap<String, Spanned<set::DescribedAsset>>,
    pub polygons: Vec<Spanned<set::DescribedPolygon>>,
    pub placed: Option<Spanned<String>>,
    pub areas: Vec<Spanned<String>>,
    pub streaming: Option<Spanned<[Number; 2]>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub file: Spanned<String>,
    pub name: Option<String>,
    /// Whether the scene is on show, with the model kept in its tab.
    #[serde(default)]
    pub aside: bool,
    pub camera: Option<Spanned<Camera>>,
    pub sun: Option<Sun>,
    pub held: Option<Held>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub file: Spanned<String>,
    pub name: Option<String>,
    pub at: Option<Triple>,
    pub turn: Option<Triple>,
    pub size: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repaint {
    pub light_image: Option<Spanned<String>>,
    pub shadow_image: Option<Spanned<String>>,
    pub light: Option<Color>,
    pub shadow: Option<Color>,
    pub emission: Option<Color>,
    pub gloss: Option<Share>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub name: Spanned<String>,
    #[serde(default)]
    pub summary: String,
    pub sun: Option<Sun>,
    pub stack: Vec<PresetEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PresetEntry {
    pub technique: Spanned<String>,
    #[serde(default)]
    pub set: Settings,
    pub kept: Option<Settings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recorded {
    pub tick: i64,
    pub radius: Number,
    pub hardness: Share,
    pub strength: Number,
    pub channels: [Share; 3],
    #[serde(default)]
    pub erase: bool,
    pub carries: Option<String>,
    pub points: String,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sun {
    pub azimuth: Number,
    pub elevation: Number,
    pub color: Color,
    pub ambient: Color,
    pub shadow_tint: Color,
    pub reach: Number,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            azimuth: Number(-125.0),
            elevation: Number(42.0),
            color: Color(Vec3::ONE),
            ambient: Color(Vec3::splat(0.3)),
            shadow_tint: Color(Vec3::new(0.44, 0.32, 0.6)),
            reach: Number(1000.0),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub object: Spanned<String>,
    #[serde(default)]
    pub turn: Triple,
    #[serde(default)]
    pub drift: Triple,
}

pub type Settings = BTreeMap<Spanned<String>, toml::Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entry such as { technique = \"brush\" }")]
pub struct Entry {
    pub technique: Spanned<String>,
    pub enabled: Option<bool>,
    /// Values that the file has no place for at present.
    #[serde(default)]
    pub kept: Settings,
    /// The same for single materials, and values for the materials of a model.
    #[serde(default)]
    pub materials: BTreeMap<String, Settings>,
    #[serde(default)]
    pub set: Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub light: Spanned<Paint>,
    pub shadow: Option<Spanned<Paint>>,
    #[serde(default)]
    pub gloss: Share,
    #[serde(default)]
    pub emission: Color,
    /// By technique id.
    #[serde(default)]
    pub set: BTreeMap<Spanned<String>, Settings>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a colour, a list of colours, or the name of an image")]
pub enum Paint {
    ColorOrImage(String),
    Gradient(Vec<String>),
}

impl Paint {
    pub fn image(&self) -> Option<&str> {
        let Self::ColorOrImage(name) = self else { return None };
        Some(name.as_str()).filter(|name| !name.starts_with('#'))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    pub name: Spanned<String>,
    #[serde(default)]
    pub kind: Kind,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub at: Triple,
    #[serde(default)]
    pub turn: Triple,
    #[serde(default)]
    pub scale: Scale,
    pub material: Option<Spanned<String>>,
    pub edge_length: Option<Number>,
    #[serde(default)]
    pub on_ground: bool,
    pub trigger: Option<u32>,
    pub parts: Vec<Spanned<Part>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub shape: Option<Shape>,
    pub group: Option<Spanned<String>>,
    pub material: Option<Spanned<String>>,
    #[serde(default)]
    pub at: Triple,
    #[serde(default)]
    pub turn: Triple,
    #[serde(default)]
    pub scale: Scale,
    pub repeat: Option<Repeat>,
    pub scatter: Option<Scatter>,
    #[serde(default)]
    pub on_ground: bool,
    pub lamp: Option<Lamp>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub color: Color,
    pub reach: Number,
    pub strength: Option<Number>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub count: u32,
    /// The least and greatest distance from the part's place.
    pub within: [Number; 2],
    /// The least and greatest compass angle.
    pub between: Option<[Number; 2]>,
    pub scale: Option<[Number; 2]>,
    #[serde(default)]
    pub tilt: Number,
    #[serde(default)]
    pub seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    #[serde(default)]
    pub center: [Number; 2],
    pub size: Spanned<Number>,
    pub heart: Option<[Number; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    pub path: Vec<[Number; 2]>,
    pub radius: Number,
    pub start: Option<Number>,
    pub seconds: Option<Number>,
    pub hardness: Option<Share>,
    pub strength: Option<Number>,
    pub channels: Option<[Share; 3]>,
    #[serde(default)]
    pub erase: bool,
}

pub fn pair(numbers: [Number; 2]) -> Vec2 {
    numbers.map(|number| number.0).into()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: u32,
    #[serde(default)]
    pub step: Triple,
    #[serde(default)]
    pub turn: Triple,
    #[serde(default)]
    pub scale: Scale,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub object: Option<Spanned<String>>,
    pub at: Option<Triple>,
    #[serde(default)]
    pub start: f64,
}
