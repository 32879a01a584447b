//! Figures that something outside the document moves, such as a character. They are drawn, but never kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Mat4;

use crate::{Document, Material, Object, Repaint, Stage, Trigger};

/// Objects whose meshes index these materials.
#[derive(Debug, Default)]
pub struct Figures {
    pub objects: Vec<Object>,
    pub materials: Vec<Material>,
    /// The name of a scene's own object that they stand in for.
    pub replaces: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Cast {
    pub figures: Arc<Figures>,
    /// The world from each of the objects.
    pub poses: Vec<Mat4>,
    pub repaints: BTreeMap<String, Repaint>,
    /// It may name one of the objects, and then moves with it.
    pub trigger: Option<Trigger>,
}

/// A cast on a stage, after that stage's own objects.
#[derive(Clone, Debug)]
pub struct Staged {
    cast: Cast,
    beneath: Arc<Stage>,
    pub(crate) stage: Arc<Stage>,
}

impl PartialEq for Staged {
    fn eq(&self, other: &Self) -> bool {
        self.stage == other.stage && self.cast.poses == other.cast.poses
    }
}

impl Staged {
    /// The stage of an `earlier` one is kept if it still serves, so that the renderer uploads nothing.
    pub fn new(cast: Cast, beneath: &Arc<Stage>, earlier: Option<&Staged>) -> Self {
        let serves = |it: &&Staged| it.beneath == *beneath && Arc::ptr_eq(&it.cast.figures, &cast.figures);
        let stage = earlier.filter(serves).map_or_else(|| joined(beneath, &cast.figures), |it| it.stage.clone());
        Self { cast, beneath: beneath.clone(), stage }
    }

    /// Puts it into a document that is about to be drawn.
    pub fn enter(&mut self, document: &mut Document) {
        *self = Self::new(self.cast.clone(), document.stage(), Some(self));
        document.repaints.extend(self.cast.repaints.clone());
        if let Some(trigger) = self.cast.trigger.clone() {
            document.triggers.insert(document.triggers.partition_point(|it| it.tick <= trigger.tick), trigger);
        }
        document.cast = Some(self.clone());
    }

    pub(crate) fn pose_of(&self, object: usize) -> Option<Mat4> {
        self.cast.poses.get(object.checked_sub(self.beneath.objects.len())?).copied()
    }
}

fn joined(beneath: &Arc<Stage>, figures: &Figures) -> Arc<Stage> {
    let base = beneath.base.clone().or(Some(beneath.clone()));
    let mut stage = Stage { base, survey: beneath.survey.clone(), ..beneath.without_survey() };
    for replaced in stage.objects.iter_mut().filter(|object| figures.replaces.as_ref() == Some(&object.name)) {
        *replaced = Arc::new(Object::of_meshes("", replaced.kind, Vec::new()));
    }
    for object in &figures.objects {
        let meshes = object.meshes.iter().map(|(material, mesh)| (material + beneath.materials.len(), mesh.clone()));
        stage.objects.push(Arc::new(Object { meshes: meshes.collect(), ..object.clone() }));
    }
    stage.materials.extend_from_slice(&figures.materials);
    Arc::new(stage)
}
