//! A scene's numbers as JSON, under the names that exported code gives them.

use scumble_render::{LampsUniform, RenderScene, use_of_slot};
use scumble_scene::{Document, Entry};
use scumble_shader::export::{Language, Look, Tuned};
use scumble_shader::{Applies, Param};
use serde_json::{Value, json};

use super::Export;
use crate::{Result, Session};

/// With the fewest digits that read back as the same f32.
pub fn short(number: f32) -> Value {
    number.to_string().parse().unwrap_or(json!(0))
}

pub fn list(numbers: &[f32]) -> Value {
    numbers.iter().copied().map(short).collect()
}

/// As a hook gets it.
pub fn of_param(entry: &Entry, param: &Param, material: Option<&str>) -> Value {
    let numbers: Vec<f32> =
        param.delivered(&entry.tuning.value(param, material)).into_iter().map(|number| number as f32).collect();
    if numbers.len() == 1 { short(numbers[0]) } else { list(&numbers) }
}

/// The uniform `look` for a material, with its switches as they are for an ordinary solid object.
pub fn of_look(document: &Document, look: &Look, stack: &[Tuned], material: Option<&str>) -> Result<Value> {
    let mut values = switches(look, stack, |applies| applies.matches(&["prop".to_owned()]));
    for Tuned { id, technique, .. } in stack.iter().filter(|tuned| !tuned.values.is_empty()) {
        let entry = document.entry(id)?;
        let member = |param: &Param| (Language::Glsl.member(&param.name), of_param(entry, param, material));
        values[look.stem(id).unwrap_or(id)] = technique.params.iter().map(member).collect();
    }
    Ok(values)
}

/// The members of `look` that say which techniques run on an object.
pub fn switches(look: &Look, stack: &[Tuned], is_on: impl Fn(&Applies) -> bool) -> Value {
    let switch = |tuned: &Tuned| Some((look.switch(&tuned.id)?, u32::from(is_on(&tuned.technique.header.applies))));
    stack.iter().filter_map(switch).collect()
}

/// Writes a technique's textures. Returns each one's path, and whether it is colour.
pub fn of_textures(
    session: &Session,
    look: &Look,
    entry: &Entry,
    material: Option<&str>,
    export: &mut Export,
) -> Result<Vec<(String, Value)>> {
    let Some(header) = entry.last_good.as_ref().map(|technique| &technique.header) else { return Ok(Vec::new()) };
    let named = header.textures.iter().filter_map(|slot| Some((look.name_of(&entry.id, &slot.name)?, slot)));
    let described = named.map(|(name, slot)| {
        let file = export.texture(session, entry.tuning.texture(slot, material), use_of_slot(header, slot))?;
        Ok((name.to_owned(), json!({ "file": file, "is_color": slot.is_color })))
    });
    described.collect()
}

/// The members of the frame that stay the same.
pub fn of_frame(scene: &RenderScene) -> Value {
    let sun = scene.sun;
    let area = scene.geometry.area;
    json!({
        "sun_direction": list(&sun.direction().to_array()),
        "sun_color": list(&sun.color.to_array()),
        "ambient": list(&sun.ambient.to_array()),
        "shadow_tint": list(&sun.shadow_tint.to_array()),
        "area": list(&area.corner().extend(area.size).to_array()),
    })
}

/// The uniform `scumble_lamps`, if any of the techniques reads it. Its arrays are flat.
pub fn of_lamps<'a>(scene: &RenderScene, mut stack: impl Iterator<Item = &'a Tuned>) -> Option<Value> {
    stack.any(|tuned| tuned.technique.needs.lamps).then(|| {
        let LampsUniform { lit, places, colors } = LampsUniform::new(&scene.lamps());
        json!({ "lit": lit, "places": list(bytemuck::cast_slice(&places)), "colors": list(bytemuck::cast_slice(&colors)) })
    })
}
