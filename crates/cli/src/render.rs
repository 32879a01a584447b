//! `scumble render`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use scumble_studio::geometry::GENERATED_TEXTURES;
use scumble_studio::scene::Command;
use scumble_studio::{Gpu, Status, Studio, catalogue};

use crate::check::{Report, warn};
use crate::files;
use crate::source::{self, Opened};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  scumble render workbench -o bench.png
  scumble render workbench --only none --add ink.wgsl --set ink.width=2 -o ink.png
  scumble render workbench --model fox.glb --time 0.2 -o fox.png")]
pub struct Options {
    /// A scene id, a project folder, a .scumble file or a share link
    source: String,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x960", value_parser = parse_size)]
    size: [u32; 2],
    /// The moment to draw [default: when the project was saved, or 0]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    time: Option<f64>,
    /// Start from one of the scene's presets
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Switch on just these of the stack, or `none`
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Append a technique to the stack, switched on
    #[arg(long, value_name = "FILE.wgsl|ID")]
    add: Vec<String>,
    /// Set a parameter
    #[arg(long, value_name = "ID.PARAM=VALUE", value_parser = parse_assignment)]
    set: Vec<Assignment>,
    /// Show this model in place of the scene's props, framed
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Put an image in a texture slot, for every material
    #[arg(long, value_name = "ID.SLOT=FILE", value_parser = parse_assignment)]
    texture: Vec<Assignment>,
    /// Show a buffer instead of the final picture: albedo, shadow_albedo, normals, depth, sunlight, contact, shadow,
    /// a field such as `ripples`, or one of its channels such as `ripples.g`
    #[arg(long, value_name = "NAME", default_value = "final")]
    view: String,
}

#[derive(Clone)]
struct Assignment {
    id: String,
    name: String,
    value: String,
}

pub fn run(options: &Options) -> Result<String> {
    let Opened { document, prefix } = source::open(&options.source)?;
    let gpu = pollster::block_on(Gpu::headless())
        .context("cannot render; without a GPU, install a software driver such as Mesa's lavapipe")?;
    let mut studio = Studio::new(&gpu, document);
    studio.clock.seconds = options.time.unwrap_or(studio.clock.seconds);
    if let Some(name) = &options.preset {
        studio.apply_preset(&studio.preset(name)?)?;
    }

    let paths = arrange_stack(&mut studio, options)?;
    let file_of = |id: &str| paths.get(id).map_or_else(|| format!("{prefix}{id}.wgsl"), |&path| path.to_owned());
    pollster::block_on(studio.build())?;
    for entry in studio.document().stack.iter().filter(|entry| entry.is_enabled) {
        if let Some(diagnostic) = studio.diagnostic(&entry.id) {
            bail!(Report(diagnostic.report(&file_of(&entry.id), &entry.source.text)));
        }
    }
    // Which views there are depends on the stack, so clap cannot check this itself.
    if let Err(unknown) = studio.show(&options.view) {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{unknown}\n")).exit();
    }
    for Assignment { id, name, value } in &options.set {
        studio.set(id, name, value, None)?;
    }
    for Assignment { id, name, value } in &options.texture {
        if GENERATED_TEXTURES.contains(&value.as_str()) {
            studio.set(id, name, value, None)?;
        } else {
            studio.set_image(id, name, value, &files::read(Path::new(value))?)?;
        }
        studio.share(id, name)?;
    }
    if let Some(path) = &options.model {
        for warning in studio.show_model(&path.display().to_string(), &files::read(path)?, &files::beside(path))? {
            eprintln!("warning: {}: {warning}", path.display());
        }
    }

    let picture = pollster::block_on(studio.capture(options.size.into()))?;
    for entry in studio.document().stack.iter().filter(|entry| entry.is_enabled) {
        warn(&studio.warnings(&entry.id), &file_of(&entry.id), &entry.source.text);
    }
    for row in studio.rows().into_iter().filter(|row| paths.contains_key(&row.id)) {
        if let Status::Idle(needs) = row.status {
            eprintln!("warning: {} does nothing here: it needs {needs}", file_of(&row.id));
        }
    }
    files::write(&options.output, &picture.encode_png()?)?;
    Ok(String::new())
}

/// Applies `--only` and `--add`. Returns the file that each added id came from.
fn arrange_stack<'a>(studio: &mut Studio, options: &'a Options) -> Result<HashMap<String, &'a str>> {
    let id_of = |added: &'a str| Path::new(added).file_stem().and_then(|stem| stem.to_str()).unwrap_or(added);
    if let Some(only) = &options.only {
        let is_still_to_come = |id: &str| options.add.iter().any(|added| id_of(added) == id);
        let ids: Vec<&str> =
            only.iter().map(|id| id.trim()).filter(|&id| id != "none" && !is_still_to_come(id)).collect();
        studio.enable_only(&ids)?;
    }
    let mut paths = HashMap::new();
    for added in &options.add {
        let id = id_of(added);
        // One that is switched off gives up its id, so that `--set` reaches the one that runs.
        if studio.document().entry(id).is_ok_and(|entry| !entry.is_enabled) {
            studio.apply(Command::Remove { id: id.to_owned() })?;
        }
        if id == added && (catalogue::technique(id).is_ok() || !Path::new(added).is_file()) {
            studio.add_built_in(id)?;
        } else {
            paths.insert(studio.add(id, &files::read_text(Path::new(added))?)?, added.as_str());
        }
    }
    Ok(paths)
}

fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the picture is a PNG, so its name must end in .png") }
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height above 0, as in 1280x720")
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| seconds.is_finite()).ok_or("expected a number of seconds, as in 0.4")
}

fn parse_assignment(text: &str) -> Result<Assignment, &'static str> {
    let parts = text.split_once('=').and_then(|(target, value)| Some((target.trim().rsplit_once('.')?, value)));
    let ((id, name), value) = parts.ok_or("expected a technique's id, a dot, a name, `=` and a value")?;
    Ok(Assignment { id: id.to_owned(), name: name.to_owned(), value: value.to_owned() })
}
