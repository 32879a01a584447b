//! The slider and the switch of a tool's panel.

use leptos::prelude::*;

use super::widgets::percent;

/// `track` is its least, its greatest and its step. `finish` is called when a drag ends.
pub fn slider(
    (label, unit): (&'static str, &'static str),
    [min, max, step]: [f32; 3],
    value: Memo<f32>,
    set: Box<dyn Fn(f32)>,
    finish: Box<dyn Fn()>,
) -> AnyView {
    let shown = move || format!("{}{unit}", (value.get() * 100.0).round() / 100.0 + 0.0);
    view! {
        <label class="dial">
            {label}
            <input
                type="range"
                min=min
                max=max
                step=step
                aria-label=label
                aria-valuetext=shown
                prop:value=value
                style=("--filled", move || percent(((value.get() - min) / (max - min)).clamp(0.0, 1.0).into()))
                on:input=move |event| set(event_target_value(&event).parse().unwrap_or(min))
                on:change=move |_| finish()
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
