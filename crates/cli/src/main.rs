//! The `scumble` command line. It exits with 0 when done, 1 on bad input and 2 on bad usage.

mod check;
mod files;
mod inspect;
mod list;
mod new;
mod render;
mod source;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Techniques that give games a painted look, checked and rendered without a browser.
#[derive(Parser)]
#[command(name = "scumble", version)]
enum Arguments {
    /// List the built-in scenes and techniques
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Check technique files; needs no GPU
    Check {
        #[arg(required = true, value_name = "FILE.wgsl")]
        files: Vec<PathBuf>,
    },
    /// Describe a model (.glb, .gltf) or an image (.png, .jpg)
    Inspect {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a project to edit: a folder, or a file if its name ends in .scumble
    New {
        /// A scene id, a project folder, a .scumble file or a share link
        #[arg(value_name = "SCENE")]
        source: String,
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        target: PathBuf,
    },
    /// Print the prelude's reference page as Markdown
    Reference,
    /// Render a scene to a PNG
    Render(render::Options),
}

fn main() -> ExitCode {
    quieten_wayland();
    let outcome = match Arguments::parse() {
        Arguments::List { json } => list::run(json),
        Arguments::Check { files } => check::run(&files),
        Arguments::Inspect { file, json } => inspect::run(&file, json),
        Arguments::New { source, target } => new::run(&source, &target),
        Arguments::Reference => Ok(scumble_studio::shader::assist::prelude_reference()),
        Arguments::Render(options) => render::run(&options),
    };
    // `println!` would panic if the reader has gone, as `head` does.
    match outcome {
        Ok(output) => match std::io::stdout().write_all(output.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => fail(&error.into()),
            _ => ExitCode::SUCCESS,
        },
        Err(error) => fail(&error),
    }
}

/// Mesa probes for a Wayland display and, on a server where this is unset, prints an error that means nothing.
#[expect(unsafe_code, reason = "there is no safe way to set a variable")]
fn quieten_wayland() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: this is the first thing that `main` does, so there is no other thread.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
}

fn fail(error: &anyhow::Error) -> ExitCode {
    let prefix = if error.is::<check::Report>() { "" } else { "error: " };
    _ = writeln!(std::io::stderr(), "{prefix}{error:#}");
    ExitCode::FAILURE
}
