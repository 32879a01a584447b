//! The slider and the switch of a tool's panel.

use leptos::prelude::*;

use super::{Range, rounded};

/// `track` is its least, its greatest and its step. `finish` is called when a drag ends.
pub fn slider(
    (label, unit): (&'static str, &'static str),
    track: [f32; 3],
    value: Memo<f32>,
    set: Box<dyn Fn(f32)>,
    finish: Box<dyn Fn()>,
) -> AnyView {
    let shown = move || format!("{}{unit}", rounded(value.get()));
    view! {
        <label class="dial">
            {label}
            <Range
                track
                at=value
                label=label
                spoken=Signal::derive(shown)
                on_slide=set
                on_release=move |_| finish()
            />
            <output>{shown}</output>
        </label>
    }
    .into_any()
}

pub fn switch(label: &'static str, help: &'static str, is_on: Signal<bool>, set: Box<dyn Fn(bool)>) -> AnyView {
    view! {
        <label class="switch" title=help>
            <input type="checkbox" role="switch" prop:checked=is_on on:change=move |event| set(event_target_checked(&event)) />
            {label}
        </label>
    }
    .into_any()
}
