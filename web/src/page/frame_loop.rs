//! Runs once for each display frame: moves time on, starts builds, and draws if the picture has changed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::app::App;
use super::canvas::Canvas;
use super::glue;

/// A frame that takes longer than this many seconds marks a slow machine.
const SLOW: f64 = 0.1;
/// A hidden tab gets no frames. Counting all of that time would make simulations start again.
const LONGEST_GAP: f64 = 2.0;

pub fn start(app: App, canvas: Canvas) {
    // Unlike a lost WebGPU device, a lost WebGL context is not something that wgpu notices.
    let on_loss = wasm_bindgen::closure::Closure::once_into_js(|| fail(&"the WebGL context was lost"));
    _ = canvas
        .element
        .add_event_listener_with_callback("webglcontextlost", wasm_bindgen::JsCast::unchecked_ref(&on_loss));
    FrameLoop {
        app,
        canvas,
        last_tick: now(),
        in_flight: VecDeque::new(),
        last_finish: 0.0,
        last_duration: SLOW,
        has_drawn: false,
    }
    .schedule();
}

fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}

fn fail(cause: &impl ToString) {
    glue::show_failure(
        "The picture has stopped",
        "Save any code that you want to keep, then reload the page.",
        &cause.to_string(),
    );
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
}

impl FrameLoop {
    fn schedule(mut self) {
        request_animation_frame(move || match self.canvas.gpu.check() {
            Ok(()) => {
                self.tick();
                self.schedule();
            }
            Err(error) => fail(&error),
        });
    }

    fn tick(&mut self) {
        let (app, now) = (self.app, now());
        let elapsed = now - std::mem::replace(&mut self.last_tick, now);
        let elapsed = elapsed.min(LONGEST_GAP);
        let (build, clock) = app.quietly(|studio| {
            studio.advance(elapsed);
            (studio.begin_build(), studio.clock)
        });
        app.clock.maybe_update(|shown| std::mem::replace(shown, clock) != clock);
        if let Some(build) = build {
            spawn_local(async move {
                let built = build.wait().await;
                app.change(|studio| studio.finish_build(built)).unwrap_or_else(|error| fail(&error));
            });
        }

        self.collect_finished(now);
        let needs_resize = self.canvas.needs_resize();
        let (can_draw, is_stale, is_settled) =
            app.quietly(|studio| (studio.can_draw(), studio.is_stale(), studio.is_built() && !studio.is_settling()));
        let wants_frame = is_stale || needs_resize;
        if can_draw && wants_frame && self.has_room(now, app.is_touched.get_value() || needs_resize) {
            self.draw(now);
        }
        // While time runs there is always a next frame, which is not what busy means.
        let is_busy = !is_settled || (clock.is_paused && (wants_frame || !self.in_flight.is_empty()));
        app.is_busy.maybe_update(|shown| std::mem::replace(shown, is_busy) != is_busy);
    }

    /// A slow GPU is never given a queue, and rests between the frames that only time asks for,
    /// because the browser needs the same GPU to show typing.
    fn has_room(&self, now: f64, is_urgent: bool) -> bool {
        if self.last_duration < SLOW {
            return self.in_flight.len() < 2;
        }
        self.in_flight.is_empty() && (is_urgent || now - self.last_finish > self.last_duration.min(1.0) / 2.0)
    }

    fn draw(&mut self, now: f64) {
        self.app.is_touched.set_value(false);
        self.canvas.present(|target| self.app.quietly(|studio| studio.draw(target)));
        let is_done = Arc::new(AtomicBool::new(false));
        self.in_flight.push_back((now, is_done.clone()));
        self.canvas.gpu.queue.on_submitted_work_done(move || is_done.store(true, Ordering::Relaxed));
    }

    fn collect_finished(&mut self, now: f64) {
        if self.in_flight.is_empty() {
            return;
        }
        // WebGL2 only reports finished work when it is asked.
        _ = self.canvas.gpu.device.poll(wgpu::PollType::Poll);
        while let Some((started, _)) = self.in_flight.pop_front_if(|(_, is_done)| is_done.load(Ordering::Relaxed)) {
            (self.last_duration, self.last_finish) = (now - started, now);
            if !std::mem::replace(&mut self.has_drawn, true) {
                document().get_element_by_id("splash").inspect(|splash| splash.remove());
                _ = document().body().map(|body| body.set_attribute("data-backend", self.canvas.backend.name()));
            }
        }
    }
}
