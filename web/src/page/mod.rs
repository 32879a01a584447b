//! Starts the page: reads its address, finds a GPU, opens the scene and mounts the interface.

mod address;
mod app;
mod autosave;
mod canvas;
mod checker;
mod course;
mod curtain;
mod desks;
mod errand;
mod exporting;
mod files;
mod frame_loop;
mod glue;
mod laptop;
mod loop_watch;
mod loose_files;
mod models;
mod notice;
mod opened;
mod opening;
mod parts;
mod ui;
mod viewpoint;
mod worker;

use leptos::prelude::*;
use scumble_studio::scene::{Command, has_link};
use scumble_studio::{Error, Studio, catalogue};

use app::{App, Notice, NoticeKind};
use canvas::{Backend, Canvas};
use desks::Desks;
use errand::Errand;
use opened::Opened;

/// How many visits in a row must go wrong before the page starts paused, then with people's own code off, and
/// then without their draft. Whatever stopped it, the next reload gets further.
const PAUSE_AFTER: f64 = 1.0;
const SWITCH_OFF_AFTER: f64 = 2.0;
const LEAVE_DRAFT_AFTER: f64 = 3.0;

pub fn start() {
    // A worker loads this same program, for its exports alone.
    if web_sys::window().is_none() {
        return;
    }
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        glue::show_crash("Scumble has stopped", &panic.to_string());
    }));
    errand::prepare();
    match address::query("check") {
        Some(_) => wasm_bindgen_futures::spawn_local(async {
            match parts::laptop_check().await {
                Ok(check) => check().await,
                Err(error) => glue::show_failure("The check cannot start", &app::sentence(&error), ""),
            }
        }),
        None => wasm_bindgen_futures::spawn_local(open()),
    }
}

async fn open() {
    let mut warnings = Vec::new();
    let asked_for = address::query("backend");
    let backend = asked_for.as_deref().and_then(Backend::named);
    let canvas = match Canvas::open(backend).await {
        Ok(canvas) => canvas,
        Err(causes) => {
            let advice = "Scumble draws with WebGPU or WebGL2, and this browser offers neither. Switch on hardware \
                          acceleration in its settings, or open this page in a recent Chrome, Edge, Firefox or Safari.";
            return glue::show_failure("This browser cannot draw the picture", advice, &causes);
        }
    };
    if let Some(name) = asked_for.filter(|_| backend != Some(canvas.backend)) {
        warnings
            .push(format!("The back end “{name}” is not available here, so the page uses {}.", canvas.backend.title()));
    }

    let is_embedded = address::query("embed").is_some();
    let failures = if is_embedded { None } else { glue::begin_visit().await.ok() };
    let failures = failures.and_then(|count| count.as_f64()).unwrap_or(0.0);
    let Opened { project, scene, place, desk, notice, .. } =
        match first_project(failures, is_embedded, &mut warnings).await {
            Ok(opened) => opened,
            Err(error) => {
                return glue::show_failure("The scene has a mistake", "Mend it and save the file.", &error.to_string());
            }
        };
    let mut studio = Studio::with_project(&canvas.gpu, project);
    studio.clock.is_paused = address::query("safe").is_some() || reduces_motion() || failures >= PAUSE_AFTER;
    let is_only_paused = warnings.is_empty() && (PAUSE_AFTER..SWITCH_OFF_AFTER).contains(&failures);
    warnings.extend(take_care(&mut studio, failures));

    mount_to_body(move || {
        let app = App::new(studio, Desks::new(&scene, desk, !is_embedded), &canvas);
        if warnings.is_empty() {
            let shown = notice.or_else(|| about_plain_http(canvas.backend));
            app.notice.set(shown.filter(|notice| notice.is_warning() || !is_embedded));
        } else {
            warnings.extend(notice.filter(Notice::is_warning).map(|notice| notice.text));
            app.say(if is_only_paused { NoticeKind::Paused } else { NoticeKind::Warning }, warnings.join(" "));
        }
        notice::follow_causes(app);
        app.select_own_work();
        if place.is_some() && !is_embedded {
            address::follow(&scene);
        }
        course::arrive(app, place);
        frame_loop::start(app, canvas);
        if is_embedded {
            return view! { <ui::Embed app whole_page=address::with(&[("embed", None)]) + &address::fragment() /> }
                .into_any();
        }
        checker::watch(app);
        loop_watch::watch(app);
        autosave::watch(app);
        opening::watch_address(app);
        view! { <ui::Page app /> }.into_any()
    });
}

/// Said once in each tab.
fn about_plain_http(backend: Backend) -> Option<Notice> {
    let is_news = !window().is_secure_context() && glue::read_note("sessionStorage", "plain").is_none();
    is_news.then(|| {
        glue::write_note("sessionStorage", "plain", "said");
        Notice::new(NoticeKind::Passing, backend.explained())
    })
}

/// A link, or else a step of a lesson, or else a draft, or else a scene as it comes.
async fn first_project(failures: f64, is_embedded: bool, warnings: &mut Vec<String>) -> Result<Opened, Error> {
    let scene = address::query("scene").map(|id| {
        catalogue::scene_id(&id).unwrap_or_else(|error| {
            warnings.push(app::sentence(&error));
            catalogue::DEFAULT_SCENE
        })
    });
    if failures >= LEAVE_DRAFT_AFTER {
        return Opened::fresh(scene.unwrap_or(catalogue::DEFAULT_SCENE));
    }
    if has_link(&address::whole()) {
        offer_to_cancel();
        match Errand::quietly(async |errand| Opened::from_link(&address::whole(), errand).await).await {
            Ok(opened) => return Ok(opened),
            Err(error) => warnings.push(opening::cannot_open("the shared project", &error)),
        }
    }
    opening::prefer_marked_draft();
    if let Some(lesson) = address::query("lesson") {
        match course::Place::find(&lesson, address::query("step").as_deref()).await {
            Ok(place) if is_embedded => return Ok(Opened::fresh_step(place)),
            Ok(place) => return Ok(Opened::resumed_step(place).await),
            Err(error) => warnings.push(opening::cannot_open("the lesson", &error)),
        }
    }
    if is_embedded { Opened::fresh(scene.unwrap_or(catalogue::DEFAULT_SCENE)) } else { Opened::resumed(scene).await }
}

/// The page is not there yet to show an errand, so the splash gets a way to the page without the link.
fn offer_to_cancel() -> Option<()> {
    let (words, cancel) = (document().get_element_by_id("splash-text")?, document().create_element("a").ok()?);
    words.set_text_content(Some("Opening the shared project… "));
    cancel.set_text_content(Some("Cancel"));
    cancel.set_attribute("href", &address::with(&[])).ok()?;
    words.append_child(&cancel).ok().map(drop)
}

fn take_care(studio: &mut Studio, failures: f64) -> Option<String> {
    let words = if failures >= LEAVE_DRAFT_AFTER {
        "The page keeps failing to start, so it has opened without your work. That is safe under Drafts."
    } else if failures >= SWITCH_OFF_AFTER {
        let own = studio.document().stack.iter().filter(|entry| !catalogue::is_built_in(&entry.source.text));
        _ = studio.apply(Command::Batch(
            own.map(|entry| Command::Enable { id: entry.id.clone(), is_enabled: false }).collect(),
        ));
        "The page failed to start last time, so your own techniques are switched off. Their code is as you left it."
    } else {
        "The last visit did not end properly, so the picture is paused. Press Space to play."
    };
    (failures >= PAUSE_AFTER).then(|| words.to_owned())
}

fn reduces_motion() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}
