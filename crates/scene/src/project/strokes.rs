//! Builds the area that a project's fields cover, and the strokes that it opens with.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use toml::Spanned;

use super::format::pair;
use super::{Loader, Result, format};
use crate::{Area, Brush, Node, Scene, Stroke, Strokes, TICK_RATE};

const MAX_DABS: u32 = 100_000;
/// Each dab of paint is a step over the whole field. Past this many, strokes are made of fewer and stronger ones.
const MOST_PAINTED_DABS: f64 = 3600.0;
/// When a stroke with no `start` was made, in seconds.
const LONG_AGO: f32 = -600.0;

pub fn area(project: &format::Project, objects: &[Arc<Node>], loader: &Loader) -> Result<Area> {
    let Some(area) = &project.area else { return Ok(Area::around(objects)) };
    let size = area.size.get_ref().0;
    if size < 0.1 {
        return Err(loader.error(area.size.span(), "the area must be at least 0.1 metres wide"));
    }
    Ok(Area { center: pair(area.center), size, heart: pair(area.heart.unwrap_or(area.center)) })
}

pub fn build(project: &format::Project, scene: &Scene, loader: &mut Loader) -> Result<Strokes> {
    let ticks = |seconds: f32| (f64::from(seconds) * TICK_RATE).round();
    let mut strokes = Strokes::default();
    let mut dabs = 0_u32;
    let only_stirs = |stroke: &Spanned<format::Stroke>| {
        stroke.get_ref().channels.is_some_and(|channels| channels.iter().all(|share| share.0 == 0.0))
    };
    if project.strokes.as_ref().is_none_or(|listed| !listed.is_empty() && listed.iter().all(only_stirs)) {
        // So that a painted field shows both of its states as soon as it is added.
        let brush = Brush { radius: 0.24 * scene.area.size, ..Brush::default() };
        let heart = Vec3::new(scene.area.heart.x, 0.0, scene.area.heart.y);
        strokes = strokes.with(Stroke::along(&[heart], brush, ticks(LONG_AGO) as i64, 30));
    }
    let ticks_of = |stroke: &format::Stroke| ticks(stroke.seconds.map_or(0.5, |seconds| seconds.0));
    let painting = project.strokes.iter().flatten().filter(|stroke| !only_stirs(stroke));
    let haste = (painting.map(|stroke| ticks_of(stroke.get_ref())).sum::<f64>() / MOST_PAINTED_DABS).max(1.0);
    if haste > 1.0 {
        let most = MOST_PAINTED_DABS / TICK_RATE;
        let warning = format!("`strokes` last more than {most} seconds, so each is painted faster and harder");
        loader.origin.warnings.push(warning);
    }
    for spanned in project.strokes.iter().flatten() {
        let stroke = spanned.get_ref();
        let plain = Brush::default();
        let count = ticks_of(stroke) as u32;
        let strength = stroke.strength.map_or(plain.strength, |strength| strength.0);
        dabs = dabs.saturating_add(count.saturating_add(stroke.path.len() as u32));
        if dabs > MAX_DABS {
            return Err(loader.error(spanned.span(), format!("the strokes are past the limit of {MAX_DABS} ticks")));
        }
        if count == 0 || stroke.path.is_empty() || stroke.radius.0 <= 0.0 || strength <= 0.0 {
            let needs = "a stroke needs a point in its `path`, and a `radius`, `strength` and `seconds` above 0";
            return Err(loader.error(spanned.span(), needs));
        }
        let kept = if only_stirs(spanned) { count } else { (f64::from(count) / haste).ceil() as u32 };
        let strength = strength * (count as f32 / kept as f32);
        let hardness = stroke.hardness.map_or(plain.hardness, |hardness| hardness.0);
        let channels = stroke.channels.map_or(plain.channels, |channels| channels.map(|share| share.0).into());
        let brush = Brush { radius: stroke.radius.0, hardness, strength, channels, erases: stroke.erase };
        let on_surface = |at: Vec2| Vec3::new(at.x, scene.height_map().at(at).surface(), at.y);
        let path: Vec<Vec3> = stroke.path.iter().copied().map(pair).map(on_surface).collect();
        let first_tick = ticks(stroke.start.map_or(LONG_AGO, |start| start.0)) as i64 + 1;
        strokes = strokes.with(Stroke::along(&path, brush, first_tick, kept));
    }
    Ok(strokes)
}
