//! The plan view: the floorplan of the room on show, its tools, and how rooms are built.

use glam::{Vec2, vec2};
use leptos::prelude::*;
use scumble_studio::scene::{Line, LineKind, PLAN_SIZE, Plan};
use scumble_studio::{Drafting, PlanTool, Session};
use web_sys::{KeyboardEvent, PointerEvent};

use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::dial::Dial;
use crate::page::widgets::{self, IconButton, Toggle, dots, icon};

/// Round the grid, in metres.
const MARGIN: f32 = 0.5;
/// The slider's end, as a power of ten.
const SLOWEST: f32 = 2.6;

const TOOLS: [(PlanTool, &str, &str); 6] = [
    (PlanTool::Move, "Move", "Drag a corner, a wall or a rectangle."),
    (PlanTool::Draw(LineKind::Wall), "Wall", "Drag from one point to another."),
    (PlanTool::Draw(LineKind::Door), "Door", "Drag along a wall."),
    (PlanTool::Draw(LineKind::Platform), "Platform", "Drag out a rectangle to raise."),
    (PlanTool::Draw(LineKind::Zone), "Props", "Drag out a rectangle to furnish."),
    (PlanTool::Erase, "Erase", "Click a line or a rectangle."),
];

parts! { panels::plan_view: fn(App) -> AnyView = |app| view! { <PlanView app /> }.into_any(); }

#[component]
fn PlanView(app: App) -> impl IntoView {
    let plan = Memo::new(move |_| app.read_scene(|session| session.plan().cloned().unwrap_or_default()));
    let chosen = RwSignal::new(TOOLS[0]);
    let mistake = Memo::new(move |_| plan.read().ring().err());
    let tool_button = move |tool: (PlanTool, &'static str, &'static str)| {
        view! { <Toggle label=tool.1 help=tool.2 is_pressed=move || chosen.get() == tool on_press=move |_| chosen.set(tool) /> }
    };
    let status = move || match mistake.get() {
        Some(mistake) => format!("Not built: {mistake}."),
        None => chosen.get().2.to_owned(),
    };
    on_cleanup(move || app.quietly(|session| session.slow_motion = 1.0));
    view! {
        <section class="plan" aria-label="Floorplan">
            <header>
                <h2>"Floorplan: " {move || plan.get().name}</h2>
                <IconButton path=icon::CLOSE label="Back to the code" on_press=move |_| app.is_planning.set(false) />
            </header>
            <div class="plan-tools" role="group" aria-label="Plan tools">{TOOLS.map(tool_button)}</div>
            <Grid app plan tool=move || chosen.get().0 />
            <p role="status" class:unsound=move || mistake.read().is_some()>{status}</p>
            <Building app />
        </section>
    }
}

