//! Starts the page: reads its address, finds a GPU, opens the scene, draws it, and then fetches the interface.
//!
//! The modules are in layers, and each imports only those before it:
//!
//! 1. `browser`, `widgets`, `wording` and `parts` know nothing of the rest.
//! 2. `tasks` and then `course` read projects and lessons, and show nothing.
//! 3. `app` holds the page's state, and `later` shows a panel from a part.
//! 4. The features: `build`, `explore`, `exporting`, `rooms`, `drafts`, `lessons`, `importing`, `inspector`, `picture`
//!    and `stack`.
//! 5. `shell` lays the features out, while `compiler`, `frame_loop` and `code_watch` keep them running.
//! 6. `first_frame` draws before any of that has arrived, and `interface` then mounts it.

mod app;
mod browser;
mod build;
mod code_watch;
mod compiler;
mod course;
mod drafts;
mod explore;
mod exporting;
mod first_frame;
mod frame_loop;
mod importing;
mod inspector;
mod interface;
mod later;
mod lessons;
mod parts;
mod picture;
mod rooms;
mod shell;
mod stack;
mod tasks;
mod widgets;
mod wording;

use leptos::prelude::*;
use scumble_studio::scene::{Command, has_link};
use scumble_studio::{Error, Session, Studio, catalogue};
use wasm_bindgen_futures::JsFuture;

use app::{Notice, NoticeKind};
use browser::canvas::{Backend, Canvas};
use browser::{address, glue, reduces_motion};
use course::Place;
use drafts::opened::Opened;
use drafts::opening;
use interface::Started;
use tasks::{Task, reading};
use wording::{cannot_open, sentence, words};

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
    tasks::prepare();
    match address::query("check") {
        Some(_) => wasm_bindgen_futures::spawn_local(async {
            match shell::laptop::laptop_check().await {
                Ok(check) => check().await,
                Err(error) => glue::show_failure("The check cannot start", &sentence(&error), ""),
            }
        }),
        None => wasm_bindgen_futures::spawn_local(open()),
    }
}

async fn open() {
    #[cfg(feature = "served")]
    if let Err(cause) = fetch_catalogue().await {
        return glue::show_failure("The scenes did not load", "Check that trunk is running, and reload.", &cause);
    }
    let is_embedded = address::query("embed").is_some();
    if !is_embedded && !has_link(&address::whole()) && address::query("lesson").is_none() {
        first_frame::order_textures(address::query("scene").as_deref().unwrap_or(catalogue::DEFAULT_SCENE));
    }
    (!is_embedded).then(glue::warm_up);
    let mut warnings = Vec::new();
    let asked_for = address::query("backend");
    let backend = asked_for.as_deref().and_then(Backend::named);
    let mut canvas = match Canvas::open(backend).await {
        Ok(canvas) => canvas,
        Err(causes) => {
            let advice = "Scumble draws with WebGPU or WebGL2, and this browser offers neither. Switch on hardware \
                          acceleration in its settings, or open this page in a recent Chrome, Edge, Firefox or Safari.";
            return glue::show_failure("This browser cannot draw the picture", advice, &causes);
        }
    };
    if let Some(name) = asked_for.filter(|_| backend != Some(canvas.backend)) {
        let used = canvas.backend.title();
        warnings.push(format!("The back end “{name}” is not available here, so the page uses {used}."));
    }

    let failures = if is_embedded { None } else { glue::begin_visit().await.ok() };
    let failures = failures.and_then(|count| count.as_f64()).unwrap_or(0.0);
    let opened = first_project(failures, is_embedded, &mut warnings).await;
    let Opened { project, scene, place, open_draft, notice, .. } = match opened.map_err(words) {
        Ok(opened) => opened,
        Err(cause) => return glue::show_failure("The scene has a mistake", "Mend it and save the file.", &cause),
    };
    reading::take_a_turn().await;
    let mut studio = Studio::new(&canvas.gpu, Session::new(project));
    studio.session.clock.is_paused = address::query("safe").is_some() || reduces_motion() || failures >= PAUSE_AFTER;
    let is_only_paused = warnings.is_empty() && (PAUSE_AFTER..SWITCH_OFF_AFTER).contains(&failures);
    warnings.extend(take_care(&mut studio.session, failures));

    let kind = if is_only_paused { NoticeKind::Paused } else { NoticeKind::Warning };
    let warning = (!warnings.is_empty()).then(|| Notice::new(kind, warnings.join(" ")));

    // The splash has the usual layout, and a lesson's step also sets its own view.
    let is_usual = place.is_none() && !is_embedded && address::query("present").is_none();
    let has_drawn = is_usual && first_frame::show(&mut studio, &mut canvas).await;
    let editor = JsFuture::from(glue::load_editor());
    let (Ok(mount), Ok(_)) = (interface::mounter().await, editor.await) else {
        return glue::show_failure("The page did not load", "Check your connection and reload.", "");
    };
    mount(Started { studio, canvas, has_drawn, scene, open_draft, place, is_embedded, notice, warning });
}

