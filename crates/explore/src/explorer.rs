//! Runs a game by the session's clock, from the keys, a click or a track.

use glam::{Vec2, Vec2Swizzles};
use scumble_studio::scene::{Camera, TICK_RATE};
use scumble_studio::{Error, Session};

use crate::follow::followed;
use crate::mascot::Doing;
use crate::navigation::Pilot;
use crate::{Animation, Game, Input, Track};

/// However long a frame took, no more ticks than this are played in it.
const LONGEST_FRAME: i64 = 120;

pub struct Explorer {
    pub game: Game,
    pub pilot: Pilot,
    pub animation: Animation,
    /// The keys that are down: X is to the right of the picture, and Y towards the eye.
    pub steering: Vec2,
    /// Set to jump once.
    pub jumps: bool,
    pub recording: Option<Track>,
    /// A recording that has had to end, until someone takes it.
    pub recorded: Option<Track>,
    /// The rest of a track that is being played.
    playing: Option<std::vec::IntoIter<Input>>,
    /// The last tick that was played, and how many have been played since the camera began to follow.
    tick: i64,
    age: u32,
    /// The camera's target after the last tick but one, and after the last.
    targets: [glam::Vec3; 2],
    could_redo: bool,
    /// The time that was last shown.
    shown: Option<f64>,
}

impl Explorer {
    pub fn new(session: &mut Session) -> Self {
        let game = Game::new(session);
        let camera = session.view().camera;
        session.show_figures(game.posed_figures(1.0));
        Self {
            pilot: Pilot::new(game.mascot.body.position),
            game,
            animation: Animation::default(),
            steering: Vec2::ZERO,
            jumps: false,
            recording: None,
            recorded: None,
            playing: None,
            tick: session.clock.tick(),
            age: 0,
            targets: [camera.target; 2],
            could_redo: session.can_redo(),
            shown: None,
        }
    }

    /// An explorer that plays a track from now on.
    pub fn playing(session: &mut Session, track: Track) -> Result<Self, Error> {
        if let Some(room) = track.room {
            session.go_to_room(room)?;
            session.settle();
        }
        Ok(Self { playing: Some(track.inputs.into_iter()), ..Self::new(session) })
    }

    /// Goes back to the start.
    pub fn restart(&mut self, session: &mut Session) {
        let recorded = self.recording.take().or(self.recorded.take());
        *self = Self { animation: self.animation, age: self.age, recorded, ..Self::new(session) };
    }

    /// Restarts, and keeps every input from then on, because a track is played from the start.
    pub fn record(&mut self, session: &mut Session) {
        self.restart(session);
        self.recording = Some(Track { room: self.game.room, inputs: Vec::new() });
    }

    /// Carries on from where it was, after [`Session::dismiss_figures`].
    pub fn come_back(&mut self, session: &mut Session) {
        session.show_figures(self.game.posed_figures(1.0));
        (self.tick, self.age, self.steering) = (session.clock.tick(), 0, Vec2::ZERO);
        self.targets = [session.view().camera.target; 2];
    }

    /// Sends the mascot to what is at a point of the picture.
    pub fn click(&mut self, session: &Session, uv: Vec2, aspect: f32) {
        let hit = self.game.solids.hit(session.ray_at(uv, aspect));
        self.pilot.go_to(hit.filter(|goal| Game::margin(session, *goal) > 0.0), &self.game);
    }

    /// Plays the ticks that the clock has passed, and shows the result. Call it after [`Session::advance`].
    pub fn advance(&mut self, session: &mut Session) {
        // Someone has gone to another room without the mascot. A recording ends there, because it could not be played.
        if session.room() != self.game.room {
            self.restart(session);
        }
        // After an undo, one more stroke would be all that the next undo took back.
        if !std::mem::replace(&mut self.could_redo, session.can_redo()) && self.could_redo {
            self.pilot.stop();
            self.game.halt();
        }
        let now = session.clock.tick();
        // Scrubbing and stepping move the clock too, and cannot be taken back here.
        if session.clock.is_paused || now < self.tick {
            self.game.zap.take_if(|_| now < self.tick);
            self.tick = now;
        }
        for tick in (self.tick + 1).max(now + 1 - LONGEST_FRAME)..=now {
            let input = self.next_input(session.view().camera);
            self.game.tick(session, tick, input, &self.animation);
            self.pilot.shift(self.game.shift());
            let before = Camera { target: self.targets[1], ..session.view().camera };
            let camera = followed(before, self.game.focus(), self.age);
            session.look(camera);
            self.targets = [self.targets[1], camera.target];
            self.age = self.age.saturating_add(1);
        }
        self.tick = now;
        self.game.fit_solids(session);
        if self.shown.replace(session.clock.seconds) != self.shown {
            let share = (session.clock.seconds * TICK_RATE - now as f64).clamp(0.0, 1.0) as f32;
            let target = self.targets[0].lerp(self.targets[1], share);
            session.look(Camera { target, ..session.view().camera });
            session.show_figures(self.game.posed_figures(share));
        }
    }

    /// Runs the clock on to a time, a tick at a time, as on a machine that keeps up with everything.
    pub fn play_until(&mut self, session: &mut Session, seconds: f64) {
        session.clock.is_paused = false;
        while session.clock.seconds < seconds {
            let next = ((session.clock.tick() + 1) as f64 / TICK_RATE).min(seconds);
            session.advance(next - session.clock.seconds);
            session.clock.seconds = next;
            self.advance(session);
        }
        self.advance(session);
        session.finish_rooms();
        session.finish_areas();
    }

    fn next_input(&mut self, camera: Camera) -> Input {
        if self.steering != Vec2::ZERO || self.game.states.is_in(Doing::Hurt) {
            self.pilot.stop();
        }
        // Among rooms the keys go along the walls, or holding one would drift away from the doors.
        let yaw = if self.game.room.is_some() { 90.0 * (camera.yaw / 90.0).round() } else { camera.yaw };
        let by_keys = Vec2::from_angle(yaw.to_radians()).rotate(self.steering.yx()).yx().normalize_or_zero();
        let stick = self.pilot.steer(self.game.mascot.body.position).unwrap_or(by_keys);
        let live = Input::new(stick, std::mem::take(&mut self.jumps));
        let input = self.playing.as_mut().map_or(live, |rest| rest.next().unwrap_or_default());
        self.recording.iter_mut().for_each(|track| track.inputs.push(input));
        self.recorded = self.recording.take_if(|track| track.inputs.len() == Track::MAX_TICKS).or(self.recorded.take());
        input
    }
}
