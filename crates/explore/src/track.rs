//! The input of each tick, and tracks of it as text.

use std::fmt;

use glam::{I8Vec2, Vec2};
use scumble_studio::scene::{ROOM_NUMBERS, TICK_RATE};

const HEADING: &str = "scumble track";
const VERSION: &str = "1";

/// A direction in the world, so that it means the same wherever the camera is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Along X and Z, in hundredths, which a track keeps exactly.
    stick: I8Vec2,
    pub jumps: bool,
}

impl Input {
    pub fn new(stick: Vec2, jumps: bool) -> Self {
        Self { stick: (100.0 * stick.clamp(Vec2::NEG_ONE, Vec2::ONE)).round().as_i8vec2(), jumps }
    }

    pub fn stick(self) -> Vec2 {
        (self.stick.as_vec2() / 100.0).clamp_length_max(1.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The room that it starts in, in a scene that has rooms.
    pub room: Option<u32>,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrackError {
    #[error("a track begins with the line `{HEADING} {VERSION}`")]
    NotATrack,
    #[error("this track is of version {0}, which needs a newer Scumble")]
    Version(u32),
    #[error("line {0}: expected a number of ticks, an X and a Z from -1 to 1, and perhaps `jump`, as in `30 0 -1`")]
    Line(usize),
    #[error("line {0}: expected one room, before any input, with a number from 1 to {most}", most = ROOM_NUMBERS.end())]
    Room(usize),
    #[error("line {0}: a track is limited to {minutes} minutes", minutes = Track::MAX_TICKS / 3600)]
    TooLong(usize),
}

impl Track {
    pub const MAX_TICKS: usize = 36_000;

    pub fn seconds(&self) -> f64 {
        self.inputs.len() as f64 / TICK_RATE
    }

    pub fn parse(text: &str) -> Result<Self, TrackError> {
        let words = |line: &str| line.split('#').next().unwrap_or_default().to_lowercase();
        let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, line)| !line.trim().is_empty());
        let heading = lines.next().map(|(_, line)| line.split_whitespace().collect::<Vec<_>>().join(" "));
        match heading.as_deref().and_then(|line| line.strip_prefix(HEADING)).map(str::trim) {
            Some(VERSION) => {}
            Some(other) if let Ok(version @ 2..) = other.parse() => return Err(TrackError::Version(version)),
            _ => return Err(TrackError::NotATrack),
        }
        let mut track = Self::default();
        for (number, line) in lines {
            match line.split_whitespace().take(5).collect::<Vec<_>>()[..] {
                ["room", room] => {
                    let is_sound = |room: &u32| ROOM_NUMBERS.contains(room) && track == Self::default();
                    track.room = Some(room.parse().ok().filter(is_sound).ok_or(TrackError::Room(number))?);
                }
                [ticks, x, z, ref rest @ ..] if matches!(rest, [] | ["jump"]) => {
                    let axis = |word: &str| word.parse().ok().filter(|value: &f32| value.abs() <= 1.0);
                    let read = || Some((ticks.parse::<u64>().ok()?, Vec2::new(axis(x)?, axis(z)?)));
                    let (ticks, stick) = read().ok_or(TrackError::Line(number))?;
                    if ticks > (Self::MAX_TICKS - track.inputs.len()) as u64 {
                        return Err(TrackError::TooLong(number));
                    }
                    track.inputs.extend(std::iter::repeat_n(Input::new(stick, !rest.is_empty()), ticks as usize));
                }
                _ => return Err(TrackError::Line(number)),
            }
        }
        Ok(track)
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING} {VERSION}")?;
        self.room.iter().try_for_each(|room| writeln!(f, "room {room}"))?;
        self.inputs.chunk_by(|a, b| a == b).try_for_each(|run| {
            let (stick, jump) = (run[0].stick.as_vec2() / 100.0, if run[0].jumps { " jump" } else { "" });
            writeln!(f, "{} {} {}{jump}", run.len(), stick.x, stick.y)
        })
    }
}
