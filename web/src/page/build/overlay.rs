//! What the Build tool draws over the picture: the brush's disc, or an outline's handles.

use glam::{Vec2, vec2};
use leptos::prelude::*;
use scumble_studio::building::{Handles, Hit};
use scumble_studio::{Session, View};

use super::{BuildMode, BuildTool, Builder};
use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::{dots, on_window, path};

#[derive(Clone, Default, PartialEq)]
struct Drawn {
    /// As [`scumble_studio::building::AssetBrush::outlines`] has them.
    disc: [Vec<Vec2>; 4],
    caption: Option<String>,
    handles: Handles,
    point: Option<usize>,
}

fn draw(tool: &BuildTool, session: &Session, size: Vec2) -> Drawn {
    if tool.mode != BuildMode::Assets {
        let handles = tool.editor.handles(session, size).unwrap_or_default();
        return Drawn { handles, point: tool.editor.point, ..Drawn::default() };
    }
    let disc =
        tool.brush.outlines(session, size.x / size.y).map(|points| points.into_iter().map(|uv| uv * size).collect());
    let picked = |hit: Hit| format!("at {:.2}\nnormal {:.2}\nslope {:.0}°", hit.position, hit.normal, hit.slope());
    let caption = match session.display.view {
        View::Picking => tool.brush.hit().map(picked),
        _ => tool.brush.preview.filter(|report| report.failed != [0; 3]).map(|report| format!("Would place {report}")),
    };
    Drawn { disc, caption, ..Drawn::default() }
}

parts! { panels::overlay_panel: fn(App) -> AnyView = |app| view! { <Overlay app /> }.into_any(); }

#[component]
fn Overlay(app: App) -> impl IntoView {
    let drawn = Memo::new(move |_| {
        let area = app.canvas.with(|(canvas, _)| canvas.get_bounding_client_rect());
        let size = vec2(area.width() as f32, area.height() as f32).max(Vec2::ONE);
        Builder(app).read(|tool, session| draw(tool, session, size))
    });
    on_window(leptos::ev::resize, move |_| app.change(|_| ()));
    let layer =
        move |class: &'static str, of: fn(&Drawn) -> String| view! { <path class=class d=move || drawn.with(of) /> };
    fn closed(points: &[Vec2]) -> String {
        if points.is_empty() { String::new() } else { path(points) + "z" }
    }
    fn seen(points: &[Option<Vec2>]) -> Vec<Vec2> {
        points.iter().flatten().copied().collect()
    }
    let layers = [
        layer("rim", |drawn| closed(&drawn.disc[0]) + &path(&drawn.disc[3])),
        layer("band", |drawn| closed(&drawn.disc[1]) + &closed(&drawn.disc[2])),
        layer("rim", |drawn| closed(&seen(&drawn.handles.points))),
        layer("band", |drawn| drawn.handles.mast.map(|mast| path(&mast)).unwrap_or_default()),
        layer("mistake", |drawn| dots(drawn.handles.mistake)),
        layer("middles", |drawn| dots(seen(&drawn.handles.middles))),
        layer("points", |drawn| dots(seen(&drawn.handles.points))),
        layer("chosen", |drawn| dots(drawn.point.and_then(|index| *drawn.handles.points.get(index)?))),
        layer("tip", |drawn| {
            drawn.handles.mast.map(|[_, at]| format!("M{} {}l8 9-8 9-8-9z", at.x, at.y - 9.0)).unwrap_or_default()
        }),
    ];
    let caption =
        move || drawn.with(|drawn| drawn.caption.clone()).map(|words| view! { <p class="build-caption">{words}</p> });
    view! {
        <svg class="handles" class:unsound=move || drawn.read().handles.mistake.is_some() aria-hidden="true">{layers}</svg>
        {caption}
    }
}
