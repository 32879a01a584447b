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
    /// Twice its signed area, with each vertex moved to a random point of a plane. An edge that is met in both directions
    /// adds nothing, so this is 0 for a closed part, and almost never for one with a hole.
    area: u64,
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

        let mut random = fastrand::Rng::with_seed(0);
        let on_plane: Vec<[u64; 2]> =
            welded.iter().map(|_| random.u64(..)).map(|bits| [bits, bits.swap_bytes()]).collect();
        let mut parts = FxHashMap::<u32, Part>::default();
        // Neighbouring triangles nearly always belong to one part, which is then looked up once for them all.
        let owners: Vec<u32> = mesh.triangles.iter().map(|triangle| root(&mut parents, triangle[0])).collect();
        let mut spans = Vec::<(u32, Range<u32>)>::new();
        for same in owners.chunk_by(|a, b| a == b) {
            let start = spans.last().map_or(0, |(_, span)| span.end);
            let part = parts.entry(same[0]).or_insert(Part { area: 0, volume: 0.0, bounds: Bounds::EMPTY });
            let origin = mesh.vertices[same[0] as usize].position;
            for triangle in &mesh.triangles[start as usize..][..same.len()] {
                let [a, b, c] = corners(triangle);
                let area = doubled_area(on_plane[a as usize], on_plane[b as usize], on_plane[c as usize]);
                part.area = part.area.wrapping_add(area);
                let [a, b, c] = mesh.corners(*triangle);
                part.volume += (a - origin).dot((b - origin).cross(c - origin));
                part.bounds = part.bounds.union(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) });
            }
            spans.push((same[0], start..start + same.len() as u32));
        }
        parts.retain(|_, part| part.area == 0 && part.volume > 0.0);

        let mut runs = Vec::<Range<u32>>::new();
        for (_, span) in spans.into_iter().filter(|(owner, _)| parts.contains_key(owner)) {
            let start = runs.pop_if(|last| last.end == span.start).map_or(span.start, |last| last.start);
            runs.push(start..span.end);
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

/// Exact, because the numbers wrap.
fn doubled_area([ax, ay]: [u64; 2], [bx, by]: [u64; 2], [cx, cy]: [u64; 2]) -> u64 {
    let forwards = bx.wrapping_sub(ax).wrapping_mul(cy.wrapping_sub(ay));
    forwards.wrapping_sub(cx.wrapping_sub(ax).wrapping_mul(by.wrapping_sub(ay)))
}
