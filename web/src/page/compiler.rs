//! Starts the builds of pipelines that the picture needs, and hands each to the studio when it is done.

use std::cell::Cell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::{Build, Built, Studio};

use super::app::{App, Saving};
use super::browser::canvas::{Backend, compile_politely};
use super::browser::glue;
use super::drafts::autosave;
use super::tasks::checker;

/// Why WebGPU could not build Scumble's own shaders.
type Refusal = Rc<Cell<Option<String>>>;

/// It serves one device.
pub struct Compiler {
    app: App,
    backend: Backend,
    refusal: Refusal,
    /// It ends when it is dropped.
    _early_starts: RenderEffect<()>,
}

impl Compiler {
    pub fn new(app: App, backend: Backend) -> Self {
        let refusal = Refusal::default();
        let shared = refusal.clone();
        // WebGPU's verdict never comes within the frame that asks for it. So new code is sent as soon as it has been
        // checked and stored, and the next frame can then draw with it.
        let start_early = move |last: Option<()>| {
            let is_ready = backend == Backend::WebGpu
                && app.drafts.state.get() == Saving::Saved
                && app.read_stack(|session| session.unchecked().is_none());
            let is_worthwhile = |studio: &mut Studio| studio.gpu().check().is_ok() && !studio.would_only_trim();
            if is_ready && last.is_some() && !document().hidden() && app.with_studio(is_worthwhile) {
                start(app, backend, shared.clone());
            }
        };
        Self { app, backend, refusal, _early_starts: RenderEffect::new(start_early) }
    }

    /// Does nothing unless a build is due.
    pub fn start(&self) {
        start(self.app, self.backend, self.refusal.clone());
    }

    pub fn take_refusal(&self) -> Option<String> {
        self.refusal.take()
    }
}

pub fn fail(cause: &impl ToString) {
    glue::show_crash("The picture has stopped", &cause.to_string());
}

fn start(app: App, backend: Backend, refusal: Refusal) {
    let Some(build) = autosave::has_kept_code(app).then(|| app.with_studio(Studio::begin_build)).flatten() else {
        return;
    };
    let finish = move |built| match app.change_studio(|studio| studio.finish_build(built)) {
        Ok(()) => {}
        Err(error) if backend == Backend::WebGpu => refusal.set(Some(error.to_string())),
        Err(error) => fail(&error),
    };
    // Pipelines from the cache, and a lone one on WebGL2, are ready at once, and so are drawn with in this same frame.
    let mut waiting = Box::pin(compile_and_paint(app, build));
    match waiting.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(built) => finish(built),
        Poll::Pending => spawn_local(async move { finish(waiting.await) }),
    }
}

/// Compiles, while the worker paints any textures that are new. An embedded picture starts no worker for that.
async fn compile_and_paint(app: App, build: Build) -> Built {
    let textures = if app.drafts.keeps_work { app.with_studio(|studio| studio.missing_textures()) } else { Vec::new() };
    checker::order_textures(&textures);
    let built = compile_politely(build).await;
    checker::take_textures(&textures).await;
    built
}
