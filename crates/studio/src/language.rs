//! The editor's questions and their answers, as JSON with positions in UTF-16 units.
//!
//! The shapes are those of web/glue/assist/language.ts.

use std::ops::Range;

use scumble_scene::Source;
use scumble_shader::assist::{self, Definition, MAX_ASSISTED_BYTES};
use scumble_shader::{Diagnostic, Edit, Probe, apply_edits, byte_offset, utf16_offset};
use serde_json::{Value, json};

/// What an action asks of the page, besides its edits.
#[derive(Debug, PartialEq)]
pub enum Request {
    Probe(Probe),
    ShowPrelude { file: &'static str, text: &'static str, line: usize },
}

fn span(text: &str, span: &Range<usize>) -> Value {
    json!({ "from": utf16_offset(text, span.start), "to": utf16_offset(text, span.end) })
}

fn span_with(text: &str, at: &Range<usize>, more: Value) -> Value {
    let mut value = span(text, at);
    value.as_object_mut().into_iter().zip(more.as_object()).for_each(|(fields, more)| fields.extend(more.clone()));
    value
}

fn edits(text: &str, edits: &[Edit]) -> Value {
    edits.iter().map(|(at, insert)| span_with(text, at, json!({ "insert": insert }))).collect()
}

fn offset_in(text: &str, position: usize) -> Option<usize> {
    (text.len() <= MAX_ASSISTED_BYTES).then(|| byte_offset(text, position))
}

pub fn complete(text: &str, position: usize) -> String {
    let found = offset_in(text, position).and_then(|offset| assist::complete(text, offset));
    json!(found.map(|(start, options)| json!({ "from": utf16_offset(text, start), "options": options }))).to_string()
}

pub fn describe(text: &str, position: usize) -> String {
    let described = offset_in(text, position).and_then(|offset| {
        let found = assist::describe(text, offset)?;
        let slider = found.signature.is_empty().then(|| assist::make_slider(text, offset)).flatten();
        let actions = [
            found.probe.as_ref().map(|_| ("probe", "Probe")),
            slider.map(|slider| {
                ("slider", if slider.is_color { "Make this a colour picker" } else { "Make this a slider" })
            }),
            found.definition.as_ref().map(|_| ("source", "Go to source")),
        ];
        let actions: Value =
            actions.into_iter().flatten().map(|(name, label)| json!({ "name": name, "label": label })).collect();
        let about = json!({ "signature": found.signature, "doc": found.doc, "actions": actions });
        Some(span_with(text, &found.span, about))
    });
    json!(described).to_string()
}

/// Runs an action that [`describe`] offered.
pub fn act(name: &str, text: &str, position: usize) -> (String, Option<Request>) {
    let outcome = |offset: usize| {
        let nothing = Value::Null;
        Some(match (name, assist::describe(text, offset)?) {
            ("slider", _) => {
                let slider = assist::make_slider(text, offset)?;
                // The cursor stays where the literal was.
                let (at, _) =
                    slider.edits.iter().find(|(at, _)| at.contains(&offset) || at.end == offset && !at.is_empty())?;
                let up_to: Vec<Edit> =
                    slider.edits.iter().filter(|(other, _)| other.start <= at.start).cloned().collect();
                let before = apply_edits(&text[..at.end], &up_to);
                let select = span(&before, &(before.len()..before.len()));
                (json!({ "edits": edits(text, &slider.edits), "select": select }), None)
            }
            ("probe", found) => (nothing, Some(Request::Probe(found.probe?))),
            (_, found) => match found.definition? {
                Definition::Here(at) => (json!({ "edits": [], "select": span(text, &at) }), None),
                Definition::Prelude { file, text, line } => (nothing, Some(Request::ShowPrelude { file, text, line })),
            },
        })
    };
    let (answer, request) = offset_in(text, position).and_then(outcome).unwrap_or_default();
    (answer.to_string(), request)
}

pub fn literals(text: &str) -> String {
    let found = offset_in(text, 0).map(|_| assist::literals(text)).unwrap_or_default();
    // There may be thousands, so each is counted on from the one before.
    let in_order = |spans: &mut dyn Iterator<Item = (&Range<usize>, Option<&String>)>| -> Value {
        let (mut bytes, mut units) = (0, 0);
        let mut count_to = |offset: usize| {
            units += utf16_offset(&text[bytes..], offset - bytes);
            bytes = offset;
            units
        };
        let literal = |(at, hex): (&Range<usize>, Option<&String>)| {
            let from = count_to(at.start);
            json!({ "from": from, "to": from + utf16_offset(&text[at.clone()], at.len()), "hex": hex })
        };
        spans.map(literal).collect()
    };
    let numbers = in_order(&mut found.numbers.iter().map(|at| (at, None)));
    let colors = in_order(&mut found.colors.iter().map(|(at, hex)| (at, Some(hex))));
    json!({ "numbers": numbers, "colors": colors }).to_string()
}

pub fn problems(text: &str, error: Option<&Diagnostic>, warnings: &[Diagnostic]) -> String {
    let problem = |(severity, found): (&str, &Diagnostic)| {
        let fix = found.fix.as_ref().map(|fix| json!({ "label": fix.label, "edits": edits(text, &fix.edits) }));
        span_with(text, &found.span, json!({ "severity": severity, "message": found.message, "fix": fix }))
    };
    let all = error.map(|found| ("error", found)).into_iter().chain(warnings.iter().map(|found| ("warning", found)));
    all.map(problem).collect::<Value>().to_string()
}

/// The edits of a diagnostic's fix.
pub fn fix(text: &str, diagnostic: &Diagnostic) -> String {
    edits(text, diagnostic.fix.as_ref().map_or(&[], |fix| &fix.edits)).to_string()
}

/// Checks a text, for another instance to read with [`read_verdict`].
pub fn verdict(text: &str) -> String {
    serde_json::to_string(&Source::new(text).checked).unwrap_or_default()
}

/// With no verdict, the checker crashed or ran out of time, and that is the error.
pub fn read_verdict(text: &str, verdict: Result<&str, &str>) -> Source {
    let read = |json: &str| serde_json::from_str(json).map_err(|cause| cause.to_string());
    let checked = verdict.map_err(str::to_owned).and_then(read);
    Source::judged(text, checked.unwrap_or_else(|cause| Err(Diagnostic::new(0..0, cause))))
}
