//! The stretch of time that a scrubber covers.

use crate::Studio;

/// How much continuous time a scrubber shows. Held time needs one second, after which it repeats.
const CONTINUOUS_SECONDS: u32 = 10;
/// How much it shows from a trigger on, which is also the length of a loop.
const ONE_SHOT_SECONDS: u32 = 4;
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
        let (first, seconds, stops_a_second) = match self.one_shot_start() {
            Some(start) if self.is_within_one_shot(start) => (start, ONE_SHOT_SECONDS, CONTINUOUS_STOPS_A_SECOND),
            _ if self.is_continuous() => (0.0, CONTINUOUS_SECONDS, CONTINUOUS_STOPS_A_SECOND),
            _ => (0.0, 1, self.document().rate),
        };
        let (stops, first) = (seconds * stops_a_second, (first * f64::from(stops_a_second)).round());
        let stop = (self.clock.frames(stops_a_second) - first).rem_euclid(stops.into()) as u32;
        Timeline { stop, stops, stops_a_second }
    }

    /// Pauses at a stop of the present stretch.
    pub fn scrub_to(&mut self, stop: u32) {
        let timeline = self.timeline();
        let first = self.clock.frames(timeline.stops_a_second) - f64::from(timeline.stop);
        self.clock.seconds = (first + f64::from(stop.min(timeline.stops - 1))) / f64::from(timeline.stops_a_second);
        self.clock.is_paused = true;
    }

    /// When the latest trigger went off, if anything answers to triggers.
    pub fn one_shot_start(&self) -> Option<f64> {
        self.document().triggers.last().filter(|_| self.has_one_shots()).map(|trigger| trigger.start())
    }

    fn is_within_one_shot(&self, start: f64) -> bool {
        (-1e-6..f64::from(ONE_SHOT_SECONDS)).contains(&(self.clock.seconds - start))
    }

    /// Winds the clock back to the latest trigger once its stretch is over. A stroke needs time to go forwards.
    pub(crate) fn loop_one_shot(&mut self) {
        let start = self.one_shot_start().filter(|_| self.loops_one_shots && !self.is_settling());
        if let Some(start) = start.filter(|start| !self.is_within_one_shot(*start)) {
            self.clock.seconds = start;
        }
    }
}
