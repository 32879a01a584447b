//! Builds the scene from a document. Each step keeps what it made, and makes only what has changed.
//!
//! The steps add nodes in a fixed order: the scenery with a model or props, rooms, the set, and figures.

mod base;
mod free_place;
mod piece;
mod pits;
mod polygons;
mod prebuilt;
mod room_job;
mod rooms;
mod set;
mod streaming;

pub use free_place::emptiest_place;
pub(crate) use prebuilt::BuiltObjects;
pub use prebuilt::Prebuilt;
pub(crate) use rooms::empty_room_slots;
pub use streaming::Zone;

use std::sync::Arc;

use crate::{Document, Figures, Scene, Scenery, ViewState};
use base::BaseRecipe;
use rooms::RoomBuilder;
use set::SetBuilder;

#[derive(Clone)]
pub struct SceneBuilder {
    recipe: BaseRecipe,
    rooms: RoomBuilder,
    set: SetBuilder,
    figures: Option<Arc<Figures>>,
    /// The scene after each step.
    base: Arc<Scene>,
    with_rooms: Arc<Scene>,
    with_set: Arc<Scene>,
    with_figures: Arc<Scene>,
}

/// The first step whose nodes have changed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Step {
    Rooms,
    Set,
    Figures,
}

impl SceneBuilder {
    /// Starts with the scenery alone.
    pub fn new(scenery: &Arc<Scenery>) -> Self {
        Self {
            recipe: BaseRecipe { scenery: scenery.clone(), model: None, props: Vec::new() },
            rooms: RoomBuilder::default(),
            set: SetBuilder::default(),
            figures: None,
            base: scenery.scene.clone(),
            with_rooms: scenery.scene.clone(),
            with_set: scenery.scene.clone(),
            with_figures: scenery.scene.clone(),
        }
    }

    /// What tools work on. It has no figures.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.with_set
    }

    /// What is drawn.
    pub fn scene_with_figures(&self) -> &Arc<Scene> {
        &self.with_figures
    }

    /// Follows a change. Rooms and areas come later, from [`Self::build_rooms`] and [`Self::stream`].
    pub fn follow(&mut self, document: &Document, view: &ViewState) {
        self.follow_from(document, view, &Prebuilt::default());
    }

    pub(crate) fn follow_from(&mut self, document: &Document, view: &ViewState, prebuilt: &Prebuilt) {
        if self.recipe.scenery != document.scenery {
            *self = Self::new(&document.scenery);
        }
        let recipe = BaseRecipe::of(document);
        let has_new_base = recipe != self.recipe;
        if has_new_base {
            self.base = recipe.build();
            self.recipe = recipe;
        }
        let figures = view.figures.as_ref().map(|posed| posed.figures.clone());
        let changes = [
            (Step::Rooms, self.rooms.arrange(view.room_row(document)) || has_new_base),
            (Step::Set, self.set.follow(&document.set, prebuilt)),
            (Step::Figures, figures.as_ref().map(Arc::as_ptr) != self.figures.as_ref().map(Arc::as_ptr)),
        ];
        self.figures = figures;
        if let Some((step, _)) = changes.into_iter().find(|(_, has_changed)| *has_changed) {
            self.compose(step, prebuilt);
        }
    }

    /// Builds about `budget` triangles of rooms. One that is not `watched` shows only when it is whole.
    pub fn build_rooms(&mut self, budget: f64, is_watched: bool) {
        if self.recipe.scenery.biome.as_ref().is_some_and(|biome| self.rooms.advance(biome, budget, is_watched)) {
            self.compose(Step::Rooms, &Prebuilt::default());
        }
    }

    /// The number of the room that is being built, and how much of it is done.
    pub fn room_progress(&self) -> Option<(u32, f32)> {
        self.rooms.progress()
    }

    /// Makes a room be built again, as if it were new.
    pub fn take_down_room(&mut self, number: u32) {
        self.rooms.take_down(number);
        self.compose(Step::Rooms, &Prebuilt::default());
    }

    fn compose(&mut self, from: Step, prebuilt: &Prebuilt) {
        if from <= Step::Rooms {
            self.with_rooms = self.rooms.added_to(&self.base);
        }
        if from <= Step::Set {
            self.with_set = self.set.added_to(&self.with_rooms, &self.with_set, prebuilt);
        }
        self.with_figures =
            self.figures.as_ref().map_or_else(|| self.with_set.clone(), |it| it.added_to(&self.with_set));
    }
}
