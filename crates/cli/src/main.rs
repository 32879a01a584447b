//! The `scumble` command line. It exits with 0 when done, 1 on bad input and 2 on bad usage.

#![deny(clippy::print_stderr, clippy::print_stdout, reason = "they panic when nobody is reading")]

/// Writes a line to stderr, if anything is reading it. Colours are adapted to the terminal, or dropped.
macro_rules! say {
    ($($words:tt)*) => {{
        _ = std::io::Write::write_fmt(&mut anstream::stderr(), format_args!("{}\n", format_args!($($words)*)));
    }};
}

mod check;
mod export;
mod files;
mod grade;
mod inspect;
mod lesson;
mod lessons;
mod list;
mod model;
mod new;
mod render;
mod replay;
mod serve;
mod source;
mod stack;
mod thumbnails;
mod unfinished;
mod view;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Techniques that give games a painted look, checked and rendered without a browser.
#[derive(Parser)]
#[command(name = "scumble", version)]
#[command(after_help = "Examples:
  scumble render workbench --model fox.glb -o fox.png
  scumble new lagoon my-lagoon && scumble view my-lagoon
  scumble export my-lagoon --to hlsl -o look
  scumble serve --host

`scumble help COMMAND` has more for each.")]
enum Arguments {
    /// List the built-in scenes, techniques and lessons
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Check technique files; needs no GPU
    #[command(after_help = "Example:\n  scumble check my-bench/*.wgsl")]
    Check {
        #[arg(required = true, value_name = "FILE.wgsl")]
        files: Vec<PathBuf>,
    },
    /// Describe a model (.glb, .gltf, .obj, or a folder or zip with one) or an image (.png, .jpg, .webp)
    #[command(after_help = "Example:\n  scumble inspect fox.glb --json")]
    Inspect {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a project to edit: a folder, or a file if its name ends in .scumble
    #[command(after_help = "Examples:\n  scumble new workbench my-bench\n  scumble new my-bench bench.scumble")]
    New {
        /// A scene id, a project folder, a .scumble file or a share link
        #[arg(value_name = "SOURCE")]
        source: String,
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        target: PathBuf,
    },
    /// Print the prelude's reference page as Markdown
    Reference,
    /// Render a small picture of each built-in technique, as the page's catalogue shows
    Thumbnails {
        /// The folder to write ID.jpg files in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The techniques to render [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Render a PNG, numbered frames or a GIF
    Render(render::Options),
    /// Write the look as shader code, or the scene as a three.js page or a GLB
    Export(export::Options),
    /// Open a window that reloads a project whenever it is saved
    View(view::Options),
    /// Serve the page and its lessons, to this machine or to a class
    Serve(serve::Options),
    /// Write, prove or print a lesson
    #[command(
        subcommand,
        after_help = "Examples:
  scumble lesson new my-lessons/glaze
  scumble lesson verify my-lessons
  scumble lesson handout wobble -o wobble.html"
    )]
    Lesson(lesson::Task),
    /// Check students' hand-ins, and write a contact sheet and a CSV
    Grade(grade::Options),
    /// What `grade` runs students' code in
    #[command(hide = true)]
    Examine { lessons: Option<PathBuf> },
    /// Print a script that completes this command in a shell
    #[command(after_help = "Examples:
  scumble completions bash > ~/.local/share/bash-completion/completions/scumble
  scumble completions fish > ~/.config/fish/completions/scumble.fish")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    quieten_wayland();
    let outcome = match Arguments::parse() {
        Arguments::List { json } => list::run(json),
        Arguments::Check { files } => check::run(&files),
        Arguments::Inspect { file, json } => inspect::run(&file, json),
        Arguments::New { source, target } => new::run(&source, &target),
        Arguments::Reference => Ok(scumble_studio::shader::assist::prelude_reference()),
        Arguments::Thumbnails { folder, ids } => thumbnails::run(&folder, &ids),
        Arguments::Render(options) => render::run(&options),
        Arguments::Export(options) => export::run(&options),
        Arguments::View(options) => view::run(&options),
        Arguments::Serve(options) => serve::run(options),
        Arguments::Lesson(task) => lesson::run(&task),
        Arguments::Grade(options) => grade::run(&options),
        Arguments::Examine { lessons } => grade::serve_jobs(lessons.as_deref()),
        Arguments::Completions { shell } => Ok(completions(shell)),
    };
    let Err(error) = outcome.and_then(|output| print(&output)) else { return ExitCode::SUCCESS };
    check::print_error(&error);
    ExitCode::FAILURE
}

/// `println!` would panic if the reader has gone, as `head` does.
fn print(output: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "scumble", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Mesa probes for a Wayland display and, on a server where this is unset, prints an error that means nothing.
#[expect(unsafe_code, reason = "there is no safe way to set a variable")]
fn quieten_wayland() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does, so there is no other thread.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}
