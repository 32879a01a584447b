//! The styles, and what can be done to the chosen polygon.

use glam::Vec2;
use leptos::prelude::*;
use scumble_studio::Session;
use scumble_studio::building::Chosen;
use scumble_studio::geometry::polygon::HEIGHTS;

use super::dials::{Field, folded, label_of, or_none, put, row, tile};
use super::{BuildTool, Builder, profile};

/// A getter and a setter for a field of the chosen polygon.
macro_rules! of_polygon {
    ($($path:tt)+) => {(
        |tool, session| tool.editor.polygon(session).map(|polygon| polygon.$($path)+).unwrap_or_default(),
        |tool, session, value| tool.editor.change(session, |polygon| polygon.$($path)+ = value),
    )};
}

pub fn panel(builder: Builder) -> AnyView {
    let has_polygon = Memo::new(move |_| builder.read(|tool, session| tool.editor.polygon(session).is_some()));
    let is_unsound =
        move || builder.read(|tool, session| tool.editor.polygon(session).is_some_and(|it| it.mistake().is_some()));
    let chooser = builder.menu(
        "Polygon",
        |tool, session| {
            let polygons = &session.document().set.polygons;
            let chosen = tool.editor.polygon(session);
            let names = polygons.iter().map(|polygon| polygon.name.clone());
            or_none("A new one", names, polygons.iter().position(|it| Some(it) == chosen))
        },
        |tool, session, index| {
            let polygon = session.document().set.polygons.get(index.wrapping_sub(1));
            tool.editor.choose(polygon.map(|polygon| Chosen::Polygon(polygon.name.clone())));
            Ok(())
        },
    );
    view! {
        {chooser}
        <Styles builder />
        <p role="status" class:unsound=is_unsound>{move || builder.read(status)}</p>
        {move || has_polygon.get().then(|| untrack(|| settings(builder)))}
    }
    .into_any()
}

fn status(tool: &BuildTool, session: &Session) -> String {
    match (tool.editor.polygon(session).map(|polygon| polygon.mistake()), &tool.editor.armed) {
        (Some(Some(mistake)), _) => format!("Not rebuilt: {mistake}. The last good shape is shown."),
        (Some(None), _) => "Drag a point, the body or the mast. Drag a small dot to add a point.".to_owned(),
        (None, Some(style)) => format!("Click the picture to place it: {}.", label_of(style)),
        (None, None) => "Choose a style to make a polygon, or click one in the picture.".to_owned(),
    }
}

#[component]
fn Styles(builder: Builder) -> impl IntoView {
    let names_in = |session: &Session| session.document().set.style_names().into_iter().map(str::to_owned).collect();
    let names: Memo<Vec<String>> = Memo::new(move |_| builder.0.read_scene(names_in));
    let style_tile = move |name: String| {
        let name = StoredValue::new(name);
        let badge = Memo::new(move |_| {
            builder.read(|tool, session| {
                let style = tool.editor.polygon(session).map(|polygon| &polygon.style).or(tool.editor.armed.as_ref());
                (style == Some(&name.read_value())).then(String::new)
            })
        });
        let choose = move || {
            let is_armed = badge.get_untracked().is_some();
            builder.act_once(|tool, session| match tool.editor.polygon(session) {
                Some(_) => tool.editor.restyle(session, &name.read_value()),
                None => put(&mut tool.editor.armed, (!is_armed).then(|| name.get_value())),
            })
        };
        let draw = move || builder.0.quietly(|session| session.thumbnail_of_style(&name.read_value()));
        tile(&name.read_value(), Box::new(draw), badge.into(), Box::new(choose))
    };
    view! { <div class="palette" role="group" aria-label="Styles">{move || names.get().into_iter().map(style_tile).collect_view()}</div> }
}

/// What an outline has, whether it is a polygon's or an area's.
pub fn outline_controls(builder: Builder) -> AnyView {
    let size: Field<f32> =
        (|tool, session| tool.editor.size(session), |tool, session, size| tool.editor.resize(session, size));
    let buttons = vec![
        builder.button("Add point", "After the chosen one (A)", |tool, session| tool.editor.add_point(session)),
        builder.button("Delete point", "The chosen one (Delete)", |tool, session| tool.editor.remove_point(session)),
        builder.button("Mirror", "Swap left and right", |tool, session| tool.editor.mirror(session)),
        builder.button("Turn", "By 15°", |tool, session| {
            tool.editor.transform(session, |offset| Vec2::from_angle(15_f32.to_radians()).rotate(offset))
        }),
    ];
    (builder.slider("Size", " m", [0.5, 60.0, 0.1], size), row(buttons)).into_any()
}

fn settings(builder: Builder) -> Vec<AnyView> {
    let stack_help = "Put a copy on top, which can then take another style";
    vec![
        builder.slider("Height", " m", [*HEIGHTS.start(), 20.0, 0.02], of_polygon!(height)),
        builder.slider("Level", " m", [-6.0, 20.0, 0.02], of_polygon!(level)),
        builder.slider("Corners", " m", [0.0, 5.0, 0.05], of_polygon!(footprint.round)),
        outline_controls(builder),
        row(vec![
            builder.toggle("Smooth", "Make the points steer a curve", of_polygon!(footprint.is_smooth)),
            builder.button("Stack", stack_help, |tool, session| tool.editor.stack(session)),
            builder.button("Remove", "The whole polygon", |tool, session| tool.editor.remove(session)),
        ]),
        folded("Edge profile", profile::editor(builder)),
    ]
}