/// Under `trunk serve` the built-in techniques and scenes are fetched, so that saving one compiles nothing.
#[cfg(feature = "served")]
async fn fetch_catalogue() -> Result<(), String> {
    let zip = glue::fetch_from_site("catalogue.zip").await.map_err(glue::words_of)?;
    let files = scumble_studio::scene::unzip(&js_sys::Uint8Array::new(&zip).to_vec()).map_err(words)?;
    catalogue::supply(Box::leak(Box::new(files)));
    Ok(())
}

/// A link, or else a step of a lesson, or else a draft, or else a scene as it comes.
async fn first_project(failures: f64, is_embedded: bool, warnings: &mut Vec<String>) -> Result<Opened, Error> {
    let scene = address::query("scene").map(|id| {
        catalogue::scene_id(&id).unwrap_or_else(|error| {
            warnings.push(sentence(&error));
            catalogue::DEFAULT_SCENE
        })
    });
    if failures >= LEAVE_DRAFT_AFTER {
        return Opened::fresh(scene.unwrap_or(catalogue::DEFAULT_SCENE)).await;
    }
    if has_link(&address::whole()) {
        offer_to_cancel();
        match Task::quietly(async |task| Opened::from_link(&address::whole(), task).await).await {
            Ok(opened) => return Ok(opened),
            Err(error) => warnings.push(cannot_open("the shared project", &error)),
        }
    }
    opening::prefer_marked_draft();
    if let Some(lesson) = address::query("lesson") {
        match Place::find(&lesson, address::query("step").as_deref()).await {
            Ok(place) if is_embedded => return Ok(Opened::fresh_step(place)),
            Ok(place) => return Ok(Opened::resumed_step(place).await),
            Err(error) => warnings.push(cannot_open("the lesson", &error)),
        }
    }
    if is_embedded {
        Opened::fresh(scene.unwrap_or(catalogue::DEFAULT_SCENE)).await
    } else {
        Opened::resumed(scene).await
    }
}

/// The page is not there yet to show a task, so the splash gets a way to the page without the link.
fn offer_to_cancel() -> Option<()> {
    let words = document().get_element_by_id("splash-text")?;
    let cancel = document().create_element("a").ok()?;
    words.set_text_content(Some("Opening the shared project… "));
    cancel.set_text_content(Some("Cancel"));
    cancel.set_attribute("href", &address::with(&[])).ok()?;
    words.append_child(&cancel).ok().map(drop)
}

fn take_care(session: &mut Session, failures: f64) -> Option<String> {
    let words = if failures >= LEAVE_DRAFT_AFTER {
        "The page keeps failing to start, so it has opened without your work. That is safe under Drafts."
    } else if failures >= SWITCH_OFF_AFTER {
        let own = session.document().stack.iter().filter(|entry| !catalogue::is_built_in(&entry.source.text));
        let switches = own.map(|entry| Command::Enable { id: entry.id.clone(), is_enabled: false });
        _ = session.apply(Command::Batch(switches.collect()));
        "The page failed to start last time, so your own techniques are switched off. Their code is as you left it."
    } else {
        "The last visit did not end properly, so the picture is paused. Press Space to play."
    };
    (failures >= PAUSE_AFTER).then(|| words.to_owned())
}
