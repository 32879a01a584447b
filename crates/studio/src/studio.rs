//! A document, its clock, and the renderer that keeps up with both.

use glam::{Vec2, Vec3, Vec4};
use scumble_render::{Culling, Difference, FieldView, Frame, Ghost, Gpu, GpuError, Inspection, Renderer, Tile, View};
use scumble_scene::{Brush, Clock, Command, Document, History, Kind, Moment, Motion, RoomBuilder, Source, TICK_RATE};
use scumble_shader::{Diagnostic, Program, Role, link, nearest};

use crate::brush::brush_for;
use crate::builds::Builds;
use crate::comparison::Comparison;
use crate::pen::Pen;
use crate::probing::Probing;
use crate::shelf::Shelved;
use crate::{Build, Built, Error, Project};

pub struct Studio {
    pub clock: Clock,
    pub view: View,
    pub(crate) field_view: Option<FieldView>,
    pub culling: Culling,
    /// Where the pointer is on the world while it is not down. Simulations can feel it, and nothing keeps it.
    pub hover: Option<Vec3>,
    /// What the asset brush would place.
    pub(crate) ghosts: Vec<Ghost>,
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
    /// What the latest frame showed, unless something has changed since.
    drawn: Option<(Moment, View)>,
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
            view: View::Final,
            field_view: None,
            culling: Culling::default(),
            hover: None,
            ghosts: Vec::new(),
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

