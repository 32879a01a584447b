//! `lesson.toml` as it is written.

use serde::Deserialize;
use toml::Spanned;

pub const VERSION: u32 = 1;

/// Read first, so that a later version is refused by name and not for its new keys.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(rename = "version")]
    _version: u32,
    pub title: String,
    #[serde(default)]
    pub summary: String,
    pub credit: Option<String>,
    pub minutes: Option<u32>,
    pub order: Option<f64>,
    pub scene: Option<Spanned<String>>,
    pub technique: Spanned<String>,
    pub cues: Option<Spanned<String>>,
    pub steps: Spanned<Vec<Step>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub id: Spanned<String>,
    pub cues: Option<Spanned<String>>,
    #[serde(default)]
    pub checks: Vec<Spanned<String>>,
}
