//! Reads a project's set: its polygons, placed copies and areas.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use scumble_geometry::polygon::Footprint;
use toml::Spanned;

use super::format::set::{AreaFile, DescribedPolygon};
use super::format::{Number, pair};
use super::kit::{BUILT_IN, check_materials, read_assets, read_styles};
use super::{Loader, Result, format, materials};
use crate::{
    MAX_AREAS, MAX_PLACED, MAX_POLYGONS, Material, Placing, Polygon, Set, SetError, Streaming, WorldArea, safe_name,
};

pub fn read(project: &format::Project, loader: &mut Loader) -> Result<Set> {
    let has_own_kit = !project.assets.is_empty() || !project.styles.is_empty();
    let has_any = has_own_kit || !project.polygons.is_empty() || !project.areas.is_empty();
    let materials = &if has_any { materials::build(project, loader)? } else { Vec::new() };
    let assets = Arc::new(read_assets(project, materials, loader)?);
    // A style of the project's may name a material of the kit's.
    let styles = match project.styles.is_empty() {
        true => BTreeMap::new(),
        false => read_styles(project, &[&materials[..], &BUILT_IN.of_styles.materials].concat(), loader)?,
    };
    let mut set = Set { kit: &BUILT_IN, assets, styles: Arc::new(styles), ..Set::default() };
    if let Some(distances) = &project.streaming {
        let [load, unload] = distances.get_ref().map(|distance| distance.0);
        if load < 0.0 || unload < load {
            let expected = "expected the distance to load at, and a greater one to unload at";
            return Err(loader.error(distances.span(), expected));
        }
        set.streaming = Streaming { load, unload };
    }
    let mut places = vec![add_contents(&mut set, &project.polygons, &project.placed, materials, loader)?];
    // Where `scumble.toml` brings in each polygon, and the last of the placed copies.
    let mut polygon_spans: Vec<_> = project.polygons.iter().map(Spanned::span).collect();
    let mut placed_span = project.placed.as_ref().map(Spanned::span);
    for file in &project.areas {
        let refuse = |cause: String| loader.cannot_use(file.get_ref(), file.span(), cause);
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
        places.push(add_contents(&mut set, &area.polygons, &area.placed, materials, &own)?);
        Arc::make_mut(&mut set.areas).push(WorldArea { file: path.clone(), outline });
        loader.origin.area_texts.insert(path, own.text);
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
    loader.origin.has_misfiled = {
        let group_at = set.group_finder();
        places.iter().enumerate().any(|(file, places)| places.iter().any(|at| group_at(*at) != file))
    };
    Ok(set)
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

/// Returns where each thing that it added stands.
fn add_contents(
    set: &mut Set,
    polygons: &[Spanned<DescribedPolygon>],
    placed: &Option<Spanned<String>>,
    materials: &[Material],
    loader: &Loader,
) -> Result<Vec<Vec2>> {
    let mut places = Vec::new();
    for spanned in polygons {
        let described = spanned.get_ref();
        let refuse = |cause: String| loader.error(spanned.span(), cause);
        let name = &described.style;
        let style = set.style(name.get_ref()).ok_or_else(|| loader.unknown("style", name, set.style_names()))?;
        let round = described.round.map_or(style.round, |round| round.0);
        let polygon = Polygon {
            name: set.unused_name(described.name.as_ref().unwrap_or(name.get_ref())),
            style: name.get_ref().clone(),
            footprint: Footprint { points: points(&described.points), round, is_smooth: described.smooth },
            last_good: described.last_good.as_deref().map(points),
            level: described.level.0,
            height: described.height.map_or(style.height, |height| height.0),
            tags: described.tags.clone(),
            paint: described.paint.clone(),
        };
        polygon.check().map_err(refuse)?;
        if !polygon.paint.is_empty() {
            let known: Vec<&Material> = materials.iter().chain(&set.kit.of_styles.materials).collect();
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
            let name = Spanned::new(at_line(), placing.asset.to_string());
            return Err(loader.unknown("asset", &name, set.asset_names()));
        }
        if count == MAX_PLACED {
            return Err(loader.error(at_line(), SetError::TooManyPlaced));
        }
        places.push(placing.position().xz());
        set.placed.insert(placing);
    }
    Ok(places)
}
