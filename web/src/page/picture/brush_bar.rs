//! What goes with the Paint and Stir tools. It shows only while one of them is chosen.

use leptos::prelude::*;
use scumble_studio::scene::Brush;
use scumble_studio::{Error, Session, ToolKind};

use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::{IconButton, Range, Toggle, icon};

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <BrushBar app /> }.into_any(); }

#[component]
fn BrushBar(app: App) -> impl IntoView {
    let run = move |action: fn(&mut Session) -> Result<(), Error>| move |_| _ = app.act(action);
    let erases = Memo::new(move |_| app.read_settings(|session| session.brush.erases));
    let toggle_erasing = move |_| app.change(|session| session.brush.erases ^= true);
    let painting = move || {
        view! {
            <Settings app />
            <Toggle label="Erase" help="Take paint away" is_pressed=erases on_press=toggle_erasing />
            <button title="Remove all the paint" on:click=run(Session::clear_strokes)>"Clear"</button>
            <button class="strong" title="Send a wave of paint over everything" on:click=run(Session::paint_all)>
                "Restore all"
            </button>
        }
    };
    let hint = move || match app.read_scene(|session| session.scene().has(scumble_studio::scene::Kind::Water)) {
        true => "Drag in the water, or drag a float",
        false => "Drag over the scene",
    };
    let invitation = move || {
        let names =
            app.read_look(|session| if session.has_one_shots() { session.trigger_examples() } else { Vec::new() });
        (!names.is_empty()).then(|| format!(". Click the {}", names.join(" or the ")))
    };
    view! {
        <div class="bar brush-bar" role="group" aria-label="Brush">
            <Show when=move || app.tool.get() == ToolKind::Paint fallback=move || view! { <p>{hint} {invitation}</p> }>
                {painting}
            </Show>
            <IconButton path=icon::RESET label="Reset the fields" on_press=run(Session::reset_fields) />
        </div>
    }
}

#[component]
fn Settings(app: App) -> impl IntoView {
    let brush = Memo::new(move |_| app.read_settings(|session| session.brush));
    let widest = Memo::new(move |_| app.read_scene(|session| (0.25 * session.scene().area.size).ceil()));
    let slider = move |name: &'static str, least: f32, most: Signal<f32>, part: fn(&mut Brush) -> &mut f32| {
        let value = Signal::derive(move || *part(&mut brush.get()));
        let set = move |to: f32| app.change(|session| *part(&mut session.brush) = to);
        view! {
            <label>
                {name}
                <Range track=move || [least, most.get(), 0.05] at=value on_slide=set />
                <output>{move || format!("{:.2}", value.get())}</output>
            </label>
        }
    };
    let channels = Memo::new(move |_| app.read_stack(Session::paint_channels));
    let channel = move |(index, name): (usize, String)| {
        let set = move |is_on: bool| app.change(|session| session.brush.channels[index] = f32::from(is_on));
        let is_on = move || brush.get().channels[index] > 0.0;
        view! { <label>{name} <input type="checkbox" role="switch" prop:checked=is_on on:change=move |event| set(event_target_checked(&event)) /></label> }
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
