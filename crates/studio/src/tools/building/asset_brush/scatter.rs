//! Works out where one batch lands. Assets, places and turns each have a random stream, so each can be rerolled alone.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{EulerRot, Quat, Vec2, Vec3};
use scumble_geometry::Ray;
use scumble_scene::{Placing, Set};

use crate::Ghost;
use crate::tools::building::{BrushSettings, Hit, Nudge, Slot, Spacing, Surfaces};

/// For each asset, as in Bridson's Poisson disc sampling.
const TRIES: u8 = 30;
/// How far the surface may lie from the brush's disc, as a share of its radius.
const DEPTH_OF_DISC: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Crowded,
    Slope,
    OffSurface,
}

/// How a batch or a stroke went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub placed: usize,
    /// For each [`Failure`].
    pub failed: [usize; 3],
}

impl Report {
    pub(super) fn add(&mut self, other: Report) {
        self.placed += other.placed;
        self.failed = std::array::from_fn(|cause| self.failed[cause] + other.failed[cause]);
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} of {}", self.placed, self.placed + self.failed.iter().sum::<usize>())?;
        let causes = self.failed.iter().zip(["had no room", "were outside the slope filter", "missed the surface"]);
        let mut causes = causes.filter(|(count, _)| **count > 0).zip([": ", ", ", ", "]);
        causes.try_for_each(|((count, cause), before)| {
            write!(out, "{before}{count} {}", if *count == 1 { cause.replace("were", "was") } else { cause.to_owned() })
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub asset_seed: u64,
    pub place_seed: u64,
    pub turn_seed: u64,
    /// Where it starts in the palette, when that is taken in order.
    pub first: usize,
    /// Once it is frozen, the one try that each asset gets.
    pub tries: Option<Vec<u8>>,
}

pub struct Scatter<'a> {
    pub batch: &'a Batch,
    pub settings: &'a BrushSettings,
    pub nudge: Nudge,
    pub palette: &'a [Slot],
    pub surfaces: &'a Surfaces,
    pub set: &'a Set,
    pub middle: Hit,
}

#[derive(Default)]
pub struct Landed {
    pub copies: Vec<Ghost>,
    pub report: Report,
    /// The try that each asset took.
    pub tries: Vec<u8>,
}

/// The room that a copy takes: its pivot and its radius.
type Ball = (Vec3, f32);

struct Member<'a> {
    index: usize,
    slot: &'a Slot,
    turn: Quat,
    scale: f32,
}

