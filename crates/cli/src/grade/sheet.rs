//! The contact sheet: the class at a glance, then each student's pictures and changes.

use std::time::Duration;

use scumble_lesson::{Step, escaped, paper};
use similar::{ChangeTag, TextDiff};

use super::examiner::Outcome;
use super::{Column, Student};
use crate::lesson::counted;

const MOST_LINES_SHOWN: usize = 200;

pub fn write(students: &[Student], columns: &[Column]) -> String {
    let about = format!("{}, checked again on this machine.", counted(students.len(), "hand-in"));
    let sections: String = students.iter().enumerate().map(|(row, student)| section(row, student, columns)).collect();
    let overview = overview(students, columns);
    let body = format!("<header><h1>Grades</h1><p>{about}</p></header>\n<main>{overview}{sections}</main>");
    paper("Grades", "grades", &body)
}

/// Whether a file is a contact sheet, wherever it has been moved to.
pub fn is_one(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    start.starts_with("<!doctype html>") && start.contains("<title>Grades</title>")
}

fn overview(students: &[Student], columns: &[Column]) -> String {
    let lesson = |run: &[Column]| format!("<th colspan=\"{}\">{}</th>", run.len(), escaped(&run[0].lesson.title));
    let lessons: String = columns.chunk_by(|a, b| a.lesson.id == b.lesson.id).map(lesson).collect();
    let step = |column: &Column| {
        format!("<th>{}{}</th>", picture(column.target.as_deref(), "The target"), escaped(&column.step.title))
    };
    let row = |(row, student): (usize, &Student)| {
        let cell = |index: usize| match student.results.get(&index).map(|(_, mark)| mark.outcome.word()) {
            Some(word) => format!("<td class=\"{word}\"><a href=\"#answer-{row}-{index}\">{word}</a></td>"),
            None => "<td></td>".to_owned(),
        };
        let total = match student.hand_in {
            Ok(_) => format!("{} of {}", student.passes(), student.steps(columns)),
            Err(_) => "unread".to_owned(),
        };
        let name = escaped(student.name());
        let cells: String = (0..columns.len()).map(cell).collect();
        format!("<tr><th><a href=\"#student-{row}\"><bdi>{name}</bdi></a></th><td>{total}</td>{cells}</tr>\n")
    };
    let steps: String = columns.iter().map(step).collect();
    let rows: String = students.iter().enumerate().map(row).collect();
    let head = format!("<tr><th rowspan=\"2\">Name</th><th rowspan=\"2\">Passed</th>{lessons}</tr><tr>{steps}</tr>");
    format!("<div class=\"overview\"><table><thead>{head}</thead><tbody>\n{rows}</tbody></table></div>\n")
}

fn section(row: usize, student: &Student, columns: &[Column]) -> String {
    let heading = format!("<h2><bdi>{}</bdi> <small>{}</small></h2>", escaped(student.name()), escaped(&student.file));
    let notes: String = student.notes.iter().map(|note| format!("<p class=\"note\">{}</p>", escaped(note))).collect();
    let cards: String = student.results.keys().map(|&index| card(row, index, student, &columns[index])).collect();
    format!("<section id=\"student-{row}\">{heading}{notes}<div class=\"cards\">{cards}</div></section>\n")
}

/// What a student wrote for the column at `index`.
fn card(row: usize, index: usize, student: &Student, column: &Column) -> String {
    let (answer, mark) = &student.results[&index];
    let word = mark.outcome.word();
    let title = escaped(&format!("{}: {}", column.lesson.title, column.step.title));
    let hints = if answer.hints > 0 { format!(" · {}", counted(answer.hints, "hint")) } else { String::new() };
    let help = hints + if answer.saw_solution { " · saw the solution" } else { "" };
    let pictures = [(&mark.picture, "Theirs"), (&mark.target, "The target")].map(|(source, words)| match source {
        Some(source) if mark.target.is_some() => {
            format!("<figure>{}<figcaption>{words}</figcaption></figure>", picture(Some(source), words))
        }
        source => picture(source.as_deref(), words),
    });
    // The verdict was worded for the student.
    let said = escaped(&mark.message.replace("Yours ", "Theirs ").replace(" your ", " their "));
    let message = if mark.outcome == Outcome::Passed { String::new() } else { format!("<p>{said}</p>") };
    let changes = |words: &str, from: &Option<String>, is_open: bool| {
        let lines = difference(from.as_deref().unwrap_or_default(), &answer.code);
        let open = if is_open { " open" } else { "" };
        format!("<details{open}><summary>{words}</summary><pre>{lines}</pre></details>")
    };
    let Step { starter, solution, .. } = column.step;
    let code = match mark.outcome {
        Outcome::Untried => String::new(),
        _ => changes("What they wrote", starter, true) + &changes("Against the solution", solution, false),
    };
    let pictures = format!("<div class=\"pictures\">{}</div>", pictures.concat());
    let heading = format!("<h3>{title}</h3><p class=\"outcome\"><b>{word}</b>{help}</p>");
    format!("<article id=\"answer-{row}-{index}\" class=\"{word}\">{heading}{pictures}{message}{code}</article>\n")
}

fn picture(source: Option<&str>, words: &str) -> String {
    source.map(|source| format!("<img src=\"{source}\" alt=\"{words}\">")).unwrap_or_default()
}

fn difference(from: &str, to: &str) -> String {
    let [from, to]: [Vec<&str>; 2] = [from, to].map(|text| text.lines().map(str::trim_end).collect());
    let difference = TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&from, &to);
    let changes = difference.grouped_ops(1).into_iter().flatten().flat_map(|change| difference.iter_changes(&change));
    let lines = changes.map(|change| match (change.tag(), escaped(change.value())) {
        (ChangeTag::Insert, line) => format!("<ins>+ {line}</ins>"),
        (ChangeTag::Delete, line) => format!("<del>- {line}</del>"),
        (ChangeTag::Equal, line) => format!("<span>  {line}</span>"),
    });
    match &lines.collect::<Vec<_>>()[..] {
        [] => "No difference".to_owned(),
        lines if lines.len() <= MOST_LINES_SHOWN => lines.concat(),
        lines => format!("{}… and {} more lines", lines[..MOST_LINES_SHOWN].concat(), lines.len() - MOST_LINES_SHOWN),
    }
}
