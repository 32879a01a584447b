//! Takes from a glTF material what a painted look needs: colour, its texture, glow and shine.

use std::error::Error;

use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};

use super::container::Container;
use crate::import::images::Images;
use crate::import::{ImportError, ModelMaterial};
use crate::{Image, Wrap};

/// Glass that hid nothing could not be seen at all, with no reflections.
const CLEAREST_GLASS: f32 = 0.3;

/// Which UVs a material's texture follows.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub uv_set: u32,
    pub transform: Affine2,
}

pub fn read(
    container: &Container,
    index: Option<Index<json::Material>>,
    images: &mut Images,
) -> Result<(ModelMaterial, Mapping), ImportError> {
    let Some(index) = index else { return Ok((ModelMaterial::plain("default"), Mapping::default())) };
    let source = container.get(index)?;
    let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
    let (factor, mut info, gloss) = match extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        Some(older) => (older.diffuse_factor.0, &older.diffuse_texture, older.glossiness_factor.0),
        None => (pbr.base_color_factor.0, &pbr.base_color_texture, 1.0 - pbr.roughness_factor.0),
    };
    let mut material = ModelMaterial {
        color: Vec3::from_slice(&factor),
        gloss: gloss.clamp(0.0, 1.0),
        is_one_sided: !source.double_sided,
        ..ModelMaterial::plain(&source.name.clone().unwrap_or_else(|| format!("material {}", index.value())))
    };
    match &source.emissive_texture {
        None => material.emission = source.emissive_factor.0.into(),
        // Scans and hand-painted models often keep all their colour here.
        Some(_) if material.color.max_element() < 0.01 => {
            (material.color, info) = (source.emissive_factor.0.into(), &source.emissive_texture)
        }
        // Its factor alone would light up the whole surface.
        Some(_) => {}
    }
    let passed =
        extensions.and_then(|all| all.others.get("KHR_materials_transmission")?["transmissionFactor"].as_f64());
    let glass = passed.filter(|&passed| passed > 0.0).map(|passed| (1.0 - passed as f32).max(CLEAREST_GLASS));
    match source.alpha_mode {
        Valid(AlphaMode::Mask) => {
            material.alpha_cutoff = source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0) / factor[3].max(1e-3)
        }
        Valid(AlphaMode::Blend) => material.opacity = Some(factor[3].clamp(0.0, glass.unwrap_or(1.0))),
        _ => material.opacity = glass,
    }
    let Some(info) = info else { return Ok((material, Mapping::default())) };

    let texture = container.get(info.index)?;
    let other_source = |name: &str| texture.extensions.as_ref()?.others.get(name)?["source"].as_u64();
    let image = other_source("EXT_texture_webp").map_or(texture.source, |index| Index::new(index as u32));
    let decode = || -> Result<Image, Box<dyn Error>> {
        let unknown = match other_source("KHR_texture_basisu") {
            Some(_) => "it is KTX2 (KHR_texture_basisu); export it again with PNG, JPEG or WebP textures",
            None => "it is not a PNG, JPEG or WebP image",
        };
        let image = container.root.get(image).ok_or(unknown)?;
        Ok(match (image.buffer_view, &image.uri) {
            (Some(view), _) => Image::decode(container.view(view)?.0)?,
            (None, uri) => Image::decode(&container.fetch(uri.as_deref().unwrap_or_default())?)?,
        })
    };
    material.texture = images.get(&image.value().to_string(), &material.name, decode);
    if let Some(sampler) = texture.sampler {
        let sampler = container.get(sampler)?;
        material.wrap = [sampler.wrap_s, sampler.wrap_t].map(wrap);
        material.is_pixelated = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
    }
    let mut mapping = Mapping { uv_set: info.tex_coord, transform: Affine2::IDENTITY };
    if let Some(moved) = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
        mapping.uv_set = moved.tex_coord.unwrap_or(info.tex_coord);
        mapping.transform =
            Affine2::from_scale_angle_translation(moved.scale.0.into(), -moved.rotation.0, moved.offset.0.into());
    }
    Ok((material, mapping))
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
