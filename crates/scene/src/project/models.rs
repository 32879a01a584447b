//! Reads and writes a project's models: the one on show, and those added as props.

use std::sync::Arc;

use toml::Spanned;
use toml_edit::{InlineTable, Value};

use super::files::{beside, read_beside};
use super::toml_text::{float, floats, lines};
use super::{Files, Loader, PackageError, ProjectError, format, read_from};
use crate::{Command, Document, Imported, Placement, Prop, Source, Stage};

/// The paths of the models that a project names. Loading it reports any mistake.
pub fn models_in(files: &Files) -> Vec<String> {
    let read_file = read_from(files);
    let Ok((_, project)) = Loader::begin(&read_file, &[], &Source::new) else { return Vec::new() };
    let named =
        project.model.map(|model| model.file).into_iter().chain(project.props.into_iter().map(|prop| prop.file));
    let named = named.chain(project.assets.into_values().filter_map(|asset| asset.into_inner().file));
    let paths: std::collections::BTreeSet<String> = named.map(Spanned::into_inner).collect();
    paths.into_iter().collect()
}

impl Loader<'_> {
    pub fn model(&mut self, file: &Spanned<String>) -> Result<Arc<Imported>, ProjectError> {
        let path = file.get_ref();
        if !self.decoded.models.contains_key(path) {
            let refuse = |cause: String| self.error(file.span(), format!("cannot use `{path}`: {cause}"));
            let bytes = (self.read_file)(path).map_err(refuse)?;
            let imported =
                (self.decoders.model)(&bytes, &read_beside(self.read_file, path), &|_| ()).map_err(refuse)?;
            self.decoded.models.insert(path.clone(), Arc::new(imported));
        }
        Ok(self.decoded.models[path].clone())
    }
}

pub fn read_props(
    document: &mut Document,
    described: &[format::Prop],
    loader: &mut Loader,
) -> Result<(), ProjectError> {
    for format::Prop { file, name, at, turn, size } in described {
        let usual = document.new_prop(file.get_ref(), loader.model(file)?);
        let placement = Placement {
            at: at.map_or(usual.placement.at, format::Triple::vector),
            turn: turn.map_or(usual.placement.turn, format::Triple::vector),
            size: size.map_or(usual.placement.size, |size| size.0),
        };
        let name = document.unused_name(name.as_ref().unwrap_or(&usual.name));
        let added = Prop { name, file: file.get_ref().clone(), placement, ..usual };
        let props = document.props.iter().cloned().chain([added]).collect();
        Command::SetProps(props).apply(document).map_err(|cause| loader.error(file.span(), cause))?;
    }
    Ok(())
}

pub fn write_props(props: &[Prop]) -> Option<Value> {
    let row = |Prop { name, file, placement, .. }: &Prop| {
        let named = [("name", name.into()), ("file", file.into())];
        let placed = [("at", floats(placement.at.to_array())), ("turn", floats(placement.turn.to_array()))];
        InlineTable::from_iter(named.into_iter().chain(placed).chain([("size", float(placement.size))]))
    };
    (!props.is_empty()).then(|| lines(props.iter().map(row).collect()))
}

pub fn model_file(stage: &Stage) -> String {
    beside("model/", stage.name.rsplit(['/', '\\']).next().unwrap_or_default())
}

pub fn add_files(document: &Document, files: &mut Files) -> Result<(), PackageError> {
    let shown = document.model.iter().filter_map(|stage| Some((model_file(stage), stage.imported.as_ref()?)));
    let props = document.props.iter().map(|prop| (beside("", &prop.file), &prop.model));
    let assets = document.set.assets.values().filter_map(|asset| asset.source.as_ref());
    for (path, model) in shown.chain(props).chain(assets.map(|source| (beside("", &source.file), &source.model))) {
        let model = model.files.as_ref().ok_or(PackageError::Unsaveable("its model came from no file".to_owned()))?;
        files.extend(model.sidecars.iter().map(|(name, bytes)| (beside(&path, name), bytes.clone())));
        files.insert(path, model.main.clone());
    }
    Ok(())
}
