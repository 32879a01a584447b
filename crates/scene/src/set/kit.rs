//! The built-in styles and assets, which every scene can use. Each file is read when it is first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use scumble_geometry::polygon::Style;

use super::Asset;
use crate::Material;

#[derive(Default)]
pub struct Kit {
    pub styles: BTreeMap<String, Arc<Style>>,
    pub assets: BTreeMap<String, Arc<Asset>>,
    pub materials: Vec<Material>,
}

impl Kit {
    pub fn of_styles() -> &'static Kit {
        static KIT: LazyLock<Kit> = LazyLock::new(|| built_in(include_str!("../../../../static/kit/styles.toml")));
        &KIT
    }

    pub fn of_assets() -> &'static Kit {
        static KIT: LazyLock<Kit> = LazyLock::new(|| built_in(include_str!("../../../../static/kit/assets.toml")));
        &KIT
    }
}

fn built_in(text: &str) -> Kit {
    crate::project::read_kit(text).unwrap_or_else(|mistake| panic!("the built-in kit has a mistake: {mistake}"))
}
