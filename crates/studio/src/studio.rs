//! A document, its history and its clock.

use glam::{Vec2, Vec3};
use scumble_render::{Culling, FieldView, Ghost, Gpu, Inspection, Renderer, Tile, View};
use scumble_scene::{
    Brush, Camera, Clock, Command, Document, History, Kind, Moment, Motion, RoomBuilder, Source, Staged,
};

use crate::brush::brush_for;
use crate::builds::Builds;
use crate::comparison::Comparison;
use crate::pen::Pen;
use crate::probing::Probing;
use crate::shelf::Shelved;
use crate::{Error, Project};

pub struct Studio {
    pub clock: Clock,
    pub view: View,
    pub(crate) field_view: Option<FieldView>,
    pub culling: Culling,
    /// Where the pointer is on the world while it is not down. Simulations can feel it, and nothing keeps it.
    pub hover: Option<Vec3>,
    /// What the asset brush would place.
    pub(crate) ghosts: Vec<Ghost>,
    pub(crate) cast: Option<Staged>,
    /// Where the camera was before it followed them, which is what is saved.
    pub(crate) lent_camera: Option<Camera>,
    /// What the Paint tool paints with.
    pub brush: Brush,
    /// The name of the added prop that the Move tool last took hold of.
    pub chosen_prop: Option<String>,
    /// Whether the clock goes back to the latest trigger each time its effects are over.
    pub loops_one_shots: bool,
    /// How many times slower than usual rooms are built.
    pub slow_motion: f32,
    pub(crate) room_builder: RoomBuilder,
    /// Those that were asked for during a walk.
    pub(crate) steps_to_come: i32,
    /// The part of the picture that is being drawn, if it is not all of it.
    pub(crate) tile: Option<Tile>,
    pub(crate) pen: Option<Pen>,
    pub(crate) history: History,
    /// How many more seconds must pass, paused or not, for the last stroke's paint to settle.
    pub(crate) settling: f64,
    pub(crate) shelf: Vec<Shelved>,
    /// The document as it was opened.
    pub(crate) opening: Document,
    pub(crate) motion: Motion,
    pub(crate) renderer: Renderer,
    pub(crate) builds: Builds,
    pub(crate) comparison: Option<Comparison>,
    pub(crate) pinned: Option<Document>,
    pub(crate) target: Option<(String, Source)>,
    /// While the stack is being built up, how many of the techniques that are on are shown.
    pub(crate) layers: Option<usize>,
    pub(crate) probing: Option<Probing>,
    pub(crate) inspection: Inspection,
    pub(crate) spent_loops: Vec<crate::SpentLoop>,
    /// What the latest frame showed, unless something has changed since.
    pub(crate) drawn: Option<(Moment, View)>,
}

impl Studio {
    pub fn new(gpu: &Gpu, document: Document) -> Self {
        Self::with_project(gpu, document.into())
    }

    pub fn with_project(gpu: &Gpu, Project { document, opening }: Project) -> Self {
        Self {
            clock: Clock { seconds: document.time, is_paused: false },
            comparison: None,
            pinned: None,
            target: None,
            layers: None,
            probing: None,
            inspection: Inspection::default(),
            spent_loops: Vec::new(),
            view: View::Final,
            field_view: None,
            culling: Culling::default(),
            hover: None,
            ghosts: Vec::new(),
            cast: None,
            lent_camera: None,
            brush: brush_for(&document),
            chosen_prop: None,
            loops_one_shots: false,
            slow_motion: 1.0,
            room_builder: RoomBuilder::default(),
            steps_to_come: 0,
            tile: None,
            pen: None,
            settling: 0.0,
            shelf: Vec::new(),
            motion: Motion::settled(document.held),
            history: History::new(document),
            opening,
            renderer: Renderer::new(gpu.with_own_count()),
            builds: Builds::default(),
            drawn: None,
        }
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// Carries on with another device, after the last was lost. Everything on it is made again from the document.
    pub fn move_to(&mut self, gpu: &Gpu) {
        (self.renderer, self.builds) = (Renderer::new(gpu.with_own_count()), Builds::default());
        self.comparison = self.comparison.take().map(|old| Comparison {
            shows_difference: old.shows_difference,
            ..Comparison::new(gpu, old.against, old.wipe)
        });
        self.touch();
    }

    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        // Another step of history ends the stroke, which could otherwise no longer be undone as one.
        if !matches!(command, Command::Look(_) | Command::Hold(_)) {
            self.finish_stroke();
        }
        Ok(self.change(|history| history.apply(command))?)
    }

    /// Ends a drag or a run of typing, so that the next change is an undo step of its own.
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    pub fn can_undo(&self) -> bool {
        self.history.past().next().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) -> bool {
        (self.pen, self.settling) = (None, 0.0);
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> bool {
        self.pen = None;
        self.travel(History::redo)
    }

    fn travel(&mut self, step: fn(&mut History) -> bool) -> bool {
        let set = self.document().set.clone();
        let has_moved = self.change(step);
        self.ghosts.clear();
        if !self.document().set.shares_polygons_with(&set) {
            self.restart_fields();
        }
        has_moved
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let room = |studio: &Self| studio.rooms().map_or(0, |rooms| i64::from(rooms.at));
        let (stage, room_before) = (self.document().stage().clone(), room(self));
        let result = change(&mut self.history);
        match self.document().stage().matches_but_for_rooms(&stage) {
            true => self.motion.walk(room(self) - room_before),
            false => self.settle(),
        }
        self.refresh_probe();
        self.drawn = None;
        result
    }

    /// For a change to code, which shows only once it is built. A frame now would just hold that build up.
    pub(crate) fn unseen<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let drawn = self.drawn;
        let result = change(self);
        self.drawn = drawn;
        result
    }

    /// Asks for a new frame.
    pub fn touch(&mut self) {
        self.drawn = None;
    }

    /// Makes the next frame work every field out afresh, from the document and the time.
    pub fn restart_fields(&mut self) {
        self.renderer.restart_fields();
        self.comparison.iter_mut().for_each(|other| other.renderer.restart_fields());
        self.touch();
    }

    /// Finishes every lift, and any walk, at once.
    pub fn settle(&mut self) {
        (self.motion, self.steps_to_come, self.drawn) = (Motion::settled(self.document().held), 0, None);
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
        if self.motion.advance(self.history.document().held, seconds as f32) {
            self.drawn = None;
        }
        self.advance_rooms(seconds);
        self.advance_areas();
    }

    /// The prop at a point of the picture, from (0, 0) at the top left to (1, 1).
    pub fn pick(&self, uv: Vec2, aspect: f32) -> Option<usize> {
        self.pick_kind(Kind::Prop, uv, aspect)
    }

    pub(crate) fn pick_kind(&self, kind: Kind, uv: Vec2, aspect: f32) -> Option<usize> {
        let document = self.document();
        document.stage().pick_kind(kind, &self.motion.poses(document), self.ray_at(uv, aspect))
    }
}
