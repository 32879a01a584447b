//! Opens scenes, drafts, files and links. Each gets a draft of its own, so none takes the place of another.

use std::cell::Cell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_lesson::Exercise;
use scumble_studio::scene::has_link;
use scumble_studio::{Error, Session, catalogue};

use super::autosave;
use super::opened::{Opened, found};
use crate::page::app::{App, NoticeKind, OpenDraft, Saving, transition};
use crate::page::browser::address;
use crate::page::browser::glue::{self, Draft};
use crate::page::course::{Place, progress};
use crate::page::tasks::Task;
use crate::page::tasks::reading::take_a_turn;
use crate::page::wording::cannot_open;

/// The pause that lets a notice be painted before building a scene takes the thread, in milliseconds.
const TIME_TO_PAINT: i32 = 40;

/// Opens someone's project, which may be large, so that it can be cancelled. `keeps` saves it at once.
pub fn open(app: App, what: String, keeps: bool, opening: impl AsyncFnOnce(&Task) -> Result<Opened, Error> + 'static) {
    app.notice.set(None);
    app.run_task(format!("Opening {what}"), async move |task| {
        glue::pause(TIME_TO_PAINT).await;
        let opened = opening(task).await.map_err(|error| cannot_open(&what, &error))?;
        // A press of Cancel while the scene was being built is heard here.
        glue::pause(0).await;
        task.reach(1.0)?;
        enter(app, opened, keeps);
        Ok(())
    });
}

/// Of several scenes or steps that are asked for in a hurry, the last opens. The result says whether this one is the last.
fn take_ticket() -> impl Fn() -> bool {
    thread_local!(static LATEST: Cell<u32> = Cell::default());
    let ticket = LATEST.get() + 1;
    LATEST.set(ticket);
    move || LATEST.get() == ticket
}

/// Shows that a scene is being opened, and then it, or why it cannot be.
fn open_scene(app: App, what: String, opening: impl Future<Output = Result<Opened, Error>> + 'static) {
    let is_latest = take_ticket();
    app.say(NoticeKind::Progress, format!("Opening {what}…"));
    spawn_local(async move {
        glue::pause(TIME_TO_PAINT).await;
        let opened = opening.await;
        take_a_turn().await;
        match opened {
            _ if !is_latest() => {}
            Ok(opened) => enter(app, opened, false),
            Err(error) => app.warn(cannot_open(&what, &error)),
        }
    });
}

fn enter(app: App, Opened { project, scene, place, open_draft, notice, link }: Opened, keeps: bool) {
    autosave::catch_up(app);
    app.notice.set(None);
    let state = app.drafts.with(&scene, |open_draft| open_draft.state.clone());
    let question = "Your work in this scene could not be saved, and opening this will take its place. Open it anyway?";
    if matches!(state, Some(Saving::Failed(_))) && window().confirm_with_message(question) != Ok(true) {
        return;
    }
    app.open(Session::new(project));
    arrive(app, &scene, Some(open_draft), place);
    app.notice.set(notice);
    address::follow(&scene);
    // A link stays in the address until its project becomes a draft.
    link.inspect(|link| address::replace(link));
    if keeps {
        return autosave::save(app);
    }
    // The panels are about to follow the new scene, which is enough for one turn.
    spawn_local(async move {
        take_a_turn().await;
        autosave::prepare(app);
    });
}

fn arrive(app: App, scene: &str, open_draft: Option<OpenDraft>, place: Option<Place>) {
    // Whatever is still being built for an earlier click must not take this one's place.
    _ = take_ticket();
    app.editor.get_untracked().inspect(|editor| editor.forget(Vec::new()));
    app.drafts.switch_to(scene, open_draft);
    app.material.set(None);
    app.select_own_work();
    take_place(app, place);
}

/// Sets the studio up for the step that has just been opened, or for none.
pub fn take_place(app: App, place: Option<Place>) {
    if place.is_some() || app.place.read_untracked().is_some() {
        app.change(|session| session.display.view = Default::default());
    }
    if let Some(place) = &place {
        let Exercise { technique, solution, .. } = &*place.exercise;
        app.change_studio(|studio| studio.aim_at(solution.clone().map(|solution| (technique.clone(), solution))));
        let shown = app.change_studio(|studio| place.step().cues.present(studio)).ok().flatten();
        app.select(shown.unwrap_or_else(|| technique.clone()));
        progress::update(&place.key(), |progress| progress.is_seen = true);
    }
    app.place.set(place);
}

