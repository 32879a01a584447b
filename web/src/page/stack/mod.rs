//! The list of techniques: switch, select and reorder.

mod picker;
mod presets;

use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Row, Status};
use web_sys::{KeyboardEvent, PointerEvent};

use super::app::App;
use super::later::LaterDialog;
use super::picture::compare;
use super::widgets::{self, Icon, icon};
use presets::Presets;

/// A row's height in stack.css, in pixels.
const ROW_HEIGHT: f64 = 34.0;

#[component]
pub fn Stack(app: App) -> impl IntoView {
    let asked = Trigger::new();
    view! {
        <aside class="stack" aria-label="Stack">
            <Presets app />
            <Group app title="Surface" is_screen=false />
            <Group app title="Screen" is_screen=true />
            <button class="add" on:click=move |_| asked.notify()>"+ Add a technique"</button>
            <LaterDialog app asked dialog=picker::dialog />
            <footer>
                <button
                    title="Wipe between the picture and another version of it"
                    aria-pressed=move || app.compared_with.read().is_some().to_string()
                    on:click=move |_| compare::toggle_comparison(app)
                >
                    <Icon path=icon::COMPARE />
                    "Compare"
                </button>
                <button
                    title="Add the techniques to the bare scene, one at a time"
                    aria-pressed=move || app.one_by_one.read().is_some().to_string()
                    on:click=move |_| compare::toggle_building_up(app)
                >
                    <Icon path=icon::BUILD_UP />
                    "One by one"
                </button>
            </footer>
        </aside>
    }
}

/// Rows only slide while one is dragged. Moving its element would end the drag.
#[derive(Clone, Copy, PartialEq)]
struct Drag {
    from: usize,
    start_y: f64,
    /// In rows.
    moved: f64,
}

impl Drag {
    /// How many rows the one at `index` is shown away from its place.
    fn offset(self, index: usize) -> f64 {
        let index = index as f64;
        let from = self.from as f64;
        let to = from + self.moved.round();
        match index {
            _ if index == from => self.moved,
            _ if from < index && index <= to => -1.0,
            _ if to <= index && index < from => 1.0,
            _ => 0.0,
        }
    }
}

#[component]
fn Group(app: App, title: &'static str, is_screen: bool) -> impl IntoView {
    let rows =
        Memo::new(move |_| app.rows.get().into_iter().filter(|row| row.is_screen == is_screen).collect::<Vec<_>>());
    let drag = RwSignal::new(None);
    view! {
        <section hidden=move || rows.read().is_empty()>
            <h2>{title}</h2>
            <ul>
                <For each=move || rows.get() key=|row| row.id.clone() let:first>
                    <StackRow app rows drag first />
                </For>
            </ul>
        </section>
    }
}

#[component]
fn StackRow(app: App, rows: Memo<Vec<Row>>, drag: RwSignal<Option<Drag>>, first: Row) -> impl IntoView {
    let id = StoredValue::new(first.id.clone());
    let index = move || rows.read().iter().position(|row| row.id == *id.read_value()).unwrap_or(0);
    let row = Memo::new(move |_| rows.read().iter().find(|row| row.id == first.id).unwrap_or(&first).clone());
    let title = move || row.read().title.clone();
    let is_enabled = move || row.read().is_enabled;
    let is_selected = move || app.selected.read().as_ref().is_some_and(|selected| selected.id == *id.read_value());
    let is_waiting = move || {
        let place = app.rows.read().iter().filter(|row| row.is_enabled).position(|row| row.id == *id.read_value());
        app.one_by_one.get().zip(place).is_some_and(|(state, place)| place >= state.shown)
    };
    let shift = move |places: isize| _ = app.act(|session| session.shift(&id.get_value(), places));

    let switch = move |event| {
        let command = Command::Enable { id: id.get_value(), is_enabled: event_target_checked(&event) };
        app.act(|session| session.apply(command));
    };
    let pick_up = move |event: PointerEvent| {
        widgets::capture(&event);
        drag.set(Some(Drag { from: index(), start_y: event.client_y().into(), moved: 0.0 }));
    };
    let carry = move |event: PointerEvent| {
        if let Some(held) = drag.get_untracked() {
            let rows_below = rows.read_untracked().len().saturating_sub(held.from + 1);
            let moved = (f64::from(event.client_y()) - held.start_y) / ROW_HEIGHT;
            drag.set(Some(Drag { moved: moved.clamp(-(held.from as f64), rows_below as f64), ..held }));
        }
    };
    let put_down = move |_| {
        if let Some(held) = drag.try_update(Option::take).flatten() {
            shift(held.moved.round() as isize);
        }
    };
    let shift_by_key = move |event: KeyboardEvent| {
        let Some(direction) = ["ArrowUp", "ArrowDown"].iter().position(|key| *key == event.key()) else { return };
        event.prevent_default();
        shift(2 * direction as isize - 1);
        // An element loses the focus when it is moved.
        let grip = widgets::target(&event);
        request_animation_frame(move || _ = grip.focus());
    };

    view! {
        <li
            data-id=id.get_value()
            class:selected=is_selected
            class:off=move || !is_enabled() || matches!(row.read().status, Status::ReplacedBy(_) | Status::Idle(_))
            class:waiting=is_waiting
            class:cut-short=move || row.read().is_cut_short
            class:broken=move || matches!(row.read().status, Status::Broken(_))
            style:translate=move || drag.get().map(|drag| format!("0 {}px", drag.offset(index()) * ROW_HEIGHT))
        >
            <input type="checkbox" role="switch" aria-label=title prop:checked=is_enabled on:change=switch />
            <button
                class="name"
                title=move || row.read().is_cut_short.then_some("A loop is cut short. Select it to see which")
                aria-current=move || is_selected().to_string()
                on:click=move |_| app.select(id.get_value())
            >
                {title}
            </button>
            <button
                class="grip"
                aria-label=move || format!("Move {}", title())
                title="Drag, or press the up and down arrows, to reorder"
                on:pointerdown=pick_up
                on:pointermove=carry
                on:pointerup=put_down
                on:pointercancel=move |_| drag.set(None)
                on:keydown=shift_by_key
            >
                <Icon path=icon::GRIP />
            </button>
        </li>
    }
}
