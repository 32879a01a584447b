//! The functions of web/glue/glue.ts.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, HtmlElement, HtmlInputElement, HtmlTextAreaElement};

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    #[wasm_bindgen(js_name = warmUp)]
    pub fn warm_up();

    #[wasm_bindgen(js_name = orderTextures)]
    pub fn order_textures(names: Vec<String>);

    #[wasm_bindgen(js_name = takeTexture)]
    pub fn take_texture(name: &str) -> Promise;

    #[wasm_bindgen(js_name = restUntilWoken)]
    pub fn rest_until_woken(canvas: &HtmlElement, resume: JsValue);

    #[wasm_bindgen(js_name = wakeFrameLoop)]
    pub fn wake_frame_loop();

    // The code editor.
    #[wasm_bindgen(js_name = loadEditor)]
    pub fn load_editor() -> Promise;

    #[derive(Clone)]
    pub type Editor;

    /// `on_edit` is called with a technique's id and its new text.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, on_edit: JsValue, language: JsValue) -> Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, id: &str, text: &str);

    #[wasm_bindgen(method)]
    pub fn flush(this: &Editor);

    #[wasm_bindgen(method)]
    pub fn forget(this: &Editor, keep: Vec<String>);

    #[wasm_bindgen(method, js_name = markProblems)]
    pub fn mark_problems(this: &Editor, json: &str);

    #[wasm_bindgen(method, js_name = applyEdits)]
    pub fn apply_edits(this: &Editor, json: &str);

    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, position: usize);

    #[wasm_bindgen(js_name = showReadOnly)]
    pub fn show_read_only(parent: &HtmlElement, text: &str, line: Option<usize>);

    #[wasm_bindgen(js_name = adaptContext)]
    pub fn adapt_context(context: &JsValue, rewrite: JsValue);

    // Drafts.
    #[derive(Clone)]
    pub type Draft;

    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Draft;

    #[wasm_bindgen(static_method_of = Draft, catch)]
    pub async fn resume(scene: Option<&str>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(static_method_of = Draft, catch)]
    pub async fn open(id: &str, time: f64) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, getter, js_name = savedAt)]
    pub fn saved_at(this: &Draft) -> f64;

    #[wasm_bindgen(method, getter)]
    pub fn scene(this: &Draft) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Draft) -> String;

    #[wasm_bindgen(method, getter, js_name = wasOpenHere)]
    pub fn was_open_here(this: &Draft) -> bool;

    #[wasm_bindgen(method)]
    pub fn names(this: &Draft) -> Vec<String>;

    #[wasm_bindgen(method, js_name = bytesOf)]
    pub fn bytes_of(this: &Draft, name: &str) -> Vec<u8>;

    #[wasm_bindgen(method)]
    pub fn put(this: &Draft, name: &str, bytes: Uint8Array);

    #[wasm_bindgen(method)]
    pub fn describe(this: &Draft, names: Vec<String>, title: &str, summary: &str);

    #[wasm_bindgen(method, js_name = makeCurrent)]
    pub fn make_current(this: &Draft, is_remembered: bool);

    #[wasm_bindgen(method)]
    pub fn save(this: &Draft) -> js_sys::Promise;

    #[wasm_bindgen(method)]
    pub fn part(this: &Draft);

    #[wasm_bindgen(js_name = listDrafts, catch)]
    pub async fn list_drafts() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = draftsOf, catch)]
    pub async fn drafts_of(scene: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = deleteDraftsOf, catch)]
    pub async fn delete_drafts_of(prefix: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = deleteDraft, catch)]
    pub async fn delete_draft(id: &str) -> Result<JsValue, JsValue>;

    // The checker, failures and downloads.
    #[wasm_bindgen(js_name = checkText, catch)]
    pub async fn check_text(text: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = beginVisit, catch)]
    pub async fn begin_visit() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = noteFirstFrame)]
    pub fn note_first_frame();

    #[wasm_bindgen(js_name = noteTrouble)]
    pub fn note_trouble();

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(heading: &str, advice: &str, detail: &str);

    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(heading: &str, detail: &str);

    #[wasm_bindgen(js_name = rescueFrom)]
    pub fn rescue_from(editor: &Editor);

    pub fn download(name: &str, content: JsValue);

    #[wasm_bindgen(js_name = copyFrom)]
    pub async fn copy_from(text_box: &HtmlTextAreaElement) -> JsValue;

    // Workers.
    #[wasm_bindgen(js_name = useProgram)]
    pub fn use_program(script: &str, module: JsValue);

    #[derive(Clone)]
    pub type Instance;

    #[wasm_bindgen(constructor)]
    pub fn new() -> Instance;

    #[wasm_bindgen(method, catch)]
    pub async fn call(this: &Instance, name: &str, inputs: Array, on_progress: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    pub fn stop(this: &Instance);

    #[wasm_bindgen(method, getter, js_name = isStopped)]
    pub fn is_stopped(this: &Instance) -> bool;

    // Files and video.
    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(data: &DataTransfer, most: usize) -> Promise;

    #[wasm_bindgen(js_name = takeFiles)]
    pub fn take_files(input: &HtmlInputElement) -> JsValue;

    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(accept: Option<&str>) -> Promise;

    pub type Video;

    #[wasm_bindgen(js_name = beginVideo, catch)]
    pub async fn begin_video(width: u32, height: u32, fps: f64) -> Result<Video, JsValue>;

    #[wasm_bindgen(method, getter)]
    pub fn extension(this: &Video) -> String;

    #[wasm_bindgen(method, catch)]
    pub async fn add(this: &Video, pixels: Uint8Array) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    pub async fn finish(this: &Video) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    pub fn cancel(this: &Video);

    // Notes, lessons and the offline copy.
    #[wasm_bindgen(js_name = readNote)]
    pub fn read_note(place: &str, key: &str) -> Option<String>;

    #[wasm_bindgen(js_name = writeNote)]
    pub fn write_note(place: &str, key: &str, value: &str) -> bool;

    #[wasm_bindgen(js_name = writeNote)]
    fn replace_note(place: &str, key: &str, value: JsValue) -> bool;

    /// In `localStorage`.
    #[wasm_bindgen(js_name = notesStarting)]
    pub fn notes_starting(prefix: &str) -> Vec<String>;

    #[wasm_bindgen(js_name = fetchFromSite, catch)]
    pub async fn fetch_from_site(name: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = keptLessons, catch)]
    pub async fn kept_lessons() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = keepLesson, catch)]
    pub async fn keep_lesson(id: &str, zip: Option<Uint8Array>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline();
}

/// From `localStorage`.
pub fn remove_note(key: &str) {
    replace_note("localStorage", key, JsValue::NULL);
}

/// What the glue has thrown, as words.
pub fn words_of(thrown: JsValue) -> String {
    thrown.as_string().or_else(|| Some(thrown.dyn_into::<js_sys::Error>().ok()?.message().into())).unwrap_or_default()
}

pub async fn pause(milliseconds: i32) {
    let mut wait = |resolve: js_sys::Function, _| {
        _ = leptos::prelude::window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds);
    };
    _ = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::new(&mut wait)).await;
}

pub fn now() -> f64 {
    leptos::prelude::window().performance().map_or(0.0, |performance| performance.now() / 1000.0)
}
