//! Runs students' code in a second process, which is replaced if it crashes or hangs. They talk in lines of JSON.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pollster::block_on;
use scumble_lesson::{Lesson, Marker};
use scumble_studio::scene::Source;
use serde::{Deserialize, Serialize};

use crate::lesson::Scenes;
use crate::{lessons, stack};

/// Loading a scene and drawing the solution is not the student's time.
const TIME_TO_PREPARE: Duration = Duration::from_secs(600);

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub lesson: String,
    pub step: String,
    /// With none, the solution is drawn.
    pub code: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    Failed,
    /// It does not compile.
    Broken,
    /// It hung, or crashed the checker or the device.
    Stopped,
    /// Hints were opened, and nothing was written.
    Untried,
    /// It was written for a version of the lesson that the grader was not given.
    Unchecked,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    pub outcome: Outcome,
    pub message: String,
    /// As addresses that hold them.
    pub picture: Option<String>,
    pub target: Option<String>,
}

impl Outcome {
    pub fn is_wrong(self) -> bool {
        matches!(self, Outcome::Failed | Outcome::Broken)
    }

    pub fn word(self) -> &'static str {
        match self {
            Outcome::Passed => "passed",
            Outcome::Failed => "failed",
            Outcome::Broken => "error",
            Outcome::Stopped => "stopped",
            Outcome::Untried => "untried",
            Outcome::Unchecked => "unchecked",
        }
    }
}

impl Mark {
    pub fn without_pictures(outcome: Outcome, message: &str) -> Self {
        Self { outcome, message: message.to_owned(), picture: None, target: None }
    }

    fn stopped(message: &str) -> Self {
        Self::without_pictures(Outcome::Stopped, message)
    }
}

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub struct Examiner {
    lessons: Option<PathBuf>,
    patience: Duration,
    process: Option<Process>,
}

impl Examiner {
    pub fn new(lessons: Option<PathBuf>, patience: Duration) -> Self {
        Self { lessons, patience, process: None }
    }

    /// Draws a step's solution. If that fails, nothing can be graded.
    pub fn prepare(&mut self, step: &Job) -> Result<Mark> {
        let mark = self.ask(&Job { code: None, ..step.clone() }, TIME_TO_PREPARE)?;
        ensure!(mark.outcome == Outcome::Passed, "{}", mark.message);
        Ok(mark)
    }

    pub fn mark(&mut self, job: &Job) -> Result<Mark> {
        if self.process.is_none() {
            self.prepare(job)?;
        }
        self.ask(job, self.patience)
    }

    fn ask(&mut self, job: &Job, patience: Duration) -> Result<Mark> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let line = serde_json::to_string(job)?;
        _ = process.child.stdin.as_mut().map(|input| writeln!(input, "{line}"));
        let mark = match process.lines.recv_timeout(patience) {
            Ok(line) => serde_json::from_str(&line)?,
            Err(RecvTimeoutError::Timeout) => Mark::stopped(&format!("It was stopped after {} s.", patience.as_secs())),
            Err(RecvTimeoutError::Disconnected) => Mark::stopped("It crashed the checker."),
        };
        self.process = Some(process).filter(|_| mark.outcome != Outcome::Stopped);
        Ok(mark)
    }

    fn start(&self) -> Result<Process> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("examine").arg("--").args(&self.lessons).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start the checker")?;
        let output = child.stdout.take().context("the checker has no output")?;
        let (sender, lines) = channel();
        let printed = BufReader::new(output).lines().map_while(Result::ok);
        // A driver may print lines of its own.
        let answers = printed.filter(|line| line.starts_with("{\"outcome\""));
        std::thread::spawn(move || answers.map(|line| sender.send(line)).find(Result::is_err));
        Ok(Process { child, lines })
    }
}

/// The second process.
pub fn serve_jobs(own_lessons: Option<&Path>) -> Result<String> {
    let lessons = lessons::read(&lessons::with_own(own_lessons)?)?;
    let mut marker = stack::headless().map(|gpu| Marker::new(&gpu));
    let mut scenes = Scenes::default();
    for line in std::io::stdin().lines() {
        let job = serde_json::from_str(&line?)?;
        let stopped = |error: &anyhow::Error| Mark::stopped(&format!("{error:#}"));
        let mark = match &mut marker {
            Ok(marker) => examine(marker, &mut scenes, &lessons, job).unwrap_or_else(|error| stopped(&error)),
            Err(error) => stopped(error),
        };
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&mark)?)?;
    }
    Ok(String::new())
}

fn examine(marker: &mut Marker, scenes: &mut Scenes, lessons: &[Lesson], job: Job) -> Result<Mark> {
    let lesson = lessons.iter().find(|lesson| lesson.id == job.lesson).context("the lesson has gone")?;
    let index = lesson.step_index(&job.step).context("the step has gone")?;
    let exercise = lesson.exercise(index, &scenes.of(lesson)?, &Source::new)?;
    let code = job.code.as_deref().map(Source::new).or(exercise.solution.clone()).context("there is no solution")?;
    let verdict = block_on(marker.mark(&exercise, &code))?;
    let outcome = match (verdict.has_passed, &verdict.evidence) {
        (true, _) => Outcome::Passed,
        (false, Some(_)) => Outcome::Failed,
        (false, None) => Outcome::Broken,
    };
    let picture = verdict.evidence.as_ref().map(|evidence| evidence.picture.data_url());
    let target = verdict.evidence.filter(|_| !verdict.has_passed).map(|evidence| evidence.target.data_url());
    Ok(Mark { outcome, message: verdict.message, picture, target })
}
