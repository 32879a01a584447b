//! Turns a document into a project's files, changing only the keys of `scumble.toml` whose values have changed.

use std::collections::{BTreeMap, BTreeSet};

use glam::{EulerRot, Vec3};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::models::model_file;
use super::stack::last_good_file;
use super::toml_text::{float, floats, hex, lines, lines_if_any, meaning, number, put, put_value, table};
use super::{format, models, recorded, rooms, set_text, settings, triggers};
use crate::files::beside;
use crate::{
    Camera, Clock, Document, Entry, Files, Held, IMAGE_EXTENSIONS, PROJECT_FILE, PackageError, Preset, Repaint,
    Setting, Settings, Sun, TabModel, Viewpoint, has_extension, safe_name, storable_name,
};

/// What a document has at each path of keys.
type Keys = BTreeMap<Vec<String>, Item>;

pub fn save_project(document: &Document) -> Result<Files, PackageError> {
    let document = &without_lost_images(document);
    let origin = &document.origin;
    let unsaveable = |cause: &dyn ToString| PackageError::Unsaveable(cause.to_string());
    let mut toml: DocumentMut = origin.text.parse().map_err(|cause| unsaveable(&cause))?;
    let described: Vec<String> = names_in(toml.get("materials"));
    // These have defaults, and angles that do not come back digit for digit, so they are compared with how they loaded.
    let mut loaded = origin.loaded.as_ref().map(scene_keys).unwrap_or_default();
    let mut keys = scene_keys(document);
    keys.retain(|path, item| loaded.remove(path).is_none_or(|old| meaning(&old) != meaning(item)));
    keys.extend(loaded.into_keys().map(|path| (path, Item::None)));
    for material in &described {
        let ids = names_in(toml["materials"][material].get("set"));
        keys.extend(ids.iter().map(|id| (path_of(&["materials", material, "set", id]), Item::None)));
    }
    keys.extend(stack_keys(document, &described));
    for (path, item) in keys {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let old = path.iter().try_fold(toml.as_item(), |item, key| item.get(key));
        if old.map(meaning).unwrap_or_default() != meaning(&item) {
            put(toml.as_table_mut(), &path, item);
        }
    }
    write_strokes(toml.as_table_mut(), document);

    let mut files = Files::new();
    set_text::write(document, toml.as_table_mut(), &mut files)?;
    add_material_images(&mut toml, &described, document, &mut files);
    for (name, image) in document.images.iter().filter(|(name, _)| document.uses_image(name)) {
        let encoded = || image.encode_png().map(Into::into).map_err(|cause| unsaveable(&cause));
        let loaded = origin.image_files.get(&storable_name(name)).filter(|_| is_as_loaded(document, name));
        let bytes = loaded.or(document.image_files.get(name)).cloned().map_or_else(encoded, Ok)?;
        files.insert(file_of(document, name), bytes);
    }
    models::add_files(document, &mut files)?;
    for Entry { id, source, last_good, .. } in &document.stack {
        files.insert(storable_name(&format!("{id}.wgsl")), source.text.as_bytes().into());
        let stand_in = last_good.as_ref().filter(|good| good.text != source.text);
        files.extend(stand_in.map(|good| (storable_name(&last_good_file(id)), good.text.as_bytes().into())));
    }
    files.insert(PROJECT_FILE.to_owned(), toml.to_string().into_bytes().into());
    Ok(files)
}

/// Without the images that were put on materials which have since gone, as a model's do when it is put away.
fn without_lost_images(document: &Document) -> Document {
    let names = material_names(document);
    let mut document = document.clone();
    document.repaints.retain(|material, repaint| {
        if !names.contains(material) {
            repaint.images = Default::default();
        }
        *repaint != Repaint::default()
    });
    let is_image = |setting: &Setting| matches!(setting, Setting::Texture(name) if document.images.contains_key(name));
    for entry in &mut document.stack {
        entry.tuning.overrides.retain(|material, settings| {
            settings.retain(|_, setting| names.contains(material) || !is_image(setting));
            !settings.is_empty()
        });
    }
    document
}

/// Of every material that the project can show, with its model on show or not.
fn material_names(document: &Document) -> BTreeSet<String> {
    let own = &document.scenery.scene.materials;
    let mut materials = own.clone();
    for prop in &document.props {
        materials.extend(prop.model.materials_under(&format!("{}: ", prop.name), Vec3::ONE, &materials));
    }
    materials.extend(document.tab_model.iter().flat_map(|tab| tab.model.materials_under("", Vec3::ONE, own)));
    let set = &document.set;
    let assets = set.assets.values().chain(set.placed.counts().filter_map(|(name, _)| set.asset(name)));
    let of_polygons = set.polygons.iter().flat_map(|polygon| {
        let of_style = set.style(&polygon.style).into_iter().flat_map(|style| style.materials());
        of_style.map(|name| polygon.paint.get(name).unwrap_or(name))
    });
    let named = materials.iter().chain(assets.flat_map(|asset| &asset.materials));
    named.map(|material| &material.name).chain(of_polygons).cloned().collect()
}

