//! Land or water: a grid that is fine in the middle and coarser with distance, raised to a list of levels.

use glam::{Vec2, Vec3, vec2, vec3};
use serde::Deserialize;

use super::cost::points_in;
use super::{Outline, length, tube};
use crate::polygon::encloses;
use crate::{Cost, MAX_TRIANGLES, Mesh, Vertex, ease, share_along};

/// Each cell beyond the middle is this much wider than the last.
const GROWTH: f32 = 1.16;
const MAX_CELLS: usize = 600;
/// A vertex is measured against every point of each outline and path that is near it.
const MAX_POINTS: usize = 4000;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    size: f32,
    /// The width of the square in which every cell is `cell` wide.
    middle: f32,
    cell: f32,
    /// The height where no level reaches.
    #[serde(default)]
    height: f32,
    #[serde(default)]
    levels: Vec<Level>,
    /// Hummocks, as `[height, width]`.
    #[serde(default)]
    rough: Vec2,
    /// How far outlines stray, as `[distance, width]`.
    #[serde(default)]
    wander: Vec2,
    #[serde(default)]
    paths: Vec<Path>,
    /// The heights at which V is 0 and 1, for a gradient.
    shading: Option<Vec2>,
}

/// Flat inside its outline, and reaching the earlier levels `slope` metres outside it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    outline: Outline,
    height: f32,
    slope: f32,
}

/// A smooth line of vertex paint.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Path {
    points: Vec<Vec2>,
    width: f32,
}

/// A terrain with its outlines traced, ready to be measured.
#[derive(Clone, Debug)]
pub struct Relief {
    terrain: Terrain,
    outlines: Vec<Line>,
    paths: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    points: Vec<Vec2>,
    /// The least and greatest corner of the box outside which it changes nothing.
    reach: [Vec2; 2],
}

impl Line {
    fn new(points: Vec<Vec2>, reach: f32) -> Self {
        let least = points.iter().copied().fold(Vec2::MAX, Vec2::min);
        let most = points.iter().copied().fold(Vec2::MIN, Vec2::max);
        Self { points, reach: [least - 1.01 * reach, most + 1.01 * reach] }
    }

    /// From a point to the line, or without end if the point is out of reach.
    fn distance(&self, at: Vec2, is_filled: bool) -> f32 {
        if at.cmplt(self.reach[0]).any() || at.cmpgt(self.reach[1]).any() {
            return f32::INFINITY;
        }
        if is_filled && encloses(&self.points, at) { 0.0 } else { distance_to(&self.points, at) }
    }
}

impl Terrain {
    pub fn relief(&self) -> Result<Relief, String> {
        let (mut outlines, mut paths) = (Vec::new(), Vec::new());
        let too_many = || format!("its outlines and paths are past the limit of {MAX_POINTS} points");
        if points_in(self.levels.iter().map(|level| &level.outline)) > MAX_TRIANGLES as u64 {
            return Err(too_many());
        }
        for level in &self.levels {
            length(level.slope, "slope")?;
            let ring = level.outline.loops(false)?.swap_remove(0);
            outlines.push(Line::new(ring.iter().chain(ring.first()).map(|point| point.at).collect(), level.slope));
        }
        for path in &self.paths {
            super::count(path.points.len(), 2, "points")?;
            length(path.width, "width")?;
            let points: Vec<Vec3> = path.points.iter().map(|point| point.extend(0.0)).collect();
            let curve = tube::smooth_curve(&points).into_iter().map(Vec3::truncate);
            paths.push(Line::new(curve.collect(), path.width));
        }
        if outlines.iter().chain(&paths).map(|line| line.points.len()).sum::<usize>() > MAX_POINTS {
            return Err(too_many());
        }
        Ok(Relief { terrain: self.clone(), outlines, paths })
    }

    pub(super) fn cost(&self) -> Cost {
        let (Ok(relief), Ok(lines)) = (self.relief(), self.lines()) else { return Cost::default() };
        let within = |least: f32, most: f32| {
            let stray = self.wander.x.abs();
            lines.iter().filter(|at| (least - stray..=most + stray).contains(at)).count() as u64
        };
        let vertices = (lines.len() as u64).pow(2);
        let of_line = |Line { points, reach: [least, most] }: &Line| {
            vertices + within(least.x, most.x) * within(least.y, most.y) * points.len() as u64
        };
        let tracing = 100 * points_in(self.levels.iter().map(|level| &level.outline));
        let measurements = tracing + relief.outlines.iter().chain(&relief.paths).map(of_line).sum::<u64>();
        Cost { triangles: 2 * vertices, measurements }
    }

