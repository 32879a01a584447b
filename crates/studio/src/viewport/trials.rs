//! Keeps code with loops off the picture until it has been tried with the very values that it will get.

use std::collections::HashMap;
use std::sync::Arc;

use scumble_render::RenderScene;
use scumble_scene::{Entry, Tuning};
use scumble_shader::{Member, Technique};

#[derive(Clone)]
pub struct Attempt {
    pub id: String,
    /// As it was checked.
    pub of: Arc<Technique>,
    /// The same, with the loops that have run away so far cut short.
    pub runs: Arc<Technique>,
    pub tuning: Tuning,
}

#[derive(Default)]
pub struct Trials {
    /// One in which a loop ran away, and which must be tried again for others.
    unfinished: Option<Attempt>,
    /// By id, the latest in which no loop ran away.
    passed: HashMap<String, Attempt>,
    /// By id, the values that the installed pipelines passed with.
    safe: HashMap<String, Tuning>,
}

impl Trials {
    fn passed(&self, id: &str, technique: &Arc<Technique>) -> Option<&Attempt> {
        self.passed.get(id).filter(|attempt| Arc::ptr_eq(&attempt.of, technique))
    }

    /// What to link for a technique, unless it has yet to pass.
    pub fn runnable(&self, id: &str, technique: &Arc<Technique>) -> Option<Arc<Technique>> {
        if technique.has_guarded_loops() {
            Some(self.passed(id, technique)?.runs.clone())
        } else {
            Some(technique.clone())
        }
    }

    /// The checked version that a linked one was made from.
    pub fn origin_of(&self, technique: &Arc<Technique>) -> Arc<Technique> {
        let attempt = self.passed.values().find(|attempt| Arc::ptr_eq(&attempt.runs, technique));
        attempt.map_or(technique, |attempt| &attempt.of).clone()
    }

    /// The version of an entry's present text that passed, with its loops cut short.
    pub fn outcome_for(&self, entry: &Entry) -> Option<&Arc<Technique>> {
        self.passed.get(&entry.id).map(|attempt| &attempt.runs).filter(|runs| runs.text == entry.source.text)
    }

    pub fn is_due(&self, entry: &Entry, technique: &Arc<Technique>) -> bool {
        technique.has_guarded_loops()
            && self.passed(&entry.id, technique).is_none_or(|attempt| attempt.tuning != entry.tuning)
    }

    /// An unfinished attempt goes on with its own values, or a long drag would never let one finish.
    pub fn begin(&mut self, entry: &Entry, technique: &Arc<Technique>) -> Attempt {
        let Entry { id, tuning, .. } = entry.clone();
        let fresh = || Attempt { id, of: technique.clone(), runs: technique.clone(), tuning };
        let is_of_it = |attempt: &Attempt| attempt.id == entry.id && Arc::ptr_eq(&attempt.of, technique);
        self.unfinished.take().filter(is_of_it).unwrap_or_else(fresh)
    }

    pub fn finish(&mut self, attempt: Attempt, runaway: Option<usize>) {
        match runaway.and_then(|number| attempt.runs.with_runaway(number)) {
            Some(cut) => self.unfinished = Some(Attempt { runs: Arc::new(cut), ..attempt }),
            None => _ = self.passed.insert(attempt.id.clone(), attempt),
        }
    }

    /// Lets values through to the running techniques that passed with them. The rest keep those that they have.
    pub fn release_values<'a>(&mut self, running: impl Iterator<Item = &'a Member>) {
        let values = |member: &Member| {
            let passed = self.passed.get(&member.id).filter(|attempt| Arc::ptr_eq(&attempt.runs, &member.technique));
            Some((member.id.clone(), passed.map(|attempt| &attempt.tuning).or(self.safe.get(&member.id))?.clone()))
        };
        self.safe = running.filter_map(values).collect();
    }

    /// Puts back values that have been tried in place of any that have not.
    pub fn hold_back<'a>(&'a self, scene: &mut RenderScene<'a>) {
        scene.tunings.iter_mut().for_each(|(id, tuning)| *tuning = self.safe.get(*id).unwrap_or(tuning));
    }
}
