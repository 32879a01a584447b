//! Builds a project's stack, with its settings and each material's overrides, and its presets.

use toml::Spanned;

use super::{Loader, Result, format, settings};
use crate::{Command, CommandError, Document, Entry, Preset, Source};

/// Beside a file with a mistake, the version that runs in its place.
pub fn last_good_file(id: &str) -> String {
    format!("{id}.last-good.wgsl")
}

pub fn fill(document: &mut Document, project: &format::Project, loader: &mut Loader) -> Result<()> {
    for described in &project.stack {
        let id = described.technique.get_ref();
        let mut entry = Entry::new(&document.unused_id(id), read_source(&described.technique, loader)?);
        if let Ok(bytes) = (loader.read_file)(&last_good_file(id)) {
            let stand_in = Entry::new(&entry.id, (loader.check)(&(loader.decoders.text)(&bytes)));
            entry.last_good = entry.last_good.or(stand_in.last_good.clone());
            loader.stand_ins.insert(entry.id.clone(), stand_in);
        }
        entry.is_enabled = described.enabled.unwrap_or(true);
        entry.tuning.shared = settings::read(None, &described.kept, loader)?;
        let typed = settings::read(Some(&entry), &described.set, loader)?;
        entry.tuning.shared.extend(typed);
        for (material, described) in described.materials.iter().filter(|(_, described)| !described.is_empty()) {
            entry.tuning.overrides.insert(material.clone(), settings::read(None, described, loader)?);
        }
        let insert = Command::Insert { entry, index: usize::MAX };
        insert.apply(document).map_err(|cause| loader.error(described.technique.span(), cause))?;
    }
    for (material, described) in &project.materials {
        for (id, described) in &described.set {
            let advice = "To switch a technique off, keep its entry and give it `enabled = false`";
            let refuse = |cause: CommandError| loader.error(id.span(), format!("{cause}\n{advice}"));
            let index = document.index_of(id.get_ref()).map_err(refuse)?;
            for (name, setting) in settings::read(Some(&document.stack[index]), described, loader)? {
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
fn read_source(id: &Spanned<String>, loader: &Loader) -> Result<Source> {
    let own = (loader.read_file)(&format!("{}.wgsl", id.get_ref())).ok().map(|bytes| (loader.decoders.text)(&bytes));
    let built_in = || loader.built_in.iter().find(|(known, _)| known == id.get_ref()).map(|(_, text)| *text);
    let unknown = || match id.get_ref().strip_suffix(".wgsl") {
        Some(stem) => loader.error(id.span(), format!("a technique goes by its id, without `.wgsl`: write `{stem}`")),
        None => {
            let kind = format!("file `{}.wgsl`, and no built-in technique", id.get_ref());
            loader.unknown(&kind, id, loader.built_in_ids())
        }
    };
    Ok((loader.check)(own.as_deref().or_else(built_in).ok_or_else(unknown)?))
}

pub fn read_presets(document: &mut Document, project: &format::Project, loader: &mut Loader) -> Result<()> {
    let mut presets = Vec::new();
    for described in &project.presets {
        let mut stack = Vec::new();
        for format::PresetEntry { technique, set, kept } in &described.stack {
            let known = document.stack.iter().map(|entry| entry.id.as_str()).chain(loader.built_in_ids());
            // `kept` also marks a technique that has since left the stack.
            if kept.is_none() && !known.clone().any(|id| id == technique.get_ref()) {
                return Err(loader.unknown("technique", technique, known));
            }
            let mut values = kept.as_ref().map_or(Ok(Default::default()), |kept| settings::read(None, kept, loader))?;
            values.extend(settings::read(document.entry(technique.get_ref()).ok(), set, loader)?);
            stack.push((technique.get_ref().clone(), values));
        }
        let sun = described.sun.as_ref().map(settings::sun);
        presets.push(Preset { name: described.name.get_ref().clone(), summary: described.summary.clone(), sun, stack });
    }
    let last = project.presets.last().map(|preset| preset.name.span()).unwrap_or_default();
    Command::SetPresets(presets.into()).apply(document).map_err(|cause| loader.error(last, cause))
}
