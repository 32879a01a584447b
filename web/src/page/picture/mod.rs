//! The canvas, with the tools and notices that float over it.

mod brush_bar;
pub mod compare;
mod performance;
mod probe;
mod prop_bar;
mod surface;
pub mod time_bar;

use leptos::prelude::*;
use scumble_studio::{Against, Inspection, SKY_RADIUS, Session, Status, ToolKind, View, ViewChoice};

use super::app::{App, Notice, NoticeKind, Saving};
use super::drafts::{autosave, opening};
use super::importing::{files, loose_images};
use super::inspector::material;
use super::later::Later;
use super::tasks::Task;
use super::widgets::{Icon, IconButton, Toggle, icon, with_code};
use super::{build, explore, rooms};
use compare::Wipe;
use probe::PixelReadout;
use surface::Surface;

/// A tool's name, and its help.
fn describe(tool: ToolKind) -> (&'static str, &'static str) {
    match tool {
        ToolKind::Lift => ("Lift", "Click a part to lift it, drag to turn it, and click again to put it down"),
        ToolKind::Orbit | ToolKind::Pan => ("Orbit", "Drag to orbit, Shift-drag to pan, and scroll to zoom"),
        ToolKind::Sun => ("Sun", "Drag the sun across the sky: the middle is overhead"),
        ToolKind::Stir => ("Stir", "Drag in the water, or drag a float. Dragging dry land orbits"),
        ToolKind::Paint => ("Paint", "Drag over the world to paint it"),
        ToolKind::Move => ("Move", "Drag a prop that you have added over the ground"),
        ToolKind::Poke => ("Poke", "Click anywhere to set the one-shot effects off"),
        ToolKind::Build => ("Build", "Paint assets, shape polygons, and split the scene into areas"),
        ToolKind::Explore => ("Explore", "Walk the mascot through the scene, and see the techniques answer"),
        ToolKind::Inspect => ("Inspect", "Point to read a pixel, and click an object to edit its material"),
    }
}

#[component]
pub fn Picture(app: App, is_dropping: RwSignal<bool>) -> impl IntoView {
    let offered = Memo::new(move |_| app.tools());
    let tool = app.tool;
    // A new scene, or a technique that brings a tool of its own, starts with the most inviting one.
    Effect::new(move |before: Option<(Vec<ToolKind>, String)>| {
        let offered = offered.get();
        let scene = app.drafts.scene.get();
        let is_there = tool.get_untracked() == ToolKind::Inspect || offered.contains(&tool.get_untracked());
        let is_changed = before.is_some_and(|(before, scene_before)| match tool.get_untracked() {
            ToolKind::Move => false,
            ToolKind::Build | ToolKind::Explore => scene != scene_before,
            _ => before[0] != offered[0],
        });
        if is_changed || !is_there {
            tool.set(offered[0]);
        }
        (offered, scene)
    });
    Effect::new(move || _ = (tool.get() == ToolKind::Build).then(|| app.is_planning.set(false)));
    Effect::new(move || app.take_up(tool.get()));
    let inspects = Memo::new(move |_| tool.get() == ToolKind::Inspect);
    let follow_inspecting = move |marks_not_finite: bool| {
        app.material.update(|material| _ = material.take_if(|(_, is_picked)| *is_picked));
        app.change(|session| session.inspect(Inspection { marks_not_finite, ..session.display.inspection }));
    };
    Effect::watch(move || inspects.get(), move |&inspects, _, _| follow_inspecting(inspects), false);
    let picked = Memo::new(move |_| {
        let (name, _) = app.material.get().filter(|(_, is_picked)| *is_picked)?;
        app.read_scene(|session| session.scene().shows_material(&name)).then_some(name)
    });
    let unsaved = move || match app.drafts.state.get() {
        Saving::Failed(cause) => Some(view! {
            <div class="notice warning" role="alert">
                <p>{cause}</p>
                <button on:click=move |_| autosave::download_project(app)>"Download it"</button>
            </div>
        }),
        _ => None,
    };
    let has_had_images = Memo::new(move |had: Option<&bool>| !app.loose.images.read().is_empty() || had == Some(&true));
    let lacks_floats =
        move || app.read_studio(|studio| studio.session.document().stack.iter().any(|it| studio.is_beyond_device(it)));
    let broken = Memo::new(move |_| {
        let rows = app.rows.read();
        rows.iter().find(|row| row.is_enabled && matches!(row.status, Status::Broken(_))).map(|row| row.title.clone())
    });
    view! {
        <div class="picture">
            <Surface app />
            <div class=move || app.transition.get().class()></div>
            <Show when=move || app.compared_with.read().is_some() && !app.shows_difference.get()>
                <Wipe app />
            </Show>
            <Show when=move || tool.get() == ToolKind::Sun>
                <Sky app />
            </Show>
            <Later app panel=build::overlay_panel when=move || app.is_building() />
            <Tools app tool offered />
            <Later app panel=explore::panel when=move || tool.get() == ToolKind::Explore />
            <div class="notices" aria-live="polite">
                <Show when=move || broken.read().is_some()>
                    <p class="badge">{broken}" cannot run as it is. Showing the last good picture"</p>
                </Show>
                <Show when=lacks_floats>
                    <p class="badge">"Ripples stay still, because this device has no float textures"</p>
                </Show>
                <Later app panel=loose_images::panel when=move || has_had_images.get() />
                {move || app.notice.get().map(|notice| notice_view(app, notice))}
                {move || app.tasks.get().into_iter().map(|task| task_view(app, task)).collect_view()}
                {unsaved}
                {move || picked.get().map(|_| view! { <Later app panel=material::panel /> })}
                <Later app panel=probe::panel when=move || app.read(|session| session.probe_state().is_some()) />
                <Show when=move || app.shows_difference.get()>
                    <p class="badge difference">"Bright pixels differ from the target"</p>
                </Show>
                <Later app panel=compare::compare_bar when=move || app.compared_with.get().is_some_and(|against| against != Against::Target) />
                <Later app panel=compare::build_up_bar when=move || app.one_by_one.read().is_some() />
                <Later app panel=prop_bar::panel when=move || tool.get() == ToolKind::Move />
                <Later app panel=build::zones_bar when=move || !app.is_building() && app.read_settings(|session| session.display.view == View::Zones) />
                <Later app panel=brush_bar::panel when=move || tool.get().strokes() />
                <Later app panel=rooms::bar::rooms_bar when=move || app.read_scene(|session| session.rooms().is_some()) />
            </div>
            <PixelReadout app />
            <div class="drop-target" hidden=move || !is_dropping.get()>
                <p>"Drop a model, an image, a technique, a project or a lesson"</p>
            </div>
        </div>
    }
}

