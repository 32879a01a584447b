//! One tick of play: the characters move, and the scene feels it.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec3};
use scumble_studio::geometry::{Bounds, ease};
use scumble_studio::scene::{
    Brush, Camera, Figures, Motion, NodeSource, PosedFigures, TICK_RATE, Trigger, TriggerSpot,
};
use scumble_studio::{Session, Trail};

use crate::bird::{Bird, Flight, Friend};
use crate::body::HEIGHT;
use crate::course::Course;
use crate::figures::{MASCOT, figures_for, sooted};
use crate::landmarks::Landmarks;
use crate::machine::{Chart, Machine};
use crate::mascot::{Damage, Doing, Mascot};
use crate::rig::{Rig, bird_poses};
use crate::{Animation, Input, RADIUS, Solids, doors};

const STIRRER: Brush = Brush { radius: 0.42, hardness: 0.5, strength: 1.0, channels: Vec3::ZERO, erases: false };
const RESTORER: Brush = Brush { radius: 1.6, hardness: 0.4, strength: 3.0, channels: Vec3::ONE, erases: false };
/// Until a crate is back.
const REARMING_TICKS: u32 = 240;
const SLIDING_TICKS: u32 = (Motion::WALK_SECONDS as f64 * TICK_RATE) as u32;
/// The trigger number of things that explode.
const BLAST: u32 = 0;

pub struct Game {
    pub mascot: Mascot,
    pub states: Machine<Doing>,
    bird: Bird,
    flight: Machine<Flight>,
    rig: Rig,
    landmarks: Landmarks,
    pub solids: Solids,
    start: Vec3,
    /// The room that its places are measured from, how many more ticks that is sliding for, and how far in all.
    pub(crate) room: Option<u32>,
    sliding: u32,
    slide: Vec3,
    /// For how many more ticks a landing goes on stirring.
    splashing: u32,
    trail: Trail,
    /// What was lately set off, by name, with the ticks since. The clock cannot tell, because it may be wound back.
    spent: Vec<(String, u32)>,
    pub(crate) zap: Option<Trigger>,
    figures: Arc<Figures>,
    /// After the last tick but one, and after the last.
    poses: [Vec<Mat4>; 2],
}

impl Game {
    pub fn new(session: &mut Session) -> Self {
        session.finish_rooms();
        let course = Course::of(session.document());
        let scene = session.scene();
        let mut solids = Solids::default();
        solids.fit(session, course.replaces.as_deref(), &[]);
        let on_floor = |at: Vec2| solids.settled(vec3(at.x, scene.floor_at(at) + 0.6, at.y));
        let entrance = session.room_row().and_then(|rooms| doors::entrance(&rooms));
        let start = on_floor(entrance.map(|at| at.xz()).or(course.start).unwrap_or(scene.model_at));
        let mut game = Self {
            mascot: Mascot::at(start, session.document().scenery.camera.yaw.to_radians()),
            states: Machine::new(Doing::Idle),
            bird: Bird::default(),
            flight: Machine::new(Flight::Follow),
            rig: Rig::at(start),
            landmarks: Landmarks::new(&course, on_floor),
            solids,
            start,
            room: session.room(),
            sliding: 0,
            slide: Vec3::ZERO,
            splashing: 0,
            trail: Trail::default(),
            spent: Vec::new(),
            zap: None,
            figures: Arc::new(figures_for(&course)),
            poses: Default::default(),
        };
        game.bird.flight.value = start + vec3(0.9, 1.7, 0.0);
        game.fit_solids(session);
        (0..2).for_each(|_| game.animate(&Animation::default()));
        game
    }

    pub(crate) fn fit_solids(&mut self, session: &Session) {
        self.solids.fit(session, self.figures.replaces.as_deref(), &self.landmarks.obstacles());
    }

