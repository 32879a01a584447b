//! Decides which ticks a simulated field must run to reach the present.

use glam::Vec3;
use scumble_scene::Strokes;

use crate::Frame;
use crate::resources::uniforms::DabUniform;

/// However short its replay, a simulation catches up after a slow frame of up to this many ticks.
const CATCH_UP: u32 = 240;

pub struct Simulation {
    /// Group 2, reading the field itself.
    pub from_shown: wgpu::BindGroup,
    /// The last tick that it ran, and the strokes that it had seen by then.
    pub reached: Option<(i64, Strokes)>,
    hovered: Option<Vec3>,
}

/// The ticks from `first` to the frame's.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: i64,
    pub is_from_nothing: bool,
    /// Where the pointer was, and where it is.
    hover: Option<[Vec3; 2]>,
}

impl Simulation {
    pub fn new(from_shown: wgpu::BindGroup) -> Self {
        Self { from_shown, reached: None, hovered: None }
    }

    /// It carries on if it can. If time or the strokes that it has seen have changed behind it, it starts again.
    pub fn plan(&mut self, frame: &Frame, replay: u32) -> Run {
        let strokes = frame.scene.strokes;
        let earliest = frame.tick - i64::from(replay);
        let is_sound = |(tick, seen): &(i64, Strokes)| {
            (0..=i64::from(replay.max(CATCH_UP))).contains(&(frame.tick - tick))
                && strokes.since(seen).is_some_and(|added| added.iter().all(|dab| dab.tick > *tick))
        };
        let reached = self.reached.replace((frame.tick, strokes.clone())).filter(is_sound).map(|(tick, _)| tick);
        let before = std::mem::replace(&mut self.hovered, frame.display.hover);
        // Hovering is not in the document, so a replay must not depend on it.
        let hover = frame.display.hover.filter(|_| reached.is_some()).map(|now| [before.unwrap_or(now), now]);
        Run { first: reached.unwrap_or(earliest) + 1, is_from_nothing: reached.is_none(), hover }
    }
}

impl Run {
    pub fn step(&self, frame: &Frame, tick: i64) -> DabUniform {
        let dab = frame.scene.strokes.dab_at(tick);
        let mut step = DabUniform::at_tick(tick, dab);
        if let (None, Some([from, to])) = (dab, self.hover) {
            let at = |tick: i64| from.lerp(to, (tick - self.first + 1) as f32 / (frame.tick - self.first + 1) as f32);
            (step.previous, step.position, step.flags) = (at(tick - 1), at(tick), DabUniform::IS_OVER);
        }
        step.flags |= if self.is_from_nothing && tick == self.first { DabUniform::IS_FIRST } else { 0 };
        step
    }
}
