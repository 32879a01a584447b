//! The controls that a technique's `Params` and textures call for.

mod binding;
mod inputs;

use leptos::prelude::*;
use scumble_studio::Field;

use super::widgets::{IconButton, icon};
use crate::page::app::App;
use binding::Binding;

#[component]
pub fn Controls(app: App, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let fields = Memo::new(move |_| app.read(|studio| studio.fields(&id.read_value())));
    let materials = Memo::new(move |_| app.read(|studio| studio.materials_for(&id.read_value())));
    let chosen = RwSignal::new(String::new());
    // A material can leave the stage while it is chosen.
    let material =
        Memo::new(move |_| materials.get().into_iter().map(|(name, _)| name).find(|name| *name == chosen.get()));
    let material_option = move |(name, has_own): (String, bool)| {
        let is_chosen = material.read_untracked().as_ref() == Some(&name);
        view! { <option value=name.clone() selected=is_chosen>{name.clone()} {has_own.then_some(" •")}</option> }
    };
    let choose = move |event| chosen.set(event_target_value(&event));
    let field_row = move |field: Field| row(Binding::new(app, id, material, field));
    view! {
        <div class="controls">
            {move || fields.get().into_iter().map(field_row).collect_view()}
            <div class="field scope" hidden=move || fields.read().is_empty() || materials.read().is_empty()>
                <label for="scope">"Set for"</label>
                <select id="scope" aria-describedby="scope-tip" on:change=choose>
                    <option value="">"All materials"</option>
                    {move || materials.get().into_iter().map(material_option).collect_view()}
                </select>
                <p id="scope-tip" role="tooltip">
                    "Choose a material to set it apart from the rest. A dot marks those that already differ."
                </p>
            </div>
        </div>
    }
}

fn row(binding: Binding) -> impl IntoView {
    let Field { label, tooltip, .. } = binding.field.get_value();
    view! {
        <div class="field" class:is-set=move || binding.state.read().is_set>
            <label for=binding.element_id()>{label.clone()}</label>
            <div class="inputs">{inputs::input(binding)}</div>
            <IconButton path=icon::RESET label=format!("Reset {label}") on:click=move |_| binding.reset() />
            <p id=binding.tip_id() role="tooltip" hidden=tooltip.is_empty()>{tooltip.clone()}</p>
            {move || binding.problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
        </div>
    }
}
