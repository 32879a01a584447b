//! The studio as components see it: read it to follow its changes, and act on it to make them.

use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use leptos::prelude::*;
use scumble_studio::scene::{Clock, Imported};
use scumble_studio::{Error, Pointer, Readout, Row, Studio, Tool};
use web_sys::{HtmlCanvasElement, KeyboardEvent, WheelEvent};

use super::canvas::{Backend, Canvas, full_size};
use super::course::Place;
use super::curtain::Curtain;
use super::desks::Desks;
use super::errand::Errand;
use super::glue::Editor;
use super::loose_files::LooseFiles;
pub use super::notice::{Notice, NoticeKind};

/// What comes to the picture.
pub enum Input {
    Hover(Pointer),
    Press(Pointer),
    Drag(Pointer),
    Release,
    Click(Pointer),
    Leave,
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    /// With the seconds since the last.
    Frame(f64),
    /// With the name of its file.
    Model(String, Arc<Imported>),
}

/// It returns whether it has dealt with the input.
type InputTaker = Rc<dyn Fn(Input) -> bool>;

#[derive(Clone, Copy)]
pub struct App {
    studio: StoredValue<Studio, LocalStorage>,
    changes: RwSignal<()>,
    /// It has a signal of its own so that passing time wakes only the time bar.
    pub clock: RwSignal<Clock>,
    pub rows: Memo<Vec<Row>>,
    chosen: RwSignal<String>,
    /// The row whose controls and code are on show.
    pub selected: Memo<Option<Row>>,
    pub notice: RwSignal<Option<Notice>>,
    /// Whether the canvas has yet to show the latest change.
    pub is_busy: RwSignal<bool>,
    /// Whether something has changed since the last frame was begun.
    pub is_touched: StoredValue<bool>,
    /// A lost device gives way to a new canvas.
    pub canvas: RwSignal<(HtmlCanvasElement, Backend), LocalStorage>,
    pub desks: Desks,
    pub curtain: RwSignal<Curtain>,
    pub editor: RwSignal<Option<Editor>, LocalStorage>,
    /// The material that the controls set, and whether it was picked on the picture.
    pub material: RwSignal<Option<(String, bool)>>,
    /// The point of the picture that is being read, from 0 to 1, and what is there.
    pub pointed_at: RwSignal<Option<Vec2>>,
    pub readout: RwSignal<Option<Readout>>,
    pub tool: RwSignal<Tool>,
    /// A tool whose code is fetched late has the picture's input first, through this.
    pub first_refusal: StoredValue<Option<InputTaker>, LocalStorage>,
    pub errands: RwSignal<Vec<Errand>, LocalStorage>,
    pub loose: LooseFiles,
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

impl App {
    pub fn new(studio: Studio, desks: Desks, canvas: &Canvas) -> Self {
        let (clock, tool) = (RwSignal::new(studio.clock), RwSignal::new(studio.tools()[0]));
        let (studio, changes, chosen) =
            (StoredValue::new_local(studio), RwSignal::new(()), RwSignal::new(String::new()));
        let rows = Memo::new(move |_| {
            changes.track();
            studio.with_value(Studio::rows)
        });
        // When the chosen row goes, the one that takes its place is selected, and stays so wherever it is moved.
        let place = Memo::new(move |last: Option<&(usize, Option<Row>)>| {
            let (rows, chosen) = (rows.read(), chosen.read());
            let place_of = |id: &str| rows.iter().position(|row| row.id == id);
            let fallback =
                last.map_or(0, |(index, row)| row.as_ref().and_then(|row| place_of(&row.id)).unwrap_or(*index));
            let index = place_of(&chosen).unwrap_or(fallback.min(rows.len().saturating_sub(1)));
            (index, rows.get(index).cloned())
        });
        let selected = Memo::new(move |_| place.get().1);
        let (notice, is_busy, is_touched) = (RwSignal::new(None), RwSignal::new(true), StoredValue::new(true));
        Self {
            studio,
            changes,
            clock,
            rows,
            chosen,
            selected,
            notice,
            is_busy,
            is_touched,
            desks,
            curtain: RwSignal::new(Curtain::Away),
            canvas: RwSignal::new_local((canvas.element.clone(), canvas.backend)),
            editor: RwSignal::new_local(None),
            material: RwSignal::default(),
            pointed_at: RwSignal::default(),
            readout: RwSignal::default(),
            tool,
            first_refusal: StoredValue::new_local(None),
            errands: RwSignal::new_local(Vec::new()),
            loose: LooseFiles::new(),
            place: RwSignal::default(),
            lessons_asked_for: Trigger::new(),
            is_planning: RwSignal::default(),
            is_presenting: RwSignal::default(),
            is_light: RwSignal::default(),
            quality: RwSignal::default(),
        }
    }

    pub fn read<T>(self, read: impl FnOnce(&Studio) -> T) -> T {
        self.changes.track();
        self.studio.with_value(read)
    }

    /// Uses the studio without waking anything that reads it.
    pub fn quietly<T>(self, action: impl FnOnce(&mut Studio) -> T) -> T {
        action(&mut self.studio.write_value())
    }

