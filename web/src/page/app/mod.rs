//! The studio as components see it: read it to follow its changes, and act on it to make them.

mod loose_files;
pub mod notice;
mod open_drafts;
mod topics;
pub mod transition;

use glam::{UVec2, Vec2};
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Clock, Document};
use scumble_studio::{Against, Error, Gpu, OneByOne, Readout, Row, Session, Studio, ToolKind, Toolbox};
use web_sys::HtmlCanvasElement;

use super::browser::canvas::{Backend, Canvas, full_size};
use super::browser::glue::{self, Editor};
use super::course::Place;
use super::tasks::Task;
use super::wording::sentence;
pub use loose_files::LooseFiles;
pub use notice::{Notice, NoticeKind};
pub use open_drafts::{OWN_SCENE, OpenDraft, OpenDrafts, Saving};
use topics::Topics;
use transition::Transition;

#[derive(Clone, Copy)]
pub struct App {
    studio: StoredValue<Studio, LocalStorage>,
    toolbox: StoredValue<Toolbox, LocalStorage>,
    topics: Topics,
    /// It has a signal of its own so that passing time wakes only the time bar.
    pub clock: RwSignal<Clock>,
    pub rows: Memo<Vec<Row>>,
    chosen: RwSignal<String>,
    /// The row whose controls and code are on show.
    pub selected: Memo<Option<Row>>,
    pub selected_id: Memo<Option<String>>,
    /// What the left of the wipe shows, during a comparison.
    pub compared_with: Memo<Option<Against>>,
    pub shows_difference: Memo<bool>,
    pub one_by_one: Memo<Option<OneByOne>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Whether the canvas has yet to show the latest change.
    pub is_busy: RwSignal<bool>,
    /// Whether something has changed since the last frame was begun.
    pub is_touched: StoredValue<bool>,
    /// A lost device gives way to a new canvas.
    pub canvas: RwSignal<(HtmlCanvasElement, Backend), LocalStorage>,
    pub drafts: OpenDrafts,
    pub transition: RwSignal<Transition>,
    pub editor: RwSignal<Option<Editor>, LocalStorage>,
    /// The material that the controls set, and whether it was picked on the picture.
    pub material: RwSignal<Option<(String, bool)>>,
    /// The point of the picture that is being read, from 0 to 1, and what is there.
    pub pointed_at: RwSignal<Option<Vec2>>,
    pub readout: RwSignal<Option<Readout>>,
    pub tool: RwSignal<ToolKind>,
    pub tasks: RwSignal<Vec<Task>, LocalStorage>,
    pub loose: LooseFiles,
    /// The hidden input, in the top bar, that asks for files.
    pub file_input: NodeRef<Input>,
    /// The step of a lesson that is open.
    pub place: RwSignal<Option<Place>>,
    pub lessons_asked_for: Trigger,
    /// Whether the plan view has the place of the controls and the code.
    pub is_planning: RwSignal<bool>,
    pub is_presenting: RwSignal<bool>,
    pub is_light: RwSignal<bool>,
    /// The share of its side that the picture is drawn at, unless that is chosen automatically.
    pub quality: RwSignal<Option<f32>>,
}

/// Something that several panels show. It is worked out once after each action, and wakes them only if it has changed.
fn follow<T>(studio: StoredValue<Studio, LocalStorage>, topics: Topics, read: fn(&Studio) -> T) -> Memo<T>
where
    T: PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| {
        topics.anything.track();
        studio.with_value(read)
    })
}

