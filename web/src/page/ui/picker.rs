//! Adds a technique from the catalogue, or starts a new one.

use leptos::html::Dialog;
use leptos::prelude::*;
use scumble_studio::scene::Source;
use scumble_studio::shader::Hook;
use scumble_studio::{Error, Studio, catalogue};

use super::widgets::{self, Modal};
use crate::page::app::App;

#[component]
pub fn Picker(app: App) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    // Every file has to be checked to be listed, which start-up should not wait for.
    let is_wanted = RwSignal::new(false);
    let open = move |_| {
        is_wanted.set(true);
        widgets::open(dialog);
    };
    let built_in =
        move |(id, text): (&'static str, &str)| choice(app, dialog, text, None, move |studio| studio.add_built_in(id));
    let starter = move |hook: Hook| {
        choice(app, dialog, catalogue::starter(hook), Some(hook.name()), move |studio| studio.add_starter(hook))
    };
    view! {
        <button class="add" on:click=open>"+ Add a technique"</button>
        <Modal dialog title="Add a technique" class="picker">
            <Show when=move || is_wanted.get()>
                <div class="choices">
                    <section>
                        <h3>"From the catalogue"</h3>
                        <div>{catalogue::techniques().into_iter().map(built_in).collect_view()}</div>
                    </section>
                    <section>
                        <h3>"Start your own, from a hook"</h3>
                        <div>{Hook::ALL.map(starter)}</div>
                    </section>
                </div>
            </Show>
        </Modal>
    }
}

/// A starter goes by the name of its hook.
fn choice<Add>(
    app: App,
    dialog: NodeRef<Dialog>,
    text: &str,
    hook: Option<&'static str>,
    add: Add,
) -> impl IntoView + use<Add>
where
    Add: Fn(&mut Studio) -> Result<String, Error> + Copy + 'static,
{
    let header = Source::new(text).checked.map(|technique| technique.header.clone()).unwrap_or_default();
    let choose = move |_| {
        app.add(add);
        widgets::close(dialog);
    };
    view! {
        <button on:click=choose>
            <strong class:hook=hook.is_some()>{hook.map(|hook| format!("fn {hook}")).or(header.title)}</strong>
            <span>{header.summary}</span>
        </button>
    }
}
