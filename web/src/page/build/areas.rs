//! The map of a project's areas, which shows what is loaded, and their settings.

use glam::{Vec2, Vec3Swizzles};
use leptos::prelude::*;
use scumble_studio::building::Chosen;
use scumble_studio::scene::{Streaming, WorldArea, Zone};
use scumble_studio::{Result, Session};
use web_sys::PointerEvent;

use super::dials::{Field, or_none, row};
use super::polygons::outline_controls;
use super::{BuildTool, Builder};
use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets;

const HELP: &str =
    "An area keeps what is inside its outline in a file of its own. From afar, its polygons are a plainer proxy.";

fn area(tool: &BuildTool, session: &Session) -> Option<usize> {
    let is_chosen = |area: &WorldArea| matches!(&tool.editor.chosen, Some(Chosen::Area(file)) if *file == area.file);
    session.document().set.areas.iter().position(is_chosen)
}

fn streaming(session: &Session) -> Streaming {
    session.document().set.streaming
}

fn set_load(_: &mut BuildTool, session: &mut Session, load: f32) -> Result {
    session.arrange(|set| set.streaming = Streaming { load, unload: set.streaming.unload.max(load + 1.0) })
}

fn set_unload(_: &mut BuildTool, session: &mut Session, unload: f32) -> Result {
    session.arrange(|set| set.streaming = Streaming { load: set.streaming.load.min(unload - 1.0), unload })
}

pub fn panel(builder: Builder) -> AnyView {
    let chooser = builder.menu(
        "Area",
        |tool, session| {
            let names = session.document().set.areas.iter().map(|area| area.name().to_owned());
            or_none("None", names, area(tool, session))
        },
        |tool, session, index| {
            let area = session.document().set.areas.get(index.wrapping_sub(1)).cloned();
            tool.editor.choose(area.as_ref().map(|area| Chosen::Area(area.file.clone())));
            area.inspect(|area| session.travel_to(area.outline.iter().sum::<Vec2>() / area.outline.len() as f32));
            Ok(())
        },
    );
    let shows_zones: Field<bool> = (
        |_, session| session.shown() == "zones",
        |_, session, is_on| session.show(if is_on { "zones" } else { "final" }),
    );
    let add_help = "Round the chosen polygon, or the middle of the view";
    let buttons = vec![
        builder.button("New area", add_help, |tool, session| tool.editor.add_area(session)),
        builder.toggle("Show zones", "Colour detail green and proxies orange", shows_zones),
    ];
    let has_area = Memo::new(move |_| builder.read(|tool, session| area(tool, session).is_some()));
    let of_area = move || {
        let remove =
            builder.button("Remove the area", "What it holds stays", |tool, session| tool.editor.remove(session));
        (outline_controls(builder), row(vec![remove]))
    };
    view! {
        <p>{HELP}</p>
        <Map app=builder.0 />
        {row(buttons)}
        {builder.slider("Load within", " m", [0.0, 100.0, 1.0], (|_, session| streaming(session).load, set_load))}
        {builder.slider("Unload beyond", " m", [1.0, 101.0, 1.0], (|_, session| streaming(session).unload, set_unload))}
        {chooser}
        {move || has_area.get().then(|| untrack(of_area))}
    }
    .into_any()
}

parts! { panels::zones_bar: fn(App) -> AnyView = map_in_a_bar; }

/// What goes with the zones view.
fn map_in_a_bar(app: App) -> AnyView {
    view! { <div class="bar zones" role="group" aria-label="Zones"><Map app /></div> }.into_any()
}

/// Seen from above. An area loads when it touches the inner ring round the camera's target, and unloads outside the outer.
#[component]
fn Map(app: App) -> impl IntoView {
    let areas = Memo::new(move |_| app.read_scene(|session| session.document().set.areas.clone()));
    let zones = Memo::new(move |_| app.read_scene(|session| session.zones()));
    let sight = Memo::new(move |_| {
        app.read_view(|session| (session.view().camera.target.xz(), session.view().camera.yaw, streaming(session)))
    });
    // The least corner and the side of a square that holds the scene and every area.
    let frame = Memo::new(move |_| {
        let home = app.read_scene(|session| session.scene().area);
        let corners = [home.corner(), home.corner() + home.size];
        let around = |[least, most]: [Vec2; 2], at: &Vec2| [least.min(*at), most.max(*at)];
        let [least, most] = areas.read().iter().flat_map(|area| &area.outline).fold(corners, around);
        let side = 1.1 * (most - least).max_element();
        (least.midpoint(most) - side / 2.0, side, home)
    });
    let outlines = move |is_wanted: fn(&Zone) -> bool| {
        let areas = areas.get();
        let wanted = areas.iter().zip(zones.get()).filter(|(_, zone)| is_wanted(zone));
        wanted.map(|(area, _)| widgets::path(&area.outline) + "z").collect::<String>()
    };
    let travel = move |event: PointerEvent| {
        let (place, size) = widgets::place_and_size(&event);
        let (corner, side, _) = frame.get_untracked();
        let share = (place / size.x).clamp(Vec2::ZERO, Vec2::ONE);
        let go = |tool: &mut BuildTool, session: &mut Session| {
            tool.editor.chosen.take_if(|chosen| matches!(chosen, Chosen::Polygon(_)));
            session.travel_to(corner + share * side);
            Ok(())
        };
        (event.buttons() == 1).then(|| Builder(app).act(go));
    };
    let summary = move || {
        let zones = zones.get();
        let megabytes = zones.iter().map(|zone| zone.bytes).sum::<usize>() as f32 / 1e6;
        let loaded = zones.iter().filter(|zone| zone.is_loaded).count();
        format!("{loaded} of {} in detail, {megabytes:.2} MB", zones.len())
    };
    let ring = move |class: &'static str, radius: fn(Streaming) -> f32| {
        view! { <circle class=class cx=move || sight.get().0.x cy=move || sight.get().0.y r=move || radius(sight.get().2) /> }
    };
    let home = move || {
        let (.., home) = frame.get();
        format!("M{} {}h{size}v{size}h-{size}z", home.corner().x, home.corner().y, size = home.size)
    };
    let gaze = move || {
        let (at, yaw, _) = sight.get();
        let (_, side, _) = frame.get();
        let way = |turn: f32| at + 0.05 * side * Vec2::from((yaw + turn).to_radians().sin_cos());
        widgets::path(&[way(25.0), at, way(-25.0)]) + "z"
    };
    view! {
        <figure class="map">
            <div
                title="Click or drag to travel"
                on:pointerdown=move |event| {
                    widgets::capture(&event);
                    travel(event);
                }
                on:pointermove=travel
            >
                <svg viewBox=move || frame.with(|(at, side, _)| format!("{} {} {side} {side}", at.x, at.y)) aria-hidden="true">
                    <path class="home" d=home />
                    <path class="proxy" d=move || outlines(|zone| !zone.is_loaded && !zone.is_loading) />
                    <path class="loading" d=move || outlines(|zone| zone.is_loading) />
                    <path class="detail" d=move || outlines(|zone| zone.is_loaded) />
                    {ring("load", |streaming| streaming.load)}
                    {ring("unload", |streaming| streaming.unload)}
                    <path class="gaze" d=gaze />
                </svg>
            </div>
            <figcaption>{summary}</figcaption>
        </figure>
    }
}
