//! A project that has been read from a scene, a draft, some files or a link, with the draft that will keep it.

use std::cell::LazyCell;

use scumble_studio::scene::{Decoded, Decoders, Files, Needs, Prebuilt};
use scumble_studio::{Error, Project, catalogue};
use wasm_bindgen::{JsCast, JsValue};

use super::open_drafts::OpenDraft;
use super::viewpoint;
use crate::page::app::notice::{Notice, NoticeKind};
use crate::page::app::sentence;
use crate::page::browser::address;
use crate::page::browser::blobs::{Arrivals, blob_of};
use crate::page::browser::glue::Draft;
use crate::page::lessons::Place;
use crate::page::parts;
use crate::page::tasks::{Task, checker};

/// Stands for the scene of any project that did not begin as a built-in one.
pub const OWN_SCENE: &str = "project";

pub struct Opened {
    pub project: Project,
    /// What its open draft goes by.
    pub scene: String,
    pub place: Option<Place>,
    pub open_draft: OpenDraft,
    pub notice: Option<Notice>,
    pub link: Option<String>,
}

impl Opened {
    fn new(mut project: Project, place: Option<Place>, draft: Option<(Draft, Files)>) -> Self {
        let based_on = project.document.based_on.as_deref().and_then(|id| catalogue::scene_id(id).ok());
        let scene = place.as_ref().map_or(based_on.unwrap_or(OWN_SCENE).to_owned(), Place::key);
        let (draft, files) = draft.unwrap_or_else(|| (Draft::new(&scene), Files::new()));
        let camera = &mut project.document.opens_at.camera;
        *camera = viewpoint::kept(&draft).unwrap_or(*camera);
        let open_draft = OpenDraft::new(draft, files, &project.document);
        let notice = Notice::of_faults(&project.document);
        Self { open_draft, project, scene, place, notice, link: None }
    }

    pub fn fresh(scene: &str) -> Result<Self, Error> {
        Ok(Self::new(Project::built_in(scene)?, None, None))
    }

    pub fn fresh_step(place: Place) -> Self {
        Self::new(place.exercise.document.clone().into(), Some(place), None)
    }

    /// A step with its latest draft, or as it comes if it has none that opens.
    pub async fn resumed_step(place: Place) -> Self {
        let Some(draft) = found(Draft::resume(Some(&place.key())).await) else { return Self::fresh_step(place) };
        let files = files_of(&draft);
        match Task::quietly(async |task| read_project(&files, task).await).await {
            Ok(project) => Self::new(place.adopt(project), Some(place), Some((draft, files))),
            Err(error) => Self { notice: Some(unopened_draft(&error)), ..Self::fresh_step(place) },
        }
    }

    /// Someone else's project may be of any weight, so its meshes are built in a worker, which can be cancelled.
    pub async fn from_files(files: &Files, task: &Task) -> Result<Self, Error> {
        let meshes = match parts::mesh_orderer().await {
            Ok(order) => order(files, task).await.map_err(Error::BadValue)?,
            Err(parts::NotLoaded) => Prebuilt::default(),
        };
        Ok(Self::new(read_prebuilt(files, meshes, task).await?, None, None))
    }

    pub async fn from_link(url: &str, task: &Task) -> Result<Self, Error> {
        let mut opened = Self::from_files(&files_in_link(url).await?, task).await?;
        let text = "This is a shared project. Your changes go into a new draft, and your others stay as they are.";
        opened.notice.get_or_insert(Notice::new(NoticeKind::Passing, text));
        (opened.link, opened.open_draft.is_of_link) = (Some(url.to_owned()), true);
        Ok(opened)
    }

    pub async fn from_draft(draft: Draft, task: &Task) -> Result<Self, Error> {
        let files = files_of(&draft);
        let key = draft.scene();
        let project = read_project(&files, task).await?;
        // Without its lesson, a step's draft is a project like any other.
        let place = match address::ids_in(&key) {
            Some((lesson, step)) => Place::find(lesson, Some(step)).await.ok(),
            None => None,
        };
        let project = place.iter().fold(project, |project, place| place.adopt(project));
        Ok(Self::new(project, place, Some((draft, files))))
    }

