//! The parts of this program that are fetched when they are first needed.
//!
//! The build moves whatever only these functions reach into a file for each part. A direct call from
//! elsewhere still works, but brings that code back into the first download.

use std::pin::Pin;

use scumble_lesson::{Lesson, LessonError};
use scumble_studio::scene::{Decoded, Decoders, Files, Prebuilt, unzip_bundle};
use scumble_studio::{Error, Export, Project, Studio, Target};
use wasm_split_helpers::SplitLoaderError;

use super::app::App;
use super::browser::blobs::Arrivals;
use super::explore::ExploreBar;
use super::importing::files::Aim;
use super::lessons::Place;
use super::lessons::panel::LessonPanel;
use super::shell::later::PanelMaker;
use super::tasks::Task;
use super::tasks::worker::{GifEncoder, Importer, MeshBuilder, Unzipper};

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
type FileOpener = for<'a> fn(App, &'a Task, Arrivals, Aim) -> Work<'a, Result<(), String>>;
type ProjectDecoder = for<'a> fn(&'a Files, &'a Task) -> Work<'a, Result<Decoded, Error>>;
type MeshOrderer = for<'a> fn(&'a Files, &'a Task) -> Work<'a, Result<Prebuilt, String>>;
type StepFinder = for<'a> fn(&'a str, Option<&'a str>) -> Work<'a, Result<Place, Error>>;
type Exporter = for<'a> fn(&'a mut Studio, Target) -> Work<'a, Result<Export, Error>>;
type LaptopCheck = fn() -> Work<'static, ()>;
type LinkReader = fn(&str) -> Result<Files, Error>;
type LessonReader = fn(&str, &Files, Decoders) -> Result<Lesson, LessonError>;

/// Each line gives a part, a function that fetches it, and what that function then returns.
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident::$name:ident: $type:ty = $value:expr;)*) => {$(
        $(#[$doc])*
        #[cfg(not(feature = "served"))]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        pub fn $name() -> Result<$type, NotLoaded> {
            Ok($value)
        }

        #[cfg(feature = "served")]
        pub async fn $name() -> Result<$type, NotLoaded> {
            Ok($value)
        }
    )*};
}

parts! {
    importers::decoders: Decoders = Decoders::ALL;
    importers::importer: Importer = Importer::FUNCTIONS;
    importers::project_decoder: ProjectDecoder = |files, task| Box::pin(super::drafts::opened::decode(files, task));
    /// The worker's half.
    meshes::mesh_builder: MeshBuilder = super::tasks::worker::prebuild_meshes;
    /// The page's half.
    meshes::mesh_orderer: MeshOrderer = |files, task| Box::pin(task.build_meshes(files));
    exporters::exporter: Exporter = |studio, target| Box::pin(studio.export(target));
    exporters::gif_encoder: GifEncoder = GifEncoder::FUNCTIONS;
    lessons::lesson_reader: LessonReader = Lesson::read_with;
    lessons::step_finder: StepFinder = |lesson, step| Box::pin(Place::look_up(lesson, step));
    lessons::lesson_panel: LessonPanel = super::lessons::panel::lesson_panel;
    panels::panel_maker: PanelMaker = super::shell::later::make_panel;
    panels::file_opener: FileOpener = |app, task, files, aim| Box::pin(super::importing::files::open_all(app, task, files, aim));
    panels::loop_watcher: fn(App) -> Work<'static, ()> = |app| Box::pin(super::tasks::loop_watch::keep_watch(app));
    panels::unzipper: Unzipper = unzip_bundle;
    panels::laptop_check: LaptopCheck = || Box::pin(super::shell::laptop::check());
    explore::explore_bar: ExploreBar = super::explore::explore_bar;
    /// It brings the texts of earlier releases.
    retired::old_link_reader: LinkReader = Project::files_in_link;
}
