//! Polygons as meshes, with what they were made from.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Mat4;
use scumble_geometry::polygon::{Detail, Pit, Style, sweep};
use scumble_geometry::{Bounds, Mesh, Vertex};

use crate::{Kind, Polygon, Set};

/// All that a polygon's meshes depend on.
#[derive(Clone, Debug)]
pub struct PolygonRecipe {
    pub polygon: Arc<Polygon>,
    style: Arc<Style>,
    /// Its own pit, and those of other polygons that are sunk into it.
    pub pit: Option<Arc<Pit>>,
    holes: Vec<Arc<Pit>>,
}

/// Whatever is shared is equal without being read, which keeps a drag quick among thousands of polygons.
impl PartialEq for PolygonRecipe {
    fn eq(&self, other: &Self) -> bool {
        fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
            Arc::ptr_eq(a, b) || a == b
        }
        same(&self.polygon, &other.polygon) && same(&self.style, &other.style) && self.holes == other.holes
    }
}

/// What becomes one node.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Piece {
    pub name: String,
    pub kind: Kind,
    pub tags: Vec<String>,
    /// Each with the name of its material.
    pub meshes: Vec<(String, Arc<Mesh>)>,
    pub bounds: Bounds,
}

/// The same index is tried first, because most changes leave the order alone.
pub fn find(recipes: &[PolygonRecipe], likely: usize, is_it: impl Fn(&PolygonRecipe) -> bool) -> Option<usize> {
    Some(likely).filter(|index| recipes.get(*index).is_some_and(&is_it)).or_else(|| recipes.iter().position(is_it))
}

/// With no holes yet. A pit is not worked out again if its polygon is among the `earlier`.
pub fn recipes(set: &Set, polygons: &[&Arc<Polygon>], earlier: &[PolygonRecipe]) -> Vec<PolygonRecipe> {
    let recipe = |(index, polygon): (usize, &&Arc<Polygon>)| {
        let style = set.style(&polygon.style)?.clone();
        let pit = style.digs.and_then(|_| {
            let dug = || style.pit(&polygon.buildable()?, [polygon.level, polygon.height]).map(Arc::new);
            let known = find(earlier, index, |known| Arc::ptr_eq(&known.polygon, polygon) && known.style == style);
            known.map_or_else(dug, |known| earlier[known].pit.clone())
        });
        Some(PolygonRecipe { polygon: Arc::clone(polygon), style, pit, holes: Vec::new() })
    };
    polygons.iter().enumerate().filter_map(recipe).collect()
}

impl PolygonRecipe {
    /// A pool is sunk into whatever has its top at the rim, but not into the steps that stand in it.
    pub fn take_holes(&mut self, pits: &[Arc<Pit>]) {
        let Polygon { level, height, footprint, .. } = &*self.polygon;
        let [bottom, top] = self.style.span(*level, *height);
        let around = Bounds::around(footprint.points.iter().map(|at| glam::vec3(at.x, top, at.y)));
        let is_in_it = |pit: &&Arc<Pit>| {
            (top - pit.rim).abs() < 0.25 && bottom < pit.rim - 0.01 && pit.bounds().grown(0.25).meets(around)
        };
        self.holes = pits.iter().filter(|_| self.pit.is_none()).filter(is_in_it).cloned().collect();
    }

    /// About how many triangles its detail has.
    pub fn cost(&self) -> usize {
        self.style.cost(&self.polygon.footprint, self.polygon.height, Detail::Full)
    }

    /// The polygon, and then its water.
    pub fn build(&self, detail: Detail) -> Vec<Piece> {
        let Polygon { name, level, height, tags, paint, .. } = &*self.polygon;
        let Some(footprint) = self.polygon.buildable() else { return Vec::new() };
        let swept = sweep(&footprint, &self.style, [*level, *height], detail);
        let finish = |(material, mesh): (String, Mesh)| {
            let mesh = self.holes.iter().fold(mesh, |mesh, hole| hole.dig(&mesh, Mat4::IDENTITY).unwrap_or(mesh));
            (paint.get(&material).cloned().unwrap_or(material), mesh)
        };
        let tags =
            ["polygon", "paintable"].map(str::to_owned).into_iter().chain(self.style.tags.iter().chain(tags).cloned());
        let solid = Piece::new(name.clone(), Kind::Scenery, tags.collect(), swept.solid.into_iter().map(finish));
        let water = Piece::new(format!("{name} water"), Kind::Water, Vec::new(), swept.water.map(finish));
        [solid, water].into_iter().filter(|piece| !piece.meshes.is_empty()).collect()
    }
}

impl Piece {
    fn new(name: String, kind: Kind, tags: Vec<String>, meshes: impl IntoIterator<Item = (String, Mesh)>) -> Self {
        let meshes = meshes.into_iter().filter(|(_, mesh)| !mesh.triangles.is_empty());
        let meshes: Vec<_> = meshes.map(|(material, mesh)| (material, Arc::new(mesh))).collect();
        let bounds = meshes.iter().map(|(_, mesh)| mesh.bounds()).fold(Bounds::EMPTY, Bounds::union);
        Self { name, kind, tags, meshes, bounds }
    }

    /// As few pieces and meshes as their tags and materials allow.
    pub fn merged(name: &str, pieces: impl Iterator<Item = Piece>) -> Vec<Piece> {
        let mut merged: BTreeMap<(bool, Vec<String>), BTreeMap<String, Mesh>> = BTreeMap::new();
        for piece in pieces {
            let meshes = merged.entry((piece.kind == Kind::Water, piece.tags)).or_default();
            piece.meshes.into_iter().for_each(|(material, mesh)| meshes.entry(material).or_default().append(&mesh));
        }
        let piece = |((is_water, tags), meshes): ((bool, Vec<String>), BTreeMap<String, Mesh>)| {
            Self::new(name.to_owned(), if is_water { Kind::Water } else { Kind::Scenery }, tags, meshes)
        };
        merged.into_iter().map(piece).collect()
    }

    pub fn triangles(&self) -> usize {
        self.meshes.iter().map(|(_, mesh)| mesh.triangles.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        let bytes = |mesh: &Mesh| mesh.vertices.len() * size_of::<Vertex>() + size_of_val(&mesh.triangles[..]);
        self.meshes.iter().map(|(_, mesh)| bytes(mesh)).sum()
    }
}
