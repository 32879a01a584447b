//! Turns errors and names into words for the page.

use scumble_studio::Error;

pub fn words(error: impl ToString) -> String {
    error.to_string()
}

/// An error as a sentence.
pub fn sentence(error: &impl ToString) -> String {
    let text = error.to_string();
    capitalised(&text) + if text.ends_with(['.', '?']) { "" } else { "." }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn cannot_open(what: &str, error: &Error) -> String {
    sentence(&format!("cannot open {what}: {}", in_one_line(error)))
}

/// A mistake in a file comes with its line, which a notice has no room to quote.
pub fn in_one_line(error: &impl ToString) -> String {
    error.to_string().split("\n  | ").next().unwrap_or_default().replacen(" error:", "", 1)
}
