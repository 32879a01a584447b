//! Where the mascot starts in each built-in scene, and what it finds there.

use std::collections::BTreeMap;

use glam::Vec2;
use scumble_studio::scene::Document;
use serde::Deserialize;

/// Places are seen from above.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Course {
    pub start: Option<Vec2>,
    /// The scene's own object that comes to life as the mascot.
    pub replaces: Option<String>,
    pub shrines: Vec<Shrine>,
    pub hazards: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shrine {
    pub at: Vec2,
    /// The middle of the circle that it restores.
    pub restores: Vec2,
    pub radius: f32,
}

impl Course {
    /// The course of the scene which a document began as. Any other has an empty one.
    pub fn of(document: &Document) -> Self {
        let mut all: BTreeMap<String, Course> = toml::from_str(include_str!("../../../static/explore/courses.toml"))
            .unwrap_or_else(|mistake| panic!("the built-in courses have a mistake: {mistake}"));
        document.based_on.as_ref().and_then(|scene| all.remove(scene)).unwrap_or_default()
    }
}
