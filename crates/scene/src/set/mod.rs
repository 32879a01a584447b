//! What people build in a scene: polygons, placed assets, and the areas that those are streamed in.
//!
//! A set is only data. The scene builder makes its meshes.

mod area;
mod kit;
mod placed;
mod polygon;

use std::collections::BTreeSet;
use std::sync::Arc;

use scumble_geometry::MAX_TRIANGLES;
use scumble_geometry::polygon::{Detail, Footprint, Style};

use crate::Asset;
use crate::files::{beside, unused_folder};
pub use area::{Streaming, WorldArea};
pub use kit::{Assets, Kit, LazyKit, Styles};
pub use placed::{Placed, Placing};
pub use polygon::Polygon;

pub const MAX_POLYGONS: usize = 4000;
pub const MAX_AREAS: usize = 1000;
/// Each is dug in turn, from what the others have left.
const MAX_SUNK: usize = 64;
pub const MAX_PLACED: usize = 200_000;
/// Of every placed copy together.
pub const MAX_PLACED_TRIANGLES: usize = 50_000_000;

/// Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Set {
    pub polygons: Arc<Vec<Arc<Polygon>>>,
    /// Loading gives every set the built-in kit.
    pub kit: &'static LazyKit,
    /// The project's own styles and assets, which win over the kit's.
    pub styles: Arc<Styles>,
    pub assets: Arc<Assets>,
    pub placed: Placed,
    pub areas: Arc<Vec<WorldArea>>,
    pub streaming: Streaming,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    #[error("there is no {0} `{1}`")]
    Unknown(&'static str, String),
    #[error("`{0}` cannot be used: {1}")]
    Unusable(String, String),
    #[error("two polygons, or two areas, are called `{0}`")]
    SameName(String),
    #[error("this is past the limit of {MAX_POLYGONS} polygons, {MAX_SUNK} sunk ones or {MAX_AREAS} areas")]
    TooMany,
    #[error("polygons are limited to {MAX_TRIANGLES} triangles in one area, in no area, or in all the proxies")]
    TooDetailed,
    #[error("placed assets are limited to {MAX_PLACED}, with {MAX_PLACED_TRIANGLES} triangles together")]
    TooManyPlaced,
}

impl Set {
    pub fn is_empty(&self) -> bool {
        self.polygons.is_empty() && self.placed.is_empty() && self.areas.is_empty()
    }

    pub fn style(&self, name: &str) -> Option<&Arc<Style>> {
        self.styles.get(name).or_else(|| self.kit.of_styles.styles.get(name))
    }

    pub fn asset(&self, name: &str) -> Option<&Arc<Asset>> {
        self.assets.get(name).or_else(|| self.kit.of_assets.assets.get(name))
    }

    /// The kit's and the project's, in alphabetical order.
    pub fn style_names(&self) -> BTreeSet<&str> {
        self.styles.keys().chain(self.kit.of_styles.styles.keys()).map(String::as_str).collect()
    }

    pub fn asset_names(&self) -> BTreeSet<&str> {
        self.assets.keys().chain(self.kit.of_assets.assets.keys()).map(String::as_str).collect()
    }

    pub fn polygon(&self, name: &str) -> Option<&Arc<Polygon>> {
        self.polygons.iter().find(|polygon| polygon.name == name)
    }

    /// `wanted`, or if a polygon has that already, its stem with the next number.
    pub fn unused_name(&self, wanted: &str) -> String {
        if self.polygon(wanted).is_none() {
            return wanted.to_owned();
        }
        let stem =
            wanted.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
        let numbers =
            self.polygons.iter().filter_map(|it| it.name.strip_prefix(stem)?.trim_start().parse::<u32>().ok());
        format!("{stem} {}", u64::from(numbers.max().unwrap_or(1)) + 1)
    }

    /// Where a new asset's model can be kept, in a folder to itself.
    pub fn unused_model_path(&self, name: &str, file: &str) -> String {
        let files = self.assets.values().filter_map(|asset| Some(&asset.source.as_ref()?.file));
        beside(&unused_folder("assets/", name, files), file)
    }

    /// Whether two sets would make the same polygons. Only sharing counts, so this is quick.
    pub fn shares_polygons_with(&self, other: &Set) -> bool {
        Arc::ptr_eq(&self.polygons, &other.polygons)
            && Arc::ptr_eq(&self.styles, &other.styles)
            && Arc::ptr_eq(&self.areas, &other.areas)
    }

