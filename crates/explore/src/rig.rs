//! Poses the characters' rigid parts. Nothing here is played back: it all follows from their states and from springs.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Quat, Vec3, Vec3Swizzles, vec3};
use scumble_studio::geometry::ease;

use crate::bird::Bird;
use crate::machine::Machine;
use crate::mascot::{Doing, Mascot, RUN_SPEED};
use crate::springs::{Chain, Spring, stretched};
use crate::{Animation, Effect, TICK};

/// The parts are modelled larger than they are shown.
const SIZE: f32 = 0.75;
const SIDES: [f32; 2] = [1.0, -1.0];
/// How deep the mascot floats, in metres.
const DRAUGHT: f32 = 0.58;
/// Ticks into a jump, and the logarithm of its height then.
const JUMP_KEYS: [(f32, f32); 5] = [(0.0, -0.3), (3.0, 0.05), (7.0, 0.28), (15.0, 0.05), (21.0, -0.1)];

/// The assets that [`Rig::tick`] gives poses for, in its order. The first is the whole, which has no shape of its own.
pub const MASCOT_PARTS: [&str; 18] = [
    "", "body", "head", "eye", "pupil", "ear", "arm", "leg", "eye", "pupil", "ear", "arm", "leg", "tail", "tail",
    "tail", "tail", "tail-tip",
];
pub const BIRD_PARTS: [&str; 3] = ["bird", "wing", "wing"];

#[derive(Default)]
pub struct Rig {
    /// From its place to where it is drawn, which eases steps and sinks it into water.
    lift: Spring,
    jiggle: Spring,
    lean: Spring,
    /// How far its arms are raised, and how far its limbs swing, in radians.
    limbs: Spring,
    ears: Spring,
    gaze: Spring,
    tail: Chain,
    /// The phases of its stride and of its breath.
    stride: f32,
    breath: f32,
    height_before: f32,
    /// Where the bird can sit.
    pub crown: Vec3,
}

impl Rig {
    pub fn at(position: Vec3) -> Self {
        Self { tail: Chain::at(position), height_before: position.y, crown: position + Vec3::Y, ..Self::default() }
    }

    /// For when the world moves under it.
    pub fn shift(&mut self, by: Vec3) {
        self.tail.points.iter_mut().chain([&mut self.crown]).for_each(|point| *point += by);
    }

    /// `sight` is the point that its eyes follow.
    pub fn tick(&mut self, mascot: &Mascot, states: &Machine<Doing>, sight: Vec3, animation: &Animation) -> Vec<Mat4> {
        let pace = mascot.body.velocity.xz().length() / RUN_SPEED;
        self.stride = (self.stride + TICK * 17.0 * pace.max(0.3)) % TAU;
        self.breath = (self.breath + TICK * 2.2) % TAU;
        let (place, turn) = self.carriage(mascot, states, animation);
        let size = SIZE * stretched(self.stretch(mascot, states, animation));
        let body = Mat4::from_scale_rotation_translation(size, turn, place);
        let twist = self.limbs.value.y * self.stride.sin();
        // It looks up, because the camera is above it.
        let tilt = 0.7 * (turn * Vec3::Z).y.min(0.0) - 0.2;
        let head = body * joint(vec3(0.0, 0.95, 0.02), vec3(tilt, 0.0, 0.06 * twist));
        self.crown = head.transform_point3(vec3(0.0, 0.96, 0.0));
        self.swing_limbs(states, pace);
        self.flop_ears(turn.inverse() * mascot.body.velocity, mascot.body.impact, animation);
        let looks = self.looks(head.inverse().transform_point3(sight), states, animation);

        let mut poses = vec![Mat4::from_translation(place) * Mat4::from_scale(Vec3::splat(SIZE)), body, head];
        for (side, look) in SIDES.into_iter().zip(looks) {
            let blink = Mat4::from_scale(vec3(1.0, if self.breath < 0.25 { 0.15 } else { 1.0 }, 1.0));
            let eye = head * joint(vec3(0.22 * side, 0.39, 0.375), 0.38 * side * Vec3::Y) * blink;
            let Vec3 { x: sway, y: droop, z: nod } = self.ears.value;
            poses.extend([
                eye,
                eye * Mat4::from_translation(look.with_z(0.035)),
                head * joint(vec3(0.29 * side, 0.62, 0.0), vec3(nod, 0.0, sway - (0.42 + droop) * side)),
                body * joint(vec3(0.28 * side, 0.86, 0.02), vec3(twist * side, 0.0, self.limbs.value.x * side)),
                body * joint(vec3(0.17 * side, 0.36, 0.0), vec3(-twist * side, 0.2 * side, 0.0)),
            ]);
        }
        poses.extend(self.trail_tail(body.transform_point3(vec3(0.0, 0.4, -0.26)), turn, animation));
        poses
    }

