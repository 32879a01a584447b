//! Builds a project's materials.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use scumble_geometry::{Image, Wrap};
use toml::Spanned;

use super::{Loader, Result, format};
use crate::{Albedo, Material};

/// In the order of `project.materials`, and then a plain white one for parts that name none.
pub fn build(project: &format::Project, loader: &mut Loader) -> Result<Vec<Material>> {
    let plain = Material { wrap: [Wrap::Clamp; 2], ..Material::plain("plain") };
    let mut materials = Vec::new();
    for (name, material) in &project.materials {
        materials.push(Material {
            name: name.clone(),
            light: paint(&material.light, loader)?,
            shadow: material.shadow.as_ref().map(|shadow| paint(shadow, loader)).transpose()?,
            emission: material.emission.0,
            gloss: material.gloss.0,
            ..plain.clone()
        });
    }
    materials.push(plain);
    Ok(materials)
}

fn paint(paint: &Spanned<format::Paint>, loader: &mut Loader) -> Result<Albedo> {
    let image = match paint.get_ref() {
        format::Paint::ColorOrImage(text) if text.starts_with('#') => {
            let color = format::Color::try_from(text.clone()).map_err(|cause| loader.error(paint.span(), cause))?;
            return Ok(Albedo { color: color.0, image: None });
        }
        format::Paint::ColorOrImage(name) => loader.image(name, paint.span())?,
        format::Paint::Gradient(stops) => Arc::new(gradient(stops).map_err(|cause| loader.error(paint.span(), cause))?),
    };
    Ok(Albedo { color: Vec3::ONE, image: Some(image) })
}

/// Evenly spaced colours from the top of a texture to its bottom, mixed in sRGB as a paint program would.
fn gradient(stops: &[String]) -> Result<Image, String> {
    const HEIGHT: u32 = 256;
    let stops: Vec<DVec3> = stops.iter().map(|stop| format::srgb(stop)).collect::<Result<_, _>>()?;
    let last = stops.len().checked_sub(1).ok_or("a gradient needs at least one colour")?;
    Ok(Image::from_fn(1, HEIGHT, |_, y| {
        let along = f64::from(y) / f64::from(HEIGHT - 1) * last as f64;
        let color = stops[along as usize].lerp(stops[(along as usize + 1).min(last)], along.fract());
        (color * 255.0).round().extend(255.0).to_array().map(|channel| channel as u8)
    }))
}
