//! Reads and writes the values that are set on a technique.
//!
//! A value outlives edits, so its field may be gone, or its file broken. What fits the file is written as
//! a person would and read strictly. The rest is written so that it can be read with no file to go by.

use scumble_geometry::GENERATED_TEXTURES;
use scumble_shader::{Control, Value, format_hex, parse_hex};
use toml_edit::InlineTable;

use super::toml_text::number;
use super::{Loader, Result, format};
use crate::{Entry, Setting, Settings, Sun};

/// Values must fit the version of a technique that last ran, or the present one. With neither, any name is taken.
pub fn read(entry: Option<&Entry>, described: &format::Settings, loader: &mut Loader) -> Result<Settings> {
    let stand_in = entry.and_then(|entry| loader.stand_ins.get(&entry.id)).cloned();
    let versions: Vec<&Entry> = stand_in.iter().chain(entry).filter(|entry| entry.source.checked.is_ok()).collect();
    let mut settings = Settings::new();
    for (key, value) in described {
        let name = key.get_ref();
        let mut techniques = versions.iter().flat_map(|entry| &entry.last_good);
        let is_param = techniques.any(|technique| technique.param(name).is_some());
        if let Some(file) = file_in(value).filter(|_| !is_param) {
            loader.image(file, key.span())?;
        }
        let images: Vec<&str> = loader.images.keys().map(String::as_str).collect();
        let typed = versions.iter().map(|entry| entry.parse_setting(name, &as_typed(entry, name, value), &images));
        let setting = match (typed.reduce(Result::or), read_untyped(value)) {
            (_, Some(times @ Setting::Times(_))) if is_param => Ok(times),
            (Some(typed), _) => typed,
            (None, Some(untyped)) => Ok(untyped),
            (None, None) => Err("expected a number, a list of numbers, a colour or a name".to_owned()),
        };
        settings.insert(name.clone(), setting.map_err(|cause| loader.error(key.span(), cause))?);
    }
    Ok(settings)
}

/// The file that a value names, if it is not for a parameter. Generated textures have no dot in their names.
pub fn file_in(value: &toml::Value) -> Option<&str> {
    value.as_str().filter(|text| text.contains('.') && text.parse::<f64>().is_err())
}

/// Saved projects may hold a vector that is not a colour as `#rrggbb`, which is read as the numbers that it stands for.
fn as_typed(entry: &Entry, name: &str, value: &toml::Value) -> String {
    let param = entry.last_good.as_ref().and_then(|technique| technique.param(name));
    match (param, read_untyped(value)) {
        (Some(param), Some(Setting::Value(Value::Numbers(numbers))))
            if param.control != Control::Color && value.is_str() && numbers.len() > 2 && param.default.len() > 2 =>
        {
            param.format(&numbers)
        }
        _ => as_text(value),
    }
}

fn read_untyped(value: &toml::Value) -> Option<Setting> {
    let finite = |value: &toml::Value| as_text(value).parse::<f64>().ok().filter(|number| number.is_finite());
    let numbers = |numbers: Vec<f64>| Setting::Value(Value::Numbers(numbers));
    Some(match value {
        toml::Value::Table(table) => match table.get("choice") {
            Some(choice) => Setting::Value(Value::Choice(choice.as_str()?.to_owned())),
            None => Setting::Times(finite(table.get("times")?)?),
        },
        toml::Value::Boolean(is_on) => numbers(vec![f64::from(*is_on)]),
        toml::Value::Array(components) => numbers(components.iter().map(finite).collect::<Option<_>>()?),
        _ if let Some(number) = finite(value) => numbers(vec![number]),
        toml::Value::String(text) => match parse_hex(text) {
            Some(color) => numbers(color[..if text.len() == 9 { 4 } else { 3 }].to_vec()),
            None if text.contains('.') || GENERATED_TEXTURES.contains(&text.as_str()) => Setting::Texture(text.clone()),
            None => Setting::Value(Value::Choice(text.clone())),
        },
        _ => return None,
    })
}

/// A value as it would be typed after `--set`.
fn as_text(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        toml::Value::Boolean(is_on) => is_on.to_string(),
        toml::Value::Array(components) => components.iter().map(as_text).collect::<Vec<_>>().join(", "),
        other => format!("a {}", other.type_str()),
    }
}

/// The settings that fit an entry's file, and the rest. `file_of` gives the name under which a texture is kept.
pub fn write(entry: Option<&Entry>, settings: &Settings, file_of: &dyn Fn(&str) -> String) -> [InlineTable; 2] {
    let (mut fitting, mut loose) = (InlineTable::new(), InlineTable::new());
    for (name, setting) in settings {
        let tagged = |tag: &str, value: toml_edit::Value| InlineTable::from_iter([(tag, value)]).into();
        let untyped = match setting {
            Setting::Times(factor) => tagged("times", number(*factor)),
            Setting::Texture(texture) => file_of(texture).into(),
            Setting::Value(Value::Choice(choice)) => tagged("choice", choice.into()),
            Setting::Value(Value::Numbers(numbers)) if numbers.len() == 1 => number(numbers[0]),
            Setting::Value(Value::Numbers(numbers)) if is_color(numbers) => format_hex(numbers).into(),
            Setting::Value(Value::Numbers(numbers)) => numbers.iter().copied().map(number).collect(),
        };
        match entry.and_then(|entry| typed(entry, name, setting, &untyped)) {
            Some(value) => fitting.insert(name, value),
            None => loose.insert(name, untyped),
        };
    }
    [fitting, loose]
}

fn is_color(numbers: &[f64]) -> bool {
    let is_exact = parse_hex(&format_hex(numbers)).is_some_and(|color| color[..numbers.len()] == *numbers);
    is_exact && numbers.iter().any(|number| number.fract() != 0.0)
}

/// A value as a person would write it, if reading that gives the same back.
fn typed(entry: &Entry, name: &str, setting: &Setting, untyped: &toml_edit::Value) -> Option<toml_edit::Value> {
    let technique = entry.last_good.as_ref()?;
    let (param, value) = match setting {
        Setting::Texture(_) => {
            let is_slot = technique.param(name).is_none() && technique.header.slots().any(|slot| slot.name == name);
            return is_slot.then(|| untyped.clone());
        }
        Setting::Times(_) => return technique.param(name).map(|_| untyped.clone()),
        Setting::Value(value) => (technique.param(name)?, value),
    };
    let text = param.format(&param.resolve(Some(value)));
    (param.parse(&text).ok()? == *value).then(|| match (&param.control, value) {
        (Control::Color | Control::Choice(_), _) => text.into(),
        (Control::Toggle, _) => (text == "true").into(),
        (_, Value::Numbers(numbers)) if numbers.len() > 1 => numbers.iter().copied().map(number).collect(),
        _ => untyped.clone(),
    })
}

pub fn sun(sun: &format::Sun) -> Sun {
    Sun {
        azimuth: sun.azimuth.0,
        elevation: sun.elevation.0,
        color: sun.color.0,
        ambient: sun.ambient.0,
        shadow_tint: sun.shadow_tint.0,
        reach: sun.reach.0,
    }
}
