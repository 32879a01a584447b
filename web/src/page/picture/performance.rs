//! The dialog that sets the picture's quality and measures what it costs.

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use scumble_studio::{Error, Profile, Profiler};

use crate::page::app::App;
use crate::page::browser::canvas::while_polling;
use crate::page::browser::glue::{self, now};
use crate::page::browser::quality::{self, QUALITIES};
use crate::page::parts::parts;
use crate::page::widgets::{self, Modal, Toggle, percent, when_asked};
use crate::page::wording::sentence;

#[derive(Clone, Copy, Default)]
struct Measuring {
    profile: RwSignal<Option<Profile>>,
    /// From 0 to 1, while a measurement runs.
    progress: RwSignal<Option<f64>>,
    is_wanted: RwSignal<bool>,
}

parts! { panels::dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <Performance app asked /> }.into_any(); }

#[component]
fn Performance(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let state @ Measuring { profile, progress, is_wanted } = Measuring::default();
    let choice = move |(name, scale): (&'static str, Option<f32>)| {
        let choose = move |_| {
            app.quality.set(scale);
            app.change(|_| ());
            quality::store(name);
        };
        view! { <Toggle label=name is_pressed=move || app.quality.get() == scale on_press=choose /> }
    };
    let about = move || match app.quality.get() {
        None => "On a slow computer the picture softens while it moves, and sharpens at rest.",
        Some(1.0) => "The picture is always sharp, however long that takes.",
        Some(_) => "Fewer pixels and thinner grass. Exports and lesson checks keep full quality.",
    };
    let status = move || match progress.get() {
        Some(share) => format!("Measuring… {:.0}%", 100.0 * share),
        None => app.canvas.read().1.explained().to_owned(),
    };
    let is_running = move || progress.get().is_some();
    let toggle = move |_| if untrack(is_running) { is_wanted.set(false) } else { spawn_local(measure(app, state)) };
    // What was measured may no longer be what is on show.
    when_asked(asked, move || {
        profile.set(None);
        widgets::open(dialog);
    });
    view! {
        <Modal dialog title="Performance" class="small performance" on_close=move |_: web_sys::Event| is_wanted.set(false)>
            <div class="options" role="group" aria-label="Quality"><span>"Quality"</span> {QUALITIES.map(choice)}</div>
            <p>{about}</p>
            {move || profile.get().map(report)}
            <div class="actions">
                <p aria-live="polite">{status}</p>
                <button class="primary" on:click=toggle>{move || if is_running() { "Stop" } else { "Measure" }}</button>
            </div>
        </Modal>
    }
}

/// The picture is paused meanwhile, because it would compete for the GPU.
async fn measure(app: App, Measuring { profile, progress, is_wanted }: Measuring) {
    app.flush_editor();
    is_wanted.set(true);
    progress.set(Some(0.0));
    let was_paused = app.quietly(|session| std::mem::replace(&mut session.clock.is_paused, true));
    let studio = app.with_studio(|studio| studio.detached());
    let size = app.picture_size();
    // The pause lets the button be painted first.
    glue::pause(40).await;
    let outcome = while_polling(studio.gpu().clone(), async {
        let mut profiler = Profiler::start(studio, size, now).await?;
        loop {
            profile.set(Some(profiler.profile.clone()));
            progress.set(Some(profiler.progress()));
            if !is_wanted.get_untracked() || !profiler.step().await? {
                return Ok::<_, Error>(());
            }
        }
    });
    if let Err(error) = outcome.await {
        app.warn(sentence(&format!("cannot measure the picture: {error}")));
    }
    progress.set(None);
    app.quietly(|session| session.clock.is_paused &= was_paused);
}

fn report(Profile { tally, texture_bytes, frame_time, mut costs }: Profile) -> impl IntoView {
    let triangles = match tally.triangles {
        count @ ..10_000 => count.to_string(),
        count @ ..1_000_000 => format!("{}k", count / 1000),
        count => format!("{:.1}M", count as f64 / 1e6),
    };
    let figures = [
        ("Frame time", milliseconds(frame_time)),
        ("Triangles", triangles),
        ("Draws", tally.draws.to_string()),
        ("Textures", format!("{:.0} MB", texture_bytes as f64 / 1e6)),
    ];
    costs.sort_by(|a, b| b.1.total_cmp(&a.1));
    let no_timestamps = "This browser does not time passes on the GPU.";
    view! {
        <dl>{figures.map(|(name, figure)| view! { <div><dt>{name}</dt><dd>{figure}</dd></div> })}</dl>
        <div class="timings" tabindex="0" role="group" aria-label="Timings">
            {timings("GPU time of each pass", tally.passes, frame_time, no_timestamps)}
            {timings("Frame time saved by switching off", costs, frame_time, "")}
        </div>
    }
}

/// Each row has a bar for its share of the `whole`.
fn timings(title: &'static str, rows: Vec<(String, f64)>, whole: f64, if_none: &'static str) -> impl IntoView {
    let absence = rows.is_empty().then_some(if_none);
    let row = |(name, seconds): (String, f64)| {
        view! { <li style=("--filled", percent((seconds / whole).clamp(0.0, 1.0)))><span>{name}</span> {milliseconds(seconds)}</li> }
    };
    view! { <section><h3>{title}</h3> <ul>{rows.into_iter().map(row).collect_view()}</ul> <p>{absence}</p></section> }
}

/// Noise can make a saving less than nothing.
fn milliseconds(seconds: f64) -> String {
    format!("{:.*} ms", usize::from(seconds < 0.01), 1000.0 * seconds.max(0.0))
}
