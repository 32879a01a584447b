//! `scumble grade`.

mod collect;
mod examiner;
mod sheet;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use scumble_lesson::{Answer, HandIn, Lesson, Step};
use scumble_studio::scene::Files;

use crate::lesson::counted;
use crate::{files, lessons};
pub use examiner::serve_jobs;
use examiner::{Examiner, Job, Mark, Outcome};

const OUTPUTS: [&str; 2] = ["index.html", "grades.csv"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  scumble grade hand-ins
  scumble grade hand-ins --lessons my-lessons -o marks")]
pub struct Options {
    /// A folder of hand-ins, which may be in folders or zips of their own
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Your own lessons, as they were given to `scumble serve`
    #[arg(long, value_name = "DIR")]
    lessons: Option<PathBuf>,
    /// Where to write index.html and grades.csv [default: DIR/grades]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// How long one answer may take before it is marked as hung
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

/// One file that was handed in.
struct Student {
    file: String,
    hand_in: Result<HandIn, String>,
    /// By the index of a column.
    results: BTreeMap<usize, (Answer, Mark)>,
    /// Anything else that the teacher should know.
    notes: Vec<String>,
}

/// A coding step that someone has answered, or one in the same lesson.
struct Column<'a> {
    lesson: &'a Lesson,
    step: &'a Step,
    is_built_in: bool,
    target: Option<String>,
}

impl Student {
    fn name(&self) -> &str {
        match &self.hand_in {
            Ok(hand_in) if !hand_in.name.is_empty() => &hand_in.name,
            _ => &self.file,
        }
    }

    fn answers(&self) -> impl DoubleEndedIterator<Item = &Answer> {
        self.hand_in.iter().flat_map(|hand_in| &hand_in.answers)
    }

    fn passes(&self) -> usize {
        self.results.values().filter(|(_, mark)| mark.outcome == Outcome::Passed).count()
    }

    /// How many steps there are in the lessons that they took.
    fn steps(&self, columns: &[Column]) -> usize {
        columns.iter().filter(|column| self.answers().any(|answer| answer.lesson == column.lesson.id)).count()
    }
}

impl Column<'_> {
    fn holds(&self, answer: &Answer) -> bool {
        (&answer.lesson, &answer.step) == (&self.lesson.id, &self.step.id)
    }

    fn id(&self) -> String {
        format!("{}/{}", self.lesson.id, self.step.id)
    }
}

pub fn run(options: &Options) -> Result<String> {
    let output = options.output.clone().unwrap_or_else(|| options.folder.join("grades"));
    let built_in = lessons::built_in()?;
    let lessons = lessons::read(&lessons::with_own(options.lessons.as_deref())?)?;
    let mut students = collect::students_in(&options.folder)?;
    files::require_writable(&output, &OUTPUTS)?;
    let taken: BTreeSet<&String> = students.iter().flat_map(Student::answers).map(|answer| &answer.lesson).collect();
    let mut columns = Vec::new();
    for lesson in lessons.iter().filter(|lesson| taken.contains(&lesson.id)) {
        let steps = lesson.steps.iter().filter(|step| step.solution.is_some());
        let is_built_in = built_in.get(&lesson.id) == Some(&lesson.files);
        columns.extend(steps.map(|step| Column { lesson, step, is_built_in, target: None }));
    }
    mark_all(&mut students, &mut columns, options)?;
    add_notes(&mut students, &columns);

    let contents = [sheet::write(&students, &columns).into_bytes(), table::write(&students, &columns)?];
    let written = OUTPUTS.into_iter().zip(contents).map(|(name, bytes)| (name.to_owned(), bytes.into()));
    files::write_folder(&output, &written.collect::<Files>())?;
    for Student { file, notes, .. } in &students {
        notes.iter().for_each(|note| say!("warning: {}: {}", file.escape_debug(), note.replace(char::is_control, " ")));
    }
    // Such a hand-in cannot show that `--lessons` was forgotten.
    let is_in_doubt = |(column, (answer, mark)): (&usize, &(Answer, Mark))| {
        columns[*column].is_built_in && answer.edition.is_none() && mark.outcome.is_wrong()
    };
    if options.lessons.is_none() && students.iter().flat_map(|student| &student.results).any(is_in_doubt) {
        say!(
            "warning: some answers fail a built-in lesson, and their files do not say which version of it they were \
             written for. If the class had your own version, give it with --lessons"
        );
    }
    let [sheet, table] = OUTPUTS.map(|name| output.join(name));
    Ok(format!("Graded {}. Wrote {} and {}\n", counted(students.len(), "file"), sheet.display(), table.display()))
}

