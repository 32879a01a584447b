//! The mascot's states, and what it does in each.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use crate::machine::{Machine, State};
use crate::{Body, Input, TICK};

// In metres a second.
pub(crate) const RUN_SPEED: f32 = 4.0;
const SWIM_SPEED: f32 = 2.4;
const JUMP_SPEED: f32 = 7.6;
/// Shallower water is waded through.
const SWIMMING_DEPTH: f32 = 0.5;
/// A jump that is asked for this many ticks before landing still happens.
const JUMP_PATIENCE: u8 = 8;
/// As long as the X-ray flashes.
const ZAP_TICKS: u32 = 125;
const DIZZY_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Mascot,
    Free,
    Grounded,
    Idle,
    Run,
    Airborne,
    Jump,
    Fall,
    Swimming,
    Float,
    Paddle,
    Hurt,
    Blown,
    Zapped,
    Dizzy,
}

/// Each kind holds the point that the damage came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    Blast(Vec3),
    Zap(Vec3),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mascot {
    pub body: Body,
    /// The angle about Y from +Z to where it faces.
    pub heading: f32,
    /// Its first heading, which is towards the scene's camera.
    audience: f32,
    /// From 0, clean, to 1.
    pub soot: f32,
    pub stick: Vec2,
    jump_wanted: u8,
    damage: Option<Damage>,
    /// The way from what last hurt it.
    recoil: Vec2,
}

impl Mascot {
    pub fn at(position: Vec3, heading: f32) -> Self {
        let body = Body { position, is_grounded: true, ..Body::default() };
        Self { body, heading, audience: heading, ..Self::default() }
    }

    /// What its states will see on this tick.
    pub fn sense(&mut self, input: Input, damage: Option<Damage>) {
        self.jump_wanted = if input.jumps { JUMP_PATIENCE } else { self.jump_wanted.saturating_sub(1) };
        (self.stick, self.damage) = (input.stick(), damage);
    }

    pub fn is_afloat(&self) -> bool {
        self.body.depth > SWIMMING_DEPTH
    }

    /// The state that suits what it is on.
    fn at_rest(&self) -> Doing {
        match (self.body.is_grounded, self.is_afloat(), self.stick == Vec2::ZERO) {
            (false, ..) => Doing::Fall,
            (_, true, true) => Doing::Float,
            (_, true, false) => Doing::Paddle,
            (_, false, true) => Doing::Idle,
            (_, false, false) => Doing::Run,
        }
    }

    /// `grip` is the greatest acceleration.
    fn hasten(&mut self, wanted: Vec2, grip: f32) {
        let now = self.body.velocity.xz().move_towards(wanted, grip * TICK);
        self.body.velocity = Vec3::new(now.x, self.body.velocity.y, now.y);
    }

    /// `way` is the cosine and the sine of a heading.
    fn turn_to(&mut self, way: Vec2) {
        self.heading += 0.22 * Vec2::from_angle(self.heading).angle_to(way);
    }

    fn throw(&mut self, away: f32, up: f32) {
        self.body.velocity = Vec3::new(self.recoil.x * away, up, self.recoil.y * away);
    }
}

impl State for Doing {
    type Actor = Mascot;
    const TREE: &'static [(Self, &'static [Self])] = &[
        (Self::Mascot, &[Self::Free, Self::Hurt]),
        (Self::Free, &[Self::Grounded, Self::Airborne, Self::Swimming]),
        (Self::Grounded, &[Self::Idle, Self::Run]),
        (Self::Airborne, &[Self::Jump, Self::Fall]),
        (Self::Swimming, &[Self::Float, Self::Paddle]),
        (Self::Hurt, &[Self::Blown, Self::Zapped, Self::Dizzy]),
    ];

    fn transition(self, mascot: &Mascot, machine: &Machine<Self>) -> Option<Self> {
        use Doing::*;
        match (self, mascot.damage) {
            (Free, Some(Damage::Blast(_))) => Some(Blown),
            (Free, Some(Damage::Zap(_))) => Some(Zapped),
            (Grounded | Swimming, _) if mascot.jump_wanted > 0 => Some(Jump),
            (Grounded | Swimming, _) => Some(mascot.at_rest()).filter(|suits| *suits != machine.leaf),
            (Airborne, _) if mascot.body.is_grounded => Some(mascot.at_rest()),
            (Jump, _) if mascot.body.velocity.y < 0.0 => Some(Fall),
            (Blown, _) if mascot.body.is_grounded => Some(Dizzy),
            (Zapped, _) if machine.age >= ZAP_TICKS => Some(Blown),
            (Dizzy, _) if machine.age >= DIZZY_TICKS => Some(mascot.at_rest()),
            _ => None,
        }
    }

    fn enter(self, mascot: &mut Mascot) {
        match (self, mascot.damage) {
            (Doing::Jump, _) => (mascot.body.velocity.y, mascot.jump_wanted) = (JUMP_SPEED, 0),
            (Doing::Hurt, Some(Damage::Blast(from) | Damage::Zap(from))) => {
                mascot.recoil = (mascot.body.position - from).xz().normalize_or(Vec2::Y);
            }
            (Doing::Blown, Some(Damage::Blast(_))) => {
                mascot.soot = 1.0;
                mascot.throw(4.2, 8.5);
            }
            (Doing::Blown, _) => mascot.throw(3.0, 4.0),
            _ => {}
        }
    }

    fn act(self, mascot: &mut Mascot) {
        match self {
            Doing::Free => {
                mascot.soot = (mascot.soot - TICK * if mascot.is_afloat() { 0.7 } else { 0.1 }).max(0.0);
                if mascot.stick != Vec2::ZERO {
                    mascot.turn_to(mascot.stick.yx());
                }
            }
            Doing::Grounded => mascot.hasten(mascot.stick * RUN_SPEED, 45.0),
            Doing::Airborne => mascot.hasten(mascot.stick * RUN_SPEED, 14.0),
            Doing::Swimming => mascot.hasten(mascot.stick * SWIM_SPEED, 14.0),
            Doing::Zapped => mascot.throw(0.0, 0.6),
            Doing::Dizzy => {
                mascot.hasten(Vec2::ZERO, 18.0);
                mascot.turn_to(Vec2::from_angle(mascot.audience));
            }
            _ => {}
        }
    }
}
