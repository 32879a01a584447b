//! Styles and assets that a set can use without defining them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use scumble_geometry::polygon::Style;

use crate::{Asset, Material};

pub type Styles = BTreeMap<String, Arc<Style>>;
pub type Assets = BTreeMap<String, Arc<Asset>>;

/// What one file of a kit defines.
#[derive(Debug, Default)]
pub struct Kit {
    pub styles: Styles,
    pub assets: Assets,
    pub materials: Vec<Material>,
}

/// A kit in two files, each of which is read when it is first needed.
#[derive(Debug)]
pub struct LazyKit {
    pub of_styles: LazyLock<Kit>,
    pub of_assets: LazyLock<Kit>,
}

impl Default for &LazyKit {
    fn default() -> Self {
        static EMPTY: LazyKit =
            LazyKit { of_styles: LazyLock::new(Kit::default), of_assets: LazyLock::new(Kit::default) };
        &EMPTY
    }
}

/// A kit never changes, so only the same one is equal.
impl PartialEq for LazyKit {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
