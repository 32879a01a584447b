//! Runs once for each display frame: moves time on, starts builds, and draws if the picture has changed.
//! While the clock is paused and nothing is under way, it rests.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::{Inspection, Pacer, Session, Studio, ToolKind};
use wasm_bindgen::closure::Closure;

use super::app::transition::{self, Transition};
use super::app::{App, Notice, NoticeKind, Saving};
use super::browser::canvas::{Backend, Canvas, poll};
use super::browser::glue::{self, now};
use super::browser::{quality, remove_splash};
use super::compiler::{Compiler, fail};
use super::drafts::{autosave, share};

/// A frame that takes longer than this many seconds marks a slow machine.
const SLOW: f64 = 0.1;
/// A hidden tab gets no frames. Counting all of that time would make simulations start again.
const LONGEST_GAP: f64 = 2.0;
/// Losses of the device within this many seconds of one another have the same cause.
const SOON_AFTER: f64 = 60.0;
/// The seconds that a switch must stay off before leaner pipelines are built. Until then it can be flicked for nothing.
const TRIM_AFTER: f64 = 0.6;
const MOST_LOSSES: usize = 4;
const CUT_SHORT: &str = "This view has over a thousand surfaces in front of one another, so some are left out to keep \
                         the page usable. The Full quality draws them all.";
const RESET: &str = "The graphics device was reset. The picture has been rebuilt, and nothing was lost.";
const RESET_AGAIN: &str =
    "The graphics device was reset again, so the picture is paused. A technique may be too heavy for it.";

pub fn start(app: App, canvas: Canvas, has_drawn: bool) {
    let mut frame_loop = FrameLoop::new(app, canvas, Vec::new());
    frame_loop.has_early_frame = has_drawn;
    // The canvas is about to leave it, which would uncover the still.
    has_drawn.then(remove_splash);
    frame_loop.pacer.fixed = quality::stored();
    frame_loop.schedule();
}

struct FrameLoop {
    app: App,
    canvas: Canvas,
    last_tick: f64,
    /// When each unfinished frame was submitted, and whether the GPU is done with it.
    in_flight: VecDeque<(f64, Arc<AtomicBool>)>,
    last_finish: f64,
    last_duration: f64,
    has_drawn: bool,
    /// Whether the frame that the splash showed has yet to be shown in the interface.
    has_early_frame: bool,
    pacer: Pacer,
    /// When the device was lately lost.
    losses: Vec<f64>,
    /// The point that was last read from the frame on show, and whether its answer is still to come.
    read_at: Option<Vec2>,
    is_reading: Rc<Cell<bool>>,
    /// Whether a new probe is waiting for its range.
    is_fitting: Rc<Cell<bool>>,
    compiler: Compiler,
    /// Since when the only build to be done is one that leaves out what has been switched off.
    trim_due_since: Option<f64>,
    had_map_warning: bool,
    was_cut_short: bool,
}

impl FrameLoop {
    fn new(app: App, canvas: Canvas, losses: Vec<f64>) -> Self {
        Self {
            app,
            compiler: Compiler::new(app, canvas.backend),
            canvas,
            last_tick: now(),
            in_flight: VecDeque::new(),
            last_finish: 0.0,
            last_duration: SLOW,
            has_drawn: false,
            has_early_frame: false,
            pacer: Pacer::default(),
            losses,
            read_at: None,
            is_reading: Rc::default(),
            is_fitting: Rc::default(),
            trim_due_since: None,
            had_map_warning: false,
            was_cut_short: false,
        }
    }

    fn schedule(mut self) {
        let is_unproven_webgpu = self.canvas.backend == Backend::WebGpu && !self.has_drawn;
        request_animation_frame(move || match (self.canvas.check(), self.compiler.take_refusal()) {
            (Ok(()), None) => {
                // Firefox still gives a hidden tab an animation frame now and then.
                if !document().hidden() {
                    self.tick();
                }
                if self.can_rest() { self.rest() } else { self.schedule() }
            }
            (Ok(()), Some(cause)) => spawn_local(self.fall_back(cause)),
            (Err(cause), _) if is_unproven_webgpu => spawn_local(self.fall_back(cause)),
            (Err(cause), _) => spawn_local(self.recover(cause)),
        });
    }

