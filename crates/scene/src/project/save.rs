//! Turns a document into a project's files, changing only the keys of `scumble.toml` whose values have changed.

use std::collections::BTreeMap;

use glam::{EulerRot, Vec3};
use scumble_shader::format_hex;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::files::{beside, storable_name};
use super::stack::last_good_file;
use super::{Files, PROJECT_FILE, PackageError, format, load, recorded, settings};
use crate::{Camera, Clock, Document, Entry, Held, Preset, Repaint, Settings, Stage, Sun};

/// What a document has at each path of keys.
type Keys = BTreeMap<Vec<String>, Item>;

pub fn save_project(document: &Document) -> Result<Files, PackageError> {
    let origin = &document.origin;
    let unsaveable = |cause: &dyn ToString| PackageError::Unsaveable(cause.to_string());
    let mut toml: DocumentMut = origin.text.parse().map_err(|cause| unsaveable(&cause))?;
    let described: Vec<String> = toml
        .get("materials")
        .and_then(Item::as_table_like)
        .iter()
        .flat_map(|table| table.iter())
        .map(|(name, _)| name.to_owned())
        .collect();
    let now = keys_of(document, &described, &origin.built_in);
    let mut then =
        origin.loaded.as_ref().map(|loaded| keys_of(loaded, &described, &origin.built_in)).unwrap_or_default();
    if origin.needs_rewriting {
        then.iter_mut()
            .filter(|(path, _)| ["stack", "materials", "presets"].contains(&path[0].as_str()))
            .for_each(|(_, item)| *item = Item::None);
    }
    for path in then.keys().filter(|path| !now.contains_key(*path)) {
        put(toml.as_table_mut(), path, Item::None);
    }
    for (path, item) in
        now.into_iter().filter(|(path, item)| then.get(path).is_none_or(|old| text_of(old) != text_of(item)))
    {
        put(toml.as_table_mut(), &path, item);
    }
    write_strokes(toml.as_table_mut(), document);

    let mut files = origin.assets.clone();
    for (name, image) in document.images.iter().filter(|(name, _)| !is_as_loaded(document, name)) {
        files.insert(file_of(document, name), image.encode_png().map_err(|cause| unsaveable(&cause))?.into());
    }
    if let Some(stage) = &document.model {
        let (file, model) =
            (model_file(stage), stage.model_files.as_ref().ok_or_else(|| unsaveable(&"its model came from no file"))?);
        files.extend(model.sidecars.iter().map(|(name, bytes)| (beside(&file, name), bytes.clone())));
        files.insert(file, model.main.clone());
    }
    for Entry { id, source, last_good, .. } in &document.stack {
        files.insert(storable_name(&format!("{id}.wgsl")), source.text.as_bytes().into());
        let stand_in = last_good.as_ref().filter(|good| good.text != source.text);
        files.extend(stand_in.map(|good| (storable_name(&last_good_file(id)), good.text.as_bytes().into())));
    }
    files.insert(PROJECT_FILE.to_owned(), toml.to_string().into_bytes().into());
    Ok(files)
}

fn text_of(item: &Item) -> String {
    let mut holder = DocumentMut::new();
    holder.insert("it", item.clone());
    holder.to_string()
}

/// Sets or removes a key, keeping the comments round it.
fn put(table: &mut dyn TableLike, path: &[String], mut item: Item) {
    let [key, deeper @ ..] = path else { return };
    if !deeper.is_empty() {
        if !table.contains_key(key) && !item.is_none() {
            let mut dotted = InlineTable::new();
            dotted.set_dotted(true);
            table.insert(key, dotted.into());
        }
        let Some(inner) = table.get_mut(key) else { return };
        inner.as_table_like_mut().into_iter().for_each(|inner| put(inner, deeper, std::mem::take(&mut item)));
        // A key added to a table in braces would otherwise follow the space before the `}`.
        return inner.as_inline_table_mut().map_or((), InlineTable::fmt);
    }
    match table.get_mut(key) {
        _ if item.is_none() => _ = table.remove(key),
        Some(old) if old.is_value() && item.is_value() && !old.as_table_like().is_some_and(TableLike::is_dotted) => {
            old.as_value()
                .zip(item.as_value_mut())
                .into_iter()
                .for_each(|(old, new)| *new.decor_mut() = old.decor().clone());
            *old = item;
        }
        _ => {
            let old = table.remove(key).and_then(|old| old.into_array_of_tables().ok());
            let firsts = old
                .as_ref()
                .and_then(|old| old.get(0))
                .zip(item.as_array_of_tables_mut().and_then(|new| new.get_mut(0)));
            firsts.into_iter().for_each(|(old, new)| *new.decor_mut() = old.decor().clone());
            table.insert(key, item);
        }
    }
}

