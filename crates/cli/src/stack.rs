//! The options that `render`, `export` and `view` share: what to open, and how to change it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::Vec3;
use scumble_studio::geometry::GENERATED_TEXTURES;
use scumble_studio::scene::{Command, Side, TriggerSpot};
use scumble_studio::{Gpu, ImageFile, ImageSlot, Session, Status, Studio, catalogue};

use crate::check::{Report, warn};
use crate::source::{self, Opened};
use crate::{files, model};

#[derive(clap::Args)]
#[group(id = "stack")]
pub struct Options {
    /// A scene id, a project folder, a .scumble file or a share link
    pub source: String,
    /// The moment to draw [default: when the project was saved, or 0]
    #[arg(help_heading = "The stack", long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    pub time: Option<f64>,
    /// Start from one of the scene's presets
    #[arg(help_heading = "The stack", long, value_name = "NAME")]
    preset: Option<String>,
    /// Switch on just these of the stack, or `none`
    #[arg(help_heading = "The stack", long, value_name = "ID,ID", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Append a technique to the stack, switched on
    #[arg(help_heading = "The stack", long, value_name = "FILE.wgsl|ID")]
    pub add: Vec<String>,
    /// Set a parameter
    #[arg(help_heading = "The stack", long, value_name = "ID.PARAM=VALUE", value_parser = parse_assignment)]
    set: Vec<Assignment>,
    /// Set an object, or the point X,Y,Z, off at time 0, as a click does
    #[arg(help_heading = "The stack", long, value_name = "OBJECT|X,Y,Z", allow_hyphen_values = true)]
    trigger: Vec<String>,
    /// Walk to this room
    #[arg(help_heading = "The stack", long, value_name = "NUMBER")]
    room: Option<u32>,
    /// Show this model in place of the scene's props, framed: .glb, .gltf or .obj, or a folder or zip with one
    #[arg(help_heading = "The stack", long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Add this model to the scene
    #[arg(help_heading = "The stack", long, value_name = "FILE", conflicts_with = "model")]
    prop: Vec<PathBuf>,
    /// Put an image in a technique's texture slot, or in MATERIAL.light or MATERIAL.shadow
    #[arg(help_heading = "The stack", long, value_name = "ID.SLOT=FILE", value_parser = parse_assignment)]
    texture: Vec<Assignment>,
}

#[derive(Clone)]
struct Assignment {
    id: String,
    name: String,
    value: String,
}

/// A studio with the options applied.
pub struct Arranged {
    pub studio: Studio,
    prefix: String,
    /// The file that each added id came from.
    added: HashMap<String, String>,
}

pub fn headless() -> Result<Gpu> {
    pollster::block_on(Gpu::headless())
        .context("cannot render; without a GPU, install a software driver such as Mesa's lavapipe")
}

impl Options {
    /// Opens the source. A mistake in a technique that is switched on is an error.
    pub fn open(&self) -> Result<Arranged> {
        let opened = source::open(&self.source)?;
        let mut arranged = self.arrange(opened, &headless()?)?;
        pollster::block_on(arranged.studio.build())?;
        if let Some(report) = arranged.errors().into_iter().next() {
            bail!(Report(report));
        }
        self.tune(&mut arranged.studio)?;
        Ok(arranged)
    }

    /// Applies the options that decide which techniques run.
    pub fn arrange(&self, Opened { project, prefix }: Opened, gpu: &Gpu) -> Result<Arranged> {
        project.document.warnings().for_each(|warning| say!("warning: {warning}"));
        let mut studio = Studio::new(gpu, Session::new(project));
        studio.session.clock.seconds = self.time.unwrap_or(studio.session.clock.seconds);
        if let Some(name) = &self.preset {
            studio.session.apply_preset(&studio.session.preset(name)?)?;
        }
        let added = arrange_stack(&mut studio.session, self)?;
        Ok(Arranged { studio, prefix, added })
    }

