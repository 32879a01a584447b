//! Adds a technique from the catalogue, or starts a new one.

use leptos::ev::{ErrorEvent, KeyboardEvent};
use leptos::html::{Dialog, Input};
use leptos::prelude::*;
use scumble_studio::{Group, Listed, Listing};

use crate::page::app::App;
use crate::page::parts::parts;
use crate::page::widgets::{self, Modal, when_asked};

parts! { panels::dialog: fn(App, Trigger) -> AnyView = |app, asked| view! { <Picker app asked /> }.into_any(); }

#[component]
fn Picker(app: App, asked: Trigger) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    let search_box = NodeRef::<Input>::new();
    let listings = RwSignal::new(Vec::<Listing>::new());
    let search = RwSignal::new(String::new());
    when_asked(asked, move || {
        if listings.read_untracked().is_empty() {
            listings.set(Listing::all());
        }
        search.set(String::new());
        widgets::open(dialog);
        _ = search_box.get_untracked().map(|search_box| search_box.focus());
    });
    let add = move |listed: Listed| {
        app.add(move |session| match listed {
            Listed::BuiltIn(id) => session.add_built_in(id),
            Listed::Starter(hook) => session.add_starter(hook),
        });
        widgets::close(dialog);
    };
    let found = move || -> Vec<Listing> {
        listings.read().iter().filter(|listing| listing.matches(&search.read())).cloned().collect()
    };
    let add_only_match = move |event: KeyboardEvent| {
        if let ("Enter", [only]) = (event.key().as_str(), &found()[..]) {
            // Focus goes back to the button, which the same key would press.
            event.prevent_default();
            add(only.listed);
        }
    };
    let groups = move || {
        let found = found();
        Group::ALL.map(|group| {
            let own = found.iter().filter(|listing| listing.group == group);
            let cards: Vec<_> = own.map(|listing| card(listing.clone(), add)).collect();
            (!cards.is_empty()).then(|| view! { <section><h3>{group.title()}</h3><div>{cards}</div></section> })
        })
    };
    view! {
        <Modal dialog title="Add a technique" class="picker">
            <input
                node_ref=search_box
                type="search"
                aria-label="Search the catalogue"
                placeholder="Search by name, effect or game"
                prop:value=search
                on:input=move |event| search.set(event_target_value(&event))
                on:keydown=add_only_match
            />
            <div class="choices">
                {groups}
                <p role="status">{move || (!search.read().is_empty() && found().is_empty()).then_some("Nothing matches.")}</p>
            </div>
        </Modal>
    }
}

fn card<Add: Fn(Listed) + 'static>(listing: Listing, add: Add) -> impl IntoView {
    let Listing { listed, title, summary, credit, .. } = listing;
    // Offline it may not arrive, and the browser would draw a broken icon.
    let remove = |event: ErrorEvent| widgets::target(&event).remove();
    let source = if let Listed::BuiltIn(id) = listed { Some(format!("thumbnails/{id}.jpg")) } else { None };
    view! {
        <button on:click=move |_| add(listed)>
            {source.map(|source| view! { <img alt="" loading="lazy" src=source on:error=remove /> })}
            <strong class:hook=matches!(listed, Listed::Starter(_))>{title}</strong>
            <span>{summary}</span>
            {credit.map(|credit| view! { <small>"After " {credit}</small> })}
        </button>
    }
}
