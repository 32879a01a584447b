//! The slider and the switch of a tool's panel.

use leptos::prelude::*;

use super::{Handler, Range, rounded};

/// A slider between its label and its value. `track` is its least, its greatest and its step.
#[component]
pub fn Dial(
    label: &'static str,
    track: [f32; 3],
    #[prop(into)] at: Signal<f32>,
    #[prop(into)] shown: Signal<String>,
    #[prop(into)] on_slide: Handler<f32>,
    #[prop(into)] on_release: Handler<web_sys::Event>,
    #[prop(optional)] class: Option<&'static str>,
    #[prop(optional)] help: Option<&'static str>,
) -> impl IntoView {
    view! {
        <label class=class title=help>
            {label}
            <Range track at label spoken=shown on_slide on_release />
            <output>{shown}</output>
        </label>
    }
}

/// `finish` is called when a drag ends.
pub fn slider(
    (label, unit): (&'static str, &'static str),
    track: [f32; 3],
    value: Memo<f32>,
    set: Box<dyn Fn(f32)>,
    finish: Box<dyn Fn()>,
) -> AnyView {
    let shown = move || format!("{}{unit}", rounded(value.get()));
    view! { <Dial class="dial" label track at=value shown on_slide=set on_release=move |_| finish() /> }.into_any()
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
