//! Loads a project: `scumble.toml`, and the techniques and images that it names.

mod format;
mod materials;
mod objects;
mod stack;
mod strokes;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use scumble_geometry::{Image, ReadFile};
use scumble_shader::{Diagnostic, decode_text, did_you_mean};
use toml::Spanned;

use crate::survey::trim_water;
use crate::{Camera, Command, Document, Held, Object, Stage, Sun};

pub const PROJECT_FILE: &str = "scumble.toml";
const VERSION: u32 = 1;

/// A mistake in one of a project's files.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.report(""))]
pub struct ProjectError {
    file: String,
    text: String,
    diagnostic: Diagnostic,
}

impl ProjectError {
    /// `FILE:LINE:COLUMN` and the cause, with `folder` put before the file's name.
    pub fn report(&self, folder: &str) -> String {
        self.diagnostic.report(&format!("{folder}{}", self.file), &self.text)
    }
}

/// `read_file` reads from the project's folder. `built_in` gives the text of a technique that the folder lacks.
pub fn load_project(read_file: ReadFile, built_in: &[(&str, &str)]) -> Result<Document, ProjectError> {
    let mut loader = Loader { read_file, text: String::new(), images: BTreeMap::new() };
    loader.text = decode_text(&read_file(PROJECT_FILE).map_err(|cause| loader.error(0..0, cause))?);
    let format::Versioned { version } = loader.parse()?;
    if *version.get_ref() != VERSION {
        let message =
            format!("this project is version {}, and this Scumble reads version {VERSION}", version.get_ref());
        return Err(loader.error(version.span(), message));
    }
    let project: format::Project = loader.parse()?;

    let materials = materials::build(&project, &mut loader)?;
    let (mut objects, has_terrain) = objects::build(&project, &loader)?;
    let area = strokes::area(&project, &objects, &loader)?;
    let survey = trim_water(&mut objects, area);
    let stage = Stage {
        name: String::new(),
        camera: project.camera.as_ref().map_or(Ok(Camera::default()), |camera| checked_camera(camera, &loader))?,
        sun: sun(&project.sun),
        held: project.held.as_ref().map(|held| find_held(held, &objects, &loader)).transpose()?,
        backdrop: project.backdrop.0,
        area,
        model_at: format::pair(project.model_at),
        has_terrain,
        survey: survey.map_or_else(OnceLock::new, OnceLock::from),
        objects,
        materials,
    };
    let mut document = Document {
        title: project.title.clone(),
        camera: stage.camera,
        sun: stage.sun,
        held: stage.held,
        strokes: strokes::build(&project, &stage, &loader)?,
        adrift: BTreeMap::new(),
        scenery: Arc::new(stage),
        model: None,
        stack: Vec::new(),
        images: BTreeMap::new(),
        rate: 5,
    };
    if let Some(rate) = &project.rate {
        Command::Rate(*rate.get_ref()).apply(&mut document).map_err(|cause| loader.error(rate.span(), cause))?;
    }
    stack::fill(&mut document, &project, &mut loader, built_in)?;
    document.images = loader.images;
    Ok(document)
}

struct Loader<'a> {
    read_file: ReadFile<'a>,
    text: String,
    images: BTreeMap<String, Arc<Image>>,
}

impl Loader<'_> {
    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, ProjectError> {
        toml::from_str(&self.text).map_err(|error| self.error(error.span().unwrap_or_default(), error.message()))
    }

    fn error(&self, span: Range<usize>, cause: impl ToString) -> ProjectError {
        let diagnostic = Diagnostic::new(span, cause.to_string());
        ProjectError { file: PROJECT_FILE.to_owned(), text: self.text.clone(), diagnostic }
    }

    fn unknown<'k>(
        &self,
        kind: &str,
        name: &Spanned<String>,
        known: impl IntoIterator<Item = &'k str>,
    ) -> ProjectError {
        let hint = did_you_mean(name.get_ref(), known);
        self.error(name.span(), format!("there is no {kind} `{}`: {hint}", name.get_ref()))
    }

    fn image(&mut self, name: &str, span: Range<usize>) -> Result<Arc<Image>, ProjectError> {
        if !self.images.contains_key(name) {
            let image =
                (self.read_file)(name).and_then(|bytes| Image::decode(&bytes).map_err(|error| error.to_string()));
            let image = image.map_err(|cause| self.error(span, format!("cannot use `{name}`: {cause}")))?;
            self.images.insert(name.to_owned(), Arc::new(image));
        }
        Ok(self.images[name].clone())
    }
}

fn checked_camera(spanned: &Spanned<Camera>, loader: &Loader) -> Result<Camera, ProjectError> {
    let camera = *spanned.get_ref();
    let is_usable = camera.eye().is_finite()
        && (0.01..=1e4).contains(&camera.distance)
        && (0.1..=120.0).contains(&camera.lens)
        && (0.1..=10.0).contains(&camera.aspect);
    let limits = "the camera needs a `distance` of 0.01 to 10000, a `lens` of 0.1 to 120 and an `aspect` of 0.1 to 10";
    if is_usable { Ok(camera) } else { Err(loader.error(spanned.span(), limits)) }
}

fn sun(sun: &format::Sun) -> Sun {
    Sun {
        azimuth: sun.azimuth.0,
        elevation: sun.elevation.0,
        color: sun.color.0,
        ambient: sun.ambient.0,
        shadow_tint: sun.shadow_tint.0,
        reach: sun.reach.0,
    }
}

fn find_held(held: &format::Held, objects: &[Arc<Object>], loader: &Loader) -> Result<Held, ProjectError> {
    let names = objects.iter().map(|object| object.name.as_str());
    let object = names.clone().position(|name| name == held.object.get_ref());
    let object = object.ok_or_else(|| loader.unknown("object", &held.object, names))?;
    Ok(Held { object, turn: held.turn.rotation(), drift: glam::Vec3::ZERO })
}
