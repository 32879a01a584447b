//! Steers the mascot to a goal, along a path that is found again whenever the mesh under it changes.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::NavMesh;
use super::path::find_path;
use crate::Game;

// In metres.
const FURTHEST_GOAL: f32 = 60.0;
/// A click on a wall or a prop goes to its foot.
const NEAR_ENOUGH: f32 = 1.6;
const AT_A_CORNER: f32 = 0.15;
/// It gives up after this many ticks of getting no nearer.
const PATIENCE: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Idle,
    /// The mesh is still being built.
    Waiting,
    Going,
    Unreachable,
}

pub struct Pilot {
    pub mesh: NavMesh,
    pub progress: Progress,
    /// The corners that are still to come.
    pub path: Vec<Vec3>,
    pub goal: Option<Vec3>,
    /// The nearest that it has been to the next corner, and the ticks since.
    closest: (f32, u32),
}

impl Pilot {
    pub fn new(start: Vec3) -> Self {
        let mesh = NavMesh::new(start.y);
        Self { mesh, progress: Progress::Idle, path: Vec::new(), goal: None, closest: (f32::MAX, 0) }
    }

    /// `None` stands for a goal that cannot be reached, such as the sky.
    pub fn go_to(&mut self, goal: Option<Vec3>, game: &Game) {
        let goal = goal.filter(|goal| goal.distance(game.mascot.body.position) < FURTHEST_GOAL);
        self.end(if goal.is_some() { Progress::Waiting } else { Progress::Unreachable });
        self.goal = goal;
    }

    pub fn stop(&mut self) {
        self.end(Progress::Idle);
    }

    fn end(&mut self, progress: Progress) {
        (self.progress, self.path, self.goal, self.closest) = (progress, Vec::new(), None, (f32::MAX, 0));
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.path.iter_mut().chain(&mut self.goal).for_each(|point| *point += by);
    }

    /// One frame's share of building the mesh, and of finding a path.
    pub fn work(&mut self, game: &Game, has_time: impl FnMut() -> bool) {
        let from = game.mascot.body.position;
        let built = self.mesh.built;
        if self.mesh.refresh(&game.solids) && self.goal.is_some() {
            self.progress = Progress::Waiting;
        }
        let is_whole = self.mesh.build(&game.solids, [from, self.goal.unwrap_or(from)], has_time);
        let has_news = is_whole || self.mesh.built > built;
        let Some(goal) = self.goal.filter(|_| self.progress == Progress::Waiting && has_news) else { return };
        // Until every tile is there, a near miss may only be a tile that is missing.
        match find_path(&self.mesh, from, goal, if is_whole { NEAR_ENOUGH } else { 0.3 }) {
            Some(path) => {
                (self.path, self.progress, self.closest) = (path, Progress::Going, (f32::MAX, 0));
                // The mesh keeps clear of a crate, so the last step is off it.
                let crates = game.solids.touchy.iter().map(|(bounds, ..)| bounds.grown(0.05));
                self.path.extend(crates.filter(|it| goal.clamp(it.min, it.max) == goal).map(|it| it.center()).take(1));
            }
            None if is_whole => self.end(Progress::Unreachable),
            None => {}
        }
    }

    /// The stick for this tick, while there is a path.
    pub(crate) fn steer(&mut self, from: Vec3) -> Option<Vec2> {
        let gap = (*self.path.first()? - from).xz();
        if gap.length() < AT_A_CORNER {
            self.path.remove(0);
            self.closest = (f32::MAX, 0);
            if self.path.is_empty() && self.progress == Progress::Going {
                self.stop();
            }
            return self.steer(from);
        }
        let (closest, ticks) = self.closest;
        self.closest = if gap.length() < closest - 0.02 { (gap.length(), 0) } else { (closest, ticks + 1) };
        if ticks > PATIENCE {
            self.end(Progress::Unreachable);
        }
        // It slows for the goal.
        Some(if self.path.len() == 1 { (gap / 0.5).clamp_length_max(1.0) } else { gap.normalize() })
    }
}
