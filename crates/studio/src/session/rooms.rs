//! Walks through rooms, edits their plans, and paces their building.

use scumble_scene::{Command, CommandError, Plan, ROOM_NUMBERS, RoomRow, Rooms};

use crate::{Result, Session};

/// How many triangles are merged in one frame at full speed.
pub const ROOM_BUDGET: f64 = 6000.0;

impl Session {
    pub fn rooms(&self) -> Option<&Rooms> {
        self.document().rooms.as_ref()
    }

    /// The number of the room on show.
    pub fn room(&self) -> Option<u32> {
        self.rooms().map(|_| self.view.room)
    }

    pub fn room_row(&self) -> Option<RoomRow> {
        self.view.room_row(self.document())
    }

    fn change_rooms(&mut self, change: impl FnOnce(&mut Rooms)) -> Result {
        let mut rooms = self.rooms().ok_or(CommandError::NoRooms)?.clone();
        change(&mut rooms);
        self.apply(Command::SetRooms(rooms))
    }

    /// Goes on to a later room, or back. Like looking around, it is not a step of history.
    pub fn walk(&mut self, rooms: i32) -> Result {
        let at = self.room().ok_or(CommandError::NoRooms)?.saturating_add_signed(rooms);
        // Only the nearest rooms exist, so a second step has to wait for the first.
        if self.view.motion.is_walking() {
            self.steps_to_come = self.steps_to_come.saturating_add(rooms);
            return Ok(());
        }
        self.go_to_room(at.clamp(*ROOM_NUMBERS.start(), *ROOM_NUMBERS.end()))
    }

    pub fn go_to_room(&mut self, number: u32) -> Result {
        self.room().ok_or(CommandError::NoRooms)?;
        if !ROOM_NUMBERS.contains(&number) {
            return Err(CommandError::BadRooms.into());
        }
        self.finish_stroke();
        self.change(true, |_, view| view.room = number);
        Ok(())
    }

    pub fn reseed_rooms(&mut self, seed: u32) -> Result {
        self.change_rooms(|rooms| rooms.seed = seed)
    }

    /// The plan of the room on show.
    pub fn plan(&self) -> Option<&Plan> {
        self.rooms().map(|rooms| rooms.plan(self.view.room))
    }

    /// Replaces it, in every room that has it. Changes join as one step until [`Session::end_step`].
    pub fn set_plan(&mut self, plan: Plan) -> Result {
        let room = self.view.room;
        self.change_rooms(|rooms| {
            let index = rooms.plan_of(room);
            rooms.plans[index] = plan;
        })
    }

    /// Takes the room on show down, so that it can be watched going up. One that could not go up again stays.
    pub fn rebuild_room(&mut self) {
        if let Some(room) = self.room().filter(|_| self.plan().is_some_and(|plan| plan.ring().is_ok())) {
            self.build(|builder| builder.take_down_room(room));
        }
    }

    /// The number of the room that is being built, and how much of it is done.
    pub fn room_progress(&self) -> Option<(u32, f32)> {
        self.builder.room_progress()
    }

    /// One frame's share. Slow motion goes by the clock, so that it is as slow on any machine.
    pub(crate) fn advance_rooms(&mut self, seconds: f64) {
        if self.steps_to_come != 0 && !self.view.motion.is_walking() {
            let step = self.steps_to_come.signum();
            self.steps_to_come -= step;
            _ = self.walk(step);
        }
        let slowness = f64::from(self.slow_motion);
        let budget = if slowness > 1.0 { ROOM_BUDGET * (60.0 * seconds / slowness).min(1.0) } else { ROOM_BUDGET };
        self.build(|builder| builder.build_rooms(budget, slowness > 1.0));
    }

    pub fn finish_rooms(&mut self) {
        self.build(|builder| builder.build_rooms(f64::INFINITY, false));
    }
}
