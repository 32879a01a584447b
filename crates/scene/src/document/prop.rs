//! Models that have been added to a scene.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec3;

use crate::files::{beside, file_name, stem, unused_folder};
use crate::{Document, Imported};

pub(crate) const MAX_PROPS: usize = 64;
/// In metres.
pub const PROP_SIZES: RangeInclusive<f32> = 0.05..=100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Unique among the scene's nodes.
    pub name: String,
    /// Where its model is kept in the project.
    pub file: String,
    pub model: Arc<Imported>,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Y is the gap between its lowest corner and the ground or water there.
    pub at: Vec3,
    /// Degrees about Z, then X, then Y.
    pub turn: Vec3,
    /// The length of its longest side.
    pub size: f32,
}

impl Document {
    pub fn prop(&self, name: &str) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.name == name)
    }

    /// A prop for a model's file, sized and turned to suit the camera. It stands at the origin.
    pub fn new_prop(&self, file: &str, model: Arc<Imported>) -> Prop {
        let camera = self.scenery.camera;
        let name = self.unused_name(stem(file));
        let size = (7.0 * camera.distance * (camera.lens.to_radians() / 2.0).tan()).round() / 10.0;
        let size = size.clamp(*PROP_SIZES.start(), *PROP_SIZES.end());
        let turn = Vec3::Y * ((model.best_turn(camera) + 180.0).rem_euclid(360.0) - 180.0).round();
        let folder = unused_folder("props/", &name, self.props.iter().map(|prop| &prop.file));
        let twin = self.props.iter().find(|prop| prop.model == model).map(|prop| prop.file.clone());
        let file = twin.unwrap_or_else(|| beside(&folder, file_name(file)));
        Prop { name, file, model, placement: Placement { at: Vec3::ZERO, turn, size } }
    }

    pub(crate) fn unused_name(&self, wanted: &str) -> String {
        let is_taken =
            |name: &String| self.prop(name).is_some() || self.scenery.scene.nodes.iter().any(|node| node.name == *name);
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }
}