    /// A scene's latest draft, or the scene itself if it has none that opens. With no scene, the latest of all.
    pub async fn resumed(scene: Option<&str>) -> Result<Self, Error> {
        let built_in = scene.filter(|scene| *scene != OWN_SCENE).unwrap_or(catalogue::DEFAULT_SCENE);
        let fresh = || Self::fresh(built_in);
        let mut draft = found(Draft::resume(scene).await);
        if draft.is_none() && scene != Some(built_in) {
            // The scene that stands in may have a draft, which opening it afresh would hide from this tab.
            draft = found(Draft::resume(Some(built_in)).await);
        }
        let Some(draft) = draft else { return fresh() };
        let is_news = !draft.was_open_here();
        match Task::quietly(async |task| Self::from_draft(draft, task).await).await {
            Ok(opened) => {
                // Only a built-in scene can be started afresh.
                let kind = if opened.scene == OWN_SCENE { NoticeKind::Passing } else { NoticeKind::Resumed };
                let news = is_news.then(|| Notice::new(kind, "Your last draft is open."));
                Ok(Self { notice: opened.notice.or(news), ..opened })
            }
            Err(error) => Ok(Self { notice: Some(unopened_draft(&error)), ..fresh()? }),
        }
    }
}

fn unopened_draft(error: &Error) -> Notice {
    let text = format!("Your last draft stays under Drafts as it was. {}", cannot_open("it", error));
    Notice::new(NoticeKind::Warning, text)
}

/// Texts are checked, and models and images read, in workers. What fails there is left for loading to report.
pub async fn read_project(files: &Files, task: &Task) -> Result<Project, Error> {
    read_prebuilt(files, Prebuilt::default(), task).await
}

async fn read_prebuilt(files: &Files, meshes: Prebuilt, task: &Task) -> Result<Project, Error> {
    let is_all_text = Project::is_all_text(files);
    let decoders = if is_all_text { Decoders::NONE } else { parts::decoders().await? };
    let mut checked = Vec::new();
    let reach = |share: f32| task.reach(share).map_err(Error::BadValue);
    for text in Project::own_texts(files, decoders) {
        reach(0.0)?;
        checked.push(checker::check(&text).await);
    }
    let decoded = if is_all_text { Decoded::default() } else { parts::project_decoder().await?(files, task).await? };
    reach(1.0)?;
    Project::open_with(files, &checked, Decoded { meshes, ..decoded }, decoders)
}

/// Reads a project's models and images in a worker, each within its share of the budget.
pub async fn decode(files: &Files, task: &Task) -> Result<Decoded, Error> {
    let mut decoded = Decoded::default();
    let decoders = parts::decoders().await?;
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
async fn files_in_link(url: &str) -> Result<Files, Error> {
    let current: Vec<&str> = catalogue::files().map(|(_, text)| text).collect();
    match scumble_studio::scene::read_link(url, &current) {
        Ok(files) => Ok(files),
        Err(_) => parts::old_link_reader().await?(url),
    }
}

pub fn found(answer: Result<JsValue, JsValue>) -> Option<Draft> {
    answer.ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}

pub fn files_of(draft: &Draft) -> Files {
    draft.names().into_iter().map(|name| (name.clone(), draft.bytes_of(&name).into())).collect()
}

pub fn cannot_open(what: &str, error: &Error) -> String {
    sentence(&format!("cannot open {what}: {}", in_one_line(error)))
}

/// A mistake in a file comes with its line, which a notice has no room to quote.
pub fn in_one_line(error: &impl ToString) -> String {
    error.to_string().split("\n  | ").next().unwrap_or_default().replacen(" error:", "", 1)
}
