//! The scene's time. It is kept in f64 and wrapped before a shader sees it, because after twelve
//! hours an f32 can no longer tell apart times 3 ms from each other.

use std::ops::RangeInclusive;

/// The frames a second that the held clock can run at.
pub const HELD_RATES: RangeInclusive<u32> = 2..=12;

/// Lets a time typed as 0.6 count as the frame that starts there, though in binary it falls just short.
const NUDGE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    pub seconds: f64,
    pub is_paused: bool,
}

/// A time as shaders get it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Counts up to the rate within each second.
    pub held_frame: u32,
    /// Wraps at [`Moment::WRAP`].
    pub seconds: f32,
}

impl Moment {
    pub const WRAP: f32 = 3600.0;
}

impl Clock {
    pub fn advance(&mut self, seconds: f64) {
        if !self.is_paused {
            self.seconds += seconds;
        }
    }

    /// Pauses at the start of the next held frame.
    pub fn step(&mut self, rate: u32) {
        *self = Self { seconds: (self.frames(rate) + 1.0) / f64::from(rate), is_paused: true };
    }

    pub fn moment(&self, rate: u32) -> Moment {
        Moment {
            held_frame: self.frames(rate).rem_euclid(f64::from(rate)) as u32,
            seconds: self.seconds.rem_euclid(f64::from(Moment::WRAP)) as f32,
        }
    }

    /// The latest tick that has come.
    pub fn tick(&self) -> i64 {
        // Far from the limits of an i64, so that ticks can be added and subtracted freely.
        self.frames(crate::TICK_RATE as u32).clamp(-1e15, 1e15) as i64
    }

    /// How many whole frames have passed at a rate.
    pub fn frames(&self, rate: u32) -> f64 {
        (self.seconds * f64::from(rate) + NUDGE).floor()
    }
}
