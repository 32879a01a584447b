//! Reads and writes a project's models: the one on show, and those added as props.

use std::sync::Arc;

use glam::Vec3Swizzles;
use toml::Spanned;
use toml_edit::{InlineTable, Value};

use super::toml_text::{float, floats, lines_if_any};
use super::{Loader, Result, format};
use crate::files::{beside, file_name};
use crate::{
    Command, Document, Files, Imported, PackageError, Placement, Prop, SceneBuilder, ViewState, emptiest_place,
    read_beside,
};

impl Loader<'_> {
    pub fn model(&mut self, file: &Spanned<String>) -> Result<Arc<Imported>> {
        let path = file.get_ref();
        if !self.decoded.models.contains_key(path) {
            let refuse = |cause: String| self.cannot_use(path, file.span(), cause);
            let bytes = (self.read_file)(path).map_err(refuse)?;
            let read_sidecar = read_beside(self.read_file, path);
            let imported = (self.decoders.model)(&bytes, &read_sidecar, self.allowance, &|_| ()).map_err(refuse)?;
            self.decoded.models.insert(path.clone(), Arc::new(imported));
        }
        Ok(self.decoded.models[path].clone())
    }

    pub fn add_prop(&mut self, prop: &format::Prop, document: &mut Document, builder: &mut SceneBuilder) -> Result<()> {
        let format::Prop { file, name, at, turn, size } = prop;
        let usual = document.new_prop(file.get_ref(), self.model(file)?);
        let mut free_place = || {
            builder.follow(document, &ViewState::new(document.opens_at));
            builder.build_rooms(f64::INFINITY, false);
            emptiest_place(document, builder.scene(), document.opens_at, usual.placement.size).extend(0.0).xzy()
        };
        let placement = Placement {
            at: at.map_or_else(&mut free_place, format::Triple::vector),
            turn: turn.map_or(usual.placement.turn, format::Triple::vector),
            size: size.map_or(usual.placement.size, |size| size.0),
        };
        let name = document.unused_name(name.as_ref().unwrap_or(&usual.name));
        let added = Prop { name, file: file.get_ref().clone(), placement, ..usual };
        let props = document.props.iter().cloned().chain([added]).collect();
        Command::SetProps(props).apply(document).map_err(|cause| self.error(file.span(), cause))
    }
}

pub fn write_props(props: &[Prop]) -> Option<Value> {
    let row = |Prop { name, file, placement, .. }: &Prop| {
        let named = [("name", name.into()), ("file", file.into())];
        let placed = [("at", floats(placement.at.to_array())), ("turn", floats(placement.turn.to_array()))];
        InlineTable::from_iter(named.into_iter().chain(placed).chain([("size", float(placement.size))]))
    };
    lines_if_any(props.iter().map(row).collect())
}

pub fn model_file(name: &str) -> String {
    beside("model/", file_name(name))
}

pub fn add_files(document: &Document, files: &mut Files) -> Result<(), PackageError> {
    let shown = document.tab_model.iter().map(|tab| (model_file(&tab.name), &tab.model));
    let props = document.props.iter().map(|prop| (beside("", &prop.file), &prop.model));
    let assets = document.set.assets.values().filter_map(|asset| asset.source.as_ref());
    for (path, model) in shown.chain(props).chain(assets.map(|source| (beside("", &source.file), &source.model))) {
        let model = model.files.as_ref().ok_or(PackageError::Unsaveable("its model came from no file".to_owned()))?;
        files.extend(model.sidecars.iter().map(|(name, bytes)| (beside(&path, name), bytes.clone())));
        files.insert(path, model.main.clone());
    }
    Ok(())
}
