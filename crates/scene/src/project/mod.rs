//! A project: `scumble.toml` and the files that it names, as a folder, a zip or a link.

mod archive;
mod budget;
mod decoders;
mod delta;
mod files;
mod format;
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
pub use decoders::Decoders;
pub use files::{Files, MAX_FILES, MAX_PROJECT_BYTES, PackageError, read_beside, read_from, safe_name, storable_name};
pub(crate) use files::{beside, unused_folder};
pub use link::{fragment_of, has_link, read_link};
pub use load::{as_it_opened, load_project, open_decoded, open_project, prebuild};
pub use loader::Decoded;
use loader::Loader;
pub(crate) use objects::BuiltObjects;

pub use save::save_project;
pub use set::read_kit;

use crate::{Document, Strokes};

pub const PROJECT_FILE: &str = "scumble.toml";
const VERSION: u32 = 1;

/// What a document was loaded from. Saving changes only what has changed since, so comments and layout stay.
#[derive(Debug, Default)]
pub struct Origin {
    text: String,
    /// The images that it names.
    assets: Files,
    loaded: Option<Document>,
    set: set::SetFiles,
    /// The ids that it can name without having their files.
    built_in: Vec<String>,
    /// The strokes that `strokes` describes, before those that were recorded.
    scripted: Strokes,
    /// What was made coarser to fit the budget.
    pub(crate) warnings: Vec<String>,
}

/// It never changes, so only the same one is equal.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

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
