//! The object that the editor puts its questions to. Its shape is in web/glue/assist/language.ts.

use leptos::prelude::*;
use scumble_studio::Session;
use scumble_studio::language::{self, Request};
use scumble_studio::shader::assist;
use wasm_bindgen::prelude::*;

use crate::page::app::App;

#[wasm_bindgen]
pub struct Language {
    app: App,
    on_request: Callback<Request>,
}

impl Language {
    pub fn new(app: App, on_request: Callback<Request>) -> Self {
        Self { app, on_request }
    }
}

#[wasm_bindgen]
impl Language {
    pub fn complete(&self, text: &str, position: usize) -> String {
        language::complete(text, position)
    }

    pub fn describe(&self, text: &str, position: usize) -> String {
        language::describe(text, position)
    }

    pub fn act(&self, name: &str, text: &str, position: usize) -> String {
        let (outcome, request) = language::act(name, text, position);
        request.into_iter().for_each(|request| self.on_request.run(request));
        outcome
    }

    pub fn literals(&self, text: &str) -> String {
        language::literals(text)
    }

    pub fn dragged(&self, literal: &str, steps: i32) -> String {
        assist::dragged(literal, steps)
    }

    pub fn recolored(&self, literal: &str, hex: &str) -> String {
        assist::recolored(literal, hex)
    }

    #[wasm_bindgen(js_name = endStep)]
    pub fn end_step(&self) {
        self.app.quietly(Session::end_step);
    }
}
