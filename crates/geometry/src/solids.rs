//! Finds the parts of a mesh that are closed, whose far sides can never be seen from outside.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{Bounds, Mesh};

/// Each run costs a draw call, so only the longest few are kept.
const MOST_RUNS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solids {
    /// Runs of triangles that belong to closed parts which face outwards, in order.
    pub runs: Vec<Range<u32>>,
    /// The box of each of those parts.
    pub bounds: Vec<Bounds>,
}

/// What is added up over the triangles that touch one another.
#[derive(Clone, Copy)]
struct Part {
    /// Each edge adds a hash, and takes it away again when it is met in the other direction.
    unmatched: u64,
    /// Six times the volume, which is negative if the part is inside out.
    volume: f32,
    bounds: Bounds,
}

impl Solids {
    pub fn of(mesh: &Mesh) -> Self {
        // Vertices that share a place are one, whatever their normals.
        let mut first_at = FxHashMap::with_capacity_and_hasher(mesh.vertices.len(), Default::default());
        let vertices = (0_u32..).zip(&mesh.vertices);
        let welded: Vec<u32> =
            vertices.map(|(index, vertex)| *first_at.entry(vertex.place()).or_insert(index)).collect();
        let corners = |triangle: &[u32; 3]| triangle.map(|index| welded[index as usize]);
        let mut parents = welded.clone();
        for triangle in &mesh.triangles {
            let roots = corners(triangle).map(|corner| root(&mut parents, corner));
            let least = roots[0].min(roots[1]).min(roots[2]);
            roots.iter().for_each(|&root| parents[root as usize] = least);
        }

        let mut parts = FxHashMap::<u32, Part>::default();
        let owners: Vec<u32> = mesh.triangles.iter().map(|triangle| root(&mut parents, triangle[0])).collect();
        for (triangle, &owner) in mesh.triangles.iter().zip(&owners) {
            let part = parts.entry(owner).or_insert(Part { unmatched: 0, volume: 0.0, bounds: Bounds::EMPTY });
            let [a, b, c] = corners(triangle);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                part.unmatched = part.unmatched.wrapping_add(edge_hash(from, to)).wrapping_sub(edge_hash(to, from));
            }
            let points = mesh.corners(*triangle);
            let [a, b, c] = points.map(|point| point - mesh.vertices[owner as usize].position);
            part.volume += a.dot(b.cross(c));
            part.bounds = part.bounds.union(Bounds::around(points));
        }
        parts.retain(|_, part| part.unmatched == 0 && part.volume > 0.0);

        let mut runs = Vec::<Range<u32>>::new();
        for (index, _) in (0..).zip(&owners).filter(|(_, owner)| parts.contains_key(owner)) {
            let start = runs.pop_if(|last| last.end == index).map_or(index, |last| last.start);
            runs.push(start..index + 1);
        }
        let mut lengths: Vec<usize> = runs.iter().map(Range::len).collect();
        lengths.sort_unstable();
        let too_short = lengths.iter().nth_back(MOST_RUNS).copied().unwrap_or(0);
        runs.retain(|run| run.len() > too_short);
        Self { runs, bounds: parts.values().map(|part| part.bounds).collect() }
    }

    /// How many are in the runs.
    pub fn triangles(&self) -> usize {
        self.runs.iter().map(Range::len).sum()
    }
}

/// Halves the path as it goes.
fn root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}

/// It must be far from linear, or the edges round any hole would cancel too.
fn edge_hash(from: u32, to: u32) -> u64 {
    fastrand::Rng::with_seed(u64::from(from) << 32 | u64::from(to)).u64(..)
}
