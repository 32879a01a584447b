//! How far each step has got, as a small note in the browser. This layout is released: later code must go on reading it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use leptos::prelude::*;
use scumble_lesson::Lesson;
use serde::{Deserialize, Serialize};

use crate::page::browser::{address, glue};

const KEPT_CHECKS: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub is_seen: bool,
    pub hints: usize,
    pub saw_solution: bool,
    /// The code that last passed, so that playing with it afterwards loses nothing.
    pub passed: Option<String>,
    /// The code that was last written, in any tab, or an empty text for the starter. With none, the drafts hold it.
    pub latest: Option<String>,
    /// The latest first. Code that failed may pass once the teacher has mended the step.
    pub checks: Vec<Check>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub code: String,
    pub edition: u32,
    pub has_passed: bool,
}

impl Progress {
    pub fn add_check(&mut self, check: Check) {
        if check.has_passed {
            self.passed = Some(check.code.clone());
        }
        self.checks.retain(|earlier| earlier.code != check.code);
        self.checks.insert(0, check);
        // Those that failed go first.
        if self.checks.len() > KEPT_CHECKS {
            let oldest_failed = self.checks.iter().rposition(|check| !check.has_passed).filter(|&index| index > 0);
            self.checks.remove(oldest_failed.unwrap_or(KEPT_CHECKS));
        }
    }
}

thread_local! {
    /// What the browser would not store.
    static UNKEPT: RefCell<HashMap<String, Progress>> = RefCell::default();
    static CHANGES: ArcTrigger = ArcTrigger::new();
}

/// Read afresh each time, because another tab may have gone further.
pub fn of(key: &str) -> Progress {
    CHANGES.with(Track::track);
    let stored = || serde_json::from_str(&glue::read_note("localStorage", key)?).ok();
    UNKEPT.with_borrow(|unkept| unkept.get(key).cloned()).or_else(stored).unwrap_or_default()
}

pub fn update(key: &str, change: impl FnOnce(&mut Progress)) {
    let mut progress = untrack(|| of(key));
    change(&mut progress);
    let is_kept = glue::write_note("localStorage", key, &serde_json::to_string(&progress).unwrap_or_default());
    UNKEPT.with_borrow_mut(|unkept| if is_kept { unkept.remove(key) } else { unkept.insert(key.to_owned(), progress) });
    CHANGES.with(Notify::notify);
}

/// Forgets a step's code. The hints that were opened stay counted.
pub fn abandon(key: &str) {
    update(key, |progress| {
        progress.passed = None;
        progress.latest = Some(String::new());
        progress.checks.clear();
    });
}

/// Of every step that has been opened.
pub fn keys() -> BTreeSet<String> {
    let unkept = UNKEPT.with_borrow(|unkept| unkept.keys().cloned().collect::<Vec<_>>());
    glue::notes_starting(address::KEY_START).into_iter().chain(unkept).collect()
}

pub fn clear() {
    keys().iter().for_each(|key| glue::remove_note(key));
    UNKEPT.take();
    CHANGES.with(Notify::notify);
}

pub fn is_done(lesson: &Lesson, index: usize) -> bool {
    let progress = of(&super::key_of(lesson, index));
    if lesson.steps[index].solution.is_some() { progress.passed.is_some() } else { progress.is_seen }
}
