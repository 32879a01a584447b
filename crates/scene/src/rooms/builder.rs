//! Brings a document's rooms up to date with its plans, within a budget of triangles for each frame.

use super::Recipe;
use super::job::Job;
use super::layout::lay_out;
use crate::Document;

#[derive(Default)]
pub struct RoomBuilder {
    job: Option<Job>,
    /// Tiles are never split, so what one takes past a budget comes out of the next.
    overspent: f64,
}

impl RoomBuilder {
    /// Builds about `budget` triangles' worth. A room that is not `watched` shows only when it is whole.
    /// Returns whether the document changed.
    pub fn advance(&mut self, document: &mut Document, budget: f64, is_watched: bool) -> bool {
        let (mut left, mut has_changed) = (budget - self.overspent, false);
        while left > 0.0 {
            let Some(job) = self.job_for(document) else { break };
            while left > 0.0 && !job.is_done() {
                left -= job.add_tile() as f64;
            }
            if job.is_done() || is_watched {
                document.put_room(job.recipe.number, job.object());
                has_changed = true;
            }
            self.job.take_if(|job| job.is_done());
        }
        self.overspent = (-left).max(0.0);
        has_changed
    }

    /// The number of the room that is being built, and how much of it is done.
    pub fn progress(&self, document: &Document) -> Option<(u32, f32)> {
        let recipe = document.unbuilt_room()?;
        Some((recipe.number, self.job.as_ref().filter(|job| *job.recipe == recipe).map_or(0.0, Job::progress)))
    }

    fn job_for(&mut self, document: &Document) -> Option<&mut Job> {
        let wanted = document.unbuilt_room();
        self.job.take_if(|job| Some(&*job.recipe) != wanted.as_ref());
        if self.job.is_none() {
            let recipe = wanted?;
            let placed = lay_out(&recipe, document.scenery.biome.as_ref()?).ok()?;
            self.job = Some(Job::new(recipe, placed));
        }
        self.job.as_mut()
    }
}

impl Document {
    /// Builds every room at once.
    pub fn finish_rooms(&mut self) -> bool {
        RoomBuilder::default().advance(self, f64::INFINITY, false)
    }

    /// Makes a room be built again, as if it were new.
    pub fn take_down_room(&mut self, number: u32) {
        if self.scenery.room(number).is_some() {
            self.put_room(number, super::room_object(Default::default(), Vec::new(), Vec::new()));
        }
    }

    /// The nearest room that is missing or out of date. One whose plan has a mistake is left out.
    fn unbuilt_room(&self) -> Option<Recipe> {
        let rooms = self.buildable_rooms().filter(|_| self.scenery.biome.is_some())?;
        let is_wanted = |recipe: &Recipe| {
            let built = self.scenery.room(recipe.number).and_then(|object| object.room.as_ref()?.built.as_deref());
            built != Some(recipe) && recipe.plan.ring().is_ok()
        };
        let unbuilt = rooms.near().map(|number| rooms.recipe(number)).filter(is_wanted);
        unbuilt.min_by_key(|recipe| recipe.number.abs_diff(rooms.at))
    }
}
