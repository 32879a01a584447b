//! Opens scenes, drafts, files and links. Each gets a draft of its own, so none takes the place of another.

use std::cell::Cell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Decoded, Decoders, Files, has_link, models_in};
use scumble_studio::{Error, Project, catalogue};
use wasm_bindgen::{JsCast, JsValue};

use super::app::{App, Notice, NoticeKind, sentence};
use super::autosave;
use super::course::{self, Place};
use super::desks::{Desk, Saving};
use super::errand::Errand;
use super::files::{Arrivals, blob_of};
use super::glue::{self, Draft};
use super::{address, checker, parts};

/// Stands for the scene of any project that did not begin as a built-in one.
pub const OWN_SCENE: &str = "project";

pub struct Opened {
    pub project: Project,
    /// What its desk goes by.
    pub scene: String,
    pub place: Option<Place>,
    pub desk: Desk,
    pub notice: Option<Notice>,
    link: Option<String>,
}

impl Opened {
    fn new(project: Project, place: Option<Place>, draft: Option<(Draft, Files)>) -> Self {
        let based_on = project.document.based_on.as_deref().and_then(|id| catalogue::scene_id(id).ok());
        let scene = place.as_ref().map_or(based_on.unwrap_or(OWN_SCENE).to_owned(), Place::key);
        let (draft, files) = draft.unwrap_or_else(|| (Draft::new(&scene), Files::new()));
        Self { desk: Desk::new(draft, files, &project.document), project, scene, place, notice: None, link: None }
    }

    pub fn fresh(scene: &str) -> Result<Self, Error> {
        Ok(Self::new(catalogue::scene(scene)?.into(), None, None))
    }

    pub fn fresh_step(place: Place) -> Self {
        Self::new(place.exercise.document.clone().into(), Some(place), None)
    }

    /// A step with its latest draft, or as it comes if it has none that opens.
    pub async fn resumed_step(place: Place) -> Self {
        let Some(draft) = found(Draft::resume(Some(&place.key())).await) else { return Self::fresh_step(place) };
        let files = files_of(&draft);
        match read_project(&files).await {
            Ok(project) => Self::new(place.adopt(project), Some(place), Some((draft, files))),
            Err(error) => Self { notice: Some(unopened_draft(&error)), ..Self::fresh_step(place) },
        }
    }

    pub async fn from_files(files: &Files) -> Result<Self, Error> {
        let project = read_project(files).await?;
        let warnings: Vec<String> = project.document.model_warnings().collect();
        let notice =
            (!warnings.is_empty()).then(|| Notice { text: warnings.join("; ") + ".", kind: NoticeKind::Warning });
        Ok(Self { notice, ..Self::new(project, None, None) })
    }

    pub async fn from_link(url: &str) -> Result<Self, Error> {
        let text =
            "This is a shared project. Your changes go into a new draft, and your others stay as they are.".to_owned();
        Ok(Self {
            notice: Some(Notice { text, kind: NoticeKind::Passing }),
            link: Some(url.to_owned()),
            ..Self::from_files(&files_in_link(url).await?).await?
        })
    }

    async fn from_draft(draft: Draft) -> Result<Self, Error> {
        let (files, key) = (files_of(&draft), draft.scene());
        let project = read_project(&files).await?;
        // Without its lesson, a step's draft is a project like any other.
        let place = match course::ids_in(&key) {
            Some((lesson, step)) => Place::find(lesson, Some(step)).await.ok(),
            None => None,
        };
        let project = place.iter().fold(project, |project, place| place.adopt(project));
        Ok(Self::new(project, place, Some((draft, files))))
    }

    /// A scene's latest draft, or the scene itself if it has none that opens. With no scene, the latest of all.
    pub async fn resumed(scene: Option<&str>) -> Result<Self, Error> {
        let fresh = || Self::fresh(scene.filter(|scene| *scene != OWN_SCENE).unwrap_or(catalogue::DEFAULT_SCENE));
        let Some(draft) = found(Draft::resume(scene).await) else { return fresh() };
        let is_news = !draft.was_open_here();
        match Self::from_draft(draft).await {
            Ok(opened) => {
                // Only a built-in scene can be started afresh.
                let kind = if opened.scene == OWN_SCENE { NoticeKind::Passing } else { NoticeKind::Resumed };
                Ok(Self {
                    notice: is_news.then(|| Notice { text: "Your last draft is open.".to_owned(), kind }),
                    ..opened
                })
            }
            Err(error) => Ok(Self { notice: Some(unopened_draft(&error)), ..fresh()? }),
        }
    }
}

fn unopened_draft(error: &Error) -> Notice {
    let text = format!("Your last draft stays under Drafts as it was. {}", cannot_open("it", error));
    Notice { text, kind: NoticeKind::Warning }
}

/// Texts are checked, and models and images read, in workers. What fails there is left for loading to report.
pub async fn read_project(files: &Files) -> Result<Project, Error> {
    let decoders = if Project::is_all_text(files) { Decoders::NONE } else { parts::decoders().await? };
    let (mut checked, mut decoded, errand) = (Vec::new(), Decoded::default(), Errand::new(String::new()));
    for text in Project::own_texts(files) {
        checked.push(checker::check(&text).await);
    }
    let blobs = std::cell::LazyCell::new(|| {
        files
            .iter()
            .map(|(path, bytes)| (path.clone(), blob_of(&js_sys::Uint8Array::from(&bytes[..]))))
            .collect::<Arrivals>()
    });
    for path in models_in(files) {
        decoded.models.extend(errand.read_model(&path, &blobs, true).await.ok().map(|model| (path, model.into())));
    }
    for path in Project::own_images(files) {
        let read = errand.read_image(path, &blobs[path], u32::MAX).await;
        decoded.images.extend(read.ok().map(|file| (path.to_owned(), file.image.into())));
    }
    errand.stop();
    Project::open_with(files, &checked, decoded, decoders)
}