/// `described` are the materials that the file has.
fn keys_of(document: &Document, described: &[String], built_in: &[String]) -> Keys {
    let mut keys = Keys::new();
    let mut set = |path: &[&str], value: Option<Value>| {
        keys.extend(value.map(|value| (path.iter().map(|key| (*key).to_owned()).collect(), value.into())))
    };
    set(&["title"], Some(document.title.as_str().into()));
    set(&["based_on"], document.based_on.as_ref().map(Value::from));
    set(&["time"], (document.time != 0.0).then(|| number(document.time)));
    set(&["rate"], Some(i64::from(document.rate).into()));
    // A model is turned and tinted to suit the scene's own camera and sun, so those stay as they are.
    let own = view(document.camera, document.sun, document.held, document.stage());
    let scenery = &document.scenery;
    let of_scene =
        if document.model.is_some() { view(scenery.camera, scenery.sun, scenery.held, scenery) } else { own.clone() };
    of_scene.into_iter().for_each(|(key, value)| set(&[key], Some(value)));
    let named = |stage: &Stage| [("file", model_file(stage).into()), ("name", stage.name.as_str().into())];
    set(&["model"], document.model.as_ref().map(|stage| table(named(stage).into_iter().chain(own))));
    document.adrift.iter().for_each(|(name, at)| set(&["adrift", name], Some(floats(at.to_array()))));
    document.repaints.iter().for_each(|(name, repaint)| set(&["repaint", name], Some(write_repaint(repaint))));

    let write =
        |entry: Option<&Entry>, values: &Settings| settings::write(entry, values, &|name| file_of(document, name));
    let mut stack = Vec::new();
    for entry in &document.stack {
        let mut apart = InlineTable::new();
        for (material, values) in &entry.tuning.overrides {
            let (fitting, loose) = write(Some(entry).filter(|_| described.contains(material)), values);
            set(
                &["materials", material, "set", &entry.id],
                Some(fitting).filter(|table| !table.is_empty()).map(Value::from),
            );
            apart.extend((!loose.is_empty()).then_some((material, loose)));
        }
        let (fitting, loose) = write(Some(entry), &entry.tuning.shared);
        let mut row = InlineTable::from_iter([("technique", &entry.id)]);
        row.extend((!entry.is_enabled).then_some(("enabled", false)));
        row.extend(
            [("set", fitting), ("kept", loose), ("materials", apart)]
                .into_iter()
                .filter(|(_, table)| !table.is_empty()),
        );
        stack.push(row);
    }
    set(&["stack"], Some(lines(stack)));

    let write_preset = |preset: &Preset| {
        let row = |(id, values): &(String, Settings)| {
            let entry = document.entry(id).ok();
            let ((fitting, loose), mut row) = (write(entry, values), InlineTable::from_iter([("technique", id)]));
            let is_built_in = entry.is_none() && built_in.contains(id);
            let (fitting, loose) = if is_built_in { (loose, fitting) } else { (fitting, loose) };
            row.extend((!fitting.is_empty()).then_some(("set", fitting)));
            row.extend((!loose.is_empty() || entry.is_none() && !is_built_in).then_some(("kept", loose)));
            row
        };
        let mut table = Table::from_iter([("name", &preset.name)]);
        table.extend(Some(("summary", &preset.summary)).filter(|_| !preset.summary.is_empty()));
        table.extend(preset.sun.map(|sun| ("sun", write_sun(sun))));
        table.insert("stack", lines(preset.stack.iter().map(row).collect()).into());
        table
    };
    let presets: ArrayOfTables = document.presets.iter().map(write_preset).collect();
    keys.extend((!presets.is_empty()).then(|| (vec!["presets".to_owned()], presets.into())));
    keys
}