#[component]
fn Tools(app: App, tool: RwSignal<ToolKind>, offered: Memo<Vec<ToolKind>>) -> impl IntoView {
    let tool_button = move |this: ToolKind| {
        let (label, help) = describe(this);
        view! { <Toggle label help is_pressed=move || tool.get() == this on_press=move |_| tool.set(this) /> }
    };
    let toggle_inspect = move |_| {
        tool.set(if tool.get_untracked() == ToolKind::Inspect { offered.get_untracked()[0] } else { ToolKind::Inspect })
    };
    let views = Memo::new(move |_| app.read_look(Session::views));
    let shown = Memo::new(move |_| app.read_settings(Session::shown));
    let view_option = move |ViewChoice { name, label, .. }| {
        let value = name.clone();
        view! { <option value=value prop:selected=move || shown.get() == name>"View: " {label}</option> }
    };
    let choose_view = move |event| _ = app.act(|session| session.show(&event_target_value(&event)));
    let reset_view = move |_| _ = app.act_once(Session::reset_view);
    let is_moved =
        move || app.read_view(|session| (session.view().camera, session.document().sun) != session.opening_view());
    view! {
        <div class="tools" role="group" aria-label="Tools">
            {move || offered.get().into_iter().map(tool_button).collect_view()}
            <button
                class="icon-button"
                aria-label=describe(ToolKind::Inspect).0
                title=describe(ToolKind::Inspect).1
                aria-pressed=move || (tool.get() == ToolKind::Inspect).to_string()
                on:click=toggle_inspect
            >
                <Icon path=icon::INSPECT />
            </button>
            <select aria-label="View" on:change=choose_view>
                {move || views.get().into_iter().map(view_option).collect_view()}
            </select>
            <span class="reset-view" hidden=move || !is_moved()>
                <IconButton path=icon::RESET label="Reset the camera and the sun" on_press=reset_view />
            </span>
        </div>
    }
}

/// The horizon as a ring, and the sun inside it.
#[component]
fn Sky(app: App) -> impl IntoView {
    let spot =
        Memo::new(move |_| app.read_view(|session| session.document().sun.spot(&session.view().camera)) * SKY_RADIUS);
    view! {
        <svg class="sky" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
            <circle class="horizon" r=SKY_RADIUS />
            <line x2=move || spot.get().x y2=move || spot.get().y />
            <circle class="sun" r="0.022" cx=move || spot.get().x cy=move || spot.get().y />
        </svg>
    }
}

fn task_view(app: App, task: Task) -> impl IntoView {
    let label = task.label.clone();
    let progress = task.progress.clone();
    let task = StoredValue::new_local(task);
    view! {
        <div class="notice task">
            <p>{format!("{label}…")}</p>
            <progress aria-label=label.clone() prop:value=move || progress.get()></progress>
            <button on:click=move |_| app.end_task(&task.get_value())>"Cancel"</button>
        </div>
    }
}

fn notice_view(app: App, notice: Notice) -> impl IntoView {
    let kind = notice.kind;
    let start_afresh = move |_| opening::start_afresh(app);
    view! {
        <div class="notice" class:warning=notice.is_warning()>
            <p>{with_code(&notice.text)}</p>
            {(kind == NoticeKind::Undoable).then(|| view! { <button on:click=move |_| app.undo()>"Undo"</button> })}
            {(kind == NoticeKind::Resumed).then(|| view! { <button on:click=start_afresh>"Start afresh"</button> })}
            {(kind == NoticeKind::Showing).then(|| view! { <button on:click=move |_| app.keep_model()>"Add to the scene"</button> })}
            {(kind == NoticeKind::Incomplete).then(|| view! { <button on:click=move |_| files::pick_folder(app)>"Choose its folder"</button> })}
            <IconButton path=icon::CLOSE label="Dismiss" on_press=move |_| app.notice.set(None) />
        </div>
    }
}
