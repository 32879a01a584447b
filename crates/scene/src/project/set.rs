//! Reads a project's styles, assets, polygons, placed copies and areas.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use scumble_geometry::polygon::{Footprint, Style};
use toml::Spanned;

use super::format::set::{AreaFile, DescribedPolygon};
use super::format::{Number, pair};
use super::objects::Builder;
use super::{Decoders, Loader, ProjectError, format, materials};
use crate::document::SetFiles;
use crate::set::{MAX_AREAS, MAX_PLACED, MAX_POLYGONS, ModelSource};
use crate::{
    Asset, Habit, Kit, Material, PROP_SIZES, Placing, Polygon, Set, SetError, Source, Streaming, WorldArea, safe_name,
};

/// Reads a file of the kit, which is a project with nothing in its scene.
pub fn read_kit(text: &str) -> Result<Kit, ProjectError> {
    let read_file = |_: &str| Ok(text.as_bytes().to_vec());
    let (mut loader, project) = Loader::begin(Decoders::NONE, &read_file, &[], &Source::new)?;
    let materials = materials::build(&project, &mut loader)?;
    let assets = read_assets(&project, &materials, &mut loader)?;
    Ok(Kit { styles: read_styles(&project, &materials, &loader)?, assets, materials })
}

pub fn read(project: &format::Project, loader: &mut Loader) -> Result<(Set, SetFiles), ProjectError> {
    let has_any = !project.assets.is_empty()
        || !project.styles.is_empty()
        || !project.polygons.is_empty()
        || !project.areas.is_empty();
    let materials = &if has_any { materials::build(project, loader)? } else { Vec::new() };
    let assets = Arc::new(read_assets(project, materials, loader)?);
    // A style of the project's may name a material of the kit's.
    let styles = match project.styles.is_empty() {
        true => BTreeMap::new(),
        false => read_styles(project, &[&materials[..], &Kit::of_styles().materials].concat(), loader)?,
    };
    let (mut set, mut files) = (Set { assets, styles: Arc::new(styles), ..Set::default() }, SetFiles::default());
    if let Some(distances) = &project.streaming {
        let [load, unload] = distances.get_ref().map(|distance| distance.0);
        if load < 0.0 || unload < load {
            return Err(
                loader.error(distances.span(), "expected the distance to load at, and a greater one to unload at")
            );
        }
        set.streaming = Streaming { load, unload };
    }
    let mut places = vec![add_contents(&mut set, (&project.polygons, &project.placed), materials, loader)?];
    // Where `scumble.toml` brings in each polygon, and the last of the placed copies.
    let mut polygon_spans: Vec<_> = project.polygons.iter().map(Spanned::span).collect();
    let mut placed_span = project.placed.as_ref().map(Spanned::span);
    for file in &project.areas {
        let refuse = |cause: String| loader.error(file.span(), format!("cannot use `{}`: {cause}", file.get_ref()));
        let path = safe_name(file.get_ref()).ok_or_else(|| refuse("it is outside the project's folder".to_owned()))?;
        if set.areas.len() == MAX_AREAS {
            return Err(refuse(SetError::TooMany.to_string()));
        }
        if set.areas.iter().any(|area| area.file.eq_ignore_ascii_case(&path)) {
            return Err(refuse("it is listed twice".to_owned()));
        }
        let own = loader.for_file(&path, &(loader.read_file)(&path).map_err(refuse)?)?;
        let area: AreaFile = own.parse()?;
        let outline = points(area.outline.get_ref());
        if let Some(cause) = Footprint::check(&outline).err().filter(|cause| cause.point().is_none()) {
            return Err(own.error(area.outline.span(), cause));
        }
        places.push(add_contents(&mut set, (&area.polygons, &area.placed), materials, &own)?);
        Arc::make_mut(&mut set.areas).push(WorldArea { file: path.clone(), outline });
        files.areas.insert(path, own.text);
        polygon_spans.resize(set.polygons.len(), file.span());
        placed_span = area.placed.map(|_| file.span()).or(placed_span);
    }
    if let Err(cause) = set.check(&Set::default()) {
        let span = match cause {
            SetError::TooManyPlaced => placed_span,
            _ => polygon_spans.get(polygons_that_pass(&set)).cloned(),
        };
        return Err(loader.error(span.unwrap_or_default(), cause));
    }
    files.has_misfiled = {
        let area_at = set.area_finder();
        places.iter().enumerate().any(|(file, places)| places.iter().any(|at| area_at(*at) != file.checked_sub(1)))
    };
    Ok((set, files))
}

/// How many of a set's polygons it can have, from the first on, and stay within the limits.
fn polygons_that_pass(set: &Set) -> usize {
    let with_first = |count: usize| Set { polygons: Arc::new(set.polygons[..count].to_vec()), ..set.clone() };
    Vec::from_iter(1..=set.polygons.len()).partition_point(|count| with_first(*count).check(&Set::default()).is_ok())
}

/// People often close an outline by giving its first point again.
fn points(described: &[[Number; 2]]) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = described.iter().copied().map(pair).collect();
    let is_closed = points.len() > 3 && points.first() == points.last();
    points.truncate(points.len() - usize::from(is_closed));
    points
}