    /// Where its feet are drawn, and how it is turned.
    fn carriage(&mut self, mascot: &Mascot, states: &Machine<Doing>, animation: &Animation) -> (Vec3, Quat) {
        let (body, age) = (mascot.body, states.age as f32 * TICK);
        let climbed = body.position.y - std::mem::replace(&mut self.height_before, body.position.y);
        if body.is_grounded && body.impact == 0.0 && climbed.abs() > 0.08 {
            self.lift.value.y -= climbed;
        }
        self.lift.velocity.y -= if mascot.is_afloat() { 0.6 * body.impact } else { 0.0 };
        let bob = if mascot.is_afloat() { 0.03 * self.breath.sin() } else { 0.0 };
        self.lift.tick((bob - body.depth.min(DRAUGHT)) * Vec3::Y, if mascot.is_afloat() { 10.0 } else { 24.0 }, 0.7);

        let [degrees, frequency] = animation.of(Effect::Lean).unwrap_or([0.0, 20.0]);
        let keenness = if states.leaf == Doing::Paddle { 1.7 } else { f32::from(states.is_in(Doing::Free)) };
        self.lean.tick(vec3(mascot.stick.y, 0.0, -mascot.stick.x) * degrees.to_radians() * keenness, frequency, 0.45);
        let antic = match states.leaf {
            Doing::Blown => Quat::from_rotation_x(-TAU * (age / 0.7).min(1.0)),
            Doing::Zapped => Quat::from_rotation_z(0.12 * (45.0 * age).sin()),
            Doing::Dizzy => Quat::from_scaled_axis(0.14 * vec3((8.0 * age).sin(), 0.0, (8.0 * age).cos())),
            _ => Quat::IDENTITY,
        };
        let turn = Quat::from_scaled_axis(self.lean.value) * Quat::from_rotation_y(mascot.heading);
        // It tumbles about its middle.
        let middle = 0.6 * f32::from(states.leaf == Doing::Blown) * Vec3::Y;
        let hop = if states.leaf == Doing::Run { 0.07 * self.stride.cos().abs() } else { 0.0 };
        (body.position + self.lift.value + hop * Vec3::Y + turn * (middle - antic * middle), turn * antic)
    }

    /// The logarithm of its height: keyed for each state, plus what an impact has left.
    fn stretch(&mut self, mascot: &Mascot, states: &Machine<Doing>, animation: &Animation) -> f32 {
        let [jumping, running] = animation.of(Effect::Squash).unwrap_or_default();
        let keyed = match states.leaf {
            Doing::Jump => jumping * keyed(&JUMP_KEYS, states.age as f32),
            Doing::Fall => jumping * keyed(&[(0.0, -0.1), (16.0, 0.18)], states.age as f32),
            Doing::Run => running * 0.06 * (2.0 * self.stride).cos(),
            _ => running * 0.02 * self.breath.sin(),
        };
        match animation.of(Effect::Jiggle) {
            Some([frequency, damping]) => {
                self.jiggle.velocity.y -= 0.06 * frequency * mascot.body.impact.min(10.0);
                self.jiggle.tick(Vec3::ZERO, frequency, damping);
            }
            None => self.jiggle = Spring::default(),
        }
        keyed + self.jiggle.value.y
    }