    pub fn change<T>(self, change: impl FnOnce(&mut Studio) -> T) -> T {
        let result = self.quietly(change);
        self.is_touched.set_value(true);
        self.is_busy.set(true);
        self.changes.notify();
        result
    }

    /// Does what the user asked, and shows why if it cannot be done.
    pub fn act<T>(self, action: impl FnOnce(&mut Studio) -> Result<T, Error>) -> Option<T> {
        self.notice.maybe_update(|notice| notice.take_if(|notice| notice.is_passing()).is_some());
        let is_warned = self.notice.read_untracked().as_ref().is_some_and(Notice::is_of_an_attempt);
        let before = is_warned.then(|| self.quietly(|studio| studio.document().clone()));
        let result = self.change(action);
        if before.is_some_and(|before| self.quietly(|studio| studio.document().has_work_since(&before))) {
            self.notice.set(None);
        }
        result.map_err(|error| self.warn(sentence(&error))).ok()
    }

    /// Acts in one undo step, as a click does and a drag does not.
    pub fn act_once<T>(self, action: impl FnOnce(&mut Studio) -> Result<T, Error>) -> Option<T> {
        let result = self.act(action);
        self.quietly(Studio::end_step);
        result
    }

    pub fn undo(self) {
        self.travel(Studio::undo);
    }

    pub fn redo(self) {
        self.travel(Studio::redo);
    }

    /// Selects the technique that a step of history changes, so that no code changes out of sight.
    fn travel(self, step: fn(&mut Studio) -> bool) {
        let before = self.quietly(|studio| studio.document().clone());
        self.act(|studio| Ok(step(studio)));
        let faults = self.quietly(|studio| Notice::of_faults(studio.document()));
        if faults.as_ref().is_some_and(|faults| faults.kind == NoticeKind::Incomplete)
            && faults != Notice::of_faults(&before)
        {
            self.notice.set(faults);
        }
        let changed = self.quietly(|studio| {
            // A pool brings techniques with it, but it is the pool that has changed.
            let document = Some(studio.document()).filter(|document| document.set == before.set)?;
            document.first_difference(&before).map(str::to_owned)
        });
        changed.into_iter().for_each(|id| self.select(id));
    }

    /// Adds a technique with `add`, and selects it.
    pub fn add(self, add: impl FnOnce(&mut Studio) -> Result<String, Error>) {
        if let Some(id) = self.act(add) {
            self.select(id);
        }
    }

    pub fn select(self, id: String) {
        self.chosen.set(id);
        self.is_planning.set(false);
        self.stop_building();
    }

    /// Those on offer, the most inviting first. A lesson starts with its code in view, and an embed has no panel.
    pub fn tools(self) -> Vec<Tool> {
        let mut tools = self.read(Studio::tools);
        tools.retain(|tool| !matches!(tool, Tool::Build | Tool::Explore) || self.desks.keeps_work);
        tools.sort_by_key(|tool| *tool == Tool::Build && self.place.read().is_some());
        tools
    }

    pub fn is_building(self) -> bool {
        self.tool.get() == Tool::Build && self.desks.keeps_work
    }

    pub fn stop_building(self) {
        if self.tool.get_untracked() == Tool::Build {
            self.tool
                .set(untrack(|| self.tools()).into_iter().find(|tool| *tool != Tool::Build).unwrap_or(Tool::Orbit));
        }
    }

    /// Returns whether a tool has dealt with it.
    pub fn offer(self, input: Input) -> bool {
        self.first_refusal.get_value().is_some_and(|take| take(input))
    }

    /// Selects the first technique that someone has written in, or else the first of all.
    pub fn select_own_work(self) {
        let rows = self.rows.get_untracked();
        match rows.iter().find(|row| row.is_edited) {
            Some(own) => self.select(own.id.clone()),
            None => {
                self.chosen.set(rows.first().map(|row| row.id.clone()).unwrap_or_default());
                self.is_planning.set(false);
            }
        }
    }

    /// Makes the model on show a prop, and takes up the tool that moves it.
    pub fn keep_model(self) {
        if self.act_once(Studio::keep_model_as_prop).is_some() {
            self.tool.set(Tool::Move);
        }
    }

    /// The picture's size at full quality.
    pub fn picture_size(self) -> UVec2 {
        self.canvas.with_untracked(|(canvas, _)| self.quietly(|studio| full_size(canvas, studio.gpu())))
    }

    /// Brings the document up to the last key.
    pub fn flush_editor(self) {
        self.editor.get_untracked().inspect(|editor| editor.flush());
    }

    pub fn warn(self, text: String) {
        self.say(NoticeKind::Warning, text);
    }

    pub fn say(self, kind: NoticeKind, text: String) {
        self.notice.set(Some(Notice::new(kind, text)));
    }
}

/// An error as a sentence.
pub fn sentence(error: &impl ToString) -> String {
    let text = error.to_string();
    let mut letters = text.chars();
    let stop = if text.ends_with(['.', '?']) { "" } else { "." };
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop.chars()).collect()
}
