//! The lifts and the walk that are under way.

use crate::Held;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// Each with how far along it is, from 0 to 1.
    pub(super) lifts: Vec<(Held, f32)>,
    /// How many rooms the walk is past the one on show, from -1 to 1.
    pub(super) walk: f32,
}

impl Motion {
    /// How long rooms take to slide past.
    pub const WALK_SECONDS: f32 = 2.0;

    /// With nothing left to move.
    pub fn settled(held: Option<Held>) -> Self {
        Self { lifts: held.map(|held| (held, 1.0)).into_iter().collect(), walk: 0.0 }
    }

    /// Starts to walk, after the room on show has changed by so many.
    pub fn walk(&mut self, rooms: i64) {
        self.walk = (self.walk - rooms as f32).clamp(-1.0, 1.0);
    }

    pub fn is_walking(&self) -> bool {
        self.walk != 0.0
    }

    /// Moves the held part up and any others down. Returns whether anything moved.
    pub fn advance(&mut self, held: Option<Held>, seconds: f32) -> bool {
        const DURATION: f32 = 0.35;
        let before = self.lifts.clone();
        let was_walking = self.is_walking();
        self.walk -= self.walk.clamp(-seconds.abs() / Self::WALK_SECONDS, seconds.abs() / Self::WALK_SECONDS);
        if let Some(held) = held {
            match self.lifts.iter_mut().find(|(lift, _)| lift.node == held.node) {
                Some((lift, _)) => *lift = held,
                None => self.lifts.push((held, 0.0)),
            }
        }
        self.lifts.retain_mut(|(lift, progress)| {
            let is_rising = held == Some(*lift);
            *progress = (*progress + if is_rising { seconds } else { -seconds } / DURATION).min(1.0);
            is_rising || *progress > 0.0
        });
        self.lifts != before || was_walking
    }
}
