//! Opens scenes, drafts, files and links. Each gets a draft of its own, so none takes the place of another.

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Decoded, Files, has_link, models_in};
use scumble_studio::{Error, Project, catalogue};
use wasm_bindgen::{JsCast, JsValue};

use super::app::{App, Notice, NoticeKind, sentence};
use super::autosave;
use super::desks::{Desk, Saving};
use super::errand::Errand;
use super::files::{Arrivals, blob_of};
use super::glue::{self, Draft};
use super::{address, checker};

/// Stands for the scene of any project that did not begin as a built-in one.
pub const OWN_SCENE: &str = "project";

pub struct Opened {
    pub project: Project,
    pub scene: &'static str,
    pub desk: Desk,
    pub notice: Option<Notice>,
    link: Option<String>,
}

impl Opened {
    fn new(project: Project, draft: Option<(Draft, Files)>) -> Self {
        let scene =
            project.document.based_on.as_deref().and_then(|id| catalogue::scene_id(id).ok()).unwrap_or(OWN_SCENE);
        let (draft, files) = draft.unwrap_or_else(|| (Draft::new(scene), Files::new()));
        Self { desk: Desk::new(draft, files, &project.document), project, scene, notice: None, link: None }
    }

    pub fn fresh(scene: &str) -> Result<Self, Error> {
        Ok(Self::new(catalogue::scene(scene)?.into(), None))
    }

    pub async fn from_files(files: &Files) -> Result<Self, Error> {
        let project = read_project(files).await?;
        let warnings: Vec<String> = project.document.model_warnings().collect();
        let notice =
            (!warnings.is_empty()).then(|| Notice { text: warnings.join("; ") + ".", kind: NoticeKind::Warning });
        Ok(Self { notice, ..Self::new(project, None) })
    }

    pub async fn from_link(url: &str) -> Result<Self, Error> {
        let text =
            "This is a shared project. Your changes go into a new draft, and your others stay as they are.".to_owned();
        Ok(Self {
            notice: Some(Notice { text, kind: NoticeKind::Passing }),
            link: Some(url.to_owned()),
            ..Self::from_files(&Project::files_in_link(url)?).await?
        })
    }

    async fn from_draft(draft: Draft) -> Result<Self, Error> {
        let files = files_of(&draft);
        Ok(Self::new(read_project(&files).await?, Some((draft, files))))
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
            Err(error) => {
                let text = format!("Your last draft stays under Drafts as it was. {}", cannot_open("it", &error));
                Ok(Self { notice: Some(Notice { text, kind: NoticeKind::Warning }), ..fresh()? })
            }
        }
    }
}

/// Texts are checked, and models and images read, in workers. What fails there is left for loading to report.
async fn read_project(files: &Files) -> Result<Project, Error> {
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
    Project::open_decoded(files, &checked, decoded)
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

/// A mistake in a file comes with its line, which a notice has no room to quote.
pub fn cannot_open(what: &str, error: &Error) -> String {
    let cause = error.to_string();
    sentence(&format!(
        "cannot open {what}: {}",
        cause.split("\n  | ").next().unwrap_or_default().replacen(" error:", "", 1)
    ))
}

fn enter(app: App, Opened { project, scene, desk, notice, link }: Opened, keeps: bool) {
    autosave::catch_up(app);
    app.notice.set(None);
    let would_lose_work = app.desks.with(scene, |desk| matches!(desk.state, Saving::Failed(_))) == Some(true);
    let question = "Your work in this scene could not be saved, and opening this will take its place. Open it anyway?";
    if would_lose_work && window().confirm_with_message(question) != Ok(true) {
        return;
    }
    app.change(|studio| studio.open_project(&app.desks.scene.get_untracked(), scene, project));
    arrive(app, scene, Some(desk));
    app.notice.set(notice);
    address::follow(scene);
    // A link stays in the address until its project becomes a draft.
    link.inspect(|link| address::replace(link));
    if keeps { autosave::save(app) } else { autosave::prepare(app) }
}

fn arrive(app: App, scene: &str, desk: Option<Desk>) {
    app.editor.get_untracked().inspect(|editor| editor.forget(Vec::new()));
    app.desks.sit_at(scene, desk);
    app.material.set(None);
    app.select_own_work();
}

pub fn switch_scene(app: App, scene: &'static str, title: String) {
    if app.desks.with(scene, |_| ()).is_none() {
        return open(app, title, false, Opened::resumed(Some(scene)));
    }
    autosave::catch_up(app);
    app.notice.set(None);
    if app.act(|studio| studio.switch_scene(&app.desks.scene.get_untracked(), scene)).is_some() {
        arrive(app, scene, None);
        address::follow(scene);
    }
}

/// The built-in scene on show as it comes. Its draft stays in the list.
pub fn start_afresh(app: App) {
    let scene = app.desks.scene.get_untracked();
    open(app, "the scene".to_owned(), false, async move { Opened::fresh(&scene) });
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
