//! The parts of this program that are fetched when they are first needed.
//!
//! `cargo xtask split` moves whatever only these functions reach into a file for each part. A direct call from
//! elsewhere still works, but brings that code back into the first download.

use std::pin::Pin;

use scumble_lesson::{Lesson, LessonError};
use scumble_studio::scene::{Decoded, Decoders, Files, Prebuilt, unzip_bundle};
use scumble_studio::{Error, Export, Project, Studio, Target};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::app::App;
use super::course::Place;
use super::errand::Errand;
use super::files::{Aim, Arrivals};
use super::ui::{ExploreBar, LessonPanel, PanelMaker};
use super::worker::{GifEncoder, Importer, MeshBuilder, Unzipper};

/// Asking again fetches again.
#[derive(Debug, thiserror::Error)]
#[error("part of the page did not load. Check the connection and try again, or reload the page")]
pub struct NotLoaded;

impl From<SplitLoaderError> for NotLoaded {
    fn from(_: SplitLoaderError) -> Self {
        Self
    }
}

impl From<NotLoaded> for String {
    fn from(error: NotLoaded) -> Self {
        error.to_string()
    }
}

impl From<NotLoaded> for Error {
    fn from(error: NotLoaded) -> Self {
        Self::BadValue(error.into())
    }
}

/// Work that is awaited through a pointer, so that its code stays in its part.
type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;
type FileOpener = for<'a> fn(App, &'a Errand, Arrivals, Aim) -> Work<'a, Result<(), String>>;
type ProjectDecoder = for<'a> fn(&'a Files, &'a Errand) -> Work<'a, Result<Decoded, Error>>;
type MeshOrderer = for<'a> fn(&'a Files, &'a Errand) -> Work<'a, Result<Prebuilt, String>>;
type StepFinder = for<'a> fn(&'a str, Option<&'a str>) -> Work<'a, Result<Place, Error>>;
type Exporter = for<'a> fn(&'a mut Studio, Target) -> Work<'a, Result<Export, Error>>;
type LaptopCheck = fn() -> Work<'static, ()>;
type LinkReader = fn(&str) -> Result<Files, Error>;
type LessonReader = fn(&str, &Files) -> Result<Lesson, LessonError>;

#[wasm_split(importers, fallible)]
pub fn decoders() -> Result<Decoders, NotLoaded> {
    Ok(Decoders::ALL)
}

#[wasm_split(importers, fallible)]
pub fn importer() -> Result<Importer, NotLoaded> {
    Ok(Importer::FUNCTIONS)
}

#[wasm_split(importers, fallible)]
pub fn project_decoder() -> Result<ProjectDecoder, NotLoaded> {
    Ok(|files, errand| Box::pin(super::opened::decode(files, errand)))
}

/// The worker's half.
#[wasm_split(meshes, fallible)]
pub fn mesh_builder() -> Result<MeshBuilder, NotLoaded> {
    Ok(super::worker::prebuild_meshes)
}

/// The page's half.
#[wasm_split(meshes, fallible)]
pub fn mesh_orderer() -> Result<MeshOrderer, NotLoaded> {
    Ok(|files, errand| Box::pin(errand.build_meshes(files)))
}

#[wasm_split(exporters, fallible)]
pub fn exporter() -> Result<Exporter, NotLoaded> {
    Ok(|studio, target| Box::pin(studio.export(target)))
}

#[wasm_split(exporters, fallible)]
pub fn gif_encoder() -> Result<GifEncoder, NotLoaded> {
    Ok(GifEncoder::FUNCTIONS)
}

#[wasm_split(lessons, fallible)]
pub fn lesson_reader() -> Result<LessonReader, NotLoaded> {
    Ok(Lesson::read)
}

#[wasm_split(lessons, fallible)]
pub fn step_finder() -> Result<StepFinder, NotLoaded> {
    Ok(|lesson, step| Box::pin(Place::look_up(lesson, step)))
}

#[wasm_split(lessons, fallible)]
pub fn lesson_panel() -> Result<LessonPanel, NotLoaded> {
    Ok(super::ui::lesson_panel)
}

#[wasm_split(panels, fallible)]
pub fn panel_maker() -> Result<PanelMaker, NotLoaded> {
    Ok(super::ui::make_panel)
}

#[wasm_split(panels, fallible)]
pub fn file_opener() -> Result<FileOpener, NotLoaded> {
    Ok(|app, errand, files, aim| Box::pin(super::files::open_all(app, errand, files, aim)))
}

#[wasm_split(panels, fallible)]
pub fn loop_watcher() -> Result<fn(App) -> Work<'static, ()>, NotLoaded> {
    Ok(|app| Box::pin(super::loop_watch::keep_watch(app)))
}

#[wasm_split(panels, fallible)]
pub fn unzipper() -> Result<Unzipper, NotLoaded> {
    Ok(unzip_bundle)
}

#[wasm_split(panels, fallible)]
pub fn laptop_check() -> Result<LaptopCheck, NotLoaded> {
    Ok(|| Box::pin(super::laptop::check()))
}

#[wasm_split(explore, fallible)]
pub fn explore_bar() -> Result<ExploreBar, NotLoaded> {
    Ok(super::ui::explore_bar)
}

/// It brings the texts of earlier releases.
#[wasm_split(retired, fallible)]
pub fn old_link_reader() -> Result<LinkReader, NotLoaded> {
    Ok(Project::files_in_link)
}
