//! Keeps each open scene's draft up with its document.

use js_sys::Uint8Array;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::scene::{Document, has_link, pack};
use scumble_studio::{Error, Studio};
use wasm_bindgen_futures::JsFuture;

use super::viewpoint;
use crate::page::app::{App, NoticeKind, OpenDraft, Saving};
use crate::page::browser::address::{self, ids_in};
use crate::page::browser::glue;
use crate::page::course::progress;
use crate::page::wording::sentence;

/// Drags and strokes change the document on every frame, and are saved this often. Code never waits.
const MILLISECONDS_BETWEEN_SAVES: f64 = 400.0;
/// A save that takes longer than this would be felt in a stroke. So it waits for a pause, but not for ever.
const SLOW_SAVE_MILLISECONDS: f64 = 20.0;
const PAUSE_MILLISECONDS: f64 = 700.0;
const LONGEST_WAIT_MILLISECONDS: f64 = 10_000.0;

pub fn watch(app: App) {
    Effect::new(move || {
        app.read_view(|_| ());
        app.drafts.with_current(|open_draft| open_draft.last_changed = js_sys::Date::now());
        keep_up(app);
    });
    // A hidden tab gets no frames, and may never be seen again.
    window_event_listener_untyped("visibilitychange", move |_| catch_up(app));
    window_event_listener(ev::pagehide, move |_| {
        catch_up(app);
        app.drafts.part();
    });
    window_event_listener(ev::beforeunload, move |event| {
        catch_up(app);
        if app.drafts.has_unsaved_work() {
            event.prevent_default();
        }
    });
}

/// Works on the draft of the scene on show.
fn with_draft<T>(app: App, action: impl FnOnce(&Studio, &mut OpenDraft) -> T) -> Option<T> {
    app.with_studio(|studio| app.drafts.with_current(|open_draft| action(studio, open_draft)))
}

/// Saves if that is due. It is cheap enough for every frame.
pub fn keep_up(app: App) {
    let is_due = with_draft(app, |studio, open_draft| {
        // A change that is undone before its save still gets one, or the draft would show as behind for ever.
        let is_owed = open_draft.state == Saving::Behind && open_draft.saves_under_way == 0;
        let is_behind = is_owed || open_draft.is_behind(&studio.session);
        if is_behind && !matches!(open_draft.state, Saving::Failed(_)) {
            open_draft.state = Saving::Behind;
        }
        let now = js_sys::Date::now();
        // The wait runs from the first change that is unsaved.
        open_draft.caught_up = if is_behind { open_draft.caught_up.max(open_draft.began_saving) } else { now };
        let is_convenient = open_draft.cost_of_saving < SLOW_SAVE_MILLISECONDS
            || now - open_draft.last_changed > PAUSE_MILLISECONDS
            || now - open_draft.caught_up > LONGEST_WAIT_MILLISECONDS;
        let has_waited = open_draft.saves_under_way == 0 && now - open_draft.began_saving > MILLISECONDS_BETWEEN_SAVES;
        is_behind && (has_waited && is_convenient || !has_same_code(studio.session.document(), &open_draft.handed_over))
    });
    if is_due == Some(true) && app.drafts.keeps_work {
        save(app);
    }
}

/// Saves everything up to the last key, without waiting.
pub fn catch_up(app: App) {
    app.flush_editor();
    let is_behind = |studio: &Studio, open_draft: &mut OpenDraft| {
        if !open_draft.has_work && open_draft.state == Saving::Saved {
            viewpoint::keep(&open_draft.draft, studio.session.view().viewpoint().camera);
        }
        open_draft.is_behind(&studio.session)
    };
    if app.drafts.keeps_work && with_draft(app, is_behind) == Some(true) {
        save(app);
    }
}

/// Whether code may be compiled: it is stored, or cannot be. So whatever compiling does, it is not lost.
pub fn has_kept_code(app: App) -> bool {
    const PATIENCE_MILLISECONDS: f64 = 3000.0;
    let is_kept = |studio: &Studio, open_draft: &mut OpenDraft| {
        let document = studio.session.document();
        has_same_code(document, &open_draft.settled)
            || has_same_code(document, &open_draft.handed_over)
                && js_sys::Date::now() - open_draft.began_saving > PATIENCE_MILLISECONDS
    };
    with_draft(app, is_kept).unwrap_or(true)
}

fn has_same_code(a: &Document, b: &Document) -> bool {
    a.stack.iter().map(|entry| &entry.source).eq(b.stack.iter().map(|entry| &entry.source))
}

/// Gives an untouched draft its files without storing them, so that there is something to download after a crash.
pub fn prepare(app: App) {
    with_draft(app, |studio, open_draft| {
        (open_draft.files.is_empty() && !open_draft.is_behind(&studio.session)).then(|| open_draft.hand_over(studio))
    });
}

pub fn save(app: App) {
    let scene = app.drafts.scene.get_untracked();
    let begin = |studio: &Studio, open_draft: &mut OpenDraft| {
        open_draft.has_work = true;
        open_draft.began_saving = js_sys::Date::now();
        open_draft.saves_under_way += 1;
        (open_draft.draft.clone(), open_draft.hand_over(studio).map(|()| open_draft.draft.save()))
    };
    let document = app.document();
    let step_key = app.drafts.with(&scene, |open_draft| open_draft.draft.scene()).filter(|key| ids_in(key).is_some());
    if let Some(place) = app.place.get_untracked().filter(|place| place.key() == scene) {
        let code = place.code_in(&document);
        if app.drafts.with(&scene, |open_draft| place.code_in(&open_draft.handed_over) != code) == Some(true) {
            place.note_latest(&document);
        }
    } else if let Some(key) = step_key {
        // A step's draft is being edited without its lesson, so only the draft can say what was last written.
        progress::update(&key, |progress| progress.latest = None);
    }
    let Some((draft, stored)) = with_draft(app, begin) else { return };
    if has_link(&address::whole()) {
        address::follow(&scene);
    }
    spawn_local(async move {
        let outcome = match stored {
            Ok(promise) => JsFuture::from(promise).await.map_err(|cause| storage_problem(cause.as_string())),
            Err(error) => Err(sentence(&error)),
        };
        if outcome.as_ref().is_ok_and(|is_copy| is_copy.is_truthy()) {
            let news = "Another tab has changed this draft, so this tab carries on in a copy. Both are under Drafts.";
            app.say(NoticeKind::Plain, news.to_owned());
        }
        app.drafts.with(&scene, |open_draft| {
            if js_sys::Object::is(&open_draft.draft, &draft) {
                open_draft.settled = document;
                open_draft.saves_under_way -= 1;
                open_draft.state = outcome.map_or_else(Saving::Failed, |_| {
                    if open_draft.saves_under_way == 0 { Saving::Saved } else { Saving::Behind }
                });
            }
        });
        // A draft that has become a copy has a new id.
        app.drafts.mark_address();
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
    let packed = app.quietly(|session| Ok::<_, Error>((session.document().title.clone(), pack(&session.save()?)?)));
    match packed {
        Ok((title, bytes)) => download_packed(&title, &bytes),
        Err(error) => app.warn(sentence(&error)),
    }
}

pub fn download_packed(title: &str, bytes: &[u8]) {
    let stem = if title.trim().is_empty() { "project" } else { title };
    glue::download(&format!("{stem}.scumble"), Uint8Array::from(bytes).into());
}