    /// Where the grid's lines lie along either axis.
    fn lines(&self) -> Result<Vec<f32>, String> {
        let edge = length(self.size, "size")? / 2.0;
        let mut step = length(self.cell, "cell")?;
        let middle = length(self.middle, "middle")?;
        let mut at = 0.0;
        let mut half = Vec::new();
        while at < edge {
            if half.len() == MAX_CELLS / 2 {
                return Err(format!("it is past the limit of {MAX_CELLS} cells a side; make `cell` larger"));
            }
            step *= if at < middle / 2.0 { 1.0 } else { GROWTH };
            at = (at + step).min(edge);
            half.push(at);
        }
        Ok(half.iter().rev().map(|at| -at).chain([0.0]).chain(half.iter().copied()).collect())
    }

    pub(super) fn build(&self) -> Result<Mesh, String> {
        let (relief, lines) = (self.relief()?, self.lines()?);
        let side = lines.len();
        let flat = |row: usize, column: usize| vec2(lines[column], lines[row]);
        let heights: Vec<f32> = (0..side * side).map(|at| relief.height_at(flat(at / side, at % side))).collect();
        let point = |row: usize, column: usize| vec3(lines[column], heights[row * side + column], lines[row]);
        Ok(Mesh::grid(side, side, |row, column| {
            let (before, after) = (|index: usize| index.saturating_sub(1), |index: usize| (index + 1).min(side - 1));
            let across = point(row, after(column)) - point(row, before(column));
            let down = point(after(row), column) - point(before(row), column);
            let (position, mut uv) = (point(row, column), flat(row, column) / self.middle + 0.5);
            if let Some(range) = self.shading.filter(|range| range.x != range.y) {
                uv.y = (position.y - range.x) / (range.y - range.x);
            }
            let color = [1.0, 1.0, 1.0, 1.0 - relief.paint_at(flat(row, column))];
            Vertex { color, ..Vertex::new(position, down.cross(across).normalize_or(Vec3::Y), uv) }
        }))
    }
}

impl Relief {
    pub fn height_at(&self, at: Vec2) -> f32 {
        let Terrain { height, levels, rough, wander, .. } = &self.terrain;
        let strayed = at + vec2(bumps(at, *wander, 1), bumps(at, *wander, 2));
        let raise = |height: f32, (level, outline): (&Level, &Line)| {
            level.height + (height - level.height) * ease(outline.distance(strayed, true) / level.slope)
        };
        levels.iter().zip(&self.outlines).fold(*height, raise) + bumps(at, *rough, 3)
    }

    /// 1 along the middle of a path, and 0.5 at its edge.
    fn paint_at(&self, at: Vec2) -> f32 {
        let paths = self.terrain.paths.iter().zip(&self.paths);
        paths.map(|(path, line)| 1.0 - ease(line.distance(at, false) / path.width)).fold(0.0, f32::max)
    }
}

fn distance_to(line: &[Vec2], point: Vec2) -> f32 {
    let offset = |from: Vec2, to: Vec2| point - from - (to - from) * share_along(from, to, point);
    line.windows(2).map(|ends| offset(ends[0], ends[1]).length_squared()).fold(f32::MAX, f32::min).sqrt()
}

/// Two octaves of value noise, about `size.x` high and `size.y` wide.
fn bumps(at: Vec2, size: Vec2, seed: u64) -> f32 {
    let octave = |point: Vec2| {
        let (cell, blend) = (point.floor().as_ivec2(), (point - point.floor()).map(ease));
        let corner = |x: i32, y: i32| {
            let key = u64::from(cell.x.wrapping_add(x) as u32) << 32 | u64::from(cell.y.wrapping_add(y) as u32);
            2.0 * fastrand::Rng::with_seed(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ seed).f32() - 1.0
        };
        let row = |y: i32| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
        row(0) + (row(1) - row(0)) * blend.y
    };
    if size.y > 0.0 { size.x * (0.75 * octave(at / size.y) + 0.25 * octave(2.3 * at.perp() / size.y)) } else { 0.0 }
}
