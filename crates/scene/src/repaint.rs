//! Someone's changes to a material. The stage keeps the material as its project has it.

use glam::Vec3;
use scumble_shader::linear_from_srgb;

use crate::{Material, Paint};

/// Colours are sRGB. Over a gradient or an image, a colour is a tint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Repaint {
    pub light: Option<[u8; 3]>,
    pub shadow: Option<[u8; 3]>,
    pub emission: Option<[u8; 3]>,
    pub gloss: Option<f32>,
}

impl Material {
    pub fn repainted(&self, repaint: Option<&Repaint>) -> Material {
        let Repaint { light, shadow, emission, gloss } = repaint.copied().unwrap_or_default();
        let linear = |color: [u8; 3]| Vec3::from(color.map(|byte| linear_from_srgb(f64::from(byte) / 255.0) as f32));
        let image = self.shadow.as_ref().and_then(|shadow| shadow.image.clone());
        Material {
            light: Paint { color: light.map_or(self.light.color, linear), ..self.light.clone() },
            shadow: shadow.map(|color| Paint { color: linear(color), image }).or(self.shadow.clone()),
            emission: emission.map_or(self.emission, linear),
            gloss: gloss.unwrap_or(self.gloss),
            ..self.clone()
        }
    }
}
