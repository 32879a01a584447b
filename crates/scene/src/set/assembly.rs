//! Keeps a document's meshes in step with its set, making only those whose recipes have changed.

use std::sync::Arc;

use scumble_geometry::polygon::Detail;

use super::piece::{Piece, Recipe, find, recipes};
use super::staging::Dug;
use super::{Set, WorldArea};
use crate::{Document, Prebuilt, Stage};

/// It follows from the rest of a document and from where the camera has been, so all are equal.
#[derive(Clone, Debug, Default)]
pub struct Assembly(pub(super) Option<Arc<Assembled>>);

impl PartialEq for Assembly {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
pub(super) struct Assembled {
    /// As it was when this was made, but without its placed copies, which are drawn straight from the document.
    pub set: Set,
    pub assets_in_use: Vec<String>,
    /// The polygons in no area, and then each area.
    pub groups: Vec<Arc<Group>>,
    pub dug: Vec<Dug>,
    pub stage: Arc<Stage>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    /// The area's file, or nothing.
    pub file: String,
    pub recipes: Vec<Recipe>,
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
    fn with_recipes(&self, recipes: Vec<Recipe>, area: Option<&str>, prebuilt: &Prebuilt) -> Self {
        let detail_of = |(index, recipe): (usize, &Recipe)| match find(&self.recipes, index, |known| known == recipe) {
            Some(known) => self.detail[known].clone(),
            None => prebuilt.polygons.next_or(|| recipe.build(Detail::Full)),
        };
        let detail = if self.is_loaded() { recipes.iter().enumerate().map(detail_of).collect() } else { Vec::new() };
        let lowest = recipes.iter().flat_map(|recipe| recipe.build(Detail::Lowest));
        let proxy = area.map(|name| prebuilt.polygons.next_or(|| Piece::merged(name, lowest)));
        Self { file: self.file.clone(), proxy: proxy.unwrap_or_default(), recipes, detail, is_wanted: self.is_wanted }
    }
}

impl Assembly {
    pub(crate) fn stage(&self) -> Option<&Arc<Stage>> {
        self.0.as_ref().map(|assembled| &assembled.stage)
    }
}

impl Document {
    /// Does nothing, quickly, unless the set or the stage beneath it has changed.
    pub(crate) fn assemble(&mut self) {
        self.assemble_from(&Prebuilt::default());
    }

    pub(crate) fn assemble_from(&mut self, prebuilt: &Prebuilt) {
        let (set, earlier) = (&self.set, self.assembly.0.clone());
        if set.is_empty() {
            return self.assembly = Assembly::default();
        }
        let in_use = || set.placed.counts().map(|(name, _)| name);
        let same_polygons = earlier.as_ref().filter(|earlier| earlier.set.shares_polygons_with(set));
        let is_current = |earlier: &Arc<Assembled>| {
            earlier.stage.base.as_ref() == Some(self.bare_stage())
                && Arc::ptr_eq(&earlier.set.assets, &set.assets)
                && in_use().eq(&earlier.assets_in_use)
        };
        if same_polygons.is_some_and(is_current) {
            return;
        }
        let groups = match same_polygons {
            Some(earlier) => earlier.groups.clone(),
            None => regroup(set, earlier.as_ref().map_or(&[], |earlier| &earlier.groups), prebuilt),
        };
        self.stage_groups(groups, prebuilt);
    }
}

fn regroup(set: &Set, earlier: &[Arc<Group>], prebuilt: &Prebuilt) -> Vec<Arc<Group>> {
    let areas = || [None].into_iter().chain(set.areas.iter().map(Some));
    let with_recipes = |(area, polygons): (Option<&WorldArea>, Vec<_>)| {
        let file = area.map_or("", |area| &area.file);
        // A new area starts loaded only if it has just been drawn round something, which must not turn into a proxy.
        let is_wanted = area.is_none_or(|_| !earlier.is_empty());
        let new = || Arc::new(Group { file: file.to_owned(), is_wanted, ..Group::default() });
        let group = earlier.iter().find(|group| group.file == file).cloned().unwrap_or_else(new);
        (recipes(set, &polygons, &group.recipes), group)
    };
    let all: Vec<(Vec<Recipe>, Arc<Group>)> = areas().zip(set.polygons_by_area()).map(with_recipes).collect();
    let pits: Vec<_> = all.iter().flat_map(|(recipes, _)| recipes).filter_map(|recipe| recipe.pit.clone()).collect();
    let groups = all.into_iter().zip(areas()).map(|((mut recipes, group), area)| {
        recipes.iter_mut().for_each(|recipe| recipe.take_holes(&pits));
        if recipes == group.recipes {
            group
        } else {
            Arc::new(group.with_recipes(recipes, area.map(WorldArea::name), prebuilt))
        }
    });
    groups.collect()
}
