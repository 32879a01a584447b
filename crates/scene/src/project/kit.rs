//! Reads styles and assets: a project's own, and the built-in kit's.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use scumble_geometry::polygon::Style;
use scumble_shader::did_you_mean;
use toml::Spanned;

use super::format::pair;
use super::objects::Builder;
use super::{Decoders, Loader, Result, format, materials};
use crate::set::{Assets, Styles};
use crate::{Asset, Habit, Kit, LazyKit, Material, ModelSource, PROP_SIZES};

pub static BUILT_IN: LazyKit = LazyKit {
    of_styles: LazyLock::new(|| read_built_in(include_str!("../../../../static/kit/styles.toml"))),
    of_assets: LazyLock::new(|| read_built_in(include_str!("../../../../static/kit/assets.toml"))),
};

/// The built-in kit, for callers that have no set at hand.
impl Kit {
    pub fn of_styles() -> &'static Kit {
        &BUILT_IN.of_styles
    }

    pub fn of_assets() -> &'static Kit {
        &BUILT_IN.of_assets
    }
}

fn read_built_in(text: &str) -> Kit {
    read_kit(text).unwrap_or_else(|mistake| panic!("the built-in kit has a mistake: {mistake}"))
}

/// Reads a file of the kit, which is a project with nothing in its scene.
pub fn read_kit(text: &str) -> Result<Kit> {
    let read_file = |_: &str| Ok(text.as_bytes().to_vec());
    let (mut loader, project) = Loader::begin(Decoders::NONE, &read_file)?;
    let materials = materials::build(&project, &mut loader)?;
    let assets = read_assets(&project, &materials, &mut loader)?;
    Ok(Kit { styles: read_styles(&project, &materials, &loader)?, assets, materials })
}

pub fn check_materials<'a>(mut names: impl Iterator<Item = &'a String>, known: &[&Material]) -> Result<(), String> {
    let known = || known.iter().map(|material| material.name.as_str());
    let Some(name) = names.find(|name| known().all(|known| known != *name)) else { return Ok(()) };
    Err(format!("there is no material `{name}`: {}", did_you_mean(name, BTreeSet::from_iter(known()))))
}

pub fn read_styles(project: &format::Project, materials: &[Material], loader: &Loader) -> Result<Styles> {
    let read = |(name, spanned): (&String, &Spanned<Style>)| {
        let style = spanned.get_ref();
        let verdict = style.check().and_then(|()| check_materials(style.materials(), &Vec::from_iter(materials)));
        verdict.map_err(|cause| loader.error(spanned.span(), cause))?;
        Ok((name.clone(), Arc::new(style.clone())))
    };
    project.styles.iter().map(read).collect()
}

pub fn read_assets(project: &format::Project, materials: &[Material], loader: &mut Loader) -> Result<Assets> {
    let mut assets = Assets::new();
    for (name, spanned) in &project.assets {
        let described = spanned.get_ref();
        let size = described.size.map_or(1.0, |size| size.0);
        let asset = match (&described.group, &described.file) {
            (Some(group), None) => {
                let mut builder = Builder::new(project, loader);
                let material = builder.material(described.material.as_ref(), project.materials.len())?;
                let meshes = builder.tile(group, material)?.meshes;
                let own: Vec<Material> = meshes.iter().map(|(index, _)| materials[*index].clone()).collect();
                let named = own.iter().zip(meshes).map(|(material, (_, mesh))| (material.name.clone(), Arc::new(mesh)));
                Asset::new(name, named.collect(), own)
            }
            (None, Some(file)) if PROP_SIZES.contains(&size) => {
                let source = ModelSource { file: file.get_ref().clone(), model: loader.model(file)?, size };
                Asset::of_model(name, source, project.sun.color.0)
            }
            _ => {
                let needs = "an asset needs a `group`, or a `file` and a `size` of 0.05 to 100";
                return Err(loader.error(spanned.span(), needs));
            }
        };
        if asset.bounds.is_empty() || Asset::name_from(name) != *name {
            let needs = "an asset needs a shape, and a name of at most 24 letters and single spaces";
            return Err(loader.error(spanned.span(), needs));
        }
        let usual = Habit::default();
        let habit = Habit {
            is_upright: described.upright,
            steepest: described.steepest.map_or(usual.steepest, |angle| angle.0),
            pitch: described.tilt.0,
            roll: described.tilt.0,
            scale: described.scale.map_or(usual.scale, |range| pair(range).into()),
            sink: described.sink.0,
            ..usual
        };
        let tags = described.tags.clone().unwrap_or(asset.tags);
        assets.insert(name.clone(), Arc::new(Asset { habit, tags, ..asset }));
    }
    Ok(assets)
}
