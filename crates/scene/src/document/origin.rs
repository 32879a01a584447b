//! What a document was loaded from. Saving changes only what has changed since, so comments and layout stay.

use std::collections::BTreeMap;

use crate::{Document, Files, Strokes};

#[derive(Debug, Default)]
pub struct Origin {
    pub(crate) text: String,
    /// The images that it names.
    pub(crate) assets: Files,
    pub(crate) loaded: Option<Document>,
    pub(crate) set: SetFiles,
    /// The ids that it can name without having their files.
    pub(crate) built_in: Vec<String>,
    /// The strokes that `strokes` describes, before those that were recorded.
    pub(crate) scripted: Strokes,
    /// What was made coarser to fit the budget.
    pub(crate) warnings: Vec<String>,
}

/// It never changes, so only the same one is equal.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What saving needs to know of the files that a set was read from.
#[derive(Debug, Default)]
pub struct SetFiles {
    /// The text of each area, by its path.
    pub areas: BTreeMap<String, String>,
    /// Whether any file had something that belongs, by where it stands, in another.
    pub has_misfiled: bool,
}
