//! Reads a project from its files, or its files from a link. The slow steps run in workers.

use std::cell::LazyCell;

use scumble_studio::scene::{Decoded, Decoders, Files, Needs, Prebuilt, Source};
use scumble_studio::{Error, Project, catalogue};

use super::{Task, checker};
use crate::page::browser::blobs::{Arrivals, blob_of};
use crate::page::browser::glue;
use crate::page::parts::{NotLoaded, Work, parts};

type ProjectDecoder = for<'a> fn(&'a Files, &'a Task) -> Work<'a, Result<Decoded, Error>>;
type MeshOrderer = for<'a> fn(&'a Files, &'a Task) -> Work<'a, Result<Prebuilt, String>>;
type LinkReader = fn(&str) -> Result<Files, Error>;

parts! {
    importers::all_decoders: Decoders = Decoders::ALL;
    importers::project_decoder: ProjectDecoder = |files, task| Box::pin(decode(files, task));
    meshes::mesh_orderer: MeshOrderer = |files, task| Box::pin(task.build_meshes(files));
    /// It brings the texts of earlier releases.
    retired::old_link_reader: LinkReader = Project::files_in_link;
}

/// Decoders that can read some texts. The importers are fetched only for a text that is not UTF-8.
pub async fn decoders_for(texts: &[&[u8]]) -> Result<Decoders, NotLoaded> {
    if texts.iter().all(|bytes| str::from_utf8(bytes).is_ok()) { Ok(Decoders::NONE) } else { all_decoders().await }
}

/// Texts are checked, and models and images read, in workers. What fails there is left for loading to report.
pub async fn read_project(files: &Files, task: &Task) -> Result<Project, Error> {
    read_prebuilt(files, Prebuilt::default(), task).await
}

/// Someone else's project may be of any weight, so its meshes too are built in a worker, which can be cancelled.
pub async fn read_heavy_project(files: &Files, task: &Task) -> Result<Project, Error> {
    read_prebuilt(files, order_meshes(files, task).await?, task).await
}

/// Never holds the thread for long: a worker builds the meshes while the techniques and the file are read here.
pub async fn read_built_in(id: &str, task: &Task) -> Result<Project, Error> {
    let files = catalogue::scene_files(id);
    // The default scene's meshes take less time than starting a worker does.
    let meshes = async {
        if id == catalogue::DEFAULT_SCENE { Ok(Prebuilt::default()) } else { order_meshes(&files, task).await }
    };
    let reader = catalogue::scene_reader(catalogue::scene_id(id)?);
    let reading = async {
        let checked = check_built_ins(&files).await;
        take_a_turn().await;
        (checked, Decoders::NONE.parse(&reader))
    };
    let (meshes, (checked, parsed)) = futures_util::future::join(meshes, reading).await;
    // Parsing, receiving the meshes and opening the project are each long enough for one task.
    take_a_turn().await;
    let decoded = Decoded { meshes: meshes.unwrap_or_default(), ..Decoded::default() };
    Project::built_in_prepared(id, parsed?, &checked, decoded)
}

async fn order_meshes(files: &Files, task: &Task) -> Result<Prebuilt, Error> {
    match mesh_orderer().await {
        Ok(order) => order(files, task).await.map_err(Error::BadValue),
        Err(NotLoaded) => Ok(Prebuilt::default()),
    }
}

/// Lets the browser handle input and paint. A hidden tab's turns are a second long, and nobody is there to need one.
pub async fn take_a_turn() {
    if !leptos::prelude::document().hidden() {
        glue::pause(0).await;
    }
}

async fn check_built_ins(files: &Files) -> Vec<Source> {
    const SECONDS_BETWEEN_TURNS: f64 = 0.03;
    let mut checked = Vec::new();
    let mut last_turn = glue::now();
    for text in Project::built_in_texts(files) {
        checked.push(Source::new(text));
        if glue::now() - last_turn > SECONDS_BETWEEN_TURNS {
            take_a_turn().await;
            last_turn = glue::now();
        }
    }
    checked
}

async fn read_prebuilt(files: &Files, meshes: Prebuilt, task: &Task) -> Result<Project, Error> {
    let is_all_text = Project::is_all_text(files);
    let decoders = if is_all_text { Decoders::NONE } else { all_decoders().await? };
    let mut checked = Vec::new();
    let reach = |share: f32| task.reach(share).map_err(Error::BadValue);
    for text in Project::own_texts(files, decoders) {
        reach(0.0)?;
        checked.push(checker::check(&text).await);
    }
    let decoded = if is_all_text { Decoded::default() } else { project_decoder().await?(files, task).await? };
    reach(1.0)?;
    Project::open(files, &checked, Decoded { meshes, ..decoded }, decoders)
}

/// Reads a project's models and images in a worker, each within its share of the budget.
async fn decode(files: &Files, task: &Task) -> Result<Decoded, Error> {
    let mut decoded = Decoded::default();
    let decoders = all_decoders().await?;
    let read = decoders.read_from(files);
    let Needs { images, models, allowance } = decoders.needs(&read)?;
    let blob = |bytes: &[u8]| blob_of(&js_sys::Uint8Array::from(bytes));
    let all = LazyCell::new(|| files.iter().map(|(path, bytes)| (path.clone(), blob(bytes))).collect::<Arrivals>());
    for path in models {
        let model = task.read_model(&path, &all, Some(allowance)).await;
        decoded.models.extend(model.ok().map(|model| (path, model.into())));
    }
    for (index, name) in images.iter().enumerate() {
        task.reach(index as f32 / images.len() as f32).map_err(Error::BadValue)?;
        let Ok(bytes) = read(name) else { continue };
        let image = task.read_image(name, &blob(&bytes), allowance.side).await;
        decoded.images.extend(image.ok().map(|file| (name.clone(), file.image.into())));
    }
    Ok(decoded)
}

/// Most links are written against today's files, and need no others fetched.
pub async fn files_in_link(url: &str) -> Result<Files, Error> {
    let current: Vec<&str> = catalogue::files().map(|(_, text)| text).collect();
    match scumble_studio::scene::read_link(url, &current) {
        Ok(files) => Ok(files),
        Err(_) => old_link_reader().await?(url),
    }
}
