//! The asset brush's palette and settings.

use std::sync::Arc;

use leptos::prelude::*;
use scumble_studio::building::{MAX_BATCH, Spacing};
use scumble_studio::scene::{Asset, Habit};
use scumble_studio::{Result, Session};

use super::dials::{Field, field, folded, label_of, put, row, tile};
use super::{BuildTool, Builder};
use crate::page::app::NoticeKind;

const SPACINGS: [(Spacing, &str); 3] =
    [(Spacing::All, "Everything placed"), (Spacing::Batch, "This batch"), (Spacing::None, "Nothing")];

/// A getter and a setter for a setting of the asset whose settings are on show.
macro_rules! habit {
    ($($path:tt)+) => {
        (|tool, _| habit(tool).$($path)+, |tool, _, value| change_habit(tool, |habit| habit.$($path)+ = value))
    };
}

fn shown_slot(tool: &BuildTool) -> usize {
    tool.slot.min(tool.brush.palette.len().saturating_sub(1))
}

fn habit(tool: &BuildTool) -> Habit {
    tool.brush.palette.get(shown_slot(tool)).map(|slot| slot.habit).unwrap_or_default()
}

fn change_habit(tool: &mut BuildTool, change: impl FnMut(&mut Habit)) -> Result {
    let index = shown_slot(tool);
    tool.brush.palette.get_mut(index).into_iter().map(|slot| &mut slot.habit).for_each(change);
    Ok(())
}

pub fn panel(builder: Builder) -> AnyView {
    let actions = vec![
        builder.toggle("Erase", "Take assets away (E)", field!(brush.settings.erases)),
        builder.toggle("Freeze", "Keep this batch as it is, and move it about (F)", field!(brush.settings.is_frozen)),
        builder.tweak("New batch", "Other assets in other places (R)", |tool| tool.brush.new_batch()),
        builder.tweak("Reroll", "The same assets, with new turns and sizes (T)", |tool| tool.brush.reroll_transforms()),
    ];
    let order_help = "Take assets in the order of their numbers, not at random";
    let pivot_help = "Stand each on its lowest point, not on its origin";
    let switches = vec![
        builder.switch("Ghosts", "Preview each batch", field!(brush.settings.previews)),
        builder.switch("In order", order_help, field!(brush.settings.is_in_order)),
        builder.switch("Drag to repeat", "Otherwise each press places or erases once", field!(brush.settings.drags)),
        builder.switch("Correct pivots", pivot_help, field!(brush.settings.corrects_pivot)),
    ];
    let count: Field<f32> = (
        |tool, _| tool.brush.settings.count as f32,
        |tool, _, count| put(&mut tool.brush.settings.count, count as usize),
    );
    view! {
        <Palette builder />
        {row(actions)}
        <p role="status">{move || builder.read(status)}</p>
        {builder.slider("Radius", " m", [0.1, 10.0, 0.1], field!(brush.settings.radius))}
        {builder.slider("Batch", "", [1.0, MAX_BATCH as f32, 1.0], count)}
        <div class="switches">{switches}</div>
        {folded("Scatter and spacing", scatter(builder))}
        {folded("Each asset", each_asset(builder))}
        {folded("The whole batch", whole_batch(builder))}
    }
    .into_any()
}

fn status(tool: &BuildTool, session: &Session) -> String {
    let brush = &tool.brush;
    let total = session.document().set.placed.len();
    match brush.last_stroke {
        _ if brush.settings.erases => format!("Drag over assets to erase them. {total} are placed."),
        _ if brush.palette.is_empty() => "Choose one or more assets to paint with.".to_owned(),
        Some(report) if report.placed == 0 || !session.can_redo() => format!("Placed {report}."),
        _ => "Click or drag on the picture. Alt-drag orbits.".to_owned(),
    }
}

fn tallest_first(session: &Session) -> Vec<Arc<Asset>> {
    let set = &session.document().set;
    let mut assets: Vec<_> = set.asset_names().into_iter().filter_map(|name| set.asset(name).cloned()).collect();
    assets.sort_by(|a, b| b.bounds.size().y.total_cmp(&a.bounds.size().y));
    assets
}