    /// Whether the ticks to come would do nothing until someone acts.
    fn can_rest(&self) -> bool {
        let app = self.app;
        let is_waiting = app.is_busy.get_untracked()
            || self.trim_due_since.is_some()
            || self.is_reading.get()
            || app.transition.get_untracked() != Transition::Away
            || app.drafts.state.get_untracked() == Saving::Behind;
        !is_waiting && app.tool.get_untracked() != ToolKind::Explore && app.quietly(|session| session.is_at_rest())
    }

    fn rest(mut self) {
        let canvas = self.canvas.element.clone();
        let resume = move || {
            // A rest is not time that has passed, or whatever ends it would begin with a jump.
            self.last_tick = now();
            self.schedule();
        };
        glue::rest_until_woken(&canvas, Closure::once_into_js(resume));
    }

    /// Carries on with WebGL2, where WebGPU has opened and cannot draw.
    async fn fall_back(self, cause: String) {
        let app = self.app;
        autosave::catch_up(app);
        let fresh = Canvas::open(Some(Backend::WebGl)).await.ok().filter(|fresh| fresh.backend == Backend::WebGl);
        let Some(fresh) = fresh else { return fail(&cause) };
        app.change_studio(|studio| studio.move_to(&fresh.gpu));
        app.canvas.set((fresh.element.clone(), fresh.backend));
        app.say(NoticeKind::Passing, "WebGPU failed on this device, so the picture is drawn with WebGL2.".to_owned());
        Self::new(app, fresh, Vec::new()).schedule();
    }

    /// Starts again on a new device. If that is lost too, the picture is probably the cause, and is paused.
    async fn recover(mut self, cause: String) {
        self.losses.retain(|&time| now() - time < SOON_AFTER);
        self.losses.push(now());
        if self.canvas.backend == Backend::WebGpu && self.losses.len() > MOST_LOSSES {
            return self.fall_back(cause).await;
        }
        let Self { app, canvas, losses, .. } = self;
        app.is_busy.set(true);
        autosave::catch_up(app);
        for wait in [100, 1000, 3000, 10_000].into_iter().filter(|_| losses.len() <= MOST_LOSSES) {
            glue::pause(wait).await;
            let Ok(fresh) = Canvas::open(Some(canvas.backend)).await else { continue };
            app.change_studio(|studio| {
                studio.move_to(&fresh.gpu);
                studio.session.clock.is_paused |= losses.len() > 1;
            });
            app.canvas.set((fresh.element.clone(), fresh.backend));
            if losses.len() > 1 {
                glue::note_trouble();
                app.say(NoticeKind::Paused, RESET_AGAIN.to_owned());
            } else {
                app.say(NoticeKind::Passing, RESET.to_owned());
            }
            return Self::new(app, fresh, losses).schedule();
        }
        fail(&cause);
    }

    fn tick(&mut self) {
        let app = self.app;
        let now = now();
        let elapsed = now - std::mem::replace(&mut self.last_tick, now);
        app.tick(elapsed.min(LONGEST_GAP));
        autosave::keep_up(app);
        let clock = app.quietly(|session| session.clock);
        app.clock.maybe_update(|shown| std::mem::replace(shown, clock) != clock);
        self.build(now);
        app.with_studio(Studio::prepare_first_frame);
        self.tell_of_limits();

        let (can_draw, is_stale, is_settled) = app.with_studio(|studio| {
            (studio.viewport.can_draw(), studio.is_stale(), studio.is_built() && !studio.session.is_settling())
        });
        let quality = app.quality.get_untracked();
        let has_other_quality = std::mem::replace(&mut self.pacer.fixed, quality) != quality;
        has_other_quality.then(|| app.quietly(Session::touch));
        self.pacer.watch(now, is_stale, !self.in_flight.is_empty());
        self.collect_finished(now);
        transition::keep_up(app, self.last_finish == now || self.in_flight.is_empty());
        self.canvas.scale = self.pacer.scale();
        let needs_resize = self.canvas.needs_resize();
        let wants_frame = is_stale || needs_resize || has_other_quality;
        if can_draw && wants_frame && self.has_room(now, app.is_touched.get_value() || needs_resize) {
            self.draw(now);
        }
        if std::mem::take(&mut self.has_early_frame) && !wants_frame {
            // Safari empties a canvas that is moved.
            self.canvas.present(|target| app.with_studio(|studio| studio.viewport.renderer.display_again(target)));
            self.in_flight.push_back((now, self.canvas.watch_work()));
        }
        self.read_pixel();
        // While time runs there is always a next frame, which is not what busy means.
        let is_behind = wants_frame || !self.in_flight.is_empty() || self.pacer.owes_a_picture();
        let is_busy = !is_settled || self.is_fitting.get() || (clock.is_paused && is_behind);
        app.is_busy.maybe_update(|shown| std::mem::replace(shown, is_busy) != is_busy);
    }

