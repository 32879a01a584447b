//! Mounts the interface. It is a part of its own, so that the first frame waits for none of it.

use leptos::prelude::*;
use scumble_studio::Studio;

use super::app::{App, Notice, NoticeKind, OpenDraft, OpenDrafts, notice};
use super::browser::canvas::{Backend, Canvas};
use super::browser::{address, glue};
use super::course::Place;
use super::drafts::{autosave, opening};
use super::parts::parts;
use super::{code_watch, frame_loop, shell};

/// What start-up has made, for the interface to take over.
pub struct Started {
    pub studio: Studio,
    pub canvas: Canvas,
    /// Whether the canvas already shows a frame.
    pub has_drawn: bool,
    pub scene: String,
    pub open_draft: OpenDraft,
    pub place: Option<Place>,
    pub is_embedded: bool,
    /// What opening the project had to say.
    pub notice: Option<Notice>,
    /// What went wrong in start-up itself, which is said first.
    pub warning: Option<Notice>,
}

parts! { interface::mounter: fn(Started) = |started| mount_to_body(move || mount(started)); }

fn mount(started: Started) -> AnyView {
    let Started { studio, canvas, has_drawn, scene, open_draft, place, is_embedded, notice, warning } = started;
    let app = App::new(studio, OpenDrafts::new(&scene, open_draft, !is_embedded), &canvas);
    if let Some(Notice { kind, text, .. }) = warning {
        let others = notice.filter(Notice::is_warning).map(|notice| notice.text);
        app.say(kind, others.map_or(text.clone(), |others| format!("{text} {others}")));
    } else {
        let shown = notice.or_else(|| about_plain_http(canvas.backend));
        app.notice.set(shown.filter(|notice| notice.is_warning() || !is_embedded));
    }
    notice::follow_causes(app);
    app.select_own_work();
    if place.is_some() && !is_embedded {
        address::follow(&scene);
    }
    opening::take_place(app, place);
    frame_loop::start(app, canvas, has_drawn);
    if is_embedded {
        return view! { <shell::embed::Embed app /> }.into_any();
    }
    code_watch::check_typing(app);
    code_watch::watch_loops(app);
    autosave::watch(app);
    opening::watch_address(app);
    view! { <shell::Page app /> }.into_any()
}

/// Said once in each tab.
fn about_plain_http(backend: Backend) -> Option<Notice> {
    let is_news = !window().is_secure_context() && glue::read_note("sessionStorage", "plain").is_none();
    is_news.then(|| {
        glue::write_note("sessionStorage", "plain", "said");
        Notice::new(NoticeKind::Passing, backend.explained())
    })
}
