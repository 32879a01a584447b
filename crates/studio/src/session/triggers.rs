//! Sets one-shot effects off.

use glam::{Vec2, Vec3, Vec3Swizzles};
use scumble_scene::{Brush, Command, Stroke, TICK_RATE, Trigger, TriggerSpot};

use super::drift::compass;
use crate::{Error, Result, Session};

/// Effects start with a flash, and no more than three of those may come in a second.
const FEWEST_TICKS_APART: i64 = 21;
/// A paused picture goes on to this age, at which an effect is in full flower.
pub const SHOWING_AGE: f64 = 0.35;
/// Water this near is stirred, in metres.
const SHOCK_REACH: u8 = 3;
const SHOCK: Brush = Brush { radius: 0.9, hardness: 0.5, strength: 1.0, channels: Vec3::ZERO, erases: false };
const SHOCK_TICKS: u32 = 14;
/// How long the effects of a trigger are watched for, which is also the length of their loop.
pub(crate) const ONE_SHOT_SECONDS: u32 = 4;

impl Session {
    /// Whether a technique that is on waits for triggers.
    pub fn has_one_shots(&self) -> bool {
        self.enabled().filter_map(|entry| entry.last_good.as_ref()).any(|technique| technique.needs.triggers)
    }

    /// Of the objects that a click sets off, the name of the first with each number.
    pub fn trigger_examples(&self) -> Vec<String> {
        let objects = self.scene().nodes.iter();
        let mut numbers = std::collections::BTreeSet::new();
        let firsts = objects.filter(|object| object.trigger.is_some_and(|number| numbers.insert(number)));
        firsts.map(|object| object.name.clone()).collect()
    }

    /// The object that a click at a point of the picture sets off. Its whole box counts, which forgives a fingertip.
    pub fn trigger_at(&self, uv: Vec2, aspect: f32) -> Option<TriggerSpot> {
        let ray = self.ray_at(uv, aspect);
        let posed = self.scene().nodes.iter().zip(self.poses());
        let hit = posed.filter(|(object, pose)| {
            object.trigger.is_some() && ray.transformed(pose.world_from_local.inverse()).meets(&object.bounds)
        });
        let away = |pose: &scumble_scene::Pose| pose.world_from_local.w_axis.truncate().distance(ray.origin);
        let (object, _) = hit.min_by(|a, b| away(&a.1).total_cmp(&away(&b.1)))?;
        self.has_one_shots().then(|| TriggerSpot::Object(object.name.clone()))
    }

    /// What a click does. While time runs, it is ignored if it comes too soon after the last.
    pub fn poke(&mut self, spot: TriggerSpot) -> Result {
        let now = self.clock.tick();
        let is_recent = |last: &Trigger| (0..FEWEST_TICKS_APART).contains(&(now - last.tick));
        if !self.clock.is_paused && self.document().triggers.iter().any(is_recent) {
            return Ok(());
        }
        self.set_off(spot, self.clock.seconds)?;
        if self.clock.is_paused {
            self.clock.seconds = now as f64 / TICK_RATE + SHOWING_AGE;
        }
        Ok(())
    }

    /// Sets something off at a time, and stirs any water near it.
    pub fn set_off(&mut self, spot: TriggerSpot, seconds: f64) -> Result {
        let tick = scumble_scene::Clock { seconds, is_paused: true }.tick();
        let Some(found) = self.view.locate(self.document(), self.scene(), &spot) else {
            let name = if let TriggerSpot::Object(name) = &spot { name.as_str() } else { "" };
            return Err(Error::unknown("object", name, self.scene().nodes.iter().map(|it| it.name.as_str())));
        };
        let stir = |at: Vec3| {
            let mut stroke = Stroke::along(&[at], SHOCK, tick + 1, SHOCK_TICKS);
            stroke.dabs.iter_mut().for_each(|dab| *dab = dab.rounded());
            Command::BeginStroke(stroke)
        };
        let ripples = self.water_near(found.position.xz()).map(stir);
        self.apply(Command::Batch(ripples.into_iter().chain([Command::SetOff(Trigger { tick, spot })]).collect()))
    }

    /// Sets off one object for each trigger number, or else the place where a model would stand.
    pub fn set_off_each_kind(&mut self, seconds: f64) -> Result {
        let scene = self.scene();
        let names = self.trigger_examples();
        let middle = Vec3::new(scene.model_at.x, scene.floor_at(scene.model_at) + 0.5, scene.model_at.y);
        let otherwise = names.is_empty().then_some(TriggerSpot::Point(middle));
        names.into_iter().map(TriggerSpot::Object).chain(otherwise).try_for_each(|spot| self.set_off(spot, seconds))
    }

    /// When the latest trigger went off, if anything answers to triggers.
    pub fn one_shot_start(&self) -> Option<f64> {
        self.document().triggers.last().filter(|_| self.has_one_shots()).map(|trigger| trigger.start())
    }

    /// Winds the clock back to the latest trigger once its stretch is over. A stroke needs time to go forwards.
    pub(crate) fn loop_one_shot(&mut self) {
        let start = self.one_shot_start().filter(|_| self.loops_one_shots && !self.is_settling());
        if let Some(start) = start.filter(|start| self.clock.seconds - start >= f64::from(ONE_SHOT_SECONDS)) {
            self.clock.seconds = start;
        }
    }

    /// The nearest that is deep enough to ripple.
    fn water_near(&self, at: Vec2) -> Option<Vec3> {
        let scene = Some(self.scene()).filter(|scene| scene.has(scumble_scene::Kind::Water))?;
        let rings = (0..=2 * SHOCK_REACH).flat_map(|ring| compass(16).map(move |way| at + way * f32::from(ring) / 2.0));
        let (at, spot) = rings.map(|at| (at, scene.height_map().at(at))).find(|(_, spot)| spot.water_depth > 0.25)?;
        Some(Vec3::new(at.x, spot.surface(), at.y))
    }
}
