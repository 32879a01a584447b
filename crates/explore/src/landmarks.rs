//! The shrines, which restore the forest round them, and the hazards, which zap.

use std::sync::Arc;

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use scumble_studio::geometry::Mesh;
use scumble_studio::scene::Brush;

use crate::course::{Course, Shrine};
use crate::figures::meshes_of;
use crate::{Solids, TICK};

// How near the mascot must come, in metres.
const SHRINE_REACH: f32 = 1.9;
const HAZARD_REACH: f32 = 0.75;
const WAVE_TICKS: u32 = 130;

struct Standing {
    at: Vec3,
    /// The ticks since it was last lit.
    lit: Option<u32>,
    is_near: bool,
}

pub struct Landmarks {
    shrines: Vec<(Shrine, Standing)>,
    hazards: Vec<Vec3>,
    ticks: u32,
}

impl Landmarks {
    /// `on_floor` gives a place its height.
    pub fn new(course: &Course, on_floor: impl Fn(Vec2) -> Vec3) -> Self {
        let standing = |shrine: &Shrine| (*shrine, Standing { at: on_floor(shrine.at), lit: None, is_near: false });
        let hazards = course.hazards.iter().map(|at| on_floor(*at)).collect();
        Self { shrines: course.shrines.iter().map(standing).collect(), hazards, ticks: 0 }
    }

    pub fn obstacles(&self) -> Vec<(Arc<Mesh>, Mat4)> {
        let places = self.shrines.iter().map(|(_, standing)| Mat4::from_translation(standing.at));
        places.flat_map(|place| meshes_of("shrine").map(move |(_, mesh)| (mesh.clone(), place))).collect()
    }

    /// Coming back to a shrine lights it again, in case its paint has been undone.
    pub fn tick(&mut self, mascot: Vec3, solids: &Solids) {
        self.ticks += 1;
        for (_, shrine) in &mut self.shrines {
            let is_near = shrine.at.distance(mascot) < SHRINE_REACH * if shrine.is_near { 2.5 } else { 1.0 };
            shrine.lit = if is_near && !shrine.is_near { Some(0) } else { shrine.lit.map(|ticks| ticks + 1) };
            shrine.is_near = is_near;
        }
        // The pool may have been reshaped.
        self.hazards.iter_mut().for_each(|home| *home = solids.settled(*home));
    }

    pub fn end_waves(&mut self) {
        self.shrines.iter_mut().flat_map(|(_, shrine)| &mut shrine.lit).for_each(|ticks| *ticks += WAVE_TICKS);
    }

    /// How many shrines have been lit, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.shrines.iter().filter(|(_, shrine)| shrine.lit.is_some()).count(), self.shrines.len()]
    }

    /// The dab of the newest wave of paint, while it spreads.
    pub fn wave(&self) -> Option<(Vec3, Brush)> {
        let lit = self.shrines.iter().filter_map(|(shrine, standing)| Some((standing.lit?, shrine, standing.at)));
        let (ticks, shrine, at) = lit.min_by_key(|(ticks, ..)| *ticks).filter(|(ticks, ..)| *ticks < WAVE_TICKS)?;
        let spread = ((ticks + 1) as f32 / WAVE_TICKS as f32).powf(1.2);
        let radius = 1.5 + spread * (shrine.radius - 1.5);
        let brush = Brush { radius, hardness: 0.8, strength: 5.0, ..Brush::default() };
        Some((at.lerp(vec3(shrine.restores.x, at.y, shrine.restores.y), spread), brush))
    }

    fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    fn drifted(&self, home: Vec3) -> Vec3 {
        home + 0.5 * vec3((0.5 * self.seconds()).sin(), 0.0, (0.35 * self.seconds()).sin())
    }

    pub fn hazard_touching(&self, mascot: Vec3) -> Option<Vec3> {
        let touches = |at: &Vec3| at.xz().distance(mascot.xz()) < HAZARD_REACH && (mascot.y - at.y).abs() < 0.6;
        self.hazards.iter().map(|home| self.drifted(*home)).find(touches)
    }

    pub fn poses(&self) -> impl Iterator<Item = Mat4> {
        let (seconds, pulse) = (self.seconds(), (3.0 * self.seconds()).sin());
        let shrines = self.shrines.iter().flat_map(move |(_, shrine)| {
            // Its spirit beckons until it is lit, and then leaps and settles.
            let since = shrine.lit.map(|ticks| ticks as f32 * TICK);
            let leap = since.map_or(0.0, |since| 9.0 * since * (-2.5 * since).exp());
            let (size, bob) = since.map_or((1.25 + 0.15 * pulse, 0.2 + 0.12 * pulse), |_| (1.0 + leap, leap - 0.1));
            let (turn, at) = (Quat::from_rotation_y(1.5 * seconds), shrine.at + (2.05 + bob) * Vec3::Y);
            [Mat4::from_translation(shrine.at), Mat4::from_scale_rotation_translation(Vec3::splat(size), turn, at)]
        });
        shrines.chain(self.hazards.iter().map(move |home| {
            let (size, turn) = (crate::springs::stretched(0.1 * pulse), Quat::from_rotation_y(0.5 * seconds.sin()));
            Mat4::from_scale_rotation_translation(size, turn, self.drifted(*home) + 0.05 * pulse * Vec3::Y)
        }))
    }
}
