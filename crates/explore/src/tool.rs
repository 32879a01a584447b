//! The Explore tool: keys steer the mascot, and a click sends it somewhere.

use glam::Vec2;
use scumble_studio::{Error, Key, Pointer, Session, Tool};

use crate::{Explorer, Track};

/// The seconds of a frame that the navigation mesh may take. On a slow machine it has a share, or it would never be done.
const MESH_BUDGET: f64 = 0.002;
const MESH_SHARE: f64 = 0.12;

/// Each letter with its direction in the picture.
const WAYS: [(char, Vec2); 4] = [('w', Vec2::NEG_Y), ('a', Vec2::NEG_X), ('s', Vec2::Y), ('d', Vec2::X)];

pub struct ExploreTool {
    /// It outlasts being put down, so that the mascot waits while another tool is used.
    explorer: Option<Explorer>,
    /// A recording that has ended, until someone takes it.
    recorded: Option<Track>,
    /// For each of the ways.
    keys_down: [bool; 4],
    /// A tap between two frames still counts.
    keys_tapped: [bool; 4],
    now: fn() -> f64,
}

impl ExploreTool {
    /// `now` gives seconds on any one clock.
    pub fn new(now: fn() -> f64) -> Self {
        Self { explorer: None, recorded: None, keys_down: [false; 4], keys_tapped: [false; 4], now }
    }

    /// Brings the mascot on, if it is not on show.
    pub fn explorer(&mut self, session: &mut Session) -> &mut Explorer {
        let explorer = self.explorer.get_or_insert_with(|| Explorer::new(session));
        if session.view().figures.is_none() {
            explorer.come_back(session);
        }
        explorer
    }

    /// The mascot lives by the clock, so whatever the player asks for starts the clock too.
    pub fn play(&mut self, session: &mut Session) -> &mut Explorer {
        session.clock.is_paused = false;
        self.explorer(session)
    }

    pub fn end_recording(&mut self) {
        let ended = self.explorer.as_mut().and_then(|explorer| explorer.recording.take().or(explorer.recorded.take()));
        self.recorded = ended.or(self.recorded.take());
    }

    /// A recording that has ended, once.
    pub fn take_recorded(&mut self) -> Option<Track> {
        self.recorded.take().or_else(|| self.explorer.as_mut()?.recorded.take())
    }
}

fn way_of(key: Key) -> Option<usize> {
    WAYS.iter().position(|&(letter, way)| key == Key::Character(letter) || key == Key::Arrow(way))
}

impl Tool for ExploreTool {
    fn release(&mut self, session: &mut Session, pointer: Pointer, is_click: bool) -> Result<(), Error> {
        if is_click {
            self.play(session).click(session, pointer.uv(), pointer.aspect());
        }
        Ok(())
    }

    fn key_down(&mut self, session: &mut Session, key: Key) -> Result<bool, Error> {
        match (key, way_of(key)) {
            (_, Some(way)) => {
                if !std::mem::replace(&mut self.keys_down[way], true) {
                    self.play(session);
                }
                self.keys_tapped[way] = true;
            }
            (Key::Space | Key::Enter, _) => self.play(session).jumps = true,
            (Key::Character(letter @ ('q' | 'e')), _) => {
                self.play(session);
                session.look(session.view().camera.orbited(Vec2::X * if letter == 'q' { -0.05 } else { 0.05 }));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn key_up(&mut self, key: Option<Key>) {
        match key {
            Some(key) => way_of(key).into_iter().for_each(|way| self.keys_down[way] = false),
            None => [self.keys_down, self.keys_tapped] = [[false; 4]; 2],
        }
    }

    fn tick(&mut self, session: &mut Session, seconds: f64) {
        let tapped = std::mem::take(&mut self.keys_tapped);
        let steering = (0..4).filter(|way| self.keys_down[*way] || tapped[*way]).map(|way| WAYS[way].1).sum();
        let now = self.now;
        let explorer = self.explorer(session);
        explorer.steering = steering;
        explorer.advance(session);
        let deadline = now() + MESH_BUDGET.max(MESH_SHARE * seconds);
        explorer.pilot.work(&explorer.game, || now() < deadline);
    }

    fn put_down(&mut self, session: &mut Session) {
        self.end_recording();
        self.key_up(None);
        session.dismiss_figures();
    }

    fn start_over(&mut self, _: &Session) {
        self.end_recording();
        self.explorer = None;
    }
}
