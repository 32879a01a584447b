//! Has users' text checked by another instance of this program, in a worker. web/glue/checker.ts runs it.

use leptos::task::spawn_local;
use scumble_studio::language;
use scumble_studio::scene::Source;
use wasm_bindgen::prelude::*;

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
