//! Keeps polygons' meshes in step with a set, making only those whose recipes have changed.

use std::sync::Arc;

use scumble_geometry::polygon::Detail;

use super::piece::{Piece, PolygonRecipe, find, recipes};
use crate::{Prebuilt, Set, WorldArea};

/// The polygons of one area, or those in no area.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The area's file, or nothing.
    pub file: String,
    pub recipes: Vec<PolygonRecipe>,
    pub proxy: Vec<Piece>,
    /// The pieces of the first few recipes.
    pub detail: Vec<Vec<Piece>>,
    pub is_wanted: bool,
}

impl Group {
    /// Whether its detail is drawn. Otherwise its proxy is.
    pub fn is_loaded(&self) -> bool {
        self.is_wanted && self.detail.len() == self.recipes.len()
    }

    pub fn shown(&self) -> Vec<&Piece> {
        if self.is_loaded() { self.detail.iter().flatten().collect() } else { self.proxy.iter().collect() }
    }

    /// What is loaded stays loaded, so that a polygon keeps its detail while it is dragged.
    fn with_recipes(&self, recipes: Vec<PolygonRecipe>, area: Option<&str>, prebuilt: &Prebuilt) -> Self {
        let detail_of = |(index, recipe): (usize, &PolygonRecipe)| {
            let kept = find(&self.recipes, index, |known| known == recipe).map(|known| self.detail[known].clone());
            kept.unwrap_or_else(|| prebuilt.polygons.next_or(|| recipe.build(Detail::Full)))
        };
        let detail = if self.is_loaded() { recipes.iter().enumerate().map(detail_of).collect() } else { Vec::new() };
        let lowest = recipes.iter().flat_map(|recipe| recipe.build(Detail::Lowest));
        let proxy = area.map(|name| prebuilt.polygons.next_or(|| Piece::merged(name, lowest)));
        Self { file: self.file.clone(), proxy: proxy.unwrap_or_default(), recipes, detail, is_wanted: self.is_wanted }
    }
}

pub fn regroup(set: &Set, earlier: &[Arc<Group>], prebuilt: &Prebuilt) -> Vec<Arc<Group>> {
    let areas = || [None].into_iter().chain(set.areas.iter().map(Some));
    let with_recipes = |(area, polygons): (Option<&WorldArea>, Vec<_>)| {
        let file = area.map_or("", |area| &area.file);
        // A new area starts loaded only if it has just been drawn round something, which must not turn into a proxy.
        let is_wanted = area.is_none_or(|_| !earlier.is_empty());
        let new = || Arc::new(Group { file: file.to_owned(), is_wanted, ..Group::default() });
        let group = earlier.iter().find(|group| group.file == file).cloned().unwrap_or_else(new);
        (recipes(set, &polygons, &group.recipes), group)
    };
    let all: Vec<(Vec<PolygonRecipe>, Arc<Group>)> = areas().zip(set.polygons_by_area()).map(with_recipes).collect();
    let pits: Vec<_> = all.iter().flat_map(|(recipes, _)| recipes).filter_map(|recipe| recipe.pit.clone()).collect();
    let groups = all.into_iter().zip(areas()).map(|((mut recipes, group), area)| {
        recipes.iter_mut().for_each(|recipe| recipe.take_holes(&pits));
        let name = area.map(WorldArea::name);
        if recipes == group.recipes { group } else { Arc::new(group.with_recipes(recipes, name, prebuilt)) }
    });
    groups.collect()
}