    /// Applies the rest.
    pub fn tune(&self, studio: &mut Studio) -> Result<()> {
        for Assignment { id, name, value } in &self.set {
            studio.session.set(id, name, value, None)?;
        }
        for path in self.model.iter().chain(&self.prop) {
            let (name, imported) = model::import(path)?;
            studio.warnings_about(&imported).iter().for_each(|warning| say!("warning: {}: {warning}", path.display()));
            match self.model {
                Some(_) => studio.session.show_model(&name, &imported)?,
                None => studio.session.add_prop(&name, imported)?,
            }
        }
        if let Some(room) = self.room {
            studio.session.go_to_room(room)?;
            studio.session.finish_rooms();
            studio.session.settle();
        }
        for trigger in &self.trigger {
            let spot = point_in(trigger).map_or_else(|| TriggerSpot::Object(trigger.clone()), TriggerSpot::Point);
            studio.session.set_off(spot, 0.0)?;
        }
        for Assignment { id, name, value } in &self.texture {
            if GENERATED_TEXTURES.contains(&value.as_str()) {
                studio.session.set(id, name, value, None)?;
                studio.session.share(id, name)?;
                continue;
            }
            let side = [("light", Side::Light), ("shadow", Side::Shadow)].into_iter().find(|(word, _)| word == name);
            let slot = match side.filter(|_| studio.session.document().entry(id).is_err()) {
                Some((_, side)) => ImageSlot::Material { name: id.clone(), side },
                None => ImageSlot::Technique { id: id.clone(), name: name.clone(), material: None },
            };
            let image = ImageFile::decode(value, &files::read(Path::new(value))?, studio.gpu().max_side())?;
            image.notice.iter().for_each(|notice| say!("warning: {notice}"));
            studio.session.put_image(&slot, image)?;
        }
        Ok(())
    }
}

impl Arranged {
    pub fn file_of(&self, id: &str) -> String {
        self.added.get(id).cloned().unwrap_or_else(|| format!("{}{id}.wgsl", self.prefix))
    }

    /// A report for each technique that is switched on and has a mistake.
    pub fn errors(&self) -> Vec<String> {
        let report = |id: &str, text: &str| Some(self.studio.diagnostic(id)?.report(&self.file_of(id), text));
        self.studio.session.enabled().filter_map(|entry| report(&entry.id, &entry.source.text)).collect()
    }

    pub fn print_warnings(&self) {
        self.studio.session.scene().map_warning().inspect(|warning| say!("warning: {warning}"));
        for entry in self.studio.session.enabled() {
            warn(&self.studio.warnings(&entry.id), &self.file_of(&entry.id), &entry.source.text);
        }
        for row in self.studio.rows().into_iter().filter(|row| self.added.contains_key(&row.id)) {
            if let Status::Idle(needs) = row.status {
                say!("warning: {} does nothing here: it needs {needs}", self.file_of(&row.id));
            }
        }
    }
}

/// Applies `--only` and `--add`. Returns the file that each added id came from.
fn arrange_stack<'a>(session: &mut Session, options: &'a Options) -> Result<HashMap<String, String>> {
    let id_of = |added: &'a str| Path::new(added).file_stem().and_then(|stem| stem.to_str()).unwrap_or(added);
    if let Some(only) = &options.only {
        let is_still_to_come = |id: &str| options.add.iter().any(|added| id_of(added) == id);
        let ids = only.iter().map(|id| id.trim()).filter(|&id| id != "none" && !is_still_to_come(id));
        session.enable_only(&ids.collect::<Vec<_>>())?;
    }
    let mut paths = HashMap::new();
    for added in &options.add {
        let id = id_of(added);
        // One that is switched off gives up its id, so that `--set` reaches the one that runs.
        if session.document().entry(id).is_ok_and(|entry| !entry.is_enabled) {
            session.apply(Command::Remove { id: id.to_owned() })?;
        }
        if id == added && (catalogue::technique(id).is_ok() || !Path::new(added).is_file()) {
            session.add_built_in(id)?;
        } else {
            paths.insert(session.add(id, &files::read_text(Path::new(added))?)?, added.clone());
        }
    }
    Ok(paths)
}

pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height above 0, as in 1280x720")
}

fn point_in(text: &str) -> Option<Vec3> {
    let numbers: Vec<f32> = text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let point = Vec3::from_array(numbers.try_into().ok()?);
    point.abs().cmple(Vec3::splat(1e6)).all().then_some(point)
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| seconds.is_finite()).ok_or("expected a number of seconds, as in 0.4")
}

fn parse_assignment(text: &str) -> Result<Assignment, &'static str> {
    let parts = text.split_once('=').and_then(|(target, value)| Some((target.trim().rsplit_once('.')?, value)));
    let ((id, name), value) = parts.ok_or("expected a technique's id, a dot, a name, `=` and a value")?;
    Ok(Assignment { id: id.to_owned(), name: name.to_owned(), value: value.to_owned() })
}
