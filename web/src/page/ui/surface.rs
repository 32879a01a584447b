//! Holds the canvas, and passes its input on.

use glam::{Vec2, vec2};
use leptos::html::Div;
use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Gesture, Pointer, Studio, Tool};
use web_sys::{KeyboardEvent, PointerEvent, WheelEvent};

use super::widgets;
use crate::page::app::{App, Input};

#[component]
pub fn Surface(app: App, tool: RwSignal<Tool>) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    Effect::new(move || _ = holder.get().inspect(|holder| holder.replace_children_with_node_1(&app.canvas.read().0)));
    let gesture = StoredValue::new(Gesture::default());

    let press = move |event: PointerEvent| {
        widgets::capture(&event);
        let tool = if event.button() != 0 || event.shift_key() { Tool::Pan } else { tool.get_untracked() };
        (tool == Tool::Build && !event.alt_key()).then(|| app.offer(Input::Press(pointer(&event))));
        app.act(|studio| gesture.write_value().press(studio, tool, pointer(&event)));
    };
    // Where the pointer is, while a tool that strokes is chosen.
    let aim = RwSignal::new(None::<Pointer>);
    let point = move |pointer: Option<Pointer>| {
        let reads = tool.get_untracked() == Tool::Inspect || app.quietly(|studio| studio.probe_state().is_some());
        app.pointed_at.set(pointer.filter(|_| reads).map(|pointer| pointer.uv().clamp(Vec2::ZERO, Vec2::ONE)));
        let pointer = pointer.filter(|_| tool.get_untracked().strokes());
        app.quietly(|studio| studio.hover = pointer.and_then(|at| studio.surface_at(at.uv(), at.aspect())));
        aim.set(pointer);
    };
    let drag = move |event: PointerEvent| {
        let input = if event.buttons() == 0 { Input::Hover } else { Input::Drag };
        if !app.offer(input(pointer(&event))) && event.buttons() != 0 {
            app.act(|studio| gesture.write_value().drag(studio, pointer(&event)));
        }
        point(Some(pointer(&event)));
    };
    let pick_material = move |uv: Vec2, aspect: f32| {
        app.material.set(app.quietly(|studio| Some((studio.material_at(uv, aspect)?.to_owned(), true))));
    };
    let release = move |event: PointerEvent| {
        let pointer = pointer(&event);
        app.offer(Input::Release);
        gesture.read_value().is_click_with(Tool::Explore).then(|| app.offer(Input::Click(pointer)));
        if gesture.read_value().is_click_with(Tool::Inspect) {
            pick_material(pointer.uv(), pointer.aspect());
        }
        app.act(|studio| gesture.write_value().release(studio, pointer));
    };
    let outline = move || {
        let points = match (tool.get(), aim.get()) {
            (Tool::Paint, Some(pointer)) => app.read(|studio| studio.brush_outline(pointer.aspect())),
            (Tool::Move, _) => {
                let aspect = app.canvas.with(|(canvas, _)| canvas.width() as f32 / canvas.height() as f32);
                app.read(|studio| studio.prop_outline(aspect))
            }
            _ => return None,
        };
        Some(points.iter().map(|uv| format!("{:.4},{:.4} ", uv.x, uv.y)).collect::<String>())
    };
    let is_over_trigger = move || {
        let pointer = aim.get().filter(|_| tool.get() == Tool::Stir);
        pointer.is_some_and(|at| app.quietly(|studio| studio.trigger_at(at.uv(), at.aspect()).is_some()))
    };
    let zoom =
        move |factor: f32| _ = app.act(|studio| studio.apply(Command::Look(studio.document().camera.zoomed(factor))));
    let wheel = move |event: WheelEvent| {
        // Inside someone else's page, the wheel scrolls that.
        if !app.desks.keeps_work && !event.ctrl_key() {
            return;
        }
        event.prevent_default();
        if app.offer(Input::Wheel(event.clone())) {
            return;
        }
        let pixels = widgets::pixels_of(&event, event.delta_y());
        // A pinch on a trackpad arrives as a slow wheel with Ctrl held.
        zoom((-pixels * if event.ctrl_key() { 0.01 } else { 0.0012 }).clamp(-0.5, 0.5).exp() as f32);
    };
    let key = move |event: KeyboardEvent| {
        let tool = if event.shift_key() { Tool::Pan } else { tool.get_untracked() };
        let nudge = |direction: Vec2| _ = app.act(|studio| Gesture::nudge(studio, tool, 0.04 * direction));
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            _ if app.offer(Input::Key(event.clone())) => {}
            _ if let Some(way) = widgets::arrow(&event) => nudge(way),
            "+" | "=" => zoom(1.15),
            "-" => zoom(1.0 / 1.15),
            "Enter" if tool == Tool::Inspect => {
                app.pointed_at.set(Some(Vec2::splat(0.5)));
                pick_material(Vec2::splat(0.5), 1.0);
            }
            "Enter" if tool == Tool::Move => app.change(Studio::choose_next_prop),
            "Enter" if tool == Tool::Poke => _ = app.act(Studio::poke_next),
            "Enter" if tool.strokes() => _ = app.act(|studio| Gesture::dab(studio, tool)),
            "Enter" => _ = app.act_once(Gesture::lift_next),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div
            node_ref=holder
            class="surface"
            class:orbits=move || matches!(tool.get(), Tool::Orbit | Tool::Sun)
            class:strokes=move || tool.get().strokes() && !is_over_trigger() || matches!(tool.get(), Tool::Inspect | Tool::Build | Tool::Explore)
            role="application"
            tabindex="0"
            aria-label="The picture. Arrow keys drag, plus and minus zoom, and Enter lifts, pokes or chooses the next part, or paints, builds on, stirs or inspects the middle."
            aria-busy=move || app.is_busy.get().to_string()
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=release
            on:pointercancel=move |event| app.quietly(|studio| gesture.write_value().cancel(studio, pointer(&event)))
            on:pointerleave=move |_| {
                app.offer(Input::Leave);
                point(None);
            }
            on:wheel=wheel
            on:keydown=key
            on:contextmenu=|event| event.prevent_default()
        ></div>
        <svg class="brush-outline" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <polygon points=outline />
        </svg>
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
