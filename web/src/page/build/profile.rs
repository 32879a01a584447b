//! The profile editor: the chosen polygon's style in cross-section.

use std::sync::Arc;

use glam::{Vec2, vec2};
use leptos::prelude::*;
use scumble_studio::building::{add_profile_point, move_profile_point, remove_profile_point, switch_anchor};
use scumble_studio::geometry::polygon::{ProfilePoint, Style};
use scumble_studio::scene::Kit;
use scumble_studio::{Error, Result, Session};
use web_sys::{KeyboardEvent, PointerEvent};

use super::dials::{Field, or_none, put, row};
use super::{BuildTool, Builder};
use crate::page::widgets;

/// Of the drawing, in its own units.
const SIZE: Vec2 = vec2(400.0, 220.0);
const MARGIN: Vec2 = vec2(70.0, 18.0);
const GRIP: f32 = 16.0;

/// The chosen polygon's style, and the height of one of its storeys.
fn style(tool: &BuildTool, session: &Session) -> (Arc<Style>, f32) {
    let polygon = tool.editor.polygon(session);
    let found = polygon.and_then(|it| Some((session.style_named(&it.style).ok()?, it.height)));
    found.map(|(style, height)| (style.clone(), style.storeys(height).1)).unwrap_or_default()
}

fn edit_style(tool: &BuildTool, session: &mut Session, change: impl FnOnce(&mut Style, f32)) -> Result {
    let name = tool.editor.polygon(session).map(|it| it.style.clone());
    let (_, height) = style(tool, session);
    name.map_or(Ok(()), |name| session.edit_style(&name, |style| change(style, height)))
}

fn point_index(tool: &BuildTool, session: &Session) -> usize {
    tool.profile_point.min(style(tool, session).0.profile.len().saturating_sub(1))
}

fn point(tool: &BuildTool, session: &Session) -> ProfilePoint {
    style(tool, session).0.profile.get(point_index(tool, session)).cloned().unwrap_or_default()
}

fn edit_point(tool: &BuildTool, session: &mut Session, change: impl FnOnce(&mut ProfilePoint, f32)) -> Result {
    let index = point_index(tool, session);
    edit_style(tool, session, |style, height| change(&mut style.profile[index], height))
}

/// The least corner of a profile, and the drawing's units for a metre along each axis. Trim is thin, so it is stretched.
#[derive(Clone, Copy, PartialEq)]
struct Frame(Vec2, Vec2);

impl Frame {
    fn around(style: &Style, height: f32) -> Self {
        let places = style.profile.iter().map(|point| point.place(height));
        // The frame always has some size, because a style with no height would be scaled without end.
        let [least, most] = places
            .fold([vec2(-0.2, 0.0), vec2(0.2, height.max(0.1))], |[least, most], at| [least.min(at), most.max(at)]);
        Self(least, (SIZE - 2.0 * MARGIN) / (most - least))
    }

    fn drawn(self, place: Vec2) -> Vec2 {
        let at = MARGIN + (place - self.0) * self.1;
        vec2(at.x, SIZE.y - at.y)
    }

    fn place(self, drawn: Vec2) -> Vec2 {
        (vec2(drawn.x, SIZE.y - drawn.y) - MARGIN) / self.1 + self.0
    }
}

/// The materials on offer after "None", and the index of one.
fn materials(session: &Session, chosen: Option<&String>) -> (Vec<String>, usize) {
    let names = session.strip_materials();
    let index = names.iter().position(|name| Some(name) == chosen);
    or_none("None", names, index)
}

fn material(session: &Session, index: usize) -> Option<String> {
    session.strip_materials().get(index.checked_sub(1)?).cloned()
}

pub fn editor(builder: Builder) -> Vec<AnyView> {
    macro_rules! cap {
        ($label:literal, $end:ident) => {
            builder.menu(
                $label,
                |tool, session| materials(session, style(tool, session).0.$end.as_ref()),
                |tool, session, index| {
                    let chosen = material(session, index);
                    edit_style(tool, session, |style, _| style.$end = chosen)
                },
            )
        };
    }
    let strip = builder.menu(
        "Strip after it",
        |tool, session| materials(session, point(tool, session).material.as_ref()),
        |tool, session, index| {
            let chosen = material(session, index);
            edit_point(tool, session, |point, _| point.material = chosen)
        },
    );
    let is_from_top: Field<bool> = (
        |tool, session| point(tool, session).down.is_some(),
        |tool, session, _| edit_point(tool, session, switch_anchor),
    );
    let anchor_help = "Measure this point from the top, so that it rises with the height";
    let anchor = builder.toggle("From the top", anchor_help, is_from_top);
    let add = builder.button("Split strip", "Add a point after the chosen one", |tool, session| {
        let mut index = point_index(tool, session);
        edit_style(tool, session, |style, height| index = add_profile_point(style, index, height))?;
        put(&mut tool.profile_point, index)
    });
    let remove = builder.button("Drop point", "Remove the chosen point", |tool, session| {
        let index = point_index(tool, session);
        edit_style(tool, session, |style, _| remove_profile_point(style, index))
    });
    let copy_help = "Give this polygon a copy of the style, so that others stay as they are";
    let copy = builder.button("Make it unique", copy_help, |tool, session| {
        let Some(name) = tool.editor.polygon(session).map(|polygon| polygon.style.clone()) else { return Ok(()) };
        let copy = session.copy_style(&name)?;
        tool.editor.change(session, |polygon| polygon.style = copy)
    });
    let reset = builder.button("Reset the style", "Return a built-in style to how it began", |tool, session| {
        let original = tool.editor.polygon(session).and_then(|polygon| Kit::of_styles().styles.get(&polygon.style));
        let original = original
            .ok_or(Error::BadValue("this style is the project's own, so it has nothing to return to".into()))?;
        edit_style(tool, session, |style, _| *style = Style::clone(original))
    });
    let drawing = view! { <Drawing builder /> }.into_any();
    let caps = (cap!("Top cap", top), cap!("Bottom cap", bottom)).into_any();
    vec![drawing, row(vec![add, remove, anchor]), strip, caps, row(vec![copy, reset])]
}

