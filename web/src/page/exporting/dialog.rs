//! The dialog that saves a picture, a loop or code.

use glam::{UVec2, uvec2};
use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::{Film, MAX_PICTURE_SIDE, Session, Target};

use crate::page::app::App;
use crate::page::exporting;
use crate::page::parts::parts;
use crate::page::widgets::{self, Modal, when_asked};

const PICTURE_SIZES: [(&str, UVec2); 4] =
    [("Square", uvec2(2048, 2048)), ("HD", uvec2(1920, 1080)), ("4K", uvec2(3840, 2160)), ("8K", uvec2(7680, 4320))];
const LOOP_SIZES: [(&str, UVec2); 3] =
    [("Small", uvec2(640, 480)), ("Square", uvec2(1080, 1080)), ("HD", uvec2(1920, 1080))];
const LONGEST_LOOP_SIDE: u32 = 3840;
const MOST_SECONDS: f64 = 60.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Picture,
    Loop,
    Code,
}

parts! { panels::export_dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <Export app asked /> }.into_any(); }

#[component]
fn Export(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let kind = RwSignal::new(Kind::Picture);
    let opened = RwSignal::new(());
    when_asked(asked, move || {
        opened.notify();
        widgets::open(dialog);
    });
    let tab = move |this: Kind, label: &'static str| {
        view! { <widgets::Toggle label is_pressed=move || kind.get() == this on_press=move |_| kind.set(this) /> }
    };
    let body = move || {
        opened.track();
        match kind.get() {
            Kind::Picture => view! { <Picture app dialog /> }.into_any(),
            Kind::Loop => view! { <Loop app dialog /> }.into_any(),
            Kind::Code => view! { <Code app dialog /> }.into_any(),
        }
    };
    view! {
        <Modal dialog title="Export" class="small export">
            <div class="options" role="group" aria-label="What to export">
                {tab(Kind::Picture, "Picture")} {tab(Kind::Loop, "Loop")} {tab(Kind::Code, "Code and meshes")}
            </div>
            {body}
        </Modal>
    }
}

/// A box that the browser holds to a range when its form is sent.
fn number_box(
    label: &'static str,
    value: Signal<f64>,
    [min, max, step]: [f64; 3],
    set: impl Fn(f64) + 'static,
) -> impl IntoView {
    let read = move |event| event_target_value(&event).parse().into_iter().for_each(&set);
    view! { <input type="number" required aria-label=label min=min max=max step=step prop:value=move || value.get() on:change=read /> }
}

/// `longest` is the most that a side may be.
fn size_row(app: App, size: RwSignal<UVec2>, presets: &[(&'static str, UVec2)], longest: u32) -> impl IntoView + use<> {
    let choice = move |&(label, this): &(&'static str, UVec2)| {
        view! { <button type="button" aria-pressed=move || (size.get() == this).to_string() on:click=move |_| size.set(this)>{label}</button> }
    };
    let side = move |label, axis: usize| {
        let value = Signal::derive(move || size.get()[axis].into());
        number_box(label, value, [1.0, longest.into(), 1.0], move |side| size.update(|size| size[axis] = side as u32))
    };
    view! {
        <div class="setting">
            <span>"Size"</span>
            <div>{side("Width", 0)} "×" {side("Height", 1)}</div>
            <div class="options">{[("As shown", app.picture_size())].iter().chain(presets).map(choice).collect_view()}</div>
        </div>
    }
}

#[component]
fn Picture(app: App, dialog: NodeRef<Dialog>) -> impl IntoView {
    let size = RwSignal::new(app.picture_size());
    view! {
        <form method="dialog" on:submit=move |_| { widgets::close(dialog); exporting::save_picture(app, size.get_untracked()) }>
            {size_row(app, size, &PICTURE_SIZES, MAX_PICTURE_SIDE)}
            <div class="actions">
                <p>"The finished picture, at this moment."</p>
                <button class="primary">"Save PNG"</button>
            </div>
        </form>
    }
}

#[component]
fn Loop(app: App, dialog: NodeRef<Dialog>) -> impl IntoView {
    let repeats = app.with_studio(|studio| !studio.is_continuous());
    let shown = app.picture_size();
    let size = RwSignal::new((shown * 800 / shown.max_element().max(800)).max(UVec2::ONE));
    let seconds = RwSignal::new(if repeats { 1.0 } else { 4.0 });
    let fps = RwSignal::new(app.with_studio(|studio| studio.natural_fps()));
    let blends = RwSignal::new(false);
    let is_gif = StoredValue::new(true);
    let count = move || ((seconds.get() * fps.get()).round() as u32).max(1);
    let save = move |_| {
        let count = untrack(count);
        let fps = fps.get_untracked();
        let blended = if blends.get_untracked() { (count / 4).min(fps as u32) } else { 0 };
        // A held frame's start, so that every frame of the loop is whole.
        let start = app.quietly(|session: &mut Session| match repeats {
            true => session.clock.frames(session.document().rate) / f64::from(session.document().rate),
            false => session.clock.seconds,
        });
        widgets::close(dialog);
        let save = if is_gif.get_value() { exporting::save_gif } else { exporting::save_video };
        save(app, Film { frames: 0..count, fps, start, blended }, size.get_untracked());
    };
    let about = move || format!("{} frames.{}", count(), if repeats { " This look repeats every second." } else { "" });
    view! {
        <form method="dialog" on:submit=save>
            {size_row(app, size, &LOOP_SIZES, LONGEST_LOOP_SIDE)}
            <div class="setting">
                <span>"Length"</span>
                <div>
                    {number_box("Seconds", seconds.into(), [0.1, MOST_SECONDS, 0.1], move |value| seconds.set(value))}
                    "s, at"
                    {number_box("Frames a second", fps.into(), [1.0, 60.0, 1.0], move |value| fps.set(value))}
                    "frames a second"
                </div>
            </div>
            <label class="setting" hidden=repeats>
                <span>"Blend"</span>
                <div>
                    <input type="checkbox" role="switch" on:change=move |event| blends.set(event_target_checked(&event)) />
                    "Fade the end into the start, to hide the jump"
                </div>
            </label>
            <div class="actions">
                <p>{about}</p>
                // Enter presses a form's first button.
                <button
                    class="primary"
                    disabled=move || { fps.get() > Film::MAX_GIF_FPS }
                    title=format!("A GIF plays at most {} frames a second", Film::MAX_GIF_FPS)
                    on:click=move |_| is_gif.set_value(true)
                >
                    "Save GIF"
                </button>
                <button on:click=move |_| is_gif.set_value(false)>"Save video"</button>
            </div>
        </form>
    }
}

#[component]
fn Code(app: App, dialog: NodeRef<Dialog>) -> impl IntoView {
    let choice = move |target: Target| {
        let save = move |_| {
            widgets::close(dialog);
            exporting::save_code(app, target);
        };
        view! { <button on:click=save><strong>{target.title()}</strong> <span>{target.purpose()}</span></button> }
    };
    view! { <div class="destinations">{Target::ALL.map(choice)}</div> }
}
