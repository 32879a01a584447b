//! The tiles near the mascot. Each is built again when what stands on it has changed.

pub mod job;

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use scumble_studio::geometry::{edges, share_along};

use crate::Solids;
use crate::solids::Solid;
use job::{Job, TILE, bounds_of};

// From the way between the mascot and its goal to the middle of a tile, in metres.
const BUILT_WITHIN: f32 = 14.0;
const KEPT_WITHIN: f32 = 40.0;
/// Polygons are flat where the ground is not, so two tiles' edges may differ in height by this much and still join.
const SEAM: f32 = 0.7;

/// What is across an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Beyond {
    Wall,
    Polygon(usize),
    Tile(IVec2),
}

/// Convex, seen from above.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    pub(super) beyond: Vec<Beyond>,
}

/// A tile, and the index of a polygon in it.
pub(super) type Place = ([i32; 2], usize);

struct Tile {
    solids: Vec<Solid>,
    polygons: Vec<Polygon>,
}

pub struct NavMesh {
    tiles: BTreeMap<[i32; 2], Tile>,
    /// With its tile, and what it is made from.
    job: Option<(Job, IVec2, Vec<Solid>)>,
    level: f32,
    revision: u64,
    /// How many tiles have been built, counting each time.
    pub built: usize,
}

impl Polygon {
    pub(super) fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    pub(super) fn nearest_to(&self, point: Vec3) -> Vec3 {
        let at = point.xz();
        let on_edges = || edges(&self.corners).map(|[from, to]| from.lerp(to, share_along(from.xz(), to.xz(), at)));
        let sides = || edges(&self.corners).map(|[from, to]| (to - from).xz().perp_dot(at - from.xz()));
        if sides().all(|side| side <= 0.0) || sides().all(|side| side >= 0.0) {
            let weighted = on_edges().map(|near| Vec2::new(near.y, 1.0) / near.xz().distance(at).max(1e-3));
            let sum: Vec2 = weighted.sum();
            return point.with_y(sum.x / sum.y);
        }
        on_edges().min_by(|a, b| a.xz().distance(at).total_cmp(&b.xz().distance(at))).unwrap_or(point)
    }
}

impl NavMesh {
    /// It covers 40 metres above and below a level.
    pub fn new(level: f32) -> Self {
        Self { tiles: BTreeMap::new(), job: None, level: level.round(), revision: 0, built: 0 }
    }

    pub fn polygons(&self) -> impl Iterator<Item = &Polygon> {
        self.tiles.values().flat_map(|tile| &tile.polygons)
    }

    /// Forgets the tiles that are out of date, and returns whether there were any.
    pub fn refresh(&mut self, solids: &Solids) -> bool {
        if std::mem::replace(&mut self.revision, solids.revision) == solids.revision {
            return false;
        }
        let (before, level) = (self.tiles.len(), self.level);
        self.job.take_if(|(_, tile, made_from)| solids.within(bounds_of(*tile, level)) != *made_from);
        self.tiles.retain(|tile, known| solids.within(bounds_of((*tile).into(), level)) == known.solids);
        self.tiles.len() < before
    }

    /// Works on the tiles round a way, nearest first, for one step and then for as long as there is time.
    /// Returns whether they are all there.
    pub fn build(&mut self, solids: &Solids, way: [Vec3; 2], mut has_time: impl FnMut() -> bool) -> bool {
        self.refresh(solids);
        let [from, to] = way.map(|end| end.xz());
        let away = |tile: IVec2| {
            let middle = (tile.as_vec2() + 0.5) * TILE;
            middle.distance(from.lerp(to, share_along(from, to, middle)))
        };
        self.tiles.retain(|tile, _| away((*tile).into()) < KEPT_WITHIN);
        let tile_at = |place: Vec2| (place / TILE).floor().as_ivec2();
        let [least, most] = [from.min(to) - BUILT_WITHIN, from.max(to) + BUILT_WITHIN].map(tile_at);
        loop {
            let begin = || {
                let all = (least.x..=most.x).flat_map(|x| (least.y..=most.y).map(move |y| IVec2::new(x, y)));
                let near = all.filter(|tile| away(*tile) < BUILT_WITHIN);
                let missing = near.filter(|tile| !self.tiles.contains_key(&tile.to_array()));
                let tile = missing.min_by(|a, b| away(*a).total_cmp(&away(*b)))?;
                let bounds = bounds_of(tile, self.level);
                let on_it = solids.within(bounds);
                Some((Job::new(bounds, on_it.clone()), tile, on_it))
            };
            let Some((job, tile, solids)) = self.job.take().or_else(begin) else { return true };
            // A tile that the library cannot make has nowhere to walk.
            match job.step().unwrap_or(Job::Done(Vec::new())) {
                Job::Done(polygons) => {
                    self.tiles.insert(tile.to_array(), Tile { solids, polygons });
                    self.built += 1;
                }
                job => self.job = Some((job, tile, solids)),
            }
            if !has_time() {
                return false;
            }
        }
    }

    pub(super) fn at(&self, (tile, index): Place) -> &Polygon {
        &self.tiles[&tile].polygons[index]
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        self.tiles.iter().flat_map(|(key, tile)| (0..tile.polygons.len()).map(|index| (*key, index)))
    }

    /// Each polygon that can be walked into from one, with the ends of the edge between them.
    pub(super) fn portals(&self, place @ (tile, _): Place) -> Vec<(Place, [Vec3; 2])> {
        let polygon = self.at(place);
        let mut found = Vec::new();
        for (edge, beyond) in edges(&polygon.corners).zip(&polygon.beyond) {
            match *beyond {
                Beyond::Wall => {}
                Beyond::Polygon(index) => found.push(((tile, index), edge)),
                Beyond::Tile(way) => {
                    let next = (IVec2::from(tile) + way).to_array();
                    for (index, other) in self.tiles.get(&next).iter().flat_map(|it| it.polygons.iter().enumerate()) {
                        let facing = edges(&other.corners).zip(&other.beyond).filter(|it| *it.1 == Beyond::Tile(-way));
                        found.extend(facing.filter_map(|(theirs, _)| Some(((next, index), shared(edge, theirs)?))));
                    }
                }
            }
        }
        found
    }
}

/// The part of an edge that another, which runs the opposite way along the same line, lies beside.
fn shared(ours @ [from, to]: [Vec3; 2], theirs: [Vec3; 2]) -> Option<[Vec3; 2]> {
    let on = |[from, to]: [Vec3; 2], point: Vec3| from.lerp(to, share_along(from.xz(), to.xz(), point.xz()));
    let ends = [on(ours, theirs[1]), on(ours, theirs[0])];
    let is_open = (ends[1] - ends[0]).xz().dot((to - from).xz().normalize_or_zero()) > 0.01;
    (is_open && ends.iter().all(|end| (end.y - on(theirs, *end).y).abs() < SEAM)).then_some(ends)
}
