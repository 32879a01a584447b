//! The object that the editor puts its questions to. Its shape is in web/glue/assist/language.ts.

use leptos::prelude::*;
use scumble_studio::Session;
use scumble_studio::language::{Request, act, complete, describe, literals};
use scumble_studio::shader::assist::{dragged, recolored};
use wasm_bindgen::prelude::*;

use crate::page::app::App;

#[wasm_bindgen]
pub struct Language {
    app: App,
    on_request: Callback<Request>,
    answers: Answers,
}

/// Whatever an exported method calls is in the first download. Called through these pointers, it stays in a later part.
struct Answers {
    complete: fn(&str, usize) -> String,
    describe: fn(&str, usize) -> String,
    act: fn(&str, &str, usize) -> (String, Option<Request>),
    literals: fn(&str) -> String,
    dragged: fn(&str, i32) -> String,
    recolored: fn(&str, &str) -> String,
}

impl Language {
    pub fn new(app: App, on_request: Callback<Request>) -> Self {
        Self { app, on_request, answers: Answers { complete, describe, act, literals, dragged, recolored } }
    }
}

#[wasm_bindgen]
impl Language {
    pub fn complete(&self, text: &str, position: usize) -> String {
        (self.answers.complete)(text, position)
    }

    pub fn describe(&self, text: &str, position: usize) -> String {
        (self.answers.describe)(text, position)
    }

    pub fn act(&self, name: &str, text: &str, position: usize) -> String {
        let (outcome, request) = (self.answers.act)(name, text, position);
        request.into_iter().for_each(|request| self.on_request.run(request));
        outcome
    }

    pub fn literals(&self, text: &str) -> String {
        (self.answers.literals)(text)
    }

    pub fn dragged(&self, literal: &str, steps: i32) -> String {
        (self.answers.dragged)(literal, steps)
    }

    pub fn recolored(&self, literal: &str, hex: &str) -> String {
        (self.answers.recolored)(literal, hex)
    }

    #[wasm_bindgen(js_name = endStep)]
    pub fn end_step(&self) {
        self.app.quietly(Session::end_step);
    }
}
