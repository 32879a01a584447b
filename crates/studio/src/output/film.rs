//! Runs of frames, each of which depends on its number alone, and GIFs of them.

use std::io::Write;
use std::ops::Range;

use glam::UVec2;
use scumble_geometry::Image;
use scumble_scene::Moment;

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

/// A film that is being taken.
pub struct Reel {
    film: Film,
    exposure: Exposure,
    /// The latest picture. While only held time passes, the next is often the same.
    last: Option<(Moment, Image)>,
}

impl Reel {
    pub fn notice(&self) -> Option<&str> {
        self.exposure.notice.as_deref()
    }

    pub async fn frame(&mut self, studio: &mut Studio, number: u32) -> Result<Image> {
        let mut picture = self.unblended(studio, number.into()).await?;
        let Film { frames, blended, .. } = self.film.clone();
        let place = number - frames.start;
        if place < blended {
            let after = self.unblended(studio, u64::from(frames.end) + u64::from(place)).await?;
            let share = (place + 1) as f32 / (blended + 1) as f32;
            for (own, &later) in picture.pixels.as_flattened_mut().iter_mut().zip(after.bytes()) {
                *own = (f32::from(later) + (f32::from(*own) - f32::from(later)) * share).round() as u8;
            }
        }
        Ok(picture)
    }

    async fn unblended(&mut self, studio: &mut Studio, number: u64) -> Result<Image> {
        studio.session.clock.seconds = self.film.start + number as f64 / self.film.fps;
        if let Some((_, picture)) =
            self.last.as_ref().filter(|(moment, _)| *moment == studio.moment() && !studio.is_continuous())
        {
            return Ok(picture.clone());
        }
        // A simulation that carried on from the last frame would depend on where the run began.
        studio.session.restart_fields();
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
        Ok(Reel { film, exposure: self.expose(size).await?, last: None })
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
