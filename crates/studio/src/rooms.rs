//! Walks through rooms, edits their plans, and paces their building.

use scumble_scene::{Command, CommandError, Plan, ROOM_NUMBERS, Rooms};

use crate::{Error, Studio};

/// How many triangles are merged in one frame at full speed.
pub const ROOM_BUDGET: f64 = 6000.0;

impl Studio {
    pub fn rooms(&self) -> Option<&Rooms> {
        self.document().rooms.as_ref()
    }

    fn change_rooms(&mut self, change: impl FnOnce(&mut Rooms)) -> Result<(), Error> {
        let mut rooms = self.rooms().ok_or(CommandError::NoRooms)?.clone();
        change(&mut rooms);
        self.apply(Command::SetRooms(rooms))
    }

    /// Goes on to a later room, or back. Like looking around, it is not a step of history.
    pub fn walk(&mut self, rooms: i32) -> Result<(), Error> {
        let at = self.rooms().ok_or(CommandError::NoRooms)?.at.saturating_add_signed(rooms);
        // Only the nearest rooms exist, so a second step has to wait for the first.
        if self.motion.is_walking() {
            self.steps_to_come = self.steps_to_come.saturating_add(rooms);
            return Ok(());
        }
        self.apply(Command::Walk(at.clamp(*ROOM_NUMBERS.start(), *ROOM_NUMBERS.end())))
    }

    pub fn reseed_rooms(&mut self, seed: u32) -> Result<(), Error> {
        self.change_rooms(|rooms| rooms.seed = seed)
    }

    /// The plan of the room on show.
    pub fn plan(&self) -> Option<&Plan> {
        self.rooms().map(|rooms| rooms.plan(rooms.at))
    }

    /// Replaces it, in every room that has it. Changes join as one step until [`Studio::end_step`].
    pub fn set_plan(&mut self, plan: Plan) -> Result<(), Error> {
        self.change_rooms(|rooms| {
            let index = rooms.plan_of(rooms.at);
            rooms.plans[index] = plan;
        })
    }

    /// Takes the room on show down, so that it can be watched going up. One that could not go up again stays.
    pub fn rebuild_room(&mut self) {
        let Some(&Rooms { at, .. }) = self.rooms().filter(|rooms| rooms.plan(rooms.at).ring().is_ok()) else { return };
        self.room_builder = Default::default();
        self.change(|history| history.build_rooms(|document| document.take_down_room(at)));
    }

    /// The number of the room that is being built, and how much of it is done.
    pub fn room_progress(&self) -> Option<(u32, f32)> {
        self.room_builder.progress(self.document())
    }

    /// How many buffers have had to be made for rooms since the scene opened.
    pub fn pooled_buffers(&self) -> usize {
        self.renderer.pooled_buffers()
    }

    /// One frame's share. Slow motion goes by the clock, so that it is as slow on any machine.
    pub(crate) fn advance_rooms(&mut self, seconds: f64) {
        if self.steps_to_come != 0 && !self.motion.is_walking() {
            let step = self.steps_to_come.signum();
            self.steps_to_come -= step;
            _ = self.walk(step);
        }
        let (slowness, builder) = (f64::from(self.slow_motion), &mut self.room_builder);
        let budget = if slowness > 1.0 { ROOM_BUDGET * (60.0 * seconds / slowness).min(1.0) } else { ROOM_BUDGET };
        if self.history.build_rooms(|document| builder.advance(document, budget, slowness > 1.0)) {
            self.touch();
        }
    }

    pub fn finish_rooms(&mut self) {
        if self.history.build_rooms(scumble_scene::Document::finish_rooms) {
            self.touch();
        }
    }
}
