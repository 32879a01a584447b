//! `scumble list`.

use std::fmt::Write;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use scumble_lesson::Lesson;
use scumble_studio::scene::{Document, Source};
use scumble_studio::shader::{Control, Param, Technique};
use scumble_studio::{Project, catalogue};
use serde_json::{Value, json};

use crate::lessons;

pub fn run(as_json: bool) -> Result<String> {
    let mut scenes = Vec::new();
    for id in catalogue::scene_ids() {
        scenes.push((id, Project::built_in(id)?.document));
    }
    let mut techniques = Vec::new();
    for (id, text) in catalogue::techniques() {
        techniques.push((id, Source::new(text).checked.map_err(|found| anyhow!(found.report(id, text)))?));
    }
    let lessons = lessons::read(&lessons::built_in()?)?;
    match as_json {
        true => Ok(format!("{:#}\n", as_value(&scenes, &techniques, &lessons))),
        false => as_text(&scenes, &techniques, &lessons),
    }
}

fn stack_ids(document: &Document) -> Vec<&str> {
    document.stack.iter().map(|entry| entry.id.as_str()).collect()
}

fn as_value(scenes: &[(&str, Document)], techniques: &[(&str, Arc<Technique>)], lessons: &[Lesson]) -> Value {
    let scene = |(id, document): &(&str, Document)| {
        let enabled: Vec<_> = document.stack.iter().filter(|entry| entry.is_enabled).map(|entry| &entry.id).collect();
        let presets: Vec<_> = document.presets.iter().map(|preset| &preset.name).collect();
        let stack = stack_ids(document);
        json!({ "id": id, "title": document.title, "stack": stack, "enabled": enabled, "presets": presets })
    };
    let technique = |(id, technique): &(&str, Arc<Technique>)| {
        let textures = technique.header.slots().map(|slot| json!({ "name": slot.name, "default": slot.default }));
        json!({
            "id": id,
            "title": technique.title(id),
            "summary": technique.header.summary,
            "hooks": technique.hooks.iter().map(|hook| hook.name()).collect::<Vec<_>>(),
            "params": technique.params.iter().map(param_value).collect::<Vec<_>>(),
            "textures": textures.collect::<Vec<_>>(),
        })
    };
    let lesson = |lesson: &Lesson| {
        let steps: Vec<_> = lesson.steps.iter().map(|step| &step.id).collect();
        json!({ "id": lesson.id, "title": lesson.title, "minutes": lesson.minutes, "steps": steps })
    };
    json!({
        "scenes": scenes.iter().map(scene).collect::<Vec<_>>(),
        "techniques": techniques.iter().map(technique).collect::<Vec<_>>(),
        "lessons": lessons.iter().map(lesson).collect::<Vec<_>>(),
    })
}

/// `default`, `min` and `max` are all values that `--set` takes.
fn param_value(param: &Param) -> Value {
    let default = match param.default[..] {
        _ if param.control == Control::Color => json!(param.format(&param.default)),
        [number] => json!(number),
        _ => json!(param.default),
    };
    let (min, max) = param.range().filter(|_| param.control != Control::Color).unzip();
    let mut value = json!({ "name": param.name, "default": default, "min": min, "max": max });
    if let Control::Choice(options) = &param.control {
        value["options"] = json!(options);
    }
    value
}

fn as_text(scenes: &[(&str, Document)], techniques: &[(&str, Arc<Technique>)], lessons: &[Lesson]) -> Result<String> {
    let mut text = "Scenes\n".to_owned();
    for (id, document) in scenes {
        writeln!(text, "  {id}: {}", stack_ids(document).join(", "))?;
        let presets: Vec<&str> = document.presets.iter().map(|preset| preset.name.as_str()).collect();
        writeln!(text, "    presets: {}", presets.join(", "))?;
    }
    text.push_str("\nTechniques\n");
    for (id, technique) in techniques {
        writeln!(text, "  {id}: {}", technique.title(id))?;
        for param in &technique.params {
            let choices = match &param.control {
                Control::Slider { min, max, .. } => format!("{min} to {max} {}", param.unit),
                Control::Choice(options) => options.join(", "),
                Control::Color => "colour".to_owned(),
                Control::Toggle => "true, false".to_owned(),
                Control::Number => "number".to_owned(),
            };
            writeln!(text, "    {:<16}{:<12}{}", param.name, param.format(&param.default), choices.trim_end())?;
        }
        for slot in technique.header.slots() {
            writeln!(text, "    {:<16}{:<12}texture", slot.name, slot.default)?;
        }
    }
    text.push_str("\nLessons\n");
    for lesson in lessons {
        writeln!(text, "  {}: {}", lesson.id, lesson.title)?;
    }
    Ok(text)
}
