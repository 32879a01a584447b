//! The scene as a map from above: how high the ground is, what stands on it, and where there is water.
//!
//! It is drawn once, on the CPU, so that the pointer, the mesh of the sea and every back end agree about it.

use std::sync::Arc;

use glam::{IVec2, Mat4, Vec2, Vec3, Vec3Swizzles};
use scumble_geometry::polygon::Pit;
use scumble_geometry::{Bounds, Ray};
use serde::{Deserialize, Serialize};

use crate::{Kind, Node};

/// Anything whose underside is this near the ground, or in the water, counts as standing there, in metres.
const STANDING_GAP: f32 = 0.25;

/// The most texels that drawing a map may test. Past it, the map is drawn with larger ones.
const MOST_TESTS: f64 = 20e6;

/// The square of the world that fields cover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub center: Vec2,
    pub size: f32,
    /// Where a wave of paint starts.
    pub heart: Vec2,
}

impl Area {
    /// With room round everything that stands in a scene, or failing that over its ground.
    pub fn around(nodes: &[Arc<Node>]) -> Self {
        let bounds = |is_wanted: fn(Kind) -> bool| {
            let wanted = nodes.iter().filter(|node| is_wanted(node.kind));
            let bounds = wanted.map(|node| node.bounds.transformed(node.resting())).fold(Bounds::EMPTY, Bounds::union);
            (!bounds.is_empty()).then_some(bounds)
        };
        let found = bounds(Kind::is_solid).or_else(|| bounds(|_| true)).unwrap_or(Bounds::around([Vec3::ZERO]));
        let center = found.center().xz();
        Self { center, size: (1.5 * found.size().xz().max_element()).max(1.0), heart: center }
    }

    pub fn corner(&self) -> Vec2 {
        self.center - self.size / 2.0
    }

    pub fn contains(&self, at: Vec2) -> bool {
        (at - self.center).abs().max_element() < self.size / 2.0
    }
}

/// One texel, laid out as the GPU reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Spot {
    pub ground: f32,
    /// The top of what stands here, or else the ground.
    pub top: f32,
    pub water_depth: f32,
    /// The ground's vertex paint.
    pub paint: f32,
}

impl Spot {
    /// The height of what a pointer would touch.
    pub fn surface(&self) -> f32 {
        self.top + self.water_depth
    }

