//! The `[rooms]` table, as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::Number;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Described {
    #[serde(default)]
    pub seed: u32,
    pub at: Option<Spanned<u32>>,
    pub plans: Spanned<Vec<DescribedPlan>>,
    pub biome: DescribedBiome,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DescribedPlan {
    pub name: Option<String>,
    pub walls: Lines,
    pub doors: Lines,
    pub platforms: Lines,
    pub zones: Lines,
    /// Beside a plan with a mistake, the version that is built in its place.
    pub last_good: Option<Box<DescribedPlan>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DescribedBiome {
    pub base: Option<Spanned<String>>,
    pub walls: Weights,
    pub low_walls: Weights,
    pub doors: Weights,
    pub low_doors: Weights,
    pub posts: Weights,
    pub floors: Weights,
    pub platforms: Weights,
    pub paths: Weights,
    pub props: Weights,
}

pub type Lines = Vec<Spanned<[i32; 4]>>;

/// By the name of a group.
pub type Weights = BTreeMap<Spanned<String>, Number>;
