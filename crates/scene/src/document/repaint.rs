//! Someone's changes to a material. The scene keeps the material as its project has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use scumble_geometry::{Image, Wrap};
use scumble_shader::linear_from_srgb;

use crate::{Albedo, Material};

/// One of a material's two paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Light,
    Shadow,
}

/// Colours are sRGB. Over a gradient or an image, a colour is a tint.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repaint {
    pub light: Option<[u8; 3]>,
    pub shadow: Option<[u8; 3]>,
    pub emission: Option<[u8; 3]>,
    pub gloss: Option<f32>,
    /// For each [`Side`], the name of one of the document's images.
    pub images: [Option<String>; 2],
}

impl Repaint {
    /// A material as it is drawn. `images` are the document's.
    pub fn applied_to(&self, material: &Material, images: &BTreeMap<String, Arc<Image>>) -> Material {
        let linear = |color: [u8; 3]| Vec3::from(color.map(|byte| linear_from_srgb(f64::from(byte) / 255.0) as f32));
        let pictures = self.images.each_ref().map(|name| images.get(name.as_ref()?));
        let [light, shadow] = pictures.map(|image| Some(Albedo { color: Vec3::ONE, image: Some(image?.clone()) }));
        // A scene's shapes clamp for the sake of gradients, which would smear a picture.
        let has_image = light.is_some() || shadow.is_some();
        let wrap = material.wrap.map(|wrap| if has_image && wrap == Wrap::Clamp { Wrap::Mirror } else { wrap });
        // The old shadow was mixed for the old colour, and would hide the picture.
        let shadow = shadow.or(material.shadow.clone().filter(|_| light.is_none()));
        let light = light.unwrap_or(material.light.clone());
        let under = shadow.as_ref().map_or(light.image.clone(), |shadow| shadow.image.clone());
        Material {
            shadow: self.shadow.map(|color| Albedo { color: linear(color), image: under }).or(shadow),
            light: Albedo { color: self.light.map_or(light.color, linear), ..light },
            emission: self.emission.map_or(material.emission, linear),
            gloss: self.gloss.unwrap_or(material.gloss),
            wrap,
            ..material.clone()
        }
    }
}