    pub fn tick(&mut self, session: &mut Session, tick: i64, input: Input, animation: &Animation) {
        self.pass_doors(session);
        self.meet_whole_areas(session);
        self.fit_solids(session);
        self.spent.iter_mut().for_each(|(_, ticks)| *ticks += 1);
        self.spent.retain(|(_, ticks)| *ticks < REARMING_TICKS);
        let damage = if self.states.is_in(Doing::Free) { self.touch(session, tick) } else { None };
        self.mascot.sense(input, damage);
        self.states.tick(&mut self.mascot);
        self.mascot.body.tick(&self.solids);
        self.keep_in_bounds(session);
        self.landmarks.tick(self.mascot.body.position, &self.solids);
        if let Some((at, brush)) = self.dab(session) {
            session.leave_dab(&mut self.trail, tick, at, brush);
        }
        self.animate(animation);
    }

    /// Stops whatever would leave a stroke on the next tick.
    pub(crate) fn halt(&mut self) {
        (self.mascot.body.velocity, self.splashing) = (Vec3::ZERO, 0);
        self.landmarks.end_waves();
    }

    /// The room on show is always at the origin, so going to another moves everything.
    fn pass_doors(&mut self, session: &mut Session) {
        self.sliding = self.sliding.saturating_sub(1);
        let Some(rooms) = session.room_row().filter(|_| self.sliding == 0) else { return };
        let Some(wanted) = doors::room_wanted(&rooms, self.mascot.body.position) else { return };
        // On a slow machine the room may not be whole yet, and play must not depend on the machine's speed.
        session.finish_rooms();
        if session.go_to_room(wanted).is_err() {
            return;
        }
        if wanted < rooms.at {
            session.finish_rooms();
        }
        let by = -rooms.origin_of(wanted);
        (self.room, self.sliding, self.slide) = (Some(wanted), SLIDING_TICKS, by);
        self.mascot.body.position += by;
        self.bird.flight.value += by;
        self.rig.shift(by);
        self.poses[1].iter_mut().for_each(|pose| pose.w_axis += by.extend(0.0));
    }

    /// How far a change of room moved the mascot on the last tick.
    pub(crate) fn shift(&self) -> Vec3 {
        if self.sliding == SLIDING_TICKS { self.slide } else { Vec3::ZERO }
    }

    /// Finishes an area before the mascot can bump into its proxy, so that play does not depend on the machine's speed.
    fn meet_whole_areas(&self, session: &mut Session) {
        let around = self.bounds().grown(2.0);
        let objects = &session.scene().nodes;
        if objects.iter().any(|it| matches!(it.source, NodeSource::Proxy(_)) && it.bounds.meets(around)) {
            // Areas load round the camera's target, which may be far behind.
            session.look(Camera { target: around.center(), ..session.view().camera });
            session.finish_areas();
        }
    }

    fn bounds(&self) -> Bounds {
        let (feet, reach) = (self.mascot.body.position, vec3(RADIUS, 0.0, RADIUS));
        Bounds { min: feet - reach, max: feet + reach + HEIGHT * Vec3::Y }
    }

    /// Sets off what the mascot has run into, and returns the damage that the mascot takes.
    fn touch(&mut self, session: &mut Session, tick: i64) -> Option<Damage> {
        if let Some(hazard) = self.landmarks.hazard_touching(self.mascot.body.position) {
            self.zap = Some(Trigger { tick, spot: TriggerSpot::Object(MASCOT.to_owned()) });
            return Some(Damage::Zap(hazard));
        }
        let middle = self.bounds().center();
        let is_near = |it: &Bounds| middle.clamp(it.min, it.max).xz().distance(middle.xz()) < RADIUS + 0.02;
        let is_touched = |it: &Bounds| it.meets(self.bounds().grown(0.05)) && is_near(it);
        let (bounds, name, number) = self.solids.touchy.iter().find(|(bounds, ..)| is_touched(bounds))?;
        if !session.has_one_shots() || self.spent.iter().any(|(spent, _)| spent == name) {
            return None;
        }
        self.spent.push((name.clone(), 0));
        session.set_off(TriggerSpot::Object(name.clone()), tick as f64 / TICK_RATE).ok()?;
        (*number == BLAST).then_some(Damage::Blast(bounds.center()))
    }

