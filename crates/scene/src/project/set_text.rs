//! Writes a set into `scumble.toml` and its areas' files. What has not changed since loading keeps its text.

use std::fmt::Write;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use scumble_geometry::polygon::{Blocks, ProfilePoint, Style};
use toml_edit::{DocumentMut, InlineTable, Table, Value};

use super::toml_text::{
    float, floats, lines, lines_if_any, put_value, sparse, table, unless_empty, unless_off, unless_zero,
};
use crate::{Document, Files, PackageError, Placing, Polygon, Set};

/// What one file holds.
#[derive(Default, PartialEq)]
struct Contents<'a> {
    polygons: Vec<&'a Arc<Polygon>>,
    placed: Vec<&'a Placing>,
}

/// For `scumble.toml`, and then for each area.
fn contents(set: &Set) -> Vec<Contents<'_>> {
    let mut all: Vec<_> =
        set.polygons_by_area().into_iter().map(|polygons| Contents { polygons, placed: Vec::new() }).collect();
    let group_at = set.group_finder();
    for placing in set.placed.in_order() {
        all[group_at(placing.position().xz())].placed.push(placing);
    }
    all
}

pub fn write(document: &Document, toml: &mut Table, files: &mut Files) -> Result<(), PackageError> {
    let Document { set, origin, .. } = document;
    let loaded = &origin.loaded.as_ref().unwrap_or(document).set;
    let (now, then) = (contents(set), contents(loaded));
    // Every file is written anew at the first change to a set that was misfiled, or when what a polygon's text leaves
    // unsaid would mean something else.
    let defaults = |set: &Set, name: &str| set.style(name).map(|style| (style.round, style.height));
    let has_same_defaults = loaded.polygons.iter().all(|it| defaults(set, &it.style) == defaults(loaded, &it.style));
    let is_tidy = set == loaded || !origin.has_misfiled && has_same_defaults;
    write_contents(toml, set, &now[0], Some(&then[0]).filter(|_| is_tidy));
    for (area, now) in set.areas.iter().zip(&now[1..]) {
        let known = loaded.areas.iter().zip(&then[1..]).find(|(known, _)| known.file == area.file).filter(|_| is_tidy);
        let mut text = origin.area_texts.get(&area.file).cloned().unwrap_or_default();
        if known != Some((area, now)) {
            let mut own: DocumentMut = text.parse().map_err(|cause| PackageError::Unsaveable(format!("{cause}")))?;
            put_value(own.as_table_mut(), &["outline"], Some(points(&area.outline)));
            write_contents(own.as_table_mut(), set, now, known.map(|(_, then)| then));
            text = own.to_string();
        }
        files.insert(area.file.clone(), text.into_bytes().into());
    }

    let area_files = |set: &Set| set.areas.iter().map(|area| area.file.clone()).collect::<Vec<_>>();
    if area_files(set) != area_files(loaded) {
        put_value(toml, &["areas"], unless_empty(area_files(set)));
    }
    if set.streaming != loaded.streaming {
        put_value(toml, &["streaming"], Some(floats([set.streaming.load, set.streaming.unload])));
    }
    let styles = set.styles.keys().chain(loaded.styles.keys());
    for name in styles.filter(|name| set.styles.get(*name) != loaded.styles.get(*name)) {
        put_value(toml, &["styles", name], set.styles.get(name).map(|style| write_style(style)));
    }
    let assets = set.assets.keys().chain(loaded.assets.keys());
    for name in assets.filter(|name| set.assets.get(*name) != loaded.assets.get(*name)) {
        let source = set.assets.get(name).and_then(|asset| asset.source.as_ref());
        let value = source.map(|it| table([("file", it.file.as_str().into()), ("size", float(it.size))]));
        put_value(toml, &["assets", name], value);
    }
    Ok(())
}

fn write_contents(toml: &mut Table, set: &Set, now: &Contents, then: Option<&Contents>) {
    if then.is_none_or(|then| then.polygons != now.polygons) {
        let rows: Vec<InlineTable> = now.polygons.iter().map(|polygon| write_polygon(polygon, set)).collect();
        put_value(toml, &["polygons"], lines_if_any(rows));
    }
    if then.is_none_or(|then| then.placed != now.placed) {
        let mut text = String::new();
        now.placed.iter().for_each(|placing| _ = writeln!(text, "{placing}"));
        put_value(toml, &["placed"], (!text.is_empty()).then(|| text.into()));
    }
}

fn points(points: &[Vec2]) -> Value {
    points.iter().map(|at| floats(at.to_array())).collect()
}

fn write_polygon(polygon: &Polygon, set: &Set) -> InlineTable {
    let Polygon { name, style, footprint, last_good, level, height, tags, paint } = polygon;
    let usual_round = set.style(style).map(|style| style.round);
    sparse([
        ("name", Some(name.into())),
        ("style", Some(style.into())),
        ("level", unless_zero(*level)),
        ("height", Some(float(*height))),
        ("round", (usual_round != Some(footprint.round)).then(|| float(footprint.round))),
        ("smooth", unless_off(footprint.is_smooth)),
        ("tags", unless_empty(tags)),
        ("paint", (!paint.is_empty()).then(|| Value::from_iter(paint))),
        ("points", Some(points(&footprint.points))),
        ("last_good", last_good.as_deref().map(points)),
    ])
}

fn write_style(style: &Style) -> Value {
    let Style { height, round, profile, top, bottom, storey, water, digs, tags, needs } = style;
    let water = water.as_ref().map(|water| {
        table([("material", water.material.as_str().into()), ("out", float(water.out)), ("down", float(water.down))])
    });
    let keys = [
        ("height", Some(float(*height))),
        ("round", unless_zero(*round)),
        ("storey", storey.map(float)),
        ("top", top.as_ref().map(Value::from)),
        ("bottom", bottom.as_ref().map(Value::from)),
        ("digs", digs.map(float)),
        ("water", water),
        ("tags", unless_empty(tags)),
        ("needs", unless_empty(needs)),
        ("profile", Some(lines(profile.iter().map(write_point).collect()))),
    ];
    sparse(keys).into()
}

fn write_point(ProfilePoint { out, up, down, material, soft, blocks }: &ProfilePoint) -> InlineTable {
    sparse([
        ("out", unless_zero(*out)),
        ("up", unless_zero(*up)),
        ("down", down.map(float)),
        ("material", material.as_ref().map(Value::from)),
        ("soft", unless_off(*soft)),
        ("blocks", unless_empty(blocks.iter().map(write_blocks))),
    ])
}

fn write_blocks(blocks: &Blocks) -> InlineTable {
    let Blocks { material, every, width, depth, rows, margin, stagger, barrel, lap, vary, far } = blocks;
    let numbers = [("every", every), ("width", width), ("depth", depth), ("rows", rows), ("lap", lap), ("vary", vary)];
    let others = [
        ("margin", (*margin != Vec2::ZERO).then(|| floats(margin.to_array()))),
        ("stagger", unless_off(*stagger)),
        ("barrel", unless_off(*barrel)),
        ("far", unless_off(*far)),
    ];
    let numbers = numbers.map(|(key, number)| (key, unless_zero(*number)));
    sparse([("material", Some(material.into()))].into_iter().chain(numbers).chain(others))
}
