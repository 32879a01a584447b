//! The stretch of time that a scrubber covers.

use crate::Studio;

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
        let (seconds, stops_a_second) = if self.is_continuous() {
            (CONTINUOUS_SECONDS, CONTINUOUS_STOPS_A_SECOND)
        } else {
            (1, self.document().rate)
        };
        let stops = seconds * stops_a_second;
        Timeline { stop: self.clock.frames(stops_a_second).rem_euclid(stops.into()) as u32, stops, stops_a_second }
    }

    /// Pauses at a stop of the present stretch.
    pub fn scrub_to(&mut self, stop: u32) {
        let timeline = self.timeline();
        let first = self.clock.frames(timeline.stops_a_second) - f64::from(timeline.stop);
        self.clock.seconds = (first + f64::from(stop.min(timeline.stops - 1))) / f64::from(timeline.stops_a_second);
        self.clock.is_paused = true;
    }
}
