//! The canvas, with the tools and notices that float over it.

use leptos::prelude::*;
use scumble_studio::{Gesture, Status, Studio, Tool, ViewChoice};
use web_sys::HtmlCanvasElement;

use super::brush_bar::BrushBar;
use super::surface::Surface;
use super::widgets::{IconButton, icon};
use crate::page::app::{App, Notice, NoticeKind};

/// A tool's name, and its help.
fn describe(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Lift => ("Lift", "Click a part to lift it, drag to turn it, and click again to put it down"),
        Tool::Orbit | Tool::Pan => ("Orbit", "Drag to orbit, Shift-drag to pan, and scroll to zoom"),
        Tool::Sun => ("Sun", "Drag the sun across the sky: the middle is overhead"),
        Tool::Stir => ("Stir", "Drag in the water, or drag a float. Dragging dry land orbits"),
        Tool::Paint => ("Paint", "Drag over the world to paint it"),
    }
}

#[component]
pub fn Picture(app: App, canvas: HtmlCanvasElement, is_dropping: RwSignal<bool>) -> impl IntoView {
    let offered = Memo::new(move |_| app.read(Studio::tools));
    let tool = RwSignal::new(offered.get_untracked()[0]);
    // A new scene, or a technique that brings a tool of its own, starts with the most inviting one.
    Effect::new(move |before: Option<Vec<Tool>>| {
        let offered = offered.get();
        if before.is_some_and(|before| before[0] != offered[0]) || !offered.contains(&tool.get_untracked()) {
            tool.set(offered[0]);
        }
        offered
    });
    let has_error = move || app.rows.read().iter().any(|row| row.is_enabled && matches!(row.status, Status::Broken(_)));
    view! {
        <div class="picture">
            <Surface app canvas tool />
            <Show when=move || tool.get() == Tool::Sun>
                <Sky app />
            </Show>
            <Tools app tool offered />
            <div class="notices" aria-live="polite">
                <Show when=has_error>
                    <p class="badge">"Showing the last good picture"</p>
                </Show>
                {move || app.notice.get().map(|notice| notice_view(app, notice))}
                <Show when=move || tool.get().strokes()>
                    <BrushBar app tool />
                </Show>
            </div>
            <div class="drop-target" hidden=move || !is_dropping.get()>
                <p>"Drop a .glb model or a .wgsl technique"</p>
            </div>
        </div>
    }
}

#[component]
fn Tools(app: App, tool: RwSignal<Tool>, offered: Memo<Vec<Tool>>) -> impl IntoView {
    let tool_button = move |this: Tool| {
        let (name, help) = describe(this);
        view! {
            <button aria-pressed=move || (tool.get() == this).to_string() title=help on:click=move |_| tool.set(this)>
                {name}
            </button>
        }
    };
    let views = Memo::new(move |_| app.read(Studio::views));
    let shown = Memo::new(move |_| app.read(Studio::shown));
    let view_option = move |ViewChoice { name, label, .. }| {
        let value = name.clone();
        view! { <option value=value prop:selected=move || shown.get() == name>"View: " {label}</option> }
    };
    let choose_view = move |event| _ = app.act(|studio| studio.show(&event_target_value(&event)));
    let is_moved = move || {
        app.read(|studio| {
            let document = studio.document();
            (document.camera, document.sun) != (document.stage().camera, document.stage().sun)
        })
    };
    view! {
        <div class="tools" role="group" aria-label="Tools">
            {move || offered.get().into_iter().map(tool_button).collect_view()}
            <select aria-label="View" on:change=choose_view>
                {move || views.get().into_iter().map(view_option).collect_view()}
            </select>
            <span class="reset-view" hidden=move || !is_moved()>
                <IconButton
                    path=icon::RESET
                    label="Reset the camera and the sun"
                    on:click=move |_| _ = app.act_once(Studio::reset_view)
                />
            </span>
        </div>
    }
}

/// The horizon as a ring, and the sun inside it.
#[component]
fn Sky(app: App) -> impl IntoView {
    let spot = Memo::new(move |_| {
        app.read(|studio| studio.document().sun.spot(&studio.document().camera)) * Gesture::SKY_RADIUS
    });
    view! {
        <svg class="sky" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
            <circle class="horizon" r=Gesture::SKY_RADIUS />
            <line x2=move || spot.get().x y2=move || spot.get().y />
            <circle class="sun" r="0.022" cx=move || spot.get().x cy=move || spot.get().y />
        </svg>
    }
}

fn notice_view(app: App, Notice { text, kind }: Notice) -> impl IntoView {
    view! {
        <div class="notice" class:warning=kind == NoticeKind::Warning>
            <p>{text}</p>
            {(kind == NoticeKind::Undoable).then(|| view! { <button on:click=move |_| app.undo()>"Undo"</button> })}
            <IconButton path=icon::CLOSE label="Dismiss" on:click=move |_| app.notice.set(None) />
        </div>
    }
}
