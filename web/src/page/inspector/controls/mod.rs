//! The controls that a technique's `Params` and textures call for.

mod binding;
mod inputs;
mod scope;

use leptos::prelude::*;
use scumble_studio::ControlRow;

use crate::page::app::App;
use crate::page::widgets::{IconButton, icon, with_code};
use binding::Binding;
pub use scope::{Scope, ScopeMenu};

#[component]
pub fn Controls(app: App, id: String, material: Memo<Option<String>>) -> impl IntoView {
    let id = StoredValue::new(id);
    let fields = Memo::new(move |_| app.read_stack(|session| session.controls(&id.read_value())));
    let field_row = move |field: ControlRow| row(Binding::new(app, id, material, field));
    view! { <div class="controls">{move || fields.get().into_iter().map(field_row).collect_view()}</div> }
}

fn row(binding: Binding) -> impl IntoView {
    let ControlRow { label, tooltip, .. } = binding.field.get_value();
    // Only worth saying once someone has set the shared value and may wonder why some things ignore it.
    let set_apart = Memo::new(move |_| binding.state.with(|state| state.set_apart * usize::from(state.is_set)));
    let note = move |count: usize| {
        let words = match count {
            1 => "1 material keeps its own.".to_owned(),
            _ => format!("{count} materials keep their own."),
        };
        view! { <p class="note">{words} <button on:click=move |_| binding.share()>"Use for all"</button></p> }
    };
    view! {
        <div class="field" class:is-set=move || binding.state.read().is_set>
            <label for=binding.element_id()>{label.clone()}</label>
            <div class="inputs">{inputs::input(binding)}</div>
            <IconButton path=icon::RESET label=format!("Reset {label}") on_press=move |_| binding.reset() />
            <p id=binding.tip_id() role="tooltip" hidden=tooltip.is_empty()>{with_code(&tooltip)}</p>
            {move || binding.problem.get().map(|problem| view! { <p class="problem" role="alert">{with_code(&problem)}</p> })}
            {move || (set_apart.get() > 0).then(|| note(set_apart.get()))}
        </div>
    }
}
