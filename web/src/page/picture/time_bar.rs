//! Pause, step, scrub, and the rate of the held clock.

use leptos::prelude::*;
use scumble_studio::scene::{Command, HELD_RATES};

use super::performance;
use crate::page::app::App;
use crate::page::browser::quality;
use crate::page::later::LaterDialog;
use crate::page::widgets::{IconButton, Range, Toggle, icon, percent};

#[component]
pub fn TimeBar(app: App) -> impl IntoView {
    let rate = Memo::new(move |_| app.read_settings(|session| session.document().rate));
    let timeline = Memo::new(move |_| {
        app.clock.track();
        app.read_studio(|studio| studio.timeline())
    });
    let shown_time = move || format!("{:.2} s", timeline.get().seconds());
    let number = |event: web_sys::Event| event_target_value(&event).parse::<u32>().unwrap_or(0);
    app.quality.set(quality::stored());
    let asked = Trigger::new();
    let (slowest, fastest) = HELD_RATES.into_inner();
    let step = move |_| app.change(|session| session.clock.step(rate.get_untracked()));
    let loops = move || app.read_settings(|session| session.loops_one_shots);
    let toggle_looping = move |_| app.change(|session| session.loops_one_shots ^= true);
    view! {
        <div class="time-bar">
            <PlayButton app />
            <button title="Go on one held frame" on:click=step>"Step"</button>
            <Show when=move || app.read(|session| session.one_shot_start().is_some())>
                <Toggle label="Loop" help="Repeat what was last set off" is_pressed=loops on_press=toggle_looping />
            </Show>
            <label class="scrub">
                <span class="unseen">"Time"</span>
                <input
                    type="range"
                    max=move || timeline.get().stops - 1
                    prop:value=move || timeline.get().stop
                    aria-valuetext=shown_time
                    style=("--filled", move || percent(timeline.get().share()))
                    on:input=move |event| app.change_studio(|studio| studio.scrub_to(number(event)))
                />
            </label>
            <span class="readout">{shown_time}</span>
            <label class="rate" title="How many times a second the scene is redrawn">
                "Rate"
                <Range
                    track={[slowest as f32, fastest as f32, 1.0]}
                    at={move || rate.get() as f32}
                    on_slide=move |rate: f32| _ = app.act(|session| session.apply(Command::Rate(rate as u32)))
                    on_release=move |_| app.quietly(|session| session.end_step())
                />
            </label>
            <span class="readout">{move || format!("{} fps", rate.get())}</span>
            <span class="backend" title=move || app.canvas.read().1.explained()>{move || app.canvas.read().1.title()}</span>
            <IconButton path=icon::GAUGE label="Performance" on_press=move |_| asked.notify() />
            <LaterDialog app asked dialog=performance::dialog />
        </div>
    }
}

#[component]
pub fn PlayButton(app: App) -> impl IntoView {
    let is_paused = Memo::new(move |_| app.clock.get().is_paused);
    let path = move || if is_paused.get() { icon::PLAY } else { icon::PAUSE };
    let label = move || if is_paused.get() { "Play" } else { "Pause" }.to_owned();
    view! { <IconButton path label on_press=move |_| app.change(|session| session.clock.is_paused ^= true) /> }
}
