//! Builds a project's stack, with its settings and each material's overrides.

use scumble_shader::decode_text;
use toml::{Spanned, Value};

use super::{Loader, ProjectError, format};
use crate::{Command, Document, Entry, Setting, Source};

pub fn fill(
    document: &mut Document,
    project: &format::Project,
    loader: &mut Loader,
    built_in: &[(&str, &str)],
) -> Result<(), ProjectError> {
    for described in &project.stack {
        let source = read_source(&described.technique, loader, built_in)?;
        let mut entry = Entry::new(&document.unused_id(described.technique.get_ref()), source);
        entry.is_enabled = described.enabled.unwrap_or(true);
        entry.tuning.shared = read_settings(&entry, &described.set, loader)?;
        let insert = Command::Insert { entry, index: usize::MAX };
        insert.apply(document).map_err(|cause| loader.error(described.technique.span(), cause))?;
    }
    for (material, described) in &project.materials {
        for (id, settings) in &described.set {
            let advice = "To switch a technique off, keep its entry and give it `enabled = false`";
            let index = document
                .index_of(id.get_ref())
                .map_err(|cause| loader.error(id.span(), format!("{cause}\n{advice}")))?;
            let settings = read_settings(&document.stack[index], settings, loader)?;
            for (name, setting) in settings {
                document.stack[index].tuning.put(name, Some(material.clone()), Some(setting));
            }
        }
    }
    for entry in &mut document.stack {
        entry.original_tuning = entry.tuning.clone().into();
    }
    Ok(())
}

/// A file in the project wins over a built-in technique with the same id.
fn read_source(id: &Spanned<String>, loader: &Loader, built_in: &[(&str, &str)]) -> Result<Source, ProjectError> {
    let file = format!("{}.wgsl", id.get_ref());
    let own = (loader.read_file)(&file).ok().map(|bytes| decode_text(&bytes));
    let text =
        own.as_deref().or_else(|| built_in.iter().find(|(known, _)| known == id.get_ref()).map(|(_, text)| *text));
    let unknown = || loader.unknown("file or built-in technique", id, built_in.iter().map(|(known, _)| *known));
    let source = Source::new(text.ok_or_else(unknown)?);
    match source.checked {
        Ok(_) => Ok(source),
        Err(diagnostic) => Err(ProjectError { file, text: source.text.to_string(), diagnostic }),
    }
}

fn read_settings(
    entry: &Entry,
    described: &format::Settings,
    loader: &mut Loader,
) -> Result<crate::Settings, ProjectError> {
    let mut settings = crate::Settings::new();
    for (name, value) in described {
        let is_param = entry.last_good.as_ref().is_some_and(|technique| technique.param(name.get_ref()).is_some());
        // Generated textures have no dot in their names, and files do.
        if let Some(file) = value.as_str().filter(|text| !is_param && text.contains('.')) {
            loader.image(file, name.span())?;
        }
        let images: Vec<&str> = loader.images.keys().map(String::as_str).collect();
        let factor = value.get("times").and_then(|times| as_text(times).parse::<f64>().ok());
        let setting = match factor {
            Some(factor) if is_param && factor.is_finite() => Ok(Setting::Times(factor)),
            _ => entry.parse_setting(name.get_ref(), &as_text(value), &images),
        };
        settings.insert(name.get_ref().clone(), setting.map_err(|cause| loader.error(name.span(), cause))?);
    }
    Ok(settings)
}

/// A value as it would be typed after `--set`.
fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(is_on) => is_on.to_string(),
        Value::Array(components) => components.iter().map(as_text).collect::<Vec<_>>().join(", "),
        other => format!("a {}", other.type_str()),
    }
}
