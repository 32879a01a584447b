//! The functions of web/glue/glue.ts.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Editor;

    /// `on_edit` is called with a technique's id and its new text.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, on_edit: JsValue) -> Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, id: &str, text: &str);

    #[wasm_bindgen(method, js_name = markError)]
    pub fn mark_error(this: &Editor, from: usize, to: usize, message: &str);

    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, position: usize);

    #[wasm_bindgen(js_name = showReadOnly)]
    pub fn show_read_only(parent: &HtmlElement, text: &str);

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(heading: &str, advice: &str, detail: &str);

    pub fn download(name: &str, text: &str);
}
