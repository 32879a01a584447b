//! The canvas, with the tools and notices that float over it.

use glam::{Vec2, vec2};
use leptos::html::Div;
use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Gesture, Pointer, Status, Studio, Tool, View};
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent, WheelEvent};

use super::widgets::{self, IconButton, icon};
use crate::page::app::{App, Notice, NoticeKind};

const TOOLS: [(Tool, &str, &str); 3] = [
    (Tool::Lift, "Lift", "Click a part to lift it, drag to turn it, and click again to put it down"),
    (Tool::Orbit, "Orbit", "Drag to orbit, Shift-drag to pan, and scroll to zoom"),
    (Tool::Sun, "Sun", "Drag the sun across the sky: the middle is overhead"),
];

#[component]
pub fn Picture(app: App, canvas: HtmlCanvasElement, is_dropping: RwSignal<bool>) -> impl IntoView {
    let tool = RwSignal::new(Tool::Lift);
    let has_error = move || app.rows.read().iter().any(|row| row.is_enabled && matches!(row.status, Status::Broken(_)));
    view! {
        <div class="picture">
            <Surface app canvas tool />
            <Show when=move || tool.get() == Tool::Sun>
                <Sky app />
            </Show>
            <Tools app tool />
            <div class="notices" aria-live="polite">
                <Show when=has_error>
                    <p class="badge">"Showing the last good picture"</p>
                </Show>
                {move || app.notice.get().map(|notice| notice_view(app, notice))}
            </div>
            <div class="drop-target" hidden=move || !is_dropping.get()>
                <p>"Drop a .glb model or a .wgsl technique"</p>
            </div>
        </div>
    }
}

/// Holds the canvas, and passes its input on.
#[component]
fn Surface(app: App, canvas: HtmlCanvasElement, tool: RwSignal<Tool>) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    holder.on_load(move |holder| _ = holder.append_child(&canvas));
    let gesture = StoredValue::new(Gesture::default());

    let press = move |event: PointerEvent| {
        widgets::capture(&event);
        let tool = if event.button() != 0 || event.shift_key() { Tool::Pan } else { tool.get_untracked() };
        app.act(|studio| gesture.write_value().press(studio, tool, pointer(&event)));
    };
    let drag = move |event: PointerEvent| {
        if event.buttons() != 0 {
            app.act(|studio| gesture.write_value().drag(studio, pointer(&event)));
        }
    };
    let zoom =
        move |factor: f32| _ = app.act(|studio| studio.apply(Command::Look(studio.document().camera.zoomed(factor))));
    let wheel = move |event: WheelEvent| {
        event.prevent_default();
        let pixels = event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        // A pinch on a trackpad arrives as a slow wheel with Ctrl held.
        zoom((-pixels * if event.ctrl_key() { 0.01 } else { 0.0012 }).clamp(-0.5, 0.5).exp() as f32);
    };
    let key = move |event: KeyboardEvent| {
        let tool = if event.shift_key() { Tool::Pan } else { tool.get_untracked() };
        let nudge = |direction: Vec2| _ = app.act(|studio| Gesture::nudge(studio, tool, 0.04 * direction));
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => nudge(Vec2::NEG_X),
            "ArrowRight" => nudge(Vec2::X),
            "ArrowUp" => nudge(Vec2::NEG_Y),
            "ArrowDown" => nudge(Vec2::Y),
            "+" | "=" => zoom(1.15),
            "-" => zoom(1.0 / 1.15),
            "Enter" => _ = app.act_once(Gesture::lift_next),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div
            node_ref=holder
            class="surface"
            class:orbits=move || tool.get() != Tool::Lift
            role="application"
            tabindex="0"
            aria-label="The picture. Arrow keys drag, plus and minus zoom, and Enter lifts the next part."
            aria-busy=move || app.is_busy.get().to_string()
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=move |event| _ = app.act(|studio| gesture.write_value().release(studio, pointer(&event)))
            on:pointercancel=move |event| app.quietly(|studio| gesture.write_value().cancel(studio, pointer(&event)))
            on:wheel=wheel
            on:keydown=key
            on:contextmenu=|event| event.prevent_default()
        ></div>
    }
}

fn pointer(event: &PointerEvent) -> Pointer {
    let area = widgets::target(event).get_bounding_client_rect();
    Pointer {
        id: event.pointer_id(),
        at: vec2(event.client_x() as f32 - area.left() as f32, event.client_y() as f32 - area.top() as f32),
        picture_size: vec2(area.width() as f32, area.height() as f32).max(Vec2::ONE),
    }
}

#[component]
fn Tools(app: App, tool: RwSignal<Tool>) -> impl IntoView {
    let tool_button = move |(this, name, help): (Tool, &'static str, &'static str)| {
        view! {
            <button aria-pressed=move || (tool.get() == this).to_string() title=help on:click=move |_| tool.set(this)>
                {name}
            </button>
        }
    };
    let view_option =
        |view: View| view! { <option value=view.name()>"View: " {view.name().replace('_', " ")}</option> };
    let choose_view =
        move |event| app.change(|studio| studio.view = View::named(&event_target_value(&event)).unwrap_or_default());
    let is_moved = move || {
        app.read(|studio| {
            let document = studio.document();
            (document.camera, document.sun) != (document.stage().camera, document.stage().sun)
        })
    };
    view! {
        <div class="tools" role="group" aria-label="Tools">
            {TOOLS.map(tool_button)}
            <select aria-label="View" on:change=choose_view>{View::ALL.map(view_option)}</select>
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
