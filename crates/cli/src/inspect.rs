//! `scumble inspect`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use scumble_studio::geometry::{Image, ImageError, ImportError, import_model};
use serde_json::json;

use crate::files;

/// Goes by what the file holds, not by its extension.
pub fn run(path: &Path, as_json: bool) -> Result<String> {
    let bytes = files::read(path)?;
    let cannot_open = || format!("cannot open {}", path.display());
    let (facts, prose) = match Image::decode(&bytes) {
        Ok(Image { width, height, .. }) => {
            (json!({ "width": width, "height": height }), format!("an image of {width}x{height} pixels"))
        }
        Err(ImageError::UnknownFormat) => {
            let model = match import_model(&bytes, &files::beside(path)) {
                Err(ImportError::NotGltf) => {
                    bail!("{}: it is not a glTF model, nor a PNG or JPEG image", cannot_open())
                }
                imported => imported.with_context(cannot_open)?,
            };
            let materials: Vec<&str> = model.parts.iter().map(|(material, _)| material.name.as_str()).collect();
            let warnings: String = model.warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
            (
                json!({ "triangles": model.triangles, "materials": materials, "warnings": model.warnings }),
                format!("a model\ntriangles: {}\nmaterials: {}{warnings}", model.triangles, materials.join(", ")),
            )
        }
        Err(error) => bail!("{}: {error}", cannot_open()),
    };
    Ok(if as_json { format!("{facts:#}\n") } else { format!("{}: {prose}\n", path.display()) })
}
