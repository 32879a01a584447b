//! One open project: a document with its history, the view of it, its clock, and the scene built from those.
//!
//! It has no GPU. Each file here adds the requests of one subject, and turns them into commands.

mod artwork;
mod drift;
mod editing;
mod looks;
mod pen;
mod picking;
mod play;
mod probing;
mod props;
mod rooms;
mod saving;
mod triggers;
mod views;
mod zones;

use std::sync::Arc;

use scumble_render::{Display, RenderScene};
use scumble_scene::{
    Brush, Camera, Clock, Command, Document, Entry, Held, History, Material, Motion, Pose, Scene, SceneBuilder,
    TICK_RATE, ViewState, Viewpoint,
};

use crate::{Project, Result, View};
pub(crate) use artwork::oversize_notice;
pub use artwork::{ImageFile, ImageSlot};
pub(crate) use drift::compass;
pub(crate) use editing::is_screen;
pub use looks::{MaterialColor, MaterialState};
use pen::Pen;
pub use play::Trail;
pub use probing::ProbeState;
use probing::Probing;
pub use rooms::ROOM_BUDGET;
pub use saving::{LONGEST_LINK, Shared};
pub(crate) use triggers::ONE_SHOT_SECONDS;
pub use triggers::SHOWING_AGE;
pub use views::ViewChoice;
pub use zones::AREA_BUDGET;

pub struct Session {
    pub clock: Clock,
    pub display: Display,
    /// What the Paint tool paints with. It starts at a size that suits the scene.
    pub brush: Brush,
    /// The name of the added prop that the Move tool last took hold of.
    pub chosen_prop: Option<String>,
    /// Whether the clock goes back to the latest trigger each time its effects are over.
    pub loops_one_shots: bool,
    /// How many times slower than usual rooms are built.
    pub slow_motion: f32,
    history: History,
    /// The document that resets go back to.
    pub(crate) opening: Document,
    view: ViewState,
    pub(crate) builder: SceneBuilder,
    pen: Option<Pen>,
    /// How many more seconds must pass, paused or not, for the last stroke's paint to settle.
    settling: f64,
    /// The steps through rooms that were asked for during a walk.
    steps_to_come: i32,
    pub(crate) probing: Option<Probing>,
    /// While the stack is shown one by one, how many of the techniques that are on are shown.
    pub(crate) layers: Option<usize>,
    revisions: Revisions,
}

/// Counts of changes. Whatever follows a session compares these with the last that it saw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// Of anything that changes the picture, apart from time.
    pub picture: u64,
    /// Of the document and the room on show. Looking around, and a stroke's growing, do not count.
    pub work: u64,
    /// Of the times that fields have been asked to start again.
    pub fields: u64,
}

impl Session {
    pub fn new(project: impl Into<Project>) -> Self {
        let Project { document, opening, mut builder } = project.into();
        let view = ViewState::new(document.opens_at);
        builder.follow(&document, &view);
        builder.build_rooms(f64::INFINITY, false);
        Self {
            clock: Clock { seconds: document.time, is_paused: false },
            display: Display::default(),
            brush: Brush { radius: (0.65 * builder.scene().area.size).round().max(1.0) / 10.0, ..Brush::default() },
            chosen_prop: None,
            loops_one_shots: false,
            slow_motion: 1.0,
            history: History::new(document),
            opening,
            view,
            builder,
            pen: None,
            settling: 0.0,
            steps_to_come: 0,
            probing: None,
            layers: None,
            revisions: Revisions::default(),
        }
    }