fn check_materials<'a>(names: impl Iterator<Item = &'a String>, known: &[&Material]) -> Result<(), String> {
    let known = || known.iter().map(|material| material.name.as_str());
    let unknown = names.into_iter().find(|name| known().all(|known| known != *name));
    unknown.map_or(Ok(()), |name| {
        Err(format!(
            "there is no material `{name}`: {}",
            scumble_shader::did_you_mean(name, BTreeSet::from_iter(known()))
        ))
    })
}

fn read_styles(
    project: &format::Project,
    materials: &[Material],
    loader: &Loader,
) -> Result<BTreeMap<String, Arc<Style>>, ProjectError> {
    let read = |(name, spanned): (&String, &Spanned<Style>)| {
        let (style, known) = (spanned.get_ref(), Vec::from_iter(materials));
        let verdict = style.check().and_then(|()| check_materials(style.materials(), &known));
        verdict.map_err(|cause| loader.error(spanned.span(), cause))?;
        Ok((name.clone(), Arc::new(style.clone())))
    };
    project.styles.iter().map(read).collect()
}

fn read_assets(
    project: &format::Project,
    materials: &[Material],
    loader: &mut Loader,
) -> Result<BTreeMap<String, Arc<Asset>>, ProjectError> {
    let mut assets = BTreeMap::new();
    for (name, spanned) in &project.assets {
        let (described, usual) = (spanned.get_ref(), Habit::default());
        let size = described.size.map_or(1.0, |size| size.0);
        let asset = match (&described.group, &described.file) {
            (Some(group), None) => {
                let mut builder = Builder::new(project, loader, None);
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
                return Err(
                    loader.error(spanned.span(), "an asset needs a `group`, or a `file` and a `size` of 0.05 to 100")
                );
            }
        };
        if asset.bounds.is_empty() || Asset::name_from(name) != *name {
            return Err(loader
                .error(spanned.span(), "an asset needs a shape, and a name of at most 24 letters and single spaces"));
        }
        let habit = Habit {
            is_upright: described.upright,
            steepest: described.steepest.map_or(usual.steepest, |angle| angle.0),
            pitch: described.tilt.0,
            roll: described.tilt.0,
            scale: described.scale.map_or(usual.scale, |range| pair(range).into()),
            sink: described.sink.0,
            ..usual
        };
        assets.insert(
            name.clone(),
            Arc::new(Asset { habit, tags: described.tags.clone().unwrap_or(asset.tags), ..asset }),
        );
    }
    Ok(assets)
}

/// Returns where each thing that it added stands.
fn add_contents(
    set: &mut Set,
    (polygons, placed): (&[Spanned<DescribedPolygon>], &Option<Spanned<String>>),
    materials: &[Material],
    loader: &Loader,
) -> Result<Vec<Vec2>, ProjectError> {
    let mut places = Vec::new();
    for spanned in polygons {
        let (described, refuse) = (spanned.get_ref(), |cause: String| loader.error(spanned.span(), cause));
        let name = &described.style;
        let style = set.style(name.get_ref()).ok_or_else(|| loader.unknown("style", name, set.style_names()))?;
        let polygon = Polygon {
            name: set.unused_name(described.name.as_ref().unwrap_or(name.get_ref())),
            style: name.get_ref().clone(),
            footprint: Footprint {
                points: points(&described.points),
                round: described.round.map_or(style.round, |round| round.0),
                is_smooth: described.smooth,
            },
            last_good: described.last_good.as_deref().map(points),
            level: described.level.0,
            height: described.height.map_or(style.height, |height| height.0),
            tags: described.tags.clone(),
            paint: described.paint.clone(),
        };
        polygon.check().map_err(refuse)?;
        if !polygon.paint.is_empty() {
            let known: Vec<&Material> = materials.iter().chain(&Kit::of_styles().materials).collect();
            check_materials(polygon.paint.values(), &known).map_err(refuse)?;
        }
        if set.polygons.len() == MAX_POLYGONS {
            return Err(refuse(SetError::TooMany.to_string()));
        }
        places.push(polygon.middle());
        Arc::make_mut(&mut set.polygons).push(Arc::new(polygon));
    }
    let Some(placed) = placed else { return Ok(places) };
    let has_copy = |line: &&str| line.split_whitespace().next().is_some_and(|first| first != "#");
    for (count, line) in (set.placed.len()..).zip(placed.get_ref().lines().filter(has_copy)) {
        let at_line = || loader.text.find(line).map_or(placed.span(), |start| start..start + line.len());
        let expected =
            "expected ASSET NUMBER X Y Z YAW PITCH ROLL SCALE, within 5000 metres and at a scale of 0.01 to 100";
        let placing = Placing::parse(line).ok_or_else(|| loader.error(at_line(), expected))?;
        if set.asset(&placing.asset).is_none() {
            return Err(loader.unknown(
                "asset",
                &Spanned::new(at_line(), placing.asset.to_string()),
                set.asset_names(),
            ));
        }
        if count == MAX_PLACED {
            return Err(loader.error(at_line(), SetError::TooManyPlaced));
        }
        places.push(placing.position().xz());
        set.placed.insert(placing);
    }
    Ok(places)
}