/// Stores the images of the file's own materials, and gives them the names that they are stored under.
fn add_material_images(toml: &mut DocumentMut, materials: &[String], document: &Document, files: &mut Files) {
    for (material, side) in materials.iter().flat_map(|material| [(material, "light"), (material, "shadow")]) {
        let name = toml["materials"][material].get(side).and_then(Item::as_str).unwrap_or_default();
        let file = storable_name(name);
        let Some(bytes) = document.origin.image_files.get(&file) else { continue };
        if safe_name(name).is_none() {
            put(toml.as_table_mut(), &["materials", material, side], file.as_str().into());
        }
        files.entry(file).or_insert_with(|| bytes.clone());
    }
}

fn names_in(table: Option<&Item>) -> Vec<String> {
    table.and_then(Item::as_table_like).iter().flat_map(|table| table.iter()).map(|(name, _)| name.to_owned()).collect()
}

fn path_of(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

fn scene_keys(document: &Document) -> Keys {
    let mut keys = Keys::new();
    let mut set = |path: &[&str], value: Option<Value>| keys.extend(value.map(|value| (path_of(path), value.into())));
    set(&["title"], Some(document.title.as_str().into()));
    set(&["based_on"], document.based_on.as_ref().map(Value::from));
    set(&["time"], (document.time != 0.0).then(|| number(document.time)));
    set(&["rate"], Some(i64::from(document.rate).into()));
    // A model is turned and tinted to suit the scene's own camera and sun, so those stay as they are.
    let scenery = &document.scenery;
    let held = scenery.held.map(|held| (held, &*scenery.scene.nodes[held.node].name));
    let shows_model = document.shown_model().is_some();
    let of_scene = if shows_model { view(scenery.camera, scenery.sun, held) } else { view_of(document) };
    for (key, value) in of_scene {
        set(&[key], Some(value));
    }
    for (name, at) in &document.adrift {
        set(&["adrift", name], Some(floats(at.to_array())));
    }
    for (name, repaint) in &document.repaints {
        set(&["repaint", name], Some(write_repaint(repaint, document)));
    }
    set(&["triggers"], triggers::write(document));
    for (key, value) in document.rooms.iter().flat_map(|rooms| rooms::write(rooms, document.opens_at.room)) {
        set(&["rooms", key], Some(value));
    }
    set(&["props"], models::write_props(&document.props));
    keys
}

/// `described` are the materials that the file has.
fn stack_keys(document: &Document, described: &[String]) -> Keys {
    let mut keys = Keys::new();
    let mut set =
        |path: &[&str], value: Option<Value>| _ = keys.insert(path_of(path), value.map_or(Item::None, Item::from));
    let model = |TabModel { name, is_shown, .. }: &TabModel| {
        let named = [("file", model_file(name).into()), ("name", name.into())];
        let shown = is_shown.then(|| view_of(document));
        table(named.into_iter().chain(shown.unwrap_or_else(|| vec![("aside", true.into())])))
    };
    set(&["model"], document.tab_model.as_ref().map(model));
    let write =
        |entry: Option<&Entry>, values: &Settings| settings::write(entry, values, &|name| file_of(document, name));
    let mut stack = Vec::new();
    for entry in &document.stack {
        let mut apart = InlineTable::new();
        for (material, values) in &entry.tuning.overrides {
            let [fitting, loose] = write(Some(entry).filter(|_| described.contains(material)), values);
            set(&["materials", material, "set", &entry.id], (!fitting.is_empty()).then(|| fitting.into()));
            apart.extend((!loose.is_empty()).then_some((material, loose)));
        }
        let [fitting, loose] = write(Some(entry), &entry.tuning.shared);
        let mut row = InlineTable::from_iter([("technique", &entry.id)]);
        row.extend((!entry.is_enabled).then_some(("enabled", false)));
        let tables = [("set", fitting), ("kept", loose), ("materials", apart)];
        row.extend(tables.into_iter().filter(|(_, table)| !table.is_empty()));
        stack.push(row);
    }
    set(&["stack"], lines_if_any(stack));

    let write_preset = |preset: &Preset| {
        let row = |(id, values): &(String, Settings)| {
            let entry = document.entry(id).ok();
            let [fitting, loose] = write(entry, values);
            let is_built_in = entry.is_none() && document.origin.built_in.contains(id);
            let [fitting, loose] = if is_built_in { [loose, fitting] } else { [fitting, loose] };
            let mut row = InlineTable::from_iter([("technique", id)]);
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
    keys.insert(path_of(&["presets"]), if presets.is_empty() { Item::None } else { presets.into() });
    keys
}

fn write_strokes(toml: &mut Table, document: &Document) {
    let (strokes, scripted) = (&document.strokes, &document.origin.scripted);
    let added =
        strokes.len().checked_sub(scripted.len()).filter(|&added| strokes.newest().skip(added).eq(scripted.newest()));
    if added.is_none() {
        put(toml, &["strokes"], Array::new().into());
    }
    let tick = Clock { seconds: document.time, is_paused: true }.tick();
    let tables = recorded::write(strokes.newest().take(added.unwrap_or(usize::MAX)), tick);
    put_value(toml, &["recorded"], lines_if_any(tables));
}

fn view_of(document: &Document) -> Vec<(&'static str, Value)> {
    let Viewpoint { camera, held, .. } = document.opens_at;
    view(camera, document.sun, held.map(|held| (held, document.node_names()[held.node])))
}

/// What is held comes with its name.
fn view(camera: Camera, sun: Sun, held: Option<(Held, &str)>) -> Vec<(&'static str, Value)> {
    let Camera { target, yaw, pitch, distance, lens, aspect } = camera;
    let numbers = [("yaw", yaw), ("pitch", pitch), ("distance", distance), ("lens", lens), ("aspect", aspect)];
    let numbers = numbers.map(|(key, value)| (key, float(value)));
    let camera = table([("target", floats(target.to_array()))].into_iter().chain(numbers));
    let held = held.map(|(Held { turn, drift, .. }, name)| {
        let (y, x, z) = turn.to_euler(EulerRot::YXZ);
        let tidy = |numbers: Vec3| floats(((numbers * 1e4).round() / 1e4).to_array());
        let degrees = Vec3::new(x, y, z).map(f32::to_degrees);
        ("held", table([("object", name.into()), ("turn", tidy(degrees)), ("drift", tidy(drift))]))
    });
    [("camera", camera), ("sun", write_sun(sun))].into_iter().chain(held).collect()
}

/// The default colours have no exact hex, so they are left unsaid.
fn write_sun(sun: Sun) -> Value {
    let usual = settings::sun(&format::Sun::default());
    let colors = [
        ("color", sun.color, usual.color),
        ("ambient", sun.ambient, usual.ambient),
        ("shadow_tint", sun.shadow_tint, usual.shadow_tint),
    ];
    let colors = colors.into_iter().filter(|(_, own, usual)| own != usual);
    let colors = colors.map(|(key, own, _)| (key, hex(format::Color(own).bytes())));
    let place = [("azimuth", float(sun.azimuth)), ("elevation", float(sun.elevation))];
    table(place.into_iter().chain(colors).chain([("reach", float(sun.reach))]))
}

fn write_repaint(repaint: &Repaint, document: &Document) -> Value {
    let colors = [("light", repaint.light), ("shadow", repaint.shadow), ("emission", repaint.emission)];
    let colors = colors.into_iter().filter_map(|(key, color)| Some((key, hex(color?))));
    let images = ["light_image", "shadow_image"].into_iter().zip(&repaint.images);
    let images = images.filter_map(|(key, image)| Some((key, file_of(document, image.as_ref()?).into())));
    table(colors.chain(repaint.gloss.map(|gloss| ("gloss", float(gloss)))).chain(images))
}

fn is_as_loaded(document: &Document, image: &str) -> bool {
    let loaded = document.origin.loaded.as_ref().and_then(|loaded| loaded.images.get(image));
    loaded.zip(document.images.get(image)).is_some_and(|(then, now)| std::sync::Arc::ptr_eq(then, now))
}

/// The name that a texture has in a project. An image that came from elsewhere goes into `images/`.
fn file_of(document: &Document, texture: &str) -> String {
    if !document.images.contains_key(texture) {
        return texture.to_owned();
    }
    if is_as_loaded(document, texture) {
        return storable_name(texture);
    }
    let kinds: &[&str] = if document.image_files.contains_key(texture) { &IMAGE_EXTENSIONS } else { &["png"] };
    let extension = if has_extension(texture, kinds) { "" } else { ".png" };
    beside("images/", &format!("{}{extension}", texture.strip_prefix("images/").unwrap_or(texture)))
}
