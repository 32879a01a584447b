//! The stretch of time that a scrubber covers.

use crate::Studio;
use crate::session::ONE_SHOT_SECONDS;

/// How much continuous time a scrubber shows. Held time needs one second, after which it repeats.
const CONTINUOUS_SECONDS: u32 = 10;
/// Every held rate up to 6, and 10 and 12, starts its frames on one of these stops.
const CONTINUOUS_STOPS_A_SECOND: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeline {
    pub stop: u32,
    pub stops: u32,
    stops_a_second: u32,
}

impl Timeline {
    /// How far along the stretch it is, from 0 to 1.
    pub fn share(&self) -> f64 {
        f64::from(self.stop) / f64::from(self.stops - 1)
    }

    /// From the start of the stretch.
    pub fn seconds(&self) -> f64 {
        f64::from(self.stop) / f64::from(self.stops_a_second)
    }
}

impl Studio {
    pub fn timeline(&self) -> Timeline {
        let (seconds, stops_a_second) = match self.session.one_shot_start() {
            Some(_) => (ONE_SHOT_SECONDS, CONTINUOUS_STOPS_A_SECOND),
            None if self.is_continuous() => (CONTINUOUS_SECONDS, CONTINUOUS_STOPS_A_SECOND),
            None => (1, self.session.document().rate),
        };
        let stops = seconds * stops_a_second;
        let passed = self.session.clock.frames(stops_a_second) - self.first_frame(stops, stops_a_second);
        Timeline { stop: (passed as u32).min(stops - 1), stops, stops_a_second }
    }

    /// Pauses at a stop of the present stretch.
    pub fn scrub_to(&mut self, stop: u32) {
        let Timeline { stops, stops_a_second, .. } = self.timeline();
        let frame = self.first_frame(stops, stops_a_second) + f64::from(stop.min(stops - 1));
        (self.session.clock.seconds, self.session.clock.is_paused) = (frame / f64::from(stops_a_second), true);
    }

    /// Where the stretch begins. It stays with the latest trigger, however long ago that was.
    fn first_frame(&self, stops: u32, stops_a_second: u32) -> f64 {
        let frames = self.session.clock.frames(stops_a_second);
        let from_trigger = self.session.one_shot_start().map(|start| (start * f64::from(stops_a_second)).round());
        from_trigger.unwrap_or(frames - frames.rem_euclid(stops.into()))
    }
}