/// A step at a time, so that its solution is drawn once, as is code that several students share.
fn mark_all(students: &mut [Student], columns: &mut [Column], options: &Options) -> Result<()> {
    let mut examiner = Examiner::new(options.lessons.clone(), Duration::from_secs(options.timeout.into()));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} answers, {eta} left")?;
    let bar = ProgressBar::new((students.len() * columns.len()) as u64).with_style(style);
    for (index, column) in columns.iter_mut().enumerate() {
        let solution = Job { lesson: column.lesson.id.clone(), step: column.step.id.clone(), code: None };
        let target = examiner.prepare(&solution).with_context(|| format!("cannot check {}", column.id()))?;
        let untried = Mark::without_pictures(Outcome::Untried, "Nothing was written.");
        let mut known = BTreeMap::from([(String::new(), untried)]);
        let mut mark_of = |code: &String| -> Result<Mark> {
            if !known.contains_key(code) {
                known.insert(code.clone(), examiner.mark(&Job { code: Some(code.clone()), ..solution.clone() })?);
            }
            Ok(known[code].clone())
        };
        for student in bar.wrap_iter(students.iter_mut()) {
            let Some(mut answer) = student.answers().rfind(|answer| column.holds(answer)).cloned() else { continue };
            let mut mark = mark_of(&answer.code)?;
            if let Some(code) = answer.passed_before.take().filter(|_| mark.outcome != Outcome::Passed) {
                let earlier = mark_of(&code)?;
                if earlier.outcome == Outcome::Passed {
                    (answer.code, mark) = (code, earlier);
                }
            }
            let is_another = |edition: u32| edition != column.lesson.edition();
            if mark.outcome.is_wrong() && column.is_built_in && answer.edition.is_some_and(is_another) {
                mark = Mark::without_pictures(Outcome::Unchecked, "It was written for another version of the lesson.");
            }
            student.results.insert(index, (answer, mark));
        }
        column.target = target.picture;
    }
    bar.finish_and_clear();
    Ok(())
}

fn add_notes(students: &mut [Student], columns: &[Column]) {
    let names: Vec<String> = students.iter().map(|student| student.name().to_lowercase()).collect();
    for (student, name) in students.iter_mut().zip(&names) {
        let unknown = student.answers().filter(|answer| !columns.iter().any(|column| column.holds(answer)));
        let unknown: Vec<String> = unknown.map(|answer| format!("{}/{}", answer.lesson, answer.step)).collect();
        student.notes.extend(student.hand_in.as_ref().err().map(|cause| format!("Not graded: {cause}.")));
        if !unknown.is_empty() {
            student.notes.push(format!("These steps are unknown, and may need --lessons: {}.", unknown.join(", ")));
        }
        let unchecked = student.results.values().filter(|(_, mark)| mark.outcome == Outcome::Unchecked);
        let unchecked: BTreeSet<&str> = unchecked.map(|(answer, _)| answer.lesson.as_str()).collect();
        if !unchecked.is_empty() {
            let lessons = Vec::from_iter(unchecked).join(", ");
            let note = format!("They had another version of {lessons} than the built-in one. Give it with --lessons.");
            student.notes.push(note);
        }
        if names.iter().filter(|other| *other == name).count() > 1 {
            student.notes.push("Another hand-in has the same name.".to_owned());
        }
    }
}