pub fn switch_scene(app: App, scene: &'static str, title: String) {
    transition::close(app, scene);
    if app.drafts.with(scene, |_| ()).is_none() {
        return open_scene(app, title, Opened::resumed(Some(scene)));
    }
    return_to(app, scene, None, None);
}

/// Keeps the scene on show, though another has been asked for and is still being built.
pub fn stay(app: App) {
    _ = take_ticket();
    app.notice.maybe_update(|notice| notice.take_if(|notice| notice.kind == NoticeKind::Progress).is_some());
}

pub fn open_step(app: App, title: String, finding: impl Future<Output = Result<Place, Error>> + 'static) {
    let is_latest = take_ticket();
    app.say(NoticeKind::Progress, format!("Opening {title}…"));
    spawn_local(async move {
        glue::pause(TIME_TO_PAINT).await;
        let place = match finding.await {
            Ok(place) => place,
            Err(error) => return app.warn(cannot_open(&title, &error)),
        };
        let key = place.key();
        let is_open = app.drafts.with(&key, |_| ()).is_some();
        let opened = if is_open { None } else { Some(Opened::resumed_step(place.clone()).await) };
        match opened {
            _ if !is_latest() => {}
            Some(opened) => enter(app, opened, false),
            None => return_to(app, &key, None, Some(place)),
        }
    });
}

/// Shows a scene's parked session again, or that of the draft which a link `displaced`.
fn return_to(app: App, scene: &str, mut displaced: Option<OpenDraft>, place: Option<Place>) {
    autosave::catch_up(app);
    app.notice.set(None);
    let parked = match &mut displaced {
        Some(open_draft) => open_draft.parked.take(),
        None => app.drafts.with(scene, |open_draft| open_draft.parked.take()).flatten(),
    };
    parked.into_iter().for_each(|session| app.open(session));
    arrive(app, scene, displaced, place);
    address::follow(scene);
}

/// The built-in scene or the step on show, as it comes. Its draft stays in the list.
pub fn start_afresh(app: App) {
    let scene = app.drafts.scene.get_untracked();
    let place = app.place.get_untracked();
    autosave::catch_up(app);
    place.iter().for_each(|place| progress::abandon(&place.key()));
    open_scene(app, "the scene".to_owned(), async move {
        let scene = catalogue::scene_id(&scene).unwrap_or(catalogue::DEFAULT_SCENE);
        match place {
            Some(place) => Ok(Opened::fresh_step(place)),
            None => Opened::fresh(scene).await,
        }
    });
}

/// An earlier version becomes the latest, and those after it stay in the history.
pub fn open_draft(app: App, id: String, time: f64, is_latest: bool) {
    autosave::catch_up(app);
    let opening = async move |task: &Task| {
        let draft = found(Draft::open(&id, time).await).ok_or(Error::BadValue("it is no longer stored".to_owned()))?;
        let opened = Opened::from_draft(draft, task).await?;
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
            return open(app, "the link".to_owned(), false, async move |task| {
                // It comes back once it has opened. A reload must not bring back one that was cancelled.
                address::follow(&app.drafts.scene.get_untracked());
                app.drafts.mark_address();
                Opened::from_link(&url, task).await
            });
        }
        let shown = app.drafts.with_current(|open_draft| open_draft.draft.id());
        let marked = address::marked().filter(|(_, id)| Some(id) != shown.as_ref());
        let Some((scene, id)) = marked else { return };
        autosave::catch_up(app);
        if address::ids_in(&scene).is_none() {
            if app.drafts.with(&scene, |open_draft| open_draft.draft.id() == id) == Some(true) {
                return return_to(app, &scene, None, None);
            } else if let Some(open_draft) = app.drafts.take_displaced(&id) {
                return return_to(app, &scene, Some(open_draft), None);
            }
        }
        open_scene(app, "the draft".to_owned(), async move {
            address::mark(&scene, &id);
            prefer_marked_draft();
            match address::ids_in(&scene) {
                Some((lesson, step)) => Ok(Opened::resumed_step(Place::find(lesson, Some(step)).await?).await),
                None => Opened::resumed(Some(&scene)).await,
            }
        });
    });
}