impl App {
    pub fn new(studio: Studio, drafts: OpenDrafts, canvas: &Canvas) -> Self {
        let clock = RwSignal::new(studio.session.clock);
        let tool = studio.session.tools()[0];
        let topics = Topics::new(&studio.session);
        let studio = StoredValue::new_local(studio);
        let chosen = RwSignal::new(String::new());
        let rows = follow(studio, topics, Studio::rows);
        // When the chosen row goes, the one that takes its place is selected, and stays so wherever it is moved.
        let place = Memo::new(move |last: Option<&(usize, Option<Row>)>| {
            let rows = rows.read();
            let chosen = chosen.read();
            let place_of = |id: &str| rows.iter().position(|row| row.id == id);
            let fallback =
                last.map_or(0, |(index, row)| row.as_ref().and_then(|row| place_of(&row.id)).unwrap_or(*index));
            let index = place_of(&chosen).unwrap_or(fallback.min(rows.len().saturating_sub(1)));
            (index, rows.get(index).cloned())
        });
        let selected = Memo::new(move |_| place.get().1);
        Self {
            studio,
            toolbox: StoredValue::new_local(Toolbox::new(tool)),
            topics,
            clock,
            rows,
            chosen,
            selected,
            selected_id: Memo::new(move |_| selected.get().map(|row| row.id)),
            compared_with: follow(studio, topics, |studio| studio.comparing().map(|(against, _)| against)),
            shows_difference: follow(studio, topics, Studio::shows_difference),
            one_by_one: follow(studio, topics, Studio::one_by_one),
            notice: RwSignal::new(None),
            is_busy: RwSignal::new(true),
            is_touched: StoredValue::new(true),
            drafts,
            transition: RwSignal::new(Transition::Away),
            canvas: RwSignal::new_local((canvas.element.clone(), canvas.backend)),
            editor: RwSignal::new_local(None),
            material: RwSignal::default(),
            pointed_at: RwSignal::default(),
            readout: RwSignal::default(),
            tool: RwSignal::new(tool),
            tasks: RwSignal::new_local(Vec::new()),
            loose: LooseFiles::default(),
            file_input: NodeRef::new(),
            place: RwSignal::default(),
            lessons_asked_for: Trigger::new(),
            is_planning: RwSignal::default(),
            is_presenting: RwSignal::default(),
            is_light: RwSignal::default(),
            quality: RwSignal::default(),
        }
    }

