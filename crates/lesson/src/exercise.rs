//! A step, set up on its scene.

use std::sync::Arc;

use scumble_studio::scene::{Clock, Command, Decoded, Decoders, Document, Entry, Setting, Source, Tuning};
use scumble_studio::shader::{Control, Value};
use scumble_studio::{Project, Result, Studio, catalogue};

use crate::{Cues, Lesson};

#[derive(Clone)]
pub struct Exercise {
    /// The id of the entry that holds the step's code.
    pub technique: String,
    /// As the step opens.
    pub document: Document,
    pub solution: Option<Source>,
    pub(crate) cues: Cues,
    pub checks: Vec<Cues>,
}

impl Lesson {
    /// What all its steps are set on. Loading it takes a moment, so keep it.
    pub fn load_scene(&self) -> Result<Document> {
        let own = || Project::open(&self.files, &[], Decoded::default(), Decoders::ALL);
        self.scene.map_or_else(own, Project::built_in).map(|project| project.document)
    }

    /// `check` is given the step's starter and solution.
    pub fn exercise(&self, index: usize, scene: &Document, check: &dyn Fn(&str) -> Source) -> Result<Exercise> {
        let (step, id) = (&self.steps[index], &self.technique);
        let [starter, solution] = [&step.starter, &step.solution].map(|text| text.as_deref().map(check));
        let mut document = Document { title: format!("{}: {}", self.title, step.title), ..scene.clone() };
        // Cues may set a slider that only the solution has yet.
        let own = solution.clone().or(starter.clone());
        let built_in = || catalogue::technique(id).ok().filter(|_| scene.entry(id).is_err()).map(Source::new);
        if let Some(source) = own.or_else(built_in) {
            let index = scene.index_of(id).unwrap_or(usize::MAX);
            _ = Command::Remove { id: id.clone() }.apply(&mut document);
            Command::Insert { entry: Entry::new(id, source), index }.apply(&mut document)?;
        }
        let mut document = step.cues.arrange(document, id)?;
        for entry in &mut document.stack {
            if let Some(starter) = starter.clone().filter(|_| entry.id == *id) {
                (entry.original, entry.last_good) = (starter.clone(), None);
                entry.set_source(starter);
            }
            entry.original_tuning = entry.tuning.clone().into();
        }
        Ok(Exercise { technique: id.clone(), document, solution, cues: step.cues.clone(), checks: step.checks.clone() })
    }
}

impl Exercise {
    /// The document of one check, with `code` in it. Whatever defaults and ranges the code has, it gets the solution's values.
    pub(crate) fn checking(&self, check: &Cues, code: &Source) -> Result<Document> {
        let mut solved = self.document.clone();
        let index = self.document.index_of(&self.technique)?;
        self.solution.iter().for_each(|solution| solved.stack[index].set_source(solution.clone()));
        let mut document = check.arrange(solved, &self.technique)?;
        let entry = &mut document.stack[index];
        entry.tuning = with_every_value(entry);
        let code = with_ranges_of(entry, code);
        entry.last_good = None;
        entry.set_source(code);
        Ok(document)
    }

    /// Gives a student's studio the values, the camera, the time and the view of one check, and pauses it.
    pub fn recreate(&self, check: usize, studio: &mut Studio) -> Result {
        let cues = &self.checks[check];
        let own = self.document.entry(&self.technique)?;
        let document = self.checking(cues, &own.source)?;
        let mut commands = Vec::new();
        for Entry { id, is_enabled, tuning, .. } in &document.stack {
            commands.push(Command::Enable { id: id.clone(), is_enabled: *is_enabled });
            commands.push(Command::Tune { id: id.clone(), shared: tuning.shared.clone() });
        }
        commands.extend([Command::Light(document.sun), Command::Rate(document.rate)]);
        studio.session.apply(Command::Batch(commands))?;
        studio.session.look(document.opens_at.camera);
        self.cues.then(cues).present(studio)?;
        studio.session.clock = Clock { seconds: document.time, is_paused: true };
        studio.session.restart_fields();
        Ok(())
    }
}

fn with_ranges_of(solved: &Entry, code: &Source) -> Source {
    let mut code = code.clone();
    if let (Ok(own), Some(solution)) = (&mut code.checked, &solved.last_good) {
        for param in &mut Arc::make_mut(own).params {
            let wanted = solution.param(&param.name).map(|wanted| &wanted.control);
            if let (Control::Slider { .. }, Some(slider @ Control::Slider { .. })) = (&param.control, wanted) {
                param.control = slider.clone();
            }
        }
    }
    code
}

fn with_every_value(entry: &Entry) -> Tuning {
    let mut tuning = entry.tuning.clone();
    let Some(technique) = &entry.last_good else { return tuning };
    for param in &technique.params {
        let numbers = entry.tuning.value(param, None);
        let value = match param.control {
            Control::Choice(_) => Value::Choice(param.format(&numbers)),
            _ => Value::Numbers(numbers),
        };
        tuning.shared.insert(param.name.clone(), Setting::Value(value));
    }
    for slot in &technique.header.textures {
        tuning.shared.insert(slot.name.clone(), Setting::Texture(entry.tuning.texture(slot, None).to_owned()));
    }
    tuning
}
