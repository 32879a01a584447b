//! How a surface is coloured, before any technique runs.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Image, Wrap};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    pub light: Albedo,
    /// Without one, the shadow colour is worked out from the lit one.
    pub shadow: Option<Albedo>,
    pub emission: Vec3,
    pub gloss: f32,
    /// Alpha below this is cut away; 0 for an opaque material.
    pub alpha_cutoff: f32,
    /// If it is see-through, what its texture's alpha is multiplied by.
    pub opacity: Option<f32>,
    /// Whether its triangles are unseen from behind, by the eye and by the sun.
    pub is_one_sided: bool,
    /// Whether it shows its own colour, whatever the light.
    pub is_unlit: bool,
    pub wrap: [Wrap; 2],
    pub is_pixelated: bool,
}

impl Material {
    pub fn plain(name: &str) -> Self {
        Self { name: name.to_owned(), light: Albedo { color: Vec3::ONE, image: None }, ..Self::default() }
    }

    /// Whether any of it may be cut away or seen through.
    pub fn has_holes(&self) -> bool {
        self.alpha_cutoff > 0.0 || self.opacity.is_some()
    }
}

/// A linear colour, times a picture if there is one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Albedo {
    pub color: Vec3,
    #[serde(skip)]
    pub image: Option<Arc<Image>>,
}
