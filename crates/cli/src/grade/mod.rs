//! `scumble grade`.

mod examiner;
mod sheet;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use scumble_lesson::{Answer, HandIn, Lesson, MAX_HAND_IN_BYTES, Step};
use scumble_studio::scene::{Files, has_extension, is_clutter, unzip};
use walkdir::WalkDir;

use crate::lesson::counted;
use crate::{files, lessons};
pub use examiner::serve_jobs;
use examiner::{Examiner, Job, Mark};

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
    target: Option<String>,
}

impl Student {
    fn name(&self) -> &str {
        self.hand_in
            .as_ref()
            .map(|hand_in| hand_in.name.as_str())
            .ok()
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.file)
    }

    fn answers(&self) -> impl DoubleEndedIterator<Item = &Answer> {
        self.hand_in.iter().flat_map(|hand_in| &hand_in.answers)
    }

    fn passes(&self) -> usize {
        self.results.values().filter(|(_, mark)| mark.outcome == examiner::Outcome::Passed).count()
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
    let lessons = lessons::read(&lessons::with_own(options.lessons.as_deref())?)?;
    let mut students = collect(&options.folder, &output)?;
    let is_taken =
        |lesson: &&Lesson| students.iter().flat_map(Student::answers).any(|answer| answer.lesson == lesson.id);
    let mut columns = Vec::new();
    for lesson in lessons.iter().filter(is_taken) {
        let steps = lesson.steps.iter().filter(|step| step.solution.is_some());
        columns.extend(steps.map(|step| Column { lesson, step, target: None }));
    }
    mark_all(&mut students, &mut columns, options)?;
    add_notes(&mut students, &columns);

    let contents = [sheet::write(&students, &columns).into_bytes(), table::write(&students, &columns)?];
    let written: Files =
        OUTPUTS.into_iter().zip(contents).map(|(name, bytes)| (name.to_owned(), bytes.into())).collect();
    files::write_folder(&output, &written)?;
    for Student { file, notes, .. } in &students {
        notes
            .iter()
            .for_each(|note| eprintln!("warning: {}: {}", file.escape_debug(), note.replace(char::is_control, " ")));
    }
    let [sheet, table] = OUTPUTS.map(|name| output.join(name));
    Ok(format!("Graded {}. Wrote {} and {}\n", counted(students.len(), "file"), sheet.display(), table.display()))
}

/// A file that cannot be read is a row too, so that nobody is left out unseen.
fn collect(folder: &Path, output: &Path) -> Result<Vec<Student>> {
    folder.metadata().with_context(|| format!("cannot read {}", folder.display()))?;
    let (mut students, output) = (Vec::new(), output.canonicalize().ok());
    let mut add = |file: String, bytes: Result<&[u8], String>| {
        let hand_in = bytes.and_then(|bytes| match bytes.len() as u64 {
            ..=MAX_HAND_IN_BYTES => HandIn::read(bytes),
            _ => Err(format!("it is past the limit of {} MiB", MAX_HAND_IN_BYTES >> 20)),
        });
        students.push(Student { file, hand_in, results: BTreeMap::new(), notes: Vec::new() });
    };
    for entry in WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let inside = entry.path().strip_prefix(folder).ok().filter(|_| entry.depth() > 0);
        let name = inside.map_or(entry.file_name(), Path::as_os_str).to_string_lossy().replace('\\', "/");
        let is_ours = OUTPUTS.iter().any(|name| entry.file_name() == *name)
            && entry.path().parent().and_then(|parent| parent.canonicalize().ok()) == output;
        if is_ours
            || is_clutter(&name)
            || ["Thumbs.db", "desktop.ini"].iter().any(|litter| entry.file_name() == *litter)
        {
            continue;
        }
        let bytes = files::read_named(entry.path());
        match bytes.as_deref().ok().filter(|_| has_extension(&name, &["zip"])).map(unzip) {
            Some(Ok(zipped)) => (zipped.iter().filter(|(inner, _)| !is_clutter(inner)))
                .for_each(|(inner, bytes)| add(format!("{name}/{inner}"), Ok(bytes))),
            Some(Err(cause)) => add(name, Err(cause.to_string())),
            None => add(name, bytes.as_deref().map_err(String::clone)),
        }
    }
    if students.is_empty() {
        bail!("{} holds no hand-ins", folder.display());
    }
    students
        .sort_by_cached_key(|student| (student.hand_in.is_err(), student.name().to_lowercase(), student.file.clone()));
    Ok(students)
}

/// A step at a time, so that its solution is drawn once, as is code that several students share.
fn mark_all(students: &mut [Student], columns: &mut [Column], options: &Options) -> Result<()> {
    let mut examiner = Examiner::new(options.lessons.clone(), Duration::from_secs(options.timeout.into()));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} answers, {eta} left")?;
    let bar = ProgressBar::new((students.len() * columns.len()) as u64).with_style(style);
    for (index, column) in columns.iter_mut().enumerate() {
        let job = |code: Option<&String>| Job {
            lesson: column.lesson.id.clone(),
            step: column.step.id.clone(),
            code: code.cloned(),
        };
        let mut known: BTreeMap<String, Mark> = BTreeMap::new();
        let target = examiner.prepare(&job(None)).with_context(|| format!("cannot check {}", column.id()))?;
        for student in bar.wrap_iter(students.iter_mut()) {
            let Some(answer) = student.answers().rfind(|answer| column.holds(answer)).cloned() else { continue };
            if !known.contains_key(&answer.code) {
                known.insert(answer.code.clone(), examiner.mark(&job(Some(&answer.code)))?);
            }
            student.results.insert(index, (answer.clone(), known[&answer.code].clone()));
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
        if names.iter().filter(|other| *other == name).count() > 1 {
            student.notes.push("Another hand-in has the same name.".to_owned());
        }
    }
}
