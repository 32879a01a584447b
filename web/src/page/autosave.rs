//! Keeps each open scene's draft up with its document.

use js_sys::Uint8Array;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Document, has_link, pack};
use scumble_studio::{Error, Studio};
use wasm_bindgen_futures::JsFuture;

use super::address;
use super::app::{App, NoticeKind, sentence};
use super::course::{ids_in, progress};
use super::desks::{Desk, Saving};
use super::{glue, viewpoint};

/// Drags and strokes change the document on every frame, and are saved this often. Code never waits.
const MILLISECONDS_BETWEEN_SAVES: f64 = 400.0;
/// A save that takes longer than this would be felt in a stroke. So it waits for a pause, but not for ever.
const SLOW_SAVE_MILLISECONDS: f64 = 20.0;
const PAUSE_MILLISECONDS: f64 = 700.0;
const LONGEST_WAIT_MILLISECONDS: f64 = 10_000.0;

pub fn watch(app: App) {
    Effect::new(move || {
        app.read(|_| ());
        app.desks.with_current(|desk| desk.last_changed = js_sys::Date::now());
        keep_up(app);
    });
    // A hidden tab gets no frames, and may never be seen again.
    window_event_listener_untyped("visibilitychange", move |_| catch_up(app));
    window_event_listener(ev::pagehide, move |_| {
        catch_up(app);
        app.desks.part();
    });
    window_event_listener(ev::beforeunload, move |event| {
        catch_up(app);
        if app.desks.has_unsaved_work() {
            event.prevent_default();
        }
    });
}

/// Saves if that is due. It is cheap enough for every frame.
pub fn keep_up(app: App) {
    let is_due = app.quietly(|studio| {
        app.desks.with_current(|desk| {
            // A change that is undone before its save still gets one, or the draft would show as behind for ever.
            let is_owed = desk.state == Saving::Behind && desk.saves_under_way == 0;
            let is_behind = is_owed || desk.is_behind(studio);
            if is_behind && !matches!(desk.state, Saving::Failed(_)) {
                desk.state = Saving::Behind;
            }
            let now = js_sys::Date::now();
            // The wait runs from the first change that is unsaved.
            desk.caught_up = if is_behind { desk.caught_up.max(desk.began_saving) } else { now };
            let is_convenient = desk.cost_of_saving < SLOW_SAVE_MILLISECONDS
                || now - desk.last_changed > PAUSE_MILLISECONDS
                || now - desk.caught_up > LONGEST_WAIT_MILLISECONDS;
            let has_waited = desk.saves_under_way == 0 && now - desk.began_saving > MILLISECONDS_BETWEEN_SAVES;
            is_behind && (has_waited && is_convenient || !has_same_code(studio.document(), &desk.handed_over))
        })
    });
    if is_due == Some(true) && app.desks.keeps_work {
        save(app);
    }
}

/// Saves everything up to the last key, without waiting.
pub fn catch_up(app: App) {
    app.flush_editor();
    let is_behind = |studio: &Studio, desk: &mut Desk| {
        if !desk.has_work && desk.state == Saving::Saved {
            viewpoint::keep(&desk.draft, studio.own_camera());
        }
        desk.is_behind(studio)
    };
    if app.desks.keeps_work
        && app.quietly(|studio| app.desks.with_current(|desk| is_behind(studio, desk))) == Some(true)
    {
        save(app);
    }
}

/// Whether code may be compiled: it is stored, or cannot be. So whatever compiling does, it is not lost.
pub fn has_kept_code(app: App) -> bool {
    const PATIENCE_MILLISECONDS: f64 = 3000.0;
    let is_kept = |desk: &mut Desk, document: &Document| {
        has_same_code(document, &desk.settled)
            || has_same_code(document, &desk.handed_over)
                && js_sys::Date::now() - desk.began_saving > PATIENCE_MILLISECONDS
    };
    app.quietly(|studio| app.desks.with_current(|desk| is_kept(desk, studio.document()))).unwrap_or(true)
}

fn has_same_code(a: &Document, b: &Document) -> bool {
    a.stack.iter().map(|entry| &entry.source).eq(b.stack.iter().map(|entry| &entry.source))
}

/// Gives an untouched draft its files without storing them, so that there is something to download after a crash.
pub fn prepare(app: App) {
    app.quietly(|studio| {
        app.desks
            .with_current(|desk| (desk.files.is_empty() && !desk.is_behind(studio)).then(|| desk.hand_over(studio)))
    });
}

pub fn save(app: App) {
    let scene = app.desks.scene.get_untracked();
    let begin = |studio: &Studio, desk: &mut Desk| {
        (desk.has_work, desk.began_saving, desk.saves_under_way) =
            (true, js_sys::Date::now(), desk.saves_under_way + 1);
        (desk.draft.clone(), desk.hand_over(studio).map(|()| desk.draft.save()))
    };
    let document = app.quietly(|studio| studio.document().clone());
    if let Some(place) = app.place.get_untracked().filter(|place| place.key() == scene) {
        let code = place.code_in(&document);
        if app.desks.with(&scene, |desk| place.code_in(&desk.handed_over) != code) == Some(true) {
            place.note_latest(&document);
        }
    } else if let Some(key) = app.desks.with(&scene, |desk| desk.draft.scene()).filter(|key| ids_in(key).is_some()) {
        // A step's draft is being edited without its lesson, so only the draft can say what was last written.
        progress::update(&key, |progress| progress.latest = None);
    }
    let Some((draft, stored)) = app.quietly(|studio| app.desks.with(&scene, |desk| begin(studio, desk))) else {
        return;
    };
    if has_link(&address::whole()) {
        address::follow(&scene);
    }
    spawn_local(async move {
        let outcome = match stored {
            Ok(promise) => JsFuture::from(promise).await.map_err(|cause| storage_problem(cause.as_string())),
            Err(error) => Err(sentence(&error)),
        };
        if outcome.as_ref().is_ok_and(|is_copy| is_copy.is_truthy()) {
            app.say(
                NoticeKind::Plain,
                "Another tab has changed this draft, so this tab carries on in a copy. Both are under Drafts."
                    .to_owned(),
            );
        }
        app.desks.with(&scene, |desk| {
            if js_sys::Object::is(&desk.draft, &draft) {
                (desk.settled, desk.saves_under_way) = (document, desk.saves_under_way - 1);
                desk.state = outcome.map_or_else(Saving::Failed, |_| {
                    if desk.saves_under_way == 0 { Saving::Saved } else { Saving::Behind }
                });
            }
        });
        // A draft that has become a copy has a new id.
        app.desks.mark_address();
    });
}

fn storage_problem(cause: Option<String>) -> String {
    match cause.as_deref() {
        Some("full") => "This browser's storage is full, so your work is not being saved.",
        _ => "This browser blocks storage for this page, so your work is not being saved.",
    }
    .to_owned()
}

pub fn download_project(app: App) {
    app.flush_editor();
    let packed = app.quietly(|studio| Ok::<_, Error>((studio.document().title.clone(), pack(&studio.save()?)?)));
    match packed {
        Ok((title, bytes)) => download_packed(&title, &bytes),
        Err(error) => app.warn(sentence(&error)),
    }
}

pub fn download_packed(title: &str, bytes: &[u8]) {
    glue::download(
        &format!("{}.scumble", if title.trim().is_empty() { "project" } else { title }),
        Uint8Array::from(bytes).into(),
    );
}
