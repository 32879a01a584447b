//! What a document was loaded from. Saving changes only what has changed since, so comments and layout stay.

use std::collections::BTreeMap;

use crate::{Document, Files, Strokes};

#[derive(Debug, Default)]
pub struct Origin {
    pub(crate) text: String,
    /// The images that the text names.
    pub(crate) image_files: Files,
    /// The document as it opened. Only that copy, which is never saved, has an origin without one.
    pub(crate) loaded: Option<Document>,
    /// The text of each area's file, by its path.
    pub(crate) area_texts: BTreeMap<String, String>,
    /// Whether any file had a part of the set that belongs, by where it stands, in another.
    pub(crate) has_misfiled: bool,
    /// The techniques that the text can name without having their files.
    pub(crate) built_in: Vec<String>,
    /// The strokes that `strokes` describes, before those that were recorded.
    pub(crate) scripted: Strokes,
    /// What was made coarser to fit the budget.
    pub(crate) warnings: Vec<String>,
}
