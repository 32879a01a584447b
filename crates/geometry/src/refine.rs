//! Splits long edges, so that a vertex hook has vertices to move.
//!
//! How an edge is split depends only on where its ends are, so the triangles on its two sides
//! always agree, even across a seam. Bisection would be shorter, but it turns one thin triangle
//! into n² pieces; ruling rungs across it makes about 2n.

use rustc_hash::FxHashMap;

use crate::{Allowance, Mesh};

/// An edge is left alone up to this many steps long, which spares the diagonals of new quads.
const SLACK: f32 = 1.5;

/// Splits edges into pieces about `step` long, or longer if there would be too many.
/// Meshes that touch must be refined in one call.
pub fn refine(meshes: &mut [Mesh], step: f32) {
    Refinement::plan(meshes, step).run(meshes, Allowance::WHOLE.new_triangles);
}

/// What splitting some meshes would take, measured before any is split.
pub struct Refinement {
    step: f32,
    /// Twice the area of the triangles that are too long, and the sum of their longest edges.
    area: f32,
    length: f32,
}

impl Refinement {
    pub fn plan(meshes: &[Mesh], step: f32) -> Self {
        let (mut area, mut length) = (0.0, 0.0);
        for mesh in meshes {
            for [a, b, c] in mesh.triangles.iter().map(|&triangle| mesh.corners(triangle)) {
                let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
                if longest > SLACK * step {
                    (area, length) = (area + (b - a).cross(c - a).length(), length + longest);
                }
            }
        }
        Self { step, area, length }
    }

    /// At most about how many triangles splitting would add.
    pub fn new_triangles(&self) -> usize {
        (3.0 * (self.area / self.step).max(self.length) / self.step) as usize
    }

    /// Adds no more than about `most` triangles. Returns the longer step that this took, if it took one.
    pub fn run(&self, meshes: &mut [Mesh], most: usize) -> Option<f32> {
        let step = self.step.max((3.0 * self.area / most as f32).sqrt()).max(3.0 * self.length / most as f32);
        for mesh in meshes {
            let pending = std::mem::take(&mut mesh.triangles);
            Refiner { mesh, step, split_edges: FxHashMap::default(), pending }.run();
        }
        (step > self.step).then_some(step)
    }
}

struct Refiner<'a> {
    mesh: &'a mut Mesh,
    step: f32,
    /// The first new vertex on each edge that has been split.
    split_edges: FxHashMap<(u32, u32), u32>,
    pending: Vec<[u32; 3]>,
}

impl Refiner<'_> {
    fn run(&mut self) {
        while let Some(mut triangle) = self.pending.pop() {
            let [a, b, c] = self.mesh.corners(triangle);
            let lengths = [a.distance(b), b.distance(c), c.distance(a)];
            let longest = (0..3).max_by(|&i, &j| lengths[i].total_cmp(&lengths[j])).unwrap_or(0);
            if lengths[longest] > SLACK * self.step {
                triangle.rotate_left(longest);
                self.rule(triangle);
            } else {
                self.mesh.triangles.push(triangle);
            }
        }
    }

    /// Joins the points on the longest edge, `a` to `b`, to those on the way round by `c`.
    fn rule(&mut self, [a, b, c]: [u32; 3]) {
        let near = self.points_between(a, b);
        let far = [self.points_between(a, c), vec![c], self.points_between(c, b)].concat();
        let position = |index: u32| self.mesh.vertices[index as usize].position;
        let progress = |index: &u32| (position(*index) - position(a)).dot(position(b) - position(a));
        let (mut i, mut j) = (0, 0);
        self.pending.push([a, near[0], far[0]]);
        while i + 1 < near.len() || j + 1 < far.len() {
            let next = |points: &[u32], at: usize| points.get(at + 1).map(progress);
            if next(&far, j).is_none_or(|far| next(&near, i).is_some_and(|near| near <= far)) {
                self.pending.push([near[i], near[i + 1], far[j]]);
                i += 1;
            } else {
                self.pending.push([near[i], far[j + 1], far[j]]);
                j += 1;
            }
        }
        self.pending.push([near[i], b, far[j]]);
    }

    fn points_between(&mut self, from: u32, to: u32) -> Vec<u32> {
        let (start, end) = (self.mesh.vertices[from as usize], self.mesh.vertices[to as usize]);
        // Always working from the same end gives the same bits on both sides of a seam.
        if start.place() > end.place() {
            return self.points_between(to, from).into_iter().rev().collect();
        }
        let length = start.position.distance(end.position);
        if length <= SLACK * self.step {
            return Vec::new();
        }
        let pieces = (length / self.step).ceil() as u32;
        let first = *self.split_edges.entry((from, to)).or_insert_with(|| {
            let first = self.mesh.vertices.len() as u32;
            self.mesh.vertices.extend((1..pieces).map(|piece| start.lerp(&end, piece as f32 / pieces as f32)));
            first
        });
        (first..first + pieces - 1).collect()
    }
}
