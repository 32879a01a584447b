//! Cuts the hole that a sunken polygon needs out of the ground, or out of a terrace.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::footprint::{distance_to_edges, encloses};
use crate::{Bounds, Mesh, Vertex, edges, mend_t_junctions};

/// Anything nearer than this to a cut is on it, in metres.
const TOLERANCE: f32 = 2e-4;

#[derive(Clone, Debug, PartialEq)]
pub struct Pit {
    /// Anticlockwise, as `[x, z]`.
    pub outline: Vec<Vec2>,
    pub floor: f32,
    pub rim: f32,
}

/// A corner of a convex piece of a triangle, and where it is in the world.
type Corner = (Vertex, Vec3);

impl Pit {
    pub fn bounds(&self) -> Bounds {
        let corners = self.outline.iter().flat_map(|at| [self.floor, self.rim].map(|y| Vec3::new(at.x, y, at.y)));
        Bounds::around(corners)
    }

    /// The ranges of X that are inside the pit at some Z.
    pub fn spans_at(&self, z: f32) -> Vec<[f32; 2]> {
        let crossing = edges(&self.outline).filter(|[a, b]| (a.y > z) != (b.y > z));
        let mut places: Vec<f32> = crossing.map(|[a, b]| a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y)).collect();
        places.sort_by(f32::total_cmp);
        places.as_chunks().0.to_vec()
    }

    /// The mesh without what lies over the pit's floor, unless none of it does.
    /// Where it was higher than the rim, a bank goes down to meet that.
    pub fn dig(&self, mesh: &Mesh, world_from_local: Mat4) -> Option<Mesh> {
        let places: Vec<Vec3> = mesh.vertices.iter().map(|it| world_from_local.transform_point3(it.position)).collect();
        let around = |triangle: &[u32; 3]| Bounds::around(triangle.map(|index| places[index as usize]));
        let Bounds { min, max } = self.bounds();
        let shaft = Bounds { min, max: max.with_y(f32::MAX) };
        let (mut pieces, mut kept, mut changed) = (Vec::new(), Vec::new(), Bounds::EMPTY);
        for triangle in &mesh.triangles {
            let corners = || triangle.map(|index| (mesh.vertices[index as usize], places[index as usize])).to_vec();
            if around(triangle).meets(shaft) && self.keep_outside(corners(), &mut pieces) {
                changed = changed.union(around(triangle));
            } else {
                kept.push(*triangle);
            }
        }
        if changed.is_empty() {
            return None;
        }
        // Only the neighbours of what was cut can need mending.
        let (near, far): (Vec<_>, Vec<_>) = kept.into_iter().partition(|triangle| around(triangle).meets(changed));
        let mut dug = [Mesh { vertices: mesh.vertices.clone(), triangles: near }];
        let down = world_from_local.inverse().transform_vector3(Vec3::NEG_Y);
        weld(&mut pieces, mesh.vertices.iter().zip(&places).filter(|(_, at)| Bounds::around([**at]).meets(changed)));
        pieces.iter().filter(|piece| piece.len() > 2).for_each(|piece| self.add_piece(&mut dug[0], piece, down));
        mend_t_junctions(&mut dug, TOLERANCE / 2.0);
        let [mut dug] = dug;
        dug.triangles.extend(far);
        Some(dug)
    }

    /// Splits a convex piece along each edge that runs through it. Returns false, and adds nothing, if it is untouched.
    fn keep_outside(&self, whole: Vec<Corner>, kept: &mut Vec<Vec<Corner>>) -> bool {
        let mut pending = vec![(whole, edges(&self.outline).collect::<Vec<_>>())];
        let mut is_touched = false;
        while let Some((piece, mut cuts)) = pending.pop() {
            cuts.retain(|edge| runs_through(*edge, &piece));
            if !cuts.is_empty() {
                // Starting from the middle edge halves the work each time, and leaves fewer slivers.
                let middle = cuts.remove(cuts.len() / 2);
                pending.extend(split(&piece, middle).map(|half| (half, cuts.clone())));
                is_touched = true;
            } else if encloses(&self.outline, piece.iter().map(|(_, at)| at.xz()).sum::<Vec2>() / piece.len() as f32) {
                is_touched = true;
            } else if is_touched {
                kept.push(piece);
            }
        }
        is_touched
    }

    fn add_piece(&self, mesh: &mut Mesh, piece: &[Corner], down: Vec3) {
        mesh.push_fan(piece.iter().map(|(vertex, _)| *vertex));
        for [(a, from), (b, to)] in edges(piece) {
            let is_above_rim = from.y.max(to.y) > self.rim + 0.01;
            if is_above_rim && distance_to_edges(&self.outline, from.midpoint(to).xz()) < 5.0 * TOLERANCE {
                let Some(normal) = down.cross(b.position - a.position).try_normalize() else { continue };
                let drop = |top: Vertex, by: f32| Vertex { position: top.position + down * by.max(0.0), normal, ..top };
                mesh.push_fan([drop(b, 0.0), drop(a, 0.0), drop(a, from.y - self.rim), drop(b, to.y - self.rim)]);
            }
        }
    }
}

