//! `scumble check`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use scumble_studio::scene::Source;

use crate::files;

/// Errors that already start with `FILE:LINE:COLUMN`, so that editors can jump to them.
#[derive(Debug)]
pub struct Report(pub String);

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Report {}

/// One bad file does not stop the rest from being checked.
pub fn run(paths: &[PathBuf]) -> Result<String> {
    let problem = |path: &PathBuf| match files::read_text(path) {
        Ok(text) => Source::new(&text).checked.err().map(|found| found.report(&path.display().to_string(), &text)),
        Err(error) => Some(format!("error: {error:#}")),
    };
    let problems: Vec<String> = paths.iter().filter_map(problem).collect();
    if !problems.is_empty() {
        return Err(Report(problems.join("\n")).into());
    }
    Ok(paths.iter().map(|path| format!("{}: ok\n", path.display())).collect())
}
