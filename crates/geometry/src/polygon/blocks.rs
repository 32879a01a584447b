//! Lays rows of raised blocks along a strip. They keep their size, and their number follows the outline.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Blocks, Detail};
use crate::{Mesh, Vertex};

/// A row starts afresh where the outline turns by more than this at one point, in radians.
const SHARP_TURN: f32 = 0.85;

pub struct Strip<'a> {
    /// The points of its first edge and of its last.
    pub rings: [&'a [Vec2]; 2],
    /// The same two edges in the profile, as `[outwards, y]`.
    pub ends: [Vec2; 2],
    pub normals: &'a [Vec2],
}

/// A point on the middle line of a row.
#[derive(Clone, Copy)]
struct Mark {
    along: f32,
    at: Vec2,
    normal: Vec2,
}

/// Lays none if there would be more than are `left`.
pub fn lay(strip: &Strip, blocks: &Blocks, detail: Detail, left: &mut usize) -> Mesh {
    let mut mesh = Mesh::default();
    let length = strip.ends[0].distance(strip.ends[1]);
    let rows = if blocks.rows > 0.0 { (length / blocks.rows).round().max(1.0) } else { 1.0 };
    let widest = runs(strip, if strip.ends[0].x >= strip.ends[1].x { 0.0 } else { 1.0 });
    let count_along = |run: &Vec<Mark>| (length_of(run) / blocks.every).round().max(1.0);
    let wanted = rows * widest.iter().map(count_along).sum::<f32>();
    let Some(still_left) = left.checked_sub(wanted as usize) else { return mesh };
    *left = still_left;
    let reach = [blocks.margin.x - length / rows / 2.0, length / rows / 2.0 - blocks.margin.y];
    for row in (0..rows as u32).filter(|_| reach[0] < reach[1]) {
        let share = (row as f32 + 0.5) / rows;
        let shift = if blocks.stagger && row % 2 == 1 { 0.5 } else { 0.0 };
        let all = runs(strip, share);
        for (index, run) in all.iter().enumerate() {
            // Between corners, blocks keep the columns of the widest row, so that a roof's tiles run straight up it.
            let fitted = if all.len() == 1 { run } else { &widest[index] };
            let count = count_along(fitted);
            let (pitch, start) = (length_of(fitted) / count, (length_of(run) - length_of(fitted)) / 2.0);
            // Bricks stretch to keep their joints, and posts keep their width.
            let gap = blocks.every - blocks.width;
            let half = if gap < blocks.width { pitch - gap } else { blocks.width }.clamp(0.0, pitch) / 2.0;
            for column in 0..=count as u32 {
                let middle = start + (column as f32 + 0.5 - shift) * pitch;
                let span = [(middle - half).max(0.0), (middle + half).min(length_of(run))];
                if span[1] - span[0] > 0.5 * half {
                    let seed = u64::from(row) << 40 | (index as u64) << 24 | u64::from(column);
                    let mut random = fastrand::Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
                    let block = Block { strip, blocks, share, reach, shade: 1.0 - blocks.vary * random.f32() };
                    block.add_to(&mut mesh, &columns(run, span, blocks.barrel), detail);
                }
            }
        }
    }
    mesh
}

fn length_of(run: &[Mark]) -> f32 {
    run.last().map_or(0.0, |mark| mark.along)
}

/// A line round the strip, a share of the way up it, cut at its sharp corners.
fn runs(strip: &Strip, share: f32) -> Vec<Vec<Mark>> {
    let count = strip.normals.len();
    let turns_before =
        |index: usize| strip.normals[(index + count - 1) % count].dot(strip.normals[index]) < SHARP_TURN.cos();
    let first = (0..count).find(|index| turns_before(*index));
    let mut runs: Vec<Vec<Mark>> = Vec::new();
    for index in (0..count + usize::from(first.is_none())).map(|step| (first.unwrap_or(0) + step) % count) {
        let (at, normal) = (strip.rings[0][index].lerp(strip.rings[1][index], share), strip.normals[index]);
        match runs.last_mut().filter(|_| !turns_before(index)) {
            Some(run) => run.push(Mark { along: length_of(run) + run[run.len() - 1].at.distance(at), at, normal }),
            None => runs.push(vec![Mark { along: 0.0, at, normal }]),
        }
    }
    runs
}

