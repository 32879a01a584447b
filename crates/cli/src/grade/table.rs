//! The grades as CSV: a row for each hand-in, and a column for each step.

use anyhow::Result;

use super::{Column, Student};

/// Without it, Excel reads UTF-8 as another encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const HEADINGS: [&str; 6] = ["name", "file", "passed", "steps", "hints", "solutions_seen"];

/// Whether a file is such a table, even after a spreadsheet has saved it with other separators.
pub fn is_one(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let words = start.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
    words.filter(|word| !word.is_empty()).take(HEADINGS.len()).eq(HEADINGS)
}

pub fn write(students: &[Student], columns: &[Column]) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let headings = HEADINGS.map(str::to_owned);
    let steps = columns.iter().map(|column| as_text(&column.id()));
    table.write_record(headings.into_iter().chain(steps).chain(["notes".to_owned()]))?;
    for student in students {
        let answers = || student.results.values().map(|(answer, _)| answer);
        let hints = answers().fold(0usize, |sum, answer| sum.saturating_add(answer.hints));
        let solutions_seen = answers().filter(|answer| answer.saw_solution).count();
        let counts = [student.passes(), student.steps(columns), hints, solutions_seen].map(|count| count.to_string());
        let outcome = |index| student.results.get(&index).map_or("", |(_, mark)| mark.outcome.word()).to_owned();
        let row = [as_text(student.name()), as_text(&student.file)].into_iter().chain(counts);
        table.write_record(row.chain((0..columns.len()).map(outcome)).chain([as_text(&student.notes.join(" "))]))?;
    }
    Ok(table.into_inner()?)
}

/// A spreadsheet would run a cell that starts like a formula. Where `;` parts its cells, so would one after that.
fn as_text(cell: &str) -> String {
    let guarded = |part: &str| match part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').chars().next() {
        Some('=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') => format!("'{part}"),
        _ => part.to_owned(),
    };
    cell.replace(char::is_control, " ").split(';').map(guarded).collect::<Vec<_>>().join(";")
}
