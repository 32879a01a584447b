//! Decodes a model's textures within a budget. One that cannot be read costs a warning, not the model.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use crate::Image;

/// Once a model's textures hold this many pixels, the rest are scaled down.
const BUDGET: usize = 192 << 20;
const SIDE_PAST_BUDGET: u32 = 512;

#[derive(Default)]
pub struct Images {
    decoded: BTreeMap<String, Option<Arc<Image>>>,
    pixels: usize,
    pub warnings: Vec<String>,
}

impl Images {
    /// Each `key` is decoded only once.
    pub fn get(
        &mut self,
        key: &str,
        material: &str,
        decode: impl FnOnce() -> Result<Image, Box<dyn Error>>,
    ) -> Option<Arc<Image>> {
        if !self.decoded.contains_key(key) {
            let warn = |cause| self.warnings.push(format!("the texture of `{material}` is left out: {cause}"));
            let image = decode().map_err(warn).ok().map(|image| self.within_budget(image, material));
            self.decoded.insert(key.to_owned(), image.map(Arc::new));
        }
        self.decoded[key].clone()
    }

    fn within_budget(&mut self, image: Image, material: &str) -> Image {
        self.pixels += image.pixels.len();
        let smaller = (self.pixels > BUDGET).then(|| image.fitted(SIDE_PAST_BUDGET)).flatten();
        let Some(smaller) = smaller else { return image };
        self.pixels -= image.pixels.len();
        self.warnings.push(format!(
            "the texture of `{material}` is scaled to {}x{}, because the textures are past the limit of {} megapixels",
            smaller.width,
            smaller.height,
            BUDGET >> 20
        ));
        smaller
    }
}