    /// How far a point is inside the part of the world that is worth walking in, which is a circle.
    pub(crate) fn margin(session: &Session, point: Vec3) -> f32 {
        let area = session.scene().area;
        (0.62 * area.size).max(session.document().set.reach_of_areas()) - point.xz().distance(area.center)
    }

    fn keep_in_bounds(&mut self, session: &Session) {
        let body = &mut self.mascot.body;
        let middle = session.scene().area.center;
        let beyond = -Self::margin(session, body.position).min(0.0);
        let inside = match session.room_row() {
            Some(rooms) => doors::kept_inside(&rooms, body.position),
            None => body.position.move_towards(vec3(middle.x, body.position.y, middle.y), beyond),
        };
        body.position = body.position.move_towards(inside, 0.2);
        if body.position.y < self.start.y - 40.0 {
            self.mascot = Mascot::at(self.start, self.mascot.heading);
        }
    }

    /// What the mascot does to the world on this tick. There is only one brush, and a shrine's wave has it first.
    fn dab(&mut self, session: &Session) -> Option<(Vec3, Brush)> {
        let body = self.mascot.body;
        self.splashing = if body.impact > 3.0 { 8 } else { self.splashing.saturating_sub(1) };
        let touches = body.is_grounded && (self.splashing > 0 || body.velocity.length() > 0.3);
        let is_by_water = |way: Vec2| session.scene().height_map().at(body.position.xz() + way).water_depth > 0.0;
        let is_on_a_bank = || body.depth == 0.0 && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().any(is_by_water);
        let brush = match self.landmarks.wave() {
            Some(wave) if session.takes_paint() => return Some(wave),
            _ if !touches => return None,
            _ if body.depth == 0.0 && session.takes_paint() => RESTORER,
            _ if !session.simulates() => return None,
            // Steps along the bank would ripple the water beside it.
            _ if is_on_a_bank() => return None,
            _ => Brush { radius: STIRRER.radius + 0.05 * self.splashing as f32, ..STIRRER },
        };
        Some((body.position, brush))
    }

    fn animate(&mut self, animation: &Animation) {
        let is_perched = self.flight.leaf == Flight::Perch;
        let ahead = self.rig.crown + 3.0 * vec3(self.mascot.stick.x, -0.1, self.mascot.stick.y);
        let sight = if self.mascot.stick == Vec2::ZERO { self.bird.flight.value } else { ahead };
        let mut poses = self.rig.tick(&self.mascot, &self.states, sight, animation);
        let is_still = matches!(self.states.leaf, Doing::Idle | Doing::Float);
        let is_hurt = self.states.is_in(Doing::Hurt);
        self.bird.friend = Friend { crown: self.rig.crown, heading: self.mascot.heading, is_still, is_hurt };
        self.flight.tick(&mut self.bird);
        poses.extend(bird_poses(&self.bird, is_perched).into_iter().chain(self.landmarks.poses()));
        self.poses = [std::mem::take(&mut self.poses[1]), poses];
    }

    /// The point for the camera to keep to. Rooms slide past it, so there it goes only part of the way.
    pub(crate) fn focus(&self) -> Vec3 {
        let (position, left) = (self.mascot.body.position, self.sliding as f32 / SLIDING_TICKS as f32);
        let seen = position - self.slide * ease(left);
        if self.room.is_some() { seen * vec3(0.6, 1.0, 1.0) } else { position }
    }

    /// The figures as they are drawn, a share of the way from the last tick but one to the last.
    pub fn posed_figures(&self, share: f32) -> PosedFigures {
        let poses = self.poses[0].iter().zip(&self.poses[1]).map(|(from, to)| *from + (*to - *from) * share).collect();
        let repaints = sooted(&self.figures, self.mascot.soot);
        PosedFigures { figures: self.figures.clone(), poses, repaints, trigger: self.zap.clone() }
    }

    /// The mascot's states, and the bird's.
    pub fn charts(&self) -> [Chart; 2] {
        [self.states.chart(), self.flight.chart()]
    }

    /// How many shrines have been lit, and how many there are.
    pub fn shrines(&self) -> [usize; 2] {
        self.landmarks.progress()
    }
}
