//! How a surface is coloured, before any technique runs.

use std::sync::Arc;

use glam::Vec3;
use scumble_geometry::{Image, ModelMaterial, Wrap};

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    pub light: Albedo,
    /// Without one, the shadow colour is worked out from the lit one.
    pub shadow: Option<Albedo>,
    pub emission: Vec3,
    pub gloss: f32,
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

impl From<ModelMaterial> for Material {
    fn from(material: ModelMaterial) -> Self {
        Self {
            name: material.name,
            light: Albedo { color: material.color, image: material.texture },
            shadow: None,
            emission: material.emission,
            gloss: material.gloss,
            alpha_cutoff: material.alpha_cutoff,
            opacity: material.opacity,
            is_one_sided: material.is_one_sided,
            is_unlit: material.is_unlit,
            wrap: material.wrap,
            is_pixelated: material.is_pixelated,
        }
    }
}

/// A linear colour, times a picture if there is one.
#[derive(Clone, Debug)]
pub struct Albedo {
    pub color: Vec3,
    pub image: Option<Arc<Image>>,
}