/// Most links are written against today's files, and need no others fetched.
async fn files_in_link(url: &str) -> Result<Files, Error> {
    let current: Vec<&str> = catalogue::files().map(|(_, text)| text).collect();
    match scumble_studio::scene::read_link(url, &current) {
        Ok(files) => Ok(files),
        Err(_) => super::parts::old_link_reader().await?(url),
    }
}

pub fn found(answer: Result<JsValue, JsValue>) -> Option<Draft> {
    answer.ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}

pub fn files_of(draft: &Draft) -> Files {
    draft.names().into_iter().map(|name| (name.clone(), draft.bytes_of(&name).into())).collect()
}

/// Shows that something is being opened, and then it, or why it cannot be. `keeps` saves it at once.
pub fn open(app: App, what: String, keeps: bool, opening: impl Future<Output = Result<Opened, Error>> + 'static) {
    app.say(NoticeKind::Progress, format!("Opening {what}…"));
    spawn_local(async move {
        // The pause lets the notice be painted before building the scene takes the thread.
        glue::pause(40).await;
        match opening.await {
            Ok(opened) => enter(app, opened, keeps),
            Err(error) => app.warn(cannot_open(&what, &error)),
        }
    });
}

pub fn cannot_open(what: &str, error: &Error) -> String {
    sentence(&format!("cannot open {what}: {}", in_one_line(error)))
}

/// A mistake in a file comes with its line, which a notice has no room to quote.
pub fn in_one_line(error: &impl ToString) -> String {
    error.to_string().split("\n  | ").next().unwrap_or_default().replacen(" error:", "", 1)
}

fn enter(app: App, Opened { project, scene, place, desk, notice, link }: Opened, keeps: bool) {
    let scene = scene.as_str();
    autosave::catch_up(app);
    app.notice.set(None);
    let would_lose_work = app.desks.with(scene, |desk| matches!(desk.state, Saving::Failed(_))) == Some(true);
    let question = "Your work in this scene could not be saved, and opening this will take its place. Open it anyway?";
    if would_lose_work && window().confirm_with_message(question) != Ok(true) {
        return;
    }
    app.change(|studio| studio.open_project(&app.desks.scene.get_untracked(), scene, project));
    arrive(app, scene, Some(desk), place);
    app.notice.set(notice);
    address::follow(scene);
    // A link stays in the address until its project becomes a draft.
    link.inspect(|link| address::replace(link));
    if keeps { autosave::save(app) } else { autosave::prepare(app) }
}

fn arrive(app: App, scene: &str, desk: Option<Desk>, place: Option<Place>) {
    app.editor.get_untracked().inspect(|editor| editor.forget(Vec::new()));
    app.desks.sit_at(scene, desk);
    app.material.set(None);
    app.select_own_work();
    course::arrive(app, place);
}

pub fn switch_scene(app: App, scene: &'static str, title: String) {
    super::curtain::close(app, scene);
    if app.desks.with(scene, |_| ()).is_none() {
        return open(app, title, false, Opened::resumed(Some(scene)));
    }
    return_to(app, scene, None);
}

/// Of several that are asked for in a hurry, the last opens.
pub fn open_step(app: App, title: String, finding: impl Future<Output = Result<Place, Error>> + 'static) {
    thread_local!(static LATEST: Cell<u32> = Cell::default());
    let ticket = LATEST.get() + 1;
    LATEST.set(ticket);
    app.say(NoticeKind::Progress, format!("Opening {title}…"));
    spawn_local(async move {
        glue::pause(40).await;
        let place = match finding.await {
            Ok(place) => place,
            Err(error) => return app.warn(cannot_open(&title, &error)),
        };
        let key = place.key();
        let opened =
            if app.desks.with(&key, |_| ()).is_none() { Some(Opened::resumed_step(place.clone()).await) } else { None };
        match opened {
            _ if LATEST.get() != ticket => {}
            Some(opened) => enter(app, opened, false),
            None => return_to(app, &key, Some(place)),
        }
    });
}

/// For a scene that has a desk already.
fn return_to(app: App, scene: &str, place: Option<Place>) {
    autosave::catch_up(app);
    app.notice.set(None);
    let from = app.desks.scene.get_untracked();
    if from == scene || app.act(|studio| studio.switch_scene(&from, scene)).is_some() {
        arrive(app, scene, None, place);
        address::follow(scene);
    }
}

/// The built-in scene or the step on show, as it comes. Its draft stays in the list.
pub fn start_afresh(app: App) {
    let (scene, place) = (app.desks.scene.get_untracked(), app.place.get_untracked());
    open(app, "the scene".to_owned(), false, async move {
        place.map_or_else(|| Opened::fresh(&scene), |place| Ok(Opened::fresh_step(place)))
    });
}

/// An earlier version becomes the latest, and those after it stay in the history.
pub fn open_draft(app: App, id: String, time: f64, is_latest: bool) {
    autosave::catch_up(app);
    let opening = async move {
        let draft = found(Draft::open(&id, time).await).ok_or(Error::BadValue("it is no longer stored".to_owned()))?;
        Opened::from_draft(draft).await
    };
    open(app, "the draft".to_owned(), !is_latest, opening);
}

/// A link pasted into the address of an open page does not reload it.
pub fn watch_links(app: App) {
    window_event_listener(leptos::ev::hashchange, move |_| {
        let url = address::whole();
        if has_link(&url) {
            open(app, "the link".to_owned(), false, async move { Opened::from_link(&url).await });
        }
    });
}
