//! `scumble check`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use scumble_studio::scene::{Source, has_extension};
use scumble_studio::shader::Diagnostic;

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
    let problem = |path: &PathBuf| {
        let file = path.display().to_string();
        if has_extension(&file, &["scumble", "toml"]) {
            let advice = "`scumble render` checks a project";
            return Err(format!("error: {file} is a project, and this checks .wgsl files. {advice}"));
        }
        let text = files::read_text(path).map_err(|error| format!("error: {error:#}"))?;
        let technique = Source::new(&text).checked.map_err(|found| found.report(&file, &text))?;
        warn(&technique.warnings(), &file, &text);
        Ok::<_, String>(())
    };
    let problems: Vec<String> = paths.iter().filter_map(|path| problem(path).err()).collect();
    if !problems.is_empty() {
        return Err(Report(problems.join("\n")).into());
    }
    Ok(paths.iter().map(|path| format!("{}: ok\n", path.display())).collect())
}

pub fn warn(warnings: &[Diagnostic], file: &str, text: &str) {
    for warning in warnings {
        say!("{}", warning.report_as("warning", file, text));
    }
}
