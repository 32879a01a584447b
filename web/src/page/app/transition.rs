//! The diagonal wipe between scenes. It is CSS, so that it keeps moving while building a scene takes the thread.

use leptos::prelude::*;

use super::App;
use crate::page::browser::glue::now;
use crate::page::browser::reduces_motion;

/// As long as each half of the animation, in seconds.
const SWEEP: f64 = 0.32;

#[derive(Clone, Copy, PartialEq)]
pub enum Transition {
    /// Nothing covers the picture.
    Away,
    /// The wipe stays until a frame of this scene has been drawn.
    Closing { scene: &'static str, since: f64, is_drawn: bool },
    /// The wipe is uncovering the picture.
    Opening { since: f64 },
}

impl Transition {
    pub fn class(self) -> Option<&'static str> {
        match self {
            Self::Away => None,
            Self::Closing { .. } => Some("transition closing"),
            Self::Opening { .. } => Some("transition opening"),
        }
    }
}

pub fn close(app: App, scene: &'static str) {
    if !reduces_motion() {
        app.transition.set(Transition::Closing { scene, since: now(), is_drawn: false });
    }
}

/// Says that a frame has been sent to the GPU.
pub fn note_frame(app: App) {
    app.transition.update_untracked(|transition| {
        if let Transition::Closing { scene, is_drawn, .. } = transition {
            *is_drawn |= app.drafts.scene.get_untracked() == *scene;
        }
    });
}

/// `has_finished` says whether the GPU has just finished a frame, or has none to do.
pub fn keep_up(app: App, has_finished: bool) {
    match app.transition.get_untracked() {
        Transition::Closing { scene, since, is_drawn } if now() - since > SWEEP => {
            let has_failed = !untrack(|| app.is_opening()) && app.drafts.scene.get_untracked() != scene;
            if is_drawn && has_finished || has_failed {
                app.transition.set(Transition::Opening { since: now() });
            }
        }
        Transition::Opening { since } if now() - since > SWEEP => app.transition.set(Transition::Away),
        _ => {}
    }
}