#[component]
fn Drawing(builder: Builder) -> impl IntoView {
    let style = Memo::new(move |_| builder.read(style));
    let chosen = Memo::new(move |_| builder.read(point_index));
    // The frame stays still during a drag, or the point would run away from the pointer.
    let held = RwSignal::new(None::<Frame>);
    let frame = move || held.get().unwrap_or_else(|| style.with(|(style, height)| Frame::around(style, *height)));
    let places = move || {
        style.with(|(style, height)| Vec::from_iter(style.profile.iter().map(|it| frame().drawn(it.place(*height)))))
    };
    let pointer = |event: &PointerEvent| {
        let (place, size) = widgets::place_and_size(event);
        place * SIZE.x / size.x
    };
    let press = move |event: PointerEvent| {
        let away = untrack(places).into_iter().map(|at| at.distance(pointer(&event))).enumerate();
        if let Some((index, _)) = away.filter(|(_, away)| *away < GRIP).min_by(|a, b| a.1.total_cmp(&b.1)) {
            widgets::capture(&event);
            held.set(Some(untrack(frame)));
            builder.change(|tool| tool.profile_point = index);
        }
    };
    let drag = move |event: PointerEvent| {
        let Some(frame) = held.get_untracked() else { return };
        let to = (frame.place(pointer(&event)) * 100.0).round() / 100.0;
        builder.act(|tool, session| edit_point(tool, session, |point, height| move_profile_point(point, to, height)));
    };
    let release = move |_| {
        held.set(None);
        builder.finish_drag();
    };
    let key = move |event: KeyboardEvent| {
        match widgets::arrow(&event).map(|way| 0.02 * vec2(way.x, -way.y)) {
            Some(step) => builder.act_once(|tool, session| {
                edit_point(tool, session, |point, height| move_profile_point(point, point.place(height) + step, height))
            }),
            None if event.key() == "Enter" => {
                let next = (chosen.get_untracked() + 1) % untrack(places).len().max(1);
                builder.change(|tool| tool.profile_point = next);
            }
            None => return,
        }
        event.prevent_default();
    };
    let strips = move || {
        let places = places();
        let (style, _) = style.get();
        let strip = |(ends, point): (&[Vec2], &ProfilePoint)| {
            let color = point.material.as_ref().and_then(|name| builder.0.read_look(|session| session.swatch_of(name)));
            let path = format!("M{} {}L{} {}", ends[0].x, ends[0].y, ends[1].x, ends[1].y);
            view! { <path class=if color.is_some() { "strip" } else { "gap" } stroke=color d=path /> }
        };
        places.windows(2).zip(&style.profile).map(strip).collect_view()
    };
    let dots = move |from_top: bool| {
        let places = places();
        let (style, _) = style.get();
        let wanted = places.into_iter().zip(&style.profile).filter(|(_, point)| point.down.is_some() == from_top);
        widgets::dots(wanted.map(|(at, _)| at))
    };
    let guides = move || {
        let [bottom, top] = [0.0, style.read().1].map(|y| frame().drawn(vec2(0.0, y)));
        format!("M{} 0V{}M0 {}H{width}M0 {}H{width}", bottom.x, SIZE.y, bottom.y, top.y, width = SIZE.x)
    };
    let readout = move || {
        builder.read(|tool, session| {
            let ProfilePoint { out, up, down, .. } = point(tool, session);
            let height =
                down.map_or(format!("{up} m up from the bottom"), |down| format!("{down} m down from the top"));
            format!("Point {}: {out} m out, {height}.", point_index(tool, session) + 1)
        })
    };
    view! {
        <div
            class="profile"
            role="application"
            tabindex="0"
            aria-label="The profile. Enter chooses the next point, and arrow keys move it."
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=release
            on:pointercancel=release
            on:keydown=key
        >
            <svg viewBox=format!("0 0 {} {}", SIZE.x, SIZE.y) aria-hidden="true">
                <path class="guides" d=guides />
                <g>{strips}</g>
                <path class="chosen" d=move || widgets::dots(places().get(chosen.get()).copied()) />
                <path class="from-bottom" d=move || dots(false) />
                <path class="from-top" d=move || dots(true) />
            </svg>
        </div>
        <p aria-live="polite">{readout}</p>
    }
}
