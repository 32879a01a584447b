//! The page inside someone else's: the picture and the sliders, and nothing else.

use leptos::prelude::*;
use scumble_studio::Row;

use crate::page::app::App;
use crate::page::browser::address;
use crate::page::inspector::controls::Controls;
use crate::page::picture::Picture;
use crate::page::picture::time_bar::PlayButton;

#[component]
pub fn Embed(app: App) -> impl IntoView {
    let whole_page = address::with(&[("embed", None)]) + &address::fragment();
    address::query("embed").filter(|id| !id.is_empty()).into_iter().for_each(|id| app.select(id));
    let id = app.selected_id;
    let option = move |Row { id: value, title, .. }| {
        view! { <option value=value.clone() prop:selected=move || id.read().as_ref() == Some(&value)>{title}</option> }
    };
    view! {
        <main class="embed">
            <h1 class="unseen">{move || app.title()}</h1>
            <Picture app is_dropping=RwSignal::new(false) />
            <section aria-label="Sliders">
                <header>
                    <PlayButton app />
                    <select aria-label="Technique" on:change=move |event| app.select(event_target_value(&event))>
                        {move || app.rows.get().into_iter().filter(|row| row.is_enabled).map(option).collect_view()}
                    </select>
                    <a href=whole_page target="_blank">"Open in Scumble"</a>
                </header>
                {move || id.get().map(|id| view! { <Controls app id material=Memo::new(|_| None) /> })}
            </section>
        </main>
    }
}
