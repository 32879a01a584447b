//! Runs of frames, each of which depends on its number alone, and GIFs of them.
//!
//! A simulation that carried on through a whole film would depend on where the film began. So it starts again at fixed
//! frames, and a film that begins between two of them leads in from the earlier.

use std::io::Write;
use std::ops::Range;

use glam::UVec2;
use scumble_geometry::Image;
use scumble_scene::Moment;
use scumble_shader::Filling;

use crate::{Error, Exposure, Result, Studio};

#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    pub frames: Range<u32>,
    pub fps: f64,
    /// The time of frame 0.
    pub start: f64,
    /// How many of the first frames fade in from those that would follow the last, which hides the jump in a loop.
    pub blended: u32,
}

impl Film {
    /// Players slow down a GIF that is any faster.
    pub const MAX_GIF_FPS: f64 = 50.0;
    pub const MAX_FPS: f64 = 240.0;
    pub const MAX_FRAMES: usize = 1_000_000;
}

/// How often a film's simulations start again. Each start costs a replay, and a longer gap costs a longer lead-in.
const SECONDS_BETWEEN_STARTS: f64 = 2.0;

/// A film that is being taken.
pub struct Reel {
    film: Film,
    exposure: Exposure,
    /// The latest picture. While only held time passes, the next is often the same.
    last: Option<(Moment, Image)>,
    /// If there is a simulation, the frames from one of its starts to the next.
    run_length: Option<u32>,
    /// Draws what the first frames fade in from, so that the simulation is not disturbed.
    spare: Option<Studio>,
}

impl Reel {
    pub fn notice(&self) -> Option<&str> {
        self.exposure.notice.as_deref()
    }

    /// Every frame to take, in order. Any that come before the film's first are only a lead-in.
    pub fn numbers(&self) -> Range<u32> {
        let Range { start, end } = self.film.frames;
        start - start % self.run_length.unwrap_or(1)..end
    }

    /// Takes each of [`Reel::numbers`] in turn. Gives `None` for a frame of the lead-in.
    pub async fn frame(&mut self, studio: &mut Studio, number: u32) -> Result<Option<Image>> {
        if self.run_length.is_some_and(|length| number.is_multiple_of(length)) {
            studio.session.restart_fields();
        }
        let mut picture = self.unblended(studio, number.into()).await?;
        let Film { frames, blended, .. } = self.film.clone();
        let Some(place) = number.checked_sub(frames.start) else { return Ok(None) };
        if place < blended {
            let after = self.after_the_end(studio, u64::from(frames.end) + u64::from(place)).await?;
            let share = (place + 1) as f32 / (blended + 1) as f32;
            for (own, &later) in picture.pixels.as_flattened_mut().iter_mut().zip(after.bytes()) {
                *own = (f32::from(later) + (f32::from(*own) - f32::from(later)) * share).round() as u8;
            }
        }
        Ok(Some(picture))
    }

    async fn after_the_end(&mut self, studio: &mut Studio, number: u64) -> Result<Image> {
        if self.run_length.is_none() {
            return self.unblended(studio, number).await;
        }
        let mut spare = self.spare.take().unwrap_or_else(|| studio.detached());
        spare.open(studio.session.detached());
        spare.build().await?;
        let picture = self.unblended(&mut spare, number).await;
        self.spare = Some(spare);
        picture
    }

    async fn unblended(&mut self, studio: &mut Studio, number: u64) -> Result<Image> {
        studio.session.clock.seconds = self.film.start + number as f64 / self.film.fps;
        if let Some((_, picture)) =
            self.last.as_ref().filter(|(moment, _)| *moment == studio.moment() && !studio.is_continuous())
        {
            return Ok(picture.clone());
        }
        let picture = self.exposure.finish(studio).await?;
        self.last = (!studio.is_continuous()).then(|| (studio.moment(), picture.clone()));
        Ok(picture)
    }
}

impl Studio {
    /// The frames a second that show everything that is running.
    pub fn natural_fps(&self) -> f64 {
        if self.is_continuous() { 25.0 } else { self.session.document().rate.into() }
    }

    pub async fn load_reel(&mut self, film: Film, size: UVec2) -> Result<Reel> {
        if !(0.01..=Film::MAX_FPS).contains(&film.fps) || !(1..=Film::MAX_FRAMES).contains(&film.frames.len()) {
            let limits = format!("a film has 1 to {} frames, at 0.01 to {} a second", Film::MAX_FRAMES, Film::MAX_FPS);
            return Err(Error::BadValue(limits));
        }
        // A simulation that carries on can feel the pointer.
        self.session.display.hover = None;
        let exposure = self.expose(size).await?;
        let is_simulated =
            self.viewport.renderer.fields().any(|field| matches!(field.filling, Filling::Simulated { .. }));
        let run_length = (SECONDS_BETWEEN_STARTS * film.fps).ceil() as u32;
        Ok(Reel { film, exposure, last: None, run_length: is_simulated.then_some(run_length), spare: None })
    }
}

/// Writes a GIF that loops for ever. Each frame has a palette of its own.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    fps: f64,
}

fn failed(cause: impl ToString) -> Error {
    Error::Encoding(cause.to_string())
}

impl<W: Write> GifWriter<W> {
    pub fn new(to: W, size: UVec2, fps: f64) -> Result<Self> {
        if fps > Film::MAX_GIF_FPS {
            return Err(Error::BadValue(format!("a GIF plays at most {} frames a second", Film::MAX_GIF_FPS)));
        }
        let [width, height] = size.to_array().map(|side| u16::try_from(side).map_err(failed));
        let mut encoder = gif::Encoder::new(to, width?, height?, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, fps })
    }

    pub fn add(&mut self, number: u32, mut picture: Image) -> Result {
        // A GIF counts hundredths of a second. Rounding each frame's start, not its length, lets no error build up.
        let start = |number: f64| (100.0 * number / self.fps).round();
        let delay = (start(f64::from(number) + 1.0) - start(number.into())) as u16;
        // One pixel in this many trains the palette.
        let stride = (picture.pixels.len() / 60_000).clamp(1, 30) as i32;
        let (width, height) = (picture.width as u16, picture.height as u16);
        let frame = gif::Frame::from_rgba_speed(width, height, picture.pixels.as_flattened_mut(), stride);
        self.encoder.write_frame(&gif::Frame { delay, ..frame }).map_err(failed)
    }

    pub fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(failed)
    }
}
