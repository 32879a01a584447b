//! Takes from a glTF material what a painted look needs: colour, its texture, glow and shine.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::error::Error;

use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::Primitive;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};

use super::container::Container;
use crate::import::Result;
use crate::import::images::Images;
use crate::{Albedo, DeclaredImage, Image, Material, Wrap};

/// Glass that hid nothing could not be seen at all, with no reflections.
const CLEAREST_GLASS: f32 = 0.3;

/// Which UVs a material's texture follows.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub uv_set: u32,
    pub transform: Affine2,
}

/// The material that a primitive is drawn with.
pub fn read(container: &Container, primitive: &Primitive, images: &mut Images) -> Result<(Material, Mapping)> {
    let Some(index) = primitive.material else { return Ok((Material::plain("default"), Mapping::default())) };
    let source = container.get(index)?;
    let extensions = source.extensions.as_ref();
    let Paint { factor, info, gloss } = paint_of(source);
    let strength = extensions.and_then(|all| all.emissive_strength.as_ref()).map_or(1.0, |it| it.emissive_strength.0);
    let mut material = Material {
        light: Albedo { color: Vec3::from_slice(&factor), image: None },
        gloss: gloss.clamp(0.0, 1.0),
        is_one_sided: !source.double_sided,
        is_unlit: extensions.is_some_and(|all| all.others.contains_key("KHR_materials_unlit")),
        ..Material::plain(&source.name.clone().unwrap_or_else(|| format!("material {}", index.value())))
    };
    // With a texture, the factor alone would light up the whole surface.
    if source.emissive_texture.is_none() && !material.is_unlit {
        material.emission = Vec3::from(source.emissive_factor.0) * strength.clamp(0.0, 1e4);
    }
    let transmission = extensions.and_then(|all| all.others.get("KHR_materials_transmission"));
    let passed = transmission.and_then(|transmission| transmission["transmissionFactor"].as_f64());
    let glass = passed.filter(|&passed| passed > 0.0).map(|passed| (1.0 - passed as f32).max(CLEAREST_GLASS));
    let cutoff = source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
    match source.alpha_mode {
        Valid(AlphaMode::Mask) => material.alpha_cutoff = cutoff / factor[3].max(1e-3),
        Valid(AlphaMode::Blend) => material.opacity = Some(factor[3].clamp(0.0, glass.unwrap_or(1.0))),
        _ => material.opacity = glass,
    }
    let Some(info) = info else { return Ok((material, Mapping::default())) };

    let texture = container.get(info.index)?;
    let decode = |side: u32| Ok(Image::decode_for_gltf(&image_bytes(container, texture)?, side)?);
    material.light.image = images.get(&image_of(texture).value().to_string(), &material.name, decode);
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

/// Where a material's colour comes from.
struct Paint<'a> {
    factor: [f32; 4],
    info: Option<&'a json::texture::Info>,
    gloss: f32,
}

fn paint_of(source: &json::Material) -> Paint<'_> {
    let pbr = &source.pbr_metallic_roughness;
    let (factor, info, gloss) = match source.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        Some(older) => (older.diffuse_factor.0, &older.diffuse_texture, older.glossiness_factor.0),
        None => (pbr.base_color_factor.0, &pbr.base_color_texture, 1.0 - pbr.roughness_factor.0),
    };
    match &source.emissive_texture {
        // Scans and hand-painted models often keep all their colour here.
        Some(glow) if Vec3::from_slice(&factor).max_element() < 0.01 => {
            Paint { factor: Vec3::from(source.emissive_factor.0).extend(factor[3]).into(), info: Some(glow), gloss }
        }
        _ => Paint { factor, info: info.as_ref(), gloss },
    }
}

fn other_source(texture: &json::Texture, extension: &str) -> Option<u64> {
    texture.extensions.as_ref()?.others.get(extension)?["source"].as_u64()
}

fn image_of(texture: &json::Texture) -> Index<json::Image> {
    other_source(texture, "EXT_texture_webp").map_or(texture.source, |index| Index::new(index as u32))
}

fn image_bytes<'a>(container: &'a Container, texture: &json::Texture) -> Result<Cow<'a, [u8]>, Box<dyn Error>> {
    let unknown = match other_source(texture, "KHR_texture_basisu") {
        Some(_) => "it is KTX2 (KHR_texture_basisu); export it again with PNG, JPEG or WebP textures",
        None => "it is not a PNG, JPEG or WebP image",
    };
    let image = container.root.get(image_of(texture)).ok_or(unknown)?;
    Ok(match (image.buffer_view, &image.uri) {
        (Some(view), _) => container.view(view)?.0.into(),
        (None, uri) => container.fetch(uri.as_deref().unwrap_or_default())?.into(),
    })
}

/// The images that some materials use. Reading a material reports any that cannot be read.
pub fn declared_images(
    container: &Container,
    materials: impl Iterator<Item = Index<json::Material>>,
) -> Vec<DeclaredImage> {
    let textures = materials.filter_map(|index| container.get(paint_of(container.get(index).ok()?).info?.index).ok());
    let mut seen = BTreeSet::new();
    let distinct = textures.filter(|texture| seen.insert(image_of(texture).value()));
    distinct.filter_map(|texture| Image::declared_by(&image_bytes(container, texture).ok()?).ok()).collect()
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