/// Where one block's upright edges are, each with the share of its depth that it stands out by.
fn columns(run: &[Mark], [from, to]: [f32; 2], is_barrel: bool) -> Vec<(Mark, f32)> {
    let mark_at = |along: f32| {
        let next = run.partition_point(|mark| mark.along <= along).clamp(1, run.len() - 1);
        let (a, b) = (run[next - 1], run[next]);
        let t = (along - a.along) / (b.along - a.along).max(1e-6);
        Mark { along, at: a.at.lerp(b.at, t), normal: a.normal.lerp(b.normal, t).normalize_or(a.normal) }
    };
    if is_barrel {
        let across = [(0.0, 0.0), (0.28, 1.0), (0.72, 1.0), (1.0, 0.0)];
        return across.map(|(share, depth)| (mark_at(from + (to - from) * share), depth)).to_vec();
    }
    let (first, last) = (mark_at(from), mark_at(to));
    // A wide block bends with the wall behind it.
    let bends = |mark: &&Mark| from < mark.along && mark.along < to && first.normal.dot(last.normal) < 0.97;
    let front = [first].into_iter().chain(run.iter().filter(bends).copied()).chain([last]);
    [(first, 0.0)].into_iter().chain(front.map(|mark| (mark, 1.0))).chain([(last, 0.0)]).collect()
}

struct Block<'a> {
    strip: &'a Strip<'a>,
    blocks: &'a Blocks,
    /// How far up the strip its row is.
    share: f32,
    /// From the middle of the row to its lower and upper edges.
    reach: [f32; 2],
    shade: f32,
}

impl Block<'_> {
    fn add_to(&self, mesh: &mut Mesh, columns: &[(Mark, f32)], detail: Detail) {
        let [from, to] = self.strip.ends;
        let (up, y) = ((to - from).normalize(), from.y + (to.y - from.y) * self.share);
        let corner = |(mark, stands): (Mark, f32), end: usize| {
            let depth = self.blocks.depth * stands * (1.0 - self.blocks.lap * end as f32);
            let side = up * self.reach[end] - up.perp() * depth;
            let at = mark.at + mark.normal * side.x;
            (vec3(at.x, y + side.y, at.y), 1.0 - end as f32)
        };
        for pair in columns.windows(2) {
            let ([a, b], [a_back, b_back]) = ([pair[0], pair[1]], [(pair[0].0, 0.0), (pair[1].0, 0.0)]);
            if detail == Detail::Full || a.0.along != b.0.along {
                self.add_face(mesh, [corner(a, 0), corner(a, 1), corner(b, 1), corner(b, 0)]);
            }
            if detail == Detail::Full && a.0.along != b.0.along {
                self.add_face(mesh, [corner(a_back, 0), corner(a, 0), corner(b, 0), corner(b_back, 0)]);
                self.add_face(mesh, [corner(a, 1), corner(a_back, 1), corner(b_back, 1), corner(b, 1)]);
            }
        }
    }

    /// Each corner is a place and a V.
    fn add_face(&self, mesh: &mut Mesh, corners: [(Vec3, f32); 4]) {
        let [a, b, c, d] = corners.map(|(at, _)| at);
        let Some(normal) = (c - a).cross(d - b).try_normalize() else { return };
        let color = [self.shade, self.shade, self.shade, 1.0];
        let [i, j, k, l] = corners.map(|(at, v)| mesh.push(Vertex { color, ..Vertex::new(at, normal, vec2(0.5, v)) }));
        mesh.triangles.extend((a != b && b != c).then_some([i, j, k]));
        mesh.triangles.extend((c != d && d != a).then_some([i, k, l]));
    }
}
