//! Has users' text checked by another instance of this program, in a worker. web/glue/checker.ts runs it.

use js_sys::{JsString, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Files, Source, pack};
use scumble_studio::{Error, Project, language};
use wasm_bindgen::prelude::*;

use super::app::App;
use super::glue;

#[wasm_bindgen]
extern "C" {
    /// The script that loads this program.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static SCRIPT: JsString;
}

/// Runs in the worker.
#[wasm_bindgen]
pub fn verdict_on(text: &str) -> String {
    language::verdict(text)
}

/// Runs in the worker.
#[wasm_bindgen]
pub fn pack_files(names: Vec<String>, contents: Vec<Uint8Array>) -> Result<Vec<u8>, String> {
    pack(&names.into_iter().zip(contents.iter().map(|bytes| bytes.to_vec().into())).collect())
        .map_err(|error| error.to_string())
}

/// Unless `at_once`, the worker waits until it is needed.
pub fn start(at_once: bool) {
    glue::start_checker(&SCRIPT.with(|url| String::from(url)), wasm_bindgen::module(), at_once);
}

pub async fn check(text: &str) -> Source {
    let words = |value: JsValue| value.as_string().unwrap_or_default();
    let verdict = glue::check_text(text).await.map(words).map_err(words);
    language::read_verdict(text, verdict.as_deref().map_err(String::as_str))
}

pub async fn open_project(files: &Files) -> Result<Project, Error> {
    let mut checked = Vec::new();
    for text in Project::own_texts(files) {
        checked.push(check(&text).await);
    }
    Project::open(files, &checked)
}

/// Checks whatever is typed, one text at a time. Those typed meanwhile are skipped, all but the last.
pub fn watch(app: App) {
    let is_checking = StoredValue::new(false);
    Effect::new(move || {
        if app.read(|studio| studio.unchecked()).is_none() || is_checking.get_value() {
            return;
        }
        is_checking.set_value(true);
        spawn_local(async move {
            while let Some(text) = app.quietly(|studio| studio.unchecked()) {
                let checked = check(&text).await;
                app.change(|studio| studio.learn(&checked));
            }
            is_checking.set_value(false);
        });
    });
}