    fn build(&mut self, now: f64) {
        let would_only_trim = self.app.with_studio(|studio| studio.would_only_trim());
        self.trim_due_since = would_only_trim.then(|| self.trim_due_since.unwrap_or(now));
        if !self.trim_due_since.is_some_and(|since| now - since < TRIM_AFTER) {
            self.compiler.start();
        }
    }

    /// Two limits are met only by drawing, after a project has opened.
    fn tell_of_limits(&mut self) {
        let app = self.app;
        let has_map_warning = app.quietly(|session| session.scene().map_warning().is_some());
        if !std::mem::replace(&mut self.had_map_warning, has_map_warning) && has_map_warning {
            app.notice.set(app.quietly(|session| Notice::of_session(session)));
        }
        let is_cut_short = app.with_studio(|studio| studio.viewport.renderer.is_cut_short());
        if std::mem::replace(&mut self.was_cut_short, is_cut_short) != is_cut_short {
            let faults = app.quietly(|session| Notice::of_session(session));
            if is_cut_short {
                app.warn(faults.map_or(CUT_SHORT.to_owned(), |faults| format!("{CUT_SHORT} {}", faults.text)));
            } else if app.notice.get_untracked().is_some_and(|notice| notice.text.starts_with(CUT_SHORT)) {
                app.notice.set(faults);
            }
        }
    }

    /// A slow GPU is never given a queue, and rests between the frames that only time asks for,
    /// because the browser needs the same GPU to show typing.
    fn has_room(&self, now: f64, is_urgent: bool) -> bool {
        if self.last_duration < SLOW {
            return self.in_flight.len() < 2 && self.pacer.is_due(now);
        }
        self.in_flight.is_empty() && (is_urgent || now - self.last_finish > self.last_duration.min(1.0) / 2.0)
    }

    fn draw(&mut self, now: f64) {
        self.app.is_touched.set_value(false);
        self.read_at = None;
        let app = self.app;
        self.canvas.present(|target| app.with_studio(|studio| studio.draw(target, self.pacer.limits())));
        transition::note_frame(app);
        if let Some(fitting) = app.with_studio(Studio::fitting_range) {
            let is_fitting = self.is_fitting.clone();
            is_fitting.set(true);
            spawn_local(async move {
                let range = fitting.await.unwrap_or(1.0);
                app.change(|session| session.inspect(Inspection { range, ..session.display.inspection }));
                is_fitting.set(false);
            });
        }
        self.in_flight.push_back((now, self.canvas.watch_work()));
        self.pacer.begin(now);
    }

    /// One read at a time, whenever the pointer has moved or the frame has changed.
    fn read_pixel(&mut self) {
        let app = self.app;
        let is_reading = self.is_reading.clone();
        let is_due = |uv: &Vec2| Some(*uv) != self.read_at && !is_reading.get();
        let Some(uv) = app.pointed_at.get_untracked().filter(is_due) else { return };
        let Some(reading) = app.with_studio(|studio| studio.read_at(uv)) else { return };
        self.read_at = Some(uv);
        is_reading.set(true);
        spawn_local(async move {
            app.readout.set(reading.await.ok());
            is_reading.set(false);
        });
    }

    fn collect_finished(&mut self, now: f64) {
        poll(&self.canvas.gpu);
        while let Some((started, _)) = self.in_flight.pop_front_if(|(_, is_done)| is_done.load(Ordering::Relaxed)) {
            self.last_duration = now - started;
            self.last_finish = now;
            self.pacer.finish(started, now);
            if !std::mem::replace(&mut self.has_drawn, true) {
                remove_splash();
                _ = document().body().map(|body| body.set_attribute("data-backend", self.canvas.backend.name()));
                glue::note_first_frame();
                if self.app.drafts.keeps_work {
                    autosave::prepare(self.app);
                    // Now, so that work can still be downloaded if the server goes away. All panels come with this one.
                    spawn_local(async { _ = share::dialog().await });
                    glue::keep_for_offline();
                }
            }
        }
    }
}
