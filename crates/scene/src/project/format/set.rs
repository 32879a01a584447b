//! Polygons, assets and an area's file, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Number, Share};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DescribedPolygon {
    pub name: Option<String>,
    pub style: Spanned<String>,
    pub points: Vec<[Number; 2]>,
    pub last_good: Option<Vec<[Number; 2]>>,
    #[serde(default)]
    pub level: Number,
    pub height: Option<Number>,
    pub round: Option<Number>,
    #[serde(default)]
    pub smooth: bool,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub paint: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DescribedAsset {
    pub group: Option<Spanned<String>>,
    pub material: Option<Spanned<String>>,
    pub file: Option<Spanned<String>>,
    pub size: Option<Number>,
    pub tags: Option<Vec<String>>,
    #[serde(default)]
    pub upright: bool,
    pub steepest: Option<Number>,
    #[serde(default)]
    pub tilt: Number,
    pub scale: Option<[Number; 2]>,
    #[serde(default)]
    pub sink: Share,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AreaFile {
    pub outline: Spanned<Vec<[Number; 2]>>,
    #[serde(default)]
    pub polygons: Vec<Spanned<DescribedPolygon>>,
    pub placed: Option<Spanned<String>>,
}
