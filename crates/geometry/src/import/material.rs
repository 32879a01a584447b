//! Takes from a glTF material what a painted look needs: colour, its texture, glow and shine.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};

use super::container::Container;
use super::{ImportError, ModelMaterial};
use crate::{Image, Wrap};

/// Which UVs a material's texture follows.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub uv_set: u32,
    pub transform: Affine2,
}

pub struct Materials<'a> {
    container: &'a Container<'a>,
    /// By index in the file. Primitives that name no material share `None`.
    loaded: BTreeMap<Option<usize>, (ModelMaterial, Mapping)>,
    images: BTreeMap<usize, Option<Arc<Image>>>,
    pub warnings: Vec<String>,
}

impl<'a> Materials<'a> {
    pub fn new(container: &'a Container<'a>) -> Self {
        Self { container, loaded: BTreeMap::new(), images: BTreeMap::new(), warnings: Vec::new() }
    }

    /// A material that has been loaded.
    pub fn get(&self, index: Option<usize>) -> &ModelMaterial {
        &self.loaded[&index].0
    }

    pub fn load(&mut self, index: Option<Index<json::Material>>) -> Result<Mapping, ImportError> {
        let key = index.map(|index| index.value());
        if !self.loaded.contains_key(&key) {
            let unnamed = || key.map_or("default".to_owned(), |index| format!("material {index}"));
            let source = index.map_or(Ok(json::Material::default()), |index| self.container.get(index).cloned())?;
            let converted = self.convert(&source, source.name.clone().unwrap_or_else(unnamed))?;
            self.loaded.insert(key, converted);
        }
        Ok(self.loaded[&key].1)
    }

    fn convert(&mut self, source: &json::Material, name: String) -> Result<(ModelMaterial, Mapping), ImportError> {
        let pbr = &source.pbr_metallic_roughness;
        let older = source.extensions.as_ref().and_then(|extensions| extensions.pbr_specular_glossiness.as_ref());
        let (factor, info, gloss) = match older {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture, older.glossiness_factor.0),
            None => (pbr.base_color_factor.0, &pbr.base_color_texture, 1.0 - pbr.roughness_factor.0),
        };
        let alpha_cutoff = match source.alpha_mode {
            Valid(AlphaMode::Mask) => source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0) / factor[3].max(1e-3),
            Valid(AlphaMode::Blend) => {
                self.warnings.push(format!("`{name}` is see-through, and is drawn solid or cut out instead"));
                0.5
            }
            _ => 0.0,
        };
        let mut material = ModelMaterial {
            name,
            color: Vec3::from_slice(&factor),
            // A factor that goes with a texture would light up the whole surface.
            emission: if source.emissive_texture.is_some() { Vec3::ZERO } else { source.emissive_factor.0.into() },
            gloss: gloss.clamp(0.0, 1.0),
            texture: None,
            wrap: [Wrap::Repeat; 2],
            is_pixelated: false,
            alpha_cutoff,
        };
        let Some(info) = info else { return Ok((material, Mapping::default())) };

        let texture = self.container.get(info.index)?;
        material.texture = self.image(texture.source, &material.name);
        if let Some(sampler) = texture.sampler {
            let sampler = self.container.get(sampler)?;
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

    /// A texture that cannot be read costs a warning, not the model.
    fn image(&mut self, index: Index<json::Image>, material: &str) -> Option<Arc<Image>> {
        let container = self.container;
        let decode = || -> Result<Image, Box<dyn std::error::Error>> {
            let image = container.root.get(index).ok_or("it is not a PNG or JPEG image")?;
            Ok(match (image.buffer_view, &image.uri) {
                (Some(view), _) => Image::decode(container.view(view)?.0)?,
                (None, uri) => Image::decode(&container.fetch(uri.as_deref().unwrap_or_default())?)?,
            })
        };
        let warn = |cause| self.warnings.push(format!("the texture of `{material}` is left out: {cause}"));
        self.images.entry(index.value()).or_insert_with(|| decode().map(Arc::new).map_err(warn).ok()).clone()
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
