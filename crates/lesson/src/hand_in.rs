//! The one file that a student hands in. It holds code and no results, because grading checks the code again.

use scumble_studio::shader::decode_text;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_ANSWERS: usize = 1000;
pub const MAX_HAND_IN_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    #[serde(rename = "scumble_hand_in")]
    version: u32,
    pub name: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub lesson: String,
    pub step: String,
    /// Empty where hints were opened and nothing was written.
    pub code: String,
    /// Where the page could not check `code`, the code that last passed. It is graded if `code` fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed_before: Option<String>,
    /// The [`crate::Lesson::edition`] that the student had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<u32>,
    /// How many hints were opened. This and the next are as the student's browser reports them.
    #[serde(default)]
    pub hints: usize,
    #[serde(default)]
    pub saw_solution: bool,
}

impl HandIn {
    pub fn new(name: &str, answers: Vec<Answer>) -> Self {
        Self { version: VERSION, name: name.trim().to_owned(), answers }
    }

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause: serde_json::Error| match cause.is_eof() {
            true => "it is cut off".to_owned(),
            false => format!("it is not a hand-in, or is damaged ({cause})"),
        };
        let value: serde_json::Value = serde_json::from_str(&decode_text(bytes)).map_err(damaged)?;
        let version = value.get("scumble_hand_in").ok_or("it is not a hand-in")?;
        if *version != VERSION {
            return Err(format!("it is version {version}, and this Scumble reads version {VERSION}"));
        }
        let hand_in: Self = serde_json::from_value(value).map_err(damaged)?;
        match hand_in.answers.len() {
            ..=MAX_ANSWERS => Ok(hand_in),
            _ => Err(format!("it is past the limit of {MAX_ANSWERS} answers")),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// A name that every system can store, and that differs between students.
    pub fn file_name(&self) -> String {
        let words = self.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").chars().take(60).collect();
        format!("{}.scumble.json", if stem.is_empty() { "hand-in" } else { &stem })
    }
}
