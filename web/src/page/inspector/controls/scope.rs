//! Which material the controls are setting: one, or all.

use leptos::prelude::*;

use crate::page::app::App;

#[derive(Clone, Copy)]
pub struct Scope {
    /// Each with whether the selected technique already sets it apart.
    options: Memo<Vec<(String, bool)>>,
    chosen: RwSignal<Option<(String, bool)>>,
    /// `None` for all of them, which is also what holds while the chosen one is not on offer.
    pub material: Memo<Option<String>>,
}

impl Scope {
    pub fn new(app: App) -> Self {
        let id = move || app.selected_id.get().unwrap_or_default();
        let options = Memo::new(move |_| app.read_look(|session| session.materials_for(&id())));
        let chosen = app.material;
        let material = Memo::new(move |_| {
            let (name, _) = chosen.get()?;
            options.read().iter().any(|(option, _)| *option == name).then_some(name)
        });
        Self { options, chosen, material }
    }
}

#[component]
pub fn ScopeMenu(scope: Scope) -> impl IntoView {
    let option = move |(name, is_apart): (String, bool)| {
        let value = name.clone();
        let label = format!("{}{}", name.replace('_', " "), if is_apart { " •" } else { "" });
        view! { <option value=value prop:selected=move || scope.material.read().as_ref() == Some(&name)>{label}</option> }
    };
    view! {
        <select
            class="scope"
            class:narrowed=move || scope.material.read().is_some()
            aria-label="Set for"
            title="Choose a material to set it apart from the rest. A dot marks those that already differ."
            hidden=move || scope.options.read().is_empty()
            on:change=move |event| scope.chosen.set(Some((event_target_value(&event), false)))
        >
            <option value="" prop:selected=move || scope.material.read().is_none()>"All materials"</option>
            {move || scope.options.get().into_iter().map(option).collect_view()}
        </select>
    }
}
