//! Adding, copying, moving and removing props.

use std::sync::Arc;

use glam::Vec3;
use scumble_scene::{Command, Imported, Placement, Prop, emptiest_place};

use crate::{Result, Session};

impl Session {
    /// Adds a model to the scene and chooses it. If another was on show alone, the scene comes back.
    pub fn add_prop(&mut self, file_name: &str, model: Arc<Imported>) -> Result {
        self.insert_prop(self.document().new_prop(file_name, model))
    }

    /// Makes the model that has a tab of its own a prop.
    pub fn keep_model_as_prop(&mut self) -> Result {
        self.document().tab_model.clone().map_or(Ok(()), |tab| self.add_prop(&tab.name, tab.model))
    }

    /// It goes where the least is in its way.
    fn insert_prop(&mut self, mut prop: Prop) -> Result {
        let document = self.document();
        let free = emptiest_place(document, self.scene(), self.view.viewpoint(), prop.placement.size);
        prop.placement.at = Vec3::new(free.x, prop.placement.at.y, free.y);
        let name = prop.name.clone();
        let mut aside = document.tab_model.clone().filter(|tab| tab.model != prop.model);
        aside.iter_mut().for_each(|tab| tab.is_shown = false);
        let add = Command::SetProps(document.props.iter().cloned().chain([prop]).collect());
        self.apply(Command::Batch(vec![Command::SetTabModel(aside), add]))?;
        self.chosen_prop = Some(name);
        Ok(())
    }

    /// The prop that the Move tool works on: the last one chosen, or else the newest.
    pub fn prop_in_hand(&self) -> Option<&Prop> {
        let document = Some(self.document()).filter(|document| document.shown_model().is_none())?;
        self.chosen_prop.as_ref().and_then(|name| document.prop(name)).or(document.props.last())
    }

    /// Changes the prop in hand.
    pub fn place_prop(&mut self, change: impl FnOnce(&mut Placement)) -> Result {
        let Some(Prop { name, mut placement, .. }) = self.prop_in_hand().cloned() else { return Ok(()) };
        change(&mut placement);
        // Millimetres and hundredths of a degree keep the project's file readable.
        (placement.at, placement.turn) = ((placement.at * 1e3).round() / 1e3, (placement.turn * 100.0).round() / 100.0);
        self.apply(Command::Place { prop: name, placement })
    }

    pub fn duplicate_prop(&mut self) -> Result {
        let Some(original) = self.prop_in_hand() else { return Ok(()) };
        let copy = self.document().new_prop(&original.file, original.model.clone());
        self.insert_prop(Prop { placement: original.placement, ..copy })
    }

    pub fn remove_prop(&mut self) -> Result {
        let kept = self.document().props.iter().filter(|prop| Some(*prop) != self.prop_in_hand());
        self.apply(Command::SetProps(kept.cloned().collect()))
    }
}