    /// The parts of it that are not as they are in another, in words.
    pub fn differs_from(&self, other: &Set) -> impl Iterator<Item = &'static str> + use<> {
        let is_there = |(index, it): (usize, &Arc<Polygon>)| {
            other.polygons.get(index) == Some(it) || other.polygon(&it.name) == Some(it)
        };
        let has_all = self.polygons.iter().enumerate().all(is_there);
        let is_reshaped = !has_all || self.polygons.len() != other.polygons.len() || self.styles != other.styles;
        let is_dressed = !self.placed.is(&other.placed)
            && (self.placed.len() != other.placed.len() || self.placed.in_order() != other.placed.in_order());
        let parts = [(is_reshaped, "polygons"), (is_dressed, "placed assets"), (self.areas != other.areas, "areas")];
        parts.into_iter().filter_map(|(has_changed, words)| has_changed.then_some(words))
    }

    /// Without its imported assets and their copies, if it has any.
    pub fn without_models(&self) -> Option<Set> {
        let mut assets = Assets::clone(&self.assets);
        assets.retain(|_, asset| asset.source.is_none());
        let is_kept = |it: &Placing| self.assets.get(&*it.asset).is_none_or(|asset| asset.source.is_none());
        (assets.len() < self.assets.len()).then(|| {
            let placed = self.placed.filtered(is_kept).unwrap_or_else(|| self.placed.clone());
            Set { placed, assets: Arc::new(assets), ..self.clone() }
        })
    }

    /// The polygons in no area, and then those of each area.
    pub(crate) fn polygons_by_area(&self) -> Vec<Vec<&Arc<Polygon>>> {
        let mut groups = vec![Vec::new(); self.areas.len() + 1];
        let group_at = self.group_finder();
        self.polygons.iter().for_each(|it| groups[group_at(it.middle())].push(it));
        groups
    }

    /// Checks what has changed since an `earlier` set that was sound.
    pub(crate) fn check(&self, earlier: &Set) -> Result<(), SetError> {
        let mut triangles = 0_usize;
        for (name, count) in self.placed.counts() {
            let asset = self.asset(name).ok_or_else(|| SetError::Unknown("asset", name.to_owned()))?;
            triangles = triangles.saturating_add(count.saturating_mul(asset.triangles()));
        }
        if self.placed.len() > MAX_PLACED || triangles > MAX_PLACED_TRIANGLES {
            return Err(SetError::TooManyPlaced);
        }
        if self.shares_polygons_with(earlier) { Ok(()) } else { self.check_polygons() }
    }

    fn check_polygons(&self) -> Result<(), SetError> {
        let sunk = self.polygons.iter().filter(|it| self.style(&it.style).is_some_and(|style| style.digs.is_some()));
        if self.polygons.len() > MAX_POLYGONS || sunk.count() > MAX_SUNK || self.areas.len() > MAX_AREAS {
            return Err(SetError::TooMany);
        }
        let (mut names, mut area_names) = (BTreeSet::new(), BTreeSet::new());
        for (name, style) in self.styles.iter() {
            style.check().map_err(|cause| SetError::Unusable(name.clone(), cause))?;
        }
        for polygon in self.polygons.iter() {
            self.style(&polygon.style).ok_or_else(|| SetError::Unknown("style", polygon.style.clone()))?;
            polygon.check().map_err(|cause| SetError::Unusable(polygon.name.clone(), cause))?;
            names.replace(&polygon.name).map_or(Ok(()), |name| Err(SetError::SameName(name.clone())))?;
        }
        for area in self.areas.iter() {
            if let Some(cause) = Footprint::check(&area.outline).err().filter(|cause| cause.point().is_none()) {
                return Err(SetError::Unusable(area.name().to_owned(), cause.to_string()));
            }
            area_names.replace(area.file.to_lowercase()).map_or(Ok(()), |name| Err(SetError::SameName(name)))?;
        }
        let cost = |polygons: &[&Arc<Polygon>], detail: Detail| -> usize {
            polygons.iter().filter_map(|it| Some(self.style(&it.style)?.cost(&it.footprint, it.height, detail))).sum()
        };
        let groups = self.polygons_by_area();
        let proxies = groups[1..].iter().map(|group| cost(group, Detail::Lowest)).sum();
        let mut costs = groups.iter().map(|group| cost(group, Detail::Full)).chain([proxies]);
        if costs.all(|cost| cost <= MAX_TRIANGLES) { Ok(()) } else { Err(SetError::TooDetailed) }
    }

    /// What is wrong with each outline that is not built as it stands.
    pub fn mistakes(&self) -> impl Iterator<Item = String> {
        let mistakes = self.polygons.iter().filter_map(|polygon| Some((&polygon.name, polygon.mistake()?)));
        mistakes.map(|(name, mistake)| format!("the polygon `{name}` is not rebuilt: {mistake}"))
    }
}
