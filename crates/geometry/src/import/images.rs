//! Decodes a model's textures within a budget. One that cannot be read costs a warning, not the model.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use super::ImportError;
use crate::{Allowance, DeclaredImage, Image};

pub struct Images {
    decoded: BTreeMap<String, Option<Arc<Image>>>,
    /// What each is scaled to fit.
    side: u32,
    pub warnings: Vec<String>,
}

impl Images {
    /// For all of a model's textures, none of which is to be longer than `most_side`.
    pub fn within(declared: &[DeclaredImage], most_side: u32) -> Result<Self, ImportError> {
        let side = Allowance::side_for(declared)?.min(most_side);
        let is_scaled = declared.iter().any(|image| image.size.iter().any(|own| *own > side));
        let warning = is_scaled.then(|| format!("its textures are scaled to {side} pixels a side, to fit in memory"));
        Ok(Self { decoded: BTreeMap::new(), side, warnings: warning.into_iter().collect() })
    }

    /// Each `key` is decoded only once. `decode` is given the side to fit.
    pub fn get(
        &mut self,
        key: &str,
        material: &str,
        decode: impl FnOnce(u32) -> Result<Image, Box<dyn Error>>,
    ) -> Option<Arc<Image>> {
        if !self.decoded.contains_key(key) {
            let warn = |cause| self.warnings.push(format!("the texture of `{material}` is left out: {cause}"));
            self.decoded.insert(key.to_owned(), decode(self.side).map_err(warn).ok().map(Arc::new));
        }
        self.decoded[key].clone()
    }
}
