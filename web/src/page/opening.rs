//! Opens scenes, drafts, files and links. Each gets a draft of its own, so none takes the place of another.

use std::cell::Cell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::has_link;
use scumble_studio::{Error, catalogue};

use super::app::{App, NoticeKind, sentence};
use super::course::{self, Place};
use super::desks::{Desk, Saving};
use super::errand::Errand;
use super::glue::{self, Draft};
use super::opened::{Opened, found};
use super::{address, autosave};

/// The pause that lets a notice be painted before building a scene takes the thread, in milliseconds.
const TIME_TO_PAINT: i32 = 40;

/// Opens someone's project, which may be large, so that it can be cancelled. `keeps` saves it at once.
pub fn open(
    app: App,
    what: String,
    keeps: bool,
    opening: impl AsyncFnOnce(&Errand) -> Result<Opened, Error> + 'static,
) {
    app.notice.set(None);
    Errand::run(app, format!("Opening {what}"), async move |errand| {
        glue::pause(TIME_TO_PAINT).await;
        let opened = opening(errand).await.map_err(|error| cannot_open(&what, &error))?;
        // A press of Cancel while the scene was being built is heard here.
        glue::pause(0).await;
        errand.reach(1.0)?;
        enter(app, opened, keeps);
        Ok(())
    });
}

/// Shows that a scene is being opened, and then it, or why it cannot be.
fn open_scene(app: App, what: String, opening: impl Future<Output = Result<Opened, Error>> + 'static) {
    app.say(NoticeKind::Progress, format!("Opening {what}…"));
    spawn_local(async move {
        glue::pause(TIME_TO_PAINT).await;
        match opening.await {
            Ok(opened) => enter(app, opened, false),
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
        return open_scene(app, title, Opened::resumed(Some(scene)));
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
        glue::pause(TIME_TO_PAINT).await;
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
    autosave::catch_up(app);
    place.iter().for_each(|place| course::progress::abandon(&place.key()));
    open_scene(app, "the scene".to_owned(), async move {
        let scene = catalogue::scene_id(&scene).unwrap_or(catalogue::DEFAULT_SCENE);
        place.map_or_else(|| Opened::fresh(scene), |place| Ok(Opened::fresh_step(place)))
    });
}

/// An earlier version becomes the latest, and those after it stay in the history.
pub fn open_draft(app: App, id: String, time: f64, is_latest: bool) {
    autosave::catch_up(app);
    let opening = async move |errand: &Errand| {
        let draft = found(Draft::open(&id, time).await).ok_or(Error::BadValue("it is no longer stored".to_owned()))?;
        let opened = Opened::from_draft(draft, errand).await?;
        opened.place.iter().for_each(|place| place.note_latest(&opened.project.document));
        Ok(opened)
    };
    open(app, "the draft".to_owned(), !is_latest, opening);
}

/// Makes the draft that this entry of the browser's history showed the one that its scene resumes.
pub fn prefer_marked_draft() {
    if let Some((scene, id)) = address::marked() {
        glue::write_note("sessionStorage", "scene", &scene);
        glue::write_note("sessionStorage", &format!("draft.{scene}"), &id);
    }
}

/// A link pasted into the address of an open page does not reload it, and nor do Back and Forward.
pub fn watch_address(app: App) {
    window_event_listener(leptos::ev::popstate, move |_| {
        let url = address::whole();
        if has_link(&url) {
            return open(app, "the link".to_owned(), false, async move |errand| {
                // It comes back once it has opened. A reload must not bring back one that was cancelled.
                address::follow(&app.desks.scene.get_untracked());
                app.desks.mark_address();
                Opened::from_link(&url, errand).await
            });
        }
        let shown = app.desks.with_current(|desk| desk.draft.id());
        let marked = address::marked().filter(|(_, id)| Some(id) != shown.as_ref());
        let Some((scene, id)) = marked else { return };
        autosave::catch_up(app);
        open_scene(app, "the draft".to_owned(), async move {
            address::mark(&scene, &id);
            prefer_marked_draft();
            match course::ids_in(&scene) {
                Some((lesson, step)) => Ok(Opened::resumed_step(Place::find(lesson, Some(step)).await?).await),
                None => Opened::resumed(Some(&scene)).await,
            }
        });
    });
}
