//! Adding, copying, moving and removing props.

use std::sync::Arc;

use glam::Vec3;
use scumble_scene::{Command, Imported, Placement, Prop};

use crate::{Error, Studio};

impl Studio {
    /// Adds a model to the scene and chooses it. If another was on show alone, the scene comes back.
    pub fn add_prop(&mut self, file_name: &str, model: Arc<Imported>) -> Result<(), Error> {
        self.insert_prop(self.document().new_prop(file_name, model))
    }

    /// Makes the model that has a tab of its own a prop.
    pub fn keep_model_as_prop(&mut self) -> Result<(), Error> {
        let shown = self.document().tab_model().map(|(name, model)| (name.to_owned(), model.clone()));
        shown.map_or(Ok(()), |(name, model)| self.add_prop(&name, model))
    }

    fn insert_prop(&mut self, prop: Prop) -> Result<(), Error> {
        let (document, name) = (self.document(), prop.name.clone());
        let put_away = match document.tab_model() {
            Some((_, model)) if *model == prop.model => Some(Command::ShowModel(None)),
            _ => document.model.is_some().then_some(Command::SetModelAside),
        };
        let add = Command::SetProps(document.props.iter().cloned().chain([prop]).collect());
        self.apply(Command::Batch(put_away.into_iter().chain([add]).collect()))?;
        self.chosen_prop = Some(name);
        Ok(())
    }

    /// The prop that the Move tool works on: the last one chosen, or else the newest.
    pub fn prop_in_hand(&self) -> Option<&Prop> {
        let document = Some(self.document()).filter(|document| document.model.is_none())?;
        self.chosen_prop.as_ref().and_then(|name| document.prop(name)).or(document.props.last())
    }

    pub fn choose_next_prop(&mut self) {
        let props = &self.document().props;
        let later = props.iter().skip_while(|prop| Some(*prop) != self.prop_in_hand()).nth(1);
        self.chosen_prop = later.or(props.first()).map(|prop| prop.name.clone());
    }

    /// Changes the prop in hand.
    pub fn place_prop(&mut self, change: impl FnOnce(&mut Placement)) -> Result<(), Error> {
        let Some(Prop { name, mut placement, .. }) = self.prop_in_hand().cloned() else { return Ok(()) };
        change(&mut placement);
        // Millimetres and hundredths of a degree keep the project's file readable.
        (placement.at, placement.turn) = ((placement.at * 1e3).round() / 1e3, (placement.turn * 100.0).round() / 100.0);
        self.apply(Command::Place { prop: name, placement })
    }

    pub fn duplicate_prop(&mut self) -> Result<(), Error> {
        let Some(original) = self.prop_in_hand() else { return Ok(()) };
        let (copy, Placement { at, size, .. }) =
            (self.document().new_prop(&original.file, original.model.clone()), original.placement);
        let free = self.document().emptiest_place(size);
        self.insert_prop(Prop {
            placement: Placement { at: Vec3::new(free.x, at.y, free.y), ..original.placement },
            ..copy
        })
    }

    pub fn remove_prop(&mut self) -> Result<(), Error> {
        let kept = self.document().props.iter().filter(|prop| Some(*prop) != self.prop_in_hand());
        self.apply(Command::SetProps(kept.cloned().collect()))
    }

    /// The added prop that is first at a point of the picture, counting no other object, and where the ray meets it.
    pub(crate) fn prop_under(&self, uv: glam::Vec2, aspect: f32) -> Option<(String, Vec3)> {
        let (document, ray) = (self.document(), self.ray_at(uv, aspect));
        let placed = document.stage().objects.iter().zip(self.motion.poses(document)).enumerate();
        let hits = placed
            .filter_map(|(index, (object, pose))| Some((document.prop_at(index)?, object.distance_along(ray, &pose)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(prop, distance)| (prop.name.clone(), ray.at(distance)))
    }

    /// A ring on the ground round the prop in hand, as points of the picture.
    pub fn prop_outline(&self, aspect: f32) -> Vec<glam::Vec2> {
        let Some(Prop { placement: Placement { at, size, .. }, .. }) = self.prop_in_hand() else { return Vec::new() };
        let middle = at.with_y(self.document().stage().floor_at(glam::vec2(at.x, at.z)));
        let ring = crate::drift::compass(48).map(|way| middle + 0.6 * size * Vec3::new(way.x, 0.0, way.y));
        ring.filter_map(|point| self.uv_at(point, aspect)).collect()
    }
}
