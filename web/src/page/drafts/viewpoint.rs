//! Where the camera was left in a draft that has only been looked at.
//!
//! It is a note beside the draft. A save would add to the draft's history, and split it from another tab's copy.

use scumble_studio::scene::Camera;

use crate::page::browser::glue::{self, Draft};

fn key_of(draft_id: &str) -> String {
    format!("camera.{draft_id}")
}

pub fn keep(draft: &Draft, camera: Camera) {
    let note = serde_json::to_string(&(draft.saved_at(), camera)).unwrap_or_default();
    glue::write_note("localStorage", &key_of(&draft.id()), &note);
}

/// A later or an earlier version of the draft has a camera of its own.
pub fn kept(draft: &Draft) -> Option<Camera> {
    let note = glue::read_note("localStorage", &key_of(&draft.id()))?;
    let (saved_at, camera): (f64, Camera) = serde_json::from_str(&note).ok()?;
    (saved_at == draft.saved_at()).then_some(camera)
}

pub fn forget(draft_id: &str) {
    glue::remove_note(&key_of(draft_id));
}
