//! How far each step has got, as a small note in the browser. This layout is released: later code must go on reading it.

use std::cell::RefCell;
use std::collections::HashMap;

use leptos::prelude::*;
use scumble_lesson::Lesson;
use serde::{Deserialize, Serialize};

use crate::page::glue;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub is_seen: bool,
    pub hints: usize,
    pub saw_solution: bool,
    /// The code that last passed. It is what is handed in, so playing with it afterwards loses nothing.
    pub passed: Option<String>,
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

pub fn is_done(lesson: &Lesson, index: usize) -> bool {
    let progress = of(&super::key_of(lesson, index));
    if lesson.steps[index].solution.is_some() { progress.passed.is_some() } else { progress.is_seen }
}
