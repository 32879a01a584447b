//! A project: `scumble.toml` and the files that it names, as a folder, a zip or a link.

mod archive;
mod budget;
mod bundle;
mod decoders;
mod delta;
mod format;
mod kit;
mod link;
mod load;
mod loader;
mod materials;
mod models;
mod objects;
mod recorded;
mod rooms;
mod save;
mod set;
mod set_text;
mod settings;
mod stack;
mod strokes;
mod toml_text;
mod triggers;
mod values;

use scumble_shader::Diagnostic;

pub use archive::{pack, project_among, unpack, unzip};
pub use budget::Needs;
pub use bundle::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS, has_extension, is_clutter, loose_name, main_model, unzip_bundle};
pub use decoders::Decoders;
pub use kit::read_kit;
pub use link::{fragment_of, has_link, read_link};
pub use load::{Loaded, Parsed, prebuild};
pub use loader::Decoded;
use loader::Loader;
pub use save::save_project;

type Result<T, E = ProjectError> = std::result::Result<T, E>;

/// A mistake in one of a project's files.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.report(""))]
pub struct ProjectError {
    file: String,
    text: String,
    diagnostic: Diagnostic,
}

impl ProjectError {
    /// `FILE:LINE:COLUMN` and the cause, with `folder` put before the file's name.
    pub fn report(&self, folder: &str) -> String {
        self.diagnostic.report(&format!("{folder}{}", self.file), &self.text)
    }
}
