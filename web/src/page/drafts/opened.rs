//! A project that has been read from a scene, a draft, some files or a link, with the draft that will keep it.

use scumble_studio::scene::Files;
use scumble_studio::{Error, Project, catalogue};
use wasm_bindgen::{JsCast, JsValue};

use super::viewpoint;
use crate::page::app::{Notice, NoticeKind, OWN_SCENE, OpenDraft};
use crate::page::browser::address;
use crate::page::browser::glue::Draft;
use crate::page::course::Place;
use crate::page::tasks::{Task, reading};
use crate::page::wording::cannot_open;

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

    pub async fn fresh(scene: &str) -> Result<Self, Error> {
        Ok(Self::new(Task::quietly(async |task| reading::read_built_in(scene, task).await).await?, None, None))
    }

    pub fn fresh_step(place: Place) -> Self {
        Self::new(place.exercise.document.clone().into(), Some(place), None)
    }

    /// A step with its latest draft, or as it comes if it has none that opens.
    pub async fn resumed_step(place: Place) -> Self {
        let Some(draft) = found(Draft::resume(Some(&place.key())).await) else { return Self::fresh_step(place) };
        let files = files_of(&draft);
        match Task::quietly(async |task| reading::read_project(&files, task).await).await {
            Ok(project) => Self::new(place.adopt(project), Some(place), Some((draft, files))),
            Err(error) => Self { notice: Some(unopened_draft(&error)), ..Self::fresh_step(place) },
        }
    }

    pub async fn from_files(files: &Files, task: &Task) -> Result<Self, Error> {
        Ok(Self::new(reading::read_heavy_project(files, task).await?, None, None))
    }

    pub async fn from_link(url: &str, task: &Task) -> Result<Self, Error> {
        let mut opened = Self::from_files(&reading::files_in_link(url).await?, task).await?;
        let text = "This is a shared project. Your changes go into a new draft, and your others stay as they are.";
        opened.notice.get_or_insert(Notice::new(NoticeKind::Passing, text));
        opened.link = Some(url.to_owned());
        opened.open_draft.is_of_link = true;
        Ok(opened)
    }

    pub async fn from_draft(draft: Draft, task: &Task) -> Result<Self, Error> {
        let files = files_of(&draft);
        let key = draft.scene();
        let project = reading::read_project(&files, task).await?;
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
        let Some(draft) = draft else { return fresh().await };
        let is_news = !draft.was_open_here();
        match Task::quietly(async |task| Self::from_draft(draft, task).await).await {
            Ok(opened) => {
                // Only a built-in scene can be started afresh.
                let kind = if opened.scene == OWN_SCENE { NoticeKind::Passing } else { NoticeKind::Resumed };
                let news = is_news.then(|| Notice::new(kind, "Your last draft is open."));
                Ok(Self { notice: opened.notice.or(news), ..opened })
            }
            Err(error) => Ok(Self { notice: Some(unopened_draft(&error)), ..fresh().await? }),
        }
    }
}

fn unopened_draft(error: &Error) -> Notice {
    let text = format!("Your last draft stays under Drafts as it was. {}", cannot_open("it", error));
    Notice::new(NoticeKind::Warning, text)
}

pub fn found(answer: Result<JsValue, JsValue>) -> Option<Draft> {
    answer.ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}

pub fn files_of(draft: &Draft) -> Files {
    draft.names().into_iter().map(|name| (name.clone(), draft.bytes_of(&name).into())).collect()
}
