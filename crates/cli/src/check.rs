//! `scumble check`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use scumble_studio::scene::{Source, has_extension};
use scumble_studio::shader::Diagnostic;

use crate::files;

/// Errors that already start with `FILE:LINE:COLUMN`, so that editors can jump to them.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Report(pub String);

pub fn print_error(error: &anyhow::Error) {
    let prefix = if error.is::<Report>() { "" } else { "error: " };
    say!("{prefix}{error:#}");
}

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
    ensure!(problems.is_empty(), Report(problems.join("\n")));
    Ok(paths.iter().map(|path| format!("{}: ok\n", path.display())).collect())
}

pub fn warn(warnings: &[Diagnostic], file: &str, text: &str) {
    for warning in warnings {
        say!("{}", warning.report_as("warning", file, text));
    }
}