/// Two triangles may cut their shared edge at one place by different sums. This gives both the same bits.
fn weld<'a>(pieces: &mut [Vec<Corner>], originals: impl Iterator<Item = (&'a Vertex, &'a Vec3)>) {
    let mut known = FxHashMap::<i64, Vec<Vec3>>::default();
    let slab_of = |at: Vec3| (at.x / TOLERANCE) as i64;
    originals.for_each(|(vertex, _)| known.entry(slab_of(vertex.position)).or_default().push(vertex.position));
    for piece in pieces {
        for (Vertex { position, .. }, _) in piece.iter_mut() {
            let near = (-1..=1).filter_map(|step| known.get(&(slab_of(*position) + step))).flatten();
            match near.min_by(|a, b| a.distance(*position).total_cmp(&b.distance(*position))) {
                Some(same) if same.distance(*position) < TOLERANCE / 2.0 => *position = *same,
                _ => known.entry(slab_of(*position)).or_default().push(*position),
            }
        }
        piece.dedup_by_key(|(vertex, _)| vertex.position);
        piece.truncate(piece.len() - usize::from(piece[0].0.position == piece[piece.len() - 1].0.position));
    }
}

/// How far a corner is to the left of an edge's line.
fn side_of([from, to]: [Vec2; 2], (_, at): &Corner) -> f32 {
    Some((to - from).normalize_or_zero().perp_dot(at.xz() - from)).filter(|side| side.abs() > TOLERANCE).unwrap_or(0.0)
}

fn runs_through(edge @ [from, to]: [Vec2; 2], piece: &[Corner]) -> bool {
    let sides = || piece.iter().map(|corner| side_of(edge, corner));
    if !(sides().any(|side| side < 0.0) && sides().any(|side| side > 0.0)) {
        return false;
    }
    // The edge's line runs through the piece, so what matters is whether it does so between the edge's ends.
    let along_edge = |at: Vec3| (at.xz() - from).dot(to - from);
    let flat: Vec<Vec2> = piece.iter().zip(sides()).map(|((_, at), side)| Vec2::new(along_edge(*at), side)).collect();
    let crossings = edges(&flat).filter(|[a, b]| a.y * b.y <= 0.0 && a.y != b.y);
    let crossings = crossings.map(|[a, b]| a.x + (b.x - a.x) * a.y / (a.y - b.y));
    crossings.clone().any(|along| along > 0.0) && crossings.into_iter().any(|along| along < from.distance_squared(to))
}

fn split(piece: &[Corner], edge: [Vec2; 2]) -> [Vec<Corner>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for (from, to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
        let side = side_of(edge, from);
        halves[0].extend((side <= 0.0).then_some(*from));
        halves[1].extend((side >= 0.0).then_some(*from));
        if side * side_of(edge, to) < 0.0 {
            // Always working from the same end gives the same bits on both sides of a seam.
            let (a, b) = if from.0.place() < to.0.place() { (from, to) } else { (to, from) };
            let t = side_of(edge, a) / (side_of(edge, a) - side_of(edge, b));
            halves.iter_mut().for_each(|half| half.push((a.0.lerp(&b.0, t), a.1.lerp(b.1, t))));
        }
    }
    halves
}
