//! `scumble lesson`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use include_dir::{Dir, include_dir};
use pollster::block_on;
use scumble_lesson::{Lesson, Marker, handout, verify};
use scumble_studio::scene::{Document, Files, Source};
use scumble_studio::shader::did_you_mean;

use crate::check::Report;
use crate::{files, lessons, stack};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../static/lesson-template");

#[derive(clap::Subcommand)]
pub enum Task {
    /// Write a small working lesson to edit
    New {
        /// A folder that is new or empty. Its name is the lesson's id
        #[arg(value_name = "DIR", default_value = "my-lesson")]
        target: PathBuf,
    },
    /// Prove that each starter fails, each solution passes, and each link works
    Verify {
        /// A lesson's folder, a folder of lessons, or a zip [default: the built-in lessons]
        #[arg(value_name = "DIR")]
        path: Option<PathBuf>,
    },
    /// Write a lesson as one page of HTML, for printing
    Handout {
        /// A built-in lesson's id, or a lesson's folder
        lesson: String,
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
    },
}

pub fn run(task: &Task) -> Result<String> {
    match task {
        Task::New { target } => new(target),
        Task::Verify { path } => verify_all(path.as_deref()),
        Task::Handout { lesson, output } => write_handout(lesson, output),
    }
}

fn new(target: &Path) -> Result<String> {
    files::require_vacant(target)?;
    let template = TEMPLATE.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents().into()));
    files::write_folder(target, &template.collect::<Files>())?;
    let dir = target.display();
    Ok(format!("Wrote {dir}. To prove it: scumble lesson verify {dir}\nTo see it: scumble serve --lessons {dir}\n"))
}

/// Loads each built-in scene once.
#[derive(Default)]
pub struct Scenes(BTreeMap<String, Document>);

impl Scenes {
    pub fn of(&mut self, lesson: &Lesson) -> Result<Document> {
        let key = lesson.scene.map_or_else(|| format!("{}/", lesson.id), str::to_owned);
        if !self.0.contains_key(&key) {
            self.0.insert(key.clone(), lesson.load_scene().map_err(|error| anyhow!("{}/{error}", lesson.id))?);
        }
        Ok(self.0[&key].clone())
    }
}

/// One bad lesson does not stop the rest from being proved.
fn verify_all(path: Option<&Path>) -> Result<String> {
    let folders = path.map_or_else(lessons::built_in, lessons::at)?;
    let mut marker = Marker::new(&stack::headless()?);
    let mut scenes = Scenes::default();
    let mut faults = Vec::new();
    let mut coding_steps = 0;
    for (id, files) in &folders {
        let read = Lesson::read(id, files).map_err(anyhow::Error::from);
        let (scene, lesson) = match read.and_then(|lesson| Ok((scenes.of(&lesson)?, lesson))) {
            Ok(loaded) => loaded,
            Err(error) => {
                faults.push(error.to_string());
                continue;
            }
        };
        for (index, step) in lesson.steps.iter().enumerate() {
            let findings = block_on(verify(&mut marker, &lesson, &scene, index));
            let proofs: String = findings.proofs.iter().map(|proof| format!("  {proof}\n")).collect();
            let outcome = if findings.faults.is_empty() { "ok" } else { "FAILED" };
            _ = write!(std::io::stdout(), "{id}/{}: {outcome}\n{proofs}", step.id);
            let located = |fault: &String| match fault.starts_with(&format!("{id}/")) {
                true => fault.clone(),
                false => format!("{id}/{}: error: {fault}", step.id),
            };
            faults.extend(findings.faults.iter().map(located));
            coding_steps += usize::from(step.solution.is_some());
        }
    }
    ensure!(faults.is_empty(), Report(faults.join("\n")));
    Ok(format!("Verified {}, with {}.\n", counted(folders.len(), "lesson"), counted(coding_steps, "coding step")))
}

pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn write_handout(name: &str, output: &Path) -> Result<String> {
    let mut folders = lessons::built_in()?;
    if folders.contains_key(name) {
        folders.retain(|id, _| id == name);
    } else if Path::new(name).exists() {
        folders = lessons::at(Path::new(name))?;
    } else {
        bail!("there is no lesson or folder `{name}`: {}", did_you_mean(name, folders.keys().map(String::as_str)));
    }
    let [lesson] = &lessons::read(&folders)?[..] else { bail!("{name} holds several lessons. Name the folder of one") };
    let scene = Scenes::default().of(lesson)?;
    let mut marker = Marker::new(&stack::headless()?);
    files::write(output, block_on(handout(&mut marker, lesson, &scene, &Source::new))?.as_bytes())?;
    Ok(format!("Wrote {}\n", output.display()))
}