    /// The height of the water or else the ground, as if nothing stood here.
    pub fn open_surface(&self) -> f32 {
        if self.water_depth > 0.0 { self.surface() } else { self.ground }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeightMap {
    area: Area,
    /// Rows from the least Z.
    #[serde(with = "scumble_geometry::raw")]
    pub spots: Vec<Spot>,
    /// How many texels wide each sample is.
    pub(crate) stride: usize,
}

impl HeightMap {
    /// Texels along a side.
    pub const SIDE: usize = 512;

    pub fn new(nodes: &[Arc<Node>], area: Area) -> Self {
        let of_kind = |is_wanted: fn(Kind) -> bool| nodes.iter().filter(move |node| is_wanted(node.kind));
        let mut spots = vec![Spot { ground: f32::MIN, ..Spot::default() }; Self::SIDE * Self::SIDE];
        let stride = stride_for(of_kind(|kind| !matches!(kind, Kind::Shadow | Kind::Float)), area);
        for node in of_kind(|kind| kind == Kind::Ground) {
            rasterize(node, area, stride, |index, ground, paint| {
                if ground > spots[index].ground {
                    spots[index] = Spot { ground, top: ground, water_depth: 0.0, paint };
                }
            });
        }
        spots.iter_mut().filter(|spot| spot.ground == f32::MIN).for_each(|spot| *spot = Spot::default());
        let mut levels = vec![f32::MIN; spots.len()];
        for node in of_kind(|kind| kind == Kind::Water) {
            rasterize(node, area, stride, |index, height, _| levels[index] = levels[index].max(height));
        }

        // The lowest and highest that one node reaches at each texel.
        let (mut spans, mut touched) = (vec![None::<(f32, f32)>; spots.len()], Vec::new());
        for node in of_kind(Kind::is_solid) {
            rasterize(node, area, stride, |index, height, _| {
                touched.extend(spans[index].is_none().then_some(index));
                let (low, high) = spans[index].unwrap_or((height, height));
                spans[index] = Some((low.min(height), high.max(height)));
            });
            for index in touched.drain(..) {
                let floor = (spots[index].ground + STANDING_GAP).max(levels[index]);
                if let Some((_, high)) = spans[index].take().filter(|(low, _)| *low <= floor) {
                    spots[index].top = spots[index].top.max(high);
                }
            }
        }
        spots.iter_mut().zip(levels).for_each(|(spot, level)| spot.water_depth = (level - spot.top).max(0.0));
        Self { area, spots, stride }.with_samples_spread()
    }

    /// Copies each sample to the texels that it stands for.
    fn with_samples_spread(mut self) -> Self {
        let (side, stride) = (Self::SIDE, self.stride);
        for index in (0..self.spots.len()).filter(|_| stride > 1) {
            self.spots[index] = self.spots[index / side / stride * stride * side + index % side / stride * stride];
        }
        self
    }

    /// A copy with pits dug and polygons added. A polygon stands wherever it is, with no need to touch the ground.
    pub(crate) fn with_polygons(&self, pits: &[Arc<Pit>], polygons: &[Arc<Node>]) -> Self {
        let mut map = self.clone();
        let texel = self.area.size / Self::SIDE as f32;
        let corner = self.area.corner();
        for pit in pits {
            let Bounds { min, max } = pit.bounds();
            let [least, most] = [min, max].map(|at| ((at.xz() - corner) / texel).as_usizevec2());
            for y in least.y..(most.y + 1).min(Self::SIDE) {
                for span in pit.spans_at(corner.y + (y as f32 + 0.5) * texel) {
                    let [from, to] = span.map(|x| (((x - corner.x) / texel).round() as usize).min(Self::SIDE));
                    // A little under the floor, which then counts as standing there.
                    let dug = Spot { ground: pit.floor - 0.1, top: pit.floor - 0.1, ..Spot::default() };
                    map.spots[y * Self::SIDE..][from..to].fill(dug);
                }
            }
        }
        let (solids, waters): (Vec<&Arc<Node>>, _) = polygons.iter().partition(|node| node.kind != Kind::Water);
        map.stride = stride_for(polygons.iter(), self.area).max(self.stride);
        for node in solids.into_iter().chain(waters) {
            rasterize(node, self.area, map.stride, |index, height, _| {
                let spot = &mut map.spots[index];
                let surface = spot.surface().max(height);
                spot.top = if node.kind == Kind::Water { spot.top } else { spot.top.max(height) };
                spot.water_depth = surface - spot.top;
            });
        }
        map.with_samples_spread()
    }

    /// Beyond the area, its edge goes on.
    pub fn at(&self, at: Vec2) -> Spot {
        let texel = ((at - self.area.corner()) / self.area.size * Self::SIDE as f32).as_usizevec2();
        self.spots[texel.y.min(Self::SIDE - 1) * Self::SIDE + texel.x.min(Self::SIDE - 1)]
    }

    /// Where a ray first meets the ground, the water or something that stands in them, within `far` metres.
    pub fn hit(&self, ray: Ray, far: f32) -> Option<Vec3> {
        const STEPS: u16 = 8000;
        let is_under = |distance: &f32| ray.at(*distance).y <= self.at(ray.at(*distance).xz()).surface();
        let stride = far / f32::from(STEPS);
        let mut under = (1..=STEPS).map(|step| f32::from(step) * stride).find(is_under)?;
        for halving in 1..12 {
            under = Some(under - stride / (1 << halving) as f32).filter(is_under).unwrap_or(under);
        }
        Some(ray.at(under))
    }
}

/// Drops the triangles of water that lie wholly under land or under other water, where nobody could see them.
/// Returns the map of `area` as it was before, if it had to be made.
pub fn trim_water(nodes: &mut [Arc<Node>], area: Area) -> Option<HeightMap> {
    /// Leaves room for waves to run up a beach, in metres.
    const COVER: f32 = 0.2;
    if nodes.iter().all(|node| node.kind != Kind::Water) {
        return None;
    }
    let maps = [area, Area::around(nodes)].map(|area| HeightMap::new(nodes, area));
    for water in nodes.iter_mut().filter_map(Arc::get_mut).filter(|node| node.kind == Kind::Water) {
        let world_from_local = water.resting();
        let is_covered = |local: Vec3| {
            let at = world_from_local.transform_point3(local);
            maps.iter().any(|map| {
                // The texels all round must be covered too, because a shore may run anywhere through one.
                let around = [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp(), Vec2::ZERO];
                let mut around = around.into_iter().map(|way| at.xz() + way * map.area.size / HeightMap::SIDE as f32);
                around.all(|near| map.area.contains(near) && map.at(near).surface() > at.y + COVER)
            })
        };
        for mesh in water.meshes.iter_mut().map(|(_, mesh)| Arc::make_mut(mesh)) {
            let mut triangles = std::mem::take(&mut mesh.triangles);
            triangles.retain(|&triangle| {
                let [a, b, c] = mesh.corners(triangle);
                ![a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0].into_iter().all(is_covered)
            });
            mesh.triangles = triangles;
        }
        water.meshes.retain(|(_, mesh)| !mesh.triangles.is_empty());
    }
    maps.into_iter().next()
}

/// Each triangle of a node with X and Z in texels, and the vertex paint at its corners.
fn triangles_on_map(node: &Node, area: Area) -> impl Iterator<Item = ([Vec3; 3], Vec3)> {
    let scale = HeightMap::SIDE as f32 / area.size;
    let corner = area.corner() + 0.5 / scale;
    let map_from_local = Mat4::from_scale(Vec3::new(scale, 1.0, scale))
        * Mat4::from_translation(-Vec3::new(corner.x, 0.0, corner.y))
        * node.resting();
    node.meshes.iter().flat_map(move |(_, mesh)| {
        mesh.triangles.iter().map(move |&triangle| {
            let paints = Vec3::from(triangle.map(|index| 1.0 - mesh.vertices[index as usize].color[3]));
            (mesh.corners(triangle).map(|at| map_from_local.transform_point3(at)), paints)
        })
    })
}

/// The first and last texel of the box round a triangle.
fn texels_around(corners: [Vec3; 3]) -> [IVec2; 2] {
    let [a, b, c] = corners.map(Vec3::xz);
    let low = a.min(b).min(c).ceil().clamp(Vec2::ZERO, Vec2::splat(HeightMap::SIDE as f32));
    [low.as_ivec2(), a.max(b).max(c).floor().clamp(Vec2::NEG_ONE, Vec2::splat(HeightMap::SIDE as f32 - 1.0)).as_ivec2()]
}

fn stride_for<'a>(nodes: impl Iterator<Item = &'a Arc<Node>>, area: Area) -> usize {
    let tests_for = |(corners, _): ([Vec3; 3], Vec3)| {
        let [low, high] = texels_around(corners);
        let size = (high - low + 1).max(IVec2::ZERO).as_vec2();
        let [a, b, c] = corners.map(Vec3::xz);
        // Each row tests its own span and a texel or so on either side.
        f64::from(size.element_product().min((b - a).perp_dot(c - a).abs() / 2.0 + 3.0 * size.y))
    };
    let tests: f64 = nodes.flat_map(|node| triangles_on_map(node, area)).map(tests_for).sum();
    ((tests / MOST_TESTS).sqrt().ceil() as usize).max(1)
}

/// Calls `visit` with the index, height and vertex paint of each sampled texel whose middle a triangle covers.
fn rasterize(node: &Node, area: Area, stride: usize, mut visit: impl FnMut(usize, f32, f32)) {
    /// Closes the cracks that rounding would leave between triangles.
    const TOLERANCE: f32 = 1e-4;
    let sampled = |low: i32, high: i32| ((low as usize).next_multiple_of(stride) as i32..high + 1).step_by(stride);
    for (corners, paints) in triangles_on_map(node, area) {
        let [a, b, c] = corners.map(Vec3::xz);
        let [low, high] = texels_around(corners);
        let twice_area = (b - a).perp_dot(c - a);
        if twice_area == 0.0 || low.x > high.x {
            continue;
        }
        let heights = Vec3::from(corners.map(|at| at.y));
        let weights_at = |x: i32, y: i32| {
            let at = Vec2::new(x as f32, y as f32);
            Vec3::new((b - at).perp_dot(c - at), (c - at).perp_dot(a - at), (a - at).perp_dot(b - at)) / twice_area
        };
        let slopes = Vec3::new(b.y - c.y, c.y - a.y, a.y - b.y) / twice_area;
        for y in sampled(low.y, high.y) {
            // Where each weight passes through 0 along the row, so that a long thin triangle costs only its own texels.
            let crossings = low.x as f32 - (weights_at(low.x, y) + TOLERANCE) / slopes;
            let first = Vec3::select(slopes.cmpgt(Vec3::ZERO), crossings, Vec3::MIN).max_element().floor() as i32;
            let last = Vec3::select(slopes.cmplt(Vec3::ZERO), crossings, Vec3::MAX).min_element().ceil() as i32;
            for x in sampled(first.clamp(low.x, high.x), last.min(high.x)) {
                let weights = weights_at(x, y);
                if weights.cmpge(Vec3::splat(-TOLERANCE)).all() && weights.is_finite() {
                    visit(y as usize * HeightMap::SIDE + x as usize, weights.dot(heights), weights.dot(paints));
                }
            }
        }
    }
}
