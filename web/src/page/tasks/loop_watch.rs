//! Looks for loops that reach their budget, each time that work with loops of its own has come to rest.

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::Document;
use scumble_studio::{LoopWatch, Studio};

use crate::page::app::App;
use crate::page::browser::canvas::while_polling;
use crate::page::browser::glue;
use crate::page::parts;

/// A change must stand for this long, so that typing and dragging never wait for the watch.
const REST_MILLISECONDS: i32 = 1000;

pub fn watch(app: App) {
    let has_loops = Memo::new(move |_| app.read_studio(Studio::has_loops_to_watch));
    let is_running = StoredValue::new(false);
    Effect::new(move || {
        if has_loops.get() && !is_running.get_value() {
            is_running.set_value(true);
            spawn_local(async move {
                glue::pause(REST_MILLISECONDS).await;
                if let Ok(keep_watch) = parts::loop_watcher().await {
                    keep_watch(app).await;
                }
                is_running.set_value(false);
            });
        }
    });
}

/// Its code is fetched with the panels.
pub async fn keep_watch(app: App) {
    let mut watch = LoopWatch::default();
    let mut seen = None;
    let mut looked_at = None;
    while app.with_studio(|studio| studio.has_loops_to_watch()) {
        let (document, is_built) =
            app.with_studio(|studio| (Document { time: 0.0, ..studio.session.document_on_show() }, studio.is_built()));
        let is_at_rest = seen.replace(document.clone()).is_some_and(|before| before == document);
        if is_at_rest && is_built && looked_at.as_ref() != Some(&document) {
            let gpu = app.with_studio(|studio| studio.gpu().clone());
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
