//! Trades sharpness for speed while a slow machine cannot keep up, and sharpens the picture when it is still.

use crate::Limits;

/// Shares of the picture's side. Each has about half the pixels of the one before.
const SCALES: [f32; 4] = [1.0, 0.7, 0.5, 0.35];
/// The seconds that a frame may take in a drag that still feels attached to the pointer.
const BUDGET: f64 = 0.05;
/// A mean frame longer than this is well short of 60 a second.
const SMOOTH: f64 = 0.02;
/// How many frames that mean is of. A browser times each only to the nearest display frame.
const FRAMES_JUDGED: u32 = 20;
/// Smoothness alone is worth no smaller a scale than this one of [`SCALES`].
const SOFTEST_FOR_SMOOTHNESS: usize = 2;
/// A little over 60, so that a display which runs slightly fast never has a frame dropped.
const MOST_FRAMES_A_SECOND: f64 = 62.0;
/// Longer than a held frame, so that a scene at its usual rate counts as moving.
const STILL_AFTER: f64 = 0.3;
/// Of paint, in one frame. An hour's painting then comes back over some seconds, and the page stays usable meanwhile.
const DABS_A_FRAME: usize = 512;
/// For how many seconds frames must have time to spare before the scale first rises.
const FIRST_PATIENCE: f64 = 2.0;

/// Chooses the scale of each frame from how the last ones went. Times are seconds on any one clock.
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    /// The scale that the user has asked for, if they have.
    pub fixed: Option<f32>,
    /// The index of the scale that moving needs. It is remembered through a rest.
    level: usize,
    is_moving: bool,
    /// Whether the picture has changed since the frame that is being drawn began.
    is_outrun: bool,
    /// One slow frame may be a compilation, so it takes two running to lower the scale.
    was_slow: bool,
    last_finish: f64,
    /// Since when frames have had time to spare.
    spare_since: Option<f64>,
    /// How often the scale has risen.
    rises: i32,
    /// How many frames have been drawn in a hurry at this scale since they were last judged, and their seconds.
    judged: (u32, f64),
    /// The mean frame before the scale was lowered for smoothness, until the new scale has been judged.
    mean_before: Option<f64>,
    /// Whether lowering it gained nothing, as when the processor or a battery saver holds the rate down.
    is_rate_fixed: bool,
    /// When the next frame may begin.
    next_due: f64,
}

impl Pacer {
    pub fn scale(&self) -> f32 {
        self.fixed.unwrap_or(SCALES[if self.is_moving { self.level } else { 0 }])
    }

    /// Grass is thinned to match the scale. The budget for layers holds unless the user has asked for full quality.
    pub fn limits(&self) -> Limits {
        let density = self.scale().powi(2).max(0.25);
        Limits { density, most_dabs: DABS_A_FRAME, caps_layers: self.fixed != Some(1.0) }
    }

    /// Whether a sharper picture is still to come.
    pub fn owes_a_picture(&self) -> bool {
        self.fixed.is_none() && self.scale() < 1.0
    }

    /// Call on every display frame, before [`Pacer::finish`]: a browser may hold that frame back until the GPU is done.
    /// A lone change outruns nothing, and so is drawn sharp at once.
    pub fn watch(&mut self, now: f64, has_changed: bool, is_drawing: bool) {
        self.is_outrun |= has_changed && is_drawing;
        let is_still = !has_changed && !is_drawing && now - self.last_finish > STILL_AFTER;
        self.is_moving = self.is_outrun || self.is_moving && !is_still;
    }

    /// Whether a frame may begin. A display of 144 Hz asks for more than anyone needs, which flattens a battery.
    pub fn is_due(&self, now: f64) -> bool {
        now >= self.next_due
    }

    /// Call when a frame begins.
    pub fn begin(&mut self, now: f64) {
        let gap = MOST_FRAMES_A_SECOND.recip();
        // Half a gap of credit lets an early display frame follow a late one.
        self.next_due = (self.next_due + gap).max(now + gap / 2.0);
    }

    /// Call when the GPU finishes a frame.
    pub fn finish(&mut self, began: f64, now: f64) {
        let cost = now - began.max(self.last_finish);
        let interval = now - self.last_finish;
        let is_outrun = std::mem::take(&mut self.is_outrun);
        let is_slow = is_outrun && cost > BUDGET;
        self.last_finish = now;
        if self.fixed.is_some() {
            return;
        }
        let has_spare = self.is_moving && 2.0 * cost < BUDGET.max(0.8 * interval.min(STILL_AFTER));
        self.spare_since = has_spare.then(|| self.spare_since.unwrap_or(now));
        // Waiting longer each time stops a borderline machine from flickering between two scales.
        let patience = (FIRST_PATIENCE * 2_f64.powi(self.rises)).min(60.0);
        if std::mem::replace(&mut self.was_slow, is_slow) && is_slow {
            self.go_to((self.level + 1).min(SCALES.len() - 1));
            self.was_slow = false;
        } else if self.level > 0 && self.spare_since.is_some_and(|since| now - since > patience) {
            self.go_to(self.level - 1);
            self.rises += 1;
        } else if is_outrun && !is_slow {
            self.judge(cost);
        }
    }

    /// Lowers the scale if the frames miss 60 a second, and puts it back if that does not help.
    fn judge(&mut self, cost: f64) {
        self.judged = (self.judged.0 + 1, self.judged.1 + cost);
        if self.judged.0 < FRAMES_JUDGED {
            return;
        }
        let mean = std::mem::take(&mut self.judged).1 / f64::from(FRAMES_JUDGED);
        if self.mean_before.take().is_some_and(|before| mean > 0.9 * before) {
            self.is_rate_fixed = true;
            self.go_to(self.level - 1);
        } else if mean > SMOOTH && !self.is_rate_fixed && self.level < SOFTEST_FOR_SMOOTHNESS {
            self.go_to(self.level + 1);
            self.mean_before = Some(mean);
            // At 60 a second nothing shows how much time is spare, so a sharper scale is tried only rarely.
            self.rises = self.rises.max(4);
        }
    }

    fn go_to(&mut self, level: usize) {
        *self = Self { level, spare_since: None, judged: (0, 0.0), mean_before: None, ..*self };
    }
}