    pub(crate) fn touch(&mut self) {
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

    /// Starts compiling, if the stack has changed. Hand the result to [`Studio::finish_build`].
    pub fn begin_build(&mut self) -> Option<Build> {
        let own = self.with_frame(self.on_show(), |studio, frame| studio.builds.begin(frame, &mut studio.renderer));
        own.or_else(|| {
            self.with_frame(self.compared()?, |studio, frame| {
                let other = studio.comparison.as_mut()?;
                other.builds.begin(frame, &mut other.renderer)
            })
        })
    }

    pub fn finish_build(&mut self, built: Built) -> Result<(), GpuError> {
        self.drawn = None;
        match &mut self.comparison {
            _ if self.builds.began(&built) => self.builds.finish(built, &mut self.renderer),
            Some(other) if other.builds.began(&built) => other.builds.finish(built, &mut other.renderer),
            _ => Ok(()),
        }
    }

    /// Compiles until the pipelines match the document, builds its rooms and loads its areas.
    pub async fn build(&mut self) -> Result<(), GpuError> {
        self.finish_rooms();
        self.finish_areas();
        while let Some(build) = self.begin_build() {
            self.finish_build(build.wait().await)?;
        }
        Ok(())
    }

    pub fn is_built(&self) -> bool {
        let is_other_built = self
            .comparison
            .as_ref()
            .zip(self.compared())
            .is_none_or(|(other, document)| other.builds.is_settled(&document));
        let has_rooms = self.room_progress().is_none() && !self.motion.is_walking() && !self.document().is_streaming();
        has_rooms && self.unchecked().is_none() && self.builds.is_settled(&self.on_show()) && is_other_built
    }

    /// What is wrong with the present text of a technique in the stack.
    pub fn diagnostic(&self, id: &str) -> Option<&Diagnostic> {
        self.builds.diagnostic(self.document().entry(id).ok()?)
    }

    /// What is doubtful in the present text of a technique, or has been cut short.
    pub fn warnings(&self, id: &str) -> Vec<Diagnostic> {
        let entry = self.document().entry(id).ok();
        let technique = entry.and_then(|entry| self.builds.trials.outcome_for(entry).or(entry.source.technique()));
        let Some(technique) = technique else { return Vec::new() };
        // Reading a field that nothing makes is allowed, but not if it is nearly the name of one.
        let misspelt = technique.header.fields_read().iter().filter_map(|(name, span)| {
            let meant =
                nearest(name, self.field_specs().map(|field| field.name.as_str())).filter(|meant| meant != name)?;
            Some(Diagnostic::new(span.clone(), format!("nothing makes a field `{name}`: did you mean `{meant}`?")))
        });
        technique.warnings().into_iter().chain(misspelt).collect()
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.renderer.pipelines().into_iter().flat_map(|pipelines| pipelines.programs())
    }

    /// The whole WGSL that the GPU runs a technique in. One that is not running is linked alone.
    pub fn linked_source(&self, id: &str) -> String {
        let holds_it = |program: &&Program| match program.role {
            Role::Cast | Role::Depth | Role::Cull | Role::Trial => false,
            Role::Draw => program.members[0].id == id,
            _ => program.members.iter().any(|member| member.id == id),
        };
        let alone = || {
            let linked = link(&[(id.to_owned(), self.document().entry(id).ok()?.last_good.clone()?)], false).ok()?;
            linked.programs().find(holds_it).map(|program| program.source().to_owned())
        };
        let running = self.programs().find(holds_it).map(|program| program.source().to_owned());
        running.or_else(alone).unwrap_or_else(|| "// There is nothing to link until the error is mended.\n".to_owned())
    }

    /// Whether anything that is running moves between held frames.
    pub fn is_continuous(&self) -> bool {
        let others = self
            .comparison
            .iter()
            .filter_map(|other| other.renderer.pipelines())
            .flat_map(|pipelines| pipelines.programs());
        self.programs().chain(others).flat_map(|program| &program.members).any(|member| member.technique.is_continuous)
    }

    pub(crate) fn moment(&self) -> Moment {
        let moment = self.clock.moment(self.document().rate);
        if self.is_continuous() { moment } else { Moment { seconds: 0.0, ..moment } }
    }

    /// Whether there is anything to draw with yet.
    pub fn can_draw(&self) -> bool {
        self.renderer.pipelines().is_some()
    }

    /// Whether drawing now would give another picture than the last.
    pub fn is_stale(&self) -> bool {
        self.drawn != Some((self.moment(), self.view))
    }

    /// Draws with whatever pipelines are installed.
    pub fn draw(&mut self, target: &wgpu::TextureView) {
        let (mut document, compared, gpu) = (self.on_show(), self.compared(), self.gpu().clone());
        let is_ready = |other: &&mut Comparison| compared.is_some() && other.renderer.pipelines().is_some();
        let subtracting = self.comparison.as_mut().filter(is_ready).filter(|other| other.shows_difference);
        let mut difference = subtracting.map(|other| Difference::for_target(other.difference.take(), &gpu, target));
        let ([ours, theirs], wipes) =
            (difference.as_ref().map_or([target; 2], Difference::sides), difference.is_none());
        self.builds.trials.hold_back(&mut document);
        self.with_frame(document, |studio, frame| studio.renderer.draw(frame, ours));
        if let Some((mut document, other)) = compared.zip(self.comparison.as_ref()) {
            other.builds.trials.hold_back(&mut document);
            self.with_frame(document, |studio, frame| {
                let other = studio.comparison.as_mut()?;
                other.renderer.draw(&Frame { wipe: wipes.then_some(other.wipe), ..*frame }, theirs);
                Some(())
            });
        }
        difference.iter_mut().for_each(|difference| difference.draw(target));
        if let Some(other) = &mut self.comparison {
            other.difference = difference;
        }
        self.drawn = Some((self.moment(), self.view));
    }

    /// The document as the picture shows it, which may be part built up, or hold a probe.
    fn on_show(&self) -> Document {
        let mut document = self.document().clone();
        let enabled = document.stack.iter_mut().filter(|entry| entry.is_enabled);
        enabled.skip(self.layers.unwrap_or(usize::MAX)).for_each(|entry| entry.is_enabled = false);
        self.probing.iter().for_each(|probing| probing.put_into(&mut document));
        document
    }

    fn with_frame<T>(&mut self, document: Document, work: impl FnOnce(&mut Self, &Frame) -> T) -> T {
        let (tick, field_view, ghosts) = (self.clock.tick(), self.field_view.clone(), self.ghosts.clone());
        let frame = Frame {
            document: &document,
            poses: &self.motion.poses(&document),
            moment: self.moment(),
            tick,
            since_tick: (self.clock.seconds - tick as f64 / TICK_RATE).clamp(0.0, TICK_RATE.recip()) as f32,
            hover: self.hover,
            ghosts: &ghosts,
            view: self.view,
            field_view: field_view.as_ref(),
            culling: self.culling,
            inspection: self.inspection,
            wipe: None,
            tile: self.tile,
        };
        work(self, &frame)
    }

    /// A field's texels as the last frame left them, in rows from the least Z.
    pub async fn read_field(&mut self, name: &str) -> Result<Vec<Vec4>, Error> {
        let texels = self.renderer.read_field(name).await?;
        texels.ok_or_else(|| Error::unknown("field", name, self.renderer.fields().map(|field| field.name.as_str())))
    }

    /// How many of a technique's instances the last frame drew, after culling.
    pub async fn instances_drawn(&self, id: &str) -> Result<u32, GpuError> {
        self.renderer.instances_drawn(id).await
    }
}