    /// Reads the session, and wakes the caller after anything but looking around.
    pub fn read<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.read_studio(|studio| read(&studio.session))
    }

    pub fn read_studio<T>(self, read: impl FnOnce(&Studio) -> T) -> T {
        self.topics.anything.track();
        self.studio.with_value(read)
    }

    /// The same, woken only by [`Topics::stack`].
    pub fn read_stack<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.topics.stack.track();
        self.studio.with_value(|studio| read(&studio.session))
    }

    /// The same, woken only by [`Topics::scene`].
    pub fn read_scene<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.topics.scene.track();
        self.studio.with_value(|studio| read(&studio.session))
    }

    /// The same, woken by the stack and by the scene.
    pub fn read_look<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.topics.scene.track();
        self.read_stack(read)
    }

    /// The same, woken only by [`Topics::settings`].
    pub fn read_settings<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.topics.settings.track();
        self.studio.with_value(|studio| read(&studio.session))
    }

    /// The same, woken by anything, even looking around.
    pub fn read_view<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        self.topics.view.track();
        self.read(read)
    }

    /// Uses the session without waking anything that reads it.
    pub fn quietly<T>(self, action: impl FnOnce(&mut Session) -> T) -> T {
        self.with_studio(|studio| action(&mut studio.session))
    }

    /// Every change comes through here, so this is what ends the frame loop's rest.
    pub fn with_studio<T>(self, action: impl FnOnce(&mut Studio) -> T) -> T {
        glue::wake_frame_loop();
        action(&mut self.studio.write_value())
    }

    pub fn with_tools<T>(self, action: impl FnOnce(&mut Toolbox, &mut Session) -> T) -> T {
        self.quietly(|session| action(&mut self.toolbox.write_value(), session))
    }

    pub fn change<T>(self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.change_studio(|studio| change(&mut studio.session))
    }

    pub fn change_studio<T>(self, change: impl FnOnce(&mut Studio) -> T) -> T {
        let result = self.with_studio(change);
        self.quietly(|session| self.topics.wake(session, true));
        self.expect_a_frame();
        result
    }

    fn expect_a_frame(self) {
        self.is_touched.set_value(true);
        self.is_busy.set(true);
    }

    /// Does what the user asked, and shows why if it cannot be done.
    pub fn act<T>(self, action: impl FnOnce(&mut Session) -> Result<T, Error>) -> Option<T> {
        self.act_on_studio(|studio| action(&mut studio.session))
    }

    pub fn act_on_studio<T>(self, action: impl FnOnce(&mut Studio) -> Result<T, Error>) -> Option<T> {
        self.notice.maybe_update(|notice| notice.take_if(|notice| notice.is_passing()).is_some());
        let is_warned = self.notice.read_untracked().as_ref().is_some_and(Notice::is_of_an_attempt);
        let before = is_warned.then(|| self.document());
        let result = self.change_studio(action);
        if before.is_some_and(|before| self.quietly(|session| session.document().has_work_since(&before))) {
            self.notice.set(None);
        }
        result.map_err(|error| self.warn(sentence(&error))).ok()
    }

    /// Acts in one undo step, as a click does and a drag does not.
    pub fn act_once<T>(self, action: impl FnOnce(&mut Session) -> Result<T, Error>) -> Option<T> {
        let result = self.act(action);
        self.quietly(Session::end_step);
        result
    }

    /// Acts through the tools, for a press, a release or a key.
    pub fn use_tool<T>(self, action: impl FnOnce(&mut Toolbox, &mut Session) -> Result<T, Error>) -> Option<T> {
        self.act(|session| action(&mut self.toolbox.write_value(), session))
    }

    /// For input that comes on every frame, such as a moving pointer. It wakes only what it has changed.
    pub fn steer<T>(self, action: impl FnOnce(&mut Toolbox, &mut Session) -> Result<T, Error>) {
        let result = self.with_tools(action);
        self.quietly(|session| self.topics.wake(session, false)).then(|| self.expect_a_frame());
        self.topics.view.notify();
        result.err().inspect(|error| self.warn(sentence(error)));
    }

    /// Lets a frame's time pass, for the session and for the tool in use.
    pub fn tick(self, seconds: f64) {
        self.with_tools(|toolbox, session| {
            session.advance(seconds);
            toolbox.tick(session, seconds);
            self.topics.wake(session, false);
            // Its bar tells of the search for a path, which changes no picture.
            (toolbox.in_use() == ToolKind::Explore).then(|| self.topics.view.notify());
        });
    }

    pub fn take_up(self, tool: ToolKind) {
        self.change(|session| self.toolbox.write_value().take_up(session, tool));
    }

    /// Shows another session. The last is kept with its draft, so that its undo history lasts as long as the tab.
    pub fn open(self, session: Session) {
        let last = self.change_studio(|studio| studio.open(session));
        self.topics.wake_for_new_session();
        self.with_tools(|toolbox, session| toolbox.start_over(session));
        self.drafts.with_current(|open_draft| open_draft.parked = Some(last));
    }

    pub fn undo(self) {
        self.travel(Session::undo);
    }

    pub fn redo(self) {
        self.travel(Session::redo);
    }

    /// Selects the technique that a step of history changes, so that no code changes out of sight.
    fn travel(self, step: fn(&mut Session) -> bool) {
        let before = self.document();
        self.act(|session| Ok(step(session)));
        let after = self.document();
        let faults = Notice::of_faults(&after);
        let is_incomplete = faults.as_ref().is_some_and(|faults| faults.kind == NoticeKind::Incomplete);
        if is_incomplete && faults != Notice::of_faults(&before) {
            self.notice.set(faults);
        }
        // A pool brings techniques with it, but it is the pool that has changed.
        if let Some(id) = after.first_difference(&before).filter(|_| after.set == before.set) {
            self.select(id.to_owned());
        }
    }

    /// Adds a technique with `add`, and selects it.
    pub fn add(self, add: impl FnOnce(&mut Session) -> Result<String, Error>) {
        if let Some(id) = self.act(add) {
            self.select(id);
        }
    }

    pub fn select(self, id: String) {
        self.chosen.set(id);
        self.is_planning.set(false);
        self.stop_building();
    }

    /// The tools on offer, the most inviting first. A lesson starts with its code in view, and an embed has no panel.
    pub fn tools(self) -> Vec<ToolKind> {
        let mut tools = self.read_look(Session::tools);
        tools.retain(|tool| !matches!(tool, ToolKind::Build | ToolKind::Explore) || self.drafts.keeps_work);
        tools.sort_by_key(|tool| *tool == ToolKind::Build && self.place.read().is_some());
        tools
    }

    pub fn is_building(self) -> bool {
        self.tool.get() == ToolKind::Build && self.drafts.keeps_work
    }

    pub fn stop_building(self) {
        if self.tool.get_untracked() == ToolKind::Build {
            let other = untrack(|| self.tools()).into_iter().find(|tool| *tool != ToolKind::Build);
            self.tool.set(other.unwrap_or(ToolKind::Orbit));
        }
    }

    /// Selects the first technique that someone has written in, or else the first of all.
    pub fn select_own_work(self) {
        let rows = self.rows.get_untracked();
        if let Some(own) = rows.iter().find(|row| row.is_edited) {
            return self.select(own.id.clone());
        }
        self.chosen.set(rows.first().map(|row| row.id.clone()).unwrap_or_default());
        self.is_planning.set(false);
    }

    /// Makes the model on show a prop, and takes up the tool that moves it.
    pub fn keep_model(self) {
        if self.act_once(Session::keep_model_as_prop).is_some() {
            self.tool.set(ToolKind::Move);
        }
    }

    /// A copy of the document, which wakes nothing.
    pub fn document(self) -> Document {
        self.quietly(|session| session.document().clone())
    }

    pub fn title(self) -> String {
        self.read_scene(|session| session.document().title.clone())
    }

    pub fn gpu(self) -> Gpu {
        self.with_studio(|studio| studio.gpu().clone())
    }

    /// The picture's size at full quality.
    pub fn picture_size(self) -> UVec2 {
        self.canvas.with_untracked(|(canvas, _)| self.with_studio(|studio| full_size(canvas, studio.gpu())))
    }

    pub fn pick_files(self) {
        self.file_input.get_untracked().inspect(|input| input.click());
    }

    /// Brings the document up to the last key.
    pub fn flush_editor(self) {
        self.editor.get_untracked().inspect(|editor| editor.flush());
    }

    /// Shows a task while `work` runs, and then why it failed, unless it was cancelled.
    pub fn run_task(self, label: String, work: impl AsyncFnOnce(&Task) -> Result<(), String> + 'static) {
        let task = Task::new(label);
        self.tasks.update(|tasks| tasks.push(task.clone()));
        spawn_local(async move {
            if let Err(problem) = work(&task).await
                && !task.instance.is_stopped()
            {
                self.warn(sentence(&problem));
            }
            self.end_task(&task);
        });
    }

    /// Cancels a task, if it is not done.
    pub fn end_task(self, task: &Task) {
        task.instance.stop();
        self.tasks.update(|tasks| tasks.retain(|other| !js_sys::Object::is(&other.instance, &task.instance)));
    }

    /// Whether a scene or a lesson's step is on its way.
    pub fn is_opening(self) -> bool {
        self.notice.read().as_ref().is_some_and(|notice| notice.kind == NoticeKind::Progress)
    }

    pub fn warn(self, text: String) {
        self.say(NoticeKind::Warning, text);
    }

    pub fn say(self, kind: NoticeKind, text: String) {
        self.notice.set(Some(Notice::new(kind, text)));
    }
}
