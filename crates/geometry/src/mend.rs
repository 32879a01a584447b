//! Closes T-junctions: places where a vertex lies on the middle of another triangle's edge.
//!
//! They are invisible until a vertex hook moves the vertex off the edge and opens a crack.
//! Voxel and CAD exports are full of them.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Mesh, Vertex};

type Place = [u32; 3];

/// Bounds the time spent on triangle soup, where every edge is open and little is gained.
const MAX_TESTS: usize = 30_000_000;

/// Splits each open edge at the open vertices within `tolerance` of it, across all the meshes.
/// Returns whether it had time for every edge.
pub fn mend_t_junctions(meshes: &mut [Mesh], tolerance: f32) -> bool {
    let open = open_edges(meshes);
    let ends: FxHashSet<Place> = open.iter().flatten().copied().collect();
    let ends: Vec<Vec3> = ends.into_iter().map(|place| Vec3::from(place.map(f32::from_bits))).collect();
    let sorted_by_axis = [0, 1, 2].map(|axis| {
        let mut sorted = ends.clone();
        sorted.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        sorted
    });
    let mut finder = Finder { sorted_by_axis, tolerance, tests: 0 };

    for mesh in meshes {
        for triangle in std::mem::take(&mut mesh.triangles) {
            let mut sides = [Vec::new(), Vec::new(), Vec::new()];
            for (side, points) in sides.iter_mut().enumerate() {
                let [from, to] = [side, (side + 1) % 3].map(|corner| mesh.vertices[triangle[corner] as usize]);
                if open.contains(&edge(&from, &to)) {
                    for (t, position) in finder.points_on(from.position, to.position) {
                        points.push(mesh.push(Vertex { position, ..from.lerp(&to, t) }));
                    }
                }
            }
            split(triangle, [&sides[0], &sides[1], &sides[2]], &mut mesh.triangles);
        }
    }
    finder.tests <= MAX_TESTS
}

fn edge(a: &Vertex, b: &Vertex) -> [Place; 2] {
    [a.place().min(b.place()), a.place().max(b.place())]
}

/// The edges that an odd number of triangles share.
fn open_edges(meshes: &[Mesh]) -> FxHashSet<[Place; 2]> {
    let mut is_open = FxHashMap::<[Place; 2], bool>::default();
    for mesh in meshes {
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
            for key in [edge(a, b), edge(b, c), edge(c, a)] {
                *is_open.entry(key).or_default() ^= true;
            }
        }
    }
    is_open.into_iter().filter_map(|(key, is_open)| is_open.then_some(key)).collect()
}

struct Finder {
    sorted_by_axis: [Vec<Vec3>; 3],
    tolerance: f32,
    tests: usize,
}

impl Finder {
    /// The points strictly between two ends, in order, each with how far along it is.
    fn points_on(&mut self, from: Vec3, to: Vec3) -> Vec<(f32, Vec3)> {
        let (low, high) = (from.min(to) - self.tolerance, from.max(to) + self.tolerance);
        let slabs = self.sorted_by_axis.iter().enumerate().map(|(axis, sorted)| {
            let start = sorted.partition_point(|at| at[axis] < low[axis]);
            &sorted[start..sorted.partition_point(|at| at[axis] <= high[axis])]
        });
        let candidates = slabs.min_by_key(|slab| slab.len()).unwrap_or_default();
        if self.tests > MAX_TESTS {
            return Vec::new();
        }
        self.tests += candidates.len();
        let along = to - from;
        let margin = self.tolerance / along.length();
        let mut points: Vec<(f32, Vec3)> = (candidates.iter())
            .map(|&at| ((at - from).dot(along) / along.length_squared(), at))
            .filter(|&(t, at)| t > margin && t < 1.0 - margin && at.distance(from + along * t) <= self.tolerance)
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    }
}

/// `sides[i]` holds the new vertices on the way from corner `i` to the next.
fn split(mut corners: [u32; 3], mut sides: [&[u32]; 3], triangles: &mut Vec<[u32; 3]>) {
    let Some(first) = sides.iter().position(|side| !side.is_empty()) else {
        return triangles.push(corners);
    };
    corners.rotate_left(first);
    sides.rotate_left(first);
    let half = sides[0].len() / 2;
    let middle = sides[0][half];
    split([corners[0], middle, corners[2]], [&sides[0][..half], &[], sides[2]], triangles);
    split([middle, corners[1], corners[2]], [&sides[0][half + 1..], sides[1], &[]], triangles);
}
