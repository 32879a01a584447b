//! Decides which tile goes where in a room. It is quick; merging their meshes is the slow part.

use std::sync::Arc;

use glam::{IVec2, Mat4, Quat, Vec2, Vec3, ivec2, vec2, vec3};
use scumble_geometry::{Outline, Shape};

use super::biome::{Choices, choose};
use super::{Biome, GAP, Line, LineKind, Plan, PlanError, RoomRecipe, RoomTile, place_of, random_for};

/// The top of the slab that a room stands on, in metres.
const FLOOR_HEIGHT: f32 = 0.06;
/// Walls are low on this side, the front right. It is not the camera's, which a saved project may have moved.
const CUT_AWAY: Vec2 = vec2(0.42, 0.9);

#[derive(Clone)]
pub struct LaidTile {
    pub tile: Arc<RoomTile>,
    pub room_from_tile: Mat4,
    /// If it folds, the angle about Y from +X to its hinge.
    pub heading: Option<f32>,
}

/// On the plan, the middle of the front edge.
pub fn origin_of(plan: &Plan) -> Vec2 {
    let [least, most] = plan.extent();
    vec2((least.x + most.x) as f32 / 2.0, most.y as f32)
}

/// From the plan's origin to the middles of the leftmost door and the rightmost.
pub fn doors(plan: &Plan) -> Option<[Vec2; 2]> {
    let doubled_middles = || plan.of_kind(LineKind::Door).map(|door| (door.ends[0] + door.ends[1]).to_array());
    let middle = |doubled: [i32; 2]| IVec2::from(doubled).as_vec2() / 2.0 - origin_of(plan);
    Some([doubled_middles().min()?, doubled_middles().max()?].map(middle))
}

/// How far back from the front its doors are.
pub fn door_depths(plan: &Plan) -> [f32; 2] {
    doors(plan).map_or([0.0; 2], |doors| doors.map(|door| -door.y))
}

/// In the order of building.
pub fn lay_out(recipe: &RoomRecipe, biome: &Biome) -> Result<Vec<LaidTile>, PlanError> {
    let ring = recipe.plan.ring()?;
    let [least, most] = recipe.plan.extent();
    let mut layout = Layout { recipe, biome, origin: origin_of(&recipe.plan), placed: Vec::new() };
    layout.slab(&ring);
    let cells = (least.y..most.y).flat_map(|y| (least.x..most.x).map(move |x| ivec2(x, y)));
    let cells: Vec<IVec2> = cells.filter(|cell| holds_cell(&ring, *cell)).collect();
    let heights: Vec<f32> = cells.iter().map(|cell| layout.floor(*cell)).collect();
    layout.path(most);
    layout.walls(&ring);
    cells.into_iter().zip(heights).for_each(|(cell, height)| layout.prop(cell, height));
    Ok(layout.placed)
}

struct Layout<'a> {
    recipe: &'a RoomRecipe,
    biome: &'a Biome,
    /// On the plan.
    origin: Vec2,
    placed: Vec<LaidTile>,
}

