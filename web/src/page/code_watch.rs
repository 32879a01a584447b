//! Looks over the code while someone works on it: for mistakes as it is typed, and for endless loops when it rests.

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::LoopWatch;
use scumble_studio::scene::Document;

use super::app::App;
use super::browser::canvas::while_polling;
use super::browser::glue;
use super::parts::{Work, parts};
use super::tasks::checker;

/// A change must stand for this long, so that typing and dragging never wait for the watch.
const REST_MILLISECONDS: i32 = 1000;

/// Checks whatever is typed, one text at a time. Those typed meanwhile are skipped, all but the last.
pub fn check_typing(app: App) {
    let is_checking = StoredValue::new(false);
    Effect::new(move || {
        if app.read_stack(|session| session.unchecked()).is_none() || is_checking.get_value() {
            return;
        }
        is_checking.set_value(true);
        spawn_local(async move {
            while let Some(text) = app.quietly(|session| session.unchecked()) {
                let checked = checker::check(&text).await;
                app.change(|session| session.learn(&checked));
            }
            is_checking.set_value(false);
        });
    });
}

/// Looks for loops that reach their budget, each time that work with loops of its own has come to rest.
pub fn watch_loops(app: App) {
    let has_loops = Memo::new(move |_| {
        app.read_stack(|_| ());
        app.with_studio(|studio| studio.has_loops_to_watch())
    });
    let is_running = StoredValue::new(false);
    Effect::new(move || {
        if has_loops.get() && !is_running.get_value() {
            is_running.set_value(true);
            spawn_local(async move {
                glue::pause(REST_MILLISECONDS).await;
                if let Ok(keep_watch) = loop_watcher().await {
                    keep_watch(app).await;
                }
                is_running.set_value(false);
            });
        }
    });
}

parts! { panels::loop_watcher: fn(App) -> Work<'static, ()> = |app| Box::pin(keep_watch(app)); }

async fn keep_watch(app: App) {
    let mut watch = LoopWatch::default();
    let mut seen = None;
    let mut looked_at = None;
    while app.with_studio(|studio| studio.has_loops_to_watch()) {
        let (document, is_built) =
            app.with_studio(|studio| (Document { time: 0.0, ..studio.session.document_on_show() }, studio.is_built()));
        let is_at_rest = seen.replace(document.clone()).is_some_and(|before| before == document);
        if is_at_rest && is_built && looked_at.as_ref() != Some(&document) {
            let gpu = app.gpu();
            let session = app.quietly(|session| session.detached());
            match while_polling(gpu.clone(), watch.look(&gpu, &session, app.picture_size())).await {
                Ok(spent) => _ = app.with_studio(|studio| studio.learn_of_loops(spent)).then(|| app.change(|_| ())),
                // Its device has been lost, and the next look needs the new one.
                Err(_) => watch = LoopWatch::default(),
            }
            looked_at = Some(document);
        }
        glue::pause(REST_MILLISECONDS).await;
    }
    app.with_studio(|studio| studio.learn_of_loops(Vec::new())).then(|| app.change(|_| ()));
}
