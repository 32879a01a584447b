//! Measures what a picture costs, on a copy of the studio.

use glam::UVec2;
use scumble_render::{Capture, GpuError, Tally};
use scumble_scene::{Command, TICK_RATE};

use crate::{Limits, Result, Studio};

/// Waiting for the GPU takes milliseconds of its own, so quick frames are timed in batches of about this many seconds.
const BATCH_SECONDS: f64 = 0.12;
const LONGEST_BATCH: u32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// Of one frame, with its passes named for people.
    pub tally: Tally,
    pub texture_bytes: u64,
    /// Seconds from asking for a frame to having it. That includes the CPU's work, so it is not GPU time.
    pub frame_time: f64,
    /// The title of each technique measured so far, and the frame time that switching it off saves.
    pub costs: Vec<(String, f64)>,
}

/// A measurement under way.
pub struct Profiler<Clock> {
    studio: Studio,
    capture: Capture,
    now: Clock,
    /// The ids and titles still to be measured, last first.
    waiting: Vec<(String, String)>,
    pub profile: Profile,
}

impl<Clock: Fn() -> f64> Profiler<Clock> {
    /// Measures the whole frame. `studio` should be a [`Studio::detached`] one, and `now` gives seconds.
    pub async fn start(mut studio: Studio, size: UVec2, now: Clock) -> Result<Self> {
        let capture = Capture::new(studio.gpu(), size)?;
        let rows = studio.rows().into_iter().filter(|row| row.is_enabled);
        let waiting: Vec<_> = rows.map(|row| (row.id, row.title)).rev().collect();
        let frame_time = time_frame(&mut studio, &capture, &now).await?;
        if studio.is_continuous() {
            // The frame to count is one that starts a held frame, because only that runs every pass.
            studio.session.clock.step(studio.session.document().rate);
            studio.session.clock.seconds -= 0.5 / TICK_RATE;
            studio.draw(&capture.view, Limits::NONE);
        }
        studio.viewport.renderer.start_tally();
        draw_next(&mut studio, &capture);
        let mut tally = studio.viewport.renderer.finish_tally().await?;
        tally.passes = named_for_people(tally.passes, &waiting);
        let texture_bytes = studio.gpu().texture_bytes_created();
        let profile = Profile { tally, texture_bytes, frame_time, costs: Vec::new() };
        Ok(Self { studio, capture, now, waiting, profile })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = self.profile.costs.len() + 1;
        done as f64 / (done + self.waiting.len()) as f64
    }

    /// Measures one more technique, and says whether there was one.
    pub async fn step(&mut self) -> Result<bool> {
        let Some((id, title)) = self.waiting.pop() else { return Ok(false) };
        self.studio.session.apply(Command::Enable { id: id.clone(), is_enabled: false })?;
        let without = time_frame(&mut self.studio, &self.capture, &self.now).await?;
        self.studio.session.apply(Command::Enable { id, is_enabled: true })?;
        self.profile.costs.push((title, self.profile.frame_time - without));
        Ok(true)
    }
}

/// Time moves on as it would in play, so that simulations step and shadows are cast again.
fn draw_next(studio: &mut Studio, capture: &Capture) {
    match studio.is_continuous() {
        true => studio.session.clock.seconds += TICK_RATE.recip(),
        false => studio.session.clock.step(studio.session.document().rate),
    }
    // At one held frame a second, time alone would change nothing.
    studio.viewport.renderer.forget_objects();
    studio.draw(&capture.view, Limits::NONE);
}

/// The median of three batches, after one frame in which drivers finish compiling and one that sizes the batch.
async fn time_frame(studio: &mut Studio, capture: &Capture, now: &impl Fn() -> f64) -> Result<f64, GpuError> {
    studio.build().await?;
    let mut time_batch = async |count: u32| {
        let began = now();
        (0..count).for_each(|_| draw_next(studio, capture));
        capture.wait().await.map(|()| (now() - began) / f64::from(count))
    };
    time_batch(1).await?;
    let count = ((BATCH_SECONDS / time_batch(1).await?) as u32).clamp(1, LONGEST_BATCH);
    let mut times = [time_batch(count).await?, time_batch(count).await?, time_batch(count).await?];
    times.sort_by(f64::total_cmp);
    Ok(times[1])
}

/// A technique's own pass takes its title, and the engine's helpers join the pass that they help.
fn named_for_people(passes: Vec<(String, f64)>, titles: &[(String, String)]) -> Vec<(String, f64)> {
    let mut named: Vec<(String, f64)> = Vec::new();
    for (label, seconds) in passes {
        let name = match (titles.iter().find(|(id, _)| *id == label), label.strip_prefix("engine_")) {
            (Some((_, title)), _) => title.clone(),
            (_, Some(helper)) if helper.starts_with("blur") => "Contact map".to_owned(),
            (_, Some(helper)) if helper.starts_with("display") => "Display".to_owned(),
            (_, Some(_)) => "Fields".to_owned(),
            (_, None) => scumble_shader::label_for(&label),
        };
        match named.iter_mut().find(|(earlier, _)| *earlier == name) {
            Some((_, sum)) => *sum += seconds,
            None => named.push((name, seconds)),
        }
    }
    named
}