impl Layout<'_> {
    fn random(&self, at: Vec2, purpose: u64) -> fastrand::Rng {
        random_for(self.recipe.seed, self.recipe.number, place_of((8.0 * at).round().as_ivec2(), purpose))
    }

    /// `at` is on the plan, with a height. Returns the tile's own height.
    fn put(&mut self, choices: &Choices, at: Vec3, heading: Option<f32>, width: f32) -> f32 {
        let purpose = 1 + u64::from(heading.is_some());
        let Some(tile) = choose(choices, self.random(vec2(at.x, at.z), purpose).f32()) else { return 0.0 };
        let turn = Quat::from_rotation_y(heading.unwrap_or(0.0));
        let place = at - vec3(self.origin.x, 0.0, self.origin.y);
        let room_from_tile = Mat4::from_scale_rotation_translation(vec3(width, 1.0, 1.0), turn, place);
        self.placed.push(LaidTile { tile: tile.clone(), room_from_tile, heading });
        if heading.is_none() { tile.height() } else { 0.0 }
    }

    fn slab(&mut self, ring: &[Line]) {
        let points = ring.iter().map(|line| (line.ends[0].as_vec2() - self.origin).to_array().into()).collect();
        let outline = Outline::Polygon { points, round: 0.0 };
        let slab = Shape::Extrude { outline, holes: Vec::new(), height: FLOOR_HEIGHT, bevel: 0.0 }.build();
        let tile =
            RoomTile { meshes: slab.map(|mesh| (self.biome.base, mesh)).into_iter().collect(), lamps: Vec::new() };
        self.placed.push(LaidTile { tile: Arc::new(tile), room_from_tile: Mat4::IDENTITY, heading: None });
    }

    fn is_in(&self, kind: LineKind, cell: IVec2) -> bool {
        let holds = |[least, most]: [IVec2; 2]| cell.cmpge(least).all() && cell.cmplt(most).all();
        self.recipe.plan.of_kind(kind).map(Line::corners).any(holds)
    }

    /// Returns the height at which things stand there.
    fn floor(&mut self, cell: IVec2) -> f32 {
        let choices = if self.is_in(LineKind::Platform, cell) { &self.biome.platforms } else { &self.biome.floors };
        FLOOR_HEIGHT + self.put(choices, above(cell.as_vec2() + 0.5, FLOOR_HEIGHT), None, 1.0)
    }

    /// Along the gap to the right, from this room's way out to the next one's way in.
    fn path(&mut self, corner: IVec2) {
        let depths = vec2(door_depths(&self.recipe.plan)[1], self.recipe.next_door);
        for depth in (depths.min_element() - 0.75).floor() as i32..(depths.max_element() + 0.75).ceil() as i32 {
            let at = corner.as_vec2() + vec2(GAP / 2.0, -0.5 - depth as f32);
            self.put(&self.biome.paths, above(at, 0.0), None, GAP);
        }
    }

    fn walls(&mut self, ring: &[Line]) {
        let way = |line: &Line| (line.ends[1] - line.ends[0]).as_vec2();
        let is_tall = |line: &Line| way(line).perp().dot(CUT_AWAY) > 0.0;
        for (line, before) in ring.iter().zip(ring.iter().cycle().skip(ring.len() - 1)) {
            let start = line.ends[0].as_vec2();
            let heading = Some(-way(line).to_angle());
            if (is_tall(line) || is_tall(before)) && way(line).perp_dot(way(before)) != 0.0 {
                let post_heading = if is_tall(line) { heading } else { Some(-way(before).to_angle()) };
                self.put(&self.biome.posts, above(start, FLOOR_HEIGHT), post_heading, 1.0);
            }
            let (choices, width) = match (line.kind, is_tall(line)) {
                (LineKind::Door, true) => (&self.biome.doors, 2.0),
                (LineKind::Door, false) => (&self.biome.low_doors, 2.0),
                (_, true) => (&self.biome.walls, 1.0),
                (_, false) => (&self.biome.low_walls, 1.0),
            };
            let count = (way(line).length() / width).round().max(1.0);
            for tile in 0..count as u32 {
                let at = start + way(line) * (tile as f32 + 0.5) / count;
                self.put(choices, above(at, FLOOR_HEIGHT), heading, way(line).length() / (count * width));
            }
        }
    }

    fn prop(&mut self, cell: IVec2, height: f32) {
        if self.is_in(LineKind::Zone, cell) {
            let mut random = self.random(cell.as_vec2(), 3);
            let [x, y, turn] = [(); 3].map(|()| random.f32() - 0.5);
            self.put(&self.biome.props, above(cell.as_vec2() + 0.5 + 0.2 * vec2(x, y), height), Some(turn), 1.0);
        }
    }
}

fn above(at: Vec2, height: f32) -> Vec3 {
    vec3(at.x, height, at.y)
}

/// Whether all of a square metre is inside the walls.
fn holds_cell(ring: &[Line], cell: IVec2) -> bool {
    let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| cell + corner);
    let cuts = |line: &Line| {
        let [least, most] = line.corners();
        let sides = corners.map(|corner| line.side_of(corner));
        let overlaps = least.cmple(cell).all() && most.cmpgt(cell).all();
        overlaps && sides.iter().any(|side| *side < 0) && sides.iter().any(|side| *side > 0)
    };
    let middle = cell.as_vec2() + 0.5;
    let passes_right = |line: &&Line| {
        let [from, to] = line.ends.map(|end| end.as_vec2() - middle);
        from.y * to.y < 0.0 && from.perp_dot(to) * to.y > 0.0
    };
    !ring.iter().any(cuts) && ring.iter().filter(passes_right).count() % 2 == 1
}
