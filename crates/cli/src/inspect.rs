//! `scumble inspect`.

use std::path::Path;

use anyhow::{Result, bail};
use scumble_studio::geometry::{Image, ImageError, ImportError, ReadFile, import_model};
use serde_json::{Value, json};

use crate::model;

pub fn run(path: &Path, as_json: bool) -> Result<String> {
    let (facts, prose) = model::with_files(path, |_, bytes, read_file| describe(bytes, read_file))?;
    Ok(if as_json { format!("{facts:#}\n") } else { format!("{}: {prose}\n", path.display()) })
}

/// Goes by what the file holds, not by its extension.
fn describe(bytes: &[u8], read_file: ReadFile) -> Result<(Value, String)> {
    match Image::decode(bytes) {
        Ok(Image { width, height, .. }) => {
            Ok((json!({ "width": width, "height": height }), format!("an image of {width}x{height} pixels")))
        }
        Err(ImageError::UnknownFormat) => describe_model(bytes, read_file),
        Err(error) => bail!("{error}"),
    }
}

fn describe_model(bytes: &[u8], read_file: ReadFile) -> Result<(Value, String)> {
    let model = match import_model(bytes, read_file) {
        Err(ImportError::NotGltf) => bail!("it is not a glTF model, nor an OBJ, nor a PNG, JPEG or WebP image"),
        imported => imported?,
    };
    let materials: Vec<&str> = model.parts.iter().map(|(material, _)| material.name.as_str()).collect();
    let warnings: String = model.warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
    let facts = json!({ "triangles": model.triangles, "materials": materials, "warnings": model.warnings });
    Ok((facts, format!("a model\ntriangles: {}\nmaterials: {}{warnings}", model.triangles, materials.join(", "))))
}