#[component]
fn Grid(app: App, plan: Memo<Plan>, #[prop(into)] tool: Signal<PlanTool>) -> impl IntoView {
    let drafting = StoredValue::new(None::<Drafting>);
    let size = PLAN_SIZE.as_vec2() + 2.0 * MARGIN;
    let cursor = RwSignal::new(Vec2::ZERO);
    let press = move |at| drafting.set_value(app.act(|session| Drafting::press(session, tool.get_untracked(), at)));
    let drag = move |to| _ = drafting.write_value().as_mut().map(|held| app.act(|session| held.drag(session, to)));
    let end = move |how: fn(Drafting, &mut Session)| {
        drafting.write_value().take().map(|held| app.change(|session| how(held, session))).is_some()
    };
    let place = move |event: &PointerEvent| {
        let (place, size_on_page) = widgets::place_and_size(event);
        place / size_on_page * size - MARGIN
    };
    let key = move |event: KeyboardEvent| {
        // Half steps reach the middle of a wall, and drawing needs only the corners.
        let step = if matches!(tool.get_untracked(), PlanTool::Draw(_)) { 1.0 } else { 0.5 };
        match event.key().as_str() {
            _ if let Some(way) = widgets::arrow(&event) => {
                cursor.update(|at| *at = (((*at / step).round() + way) * step).clamp(Vec2::ZERO, PLAN_SIZE.as_vec2()));
                drag(cursor.get_untracked());
            }
            "Enter" | " " if end(Drafting::release) => {}
            "Enter" | " " => {
                press(cursor.get_untracked());
                (tool.get_untracked() == PlanTool::Erase).then(|| end(Drafting::release));
            }
            "Escape" if end(Drafting::cancel) => {}
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    };
    let path = move |kind: LineKind| move || plan.read().of_kind(kind).map(path_of).collect::<String>();
    let floor = move || {
        let ring = plan.read().ring().unwrap_or_default();
        ring.iter().map(|line| format!("{},{} ", line.ends[0].x, line.ends[0].y)).collect::<String>()
    };
    let corners = move || {
        let walls = plan.get().lines.into_iter().filter(|line| line.kind.encloses());
        dots(walls.flat_map(|line| line.ends).map(|at| at.as_vec2()))
    };
    let mistake = move || Some(dots([plan.read().ring().err()?.point()?.as_vec2()]));
    let points = dots((0..=PLAN_SIZE.y).flat_map(|y| (0..=PLAN_SIZE.x).map(move |x| vec2(x as f32, y as f32))));
    view! {
        <div
            class="grid"
            role="application"
            tabindex="0"
            aria-label="The plan. Arrow keys move the cursor, Enter presses and lets go, and Escape cancels."
            on:pointerdown=move |event| {
                widgets::capture(&event);
                end(Drafting::release);
                press(place(&event));
            }
            on:pointermove=move |event| drag(place(&event))
            on:pointerup=move |_| _ = end(Drafting::release)
            on:pointercancel=move |_| _ = end(Drafting::cancel)
            on:blur=move |_| _ = end(Drafting::release)
            on:keydown=key
        >
            <svg viewBox=format!("{0} {0} {1} {2}", -MARGIN, size.x, size.y) aria-hidden="true">
                <polygon class="floor" points=floor />
                <path class="points" d=points />
                <path class="platforms" d=path(LineKind::Platform) />
                <path class="zones" d=path(LineKind::Zone) />
                <path class="walls" d=path(LineKind::Wall) />
                <path class="doors" d=path(LineKind::Door) />
                <path class="corners" d=corners />
                <path class="mistake" d=mistake />
                <circle class="cursor" r="0.36" cx=move || cursor.get().x cy=move || cursor.get().y />
            </svg>
            <span class="unseen" aria-live="polite">{move || format!("{}, {}", cursor.get().x, cursor.get().y)}</span>
        </div>
    }
}

fn path_of(line: &Line) -> String {
    let [from, to] = line.ends;
    let [least, most] = line.corners();
    match line.kind.encloses() {
        true => format!("M{} {}L{} {}", from.x, from.y, to.x, to.y),
        false => format!("M{} {}H{}V{}H{0}z", least.x, least.y, most.x, most.y),
    }
}

#[component]
fn Building(app: App) -> impl IntoView {
    let seed = Memo::new(move |_| app.read_scene(|session| session.rooms().map_or(0, |rooms| rooms.seed)));
    let reseed = move |event| {
        let wanted = event_target_value(&event).parse();
        let refusal = || scumble_studio::Error::BadValue(format!("a seed is a whole number from 0 to {}", u32::MAX));
        app.act_once(|session| session.reseed_rooms(wanted.map_err(|_| refusal())?));
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&seed.get_untracked().to_string());
    };
    let slowness = Memo::new(move |_| app.read_settings(|session| session.slow_motion));
    let shown = move || if slowness.get() > 1.0 { format!("1/{}", slowness.get()) } else { "Off".to_owned() };
    let slow_down = move |power: f32| app.change(|session| session.slow_motion = 10_f32.powf(power).round());
    let progress =
        move || app.read_scene(Session::room_progress).filter(|_| slowness.get() > 1.0).map_or(0.0, |(_, share)| share);
    view! {
        <div class="building">
            <label title="Picks the order of the plans, and every tile">
                "Seed" <input type="number" min="0" step="1" prop:value=seed on:change=reseed />
            </label>
            <button title="Take this room down, and build it again" on:click=move |_| app.change(Session::rebuild_room)>
                "Rebuild"
            </button>
            <progress aria-label="Built so far" prop:value=progress></progress>
            <Dial
                class="slow"
                label="Slow motion"
                help="Spreads building over more frames, so that you can watch it"
                track={[0.0, SLOWEST, 0.2]}
                at=move || slowness.get().log10()
                shown
                on_slide=slow_down
                on_release=move |_| _ = (slowness.get_untracked() > 1.0).then(|| app.change(Session::rebuild_room))
            />
        </div>
    }
}