fn stream(seed: u64, index: usize, attempt: u8) -> Rng {
    let place = (index as u64) << 8 | u64::from(attempt);
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Scatter<'_> {
    pub fn land(&self) -> Landed {
        let mut members: Vec<Member> = (0..self.settings.count).filter_map(|index| self.member(index)).collect();
        // The large go first, or the small would leave them no room.
        let radius = |member: &Member| member.slot.asset.radius * member.scale;
        members.sort_by(|a, b| radius(b).total_cmp(&radius(a)));
        let mut taken = self.neighbours(members.first().map_or(0.0, radius));
        let headroom = self.headroom();
        let mut copies = vec![None; members.len()];
        let mut report = Report::default();
        let mut tries = vec![0; members.len()];
        for member in &members {
            let frozen = self.batch.tries.as_ref().and_then(|tries| tries.get(member.index));
            let mut causes = [0; 3];
            let found = frozen.map_or(0..TRIES, |only| *only..only + 1).find_map(|attempt| {
                let placing = self.try_place(member, attempt, headroom, &taken);
                Some((attempt, placing.map_err(|cause| causes[cause as usize] += 1).ok()?))
            });
            let Some((attempt, placing)) = found else {
                // Whatever stopped the try that got furthest is what there is to change.
                report.failed[causes.iter().position(|count| *count > 0).unwrap_or(0)] += 1;
                continue;
            };
            if self.settings.spacing != Spacing::None {
                taken.push((placing.position(), member.slot.asset.radius * placing.scale()));
            }
            (report.placed, tries[member.index]) = (report.placed + 1, attempt);
            copies[member.index] = Some(Ghost { asset: member.slot.asset.clone(), placing });
        }
        Landed { copies: copies.into_iter().flatten().collect(), report, tries }
    }

    fn radius(&self) -> f32 {
        self.settings.radius * self.nudge.scale
    }

    fn member(&self, index: usize) -> Option<Member<'_>> {
        let at_random = stream(self.batch.asset_seed, index, 0).u32(..) as usize;
        let choice = if self.settings.is_in_order { self.batch.first + index } else { at_random };
        let slot = &self.palette[choice.checked_rem(self.palette.len())?];
        let mut random = stream(self.batch.turn_seed, index, 0);
        let habit = slot.habit;
        let Nudge { yaw, pitch, roll, scale } = self.nudge;
        let [yaw, pitch, roll] = [(habit.yaw, yaw), (habit.pitch, pitch), (habit.roll, roll)]
            .map(|(most, nudge)| (most * (2.0 * random.f32() - 1.0) + nudge).to_radians());
        let scale = scale * (habit.scale[0] + (habit.scale[1] - habit.scale[0]) * random.f32());
        Some(Member { index, slot, turn: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), scale })
    }

    /// Each earlier copy that could touch this batch.
    fn neighbours(&self, own_radius: f32) -> Vec<Ball> {
        if self.settings.spacing != Spacing::All {
            return Vec::new();
        }
        let radius_of = |name: &str| self.set.asset(name).map_or(0.0, |asset| asset.radius);
        let widest = self.set.placed.counts().map(|(name, _)| radius_of(name)).fold(0.0, f32::max);
        let most_lift = self.palette.iter().map(|slot| slot.asset.reach * slot.habit.scale[0].max(slot.habit.scale[1]));
        let most_lift = 2.0 * self.nudge.scale * most_lift.fold(0.0, f32::max);
        let reach = (1.0 + DEPTH_OF_DISC) * self.radius() + most_lift + own_radius + self.settings.gap;
        let near = self.set.placed.near(self.middle.position, move |scale| reach + widest * scale);
        near.map(|other| (other.position(), radius_of(&other.asset) * other.scale())).collect()
    }

    /// How far over the disc its rays start. Under an overhang, that must be below the roof.
    fn headroom(&self) -> f32 {
        let Hit { position, normal } = self.middle;
        let roof = self.surfaces.hit(Ray { origin: position + 0.05 * normal, direction: normal });
        roof.map_or(f32::MAX, |(distance, _)| 0.9 * distance).min(DEPTH_OF_DISC * self.radius())
    }

    fn try_place(&self, member: &Member, attempt: u8, headroom: f32, taken: &[Ball]) -> Result<Placing, Failure> {
        let settings = self.settings;
        let mut random = stream(self.batch.place_seed, member.index, attempt);
        // Even by area, and not by distance, which would crowd the middle.
        let [inner, outer] = settings.band.map(|share| share * share);
        let distance = self.radius() * (inner + (outer - inner) * random.f32()).sqrt();
        let offset = distance * Vec2::from_angle(TAU * random.f32() + self.nudge.yaw.to_radians());
        let [tangent, bitangent] = self.middle.tangents();
        let Hit { position, normal } = self.middle;
        let origin = position + tangent * offset.x + bitangent * offset.y + normal * headroom;
        let is_near_disc = |(distance, _): &(f32, Hit)| *distance <= headroom + DEPTH_OF_DISC * self.radius();
        let (_, hit) =
            self.surfaces.hit(Ray { origin, direction: -normal }).filter(is_near_disc).ok_or(Failure::OffSurface)?;
        let Slot { asset, habit, .. } = member.slot;
        let [gentlest, steepest] = settings.slope;
        if hit.slope() < gentlest || hit.slope() > steepest.min(habit.steepest) {
            return Err(Failure::Slope);
        }

        let up = if habit.is_upright { Vec3::Y } else { hit.normal };
        let rotation = Quat::from_rotation_arc(Vec3::Y, up) * member.turn;
        let turned = Placing::new(asset.name.clone(), hit.position, rotation, member.scale);
        let [lowest, highest] = member.slot.extent_along(turned.rotation().inverse() * up);
        let lift = if settings.corrects_pivot { -lowest - habit.sink * (highest - lowest) } else { 0.0 };
        let placing = turned.moved_to(hit.position + up * lift * turned.scale());
        let room = asset.radius * placing.scale() + settings.gap;
        let has_room = taken.iter().all(|(at, radius)| at.distance(placing.position()) >= room + radius);
        has_room.then_some(placing).ok_or(Failure::Crowded)
    }
}
