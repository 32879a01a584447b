//! Holds the canvas, and passes its input on.

use glam::Vec2;
use leptos::html::Div;
use leptos::prelude::*;
use scumble_studio::{InspectTool, Key, Modifiers, Pointer, ToolKind};
use web_sys::{KeyboardEvent, PointerEvent, WheelEvent};

use crate::page::app::App;
use crate::page::widgets;

#[component]
pub fn Surface(app: App) -> impl IntoView {
    let tool = app.tool;
    let holder = NodeRef::<Div>::new();
    Effect::new(move || _ = holder.get().inspect(|holder| holder.replace_children_with_node_1(&app.canvas.read().0)));

    let press = move |event: PointerEvent| {
        widgets::capture(&event);
        let instead = match tool.get_untracked() {
            _ if event.button() != 0 || event.shift_key() => Some(ToolKind::Pan),
            ToolKind::Build if event.alt_key() => Some(ToolKind::Orbit),
            _ => None,
        };
        app.use_tool(|toolbox, session| toolbox.press(session, pointer(&event), instead));
    };
    // Where the pointer is, while it is over the picture.
    let aim = RwSignal::new(None::<Pointer>);
    let point = move |pointer: Option<Pointer>| {
        let reads = tool.get_untracked() == ToolKind::Inspect || app.quietly(|session| session.probe_state().is_some());
        app.pointed_at.set(pointer.filter(|_| reads).map(|pointer| pointer.uv().clamp(Vec2::ZERO, Vec2::ONE)));
        app.steer(|toolbox, session| match pointer {
            Some(pointer) => toolbox.point(session, pointer),
            None => {
                toolbox.leave(session);
                Ok(())
            }
        });
        aim.set(pointer);
    };
    let take_pick = move || {
        let picked = app.with_tools(|toolbox, _| toolbox.get::<InspectTool>()?.picked.take());
        if let Some((uv, material)) = picked {
            app.pointed_at.set(Some(uv));
            app.material.set(material.map(|name| (name, true)));
        }
    };
    let release = move |event: PointerEvent| {
        app.use_tool(|toolbox, session| toolbox.release(session, pointer(&event)));
        take_pick();
    };
    let cancel = move |event: PointerEvent| {
        app.steer(|toolbox, session| {
            toolbox.cancel(session, pointer(&event));
            Ok(())
        })
    };
    let outline = move || {
        let aspect = app.canvas.with(|(canvas, _)| canvas.width() as f32 / canvas.height() as f32);
        app.read_view(|_| tool.track());
        let points = app.with_tools(|toolbox, session| toolbox.guide(session, aspect));
        (!points.is_empty()).then(|| points.iter().map(|uv| format!("{:.4},{:.4} ", uv.x, uv.y)).collect::<String>())
    };
    let is_over_trigger = move || {
        let pointer = aim.get().filter(|_| tool.get() == ToolKind::Stir);
        pointer.is_some_and(|at| app.quietly(|session| session.trigger_at(at.uv(), at.aspect()).is_some()))
    };
    let wheel = move |event: WheelEvent| {
        // Inside someone else's page, the wheel scrolls that.
        if !app.drafts.keeps_work && !event.ctrl_key() {
            return;
        }
        event.prevent_default();
        // With Shift held, most systems scroll sideways.
        let notches = (-widgets::pixels_of(&event, event.delta_y() + event.delta_x()) / 100.0).clamp(-1.0, 1.0) as f32;
        // A pinch on a trackpad arrives as a slow wheel with Ctrl held.
        let rate = if event.ctrl_key() { 0.01 } else { 0.0012 };
        let zoom = (-widgets::pixels_of(&event, event.delta_y()) * rate).clamp(-0.5, 0.5).exp() as f32;
        let modifiers =
            Modifiers { shift: event.shift_key(), alt: event.alt_key(), control: event.ctrl_key() || event.meta_key() };
        app.steer(|toolbox, session| {
            toolbox.wheel(session, notches, modifiers, zoom);
            Ok(())
        });
    };
    // Letters reach Build and Explore from the window, wherever the focus is. So do all of Explore's keys.
    let key = move |event: KeyboardEvent| {
        let is_own = |key: &Key| match key {
            Key::Arrow(_) | Key::Enter => tool.get_untracked() != ToolKind::Explore,
            other => matches!(other, Key::Character('+' | '=' | '-')),
        };
        if let Some(key) = widgets::key_of(&event).filter(is_own) {
            app.use_tool(|toolbox, session| toolbox.key_down(session, key, event.shift_key()));
            take_pick();
            event.prevent_default();
        }
    };
    view! {
        <div
            node_ref=holder
            class="surface"
            class:orbits=move || matches!(tool.get(), ToolKind::Orbit | ToolKind::Sun)
            class:strokes=move || tool.get().strokes() && !is_over_trigger() || matches!(tool.get(), ToolKind::Inspect | ToolKind::Build | ToolKind::Explore)
            role="application"
            tabindex="0"
            aria-label="The picture. Arrow keys drag, plus and minus zoom, and Enter lifts, pokes or chooses the next part, or paints, builds on, stirs or inspects the middle."
            aria-busy=move || (app.is_busy.get() || app.is_opening()).to_string()
            on:pointerdown=press
            on:pointermove=move |event| point(Some(pointer(&event)))
            on:pointerup=release
            on:pointercancel=cancel
            on:pointerleave=move |_| point(None)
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
    let (at, picture_size) = widgets::place_and_size(event);
    Pointer { id: event.pointer_id(), at, picture_size }
}
