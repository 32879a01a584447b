//! `scumble render --track`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use scumble_explore::{Explorer, Track};
use scumble_studio::{Studio, ToolKind};

use crate::files;

/// Every tick up to a picture is played, so one cannot be long after the track.
const LONGEST_WAIT_SECONDS: f64 = 600.0;

pub fn read_track(path: &Path) -> Result<Track> {
    Track::parse(&files::read_text(path)?).with_context(|| format!("cannot play {}", path.display()))
}

pub struct Replay {
    explorer: Explorer,
    start: f64,
    pub end: f64,
}

impl Replay {
    pub fn begin(studio: &mut Studio, track: Track) -> Result<Self> {
        let is_walkable = studio.session.tools().contains(&ToolKind::Explore);
        ensure!(is_walkable, "a track needs a scene with a terrain or rooms to walk in");
        let start = studio.session.document().time;
        ensure!(start.abs() < 1e9, "the project's time is too far from 0 for a track to start at");
        studio.session.clock.seconds = start;
        let end = start + track.seconds();
        let mut explorer = Explorer::playing(&mut studio.session, track)?;
        explorer.advance(&mut studio.session);
        Ok(Self { explorer, start, end })
    }

    /// Each time must be later than the last.
    pub fn reach(&mut self, studio: &mut Studio, seconds: f64) -> Result<()> {
        let (start, last) = (self.start, self.end + LONGEST_WAIT_SECONDS);
        let is_within = (start..=last).contains(&seconds);
        ensure!(is_within, "this track can be shown from {start} to {last:.0} s, not at {seconds}");
        self.explorer.play_until(&mut studio.session, seconds);
        Ok(())
    }
}
