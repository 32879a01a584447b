//! Turns presses and drags on a plan view into changes to the plan. Places are metres on its grid.

use glam::{IVec2, Vec2};
use scumble_scene::{Line, LineKind, PLAN_SIZE, Plan};

use crate::{Result, Session};

/// A press this near a corner takes hold of it, in metres.
const GRIP: f32 = 0.42;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlanTool {
    #[default]
    Move,
    Draw(LineKind),
    Erase,
}

/// A drag that is under way. Each move starts again from the plan as it was, so passing over a corner merges nothing.
#[derive(Clone)]
pub struct Drafting {
    tool: PlanTool,
    from: Vec2,
    before: Plan,
    has_changed: bool,
}

impl Drafting {
    pub fn press(session: &mut Session, tool: PlanTool, at: Vec2) -> Result<Self> {
        session.end_step();
        let before = session.plan().ok_or(scumble_scene::CommandError::NoRooms)?.clone();
        let mut drafting = Self { tool, from: at, before, has_changed: false };
        drafting.drag(session, at)?;
        Ok(drafting)
    }

    pub fn drag(&mut self, session: &mut Session, to: Vec2) -> Result {
        let mut plan = self.before.clone();
        let start = snapped(self.from);
        let drawn = |kind| Line { kind, ends: [start, snapped(to)] };
        match (self.tool, plan.line_at(self.from)) {
            (PlanTool::Move, _) if self.from.distance(start.as_vec2()) < GRIP && plan.has_corner(start) => {
                plan.move_point(start, snapped(to))
            }
            (PlanTool::Move, Some(line)) => plan.move_line(line, (to - self.from).round().as_ivec2()),
            (PlanTool::Erase, Some(line)) => plan.erase(line),
            (PlanTool::Draw(kind), _) if drawn(kind).is_usable() => plan.draw(drawn(kind)),
            _ => {}
        }
        if session.plan() != Some(&plan) {
            session.set_plan(plan)?;
            self.has_changed = true;
        }
        Ok(())
    }

    /// The whole drag is one step of history.
    pub fn release(self, session: &mut Session) {
        session.end_step();
    }

    pub fn cancel(self, session: &mut Session) {
        if self.has_changed {
            session.undo();
        }
    }
}

fn snapped(at: Vec2) -> IVec2 {
    at.round().as_ivec2().clamp(IVec2::ZERO, PLAN_SIZE)
}