fn write_strokes(toml: &mut Table, document: &Document) {
    let (strokes, scripted) = (&document.strokes, &document.origin.scripted);
    let added =
        strokes.len().checked_sub(scripted.len()).filter(|&added| strokes.newest().skip(added).eq(scripted.newest()));
    if added.is_none() {
        put(toml, &["strokes".to_owned()], Array::new().into());
    }
    let tick = Clock { seconds: document.time, is_paused: true }.tick();
    let tables = recorded::write(strokes.newest().take(added.unwrap_or(usize::MAX)), tick);
    put(toml, &["recorded".to_owned()], if tables.is_empty() { Item::None } else { lines(tables).into() });
}

fn view(camera: Camera, sun: Sun, held: Option<Held>, stage: &Stage) -> Vec<(&'static str, Value)> {
    let Camera { target, yaw, pitch, distance, lens, aspect } = camera;
    let numbers = [("yaw", yaw), ("pitch", pitch), ("distance", distance), ("lens", lens), ("aspect", aspect)];
    let camera = table(
        [("target", floats(target.to_array()))].into_iter().chain(numbers.map(|(key, value)| (key, float(value)))),
    );
    let held = held.map(|Held { object, turn, drift }| {
        let (y, x, z) = turn.to_euler(EulerRot::YXZ);
        let tidy = |numbers: Vec3| floats(((numbers * 1e4).round() / 1e4).to_array());
        (
            "held",
            table([
                ("object", stage.objects[object].name.as_str().into()),
                ("turn", tidy(Vec3::new(x, y, z).map(f32::to_degrees))),
                ("drift", tidy(drift)),
            ]),
        )
    });
    [("camera", camera), ("sun", write_sun(sun))].into_iter().chain(held).collect()
}

/// The default colours have no exact hex, so they are left unsaid.
fn write_sun(sun: Sun) -> Value {
    let usual = load::sun(&format::Sun::default());
    let colors = [
        ("color", sun.color, usual.color),
        ("ambient", sun.ambient, usual.ambient),
        ("shadow_tint", sun.shadow_tint, usual.shadow_tint),
    ];
    let colors = colors
        .into_iter()
        .filter(|(_, own, usual)| own != usual)
        .map(|(key, own, _)| (key, hex(format::Color(own).bytes())));
    let place = [("azimuth", float(sun.azimuth)), ("elevation", float(sun.elevation))];
    table(place.into_iter().chain(colors).chain([("reach", float(sun.reach))]))
}

fn write_repaint(repaint: &Repaint) -> Value {
    let colors = [("light", repaint.light), ("shadow", repaint.shadow), ("emission", repaint.emission)];
    let colors = colors.into_iter().filter_map(|(key, color)| Some((key, hex(color?))));
    table(colors.chain(repaint.gloss.map(|gloss| ("gloss", float(gloss)))))
}

fn model_file(stage: &Stage) -> String {
    beside("model/", stage.name.rsplit(['/', '\\']).next().unwrap_or_default())
}

fn is_as_loaded(document: &Document, image: &str) -> bool {
    let loaded = document.origin.loaded.as_ref().and_then(|loaded| loaded.images.get(image));
    loaded.zip(document.images.get(image)).is_some_and(|(then, now)| std::sync::Arc::ptr_eq(then, now))
}

/// The name that a texture has in a project. An image that came from elsewhere goes into `images/`.
fn file_of(document: &Document, texture: &str) -> String {
    let is_new =
        document.images.contains_key(texture) && !is_as_loaded(document, texture) && document.origin.loaded.is_some();
    if is_new {
        beside("images/", &format!("{}.png", texture.strip_suffix(".png").unwrap_or(texture)))
    } else {
        texture.to_owned()
    }
}

fn table<'a>(pairs: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    InlineTable::from_iter(pairs).into()
}

/// An array with a line for each item, so that a change to one is one line of a diff.
fn lines(items: Vec<InlineTable>) -> Value {
    let mut array = Array::from_iter(items);
    array.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
    array.set_trailing_comma(!array.is_empty());
    array.set_trailing(if array.is_empty() { "" } else { "\n" });
    array.into()
}

fn hex(color: [u8; 3]) -> Value {
    format_hex(&color.map(|byte| f64::from(byte) / 255.0)).into()
}

pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// With the fewest digits that read back as the same f32.
pub fn float(value: f32) -> Value {
    number(value.to_string().parse().unwrap_or_default())
}

pub fn floats<const N: usize>(values: [f32; N]) -> Value {
    values.into_iter().map(float).collect()
}
