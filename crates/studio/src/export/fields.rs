//! Fields as PNGs.

use glam::Vec4;
use scumble_geometry::encode_deep_png;
use scumble_scene::HeightMap;
use serde_json::{Value, json};

use super::{Export, encoding};
use crate::{Error, Result, Studio};

pub struct Field {
    pub name: String,
    /// A square, in rows from the least Z.
    pub texels: Vec<Vec4>,
}

impl Field {
    /// What `ground_at` reads.
    pub fn of_height_map(height_map: &HeightMap) -> Self {
        let texels = height_map.spots.iter().map(|spot| Vec4::new(spot.ground, spot.top, spot.water_depth, spot.paint));
        Self { name: "scumble_survey".to_owned(), texels: texels.collect() }
    }

    pub fn side(&self) -> u32 {
        self.texels.len().isqrt() as u32
    }
}

pub async fn read(studio: &mut Studio) -> Result<Vec<Field>> {
    let names: std::collections::BTreeSet<String> =
        studio.viewport.renderer.fields().map(|field| field.name.clone()).collect();
    let mut fields = Vec::new();
    for name in names {
        let mut texels = studio.viewport.read_field(&name).await?;
        texels.truncate(texels.len().isqrt().pow(2));
        fields.push(Field { name, texels });
    }
    Ok(fields)
}

/// Returns, by each field's name, its files and how to read numbers from them.
pub fn write_pictures(fields: &[Field], export: &mut Export) -> Result<Value> {
    let mut described = json!({});
    for field in fields {
        let (least, peak) = field.texels.iter().fold((0.0_f32, 1.0_f32), |(least, peak), texel| {
            (least.min(texel.min_element()), peak.max(texel.abs().max_element()))
        });
        // A mask is kept as it is, and a field with a sign has 0 at mid grey.
        let (scale, offset) = if least < -1e-6 { (2.0 * peak, -peak) } else { (peak, 0.0) };
        let mut write = |suffix: &str, channels: std::ops::Range<usize>| {
            let numbers = field.texels.iter().flat_map(|texel| channels.clone().map(|channel| texel[channel]));
            let stored: Vec<u16> = numbers.map(|number| ((number - offset) / scale * 65535.0).round() as u16).collect();
            let path = export.unused_path("fields/", &format!("{}{suffix}", field.name), "png");
            export.add(&path, encode_deep_png(field.side(), &stored).map_err(encoding)?);
            Ok::<_, Error>(path)
        };
        // Many programs would throw away the colour under an alpha of 0.
        let alpha = field.texels.iter().any(|texel| texel.w != 0.0).then(|| write("_alpha", 3..4)).transpose()?;
        described[&field.name] = json!({ "rgb": write("", 0..3)?, "alpha": alpha, "scale": scale, "offset": offset });
    }
    Ok(described)
}
