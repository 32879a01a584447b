//! The probe's bar, and the numbers that follow the pointer.

use leptos::prelude::*;
use scumble_studio::shader::Probe;
use scumble_studio::{Inspection, ProbeState, Readout, Session};

use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::{IconButton, Range, icon, percent};

/// The range runs over this many powers of ten on each side of 1, in halves.
const DECADES: f32 = 4.0;

parts! { panels::panel: fn(App) -> AnyView = |app| view! { <ProbeBar app /> }.into_any(); }

#[component]
fn ProbeBar(app: App) -> impl IntoView {
    let state = Memo::new(move |_| app.read(Session::probe_state));
    let range = Memo::new(move |_| app.read_settings(|session| session.display.inspection.range));
    let set_range = move |exponent: f32| {
        let range =
            format!("{}e{}", if exponent.fract() == 0.0 { 1 } else { 3 }, exponent.floor()).parse().unwrap_or(1.0);
        app.change(|session| session.inspect(Inspection { range, ..session.display.inspection }));
    };
    let set_part = move |event| {
        let Some(ProbeState { id, probe, .. }) = state.get_untracked() else { return };
        app.change(|session| session.probe(Some((&id, Probe { part: event_target_value(&event), ..probe }))));
    };
    let subject = move || {
        let ProbeState { probe, type_name, parts, problem, .. } = state.get()?;
        let option = |part: &String| view! { <option selected=*part == probe.part>{part.clone()}</option> };
        let options = (parts.len() > 1).then(|| parts.iter().map(option).collect_view());
        Some(view! {
            <p class="probed">
                <strong>{probe.name.clone()}</strong>
                {options.map(|options| view! { <select aria-label="Part" on:change=set_part>{options}</select> })}
                <span>{problem.map_or(type_name, str::to_owned)}</span>
            </p>
        })
    };
    let stop = move |_| app.change(|session| session.probe(None));
    view! {
        <div class="bar" role="group" aria-label="Probe">
            {subject}
            <label title="The value that shows at full brightness. Below 0 is blue, and beyond this is orange">
                "Range"
                <Range track={[-DECADES, DECADES, 0.5]} at=move || range.get().log10() on_slide=set_range />
                <output>{move || range.get()}</output>
            </label>
            <IconButton path=icon::CLOSE label="Stop probing" on_press=stop />
        </div>
    }
}

#[component]
pub fn PixelReadout(app: App) -> impl IntoView {
    let at = Memo::new(move |_| app.pointed_at.get().unwrap_or_default());
    let contents = move || {
        let Readout { lines, swatch, is_not_finite, .. } = app.readout.get()?;
        let line = |(name, value): (String, String)| view! { <p><span>{name}</span> <output>{value}</output></p> };
        Some(view! {
            {is_not_finite.then(|| view! { <strong>"NaN or infinity"</strong> })}
            {lines.is_empty().then(|| view! { <span>"No value here"</span> })}
            {lines.into_iter().map(line).collect_view()}
            {swatch.map(|hex| view! { <p><i style:background=hex.clone()></i> <span>{hex.clone()}</span></p> })}
        })
    };
    view! {
        <div
            class="pixel"
            class:leftwards=move || { at.get().x > 0.6 }
            class:upwards=move || { at.get().y > 0.6 }
            hidden=move || app.pointed_at.read().is_none() || app.readout.read().is_none()
            style:left=move || percent(at.get().x.into())
            style:top=move || percent(at.get().y.into())
        >
            {contents}
        </div>
    }
}