#[component]
fn Palette(builder: Builder) -> impl IntoView {
    let assets = Memo::new(move |_| builder.0.read_scene(tallest_first));
    let asset_tile = move |asset: Arc<Asset>| {
        let name = asset.name.clone();
        let drawn = asset.clone();
        let draw = move || Some(builder.0.quietly(|session| session.thumbnail_of_asset(&drawn)));
        let badge = Memo::new(move |_| {
            builder.read(|tool, _| {
                let place = tool.brush.palette.iter().position(|slot| slot.asset.name == name)?;
                Some(if tool.brush.settings.is_in_order { (place + 1).to_string() } else { String::new() })
            })
        });
        let name = asset.name.clone();
        let toggle = move || {
            builder.change(|tool| {
                tool.brush.toggle(&asset);
                tool.slot = usize::MAX;
                tool.brush.last_stroke = None;
            })
        };
        tile(&name, Box::new(draw), badge.into(), Box::new(toggle))
    };
    let models = Memo::new(move |_| builder.0.read_scene(Session::models_to_paint_with));
    let model_button = move |(file, model): (String, _)| {
        let words = format!("Paint with {}", file.rsplit('/').next().unwrap_or_default());
        let add = move |_| builder.act_once(|tool, session| tool.paint_with(session, &file, Arc::clone(&model)));
        view! { <button class="strong" on:click=add>{words}</button> }
    };
    let removal = move |asset: Arc<Asset>| {
        let name = asset.name.clone();
        let words = format!("Remove {}", label_of(&asset.name));
        let remove = move |_| {
            builder.act_once(|tool, session| {
                tool.brush.palette.retain(|slot| slot.asset.name != name);
                session.remove_asset(&name)
            });
            builder.0.say(NoticeKind::Undoable, format!("Removed {} and its copies.", label_of(&name)));
        };
        view! { <button title="Take this model and its copies out of the project" on:click=remove>{words}</button> }
    };
    view! {
        <div class="palette" role="group" aria-label="Palette">
            {move || assets.get().into_iter().map(asset_tile).collect_view()}
        </div>
        <div class="under-palette">
            <span>"Drop a model to paint with it."</span>
            {move || models.get().into_iter().map(model_button).collect_view()}
            {move || assets.get().into_iter().filter(|asset| asset.source.is_some()).map(removal).collect_view()}
            {builder.tweak("Choose none", "Empty the palette", |tool| tool.brush.palette.clear())}
        </div>
    }
}

/// Moving one end of a range past the other takes that along.
fn set_end(range: &mut [f32; 2], end: usize, value: f32) -> Result {
    *range = if end == 0 { [value, range[1].max(value)] } else { [range[0].min(value), value] };
    Ok(())
}

fn scatter(builder: Builder) -> Vec<AnyView> {
    macro_rules! end {
        ($range:ident, $end:literal) => {
            (
                |tool, _| tool.brush.settings.$range[$end],
                |tool, _, value| set_end(&mut tool.brush.settings.$range, $end, value),
            )
        };
    }
    let spacing = builder.menu(
        "Keep clear of",
        |tool, _| {
            let chosen = SPACINGS.iter().position(|(spacing, _)| *spacing == tool.brush.settings.spacing);
            (SPACINGS.map(|(_, words)| words.to_owned()).to_vec(), chosen.unwrap_or(0))
        },
        |tool, _, index| put(&mut tool.brush.settings.spacing, SPACINGS[index].0),
    );
    vec![
        builder.slider("Band from", "", [0.0, 1.0, 0.05], end!(band, 0)),
        builder.slider("Band to", "", [0.0, 1.0, 0.05], end!(band, 1)),
        builder.slider("Slope from", "°", [0.0, 180.0, 1.0], end!(slope, 0)),
        builder.slider("Slope to", "°", [0.0, 180.0, 1.0], end!(slope, 1)),
        builder.slider("Between batches", " m", [0.1, 12.0, 0.1], field!(brush.settings.interval)),
        spacing,
        builder.slider("Gap", " m", [0.0, 3.0, 0.05], field!(brush.settings.gap)),
    ]
}

fn each_asset(builder: Builder) -> Vec<AnyView> {
    let asset = builder.menu(
        "Asset",
        |tool, _| (tool.brush.palette.iter().map(|slot| label_of(&slot.asset.name)).collect(), shown_slot(tool)),
        |tool, _, index| put(&mut tool.slot, index),
    );
    vec![
        asset,
        builder.switch("Stay upright", "Otherwise it is aligned to the surface", habit!(is_upright)),
        builder.slider("Steepest slope", "°", [0.0, 180.0, 1.0], habit!(steepest)),
        builder.slider("Random yaw", "°", [0.0, 180.0, 1.0], habit!(yaw)),
        builder.slider("Random pitch", "°", [0.0, 180.0, 1.0], habit!(pitch)),
        builder.slider("Random roll", "°", [0.0, 180.0, 1.0], habit!(roll)),
        builder.slider("Scale from", "×", [0.1, 4.0, 0.05], habit!(scale[0])),
        builder.slider("Scale to", "×", [0.1, 4.0, 0.05], habit!(scale[1])),
        builder.slider("Sink", "", [0.0, 0.9, 0.01], habit!(sink)),
    ]
}

fn whole_batch(builder: Builder) -> Vec<AnyView> {
    let angle = [-180.0, 180.0, 1.0];
    vec![
        view! { <p>"Over the picture, scroll with Shift for yaw, Shift+Alt for pitch, Shift+Ctrl for roll, and Alt for scale."</p> }
            .into_any(),
        builder.slider("Yaw", "°", angle, field!(brush.nudge.yaw)),
        builder.slider("Pitch", "°", angle, field!(brush.nudge.pitch)),
        builder.slider("Roll", "°", angle, field!(brush.nudge.roll)),
        builder.slider("Scale", "×", [0.2, 4.0, 0.05], field!(brush.nudge.scale)),
        row(vec![builder.tweak("Reset", "No turn, and the usual size", |tool| tool.brush.nudge = Default::default())]),
    ]
}
