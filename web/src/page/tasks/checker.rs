//! Has users' text checked by another instance of this program, in a worker. web/glue/checker.ts runs it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::language;
use scumble_studio::scene::Source;
use wasm_bindgen::prelude::*;

use crate::page::app::App;
use crate::page::browser::glue;

/// Starts the worker before anyone waits for it.
pub fn warm_up() {
    spawn_local(async { _ = glue::check_text("").await });
}

pub async fn check(text: &str) -> Source {
    let words = |value: JsValue| value.as_string().unwrap_or_default();
    let verdict = glue::check_text(text).await.map(words).map_err(words);
    language::read_verdict(text, verdict.as_deref().map_err(String::as_str))
}

/// Checks whatever is typed, one text at a time. Those typed meanwhile are skipped, all but the last.
pub fn watch(app: App) {
    let is_checking = StoredValue::new(false);
    Effect::new(move || {
        if app.read_stack(|session| session.unchecked()).is_none() || is_checking.get_value() {
            return;
        }
        is_checking.set_value(true);
        spawn_local(async move {
            while let Some(text) = app.quietly(|session| session.unchecked()) {
                let checked = check(&text).await;
                app.change(|session| session.learn(&checked));
            }
            is_checking.set_value(false);
        });
    });
}
