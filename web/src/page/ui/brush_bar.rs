//! What goes with the Paint and Stir tools. It shows only while one of them is chosen.

use leptos::prelude::*;
use scumble_studio::scene::Brush;
use scumble_studio::{Error, Studio, Tool};

use super::widgets::{IconButton, Range, icon};
use crate::page::app::App;

#[component]
pub fn BrushBar(app: App, tool: RwSignal<Tool>) -> impl IntoView {
    let run = move |action: fn(&mut Studio) -> Result<(), Error>| move |_| _ = app.act(action);
    let erases = Memo::new(move |_| app.read(|studio| studio.brush.erases));
    let painting = move || {
        view! {
            <Settings app />
            <button
                aria-pressed=move || erases.get().to_string()
                title="Take paint away"
                on:click=move |_| app.change(|studio| studio.brush.erases ^= true)
            >
                "Erase"
            </button>
            <button title="Remove all the paint" on:click=run(Studio::clear_strokes)>"Clear"</button>
            <button class="strong" title="Send a wave of paint over everything" on:click=run(Studio::paint_all)>
                "Restore all"
            </button>
        }
    };
    let hint = move || match app.read(|studio| studio.document().stage().has(scumble_studio::scene::Kind::Water)) {
        true => "Drag in the water, or drag a float",
        false => "Drag over the scene",
    };
    let invitation = move || {
        let names = app.read(|studio| if studio.has_one_shots() { studio.trigger_examples() } else { Vec::new() });
        (!names.is_empty()).then(|| format!(". Click the {}", names.join(" or the ")))
    };
    view! {
        <div class="bar brush-bar" role="group" aria-label="Brush">
            <Show when=move || tool.get() == Tool::Paint fallback=move || view! { <p>{hint} {invitation}</p> }>
                {painting}
            </Show>
            <IconButton path=icon::RESET label="Reset the fields" on_press=run(Studio::reset_fields) />
        </div>
    }
}

#[component]
fn Settings(app: App) -> impl IntoView {
    let brush = Memo::new(move |_| app.read(|studio| studio.brush));
    let widest = Memo::new(move |_| app.read(|studio| (0.25 * studio.document().stage().area.size).ceil()));
    let slider = move |name: &'static str, least: f32, most: Signal<f32>, part: fn(&mut Brush) -> &mut f32| {
        let value = Signal::derive(move || *part(&mut brush.get()));
        let set = move |event| {
            app.change(|studio| *part(&mut studio.brush) = event_target_value(&event).parse().unwrap_or(least));
        };
        view! {
            <label>
                {name}
                <Range track=Signal::derive(move || [least, most.get(), 0.05]) at=value on_slide=set />
                <output>{move || format!("{:.2}", value.get())}</output>
            </label>
        }
    };
    let channels = Memo::new(move |_| app.read(Studio::paint_channels));
    let channel = move |(index, name): (usize, String)| {
        let set = move |event| {
            app.change(|studio| studio.brush.channels[index] = f32::from(event_target_checked(&event)));
        };
        let is_on = move || brush.get().channels[index] > 0.0;
        view! { <label>{name} <input type="checkbox" role="switch" prop:checked=is_on on:change=set /></label> }
    };
    view! {
        <details>
            <summary>"Brush"</summary>
            <div class="brush-settings">
                {slider("Radius", 0.1, widest.into(), |brush| &mut brush.radius)}
                {slider("Hardness", 0.0, 1.0.into(), |brush| &mut brush.hardness)}
                {slider("Strength", 0.1, 6.0.into(), |brush| &mut brush.strength)}
                {move || channels.get().into_iter().enumerate().map(channel).collect_view()}
            </div>
        </details>
    }
}
