//! Models that have been added to a scene.
//!
//! Adding or removing one makes a new stage. Moving one changes only its pose, so a drag uploads nothing.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use scumble_geometry::{Bounds, MAX_TRIANGLES, Ray};

use crate::model::SIZE;
use crate::project::{beside, unused_folder};
use crate::{CommandError, Document, Imported, Kind, Motion, Pose, Stage};

pub(crate) const MAX_PROPS: usize = 64;
/// In metres.
pub const PROP_SIZES: RangeInclusive<f32> = 0.05..=100.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Unique among the stage's objects.
    pub name: String,
    /// Where its model is kept in the project.
    pub file: String,
    pub model: Arc<Imported>,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Y is the gap between its lowest corner and the ground or water there.
    pub at: Vec3,
    /// Degrees about Z, then X, then Y.
    pub turn: Vec3,
    /// The length of its longest side.
    pub size: f32,
}

impl Placement {
    pub(crate) fn pose(&self, bounds: Bounds, stage: &Stage, focus: f32) -> Pose {
        let (angles, scale) = (self.turn.map(f32::to_radians), self.size / SIZE);
        let rotation = Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z);
        let turned = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, Vec3::ZERO)
            * Mat4::from_translation(-bounds.center());
        // Clear of the ground, or a flat model would fight with it.
        let rise = stage.floor_at(self.at.xz()) + 0.02 - bounds.transformed(turned).min.y;
        Pose { world_from_local: Mat4::from_translation(self.at + rise * Vec3::Y) * turned, scale, focus, opened: 1.0 }
    }
}

impl Document {
    /// The added prop that is one of the stage's objects.
    pub fn prop_at(&self, object: usize) -> Option<&Prop> {
        self.props.get(object.checked_sub(self.scenery.objects.len()).filter(|_| self.model.is_none())?)
    }

    pub fn prop(&self, name: &str) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.name == name)
    }

    /// A prop for a model's file, in view, and where the least is in its way.
    pub fn new_prop(&self, file: &str, model: Arc<Imported>) -> Prop {
        let (file, camera) = (file.rsplit(['/', '\\']).next().unwrap_or_default(), self.scenery.camera);
        let name = self.unused_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let size = (7.0 * camera.distance * (camera.lens.to_radians() / 2.0).tan()).round() / 10.0;
        let size = size.clamp(*PROP_SIZES.start(), *PROP_SIZES.end());
        let turn = Vec3::Y * ((model.best_turn(camera) + 180.0).rem_euclid(360.0) - 180.0).round();
        let at = self.emptiest_place(size);
        let folder = unused_folder("props/", &name, self.props.iter().map(|prop| &prop.file));
        let twin = self.props.iter().find(|prop| prop.model == model).map(|prop| prop.file.clone());
        let file = twin.unwrap_or_else(|| beside(&folder, file));
        Prop { name, file, model, placement: Placement { at: Vec3::new(at.x, 0.0, at.y), turn, size } }
    }

    pub(crate) fn unused_name(&self, wanted: &str) -> String {
        let is_taken =
            |name: &String| self.prop(name).is_some() || self.scenery.objects.iter().any(|object| object.name == *name);
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// Near where a model would stand, with nothing on it or in front of it.
    pub fn emptiest_place(&self, size: f32) -> Vec2 {
        let spiral = |middle: Vec2, reach: f32| {
            (0..60_u8)
                .map(f32::from)
                .map(move |step| middle + Vec2::from_angle(0.382 * TAU * step) * reach * (step / 60.0).sqrt())
        };
        let held = if self.model.is_some() { self.scenery.held } else { self.held };
        let (eye, poses) = (
            self.scenery.camera.eye(),
            Motion::settled(held).poses(&Document { model: None, assembly: Default::default(), ..self.clone() }),
        );
        let objects = self.furnished.as_ref().unwrap_or(&self.scenery).objects.iter().zip(poses);
        let in_the_way: Vec<_> = objects
            .filter(|(object, _)| object.kind == Kind::Prop)
            .map(|(object, pose)| (object.bounds, pose.world_from_local.inverse()))
            .collect();
        let ground = if self.model.is_some() { &self.scenery } else { self.stage() };
        let is_taken = |at: &Vec2| {
            let spot = ground.survey().at(*at);
            let ray = Ray { origin: eye, direction: Vec3::new(at.x, spot.open_surface() + 0.2 * size, at.y) - eye };
            spot.top > spot.ground + 0.03
                || in_the_way.iter().any(|(bounds, local_from_world)| ray.transformed(*local_from_world).meets(bounds))
        };
        let places = spiral(self.scenery.model_at, 1.25 * size);
        let emptiest = places.min_by_key(|at| spiral(*at, 0.4 * size).filter(is_taken).count());
        (emptiest.unwrap_or_default() * 100.0).round() / 100.0
    }

    /// Replaces the props, and the stage that has them.
    pub(crate) fn set_props(&mut self, props: Vec<Prop>) -> Result<(), CommandError> {
        if props.len() > MAX_PROPS || props.iter().map(|prop| prop.model.triangles).sum::<usize>() > MAX_TRIANGLES {
            return Err(CommandError::TooManyProps);
        }
        let mut stage = Stage::clone(&self.scenery);
        // Techniques get the map of the scene without its props, which would otherwise be drawn again for each move.
        stage.survey = if props.is_empty() { Default::default() } else { self.scenery.shared_survey().clone().into() };
        for prop in &props {
            let object = prop.model.object_on(&mut stage, &prop.name, &format!("{}: ", prop.name));
            stage.objects.push(Arc::new(object));
        }
        self.held = self.held.filter(|held| self.prop_at(held.object).is_none());
        (self.furnished, self.props) = ((!props.is_empty()).then(|| Arc::new(stage)), props);
        Ok(())
    }
}
