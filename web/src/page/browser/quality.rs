//! The picture's quality, which the browser remembers.

use super::glue;

/// Each name, with the share of its side that the picture is drawn at.
pub const QUALITIES: [(&str, Option<f32>); 4] =
    [("Automatic", None), ("Full", Some(1.0)), ("Medium", Some(0.7)), ("Low", Some(0.5))];

pub fn stored() -> Option<f32> {
    let stored = glue::read_note("localStorage", "quality");
    QUALITIES.iter().find(|(name, _)| stored.as_deref() == Some(name)).and_then(|(_, scale)| *scale)
}

pub fn store(name: &str) {
    glue::write_note("localStorage", "quality", name);
}