    /// The same picture in a session of its own, with no history, so that an export cannot see later changes.
    pub fn detached(&self) -> Self {
        let opens_at = Viewpoint { camera: self.view.camera, ..self.view.viewpoint() };
        let project =
            Project { builder: self.builder.clone(), ..Document { opens_at, ..self.document().clone() }.into() };
        let mut copy = Self { clock: self.clock, ..Self::new(project) };
        self.view.figures.iter().for_each(|figures| copy.show_figures(figures.clone()));
        copy
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// The entries that are switched on, in stack order.
    pub fn enabled(&self) -> impl Iterator<Item = &Entry> {
        self.document().stack.iter().filter(|entry| entry.is_enabled)
    }

    pub fn view(&self) -> &ViewState {
        &self.view
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.builder.scene()
    }

    pub fn revisions(&self) -> Revisions {
        self.revisions
    }

    /// Where each of the scene's nodes is now.
    pub fn poses(&self) -> Vec<Pose> {
        self.view.poses(self.document(), self.scene())
    }

    /// What was made coarser or left out, and why.
    pub fn project_warnings(&self) -> impl Iterator<Item = String> {
        self.scene().map_warning().into_iter().chain(self.document().warnings())
    }

    /// The input of a renderer. `document` is this session's, or one with another stack, sun or materials.
    pub(crate) fn render_scene<'a>(&self, document: &'a Document, geometry: &'a Arc<Scene>) -> RenderScene<'a> {
        let of_figures = |material: &Material| self.view.figures.as_ref()?.repaints.get(&material.name);
        let repainted = |material| {
            of_figures(material)
                .map_or_else(|| document.repainted(material), |it| it.applied_to(material, &document.images))
        };
        let seconds = self.clock.tick() as f64 / TICK_RATE + f64::from(self.since_tick());
        RenderScene {
            geometry,
            poses: self.view.poses(document, geometry),
            resting_poses: self.view.resting_poses(document, geometry),
            materials: geometry.materials.iter().map(repainted).collect(),
            placed: &document.set.placed,
            camera: self.view.camera,
            sun: document.sun,
            has_areas: !document.set.areas.is_empty(),
            tunings: document.stack.iter().map(|entry| (entry.id.as_str(), &entry.tuning)).collect(),
            switched_off: Vec::new(),
            images: &document.images,
            strokes: &document.strokes,
            triggered: self.view.triggered(document, geometry, seconds),
        }
    }

    pub(crate) fn since_tick(&self) -> f32 {
        (self.clock.seconds - self.clock.tick() as f64 / TICK_RATE).clamp(0.0, TICK_RATE.recip()) as f32
    }

    pub fn apply(&mut self, command: Command) -> Result {
        // Another step of history ends the stroke, which could otherwise no longer be undone as one.
        self.finish_stroke();
        let is_work = !matches!(command, Command::ExtendStroke(_));
        let needs_compiling = command.needs_compiling();
        let apply = |session: &mut Self| session.change(is_work, |history, view| history.apply(command, view));
        Ok(if needs_compiling { self.unseen(apply) } else { apply(self) }?)
    }

    pub fn look(&mut self, camera: Camera) {
        self.view.camera = camera;
        self.touch();
    }

    /// Lifts a node, turns it, or with `None` puts it down.
    pub fn hold(&mut self, held: Option<Held>) {
        self.view.held = held.filter(|held| held.node < self.document().node_names().len());
        self.touch();
    }

    /// Ends a drag or a run of typing, so that the next change is an undo step of its own.
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn undo(&mut self) -> bool {
        self.settling = 0.0;
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> bool {
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History, &mut ViewState) -> bool) -> bool {
        let set = self.document().set.clone();
        self.pen = None;
        let has_moved = self.change(true, step);
        self.finish_rooms();
        self.display.ghosts.clear();
        if !self.document().set.shares_polygons_with(&set) {
            self.restart_fields();
        }
        has_moved
    }

    /// Every change to the document or to the room on show comes through here, so that the scene follows it.
    fn change<T>(&mut self, is_work: bool, change: impl FnOnce(&mut History, &mut ViewState) -> T) -> T {
        let scene_before = self.scene().clone();
        let room_before = self.view.room;
        let result = change(&mut self.history, &mut self.view);
        self.builder.follow(self.history.document(), &self.view);
        match self.scene().shares_base_with(&scene_before) {
            true => self.view.motion.walk(i64::from(self.view.room) - i64::from(room_before)),
            false => self.settle(),
        }
        self.refresh_probe();
        self.revisions.work += u64::from(is_work);
        self.touch();
        result
    }

    /// Runs a step of the builder, and asks for a frame if the scene has changed.
    fn build(&mut self, step: impl FnOnce(&mut SceneBuilder)) {
        let before = self.scene().clone();
        step(&mut self.builder);
        self.revisions.picture += u64::from(*self.scene() != before);
    }

    /// For a change to the stack or its code, which shows only once it is compiled. A frame now would just hold that up.
    fn unseen<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let picture = self.revisions.picture;
        let result = change(self);
        self.revisions.picture = picture;
        result
    }

    /// Asks for a new frame.
    pub fn touch(&mut self) {
        self.revisions.picture += 1;
    }

    /// Makes the next frame work every field out afresh, from the document and the time.
    pub fn restart_fields(&mut self) {
        self.revisions.fields += 1;
        self.touch();
    }

    /// Finishes every lift, and any walk, at once.
    pub fn settle(&mut self) {
        self.view.motion = Motion::settled(self.view.held);
        self.steps_to_come = 0;
        self.touch();
    }

    /// Whether [`Session::advance`] would change nothing.
    pub fn is_at_rest(&self) -> bool {
        let is_moving = self.steps_to_come != 0 || self.view.motion != Motion::settled(self.view.held);
        self.clock.is_paused && !self.is_settling() && !is_moving && self.is_whole()
    }

    /// Lets time pass. Lifts and strokes go on even while the clock is paused.
    pub fn advance(&mut self, seconds: f64) {
        match self.pen.take() {
            Some(pen) => self.advance_with_pen(pen, seconds),
            None => {
                let settled = seconds.min(self.settling);
                self.settling -= settled;
                self.clock.advance(seconds);
                self.clock.seconds += if self.clock.is_paused { settled } else { 0.0 };
            }
        }
        self.loop_one_shot();
        if self.view.motion.advance(self.view.held, seconds as f32) {
            self.touch();
        }
        self.advance_rooms(seconds);
        self.stream(AREA_BUDGET);
    }

    /// Puts away whatever is under way, and hands what is chosen for the whole studio to the `next` session.
    pub(crate) fn give_way_to(&mut self, next: &mut Self) {
        self.finish_stroke();
        self.dismiss_figures();
        self.settle();
        // Strokes and triggers belong to their ticks, and would be made again if the clock went back.
        let is_stroked = !self.document().strokes.newest().eq(self.opening.strokes.newest());
        if !is_stroked && self.document().triggers == self.opening.triggers {
            self.clock.seconds = self.opening.time;
        }
        self.settling = 0.0;
        self.loops_one_shots = false;
        self.layers = None;
        self.probing = None;
        let Display { view, inspection, culling, .. } = std::mem::take(&mut self.display);
        let view = Some(view).filter(|view| *view != View::Zones).unwrap_or_default();
        next.display = Display { view, inspection, culling, ..Display::default() };
        next.clock.is_paused = self.clock.is_paused;
        next.slow_motion = self.slow_motion;
    }
}