    fn swing_limbs(&mut self, states: &Machine<Doing>, pace: f32) {
        let [raised, swing] = match states.leaf {
            Doing::Idle | Doing::Dizzy => [0.5, 0.0],
            Doing::Run => [0.6, pace],
            Doing::Jump => [2.1, 0.3],
            Doing::Float => [1.3, 0.3],
            Doing::Paddle => [1.3, 1.2],
            _ => [1.8, 0.7],
        };
        self.limbs.tick(vec3(raised, swing, 0.0), 18.0, 0.7);
    }

    /// The ears trail behind `velocity`, which is in the mascot's own space.
    fn flop_ears(&mut self, velocity: Vec3, impact: f32, animation: &Animation) {
        let Some([flop, damping]) = animation.of(Effect::Ears) else { return self.ears = Spring::default() };
        let bounce = 0.03 * velocity.z * (2.0 * self.stride).sin();
        let goal = vec3(0.12 * velocity.x, 0.09 * velocity.y + bounce, -0.11 * velocity.z);
        self.ears.velocity.y += 1.6 * flop * impact;
        self.ears.tick((flop * goal).clamp_length_max(0.9), 15.0, damping);
        self.ears.value = self.ears.value.clamp_length_max(1.2);
    }

    /// Where each pupil is in its eye. `sight` is in the head's space.
    fn looks(&mut self, sight: Vec3, states: &Machine<Doing>, animation: &Animation) -> [Vec3; 2] {
        const ROOM: f32 = 0.04;
        let [track, swirl] = animation.of(Effect::Pupils).unwrap_or_default();
        let towards = (sight - 0.39 * Vec3::Y).normalize_or_zero().with_z(0.0);
        self.gaze.tick((ROOM * track * towards).clamp_length_max(ROOM), 24.0, 0.5);
        let (sin, cos) = (14.0 * swirl * TICK * states.age as f32).sin_cos();
        let is_dazed = states.is_in(Doing::Hurt) && swirl > 0.0;
        SIDES.map(|side| if is_dazed { ROOM * vec3(cos, side * sin, 0.0) } else { self.gaze.value })
    }

    fn trail_tail(&mut self, root: Vec3, turn: Quat, animation: &Animation) -> [Mat4; Chain::LINKS] {
        // Switched off, it is as stiff as can be.
        let [stiffness, drag] = animation.of(Effect::Tail).unwrap_or([1.0, 1.0]);
        let wag = if stiffness < 1.0 { 0.6 * (2.0 * self.breath).sin() } else { 0.0 };
        let (way, curl) = (turn * vec3(wag, 0.1, -1.0).normalize(), Quat::from_axis_angle(turn * Vec3::X, 0.36));
        self.tail.tick(root, way, curl, stiffness, drag);
        let mut before = root;
        self.tail.points.map(|point| {
            let link = turn * Quat::from_rotation_arc(Vec3::Z, turn.inverse() * (point - before).normalize_or(way));
            Mat4::from_scale_rotation_translation(Vec3::splat(SIZE), link, std::mem::replace(&mut before, point))
        })
    }
}

pub fn bird_poses(bird: &Bird, is_perched: bool) -> [Mat4; 3] {
    let dive = 0.1 * bird.flight.velocity.xz().length().min(4.0);
    let body = joint(bird.flight.value, vec3(dive, bird.heading, 0.0)) * Mat4::from_scale(Vec3::splat(0.85));
    let flap = if is_perched { -1.15 } else { 0.2 + 0.9 * (26.0 * bird.clock).sin() };
    let wing = |side: f32, roll: f32| body * joint(vec3(0.12 * side, 0.05, 0.0), roll * Vec3::Z);
    [body, wing(1.0, flap), wing(-1.0, PI - flap)]
}

/// `turn` is radians about X, Y and Z. It rolls first, and turns about Y last.
fn joint(at: Vec3, turn: Vec3) -> Mat4 {
    Mat4::from_rotation_translation(Quat::from_euler(glam::EulerRot::YXZ, turn.y, turn.x, turn.z), at)
}

/// Eases from each key to the next, and holds the last.
fn keyed(keys: &[(f32, f32)], time: f32) -> f32 {
    let Some(&[(start, from), (end, to)]) = keys.windows(2).find(|pair| time < pair[1].0) else {
        return keys[keys.len() - 1].1;
    };
    from + (to - from) * ease((time - start) / (end - start))
}
