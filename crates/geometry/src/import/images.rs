//! Decodes a model's textures within a budget. One that cannot be read costs a warning, not the model.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use super::{ImportError, Result};
use crate::{Allowance, DeclaredImage, Image};

pub struct Images {
    decoded: BTreeMap<String, Option<Arc<Image>>>,
    /// The side that each image is scaled to fit.
    side: u32,
    warnings: Vec<String>,
    /// Each material whose texture could not be read, and why.
    left_out: Vec<(String, Box<dyn Error>)>,
}

impl Images {
    /// For all of a model's textures, none of which is to be longer than `most_side`.
    pub fn within(declared: &[DeclaredImage], most_side: u32) -> Result<Self> {
        let side = Allowance::side_for(declared)?.min(most_side);
        let is_scaled = declared.iter().any(|image| image.size.iter().any(|own| *own > side));
        let warning = is_scaled.then(|| format!("its textures are scaled to {side} pixels a side, to fit in memory"));
        Ok(Self { decoded: BTreeMap::new(), side, warnings: warning.into_iter().collect(), left_out: Vec::new() })
    }

    /// Each `key` is decoded only once. `decode` is given the side to fit.
    pub fn get(
        &mut self,
        key: &str,
        material: &str,
        decode: impl FnOnce(u32) -> Result<Image, Box<dyn Error>>,
    ) -> Option<Arc<Image>> {
        if !self.decoded.contains_key(key) {
            let note = |cause| self.left_out.push((material.to_owned(), cause));
            self.decoded.insert(key.to_owned(), decode(self.side).map_err(note).ok().map(Arc::new));
        }
        self.decoded[key].clone()
    }

    /// Several missing files make one warning, which lists them.
    pub fn into_warnings(mut self) -> Vec<String> {
        let missing_file = |cause: &(dyn Error + 'static)| match cause.downcast_ref() {
            Some(ImportError::MissingFile { name, .. }) => Some(format!("`{name}`")),
            _ => None,
        };
        let missing: Vec<String> = self.left_out.iter().filter_map(|(_, cause)| missing_file(&**cause)).collect();
        if missing.len() > 1 {
            self.left_out.retain(|(_, cause)| missing_file(&**cause).is_none());
            let (count, names) = (missing.len(), missing.join(", "));
            self.warnings.push(format!("{count} textures are left out, because these files are missing: {names}"));
        }
        let others =
            self.left_out.iter().map(|(material, cause)| format!("the texture of `{material}` is left out: {cause}"));
        self.warnings.into_iter().chain(others).collect()
    }
}
