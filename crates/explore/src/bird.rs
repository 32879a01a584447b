//! The bird's states. It trails the mascot, rides on its head when it keeps still, and flees when it is hurt.

use glam::{Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use crate::TICK;
use crate::machine::{Machine, State};
use crate::springs::Spring;

const CIRCLING_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    Bird,
    Calm,
    Follow,
    Resting,
    Circle,
    Land,
    Perch,
    Startled,
}

/// What it can see of the mascot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Friend {
    pub crown: Vec3,
    pub heading: f32,
    pub is_still: bool,
    pub is_hurt: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bird {
    pub friend: Friend,
    pub flight: Spring,
    pub heading: f32,
    /// Its own time, in seconds.
    pub clock: f32,
}

impl Bird {
    /// `offset` is from the top of the mascot's head, before it is turned about Y.
    fn fly_to(&mut self, offset: Vec3, turn: f32, eagerness: f32) {
        self.flight.tick(self.friend.crown + Quat::from_rotation_y(turn) * offset, eagerness, 0.8);
    }
}

impl State for Flight {
    type Actor = Bird;
    const TREE: &'static [(Self, &'static [Self])] = &[
        (Self::Bird, &[Self::Calm, Self::Startled]),
        (Self::Calm, &[Self::Follow, Self::Resting]),
        (Self::Resting, &[Self::Circle, Self::Land, Self::Perch]),
    ];

    fn transition(self, bird: &Bird, machine: &Machine<Self>) -> Option<Self> {
        use Flight::*;
        match self {
            Calm if bird.friend.is_hurt => Some(Startled),
            Startled if !bird.friend.is_hurt => Some(Follow),
            Follow if bird.friend.is_still => Some(Circle),
            Resting if !bird.friend.is_still => Some(Follow),
            Circle if machine.age >= CIRCLING_TICKS => Some(Land),
            Land if bird.flight.value.distance(bird.friend.crown) < 0.06 => Some(Perch),
            _ => None,
        }
    }

    fn enter(self, bird: &mut Bird) {
        match self {
            Flight::Startled => bird.flight.velocity.y += 6.0,
            Flight::Follow => bird.flight.velocity.y += 1.5,
            _ => {}
        }
    }

    fn act(self, bird: &mut Bird) {
        match self {
            Flight::Bird => {
                // It wraps after a whole number of turns of everything that reads it.
                bird.clock = (bird.clock + TICK) % std::f32::consts::TAU;
                let way = Some(bird.flight.velocity.xz().yx()).filter(|way| way.length() > 0.4);
                let way = way.unwrap_or(Vec2::from_angle(bird.friend.heading));
                bird.heading += 0.15 * Vec2::from_angle(bird.heading).angle_to(way);
            }
            Flight::Follow => {
                bird.fly_to(Vec3::new(0.8, 0.35 + 0.2 * (5.0 * bird.clock).sin(), 0.4), bird.friend.heading, 4.5);
            }
            Flight::Circle => bird.fly_to(Vec3::new(1.1, 0.35, 0.0), 2.0 * bird.clock, 5.0),
            Flight::Land => bird.fly_to(Vec3::ZERO, 0.0, 6.0),
            Flight::Perch => bird.flight = Spring { value: bird.friend.crown, velocity: Vec3::ZERO },
            Flight::Startled => bird.fly_to(Vec3::new(1.8, 1.2, 0.0), 4.0 * bird.clock, 4.0),
            _ => {}
        }
    }
}
