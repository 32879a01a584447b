//! Folded paper: flat faces, whose UVs say how near a cut edge is.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};
use serde::Deserialize;

use super::count;
use crate::{Mesh, Vertex};

/// U and V are this plus the metres to a cut edge. No other shape's come near it.
const CUT_EDGE: f32 = 10.0;
/// How far away the cut edge of a triangle that has none is said to be.
const UNCUT: f32 = 1.0;

/// Faces between numbered points.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facets {
    points: Vec<Vec3>,
    /// Each is a fan from its first point.
    faces: Vec<Vec<usize>>,
    /// Whether it has another half, with X reversed.
    #[serde(default)]
    mirror: bool,
}

/// A profile of `[radius, height]` turned about Y, in ridges and valleys.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pleats {
    profile: Vec<Vec2>,
    folds: usize,
    /// The share of the radius by which valleys sink. With none, it has `folds` flat sides.
    #[serde(default)]
    depth: f32,
    /// The degrees that it goes round.
    arc: Option<f32>,
}

impl Facets {
    pub fn build(&self) -> Result<Mesh, String> {
        count(self.faces.iter().map(Vec::len).sum(), 3, "faces")?;
        let mut triangles = Vec::new();
        for face in &self.faces {
            let missing =
                |index| format!("`faces` names point {index}, but the {} points count from 0", self.points.len());
            let corners = face.iter().map(|index| self.points.get(*index).copied().ok_or_else(|| missing(index)));
            let corners = corners.collect::<Result<Vec<Vec3>, String>>()?;
            count(corners.len(), 3, "each of `faces`")?;
            triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
        }
        let mirrored = triangles.iter().filter(|_| self.mirror).map(|&[a, b, c]| [a, c, b].map(|at| at.with_x(-at.x)));
        Ok(flat_shaded(&[mirrored.collect(), triangles].concat()))
    }
}

impl Pleats {
    pub fn build(&self) -> Result<Mesh, String> {
        let has_valleys = self.depth != 0.0;
        let arc = self.arc.unwrap_or(360.0);
        let creases = count(self.folds, 1, "folds")? * if has_valleys { 2 } else { 1 };
        count(count(self.profile.len(), 2, "profile")? * self.folds, 2, "profile` times `folds")?;
        let point = |level: Vec2, crease: usize| {
            // A whole turn ends on the very points that it began with.
            let crease = if arc == 360.0 { crease % creases } else { crease };
            let radius = level.x * if has_valleys && crease % 2 == 1 { 1.0 - self.depth } else { 1.0 };
            let (sin, cos) = (arc * PI / 180.0 * crease as f32 / creases as f32).sin_cos();
            vec3(radius * sin, level.y, radius * cos)
        };
        let quads = self.profile.windows(2).flat_map(|levels| (0..creases).map(move |crease| (levels, crease)));
        let halves = quads.flat_map(|(levels, crease)| {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| point(levels[up], crease + on));
            [[a, b, c], [a, c, d]]
        });
        Ok(flat_shaded(&halves.collect::<Vec<_>>()))
    }
}

/// An edge that only one triangle has is a cut edge.
fn flat_shaded(triangles: &[[Vec3; 3]]) -> Mesh {
    let across = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
    let triangles = || triangles.iter().copied().filter(|corners| across(*corners) != Vec3::ZERO);
    let opposite = |corners: [Vec3; 3], corner: usize| {
        let [a, b] = [1, 2].map(|step| (corners[(corner + step) % 3] + 0.0).to_array().map(f32::to_bits));
        [a.min(b), a.max(b)]
    };
    let mut uses = BTreeMap::new();
    for corners in triangles() {
        (0..3).for_each(|corner| *uses.entry(opposite(corners, corner)).or_insert(0) += 1);
    }
    let mut mesh = Mesh::default();
    for corners in triangles() {
        let mut uvs = [Vec2::splat(CUT_EDGE + UNCUT); 3];
        for (axis, apex) in (0..2).zip((0..3).filter(|corner| uses[&opposite(corners, *corner)] == 1)) {
            let height = across(corners).length() / corners[(apex + 1) % 3].distance(corners[(apex + 2) % 3]);
            (0..3).for_each(|corner| uvs[corner][axis] = CUT_EDGE + if corner == apex { height } else { 0.0 });
        }
        let normal = across(corners).normalize_or_zero();
        mesh.push_fan([0, 1, 2].map(|corner| Vertex::new(corners[corner] + 0.0, normal, uvs[corner])));
    }
    mesh
}
