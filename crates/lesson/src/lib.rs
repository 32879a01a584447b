//! Lessons: reading them, setting their steps up, checking code against them, and what is handed out and in.
//!
//! Like the studio, it has no file system: a lesson is a map of files.

mod cue;
mod exercise;
mod format;
mod hand_in;
mod handout;
mod html;
mod lesson;
mod marker;
mod mismatch;
mod pack;
mod prose;
mod verify;

pub use cue::Cues;
pub use exercise::Exercise;
pub use hand_in::{Answer, HandIn, MAX_HAND_IN_BYTES};
pub use handout::{handout, paper, solution_html};
pub use html::{escaped, highlighted};
pub use lesson::{LESSON_FILE, Lesson, LessonError, Step};
pub use marker::{Evidence, Marker, Verdict};
pub use pack::{MAX_PACK_BYTES, built_in_files, has_lessons, merge, split};
pub use verify::{Findings, verify};
