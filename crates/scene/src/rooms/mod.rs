//! A row of rooms, each built from a floorplan and a biome's tiles. Only the few near the one on show exist.

mod biome;
mod drawing;
mod layout;
mod plan;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

pub use biome::{Biome, RoomTile};
pub(crate) use layout::{LaidTile, lay_out};
pub use plan::{Line, LineKind, MAX_PLAN_LINES, PLAN_SIZE, Plan, PlanError};

pub const ROOM_NUMBERS: RangeInclusive<u32> = 1..=9999;
pub const MAX_PLANS: usize = 64;
/// Between one room and the next, in metres.
const GAP: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Rooms {
    pub seed: u32,
    /// Never empty.
    pub plans: Vec<Plan>,
    /// For each plan that has a mistake, by its index, the last version that had none.
    pub last_good: BTreeMap<usize, Plan>,
}

/// All that a room is built from, apart from the biome.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomRecipe {
    pub number: u32,
    seed: u32,
    pub(crate) plan: Plan,
    /// How far back from the front the next room's way in is.
    next_door: f32,
}

impl Rooms {
    /// Which plan a room has. The seed shuffles the plans anew for each round of them, and none comes twice running.
    pub fn plan_of(&self, number: u32) -> usize {
        let count = self.plans.len();
        let shuffled = |round: usize| {
            let mut order = Vec::from_iter(0..count);
            let mut random = random_for(self.seed, round as u32, 0);
            // Not `shuffle`, whose choices depend on the width of `usize`.
            (1..count).for_each(|last| order.swap(last, random.u32(0..=last as u32) as usize));
            order
        };
        let place = number.saturating_sub(1) as usize;
        let round = if count > 2 { place / count } else { 0 };
        let mut order = shuffled(round);
        if round > 0 && shuffled(round - 1)[count - 1] == order[0] {
            order.swap(0, 1);
        }
        order[place % count]
    }

    pub fn plan(&self, number: u32) -> &Plan {
        &self.plans[self.plan_of(number)]
    }

    /// What decides every room, leaving out the last good plans.
    pub fn design(&self) -> (u32, &[Plan]) {
        (self.seed, &self.plans)
    }

    /// What is wrong with each plan that has a mistake.
    pub fn mistakes(&self) -> impl Iterator<Item = String> {
        self.plans.iter().enumerate().filter_map(|(index, plan)| {
            let outcome = if self.last_good.contains_key(&index) { "rebuilt" } else { "built" };
            Some(format!("the floorplan `{}` is not {outcome}: {}", plan.name, plan.ring().err()?))
        })
    }

    /// These rooms in place of some others, remembering the last good version of each plan that has a mistake.
    pub(crate) fn after(self, before: &Rooms) -> Self {
        let last_good_of = |index: usize| {
            let earlier = before.plans.get(index).filter(|plan| plan.ring().is_ok());
            Some((index, earlier.or(before.last_good.get(&index))?.clone()))
        };
        let broken = (0..self.plans.len()).filter(|index| self.plans[*index].ring().is_err());
        Self { last_good: broken.filter_map(last_good_of).collect(), ..self }
    }

    pub(crate) fn is_usable(&self) -> bool {
        let is_usable = |plan: &Plan| plan.lines.len() <= MAX_PLAN_LINES && plan.lines.iter().all(Line::is_usable);
        (1..=MAX_PLANS).contains(&self.plans.len()) && self.plans.iter().all(is_usable)
    }
}

/// The rooms as they stand round the one on show.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomRow {
    /// A plan with a mistake has given way to its last good version.
    rooms: Rooms,
    /// The number of the room on show.
    pub at: u32,
}

impl RoomRow {
    pub fn new(rooms: &Rooms, at: u32) -> Self {
        let mut rooms = rooms.clone();
        for (index, plan) in std::mem::take(&mut rooms.last_good) {
            rooms.plans[index] = plan;
        }
        Self { rooms, at }
    }

    /// The numbers of the rooms that exist.
    pub fn near(&self) -> RangeInclusive<u32> {
        self.at.saturating_sub(2).max(1)..=self.at + 1
    }

    /// The middle of a room's front edge. That of the room on show is the origin.
    pub fn origin_of(&self, number: u32) -> Vec3 {
        let width = |number: u32| {
            let [least, most] = self.rooms.plan(number).extent();
            (most.x - least.x) as f32
        };
        let between = number.min(self.at)..number.max(self.at);
        let away: f32 = between.map(|left| (width(left) + width(left + 1)) / 2.0 + GAP).sum();
        Vec3::X * if number < self.at { -away } else { away }
    }

    /// The middles of a room's leftmost door, which is its way in, and of its rightmost.
    pub fn doors_of(&self, number: u32) -> Option<[Vec3; 2]> {
        let [way_in, way_out] = layout::doors(self.rooms.plan(number))?;
        Some([way_in, way_out].map(|door| self.origin_of(number) + Vec3::new(door.x, 0.0, door.y)))
    }

    /// The corners of a room's walls, as X and Z.
    pub fn outline_of(&self, number: u32) -> Vec<Vec2> {
        let plan = self.rooms.plan(number);
        let origin = self.origin_of(number).xz();
        let corner = |line: &Line| line.ends[0].as_vec2() - layout::origin_of(plan) + origin;
        plan.ring().unwrap_or_default().iter().map(corner).collect()
    }

    pub(crate) fn recipe(&self, number: u32) -> RoomRecipe {
        let next_door = layout::door_depths(self.rooms.plan(number + 1))[0];
        RoomRecipe { number, seed: self.rooms.seed, plan: self.rooms.plan(number).clone(), next_door }
    }
}

/// The same numbers on every machine, for one purpose at one place.
fn random_for(seed: u32, number: u32, place: u64) -> fastrand::Rng {
    let mixed = fastrand::Rng::with_seed(u64::from(seed) << 32 | u64::from(number)).u64(..);
    fastrand::Rng::with_seed(mixed ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// Tells the places of a plan apart, so that an edit changes the tiles only where it is.
fn place_of(at: IVec2, purpose: u64) -> u64 {
    purpose << 32 | (at.x as u64 & 0xffff) << 16 | at.y as u64 & 0xffff
}
